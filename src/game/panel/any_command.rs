//! How a panel holds a command, though it may not import the app's `Command`.

use std::any::Any;
use std::sync::Arc;

/// A command for any feature. Each type that `commands!` lists converts into it, and no other type does.
#[derive(Clone)]
pub struct AnyCommand(pub Arc<dyn ErasedCommand>);

/// The app's `Command` with its type hidden. Nothing else implements this.
pub trait ErasedCommand: Any + Send + Sync {
    fn equals(&self, other: &AnyCommand) -> bool;
}

impl PartialEq for AnyCommand {
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(other)
    }
}
