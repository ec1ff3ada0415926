//! Settles which rule and board a pattern has, and what its states are under that rule.

use super::parsed::{Cells, HigherStates, Stated, StatedRule};
use super::tables::RuleSources;
use crate::format::error::{ReadError, Warning};
use crate::format::options::ReadOptions;
use crate::life::{Edges, Grid, Rule, WALL, parse_with_edges};

/// The state that a capital `O` stands for.
const CAPITAL_O: u8 = 15;

/// The rule and edges of a pattern, and how they differ from those that its text states.
pub struct World {
    pub rule: Rule,
    pub edges: Edges,
    /// Whether the caller's rule stands in place of the text's.
    is_overridden: bool,
    /// Whether the text has marks that are being dropped, so that only its odd states are alive.
    drops_marks: bool,
}

impl World {
    pub fn settle(
        stated: &mut Stated,
        options: &ReadOptions,
        sources: RuleSources<'_>,
    ) -> Result<Self, ReadError> {
        let followed = stated.rules.last().cloned();
        let world = if let Some((rule, edges)) = options.world {
            let has_marks = followed.as_ref().and_then(built_in).is_some_and(|own| own.is_annotated());
            Self { rule, edges, is_overridden: true, drops_marks: has_marks && !rule.is_annotated() }
        } else {
            let (own, edges) = stated_world(stated, sources)?;
            let wants_base = own.is_annotated() && !options.keep_marks;
            let rule = if wants_base { own.with_marks(None).unwrap_or(own) } else { own };
            Self {
                rule,
                edges,
                is_overridden: false,
                drops_marks: own.is_annotated() && !rule.is_annotated(),
            }
        };
        if world.drops_marks
            && let Some(followed) = followed
        {
            let name = followed.text.split(':').next().unwrap_or_default().trim();
            stated.warnings.push(Warning::MarkingsDropped(name.into()));
        }
        Ok(world)
    }

    /// The cells on the plane, each in a state of the rule.
    pub fn grid(
        &self,
        cells: Cells,
        higher: HigherStates,
        warnings: &mut Vec<Warning>,
    ) -> Result<Grid, ReadError> {
        let mut states: [u8; 256] = std::array::from_fn(|state| state as u8);
        let mut found: Vec<(u8, usize)> = cells.higher_states().collect();
        found.sort_by_key(|&(_, line)| line);
        for &(state, line) in &found {
            states[usize::from(state)] = self.state(state, higher).ok_or_else(|| {
                let rule = self.rule;
                let count = rule.states();
                let problem = format!("a cell has state {state}, but the rule {rule} has {count} states");
                ReadError::Syntax { line, problem }
            })?;
        }
        if self.drops_marks && found.iter().any(|&(state, _)| state == WALL) {
            warnings.push(Warning::WallsDropped);
        }
        let grid = cells.into_grid(self.rule)?;
        let is_changed = found.iter().any(|&(state, _)| states[usize::from(state)] != state);
        Ok(if is_changed { grid.with_states_mapped(|state| states[usize::from(state)]) } else { grid })
    }

    /// What a state of the text is on the grid. `None` if it is a fault.
    fn state(&self, state: u8, higher: HigherStates) -> Option<u8> {
        let is_two_state = self.rule.states() == 2;
        if self.drops_marks {
            Some(state % 2)
        } else if is_two_state && higher == HigherStates::Capitals {
            Some((state == CAPITAL_O).into())
        } else if is_two_state && higher == HigherStates::Colours {
            Some(1)
        } else if u16::from(state) < self.rule.states() {
            Some(state)
        } else if !self.is_overridden {
            None
        } else if self.rule.is_annotated() {
            Some(state % 2)
        } else {
            // Under a rule of the caller's, dying cells that it has no state for are simply gone.
            Some(0)
        }
    }
}

fn built_in(stated: &StatedRule) -> Option<Rule> {
    parse_with_edges(&stated.text).ok().map(|(rule, _)| rule)
}

fn stated_world(stated: &mut Stated, sources: RuleSources<'_>) -> Result<(Rule, Edges), ReadError> {
    if let Some(fault) = stated.world_fault.take() {
        return Err(fault);
    }
    let Some((last, others)) = stated.rules.split_last() else {
        return Ok((Rule::LIFE, stated.board.unwrap_or(Edges::PLANE)));
    };
    let (rule, edges) =
        sources.world(&last.text).map_err(|source| ReadError::Rule { line: last.line, source })?;
    let base = |rule: Rule| rule.with_marks(None).unwrap_or(rule);
    let differs =
        |other: &&StatedRule| other.text != last.text && built_in(other).map(base) != Some(base(rule));
    if let Some(other) = others.iter().find(differs) {
        let text = other.text.chars().take(120).collect();
        stated.warnings.push(Warning::OtherRule { line: other.line, stated: text, followed: last.line });
    }
    let edges = if edges == Edges::PLANE { stated.board.unwrap_or(edges) } else { edges };
    Ok((rule, edges))
}
