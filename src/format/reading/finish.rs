//! The steps that follow every reader: settle the rule, follow the script, and place.

use super::parsed::Parsed;
use super::pasting;
use super::place::{Origins, on_board};
use super::settle::World;
use super::tables::RuleSources;
use crate::format::error::ReadError;
use crate::format::options::ReadOptions;
use crate::format::pattern::Pattern;

pub fn finish(parsed: Parsed, options: &ReadOptions, sources: RuleSources<'_>) -> Result<Pattern, ReadError> {
    let Parsed { cells, mut stated } = parsed;
    let has_no_rule_line = stated.rules.is_empty();
    let world = World::settle(&mut stated, options, sources)?;
    let unplaced = world.grid(cells, stated.higher_states, &mut stated.warnings)?;
    let origins = Origins::of(stated.placement, &unplaced, world.edges)?;
    let mut placed = unplaced.translated(origins.cells.x, origins.cells.y);
    if !options.is_stored {
        let pastes = stated.info.take_pastes().map_err(ReadError::Script)?;
        let explain = |problem| ReadError::Script(format!("a script's PASTE cannot be followed: {problem}"));
        placed =
            pasting::pasted(placed, &pastes, &world, origins.script, options.memory_mib).map_err(explain)?;
    }
    let script = options.is_stored.then(|| stated.info.clone());
    let pattern = on_board(&placed, world.edges, &origins, stated);
    // Cells with more than two states imply a rule.
    let is_implied = options.world.is_none() && pattern.grid.rule().has_many_states();
    let names_no_rule = has_no_rule_line && !is_implied;
    Ok(Pattern { info: script.unwrap_or(pattern.info), names_no_rule, ..pattern })
}
