//! Adding, choosing, naming and removing layers.

use super::function::{DONE, Function, Reply};
use crate::format::Pattern;
use crate::script::error::Called;
use crate::script::session::Session;
use crate::script::tab::Tab;
use crate::script::universe::{Pace, Universe};
use crate::script::value::Arguments;

pub const FUNCTIONS: &[Function] = &[
    ("addlayer", addlayer),
    ("clone", |session, _| add(session, None)),
    ("duplicate", duplicate),
    ("dellayer", dellayer),
    ("movelayer", movelayer),
    ("setlayer", setlayer),
    ("getlayer", |session, _| Ok(session.layers.current().into())),
    ("numlayers", |session, _| Ok(session.layers.count().into())),
    ("maxlayers", |session, _| Ok(session.layers.most().into())),
    ("setname", setname),
    ("getname", |session, arguments| {
        Ok(session.layers.name_at(place_or_current(session, arguments, 0)?).into())
    }),
];

fn place(session: &Session, arguments: Arguments, index: usize) -> Called<usize> {
    Ok(arguments.integer_in(index, "the layer's index", 0, session.layers.count() as i64 - 1)? as usize)
}

fn place_or_current(session: &Session, arguments: Arguments, index: usize) -> Called<usize> {
    if arguments.has(index) { place(session, arguments, index) } else { Ok(session.layers.current()) }
}

fn add(session: &mut Session, universe: Option<Universe>) -> Reply {
    session.changes += 1;
    // The new layer begins with the view that the player has moved to.
    session.view();
    Ok(session.layers.add(universe)?.into())
}

fn addlayer(session: &mut Session, _: Arguments) -> Reply {
    let model = session.universe();
    let tab = Tab { is_fresh: true, ..Tab::of(Pattern::from(model.world().with_generation(0))) };
    let mut universe = Universe::of(tab);
    universe.pace = Pace { exponent: 0, ..model.pace };
    let place = add(session, Some(universe))?;
    let layer = session.layers.layer();
    layer.name = "untitled".into();
    layer.is_renamed = false;
    Ok(place)
}

fn duplicate(session: &mut Session, _: Arguments) -> Reply {
    let universe = session.universe().duplicate();
    add(session, Some(universe))
}

fn dellayer(session: &mut Session, _: Arguments) -> Reply {
    session.changes += 1;
    session.layers.remove_current(&mut *session.host)?;
    DONE
}

fn movelayer(session: &mut Session, arguments: Arguments) -> Reply {
    let target = place(session, arguments, 1)?;
    setlayer(session, arguments)?;
    session.layers.move_current_to(target);
    DONE
}

fn setlayer(session: &mut Session, arguments: Arguments) -> Reply {
    session.changes += 1;
    session.layers.show(place(session, arguments, 0)?, &mut *session.host)?;
    DONE
}

fn setname(session: &mut Session, arguments: Arguments) -> Reply {
    session.changes += 1;
    let place = place_or_current(session, arguments, 1)?;
    session.layers.rename(place, arguments.text(0)?, &mut *session.host)?;
    DONE
}
