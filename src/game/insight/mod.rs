//! Analysis of the board, off the frame. Each answer is tied to the chapter that it was worked out for, so
//! none is shown for a board that has since been edited.

mod inquiry;
mod lookout;

use bevy::prelude::App;

pub use self::inquiry::Inquiry;
pub(super) use self::lookout::Herd;
pub use self::lookout::Lookout;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((inquiry::plugin, lookout::plugin));
}

/// Cancels an analysis when it is dropped.
struct CancelOnDrop(crate::life::RunHandle);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
