//! Challenges: the tutorial and the puzzles. While one is in play there is an [`Attempt`], and the board shows it.

mod attempt;
pub(super) mod brief;
mod command;
pub(super) mod first_idea;
pub(super) mod level_list;
pub(super) mod maker;
pub(super) mod maker_panel;
pub(super) mod marks;
mod own_levels;
mod permissions;
mod progress;
mod stars;
pub(super) mod verdict;
mod visits;

use bevy::prelude::*;

pub use self::attempt::Attempt;
pub use self::command::ChallengeCommand;
pub(super) use self::command::{OPEN_LEVEL, handle};
pub(super) use self::own_levels::restore as restore_own_levels;
pub use self::progress::Progress;
pub(super) use self::progress::restore;
use super::frame::Step;
use super::mode::Mode;
use super::storage::save_changes_of;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Progress>().init_resource::<own_levels::OwnLevels>();
    app.init_resource::<visits::Visits>().init_resource::<maker::Maker>();
    save_changes_of::<Progress>(app);
    save_changes_of::<own_levels::OwnLevels>(app);
    app.add_message::<attempt::LevelWon>();
    app.add_observer(attempt::judge_new_answer);
    app.add_systems(OnExit(Mode::Challenges), visits::leave_level);
    app.add_systems(Update, visits::collect_level.in_set(Step::Collect));
    let follow = (
        attempt::reveal_verdict.run_if(in_state(Mode::Challenges)),
        attempt::return_to_the_win.run_if(in_state(Mode::Challenges)),
        attempt::record_wins,
        visits::retire_first_idea,
    );
    app.add_systems(Update, follow.chain().in_set(Step::Follow));
}
