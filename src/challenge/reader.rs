//! Reads a level from TOML, and names the line of any fault.

use std::fs;
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;
use std::str::FromStr;

use serde::Deserialize;
use toml::Spanned;

use super::answer::Answer;
use super::goal::Goal;
use super::level::Level;
use super::stamp::Stamp;
use crate::library;
use crate::life::{Basis, Edges, Grid, Point, Rect, Rule, Topology};

const MOST_BYTES: u64 = 1 << 20;
pub(super) const LONGEST_SIDE: usize = 256;
const MOST_GENERATIONS: u32 = 10_000;
const MOST_INPUTS: usize = 3;
/// A map's marks for the states of its fixed cells. The last two are for `WireWorld`.
pub(super) const STATE_MARKS: [char; 4] = ['.', 'O', 't', '='];

/// A fault in a level's file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {problem}")]
pub struct LevelError {
    /// The line's number, from 1.
    pub line: usize,
    /// What is wrong there.
    pub problem: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    chapter: Option<String>,
    title: String,
    goal: String,
    hint: String,
    win: Spanned<Goal>,
    generations: Spanned<u32>,
    budget: Spanned<u32>,
    par: Spanned<u32>,
    stamp: Option<Spanned<String>>,
    rule: Option<Spanned<String>>,
    #[serde(default)]
    wrap: bool,
    #[serde(default)]
    explain: bool,
    #[serde(default)]
    proved: bool,
    clean: Option<Spanned<bool>>,
    foresight: Option<Spanned<toml::Value>>,
    map: Spanned<String>,
}

#[derive(Default)]
struct Map {
    width: usize,
    height: usize,
    fixed: Vec<(Point, u8)>,
    build_area: Answer,
    solution: Answer,
}

/// A level's text, for finding lines in.
struct LevelText<'a>(&'a str);

impl LevelText<'_> {
    fn line_of(&self, span: Range<usize>) -> usize {
        1 + self.0.bytes().take(span.start).filter(|&byte| byte == b'\n').count()
    }

    fn fault(&self, span: Range<usize>, problem: impl ToString) -> LevelError {
        LevelError { line: self.line_of(span), problem: problem.to_string() }
    }

    fn require<T>(&self, holds: bool, field: &Spanned<T>, problem: &str) -> Result<(), LevelError> {
        if holds { Ok(()) } else { Err(self.fault(field.span(), problem)) }
    }

    fn map(&self, text: &Spanned<String>, rule: Rule) -> Result<Map, LevelError> {
        // TOML drops a line break that comes straight after the opening quotes.
        let opening = self.0.get(text.span()).and_then(|raw| raw.lines().next()).unwrap_or_default();
        let starts_on_next_line = matches!(opening, "\"\"\"" | "'''");
        let first_line = self.line_of(text.span()) + usize::from(starts_on_next_line);
        let mut map = Map::default();
        for (index, row) in text.get_ref().lines().map(str::trim).enumerate() {
            if row.is_empty() {
                continue;
            }
            let fault = |problem: String| Err(LevelError { line: first_line + index, problem });
            for (x, mark) in row.chars().enumerate() {
                let cell = Point::new(x as i64, map.height as i64);
                let state = STATE_MARKS.iter().take(rule.states().into()).position(|&known| known == mark);
                if let Some(state) = state {
                    map.fixed.push((cell, state as u8));
                } else if mark == '-' {
                    map.build_area.insert(cell);
                } else if mark == '#' {
                    map.build_area.insert(cell);
                    map.solution.insert(cell);
                } else {
                    return fault(format!(
                        "unexpected '{mark}' in the map, which is made of . O - and #, and in WireWorld t and ="
                    ));
                }
            }
            if map.height > 0 && row.len() != map.width {
                return fault(format!("this row has {} cells, and the first has {}", row.len(), map.width));
            }
            map.width = row.len();
            map.height += 1;
            if map.width.max(map.height) > LONGEST_SIDE {
                return fault(format!("the map is over the limit of {LONGEST_SIDE} cells a side"));
            }
        }
        self.require(
            !map.build_area.is_empty(),
            text,
            "the map has nowhere to build: mark some cells with -",
        )?;
        Ok(map)
    }

    fn rule(&self, text: Option<&Spanned<String>>) -> Result<Rule, LevelError> {
        let Some(text) = text else { return Ok(Rule::LIFE) };
        let rule: Rule = text.get_ref().parse().map_err(|error| self.fault(text.span(), error))?;
        self.require(
            matches!(rule.basis(), Basis::LiveNeighbours)
                && !rule.has_many_states()
                && !rule.is_inverted_at(1)
                || "WireWorld".parse().ok() == Some(rule),
            text,
            "a level's rule must have two states and no B0, or be WireWorld",
        )?;
        Ok(rule)
    }

    fn horizon(&self, file: &File) -> Result<Option<u32>, LevelError> {
        let generations = *file.generations.get_ref();
        let Some(foresight) = &file.foresight else { return Ok(Some(generations)) };
        match *foresight.get_ref() {
            toml::Value::Boolean(true) => Ok(Some(generations)),
            toml::Value::Boolean(false) => Ok(None),
            toml::Value::Integer(horizon @ 1..) => Ok(Some(horizon.min(generations.into()) as u32)),
            _ => Err(self
                .fault(foresight.span(), "foresight must be true, false or a number of generations from 1")),
        }
    }

    fn must_be_clean(&self, file: &File) -> Result<bool, LevelError> {
        let Some(clean) = file.clean.as_ref().filter(|clean| *clean.get_ref()) else { return Ok(false) };
        let has_signal = matches!(file.win.get_ref(), Goal::Reach { .. } | Goal::Gate { .. });
        self.require(has_signal, clean, "only a reach or gate level can be clean")?;
        Ok(true)
    }

    fn check_numbers(&self, file: &File, frame: Rect) -> Result<(), LevelError> {
        let generations = *file.generations.get_ref();
        let budget = *file.budget.get_ref();
        let par = *file.par.get_ref();
        self.require(
            (1..=MOST_GENERATIONS).contains(&generations),
            &file.generations,
            "generations must be from 1 to the limit of 10,000",
        )?;
        self.require(budget > 0, &file.budget, "the budget must be at least 1")?;
        let goal = file.win.get_ref();
        self.require(
            goal.target().is_none_or(|target| frame.covers(target)),
            &file.win,
            "the target must lie on the map",
        )?;
        match goal {
            &Goal::Last { at_least } => {
                return self.require(
                    (at_least.max(1)..=generations).contains(&par),
                    &file.par,
                    "par must lie between at_least and generations",
                );
            }
            Goal::Oscillator { period } => {
                self.require(
                    (2..=generations).contains(period),
                    &file.win,
                    "the period must lie between 2 and generations",
                )?;
            }
            Goal::Gate { inputs, outputs, .. } => {
                let are_on_map = (1..=MOST_INPUTS).contains(&inputs.len())
                    && inputs.iter().all(|&input| frame.covers(input));
                self.require(
                    are_on_map,
                    &file.win,
                    "a gate has one to three inputs, which must lie on the map",
                )?;
                self.require(
                    outputs.len() == 1 << inputs.len(),
                    &file.win,
                    "a gate needs an output for each case of its inputs",
                )?;
            }
            Goal::Make { object } => {
                let is_object = |entry: &library::Entry| {
                    entry.period.is_some() && entry.category != library::Category::Gun
                };
                self.require(
                    library::entry(object).is_some_and(is_object),
                    &file.win,
                    "the object must be a still life, oscillator or spaceship from the library",
                )?;
            }
            _ => {}
        }
        self.require((1..=budget).contains(&par), &file.par, "par must lie between 1 and the budget")
    }
}

