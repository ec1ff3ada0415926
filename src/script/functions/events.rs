//! Keys, clicks and the clock.

use std::time::{Duration, Instant};

use super::function::{DONE, Function, Reply};
use super::viewing::{fit_pattern, magnify};
use crate::script::error::CallError;
use crate::script::session::Session;
use crate::script::value::{Arguments, Value};
use crate::script::view::ScriptView;

/// A sleeping script looks this often whether it has been stopped.
const NAP: Duration = Duration::from_millis(10);
/// An arrow key moves the view by this share of the window.
const PRESSES_FOR_A_SCREEN: u32 = 20;

pub const FUNCTIONS: &[Function] = &[
    ("getevent", getevent),
    ("doevent", doevent),
    ("getkey", getkey),
    ("dokey", |session, arguments| {
        doevent(session, Arguments(&[format!("key {} none", arguments.text(0)?).into()]))
    }),
    ("getxy", getxy),
    ("check", |_, _| DONE),
    ("sleep", sleep),
    ("millisecs", |session, _| Ok(Value::Number(session.began.elapsed().as_secs_f64() * 1000.0))),
    ("os", os),
];

fn getevent(session: &mut Session, arguments: Arguments) -> Reply {
    let is_listening = arguments.flag_or(0, true);
    session.host.listen(is_listening);
    if !is_listening {
        return Ok("".into());
    }
    if !session.host.is_window() && session.idleness.is_waiting(Instant::now(), session.changes) {
        return session
            .give_up("the script waits for a key or a click, and those need Petri's window".into());
    }
    Ok(session.host.next_event().unwrap_or_default().into())
}

/// An older form of `getevent`, which gives the character of a key.
fn getkey(session: &mut Session, _: Arguments) -> Reply {
    let Value::Text(event) = getevent(session, Arguments(&[]))? else { return DONE };
    Ok(match event.split(' ').collect::<Vec<_>>()[..] {
        ["key", "space", _] => " ".into(),
        ["key", "return", _] => "\r".into(),
        ["key", key, "shift"] if key.len() == 1 => key.to_uppercase().into(),
        ["key", key, _] if key.len() == 1 => key.into(),
        _ => "".into(),
    })
}

/// Only the keys that move the view do anything. The wheel has zoomed already.
fn doevent(session: &mut Session, arguments: Arguments) -> Reply {
    let event = arguments.text(0)?;
    let Some(key) = event.strip_prefix("key ").and_then(|rest| rest.strip_suffix(" none")) else {
        return DONE;
    };
    let view = session.view();
    let stride = view.cells_in(session.pixels[0] / PRESSES_FOR_A_SCREEN).max(1);
    let mut pan = |dx, dy| session.set_view(ScriptView { centre: view.centre.offset(dx, dy), ..view });
    match key {
        "left" => pan(-stride, 0),
        "right" => pan(stride, 0),
        "up" => pan(0, -stride),
        "down" => pan(0, stride),
        "[" => magnify(session, i64::from(view.magnification) - 1),
        "]" => magnify(session, i64::from(view.magnification) + 1),
        "f" => fit_pattern(session),
        _ => return DONE,
    }
    session.update();
    DONE
}

fn getxy(session: &mut Session, _: Arguments) -> Reply {
    let pointer = session.host.sight().and_then(|sight| sight.pointer);
    let universe = session.universe();
    let place =
        pointer.filter(|&cell| universe.edges().area().contains(cell)).map(|cell| universe.to_golly(cell));
    Ok(place.map(|place| format!("{} {}", place.x, place.y)).unwrap_or_default().into())
}

fn sleep(session: &mut Session, arguments: Arguments) -> Reply {
    let time = Duration::try_from_secs_f64(arguments.number(0)?.max(0.0) / 1000.0).unwrap_or(Duration::MAX);
    let began = Instant::now();
    while let Some(left) = time.checked_sub(began.elapsed()) {
        if session.stopper.handle.is_cancelled() {
            return Err(CallError::Ended);
        }
        std::thread::sleep(left.min(NAP));
    }
    session.idleness.slept += began.elapsed();
    DONE
}

fn os(_: &mut Session, _: Arguments) -> Reply {
    let name = match std::env::consts::OS {
        "windows" => "Windows",
        "macos" => "Mac",
        _ => "Linux",
    };
    Ok(name.into())
}
