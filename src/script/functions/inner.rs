//! What Petri's own code in each language calls, and scripts cannot.

use super::function::{DONE, Function, Reply};
use crate::script::access::Use;
use crate::script::host::Output;
use crate::script::session::Session;
use crate::script::value::{Arguments, Value};

pub const FUNCTIONS: &[Function] = &[
    ("print", print),
    ("may_read", |session, arguments| may_use(session, arguments, Use::Read)),
    ("may_change", |session, arguments| may_use(session, arguments, Use::Change)),
    ("may_start", |session, arguments| Ok(session.may_start(&arguments.text(0)?)?.into())),
    ("is_window", |session, _| Ok(session.host.is_window().into())),
    ("library_folders", library_folders),
    ("missing_library", |session, arguments| Ok(session.missing_library(&arguments.text(0)?).into())),
];

fn print(session: &mut Session, arguments: Arguments) -> Reply {
    session.changes += 1;
    session.host.output(Output::Printed(arguments.text(0)?));
    DONE
}

fn may_use(session: &mut Session, arguments: Arguments, purpose: Use) -> Reply {
    let path = session.full_path(&arguments.text(0)?);
    Ok(session.may_use(&path, purpose)?.into())
}

/// Where each Golly has the libraries of the language that is named.
fn library_folders(session: &mut Session, arguments: Arguments) -> Reply {
    let language = arguments.text(0)?;
    let folders = session.gollies.iter().map(|golly| golly.join("Scripts").join(&language));
    Ok(Value::Data(folders.map(|folder| folder.to_string_lossy().into_owned()).collect()))
}
