//! Changing cells: drawing, the selection, the clipboard and the ghost.

pub(super) mod advancing;
mod carrying;
mod command;
mod copying;
mod covering;
mod drawing;
pub(super) mod edit_bar;
pub(super) mod fill_dialog;
mod ghost;
mod hand;
mod handler;
mod hex_drawing;
pub(super) mod info_dialog;
pub(super) mod marks;
mod pen;
pub(super) mod pen_card;
mod picking;
pub(super) mod place_dialog;
mod placing;
mod proposal;
mod resizing;
mod selecting;
pub(super) mod tile_dialog;

use bevy::prelude::*;

pub(super) use self::carrying::excerpt;
pub use self::command::{EditCommand, Part};
pub(super) use self::copying::Copying;
pub use self::covering::Tiling;
pub(super) use self::edit_bar::TRANSFORMS;
pub(super) use self::fill_dialog::FILL;
pub use self::ghost::Ghost;
pub(super) use self::hand::{AboutToLand, LaneClicked, PaintInput};
pub use self::hand::{Amendment, Hand, Tool};
pub(super) use self::handler::{cancel, deselect, handle};
pub use self::pen::Pen;
pub(super) use self::proposal::Proposal;
pub use self::resizing::Grip;
pub(super) use self::selecting::selection;
use super::frame::Step;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Hand>();
    app.init_resource::<copying::Transfers>();
    app.init_resource::<advancing::PartRun>();
    app.add_observer(copying::hold_pasted).add_observer(hand::end_drag).add_observer(hand::note_edited_cell);
    app.add_systems(
        Update,
        (copying::collect_transfers, advancing::collect_part, hand::forget_edited_cell).in_set(Step::Collect),
    );
}
