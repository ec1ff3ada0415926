//! Trails that fade, a view that eases, and the arrow to cells that have left it.

use bevy::prelude::*;
use egui_kittest::kittest::Queryable;
use petri::game::sprites::CellSprite;
use petri::game::{EditCommand, RunCommand, Settings, View, ViewCommand};

use crate::harness::Game;

const GLIDER: &str = "bo$2bo$3o!";
const ARROW: &str = "Follow the cells";

fn sprites(game: &mut Game) -> usize {
    let mut sprites = game.world().query_filtered::<&Visibility, With<CellSprite>>();
    sprites.iter(game.world()).filter(|visibility| **visibility == Visibility::Visible).count()
}

#[test]
fn trails_last_while_it_runs_and_fade_when_it_stops() {
    let mut game = Game::with("3o!");
    game.send(RunCommand::SetSpeed(0.into()));
    game.send(RunCommand::Start);
    game.frames(55);
    assert_eq!(sprites(&mut game), 5);
    game.send(RunCommand::Stop);
    game.frames(5);
    assert_eq!(sprites(&mut game), 5);
    game.frames(55);
    assert_eq!(sprites(&mut game), 3);
}

#[test]
fn an_arrow_points_to_cells_that_have_left_and_a_click_follows_them() {
    for far in [400, 1 << 50] {
        let mut game = Game::with(GLIDER);
        game.frames(3);
        assert!(!game.shows(ARROW));
        game.seek(far);
        game.frames(3);
        let arrow = game.panels.get_by_label(ARROW).rect().center();
        assert!(arrow.x > 800.0 && arrow.y > 600.0, "down and to the right: {arrow}");
        game.press(ARROW);
        game.frames(60);
        let view = game.get::<View>();
        assert!(view.is_following() && game.has_in_view(game.grid().bounds().unwrap()) && !game.shows(ARROW));
    }
}

#[test]
fn fit_takes_many_frames_to_the_view_that_less_motion_reaches_in_one() {
    let views = [false, true].map(|less_motion| {
        let mut game = Game::with(GLIDER);
        game.world().resource_mut::<Settings>().less_motion = less_motion;
        game.send(ViewCommand::Look { at: (30, 30).into(), cell_size: 6.0 });
        game.send(ViewCommand::Fit);
        let mut views = Vec::new();
        for _ in 0..90 {
            views.push((game.pixel_of((0, 0)), game.get::<View>().cell_size()));
            game.frames(1);
        }
        views.dedup();
        views
    });
    let [eased, at_once] = views;
    assert!(eased.len() > 15 && at_once.len() == 1 && eased.last() == at_once.last());
    assert!(eased.is_sorted_by_key(|(_, cell_size)| *cell_size));
}

#[test]
fn drawing_ends_following_so_that_the_cells_stay_under_the_pen() {
    for before in commands![EditCommand::Clear, RunCommand::Reset] {
        let mut game = Game::with(GLIDER);
        game.send(ViewCommand::Follow);
        game.seek(40);
        game.send(before);
        game.frames(90);
        let pixel = game.pixel_of(game.get::<View>().centre().offset(6, 6));
        game.drag_pixels(MouseButton::Left, &[pixel]);
        game.frames(60);
        assert!(game.grid().is_alive(game.get::<View>().cell_at(pixel)));
    }
}

#[test]
fn folding_a_panel_keeps_the_cells_that_were_fitted_whatever_has_been_drawn_since() {
    let mut game = Game::new();
    game.send(petri::game::TabCommand::New);
    game.frames(3);
    game.click(1, 1);
    let fitted = petri::Rect::at((0, 0), 1, 1).grown(12);
    game.world().resource_mut::<Settings>().shows_library = false;
    game.frames(3);
    assert!(game.has_in_view(fitted) && game.get::<View>().centre() == fitted.centre());
}
