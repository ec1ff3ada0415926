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
    (attempt, mode): (Option<Res<Attempt>>, Res<State<Mode>>),
    mut window: Single<&mut Window, With<PrimaryWindow>>,
) {
    let title = match attempt {
        Some(attempt) => format!("{} - Petri", short_name(&attempt.level.title)),
        None if *mode == Mode::Daily => "Backwards - Petri".into(),
        None if *mode == Mode::Duel => "Duel - Petri".into(),
        None if *mode == Mode::Discover => "Discover - Petri".into(),
        None => format!("{}{} - Petri", if board.is_saved() { "" } else { "*" }, board.title()),
    };
    // A pattern's name comes from a file, and X11 cannot take a title with a NUL in it.
    let title = title.replace(char::is_control, " ");
    if window.title != title {
        window.title = title;
    }
}
