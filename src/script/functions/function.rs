//! What a function is.

use crate::script::error::Called;
use crate::script::session::Session;
use crate::script::value::{Arguments, Value};

pub type Reply = Called<Value>;

/// The name that scripts call it by, and what it does.
pub type Function = (&'static str, fn(&mut Session, Arguments) -> Reply);

pub const DONE: Reply = Ok(Value::Nothing);
