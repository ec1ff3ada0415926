//! Commands that preview a picture, and write it.

use std::path::PathBuf;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::preview::{PREVIEW, Preview, Previewing, Starts};
use crate::building::Region;
use crate::export::{Export, ExportChoices, Subject};
use crate::game::analysis::LiveCensus;
use crate::game::dialog::{Dialog, OpenDialog};
use crate::game::document::{Board, Playback, View};
use crate::game::jobs::{JobQueue, Jobs};
use crate::game::notices::Notices;
use crate::game::panel::{Context, Wait};
use crate::game::picker::Purpose;
use crate::game::settings::Settings;
use crate::lettering::{LetterSize, paragraph};
use crate::life::Grid;
use crate::picture::{Caption, PictureFormat};

const MOST_CAPTIONS: usize = 500;

/// The file for a PNG.
pub const PICTURE: Purpose = Purpose {
    dialog: Dialog("Export a picture"),
    advice: "A PNG, as in the preview.",
    endings: &["png"],
    is_to_write: true,
};

pub const ANIMATION: Purpose = Purpose {
    dialog: Dialog("Export an animation"),
    advice: "A GIF, as in the preview.",
    endings: &["gif"],
    is_to_write: true,
};

/// What a player can do with pictures.
#[derive(Clone, Debug, PartialEq)]
pub enum ExportCommand {
    /// Show what a PNG of the selection, or else of the view, would be.
    PreviewPicture,
    /// Likewise for a GIF.
    PreviewAnimation,
    /// Change the size, speed or length of what is previewed.
    Choose(ExportChoices),
    /// Begin the animation at the last edit, or else at the generation that was on show.
    BeginAtLastEdit(bool),
    /// Write what was previewed, or else what is on show, to this PNG or GIF file.
    To(PathBuf),
    /// Give up the exports under way.
    Cancel,
}

/// Each job says how it went. Quitting cancels them, which leaves no file behind.
#[derive(Resource)]
pub struct Exports(JobQueue<Result<String, String>>);

impl FromWorld for Exports {
    fn from_world(world: &mut World) -> Self {
        Self(JobQueue::new("exporting", world.resource()))
    }
}

/// All that decides what an export shows.
#[derive(SystemParam)]
pub struct Scene<'w> {
    board: Res<'w, Board>,
    view: Res<'w, View>,
    playback: Res<'w, Playback>,
    settings: Res<'w, Settings>,
    census: Res<'w, LiveCensus>,
}

pub fn handle(
    In(command): In<ExportCommand>,
    scene: Scene,
    mut exports: ResMut<Exports>,
    mut previewing: ResMut<Previewing>,
    mut dialog: ResMut<OpenDialog>,
    jobs: Res<Jobs>,
    notices: ResMut<Notices>,
) {
    let Scene { board, view, .. } = &scene;
    let mut preview = |format| {
        let starts = Starts { last_edit: board.timeline().seed().clone(), shown: board.grid().clone() };
        let mut export = export_of(&scene);
        if format == PictureFormat::Gif && (board.goal().is_some() || is_about_the_drawing(board, view)) {
            export.grid = starts.last_edit.clone();
        }
        previewing.0 = Some(Preview::new(export, format, starts, &jobs));
        dialog.0 = Some(PREVIEW);
    };
    match command {
        ExportCommand::PreviewPicture => preview(PictureFormat::Png),
        ExportCommand::PreviewAnimation => preview(PictureFormat::Gif),
        ExportCommand::Choose(choices) => previewing.change(&jobs, |export, _| export.choices = choices),
        ExportCommand::BeginAtLastEdit(is_wanted) => previewing.change(&jobs, |export, starts| {
            export.grid = if is_wanted { starts.last_edit.clone() } else { starts.shown.clone() };
        }),
        ExportCommand::To(path) => {
            let export = match previewing.0.take() {
                Some(preview) => preview.export,
                None => export_of(&scene),
            };
            save(export, path, &mut exports);
        }
        ExportCommand::Cancel => {
            cancel(exports, notices);
        }
    }
}

/// Whether an animation should begin at the last edit: the player drew something in view, and has selected nothing.
fn is_about_the_drawing(board: &Board, view: &View) -> bool {
    let is_in_view = view.cells_under(board.timeline().seed(), view.area()) > 0;
    board.has_drawing() && board.selection().is_none() && is_in_view
}

/// The selection, or else the view, as it is now.
fn export_of(scene: &Scene) -> Export {
    let Scene { board, view, playback, settings, census } = scene;
    // On a small board, the shade around it is no part of the picture.
    let area = view.visible().intersection(board.grid().edges().area()).unwrap_or(view.visible());
    let screen = [view.area().min.as_dvec2() - view.corner_of(area.min()), view.area().size().as_dvec2()];
    let screen = screen.map(|pixels| (pixels / view.cell_size()).into());
    // A picture is a rectangle, so what a selection of another shape leaves out is emptied.
    let shaped = board.region().filter(|region| region.pieces().len() > 1);
    let in_picture = |grid: &Grid| shaped.map_or_else(|| grid.clone(), |region| region.inside(grid));
    Export {
        grid: in_picture(board.grid()),
        // A stopped board shows no trails.
        past: if playback.is_playing() { board.past().iter().map(in_picture).collect() } else { Vec::new() },
        subject: board.selection().map_or(Subject::View(area, view.cell_size(), screen), Subject::Selection),
        theme: settings.theme,
        trails: settings.trails,
        ends_at: census.settled().map(|settled| settled.generation),
        goal: board.goal(),
        captions: captions(board, board.region().unwrap_or(&area.into())),
        choices: ExportChoices::default(),
    }
}

fn captions(board: &Board, region: &Region) -> Vec<Caption> {
    let labels = board.labels_in(region).take(MOST_CAPTIONS);
    labels
        .map(|label| Caption { cell: label.cell, ink: paragraph(&label.text, LetterSize::Medium) })
        .collect()
}

fn save(export: Export, path: PathBuf, exports: &mut Exports) {
    exports.0.push(move |worker| {
        let format = PictureFormat::of_path(&path).unwrap_or(PictureFormat::Png);
        let progress = worker.progress();
        match export.save(format, &path, &worker.token(), &|share| progress.set_fraction(share)) {
            Ok(()) => Ok(format!("Exported {}.", path.display())),
            Err(error) => Err(format!("Cannot export {}: {error}.", path.display())),
        }
    });
}

/// Gives up the exports under way, and returns whether there were any.
pub fn cancel(mut exports: ResMut<Exports>, mut notices: ResMut<Notices>) -> bool {
    let was_exporting = exports.0.cancel();
    if was_exporting {
        notices.tell("The export was cancelled.");
    }
    was_exporting
}

pub(super) fn collect_exports(mut exports: ResMut<Exports>, mut notices: ResMut<Notices>) {
    match exports.0.take() {
        Some(Ok(news)) => notices.tell(news),
        Some(Err(fault)) => notices.warn(fault),
        None => {}
    }
}

/// The export under way.
pub fn wait(cx: &Context) -> Option<Wait> {
    let share = Some(cx.get::<Exports>().0.progress()?);
    Some(Wait { text: "Exporting…".into(), share, cancel: ExportCommand::Cancel.into() })
}
