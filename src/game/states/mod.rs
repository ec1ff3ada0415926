//! Working with more than two states: the palette, filling and replacing, and History's marks.

pub(super) mod card;
mod command;
pub(super) mod replace_dialog;
mod swatch;

pub use self::command::StateCommand;
pub(super) use self::command::handle;
