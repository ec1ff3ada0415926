//! Options, colours and the cursor, and the overlay and sound that Petri lacks.

use super::function::{DONE, Function, Reply};
use crate::picture::Theme;
use crate::script::error::{Called, fail};
use crate::script::session::Session;
use crate::script::universe::{ALGORITHMS, Universe};
use crate::script::value::{Arguments, Value};

const CURSORS: [&str; 6] = ["Draw", "Pick", "Select", "Move", "Zoom In", "Zoom Out"];
const NO_OVERLAY: &str = "Petri has no overlay, so this script needs Golly";

pub const FUNCTIONS: &[Function] = &[
    ("setoption", setoption),
    ("getoption", getoption),
    ("setcolors", setcolors),
    ("getcolors", getcolors),
    ("setcolor", setcolor),
    ("getcolor", getcolor),
    ("setcursor", setcursor),
    ("getcursor", |session, _| Ok(session.options.cursor.into())),
    ("settitle", |_, _| DONE),
    ("overlay", |_, _| fail(NO_OVERLAY)),
    ("ovtable", |_, _| fail(NO_OVERLAY)),
    ("sound", sound),
];

fn getoption(session: &mut Session, arguments: Arguments) -> Reply {
    session.notice_picked_state()?;
    Ok(session.options.get(&arguments.text(0)?)?.into())
}

fn setoption(session: &mut Session, arguments: Arguments) -> Reply {
    let old = getoption(session, arguments)?;
    let name = arguments.text(0)?;
    let value = arguments.integer(1)?;
    if name == "drawingstate" {
        let highest = i64::from(session.universe().rule().states()) - 1;
        session.options.set(&name, value.min(highest))?;
        session.update();
    } else {
        session.options.set(&name, value)?;
    }
    Ok(old)
}

fn colour(numbers: &[i64]) -> Called<[u8; 3]> {
    let Ok(levels) = numbers.iter().map(|&level| u8::try_from(level)).collect::<Result<Vec<u8>, _>>() else {
        return fail(format!("red, green and blue are from 0 to 255, and these are {numbers:?}"));
    };
    Ok([levels[0], levels[1], levels[2]])
}

fn paint(universe: &mut Universe, state: u8, colour: [u8; 3]) {
    universe.colours.retain(|&(other, _)| other != state);
    universe.colours.push((state, colour));
}

fn setcolors(session: &mut Session, arguments: Arguments) -> Reply {
    let numbers = arguments.integers(0)?;
    let universe = session.changing();
    let highest = (universe.rule().states() - 1) as u8;
    if numbers.is_empty() {
        universe.colours.clear();
    } else if numbers.len() == 6 {
        let first = colour(&numbers[..3])?;
        let last = colour(&numbers[3..])?;
        for state in 1..=highest {
            let share = f32::from(state - 1) / f32::from((highest - 1).max(1));
            let level =
                |at: usize| f32::from(first[at]) + share * (f32::from(last[at]) - f32::from(first[at]));
            paint(universe, state, [0, 1, 2].map(|at| level(at).round() as u8));
        }
    } else if numbers.len().is_multiple_of(4) {
        for entry in numbers.chunks_exact(4) {
            let states = match entry[0] {
                -1 => 1..=highest,
                state => universe.checked_state(state).map(|state| state..=state)?,
            };
            for state in states {
                paint(universe, state, colour(&entry[1..])?);
            }
        }
    } else {
        return fail("the list must have 6 numbers, or 4 for each state");
    }
    DONE
}

fn getcolors(session: &mut Session, arguments: Arguments) -> Reply {
    let universe = session.universe();
    let states = match arguments.integer_or(0, -1)? {
        -1 => 0..=(universe.rule().states() - 1) as u8,
        state => universe.checked_state(state).map(|state| state..=state)?,
    };
    let entry = |state: u8| {
        let painted = universe.colours.iter().find(|&&(other, _)| other == state);
        let usual = || Theme::Dark.palette().state_colour(universe.rule(), state).0;
        let [red, green, blue] = painted.map_or_else(usual, |&(_, colour)| colour);
        [state, red, green, blue].map(i64::from)
    };
    Ok(states.flat_map(entry).collect::<Vec<i64>>().into())
}

fn getcolor(session: &mut Session, arguments: Arguments) -> Reply {
    let name = arguments.text(0)?;
    let is_known = ["border", "paste", "select", "hashing", "nothashing", "deadcells", "livecells"]
        .contains(&name.as_str());
    if !is_known && !ALGORITHMS.contains(&name.as_str()) {
        return fail(format!("there is no colour called \"{name}\""));
    }
    let set = session.options.colours.iter().find(|(other, _)| *other == name);
    let levels = set.map_or([128; 3], |&(_, colour)| colour);
    Ok(Value::Several(levels.map(|level| i64::from(level).into()).into()))
}

fn setcolor(session: &mut Session, arguments: Arguments) -> Reply {
    let old = getcolor(session, arguments)?;
    let name = arguments.text(0)?;
    let new = colour(&[arguments.integer(1)?, arguments.integer(2)?, arguments.integer(3)?])?;
    session.options.colours.retain(|(other, _)| *other != name);
    session.options.colours.push((name, new));
    Ok(old)
}

fn setcursor(session: &mut Session, arguments: Arguments) -> Reply {
    let name = arguments.text(0)?;
    let Some(cursor) = CURSORS.into_iter().find(|known| known.eq_ignore_ascii_case(&name)) else {
        return fail(format!("there is no cursor \"{name}\": they are {}", CURSORS.join(", ")));
    };
    Ok(std::mem::replace(&mut session.options.cursor, cursor).into())
}

/// With no argument it asks whether there is sound, and 0 says that there is none.
fn sound(_: &mut Session, arguments: Arguments) -> Reply {
    if arguments.has(0) { fail("Petri plays no sound") } else { Ok(0_i64.into()) }
}
