//! Discover, the collection, and the answers that they rest on.

use std::fs;

use egui_kittest::kittest::Queryable;
use petri::game::{
    AnalysisCommand, Board, Collected, CopiedText, Discovery, DiscoveryCommand, EditCommand, Jobs,
    LiveCensus, RunCommand, Settings, Speed, TabCommand,
};
use petri::{Grid, PasteMode, Rect, library};

use crate::harness::Game;

fn kinds(game: &Game) -> Vec<String> {
    game.get::<Collected>().rules.values().flat_map(|shelf| shelf.objects.keys().cloned()).collect()
}

fn draw(game: &mut Game, cells: &[(i64, i64)]) {
    for &(x, y) in cells {
        game.click(x, y);
    }
    game.until_idle();
}

#[test]
fn a_search_finds_objects_and_a_card_opens_the_soup_that_makes_one() {
    let home = tempfile::tempdir().unwrap();
    let mut game = Game::stored_in(home.path());
    game.press("Discover");
    game.until(|game| {
        game.get::<Discovery>().findings().is_some_and(|found| found.objects.contains_key("xs8_6996"))
    });
    game.press("Pause");
    game.until(|game| game.get::<Jobs>().are_idle());
    assert!(!game.get::<Discovery>().is_searching());
    // The first of this name is among the finds, and the last in the collection.
    game.panels.get_all_by_label("Pond").next().unwrap().click_accesskit();
    game.until(|game| game.get::<Board>().title() == "Pond: its soup");
    game.frames(3);
    game.press("Go there");
    game.until_stopped();
    game.send(RunCommand::Seek(game.grid().generation() + 20_000));
    game.until_stopped();
    let objects = petri::analysis::census(game.grid(), 100_000).unwrap().objects;
    assert!(objects.iter().any(|tally| tally.name.as_deref() == Some("Pond")));

    game.until_idle();
    game.until_stored();
    let mut next = Game::after_a_crash(home.path());
    assert!(kinds(&next).contains(&"xs8_6996".into()) && kinds(&next) == kinds(&game));
    next.press("File");
    next.press("Your collection…");
    next.press("Pond");
    next.press("Stamp");
    next.send(TabCommand::New);
    next.click(0, 0);
    assert_eq!(next.grid().population(), 8);
}

#[test]
fn a_search_goes_on_where_it_paused_and_begins_again_for_another_symmetry() {
    let mut game = Game::new();
    let soups = |game: &Game| game.get::<Discovery>().findings().map_or(0, |found| found.soups);
    for _ in 0..2 {
        let before = soups(&game);
        game.send(DiscoveryCommand::Start);
        game.until(|game| soups(game) > before);
        game.send(DiscoveryCommand::Stop);
        assert_eq!(game.get::<Discovery>().findings().unwrap().ranges, [(0, soups(&game))]);
    }
    game.press("Search on");
    game.press("Soups");
    game.press("Half turn, about a corner");
    game.until(|game| soups(game) > 0);
    assert_eq!(game.get::<Discovery>().findings().unwrap().symmetry.to_string(), "C2_4");
}

#[test]
fn discover_runs_soups_on_a_board_of_its_own_and_pauses_when_it_is_left() {
    let mut game = Game::new();
    game.click(4, 30);
    let drawing = game.grid().clone();
    game.press("Discover");
    game.until(|game| game.shows("Just found: ") && game.grid().generation() > 5);
    assert!(game.shows("Your collection") && game.shows("THE HUNDRED COMMONEST"));
    let first_soup = game.get::<Board>().timeline().seed().clone();
    assert_eq!(first_soup.bounds().map(Rect::width), Some(16));
    game.until(|game| *game.get::<Board>().timeline().seed() != first_soup);
    game.press("Sandbox");
    assert!(*game.grid() == drawing && !game.get::<Discovery>().is_searching() && !game.is_running());
    game.press("Discover");
    game.press("Search while I play");
    game.press("Sandbox");
    assert!(game.get::<Discovery>().is_searching());
}

#[test]
fn what_is_drawn_or_grown_is_collected_and_what_is_stamped_is_not() {
    let mut game = Game::new();
    game.send(RunCommand::Step);
    game.until_idle();
    game.send(TabCommand::New);
    game.send(EditCommand::Hold(Box::new(library::find("loaf").unwrap())));
    game.click(-10, -3);
    game.send(RunCommand::Step);
    game.until_idle();
    assert_eq!((game.grid().population(), kinds(&game)), (7, vec![]));
    draw(&mut game, &[(5, 5), (6, 5), (5, 6)]);
    game.send(RunCommand::Step);
    game.until(|game| game.has_notice("New in your collection: Block."));
    draw(&mut game, &[(11, 10), (10, 11), (12, 11), (11, 12)]);
    assert_eq!(kinds(&game), ["xs4_252", "xs4_33"]);
}

#[test]
fn two_copies_of_the_game_share_one_collection_and_a_stored_one_opens() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("collection.json"), include_str!("stored/version-2/collection.json")).unwrap();
    let mut games = [Game::stored_in(home.path()), Game::stored_in(home.path())];
    let drawings = [vec![(5, 30), (6, 30), (7, 30)], vec![(5, 30), (4, 31), (6, 31), (5, 32)]];
    for (game, cells) in games.iter_mut().zip(drawings) {
        draw(game, &cells);
        game.until_stored();
    }
    drop(games);
    assert_eq!(kinds(&Game::stored_in(home.path())), ["xp2_7", "xs4_252", "xs4_33", "xs8_6996"]);
}

#[test]
fn an_oscillators_figures_are_shown_coloured_and_copied() {
    let mut game = Game::with("x = 0, y = 0\n3o20$2bo4bo$2ob4ob2o$2bo4bo!");
    game.send(AnalysisCommand::Identify);
    game.until(|game| game.shows("stator 1, rotor 84"));
    game.press("Colour cells by period");
    assert!(
        game.shows("Period 15: 80 cells") && game.shows("Period 2: 4 cells") && game.shows("Stator: 1 cell")
    );
    game.press("Copy the answer");
    assert!(game.get::<CopiedText>().0.starts_with("An oscillator of period 30\napgcode: xp30_"));
}

#[test]
fn a_large_board_stops_when_it_settles_and_the_list_says_which_generation_it_counted() {
    // 102,400 cells of blocks, and four that become a traffic light at generation 9.
    let mut grid = Grid::default();
    grid.make_alive(Rect::at((0, 0), 800, 800).points().filter(|cell| cell.x % 5 < 2 && cell.y % 5 < 2));
    let tee = Grid::from_cells([(0, 0), (1, 0), (2, 0), (1, 1)]);
    let grid = grid.pasted(&tee, tee.bounds().unwrap(), (-50, -50).into(), PasteMode::Add);
    let mut game = Game::new();
    game.send(petri::game::FileCommand::OpenPattern(Box::new(grid.into())));
    game.world().resource_mut::<Settings>().stops_when_settled = true;
    game.send(RunCommand::SetSpeed(Speed::from(6)));
    game.send(RunCommand::Start);
    game.until_stopped();
    assert_eq!(game.grid().generation(), 9);
    game.until(|game| game.get::<LiveCensus>().is_up_to_date(game.get()) && game.shows("At generation 9"));
}
