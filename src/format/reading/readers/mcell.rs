//! MCell (`.mcl`), the format of Mirek Wojtowicz's program.

use crate::format::error::ReadError;
use crate::format::reading::lines::{Line, Lines};
use crate::format::reading::parsed::{Cells, HigherStates, Parsed, Placement, Stated};
use crate::format::reading::syntax::runs::{Alphabet, RunReader};
use crate::life::{Edges, Topology};

pub fn read(lines: Lines<'_>, mut cells: Cells) -> Result<Parsed, ReadError> {
    let mut stated = settings(&lines);
    let mut runs = RunReader::new(Alphabet::MCell);
    let mut last = None;
    for line in lines {
        if let Some(text) = line.after("#L") {
            runs.feed(text, line, &mut cells)?;
            last = Some(line);
        } else if let Some(comment) = line.after("#D ") {
            stated.info.comments.push(comment.into());
        } else if last.is_some() && !line.text.starts_with('#') && line.text.contains('$') {
            return Err(line.fault("a line of cells must start with #L"));
        }
    }
    if let Some(line) = last {
        runs.finish(line, &mut cells)?;
    }
    Ok(Parsed { cells, stated })
}

fn settings(lines: &Lines<'_>) -> Stated {
    let mut stated = Stated::placed(Placement::ByExtentRoundedUp);
    let setting = |name| lines.clone().find_map(|line| Some((line.after(name)?, line)));
    let game = setting("#GAME");
    if let Some((rule, line)) = setting("#GOLLY").or_else(|| setting("#RULE")) {
        stated.add_rule(rule, line);
    }
    if let Some((size, line)) = setting("#BOARD") {
        let wraps = setting("#WRAP").is_some_and(|(wrap, _)| wrap != "0");
        match board(size, wraps, line) {
            Ok(edges) => stated.board = Some(edges),
            Err(fault) => stated.world_fault = Some(fault),
        }
    }
    let is_known =
        |game: &str| ["life", "generations", "larger than life"].contains(&game.to_lowercase().as_str());
    if let Some((game, line)) = game
        && !is_known(game)
        && setting("#GOLLY").is_none()
    {
        stated.world_fault = Some(line.fault(format!("Petri does not support the rule family \"{game}\"")));
    }
    if game.is_none_or(|(game, _)| !game.eq_ignore_ascii_case("generations")) {
        stated.higher_states = HigherStates::Colours;
    }
    stated
}

fn board(size: &str, wraps: bool, line: Line<'_>) -> Result<Edges, ReadError> {
    let malformed = || line.fault("expected a board size such as 200x100");
    let (width, height) = size.split_once(['x', 'X']).ok_or_else(malformed)?;
    let width = width.trim().parse().map_err(|_| malformed())?;
    let height = height.trim().parse().map_err(|_| malformed())?;
    let topology = if wraps { Topology::Torus } else { Topology::Box };
    Edges::new(topology, width, height).map_err(|error| line.fault(error.to_string()))
}
