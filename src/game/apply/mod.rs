//! The one system that acts on commands.

mod editing;
mod filing;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use self::editing::Pen;
use super::clipboard::Clipboard;
use super::sleep::Alarm;
use super::{Board, Command, Dialog, Files, Notices, Playback, Settings, Speed, Step, Tool, View};
use crate::life::Limit;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Command>();
    app.init_resource::<Board>();
    app.init_resource::<Dialog>();
    app.init_resource::<Playback>();
    app.init_resource::<Settings>();
    app.init_resource::<Tool>();
    app.add_systems(PreUpdate, apply_commands.in_set(Step::Apply));
}

/// Everything that a command can change.
#[derive(SystemParam)]
struct Game<'w, 's> {
    board: ResMut<'w, Board>,
    playback: ResMut<'w, Playback>,
    view: ResMut<'w, View>,
    tool: ResMut<'w, Tool>,
    dialog: ResMut<'w, Dialog>,
    settings: ResMut<'w, Settings>,
    notices: ResMut<'w, Notices>,
    files: ResMut<'w, Files>,
    clipboard: Clipboard<'w, 's>,
    pen: Local<'s, Option<Pen>>,
    exit: MessageWriter<'w, AppExit>,
}

fn apply_commands(mut commands: ResMut<Messages<Command>>, mut game: Game, mut alarm: ResMut<Alarm>) {
    for command in commands.drain() {
        game.apply(command);
        alarm.stay_awake();
    }
}

impl Game<'_, '_> {
    fn apply(&mut self, command: Command) {
        let now = self.board.grid().generation();
        match command {
            Command::Stop => self.playback.stop(),
            Command::StartOrStop if self.playback.is_running() => self.playback.stop(),
            Command::Start | Command::StartOrStop => self.playback.start(now, None),
            Command::Advance(generations) => self.advance(generations),
            Command::Step => self.step(),
            Command::Reset => {
                self.playback.stop();
                self.board.reset();
            }
            Command::SetSpeed(speed) => self.playback.set_speed(speed, now),
            Command::ChangeSpeed(notches) => {
                let speed = Speed::from(self.playback.speed().notch().saturating_add_signed(notches));
                self.playback.set_speed(speed, now);
            }

            Command::BeginStroke(cell) => self.begin_stroke(cell),
            Command::StrokeTo(cell) => self.stroke_to(cell),
            Command::EndStroke => *self.pen = None,
            Command::Clear => self.start_afresh(self.board.grid().emptied().with_generation(0).into(), None),
            Command::Random => self.randomise(),
            Command::SetEdges(edges) => self.set_world(*self.board.grid().rule(), edges),
            Command::SetRule(rule) => self.set_world(rule, self.board.grid().edges()),
            Command::SetWorld(rule, edges) => self.set_world(rule, edges),

            Command::AskForPath(purpose) => self.ask_for_path(purpose),
            Command::Open(path) => self.files.open(path),
            Command::OpenClipboard => self.open_clipboard(),
            Command::Save => self.save(),
            Command::SaveTo(path) => self.save_to(path),
            Command::Saved(path, losses) => self.saved(path, &losses),
            Command::Load(pattern, file) => self.load(*pattern, file),

            Command::Zoom { notches, at } => self.view.zoom(notches, at),
            Command::Pan(pixels) => self.view.pan(pixels),
            Command::Nudge(dx, dy) => self.view.nudge(dx, dy),
            Command::Look { at, cell_size } => self.view.place(at, cell_size),
            Command::Fit => self.view.fit(),
            Command::SetTool(tool) => *self.tool = tool,
            Command::Configure(settings) => *self.settings = *settings,
            Command::Show(dialog) => {
                self.files.lacks_dialog |= matches!(dialog, Dialog::Path(_));
                *self.dialog = dialog;
            }
            Command::Cancel => self.cancel(),
            Command::Dismiss(text) => self.notices.dismiss(&text),
            Command::Quit => drop(self.exit.write(AppExit::Success)),
        }
    }

    fn advance(&mut self, generations: u128) {
        let now = self.board.grid().generation();
        match now.checked_add(generations) {
            Some(last) => self.playback.start(now, Some(last)),
            None => self.notices.warn(format!("Cannot advance: {}.", Limit::Generation)),
        }
    }

    fn step(&mut self) {
        let now = self.board.grid().generation();
        // Steps that come faster than they are computed add up.
        let from = self.playback.hurrying_to().filter(|&last| last - now < 100).unwrap_or(now);
        self.playback.hurry(now, from.saturating_add(1));
    }

    fn cancel(&mut self) {
        if *self.dialog == Dialog::Closed && !self.files.cancel_reading() {
            self.playback.stop();
        }
        *self.dialog = Dialog::Closed;
    }
}
