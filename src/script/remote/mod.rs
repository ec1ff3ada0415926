//! A window runs scripts in a second process of Petri, so that it can always end one, and outlives any that crashes.

mod messages;
mod outbox;
mod process;
mod server;

pub use self::messages::{FromScript, Run, SERVING_OPTION, ToScript};
pub use self::process::{News, ScriptProcess};
pub use self::server::serve;
