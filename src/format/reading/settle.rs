//! Settles which rule and board a pattern has, and what its states are under that rule.

use super::parsed::{Cells, HigherStates, Stated, StatedRule};
use super::tables::RuleSources;
use crate::format::error::{ReadError, Warning};
use crate::format::options::ReadOptions;
use crate::life::{Edges, Grid, Rule, parse_with_edges};

/// The state that a capital `O` stands for.
const CAPITAL_O: u8 = 15;

/// The rule and edges of a pattern, and how they differ from those that its text states.
pub struct World {
    pub rule: Rule,
    pub edges: Edges,
    /// Whether the caller's rule stands in place of the text's.
    is_overridden: bool,
    /// The text's rule, if it has marks that are being dropped.
    dropped_marks: Option<Rule>,
}

impl World {
    fn new(rule: Rule, edges: Edges) -> Self {
        Self { rule, edges, is_overridden: false, dropped_marks: None }
    }

    pub fn settle(
        stated: &mut Stated,
        options: &ReadOptions,
        sources: RuleSources<'_>,
    ) -> Result<Self, ReadError> {
        let followed = stated.rules.last().cloned();
        let world = if let Some((rule, edges)) = options.world {
            let own = followed.as_ref().and_then(built_in);
            let dropped_marks = own.filter(|own| own.has_annotations() && !rule.has_annotations());
            Self { rule, edges, is_overridden: true, dropped_marks }
        } else {
            let own = stated_world(stated, sources)?;
            if own.rule.has_annotations() && !options.keep_marks {
                Self { rule: own.rule.without_marks(), dropped_marks: Some(own.rule), ..own }
            } else {
                own
            }
        };
        if world.dropped_marks.is_some()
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
                let problem = if higher == HigherStates::Countdown {
                    format!("the apgcode has dying cells that {rule} lacks; give its Generations rule after a slash")
                } else {
                    format!("a cell has state {state}, but the rule {rule} has {count} states")
                };
                ReadError::Syntax { line, problem }
            })?;
        }
        if self.dropped_marks.is_some_and(|own| found.iter().any(|&(state, _)| own.is_wall(state))) {
            warnings.push(Warning::WallsDropped);
        }
        let grid = cells.into_grid(self.rule)?;
        let is_changed = found.iter().any(|&(state, _)| states[usize::from(state)] != state);
        Ok(if is_changed { grid.with_states_mapped(|state| states[usize::from(state)]) } else { grid })
    }

    /// What a state of the text is on the grid. `None` if it is a fault.
    fn state(&self, state: u8, higher: HigherStates) -> Option<u8> {
        let is_two_state = !self.rule.has_many_states();
        if higher == HigherStates::Countdown {
            // The last dying state has one generation left, and is given as 2.
            let counted = (self.rule.states() + 1).checked_sub(state.into())?;
            u8::try_from(counted).ok().filter(|&state| self.rule.is_dying(state))
        } else if let Some(own) = self.dropped_marks {
            Some(own.is_alive(state).into())
        } else if is_two_state && higher == HigherStates::Capitals {
            Some((state == CAPITAL_O).into())
        } else if is_two_state && higher == HigherStates::Colours {
            Some(1)
        } else if u16::from(state) < self.rule.states() {
            Some(state)
        } else if !self.is_overridden {
            None
        } else if self.rule.has_annotations() {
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

fn stated_world(stated: &mut Stated, sources: RuleSources<'_>) -> Result<World, ReadError> {
    if let Some(fault) = stated.world_fault.take() {
        return Err(fault);
    }
    let Some((last, others)) = stated.rules.split_last() else {
        return Ok(World::new(Rule::LIFE, stated.board.unwrap_or(Edges::PLANE)));
    };
    let (rule, edges) =
        sources.world(&last.text).map_err(|source| ReadError::Rule { line: last.line, source })?;
    let base = |rule: Rule| rule.without_marks();
    let differs =
        |other: &&StatedRule| other.text != last.text && built_in(other).map(base) != Some(base(rule));
    if let Some(other) = others.iter().find(differs) {
        let text = other.text.chars().take(120).collect();
        stated.warnings.push(Warning::OtherRule { line: other.line, stated: text, followed: last.line });
    }
    let edges = if edges == Edges::PLANE { stated.board.unwrap_or(edges) } else { edges };
    Ok(World::new(rule, edges))
}
