//! A small picture of a pattern, and the list row that holds one.

use bevy_egui::egui::{
    Align2, Color32, FontId, Mesh, Rect, Response, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo, WidgetType,
    text, vec2,
};

use super::size;
use crate::game::shortening::short_name;
use crate::life::{self, Grid, HEXAGON_CORNERS, Lattice};
use crate::picture::{Palette, Rgb};

/// A dot stands for at most two to this power cells along a side.
const LARGEST_SCALE: f32 = 62.0;
const LARGEST_DOT: f32 = 7.0;
/// Dots of this many pixels or more have a pixel between them.
const SMALLEST_SPACED_DOT: f32 = 4.0;
/// The tint of a dot whose cells are nearly all dead.
const FAINTEST_TINT: f32 = 0.6;
const TALLY_TEXT: f32 = 13.0;
/// How far above the row's middle the text starts.
const ONE_LINE_RISE: f32 = 8.0;
const TWO_LINE_RISE: f32 = 17.0;
const LINE_HEIGHT: f32 = 19.0;

/// How full each dot of a small picture is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Thumbnail {
    pub columns: usize,
    /// Row by row, from 0 for empty to 255.
    pub shades: Vec<u8>,
    /// How the dots are arranged.
    pub lattice: Lattice,
}

impl Thumbnail {
    /// The cells of `grid` in about so many dots along a side, or fewer.
    pub fn of(grid: &Grid, dots: f32) -> Self {
        grid.bounds().map(|bounds| Self::of_area(grid, bounds, dots)).unwrap_or_default()
    }

    fn of_area(grid: &Grid, bounds: life::Rect, dots: f32) -> Self {
        let lattice = Lattice::of(grid.rule());
        let [_, [width, height]] = lattice.extent([bounds.width() as f64, bounds.height() as f64]);
        let side = width.max(height) as f32;
        let scale = (side / dots).log2().ceil().clamp(0.0, LARGEST_SCALE) as u32;
        let mut density = grid.density(bounds, scale);
        if scale == 0 && grid.rule().has_many_states() {
            // Cells that are not alive are fainter, so that a spaceship has a front.
            for (shade, state) in density.shades.iter_mut().zip(grid.states_in(bounds)) {
                if !grid.rule().is_alive(state) {
                    *shade = (*shade).min(1);
                }
            }
        }
        Self { columns: density.columns, shades: density.shades, lattice }
    }
}

/// Paints a picture as large as fits in `frame`, in whole pixels. `thumbnail` is told how many there are.
pub fn paint(ui: &Ui, palette: &Palette, frame: Rect, thumbnail: impl FnOnce(f32) -> Thumbnail) {
    ui.painter().rect_filled(frame, size::RADIUS, palette.board);
    paint_dots(ui, [palette.board, palette.alive], frame, Framing::Cells, thumbnail);
}

/// Paints one area of several grids over each other, each in its own colour.
pub fn paint_layers(ui: &Ui, palette: &Palette, frame: Rect, area: life::Rect, layers: &[(&Grid, Rgb)]) {
    ui.painter().rect_filled(frame, size::RADIUS, palette.board);
    for &(grid, colour) in layers {
        paint_dots(ui, [palette.board, colour], frame, Framing::Area, |dots| {
            Thumbnail::of_area(grid, area, dots)
        });
    }
}

/// What fills the frame. A parallelogram of hexagons is often far wider than the cells in it.
#[derive(Clone, Copy, PartialEq)]
enum Framing {
    Cells,
    /// The whole area, so that layers line up.
    Area,
}

fn paint_dots(
    ui: &Ui,
    [paper, ink]: [Rgb; 2],
    frame: Rect,
    framing: Framing,
    thumbnail: impl FnOnce(f32) -> Thumbnail,
) {
    let per_point = ui.pixels_per_point();
    let room = (frame.width() - 2.0 * size::MARGIN_SMALL) * per_point;
    let thumbnail = thumbnail(room);
    if thumbnail.columns == 0 {
        return;
    }
    let tint = |shade: u8| {
        paper.towards(ink, FAINTEST_TINT + (1.0 - FAINTEST_TINT) * f32::from(shade) / 255.0).into()
    };
    if thumbnail.lattice == Lattice::Hexagonal {
        return paint_hexagons(ui, frame, framing, &thumbnail, tint);
    }
    let blocks = vec2(thumbnail.columns as f32, (thumbnail.shades.len() / thumbnail.columns) as f32);
    let most_pixels = (LARGEST_DOT * per_point).floor().max(1.0);
    let pixels = (room / blocks.max_elem()).floor().clamp(1.0, most_pixels);
    let corner = (frame.center() * per_point - blocks * pixels / 2.0).round();
    let dot = Vec2::splat(if pixels >= SMALLEST_SPACED_DOT { pixels - 1.0 } else { pixels });
    let mut mesh = Mesh::default();
    for (index, &shade) in thumbnail.shades.iter().enumerate().filter(|&(_, &shade)| shade > 0) {
        let column = index % thumbnail.columns;
        let row = index / thumbnail.columns;
        let at = corner + vec2(column as f32, row as f32) * pixels;
        mesh.add_colored_rect(Rect::from_min_size(at, dot) / per_point, tint(shade));
    }
    ui.painter().add(mesh);
}

