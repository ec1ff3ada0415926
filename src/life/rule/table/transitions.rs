//! The `@TABLE` section: settings, variables, and transitions of which the first that matches applies.

use std::collections::BTreeMap;

use super::compile::{Compiler, SetId};
use super::sections::{Fault, Lines, Setting};
use super::tree::Compiled;
use crate::life::rule::error::excerpt;
use crate::life::rule::neighbourhood::Neighbourhood;

/// Each neighbourhood's name, and the places of a transition's cells among nine in reading order.
const NEIGHBOURHOODS: [(&str, Neighbourhood, &[usize]); 4] = [
    ("vonneumann", Neighbourhood::VonNeumann, &[4, 1, 5, 7, 3]),
    ("moore", Neighbourhood::Moore, &[4, 1, 2, 5, 8, 7, 6, 3, 0]),
    ("hexagonal", Neighbourhood::Hexagonal, &[4, 1, 5, 8, 7, 3, 0]),
    ("onedimensional", Neighbourhood::VonNeumann, &[4, 3, 5]),
];

/// The other arrangements of its neighbours for which a transition holds too.
#[derive(Clone, Copy)]
enum TableSymmetry {
    Turns { count: usize, mirrored: bool },
    AnyOrder,
}

impl TableSymmetry {
    fn parse(name: &str, neighbours: usize) -> Option<Self> {
        let name = match name {
            "permute" => return Some(Self::AnyOrder),
            "none" => "rotate1",
            "reflect" | "reflect_horizontal" if neighbours == 2 => "rotate2",
            "reflect" | "reflect_horizontal" => "rotate1reflect",
            _ => name,
        };
        let mirrored = name.ends_with("reflect");
        let turns = name.strip_suffix("reflect").unwrap_or(name);
        let count = turns.strip_prefix("rotate")?.parse().ok()?;
        neighbours.is_multiple_of(count).then_some(Self::Turns { count, mirrored })
    }
}

struct Variable {
    /// Its states, in the order given.
    states: Vec<u8>,
    set: SetId,
}

struct TableReader<'a> {
    states: u16,
    neighbours: usize,
    symmetry: TableSymmetry,
    variables: BTreeMap<&'a str, Variable>,
    compiler: Compiler,
    line: usize,
}

/// The key, in lower case, and the value of a line such as `n_states:4`.
fn setting(line: &str) -> Option<(String, String)> {
    let (key, value) = line.split_once(':')?;
    // The words after a transition may have a colon too.
    if key.contains(|c: char| c == ',' || c.is_numeric()) {
        return None;
    }
    Some((key.trim().to_lowercase().replace("our", "or"), value.trim().to_lowercase()))
}

/// As in Golly, the last `symmetries` line applies to the whole table.
fn symmetry(lines: &Lines<'_>, neighbours: usize) -> Result<TableSymmetry, Fault> {
    let mut last = TableSymmetry::Turns { count: 1, mirrored: false };
    for &(number, line) in lines {
        if let Some((key, name)) = setting(line)
            && key == "symmetries"
        {
            let unknown =
                || Fault::At(number, format!("this neighborhood has no symmetry \"{}\"", excerpt(&name)));
            last = TableSymmetry::parse(&name, neighbours).ok_or_else(unknown)?;
        }
    }
    Ok(last)
}

/// `start` is the number of the heading's line.
pub(super) fn read(lines: &Lines<'_>, start: usize) -> Result<Compiled, Fault> {
    let required = |wanted: &str| {
        for &(number, line) in lines {
            if let Some((key, value)) = setting(line)
                && key == wanted
            {
                return Ok(Setting { value, line: number });
            }
        }
        Err(Fault::At(start, format!("the table does not give {wanted}")))
    };
    let Setting { value, line } = required("n_states")?;
    let states = value.parse().ok().filter(|states| (2..=256).contains(states));
    let states = states.ok_or_else(|| Fault::At(line, "n_states is from 2 to 256".into()))?;
    let Setting { value: name, line } = required("neighborhood")?;
    let compact_name = name.replace(' ', "");
    let Some(&(_, neighbourhood, places)) = NEIGHBOURHOODS.iter().find(|(known, ..)| *known == compact_name)
    else {
        let known = "vonNeumann, Moore, hexagonal or oneDimensional";
        return Err(Fault::At(line, format!("the neighborhood must be {known}, not \"{}\"", excerpt(&name))));
    };
    let neighbours = places.len() - 1;
    let mut reader = TableReader {
        states,
        neighbours,
        symmetry: symmetry(lines, neighbours)?,
        variables: BTreeMap::new(),
        compiler: Compiler::new(states),
        line: start,
    };
    for &(number, line) in lines {
        reader.line = number;
        reader.read_line(line)?;
    }
    Ok(Compiled { tree: reader.compiler.finish(places)?, neighbourhood })
}

impl<'a> TableReader<'a> {
    fn fault(&self, problem: String) -> Fault {
        Fault::At(self.line, problem)
    }

