//! Choosing the rule and the board, and the player's rule files.

pub(super) mod board_menu;
mod command;
mod draft;
pub(super) mod editor_dialog;
mod folders;
mod list;
mod picture;
mod rows;
pub(super) mod rule_menu;
mod sample;
mod switching;

use bevy::prelude::*;

pub use self::command::RulesCommand;
pub(super) use self::command::handle;
pub use self::draft::DraftCommand;
pub(super) use self::draft::handle as handle_draft;
pub(super) use self::folders::{RuleFolders, restore};
pub(super) use self::list::{RuleListCommand, handle as handle_list};
pub(super) use self::switching::{install, is_open_to_pasted_world, take_pasted_world};
use super::frame::Step;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<RuleFolders>();
    app.init_resource::<list::RuleList>();
    app.init_resource::<draft::RuleDraft>();
    app.add_systems(Update, list::collect.in_set(Step::Collect));
    app.add_systems(Update, (list::note_recent, draft::run_soup).in_set(Step::Follow));
}
