//! Opening and saving, all of it off the frame.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::tasks::block_on;
use bevy::window::{FileDragAndDrop, WindowEvent};

use super::background::Task;
use super::sleep::Alarm;
use super::storage::EarlierBoard;
use super::{Command, Dialog, Notices, Step};
use crate::challenge::Level;
use crate::format::{self, Format, Pattern, Progress, ReadError, ReadOptions, Warning};
use crate::picture::Medium;

/// A dialog that ends sooner than a person could have cancelled it never appeared.
const QUICKEST_CANCEL: Duration = Duration::from_millis(400);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Files>();
    app.add_systems(PreUpdate, open_dropped_files.in_set(Step::Input));
    app.add_systems(Update, collect_file_work.in_set(Step::Collect));
    app.add_systems(Last, finish_writing.after(Step::Save).run_if(on_message::<AppExit>));
}

/// What a path is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// To open a pattern.
    Open,
    /// To save the board.
    Save,
    /// To export a PNG.
    Picture,
    /// To export a GIF.
    Animation,
    /// To open a level.
    Level,
}

impl Purpose {
    pub(super) fn command(self, path: PathBuf) -> Command {
        match self {
            Self::Open => Command::Open(path),
            Self::Level => Command::OpenLevel(path),
            Self::Save => Command::SaveTo(path),
            Self::Picture | Self::Animation if Medium::of_path(&path).is_some() => Command::Export(path),
            Self::Picture | Self::Animation => {
                Command::Export(path.with_added_extension(self.extensions()[0]))
            }
        }
    }

    pub(super) fn is_to_open(self) -> bool {
        matches!(self, Self::Open | Self::Level)
    }

    fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Open => &["rle", "cells", "lif", "life", "mcl", "mc", "gz", "txt"],
            Self::Save => &["rle", "mc", "cells", "lif", "gz"],
            Self::Picture => &["png"],
            Self::Level => &["toml"],
            Self::Animation => &["gif"],
        }
    }
}

/// What to do with a pattern once it has been read.
type Delivery = Box<dyn FnOnce(Box<Pattern>) -> Command + Send>;

/// The file work in progress. Each task ends with a command, or with a message that says why it failed.
#[derive(Resource, Default)]
pub struct Files {
    /// Whether the system has shown that it has no file dialog, so that a path must be typed.
    pub lacks_dialog: bool,
    picking: Option<Task<Option<Command>>>,
    reading: Option<Task<Result<Command, String>>>,
    progress: Progress,
    writing: Vec<Option<Task<Result<Command, String>>>>,
}

impl Files {
    /// How far the pattern that is being read has got, from 0 to 1.
    pub fn reading(&self) -> Option<f32> {
        self.reading.as_ref().map(|_| self.progress.fraction())
    }

    /// Whether anything is being written.
    pub fn is_writing(&self) -> bool {
        !self.writing.is_empty()
    }

    /// Shows the system's file dialog, starting from `suggestion`.
    pub(super) fn pick(&mut self, purpose: Purpose, suggestion: PathBuf) {
        self.picking.get_or_insert_with(|| {
            Task::once(move || {
                let mut dialog = rfd::AsyncFileDialog::new().add_filter("Usual files", purpose.extensions());
                dialog = dialog
                    .add_filter("All files", &["*"])
                    .set_directory(suggestion.parent().unwrap_or(Path::new(".")));
                let began = Instant::now();
                let chosen = match suggestion.file_name().filter(|_| !purpose.is_to_open()) {
                    Some(name) => block_on(dialog.set_file_name(name.to_string_lossy()).save_file()),
                    None => block_on(dialog.pick_file()),
                };
                let never_appeared =
                    (began.elapsed() < QUICKEST_CANCEL).then_some(Command::Show(Dialog::Path(purpose)));
                chosen.map(|file| purpose.command(file.path().into())).or(never_appeared)
            })
        });
    }

    pub(super) fn open(&mut self, path: PathBuf) {
        let (name, file) = (path.display().to_string(), std::path::absolute(&path).unwrap_or(path));
        let delivery = Box::new({
            let file = file.clone();
            move |pattern| Command::Load(pattern, Some(file))
        });
        self.read(name, move |options| format::load(&file, options), delivery);
    }

