//! The pointer on the board, and the sprites that show it.

use std::collections::BTreeSet;

use bevy::input::mouse::{MouseScrollUnit, MouseWheel};
use bevy::input::touch::TouchPhase;
use bevy::math::DVec2;
use bevy::prelude::*;
use bevy::window::WindowEvent;
use egui_kittest::kittest::Queryable;
use petri::Point;
use petri::game::sprites::{CellSprite, Sheet};
use petri::game::{EditCommand, RunCommand, Settings, SettingsCommand, View};

use crate::harness::{Game, points};

/// The cells that have a visible sprite, told from where the sprite is in the window.
fn drawn_cells(game: &mut Game) -> BTreeSet<Point> {
    let view = game.get::<View>().clone();
    let entity = game.window;
    let window = game.world().get::<Window>(entity).unwrap().clone();
    let mut sprites = game.world().query::<(&CellSprite, &Transform, &Visibility)>();
    let visible = sprites.iter(game.world()).filter(|(.., visibility)| **visibility == Visibility::Visible);
    let cell_under = |(sprite, transform, _): (&CellSprite, &Transform, _)| {
        let logical = transform.translation.truncate() * Vec2::new(1.0, -1.0) + window.size() / 2.0;
        assert_eq!(view.cell_at((logical * window.scale_factor()).as_dvec2()), sprite.0);
        sprite.0
    };
    visible.map(cell_under).collect()
}

fn scroll(game: &mut Game, pixel: DVec2, unit: MouseScrollUnit, y: f32) {
    game.point_at(pixel);
    let wheel = MouseWheel { unit, x: 0.0, y, window: game.window, phase: TouchPhase::Moved };
    game.world().write_message(WindowEvent::MouseWheel(wheel));
    game.frames(40);
}

#[test]
fn a_click_toggles_the_cell_under_it_at_any_zoom_and_display_scale() {
    for (scale, notches) in
        [1.0, 2.0].into_iter().flat_map(|scale| [-8.0, -3.0, 0.0, 5.0].map(|notches| (scale, notches)))
    {
        let mut game = Game::in_window(1360, 850, scale, |_| {});
        game.send(EditCommand::Clear);
        game.zoom(notches);
        game.click(21, 19);
        assert_eq!(game.cells(), points([(21, 19)]), "scale {scale}, zoom {notches}");
        game.click(21, 19);
        assert_eq!(game.cells(), points([]));
    }
}

#[test]
fn a_fast_drag_leaves_no_gaps_and_retracing_undoes_nothing() {
    let mut game = Game::new();
    game.send(EditCommand::Clear);
    game.drag(&[(2, 20), (30, 20), (2, 20)]);
    assert_eq!(game.cells(), points((2..=30).map(|x| (x, 20))));
    game.drag(&[(10, 20), (35, 20)]);
    assert_eq!(game.cells(), points((2..10).map(|x| (x, 20))), "a drag from a live cell only erases");
}

#[test]
fn what_starts_on_a_panel_never_reaches_the_board() {
    let mut game = Game::with("o!");
    let view = game.get::<View>().clone();
    let board = game.pixel_of((3, 3));
    let floating = game.panels.get_by_label("Fit").rect().center();
    for start in
        [DVec2::new(500.0, 20.0), DVec2::new(1300.0, 700.0), DVec2::new(floating.x.into(), floating.y.into())]
    {
        game.drag_pixels(MouseButton::Left, &[start, board]);
        game.drag_pixels(MouseButton::Right, &[start, board]);
        scroll(&mut game, start, MouseScrollUnit::Line, 1.0);
    }
    assert_eq!((game.cells(), game.get::<View>()), (points([(0, 0)]), &view));
}

#[test]
fn zoom_keeps_the_cell_under_the_pointer_and_a_right_drag_pans() {
    let mut game = Game::new();
    let pixel = game.pixel_of((7, 31));
    for (unit, amount) in [(MouseScrollUnit::Line, 2.0), (MouseScrollUnit::Pixel, 150.0)] {
        let before = game.get::<View>().cell_size();
        scroll(&mut game, pixel, unit, amount);
        assert!(game.get::<View>().cell_size() > before);
        assert_eq!(game.get::<View>().cell_at(pixel), Point::new(7, 31));
    }
    game.drag_pixels(MouseButton::Right, &[pixel, pixel + DVec2::new(200.0, -90.0)]);
    assert_eq!(game.get::<View>().cell_at(pixel + DVec2::new(200.0, -90.0)), Point::new(7, 31));
}

#[test]
fn the_sprites_equal_the_grid() {
    let mut game = Game::in_a_box();
    let settings = Settings { trails: false, ..game.get::<Settings>().clone() };
    game.send(SettingsCommand::Set(Box::new(settings)));
    for command in commands![
        RunCommand::Step,
        EditCommand::Random,
        RunCommand::Step,
        EditCommand::Clear,
        EditCommand::Random
    ] {
        game.send(command);
        game.until_stopped();
        assert_eq!(drawn_cells(&mut game), game.cells());
    }
}

#[test]
fn the_picture_is_exact_far_from_the_origin() {
    for far in [1_000_000_000, 1 << 61] {
        let mut game = Game::with(&format!("#CXRLE Pos={far},-{far}\nx = 3, y = 1\n3o!"));
        game.click(far + 1, 2 - far);
        assert_eq!(game.cells(), points([(far, -far), (far + 1, -far), (far + 2, -far), (far + 1, 2 - far)]));
        assert_eq!(drawn_cells(&mut game), game.cells());
    }
}

#[test]
fn zoomed_far_out_one_sprite_shows_even_a_lone_cell() {
    let mut game = Game::with("o!");
    for _ in 0..6 {
        game.zoom(-12.0);
        let mut sheets = game.world().query_filtered::<(&Sprite, &Visibility), With<Sheet>>();
        let (sprite, &visibility) = sheets.single(game.world()).unwrap();
        let image = sprite.image.clone();
        let pixels = game.get::<Assets<Image>>().get(&image).unwrap().data.clone().unwrap();
        assert_eq!(pixels.chunks(4).filter(|pixel| pixel[1] > 100).count(), 1);
        assert!(visibility == Visibility::Visible && drawn_cells(&mut game).is_empty());
    }
}
