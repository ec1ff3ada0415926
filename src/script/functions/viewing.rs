//! The view, and when the window shows what the script has done.

use super::function::{DONE, Function, Reply};
use super::numerals::{digits_of, spelt};
use super::selection::selected;
use crate::life::{Limit, Point, Rect};
use crate::script::error::{Called, fail};
use crate::script::session::Session;
use crate::script::value::{Arguments, Value};
use crate::script::view::{CLOSEST, FARTHEST, ScriptView};

pub const FUNCTIONS: &[Function] = &[
    ("setpos", setpos),
    ("getpos", getpos),
    ("setmag", setmag),
    ("getmag", |session, _| Ok(i64::from(session.view().magnification).into())),
    ("fit", fit),
    ("fitsel", fitsel),
    ("visrect", visrect),
    ("setview", |_, _| DONE),
    ("getview", getview),
    ("autoupdate", autoupdate),
    ("update", update),
];

fn coordinate(text: &str) -> Called<i64> {
    let size = i64::try_from(digits_of(text)?).map_err(|_| Limit::Coordinates)?;
    Ok(if text.trim_start().starts_with('-') { -size } else { size })
}

fn setpos(session: &mut Session, arguments: Arguments) -> Reply {
    let place = Point::new(coordinate(&arguments.text(0)?)?, coordinate(&arguments.text(1)?)?);
    let centre = Rect::EVERYTHING.nearest(session.universe().at(place));
    let view = session.view();
    session.set_view(ScriptView { centre, ..view });
    DONE
}

fn getpos(session: &mut Session, arguments: Arguments) -> Reply {
    let centre = session.view().centre;
    let place = session.universe().to_golly(centre);
    let text = |coordinate: i64| spelt(coordinate < 0, coordinate.unsigned_abs().into(), arguments);
    Ok(Value::Several(vec![text(place.x)?, text(place.y)?]))
}

fn setmag(session: &mut Session, arguments: Arguments) -> Reply {
    magnify(session, arguments.integer(0)?);
    DONE
}

pub fn magnify(session: &mut Session, magnification: i64) {
    let magnification = magnification.clamp(FARTHEST.into(), CLOSEST.into()) as i32;
    let view = session.view();
    session.set_view(ScriptView { magnification, ..view });
}

fn fit_area(session: &mut Session, area: Rect) {
    // This learns the size of the window.
    session.view();
    session.set_view(ScriptView::fitting(area, session.pixels));
}

pub fn fit_pattern(session: &mut Session) {
    let universe = session.universe();
    let origin = universe.edges().golly_origin();
    let area = universe.grid().bounds().unwrap_or(Rect::spanning(origin, origin));
    fit_area(session, area);
}

fn fit(session: &mut Session, _: Arguments) -> Reply {
    fit_pattern(session);
    DONE
}

fn fitsel(session: &mut Session, _: Arguments) -> Reply {
    let area = selected(session)?;
    fit_area(session, area);
    DONE
}

fn visrect(session: &mut Session, arguments: Arguments) -> Reply {
    let Some(area) = session.universe().locate_area(arguments.integers(0)?)? else {
        return fail("the rectangle is empty");
    };
    Ok(session.view().visible(session.pixels).covers(area).into())
}

fn getview(session: &mut Session, _: Arguments) -> Reply {
    session.view();
    Ok(Value::Several(session.pixels.map(|side| i64::from(side).into()).into()))
}

fn autoupdate(session: &mut Session, arguments: Arguments) -> Reply {
    session.updates_always = arguments.flag_or(0, false);
    DONE
}

fn update(session: &mut Session, _: Arguments) -> Reply {
    session.update();
    DONE
}
