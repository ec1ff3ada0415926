//! Syncs the grid to sprites: one for each cell when zoomed in, and one for the whole view otherwise.
//! Both show the same raster, so the hand-over changes nothing but the cells' corners.

mod cells;
mod screen;
mod shape;
mod sheet;
mod trails;

use bevy::prelude::*;
use bevy::window::PrimaryWindow;

pub use self::cells::CellSprite;
use self::cells::CellSprites;
use self::screen::{Screen, colour};
pub use self::sheet::Sheet;
use self::sheet::SheetSprite;
use self::trails::TrailStrength;
use super::document::{Board, View};
use super::frame::Step;
use super::settings::Settings;
use super::wake::Wake;
use crate::life::{Grid, Rect};
use crate::picture::Raster;

/// Below this many pixels to a cell, or above this many cells, the sheet takes over.
const SMALLEST_CELL_SPRITE: f64 = 4.0;
const MOST_CELL_SPRITES: usize = 20_000;
/// Smaller cells than this show no trails, which would only blur them.
const SMALLEST_TRAIL: f64 = 2.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, sheet::spawn_sheet);
    app.init_resource::<TrailStrength>();
    app.add_systems(Update, (trails::fade_trails, sync_sprites).chain().in_set(Step::Draw));
}

fn sync_sprites(
    (board, view, settings, trails): (Res<Board>, Res<View>, Res<Settings>, Res<TrailStrength>),
    window: Single<&Window, With<PrimaryWindow>>,
    (mut cells, mut sheet, mut images): (CellSprites, SheetSprite, ResMut<Assets<Image>>),
    mut last_screen: Local<Screen>,
    mut wake: ResMut<Wake>,
    mut commands: Commands,
) {
    let screen =
        Screen { size: window.physical_size().as_dvec2(), scale_factor: window.scale_factor().into() };
    let resized = *last_screen != screen;
    *last_screen = screen;
    if !(resized || board.is_changed() || view.is_changed() || settings.is_changed() || trails.is_changed()) {
        return;
    }
    let palette = settings.theme.palette();
    let size = view.cell_size();
    // A block is never smaller than a pixel, so none can fall between two.
    let scale = (-size.log2()).ceil().max(0.0) as u32;
    let has_trails = trails.0 > 0.0 && size >= SMALLEST_TRAIL && board.colours().is_empty();
    let past = if has_trails { board.past() } else { &[] };
    // Beyond the cells there is only the colour of the board, which needs no texture.
    let occupied = past.iter().chain([board.grid()]).filter_map(Grid::bounds).reduce(Rect::union);
    let in_view = occupied.and_then(|cells| cells.intersection(view.visible()));
    let area = in_view.unwrap_or(Rect::at(view.centre(), 1, 1));
    let mut raster = Raster::new(board.grid(), area, scale, past, palette);
    if !past.is_empty() {
        raster.fade_trails(trails.0, palette);
    }
    if scale == 0 {
        raster.recolour(board.grid().rule(), board.colours(), palette);
    }
    let is_few = || raster.numbers.iter().filter(|&&number| number != 0).count() <= MOST_CELL_SPRITES;
    if size >= SMALLEST_CELL_SPRITE && is_few() {
        cells.show(&raster, &view, screen, &mut images);
        sheet.hide();
    } else {
        sheet.show(&raster, scale, &view, screen, &mut images);
        cells.hide();
    }
    commands.insert_resource(ClearColor(colour(palette.board)));
    wake.now();
}
