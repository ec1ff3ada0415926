//! What the window asks when input can be read in more than one way.

use std::fs;

use bevy_egui::egui::Key;
use egui_kittest::kittest::Queryable;
use image::{GrayImage, Luma};
use petri::game::{CopiedText, EditCommand, FileCommand};

use crate::harness::Game;

fn with_clipboard(text: &str) -> Game {
    let mut game = Game::new();
    game.world().resource_mut::<CopiedText>().0 = text.into();
    game
}

#[test]
fn a_grid_in_doubt_is_offered_both_ways() {
    let mut game = with_clipboard("OXOO\nOOXO\nXXXO");
    for (reading, population) in [("With X alive", 5), ("With O alive", 7)] {
        game.send(FileCommand::OpenClipboard);
        game.until(|game| game.shows("2 patterns in the clipboard"));
        game.press(reading);
        assert_eq!(game.grid().population(), population);
    }
    assert!(game.has_notice("Read as a 4 by 3 grid with O alive."));
}

#[test]
fn pasting_a_post_puts_the_chosen_pattern_in_hand() {
    let mut game = with_clipboard("Either\n```\nbo$2bo$3o!\n```\nor\n```\n2o$2o!\n```");
    let before = game.grid().clone();
    game.send(EditCommand::Paste);
    game.until(|game| game.shows("2 patterns in the clipboard"));
    assert!(!game.shows("Open them all"));
    game.press("Pattern 2");
    assert_eq!(*game.grid(), before);
    game.click(5, 33);
    assert_eq!(game.grid().population(), before.population() + 4);
}

#[test]
fn a_picture_is_previewed_with_its_threshold_and_inversion() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("shot.png");
    // On white, two black squares and one that is just lighter than halfway.
    let shade = |x: u32, y: u32| match (x / 10, y / 10) {
        (1 | 2, 1) => 0,
        (3, 2) => 128_u8,
        _ => 255,
    };
    GrayImage::from_fn(50, 40, |x, y| Luma([shade(x, y)])).save(&file).unwrap();
    let mut game = Game::new();
    game.drop_files(std::slice::from_ref(&file));
    game.until(|game| game.shows("2 live cells"));
    game.frames(3);
    game.panels.get_by_label("Threshold").focus();
    for _ in 0..3 {
        game.frames(3);
        game.panels.key_press(Key::ArrowRight);
    }
    game.until(|game| game.shows("3 live cells"));
    game.press("Light");
    game.until(|game| game.shows("17 live cells"));
    game.fill("Cell size", "1");
    game.until(|game| game.shows("1,700 live cells"));
    game.press("Open");
    assert_eq!(game.grid().population(), 1700);
    assert!(fs::metadata(file).is_ok() && game.get::<petri::game::Board>().file().is_none());
}
