//! Boards under a hexagonal rule: what is drawn where, and clicking, selecting, turning and exporting.

use std::collections::BTreeSet;

use bevy::math::DVec2;
use bevy::prelude::*;
use bevy_egui::egui::Shape;
use petri::game::sprites::{CellSprite, Sheet};
use petri::game::{Board, EditCommand, ExportCommand, FileCommand, RulesCommand, Stage, View, ViewCommand};
use petri::{Grid, Point, Rect, Soup, Symmetry};

use crate::harness::{Game, letter, points};

/// Clockwise on the screen, from the right.
const NEIGHBOURS: [(i64, i64); 6] = [(1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1)];

fn game_with(cells: &str) -> Game {
    let mut game = Game::with(&format!("x = 0, y = 0, rule = B2/S34H\n{cells}"));
    game.send(ViewCommand::Look { at: Point::default(), cell_size: 20.0 });
    game
}

fn open(game: &mut Game, grid: &Grid) {
    game.send(FileCommand::OpenPattern(Box::new(grid.with_rule("B2/S34H".parse().unwrap()).into())));
    game.frames(2);
}

fn selection(game: &Game) -> Rect {
    game.get::<Board>().selection().unwrap()
}

/// The middle of a sprite, in pixels of the window.
fn middle_pixel(transform: &Transform) -> DVec2 {
    let middle = transform.translation.truncate() * Vec2::new(1.0, -1.0) + Vec2::new(1360.0, 850.0) / 2.0;
    middle.as_dvec2()
}

#[test]
fn the_sprites_of_six_neighbours_lie_on_a_circle() {
    let mut game = game_with("2o$3o$b2o!");
    let mut sprites = game.world().query::<(&CellSprite, &Transform)>();
    let mut middle_of = |cell: Point| {
        middle_pixel(sprites.iter(game.world()).find(|(sprite, _)| sprite.0 == cell).unwrap().1)
    };
    for (sixths, (dx, dy)) in (0..6).zip(NEIGHBOURS) {
        let wanted = DVec2::from_angle(f64::from(60 * sixths).to_radians()) * 20.0;
        let found = middle_of(Point::new(1 + dx, 1 + dy)) - middle_of(Point::new(1, 1));
        assert!(found.distance(wanted) < 0.01, "{found} for {wanted}");
    }
}

#[test]
fn a_click_anywhere_in_a_hexagon_toggles_it_even_far_from_the_origin() {
    for (cell, cell_size) in [(Point::new(3, -4), 40.0), (Point::new(1 << 61, 1 - (1 << 60)), 7.0)] {
        let mut game = game_with("!");
        game.send(ViewCommand::Look { at: cell.offset(-2, 3), cell_size });
        // The corners at the top and bottom lie outside the square that has the hexagon's width.
        for corner in 0..6 {
            let towards = DVec2::from_angle(f64::from(30 + 60 * corner).to_radians());
            game.drag_pixels(MouseButton::Left, &[game.pixel_of(cell) + towards * 0.55 * cell_size]);
            assert_eq!(game.cells(), BTreeSet::from([cell]), "corner {corner}");
            game.send(EditCommand::Undo);
            game.point_at(game.pixel_of(cell.offset(2, 0)));
        }
    }
}

#[test]
fn a_stroke_is_a_chain_of_hexagons_that_touch() {
    let mut game = game_with("!");
    game.drag(&[(-3, 3), (3, -3)]);
    let cells = game.cells();
    let touching =
        |cell: &Point| NEIGHBOURS.iter().filter(|(dx, dy)| cells.contains(&cell.offset(*dx, *dy))).count();
    assert_eq!((cells.len(), cells.iter().filter(|cell| touching(cell) == 2).count()), (13, 11));
}

