//! The window's title.

use bevy::prelude::*;
use bevy::window::PrimaryWindow;

use crate::game::challenges::Attempt;
use crate::game::document::Board;
use crate::game::frame::Step;
use crate::game::mode::Mode;
use crate::game::shortening::short_name;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, name_window.in_set(Step::Draw).run_if(resource_changed::<Board>));
}

fn name_window(
    board: Res<Board>,
    attempt: Option<Res<Attempt>>,
    mode: Res<State<Mode>>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
) {
    let subject = match (attempt, mode.get()) {
        (Some(attempt), _) => short_name(&attempt.level.title),
        (None, Mode::Daily) => "Backwards".into(),
        (None, Mode::Duel) => "Duel".into(),
        (None, Mode::Discover) => "Discover".into(),
        (None, _) if board.is_saved() => board.title(),
        (None, _) => format!("*{}", board.title()),
    };
    // A pattern's name comes from a file, and X11 cannot take a title with a NUL in it.
    let title = format!("{subject} - Petri").replace(char::is_control, " ");
    if window.title != title {
        window.title = title;
    }
}
