//! The one sprite whose texture holds the whole view.

use bevy::ecs::system::SystemParam;
use bevy::image::ImageSampler;
use bevy::math::DVec2;
use bevy::prelude::*;

use super::cells::CellSprite;
use super::screen::{Screen, upload};
use crate::game::document::View;
use crate::life::Lattice;
use crate::picture::{Raster, Rgb, hexagon_block_centre, hexagon_numbers};

/// Marks the sprite that shows the view when cells are too small or too many for sprites of their own.
#[derive(Component)]
pub struct Sheet;

pub(super) fn spawn_sheet(mut commands: Commands, images: Res<Assets<Image>>) {
    let sprite = Sprite { image: images.reserve_handle(), custom_size: Some(Vec2::ONE), ..default() };
    commands.spawn((Sheet, sprite, Visibility::Hidden));
}

type Parts = (&'static Sprite, &'static mut Transform, &'static mut Visibility);

#[derive(SystemParam)]
pub(super) struct SheetSprite<'w, 's> {
    sheet: Single<'w, 's, Parts, (With<Sheet>, Without<CellSprite>)>,
}

impl SheetSprite<'_, '_> {
    pub fn show(
        &mut self,
        raster: &Raster,
        scale: u32,
        view: &View,
        screen: Screen,
        images: &mut Assets<Image>,
    ) {
        let (sprite, transform, visibility) = &mut *self.sheet;
        let colours = raster.colours.map(|Rgb([red, green, blue])| [red, green, blue, 255]);
        let mut show = |numbers: &[u8], width: usize, corner: DVec2, size: DVec2| {
            let pixels = numbers.iter().map(|&number| colours[usize::from(number)]).collect();
            upload(images, &sprite.image, width, pixels, ImageSampler::nearest());
            **transform = screen.stretch(corner, corner + size);
        };
        let corner = view.corner_of(raster.corner);
        let block = view.cell_size() * f64::from(scale).exp2();
        let blocks = DVec2::new(raster.columns as f64, raster.rows() as f64);
        match view.lattice() {
            Lattice::Square => show(&raster.numbers, raster.columns, corner.round(), blocks * block),
            // A texture cannot be stretched into hexagons, so this one has the screen's own pixels.
            Lattice::Hexagonal => {
                let first = corner + DVec2::from(hexagon_block_centre(scale)) * view.cell_size();
                let [start, extent] = view.lattice().extent(blocks.into()).map(DVec2::from);
                let start = first + (start - 0.5) * block;
                let corner = start.floor().max(DVec2::ZERO).min(screen.size);
                let size = ((start + extent * block).ceil().min(screen.size) - corner).max(DVec2::ONE);
                let [width, height] = size.to_array().map(|side| side as usize);
                let numbers = hexagon_numbers(raster, (first - corner).into(), block, [width, height]);
                show(&numbers, width, corner, size);
            }
        }
        visibility.set_if_neq(Visibility::Visible);
    }

    pub fn hide(&mut self) {
        self.sheet.2.set_if_neq(Visibility::Hidden);
    }
}