    fn read_line(&mut self, line: &'a str) -> Result<(), Fault> {
        if let Some((key, _)) = setting(line) {
            return match key.as_str() {
                "n_states" | "neighborhood" | "symmetries" => Ok(()),
                _ => Err(self.fault(format!("there is no setting \"{}\"", excerpt(&key)))),
            };
        }
        let words = || line.split([' ', '\t', ',', '=', '{', '}']).filter(|word| !word.is_empty());
        let entries = self.neighbours + 2;
        let is_packed = |word: &str| word.len() > 3 && word.bytes().all(|byte| byte.is_ascii_digit());
        match words().next() {
            Some("var") => self.define(words().skip(1)),
            Some(digits) if self.states <= 10 && is_packed(digits) => {
                self.add_transition(&(0..digits.len()).map(|at| &digits[at..=at]).collect::<Vec<_>>())
            }
            // As in Golly, whatever follows the new state is a note.
            _ => self.add_transition(&words().take(entries).collect::<Vec<_>>()),
        }
    }

    /// The states that a number or a variable stands for.
    fn states_of(&self, word: &str) -> Result<Vec<u8>, Fault> {
        if let Some(variable) = self.variables.get(word) {
            return Ok(variable.states.clone());
        }
        let Ok(state) = word.parse::<u64>() else {
            return Err(self.fault(format!("the variable \"{}\" is not defined", excerpt(word))));
        };
        if state >= self.states.into() {
            return Err(self.fault(format!("there is no state {state}, since n_states is {}", self.states)));
        }
        Ok(vec![state as u8])
    }

    fn define(&mut self, mut words: impl Iterator<Item = &'a str>) -> Result<(), Fault> {
        let name = words.next().unwrap_or_default();
        let mut states = Vec::new();
        let mut is_listed = [false; 256];
        for word in words {
            let more = self.states_of(word)?;
            self.compiler.spend(more.len())?;
            for state in more {
                if !is_listed[usize::from(state)] {
                    is_listed[usize::from(state)] = true;
                    states.push(state);
                }
            }
        }
        if states.is_empty() {
            return Err(self.fault("expected a variable such as var a={0,1}".into()));
        }
        let set = self.compiler.set_of(&states);
        self.variables.insert(name, Variable { states, set });
        Ok(())
    }

    fn add_transition(&mut self, words: &[&str]) -> Result<(), Fault> {
        let [inputs @ .., output] = words else { return Ok(()) };
        if inputs.len() != self.neighbours + 1 {
            let wanted = self.neighbours + 2;
            return Err(
                self.fault(format!("a transition has {wanted} states or variables, not {}", words.len()))
            );
        }
        let choices: Vec<Vec<u8>> =
            words.iter().map(|word| self.states_of(word)).collect::<Result<_, _>>()?;
        if choices[inputs.len()].len() > 1 && !inputs.contains(output) {
            return Err(self.fault(format!("the new state \"{}\" is not one of the inputs", excerpt(output))));
        }
        // A variable that appears twice has the same state in each place, so each of its states is taken in turn.
        let is_repeated = |word: &&str| words.iter().filter(|other| *other == word).count() > 1;
        let bound: BTreeMap<&str, &Vec<u8>> =
            words.iter().copied().zip(&choices).filter(|(word, _)| is_repeated(word)).collect();
        let cases = bound.values().fold(1_usize, |cases, states| cases.saturating_mul(states.len()));
        self.compiler.reserve_cases(cases)?;
        let set_of = |word: &str, state: u8| {
            self.variables.get(word).map_or(Compiler::only(state), |variable| variable.set)
        };
        let mut sets: Vec<SetId> =
            words.iter().zip(&choices).map(|(word, states)| set_of(word, states[0])).collect();
        for mut case in 0..cases {
            let mut result = choices[inputs.len()][0];
            for (name, states) in &bound {
                let state = states[case % states.len()];
                case /= states.len();
                for (set, word) in sets.iter_mut().zip(words) {
                    if word == name {
                        *set = Compiler::only(state);
                    }
                }
                if name == output {
                    result = state;
                }
            }
            self.add_arrangements(sets[0], &sets[1..inputs.len()], result)?;
        }
        Ok(())
    }

    fn add_arrangements(&mut self, centre: SetId, ring: &[SetId], result: u8) -> Result<(), Fault> {
        let TableSymmetry::Turns { count, mirrored } = self.symmetry else {
            return self.compiler.add(centre, ring, true, result);
        };
        let size = ring.len();
        // A step of one less than the size goes round the ring backwards.
        let steps: &[usize] = if mirrored { &[1, size - 1] } else { &[1] };
        for first in (0..size).step_by(size / count) {
            for step in steps {
                let turned: Vec<SetId> = (0..size).map(|place| ring[(first + place * step) % size]).collect();
                self.compiler.add(centre, &turned, false, result)?;
            }
        }
        Ok(())
    }
}
