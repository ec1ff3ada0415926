//! The one system that acts on commands.

mod challenging;
mod editing;
mod filing;
mod keeping;
mod selecting;
mod time;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::clipboard::Clipboard;
use super::files::is_a_level;
use super::ghost::Ghost;
use super::input::Pointer;
use super::panels::Stage;
use super::sleep::Alarm;
use super::{
    Belongings, Board, Challenges, Command, Dialog, Files, Hand, Inquiry, Notices, Origin, Playback,
    Progress, Settings, Step, Tool, View,
};
use crate::life::{Grid, Point};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Command>();
    app.init_resource::<Board>();
    app.init_resource::<Dialog>();
    app.init_resource::<Hand>();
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
    hand: ResMut<'w, Hand>,
    inquiry: ResMut<'w, Inquiry>,
    challenges: ResMut<'w, Challenges>,
    progress: Res<'w, Progress>,
    belongings: ResMut<'w, Belongings>,
    pointer: Res<'w, Pointer>,
    stage: Res<'w, Stage>,
    drag: Local<'s, Option<Drag>>,
    last_copy: Local<'s, Option<(String, Ghost)>>,
    exit: MessageWriter<'w, AppExit>,
}

/// What the pointer's button is held down for.
#[derive(Clone, Copy)]
enum Drag {
    Stroke {
        state: u8,
        at: Point,
    },
    /// A rectangle from this corner.
    Selecting(Point),
    Moving,
}

fn apply_commands(mut commands: ResMut<Messages<Command>>, mut game: Game, mut alarm: ResMut<Alarm>) {
    for command in commands.drain() {
        game.apply(command);
        alarm.stay_awake();
    }
}

impl Game<'_, '_> {
    fn apply(&mut self, command: Command) {
        let now = self.now();
        match command {
            Command::Stop => self.playback.stop(),
            Command::StartOrStop if self.playback.is_playing() => self.playback.stop(),
            Command::Start | Command::StartOrStop => self.start(),
            Command::Advance(generations) => self.advance(generations),
            Command::Step => self.step(),
            Command::Back => self.back(),
            Command::Seek(generation) => self.seek(generation),
            Command::ScrubTo(generation) => self.scrub_to(generation),
            Command::EndAt(generation) => self.end_at(generation),
            Command::Reset => self.go_back(Board::reset),
            Command::SetSpeed(speed) => self.playback.set_speed(speed, now),
            Command::ChangeSpeed(notches) => self.change_speed(notches),

            Command::BeginStroke(cell) => self.begin_stroke(cell),
            Command::StrokeTo(cell) => self.stroke_to(cell),
            Command::EndStroke => self.end_stroke(),
            Command::Clear => self.clear(),
            Command::Random => self.randomise(),
            Command::SetEdges(edges) => self.set_world(*self.board.grid().rule(), edges),
            Command::SetRule(rule) => self.set_world(rule, self.board.grid().edges()),
            Command::SetWorld(rule, edges) => self.set_world(rule, edges),

            Command::Undo => self.go_back(Board::undo),
            Command::Redo => self.go_back(Board::redo),

            Command::BeginSelecting(cell) => self.begin_selecting(cell),
            Command::SelectTo(cell) => self.select_to(cell),
            Command::EndSelecting => self.end_selecting(),
            Command::Select(area) => self.board.select(area),
            Command::SelectAll => self.select_all(),
            Command::Cut => self.cut(),
            Command::Copy => self.copy(),
            Command::Copied(text, ghost) => self.copied(text, *ghost),
            Command::Paste => self.paste(),
            Command::Delete => self.change_selection(Grid::erased),
            Command::Crop => self.change_selection(Grid::cropped),
            Command::Fill(soup) => self.fill(soup),
            Command::Transform(transform) => self.transform(transform),
            Command::Hold(pattern) => self.hold(&pattern),
            Command::HoverAt(cell) => self.change_ghost(|ghost| ghost.hover_at(cell)),
            Command::AdvanceGhost => self.advance_ghost(),
            Command::PutDown => self.put_down(),
            Command::SetPasteMode(mode) => self.hand.mode = mode,

            Command::Keep(name) => self.keep(name),
            Command::Kept(kept) => self.kept(*kept),
            Command::RemoveKept(file) => self.remove_kept(&file),
            Command::OpenAlone(pattern) => self.show_afresh(*pattern, None, Origin::default()),
            Command::Shelved(board) => self.belongings.earlier_boards.insert(0, board),
            Command::Reopen(board) => self.files.reopen(board),
            Command::Resume(stored) => self.show_afresh(stored.0, stored.1, stored.2),
            Command::Discard(board) => self.discard(&board),

            Command::AskForPath(purpose) => self.ask_for_path(purpose),
            Command::Open(path) if is_a_level(&path) => self.files.open_level(path),
            Command::Open(path) => self.files.open(path),
            Command::OpenClipboard => self.open_clipboard(),
            Command::Save => self.save(),
            Command::SaveTo(path) => self.save_to(path),
            Command::Saved { path, chapter, losses } => self.saved(&path, chapter, &losses),
            Command::Load(pattern, file) => self.load(*pattern, file),

            Command::ShowChallenges => self.show_challenges(),
            Command::ShowSandbox => self.show_sandbox(),
            Command::OpenLevel(path) => self.files.open_level(path),
            Command::Play(level) => self.play(level),
            Command::Place(answer) => self.place(&answer),

            Command::Export(path) => self.export(path),
            Command::Exported(path) => self.exported(&path),
            Command::Identify => self.identify(),

            Command::Zoom { notches, at } => self.view.zoom(notches, at),
            Command::Pan(pixels) => self.view.pan(pixels),
            Command::Nudge(dx, dy) if self.hand.ghost.is_some() => {
                self.change_ghost(|ghost| ghost.nudge(dx, dy));
            }
            Command::Nudge(dx, dy) => self.view.nudge(dx, dy),
            Command::Look { at, cell_size } => self.view.place(at, cell_size),
            Command::Fit => self.view.fit(),
            Command::Follow => self.view.toggle_following(),
            Command::SetTool(tool) => (*self.tool, self.hand.ghost) = (tool, None),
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

    fn identify(&mut self) {
        if self.level().is_some() {
            return self.notices.tell("Identify is for the sandbox.");
        }
        // The answer is about the cells that are in the selection now.
        if self.board.selection().is_some() {
            self.playback.stop();
        }
        self.inquiry.ask(&self.board);
        self.settings.shows_inspector = true;
    }

    /// Abandons one thing: the first of these that there is.
    fn cancel(&mut self) {
        if std::mem::take(&mut *self.dialog) != Dialog::Closed
            || self.files.cancel_reading()
            || self.hand.ghost.take().is_some()
            || self.inquiry.cancel()
        {
            return;
        }
        if self.playback.is_running() {
            self.playback.stop();
        } else {
            self.board.select(None);
        }
    }
}