#[test]
fn zooming_keeps_the_cell_under_the_pointer_and_panning_carries_it() {
    let mut game = game_with("o!");
    let cell = Point::new(-9, 11);
    let pixel = game.pixel_of((-9, 11));
    for notches in [3.0, -6.0, 8.0] {
        game.send(ViewCommand::Zoom { notches, at: Some(pixel) });
        game.frames(40);
        assert_eq!(game.get::<View>().cell_at(pixel), cell);
    }
    let moved = pixel + DVec2::new(230.0, -310.0);
    game.drag_pixels(MouseButton::Right, &[pixel, moved]);
    assert_eq!(game.get::<View>().cell_at(moved), cell);
}

#[test]
fn a_change_of_rule_fits_the_whole_board_on_its_new_lattice() {
    let mut game = Game::with("x = 0, y = 0, rule = B3/S23:T90,50\no!");
    game.send(RulesCommand::SetRule("B2/S34H".parse().unwrap()));
    game.frames(2);
    let board = game.grid().edges().area();
    let area = game.get::<Stage>().area;
    let left = game.pixel_of((board.min().x, board.max().y)).as_vec2();
    let right = game.pixel_of((board.max().x, board.min().y)).as_vec2();
    assert!(area.contains(left) && area.contains(right) && right.x - left.x > 0.8 * area.width());
    assert!(left.midpoint(right).distance(area.center()) < 1.5);
    game.send(RulesCommand::SetRule("B3/S23".parse().unwrap()));
    assert_eq!(game.pixel_of((0, 1)).x.to_bits(), game.pixel_of((0, 0)).x.to_bits());
}

#[test]
fn zoomed_out_each_cell_is_a_dot_where_the_pointer_finds_it() {
    let cells = [(0, 0), (120, 0), (75, 150), (-20, 103)];
    for cell_size in [3.0, 1.0, 0.25] {
        let mut game = Game::new();
        open(&mut game, &Grid::from_cells(cells));
        game.send(ViewCommand::Look { at: Point::new(60, 75), cell_size });
        let mut sheet = game.world().query_filtered::<(&Sprite, &Transform), With<Sheet>>();
        let (sprite, transform) = sheet.single(game.world()).unwrap();
        let handle = sprite.image.clone();
        let middle = middle_pixel(transform);
        let size = transform.scale.truncate().as_dvec2();
        let image = game.get::<Assets<Image>>().get(&handle).unwrap();
        let lit = (0..).zip(image.data.as_ref().unwrap().chunks(4)).filter(|(_, pixel)| pixel[1] > 90);
        let lit: Vec<DVec2> = lit
            .map(|(index, _)| UVec2::new(index % image.width(), index / image.width()).as_dvec2())
            .map(|texel| middle - size / 2.0 + texel + 0.5)
            .collect();
        let is_near = |pixel: &DVec2, cell| pixel.distance(game.pixel_of(cell)) < 2.0;
        assert!(cells.iter().all(|&cell| lit.iter().any(|pixel| is_near(pixel, cell))), "{cell_size}");
        assert!(lit.iter().all(|pixel| cells.iter().any(|&cell| is_near(pixel, cell))), "{cell_size}");
    }
}

#[test]
fn a_selection_turns_by_sixty_degrees_and_six_turns_bring_it_back() {
    let mut game = game_with("$$2b3o$4bo!");
    let start = game.cells();
    game.press("Select");
    game.drag(&[(0, 0), (4, 4)]);
    assert!(game.shows("5 × 5, 4 cells"));
    game.press("Rotate right");
    assert_eq!(game.cells(), points([(2, 2), (3, 3), (4, 4), (3, 4)]));
    game.press("Rotate left");
    assert_eq!(game.cells(), start);
    for turns in 1..=6 {
        game.keys(&[letter("r")]);
        assert_eq!(game.cells() == start, turns == 6);
        assert!(
            game.cells().iter().all(|&cell| selection(&game).contains(cell)) && selection(&game).area() <= 25
        );
    }
}

