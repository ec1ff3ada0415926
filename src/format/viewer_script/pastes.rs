//! The commands that add cells: `RLE`, `PASTE` and `PASTEMODE`.

use std::collections::HashMap;
use std::rc::Rc;

use super::words::{Word, commands, rewritten, words};
use crate::format::pattern::Info;
use crate::life::Point;

/// LifeViewer's names for the modes, by their numbers.
const MODES: [&str; 16] = [
    "ZERO", "AND", "0010", "X", "DIFF", "Y", "XOR", "OR", "NOR", "XNOR", "NOTY", "1011", "NOTX", "1101",
    "NAND", "ONE",
];

/// Each transformation's name and matrix, row by row.
const TRANSFORMS: [(&str, [i64; 4]); 8] = [
    ("IDENTITY", IDENTITY),
    ("FLIP", [-1, 0, 0, -1]),
    ("FLIPX", [-1, 0, 0, 1]),
    ("FLIPY", [1, 0, 0, -1]),
    ("SWAPXY", [0, 1, 1, 0]),
    ("SWAPXYFLIP", [0, -1, -1, 0]),
    ("RCW", [0, -1, 1, 0]),
    ("RCCW", [0, 1, -1, 0]),
];
const IDENTITY: [i64; 4] = [1, 0, 0, 1];

/// A truth table: which cells are alive afterwards, within the bounds of what is pasted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PasteLogic(u8);

impl PasteLogic {
    pub const OR: Self = Self(7);

    const COPY: Self = Self(3);

    pub const fn keeps(self, is_pasted: bool, was_alive: bool) -> bool {
        self.0 >> (3 - 2 * is_pasted as u8 - was_alive as u8) & 1 == 1
    }

    fn parse(word: &Word<'_>) -> Option<Self> {
        if let Some(number) = MODES.iter().position(|name| word.is(name)) {
            return Some(Self(number as u8));
        }
        if word.is("COPY") {
            return Some(Self::COPY);
        }
        if word.text.len() == 4
            && let Ok(bits) = u8::from_str_radix(word.text, 2)
        {
            return Some(Self(bits));
        }
        word.text.parse().ok().filter(|&number| number < 16).map(Self)
    }
}

/// Where cells go: each is multiplied by the matrix, and then moved by the offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PastePosition {
    pub matrix: [i64; 4],
    pub offset: Point,
}

/// Cells that a script adds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Paste {
    pub rle: Rc<str>,
    /// Where the `RLE` command that named the cells put them.
    pub named_at: PastePosition,
    /// How far they are advanced first, as `name[4]` asks.
    pub generations: u128,
    pub pasted_at: PastePosition,
    pub mode: PasteLogic,
}

const UNMOVED: PastePosition = PastePosition { matrix: IDENTITY, offset: Point::new(0, 0) };

/// The words of a command that have not been read yet.
struct Arguments<'a, 'b>(&'a [Word<'b>]);

impl<'a, 'b> Arguments<'a, 'b> {
    fn take<T>(&mut self, read: impl FnOnce(&'a Word<'b>) -> Option<T>) -> Option<T> {
        let value = read(self.0.first()?)?;
        self.0 = &self.0[1..];
        Some(value)
    }

    /// Takes the next word if it is this one, and says whether it was.
    fn take_keyword(&mut self, keyword: &str) -> bool {
        let is_next = self.0.first().is_some_and(|word| word.is(keyword));
        if is_next {
            self.0 = &self.0[1..];
        }
        is_next
    }

    fn whole_number(&mut self) -> Option<i64> {
        self.take(|word| word.text.parse().ok())
    }

    /// Long RLE comes as several words.
    fn rle(&mut self) -> Option<Rc<str>> {
        let mut rle = String::new();
        while !rle.ends_with('!')
            && let Some(part) = self.take(|word| is_rle(word).then_some(word.text))
        {
            rle += part;
        }
        (!rle.is_empty()).then(|| rle.into())
    }

    fn position(&mut self) -> Result<PastePosition, String> {
        let offset = match self.whole_number() {
            Some(x) => Point::new(x, self.whole_number().ok_or("it has an x and no y")?),
            None => Point::default(),
        };
        let named = |word: &Word<'_>| TRANSFORMS.iter().find(|(name, _)| word.is(name)).map(|found| found.1);
        let matrix = self.take(named).unwrap_or(IDENTITY);
        match self.0.first() {
            Some(word) if word.is("XT") || word.is("YT") => Err("Petri does not follow XT and YT".into()),
            Some(word) if word.number().is_some() => Err("its position must be two whole numbers".into()),
            _ => Ok(PastePosition { matrix, offset }),
        }
    }
}