    pub(super) fn read_clipboard(&mut self, text: String, delivery: Delivery) {
        self.read(
            "the clipboard".into(),
            move |options| format::read_with(text.as_bytes(), options),
            delivery,
        );
    }

    fn read(
        &mut self,
        name: String,
        read: impl FnOnce(&ReadOptions) -> Result<Pattern, ReadError> + Send + 'static,
        delivery: Delivery,
    ) {
        self.cancel_reading();
        let options = ReadOptions { progress: self.progress.clone(), ..default() };
        self.reading = Some(Task::once(move || {
            read(&options)
                .map(|pattern| delivery(Box::new(pattern)))
                .map_err(|error| format!("Cannot open {name}: {error}."))
        }));
    }

    /// Returns whether there was anything to cancel.
    pub(super) fn cancel_reading(&mut self) -> bool {
        std::mem::take(&mut self.progress).cancel();
        self.reading.take().is_some()
    }

    pub(super) fn open_level(&mut self, path: PathBuf) {
        self.cancel_reading();
        self.reading = Some(Task::once(move || {
            Level::load(&path)
                .map(|level| Command::Play(level.into()))
                .map_err(|error| format!("Cannot open the level {}: {error}.", path.display()))
        }));
    }

    pub(super) fn reopen(&mut self, board: EarlierBoard) {
        self.cancel_reading();
        self.reading = Some(Task::once(move || board.read()));
    }

    pub(super) fn save(&mut self, pattern: Pattern, chapter: u64, path: PathBuf) {
        self.write(move || match format::save(&pattern, Format::of_path(&path).unwrap_or_default(), &path) {
            Ok(warnings) => Ok(Command::Saved {
                path,
                chapter,
                losses: warnings.iter().map(Warning::to_string).collect(),
            }),
            Err(error) => Err(format!("Cannot save {}: {error}.", path.display())),
        });
    }

    pub(super) fn write(&mut self, work: impl FnOnce() -> Result<Command, String> + Send + 'static) {
        self.writing.push(Some(Task::once(work)));
    }
}

pub(super) fn is_a_level(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
}

/// Where a dialog should start: beside the board's file, or else in the working folder.
pub(super) fn suggest_path(board: &super::Board, purpose: Purpose) -> PathBuf {
    let folder = board
        .file()
        .and_then(Path::parent)
        .map_or_else(|| std::env::current_dir().unwrap_or_default(), Path::to_owned);
    let stem =
        board.file().and_then(Path::file_prefix).map_or("pattern".into(), |stem| stem.to_string_lossy());
    let extension = if purpose == Purpose::Save && Format::best_for(board.grid()) == Format::Macrocell {
        "mc"
    } else {
        purpose.extensions()[0]
    };
    folder.join(format!("{stem}.{extension}"))
}

fn open_dropped_files(mut events: MessageReader<WindowEvent>, mut commands: MessageWriter<Command>) {
    for event in events.read() {
        if let WindowEvent::FileDragAndDrop(FileDragAndDrop::DroppedFile { path_buf, .. }) = event {
            commands.write(Command::Open(path_buf.clone()));
        }
    }
}

fn finish_writing(mut files: ResMut<Files>) {
    for message in files.writing.iter_mut().flatten().filter_map(|task| task.wait()?.err()) {
        error!("{message}");
    }
}

fn collect_file_work(
    mut files: ResMut<Files>,
    mut commands: MessageWriter<Command>,
    mut notices: ResMut<Notices>,
    mut alarm: ResMut<Alarm>,
) {
    let files = &mut *files;
    if files.reading.is_some() || files.picking.is_some() || files.is_writing() {
        alarm.wake_within(Duration::from_millis(if files.picking.is_some() { 150 } else { 30 }));
    }
    let picked = Task::take(&mut files.picking).flatten().map(Ok);
    for outcome in files.writing.iter_mut().chain([&mut files.reading]).filter_map(Task::take).chain(picked) {
        alarm.stay_awake();
        match outcome {
            Ok(command) => drop(commands.write(command)),
            Err(message) => notices.warn(message),
        }
    }
    files.writing.retain(Option::is_some);
}
