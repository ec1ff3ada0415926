//! The pool of sprites that each show one cell.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::screen::{Screen, colour};
use super::shape::CellShape;
use crate::game::document::View;
use crate::life::Point;
use crate::picture::Raster;

/// Hidden sprites cost a little in every frame, so only this many are kept in reserve.
const MOST_SPARE_SPRITES: usize = 2000;

/// The cell that a pooled sprite shows while it is visible.
#[derive(Component)]
pub struct CellSprite(pub Point);

/// What one sprite is to show.
struct DrawnCell {
    cell: Point,
    color: Color,
    transform: Transform,
}

type Parts =
    (Entity, &'static mut CellSprite, &'static mut Sprite, &'static mut Transform, &'static mut Visibility);

#[derive(SystemParam)]
pub(super) struct CellSprites<'w, 's> {
    pool: Query<'w, 's, Parts>,
    /// The picture of one cell.
    image: Local<'s, Option<Handle<Image>>>,
    /// The shape that is drawn in that picture.
    shape: Local<'s, Option<CellShape>>,
    commands: Commands<'w, 's>,
}

impl CellSprites<'_, '_> {
    pub fn show(&mut self, raster: &Raster, view: &View, screen: Screen, images: &mut Assets<Image>) {
        let shape = CellShape::of(view);
        let image = self.image_of(shape, images);
        let overhang = shape.overhang();
        let colours = raster.colours.map(|rgb| Color::from(colour(rgb).to_linear()));
        let occupied = raster.numbers.iter().enumerate().filter(|&(_, &number)| number != 0);
        let mut wanted = occupied.map(|(index, &number)| {
            let cell = raster.corner.offset((index % raster.columns) as i64, (index / raster.columns) as i64);
            let corner = view.corner_of(cell);
            let transform = screen.stretch(corner - overhang, corner + view.cell_size() + overhang);
            DrawnCell { cell, color: colours[usize::from(number)], transform }
        });
        let mut spare = 0;
        for (entity, mut shown, mut sprite, mut transform, mut visibility) in &mut self.pool {
            if let Some(next) = wanted.next() {
                shown.0 = next.cell;
                sprite.color = next.color;
                *transform = next.transform;
                visibility.set_if_neq(Visibility::Visible);
            } else if spare < MOST_SPARE_SPRITES {
                visibility.set_if_neq(Visibility::Hidden);
                spare += 1;
            } else {
                self.commands.entity(entity).despawn();
            }
        }
        let new_sprite = |DrawnCell { cell, color, transform }| {
            let sprite = Sprite { image: image.clone(), color, custom_size: Some(Vec2::ONE), ..default() };
            (CellSprite(cell), sprite, transform, Visibility::Visible)
        };
        self.commands.spawn_batch(wanted.map(new_sprite).collect::<Vec<_>>());
    }

    pub fn hide(&mut self) {
        for (index, (entity, .., mut visibility)) in self.pool.iter_mut().enumerate() {
            visibility.set_if_neq(Visibility::Hidden);
            if index >= MOST_SPARE_SPRITES {
                self.commands.entity(entity).despawn();
            }
        }
    }

    fn image_of(&mut self, shape: CellShape, images: &mut Assets<Image>) -> Handle<Image> {
        let handle = self.image.get_or_insert_with(|| images.reserve_handle());
        if *self.shape != Some(shape) {
            *self.shape = Some(shape);
            shape.draw(images, handle);
        }
        handle.clone()
    }
}