/// Most commands are made of the letters that stand for states, so capitals alone are not enough.
fn is_rle(word: &Word<'_>) -> bool {
    let is_allowed = |c: char| matches!(c, '0'..='9' | 'A'..='X' | 'p'..='y' | 'b' | 'o' | '.' | '$' | '!');
    word.text.chars().all(is_allowed)
        && word.number().is_none()
        && word.text.contains(|c: char| c.is_ascii_digit() || "bo.$!".contains(c))
}

/// What an `RLE` command gave a name to.
struct NamedCells {
    rle: Rc<str>,
    position: PastePosition,
}

/// What the commands so far have set.
struct Script<'a> {
    named: HashMap<&'a str, NamedCells>,
    mode: PasteLogic,
    is_later: bool,
    pastes: Vec<Paste>,
}

impl<'b> Script<'b> {
    /// Whether the command is one of those that paste.
    fn follow(&mut self, command: &Word<'b>, arguments: &mut Arguments<'_, 'b>) -> Result<bool, String> {
        match command.text.to_ascii_uppercase().as_str() {
            "RLE" => {
                let name = arguments.take(|word| Some(word.text)).ok_or("it has no name")?;
                let rle = arguments.rle().ok_or("it has no cells")?;
                self.named.insert(name, NamedCells { rle, position: arguments.position()? });
            }
            "PASTEMODE" => self.mode = arguments.take(PasteLogic::parse).ok_or("there is no such mode")?,
            "PASTET" => {
                let repeats = arguments.take_keyword("EVERY");
                let generations: Vec<i64> = std::iter::from_fn(|| arguments.whole_number()).collect();
                self.is_later = repeats || generations != [0];
            }
            "RANDOMIZE" => return Err("Petri does not make LifeViewer's random cells".into()),
            "PASTE" => self.paste(arguments)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn paste(&mut self, arguments: &mut Arguments<'_, 'b>) -> Result<(), String> {
        if self.is_later {
            return Err("PASTET puts it at a later generation, and Petri pastes only at the start".into());
        }
        if arguments.take_keyword("RANDCELLS") {
            return Err("Petri does not make LifeViewer's random cells (RANDCELLS)".into());
        }
        let mode = self.mode;
        let by_name = |word: &Word<'_>| {
            let (name, generations) = word.text.split_once('[').unwrap_or((word.text, "0]"));
            let named = self.named.get(name)?;
            let generations = generations.strip_suffix(']')?.parse().ok()?;
            Some(Paste {
                rle: named.rle.clone(),
                named_at: named.position,
                generations,
                pasted_at: UNMOVED,
                mode,
            })
        };
        let paste = if let Some(named) = arguments.take(by_name) {
            named
        } else {
            let rle = arguments.rle().ok_or("it has neither cells nor the name of an RLE")?;
            Paste { rle, named_at: UNMOVED, generations: 0, pasted_at: UNMOVED, mode }
        };
        self.pastes.push(Paste { pasted_at: arguments.position()?, ..paste });
        Ok(())
    }
}

impl Info {
    /// Takes the commands that paste out of the comments, or says why they cannot be followed.
    pub(in crate::format) fn take_pastes(&mut self) -> Result<Vec<Paste>, String> {
        let words = words(&self.comments);
        let mut script =
            Script { named: HashMap::new(), mode: PasteLogic::OR, is_later: false, pastes: Vec::new() };
        let mut removed = Vec::new();
        let mut unread = words.len();
        for command in commands(&words).map(|command| command.words) {
            let mut arguments = Arguments(&command[1..]);
            let explain = |problem| format!("a script's {} cannot be followed: {problem}", command[0].text);
            let is_argument = command.len() > unread;
            if !is_argument && script.follow(&command[0], &mut arguments).map_err(explain)? {
                unread = arguments.0.len();
                removed.extend(command[..command.len() - unread].iter().map(|word| (word, String::new())));
            }
        }
        let pastes = script.pastes;
        if !removed.is_empty() {
            self.comments = rewritten(&self.comments, &removed);
        }
        Ok(pastes)
    }
}
