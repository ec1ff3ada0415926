//! The clipboard, as text and as a pattern.

use super::cells::Mode;
use super::function::{DONE, Function, Reply};
use super::selection::selected;
use crate::format::{self, ReadOptions};
use crate::life::{Edges, Grid, Point, Rect};
use crate::script::cell_list::check_count;
use crate::script::error::{Called, fail, failure};
use crate::script::session::Session;
use crate::script::source::Language;
use crate::script::universe::list_of;
use crate::script::value::{Arguments, Value};

pub const FUNCTIONS: &[Function] = &[
    ("copy", copy),
    ("cut", cut),
    ("paste", paste),
    ("getclip", getclip),
    ("getclipstr", |session, _| Ok(session.host.clipboard().into())),
    ("setclipstr", setclipstr),
];

/// The clipboard's pattern, on the plane.
struct Clip {
    cells: Grid,
    /// It may have an empty border. `None` if there is nothing at all.
    frame: Option<Rect>,
}

fn read_clip(session: &mut Session) -> Called<Clip> {
    let text = session.host.clipboard();
    // Where the cells came from does not matter to a paste.
    let lines: Vec<&str> = text.lines().filter(|line| !line.starts_with("#CXRLE")).collect();
    let text = lines.join("\n") + "\n";
    let options = session.read_options();
    let read_under = |rule| {
        let options = ReadOptions { world: Some((rule, Edges::PLANE)), ..options.clone() };
        format::read_with(text.as_bytes(), &options)
    };
    let pattern = match format::read_with(text.as_bytes(), &options) {
        Ok(pattern) if pattern.grid.edges() == Edges::PLANE => Ok(pattern),
        Ok(pattern) => read_under(*pattern.grid.rule()),
        Err(error) => read_under(*session.universe().rule()).map_err(|_| error),
    };
    let cells = pattern.map_err(|error| failure(format!("the clipboard has no pattern: {error}")))?.grid;
    let stated = format::stated_size(&text).map(|(width, height)| Rect::at((0, 0), width, height));
    let frame = stated.into_iter().chain(cells.bounds()).reduce(Rect::union);
    Ok(Clip { cells, frame })
}

fn copy(session: &mut Session, _: Arguments) -> Reply {
    let area = selected(session)?;
    let text = format::framed_rle(session.changing().grid(), area).map_err(failure)?;
    session.host.set_clipboard(text);
    DONE
}

fn cut(session: &mut Session, arguments: Arguments) -> Reply {
    copy(session, arguments)?;
    let area = selected(session)?;
    session.changing().edit(|grid| grid.erased(area));
    DONE
}

fn paste(session: &mut Session, arguments: Arguments) -> Reply {
    let place = Point::new(arguments.integer(0)?, arguments.integer(1)?);
    let mode = Mode::named(&arguments.text(2)?)?;
    let Clip { cells, frame: Some(frame) } = read_clip(session)? else { return DONE };
    let universe = session.changing();
    let corner = Rect::EVERYTHING.nearest(universe.at(place));
    let area = Rect::at(corner, frame.width(), frame.height());
    let moved = cells.translated(corner.x - frame.min().x, corner.y - frame.min().y);
    let cells = moved.with_states_capped(*universe.rule()).with_edges(universe.edges());
    match mode {
        Mode::Or => universe.edit(|grid| grid.overlaid(&cells)),
        Mode::Copy => universe.edit(|grid| grid.erased(area).overlaid(&cells)),
        Mode::And => universe.edit(|grid| grid.without(&grid.differences(&cells).cropped(area))),
        Mode::Xor => {
            check_count(cells.population())?;
            let highest = (universe.rule().states() - 1) as u8;
            for (cell, state) in cells.cells_in(area) {
                if let Some(state) = mode.combine(|| universe.state(cell), state, highest) {
                    universe.set(cell, state)?;
                }
            }
        }
        Mode::Not => return fail("the modes of a paste are and, copy, or and xor"),
    }
    DONE
}

fn getclip(session: &mut Session, _: Arguments) -> Reply {
    let clip = read_clip(session)?;
    let [width, height] = clip.frame.map_or([0; 2], |frame| [frame.width() as i64, frame.height() as i64]);
    let corner = clip.frame.map_or_else(Point::default, Rect::min);
    let cells = list_of(&clip.cells, Rect::EVERYTHING, corner)?.into_numbers();
    Ok(match session.running.language {
        Language::Lua => Value::Several(vec![width.into(), height.into(), cells.into()]),
        Language::Python => [vec![width, height], cells].concat().into(),
    })
}

fn setclipstr(session: &mut Session, arguments: Arguments) -> Reply {
    session.host.set_clipboard(arguments.text(0)?);
    DONE
}
