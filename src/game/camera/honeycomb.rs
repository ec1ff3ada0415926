//! The lines between hexagons. They are one repeating texture, since a screen holds too many for a shape each.

use bevy_egui::egui::{Color32, ColorImage, Context, Id, Mesh, TextureHandle, TextureOptions, pos2};

use crate::game::panel::Hexagons;
use crate::life::{Lattice, Rect};
use crate::picture::depth_in_hexagon;

/// The lines of these cells.
pub(super) fn lines(context: &Context, hexagons: Hexagons, cells: Rect, colour: Color32) -> Mesh {
    let mut mesh = hexagons.area(cells, colour);
    let origin = hexagons.centre(hexagons.view.centre());
    let width = hexagons.width();
    for vertex in &mut mesh.vertices {
        let at = (vertex.pos - origin) / width;
        vertex.uv = pos2(at.x, at.y / tile_height() as f32);
    }
    mesh.texture_id = texture(context, hexagons.view.cell_size().round() as usize).id();
    mesh
}

/// The pattern repeats after one column and two rows. This is in cell widths.
fn tile_height() -> f64 {
    Lattice::Hexagonal.displacement([0.0, 2.0])[1]
}

/// The tile for cells that are `width` pixels wide, which is kept until the zoom changes.
fn texture(context: &Context, width: usize) -> TextureHandle {
    let id = Id::new("honeycomb");
    if let Some(kept) = context.data(|data| data.get_temp::<TextureHandle>(id))
        && kept.size()[0] == width
    {
        return kept;
    }
    let texture = context.load_texture("honeycomb", tile(width), TextureOptions::LINEAR_REPEAT);
    context.data_mut(|data| data.insert_temp(id, texture.clone()));
    texture
}

/// White lines that are one pixel wide. The top left corner is a cell's centre.
fn tile(width: usize) -> ColorImage {
    let height = (width as f64 * tile_height()).round() as usize;
    let pixel = |index: usize| {
        let x = ((index % width) as f64 + 0.5) / width as f64;
        let y = ((index / width) as f64 + 0.5) / height as f64 * tile_height();
        let centre = Lattice::Hexagonal.displacement(Lattice::Hexagonal.cell_at([x + 0.5, y + 0.5]));
        let depth = depth_in_hexagon([x - centre[0], y - centre[1]], 1.0) * width as f64;
        Color32::from_white_alpha(((1.0 - depth).clamp(0.0, 1.0) * 255.0) as u8)
    };
    ColorImage::new([width, height], (0..width * height).map(pixel).collect())
}