impl Level {
    /// Reads a level's file.
    ///
    /// # Errors
    /// If it cannot be read, or has a [`LevelError`].
    pub fn load(path: &Path) -> io::Result<Self> {
        let mut bytes = Vec::new();
        fs::File::open(path)?.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > MOST_BYTES {
            return Err(io::Error::other("it is over the limit of 1 MiB"));
        }
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        text.parse().map_err(io::Error::other::<LevelError>)
    }
}

impl FromStr for Level {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Self, LevelError> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let source = LevelText(&text);
        if text.len() as u64 > MOST_BYTES {
            return Err(source.fault(0..0, "it is over the limit of 1 MiB"));
        }
        let file: File = toml::from_str(&text)
            .map_err(|error| source.fault(error.span().unwrap_or_default(), error.message()))?;
        let rule = source.rule(file.rule.as_ref())?;
        let map = source.map(&file.map, rule)?;
        let frame = Rect::at((0, 0), map.width as u64, map.height as u64);
        source.check_numbers(&file, frame)?;
        let edges = if file.wrap {
            Edges::new(Topology::Torus, map.width as u32, map.height as u32).unwrap_or_default()
        } else {
            Edges::default()
        };
        let mut fixed = Grid::new(rule, edges);
        fixed.set_cells(map.fixed);
        let inputs: Vec<Grid> = match file.win.get_ref() {
            Goal::Gate { inputs, .. } => inputs.iter().map(|&input| fixed.cropped(input)).collect(),
            _ => Vec::new(),
        };
        let stamp = |name: &Spanned<String>| {
            Stamp::named(name.get_ref())
                .ok_or_else(|| source.fault(name.span(), "the library has no pattern of this name"))
        };
        // The id depends on the text, so that an edited level does not keep its stars.
        let mut checksum = flate2::Crc::new();
        checksum.update(text.as_bytes());
        let level = Self {
            id: format!("own-{:08x}", checksum.sum()),
            horizon: source.horizon(&file)?,
            must_be_clean: source.must_be_clean(&file)?,
            stamp: file.stamp.as_ref().map(stamp).transpose()?,
            chapter: file.chapter.unwrap_or_default(),
            title: file.title,
            task: file.goal,
            hint: file.hint,
            goal: file.win.into_inner(),
            fixed,
            frame,
            build_area: map.build_area,
            budget: file.budget.into_inner(),
            par: file.par.into_inner(),
            generations: file.generations.into_inner(),
            explains: file.explain,
            solution: map.solution,
            is_proved: file.proved,
            case: (1 << inputs.len()) - 1,
            inputs,
        };
        let unfit = |refusal| {
            source.fault(file.map.span(), format!("the solution marked with # is not allowed: {refusal}"))
        };
        level.cost(&level.solution).map_err(unfit)?;
        Ok(level)
    }
}