fn paint_hexagons(
    ui: &Ui,
    frame: Rect,
    framing: Framing,
    thumbnail: &Thumbnail,
    tint: impl Fn(u8) -> Color32,
) {
    let vector = |[x, y]: [f64; 2]| vec2(x as f32, y as f32);
    let dots = thumbnail.shades.iter().enumerate().map(|(index, &shade)| {
        let steps = [index % thumbnail.columns, index / thumbnail.columns].map(|at| at as f64);
        (vector(Lattice::Hexagonal.displacement(steps)).to_pos2(), shade)
    });
    let framed = dots.clone().filter(|&(_, shade)| shade > 0 || framing == Framing::Area);
    let extent = framed
        .fold(Rect::NOTHING, |extent, (at, _)| extent.union(Rect::from_center_size(at, Vec2::splat(1.0))));
    let width = ((frame.width() - 2.0 * size::MARGIN_SMALL) / extent.size().max_elem()).min(LARGEST_DOT);
    let pixel = 1.0 / ui.pixels_per_point();
    let mut mesh = Mesh::default();
    for (at, shade) in dots.filter(|&(_, shade)| shade > 0) {
        let centre = frame.center() + (at - extent.center()) * width;
        if width >= SMALLEST_SPACED_DOT * pixel {
            let corners = HEXAGON_CORNERS.map(|corner| centre + vector(corner) * (width - pixel));
            ui.painter().add(Shape::convex_polygon(corners.into(), tint(shade), Stroke::NONE));
        } else {
            mesh.add_colored_rect(Rect::from_center_size(centre, Vec2::splat(width.max(pixel))), tint(shade));
        }
    }
    ui.painter().add(mesh);
}

/// What a row's picture is made from.
#[derive(Clone, Copy)]
pub enum RowPicture<'a> {
    Of(&'a Grid),
    Made(&'a Thumbnail),
}

/// A row of a list that can be clicked: a picture, a name, and a quieter line under it.
pub struct Row<'a> {
    pub picture: RowPicture<'a>,
    pub name: &'a str,
    pub detail: &'a str,
    /// A figure at the right end.
    pub tally: &'a str,
    pub picture_size: f32,
    pub is_chosen: bool,
}

impl<'a> Row<'a> {
    /// A row with no tally, which is not chosen.
    pub fn of(grid: &'a Grid, name: &'a str, detail: &'a str, picture_size: f32) -> Self {
        Self { picture: RowPicture::Of(grid), name, detail, tally: "", picture_size, is_chosen: false }
    }

    pub fn show(&self, ui: &mut Ui, palette: &Palette) -> Response {
        let (frame, row) = ui.allocate_exact_size(
            vec2(ui.available_width(), self.picture_size + 2.0 * size::MARGIN_TINY),
            Sense::click(),
        );
        row.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, short_name(self.name)));
        if !ui.is_rect_visible(frame) {
            return row;
        }
        if self.is_chosen || row.hovered() || row.has_focus() {
            ui.painter().rect_filled(frame, size::RADIUS_LARGE, palette.button);
        }
        let picture = Rect::from_min_size(
            frame.min + vec2(size::MARGIN_TINY, size::MARGIN_TINY),
            vec2(self.picture_size, self.picture_size),
        );
        paint(ui, palette, picture, |dots| match self.picture {
            RowPicture::Of(grid) => Thumbnail::of(grid, dots),
            RowPicture::Made(thumbnail) => thumbnail.clone(),
        });
        let normal = Color32::from(palette.text);
        let quiet = Color32::from(palette.quiet_text);
        let end = frame.right_center() - vec2(size::GAP, 0.0);
        let tally =
            ui.painter().text(end, Align2::RIGHT_CENTER, self.tally, FontId::proportional(TALLY_TEXT), quiet);
        let left = picture.right() + size::GAP_HUGE;
        let top = frame.center().y - if self.detail.is_empty() { ONE_LINE_RISE } else { TWO_LINE_RISE };
        for (line, font_size, colour, y) in [
            (self.name, size::TEXT_BODY, normal, top),
            (self.detail, size::TEXT_SMALL, quiet, top + LINE_HEIGHT),
        ] {
            let mut job =
                text::LayoutJob::simple_singleline(short_name(line), FontId::proportional(font_size), colour);
            job.wrap = text::TextWrapping::truncate_at_width(tally.left() - left - size::GAP_TINY);
            ui.painter().galley((left, y).into(), ui.painter().layout_job(job), colour);
        }
        row
    }
}