#[test]
fn flips_mirror_a_selection_as_it_is_seen() {
    for (key, mirror) in [("x", DVec2::new(-1.0, 1.0)), ("y", DVec2::new(1.0, -1.0))] {
        let mut game = game_with("o$$2b3o$4bo!");
        game.send(EditCommand::Select(Some(Rect::at((0, 0), 5, 5))));
        let middle = game.pixel_of((2, 2));
        let image = |cell| game.get::<View>().cell_at(middle + (game.pixel_of(cell) - middle) * mirror);
        let wanted: BTreeSet<Point> = game.cells().into_iter().map(image).collect();
        game.keys(&[letter(key)]);
        assert_eq!(game.cells(), wanted);
    }
}

#[test]
fn a_ghost_turns_about_the_pointer() {
    let mut game = game_with("3o!");
    game.send(EditCommand::SelectAll);
    game.press("Cut");
    game.send(EditCommand::Paste);
    game.press("Rotate left");
    game.click(5, 5);
    assert_eq!(game.cells(), points([(5, 4), (5, 5), (5, 6)]));
}

#[test]
fn a_turn_of_too_many_cells_is_refused_and_changes_nothing() {
    let soup = Soup { percent: 100, symmetry: Symmetry::None, seed: 0 };
    let mut game = Game::new();
    open(&mut game, &Grid::default().randomised(Rect::at((0, 0), 1001, 1000), soup).unwrap());
    let before = game.grid().clone();
    game.send(EditCommand::SelectAll);
    game.press("Rotate right");
    assert!(game.has_notice("the limit is 1,000,000 cells") && *game.grid() == before);
}

#[test]
fn a_selections_slanted_edge_can_be_dragged() {
    let mut game = game_with("!");
    game.press("Select");
    game.drag(&[(0, 0), (5, 8)]);
    let edge = game.pixel_of((5, 6)) + DVec2::new(11.0, 0.0);
    game.drag_pixels(MouseButton::Left, &[edge, edge + DVec2::new(60.0, 0.0)]);
    assert_eq!(selection(&game), Rect::at((0, 0), 9, 9));
}

#[test]
fn symmetric_pens_and_fills_have_the_lattices_symmetries() {
    let mut game = game_with("!");
    game.send(EditCommand::TogglePens);
    game.frames(2);
    game.press("Symmetry");
    game.press("Sixth of a turn");
    game.click(2, 0);
    assert_eq!(game.cells(), points(NEIGHBOURS.map(|(dx, dy)| (2 * dx, 2 * dy))));

    game.send(EditCommand::Select(Some(Rect::at((-8, -8), 17, 17))));
    game.send(EditCommand::Fill(Soup { percent: 50, symmetry: Symmetry::Full, seed: 5 }));
    let filled = game.cells();
    assert!(filled.len() > 30);
    for key in ["r", "x"] {
        game.keys(&[letter(key)]);
        assert_eq!(game.cells(), filled);
    }
}

#[test]
fn an_exported_view_has_the_screens_size_and_its_cells_in_the_same_places() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = game_with("o6bo$$3o$$$$$bo!");
    let file = folder.path().join("a.png");
    game.send(ExportCommand::To(file.clone()));
    game.until(|_| file.exists());
    let mut reader =
        png::Decoder::new(std::io::Cursor::new(std::fs::read(file).unwrap())).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    let area = game.get::<Stage>().area;
    assert!(UVec2::new(frame.width, frame.height).as_vec2().distance(area.size()) < 1.5);
    for cell in Rect::at((-2, -2), 12, 12).points() {
        let at = (game.pixel_of(cell).as_vec2() - area.min).as_uvec2();
        assert_eq!(
            pixels[3 * (at.y * frame.width + at.x) as usize + 1] > 200,
            game.grid().is_alive(cell),
            "{cell}"
        );
    }
}

#[test]
fn the_census_pictures_an_object_in_hexagons() {
    let mut game = game_with("2o!");
    game.until(|game| game.shows("period 2"));
    let is_filled_hexagon =
        |shape: &Shape| matches!(shape, Shape::Path(path) if path.points.len() == 6 && path.fill.is_opaque());
    assert_eq!(
        game.panels.output().shapes.iter().filter(|clipped| is_filled_hexagon(&clipped.shape)).count(),
        2
    );
}
