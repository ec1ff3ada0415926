//! What outlives the game.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use bevy::math::DVec2;

use petri::game::{
    AppCommand, Board, EditCommand, FileCommand, Playback, RulesCommand, RunCommand, Settings, Speed,
    TabCommand, View, ViewCommand,
};
use petri::picture::Theme;
use petri::{Point, Rect, advance, library};

use crate::harness::{Game, files_under, first_grid, soup};

#[test]
fn the_board_view_and_settings_come_back_without_a_clean_exit() {
    let home = tempfile::tempdir().unwrap();
    let mut game = Game::stored_in(home.path());
    game.send(RulesCommand::SetRule("345/2/4".parse().unwrap()));
    game.click(4, 30);
    let seed = game.grid().clone();
    game.send(RunCommand::Seek(9));
    game.until_stopped();
    game.send(ViewCommand::Look { at: Point::new(7, 9), cell_size: 5.0 });
    game.send(RunCommand::SetSpeed(Speed::HYPER));
    game.press("View");
    game.press("Light");
    game.until_stored();
    let grid = game.grid().clone();

    let mut game = Game::after_a_crash(home.path());
    assert_eq!((game.grid(), game.get::<Board>().info()), (&grid, &library::demo().info));
    assert_eq!((game.get::<View>().centre(), game.get::<View>().cell_size()), (Point::new(7, 9), 5.0));
    assert_eq!((game.get::<Settings>().theme, game.get::<Playback>().speed()), (Theme::Light, Speed::HYPER));
    game.press("Reset");
    assert_eq!(*game.grid(), seed);
}

#[test]
fn quitting_saves_at_once_even_with_no_warning() {
    let home = tempfile::tempdir().unwrap();
    let mut game = Game::stored_in(home.path());
    game.click(4, 30);
    game.send(AppCommand::Quit);
    let grid = game.grid().clone();
    drop(game);
    let mut game = Game::stored_in(home.path());
    assert_eq!(*game.grid(), grid);

    game.click(6, 30);
    game.send(RunCommand::ChangeSpeed(1));
    let grid = game.grid().clone();
    // This is all that Cmd+Q does on macOS.
    game.world().clear_all();
    let game = Game::after_a_crash(home.path());
    assert_eq!((game.grid(), game.get::<Settings>().speed), (&grid, 5));
}

/// Each file of cells, with the time at which it was written.
fn grid_files(home: &Path) -> Vec<(PathBuf, SystemTime)> {
    let files =
        files_under(home).into_iter().filter(|file| file.extension().is_some_and(|ending| ending == "grid"));
    files.map(|file| (file.clone(), file.metadata().unwrap().modified().unwrap())).collect()
}

fn stored_generation(home: &Path) -> u64 {
    let tabs: serde_json::Value =
        serde_json::from_slice(&fs::read(home.join("tabs/1/tabs.json")).unwrap()).unwrap();
    tabs["tabs"][0]["details"]["generation"].as_u64().unwrap()
}

#[test]
fn neither_panning_nor_running_a_large_board_writes_its_cells() {
    let home = tempfile::tempdir().unwrap();
    let mut game = Game::stored_in(home.path());
    game.send(FileCommand::OpenPattern(Box::new(soup(1024, 1).into())));
    game.frames(2);
    game.until_stored();
    let files = grid_files(home.path());
    assert!(files.len() == 1 && files[0].0.metadata().unwrap().len() < 1024 * 1024 / 7);
    game.send(ViewCommand::Pan(DVec2::new(90.0, 0.0)));
    game.until_stored();
    game.send(RunCommand::SetSpeed(Speed::SLOWEST));
    game.send(RunCommand::Start);
    game.until(|_| stored_generation(home.path()) > 0);
    assert_eq!(grid_files(home.path()), files);

    let mut after = Game::after_a_crash(home.path());
    after.until_stopped();
    assert!(after.grid().generation() > 0 && after.get::<View>().centre() == game.get::<View>().centre());
    assert_eq!(*after.grid(), advance(&soup(1024, 1), after.grid().generation()).unwrap());
    drop(after);

    // Quitting stores the cells, so that the next launch has nothing to compute.
    // The first change may be stored at once, so the second is the one that is still waiting.
    for _ in 0..2 {
        game.send(ViewCommand::Pan(DVec2::new(90.0, 0.0)));
    }
    drop(game);
    assert_eq!(grid_files(home.path()).len(), 2);
}

#[test]
fn a_board_that_no_pattern_file_could_hold_comes_back() {
    let home = tempfile::tempdir().unwrap();
    let first = Rect::EVERYTHING.min();
    let last = Rect::EVERYTHING.max();
    let grid = petri::Grid::from_cells([first, last]).with_generation(u128::MAX);
    let mut game = Game::stored_in(home.path());
    game.send(FileCommand::OpenPattern(Box::new(grid.clone().into())));
    drop(game);
    assert_eq!(*Game::stored_in(home.path()).grid(), grid);
}

#[test]
fn a_launch_reads_only_the_tab_in_front_and_keeps_the_others() {
    let home = tempfile::tempdir().unwrap();
    let mut game = Game::stored_in(home.path());
    for seed in 1..=3 {
        game.send(FileCommand::OpenPattern(Box::new(soup(32, seed).into())));
    }
    drop(game);
    let mut game = Game::stored_in(home.path());
    game.click(4, 30);
    drop(game);
    let before = grid_files(home.path());
    let aside = |file: &PathBuf| file.with_extension("aside");
    let mut game = Game::stored_in(home.path());
    let front = game.grid().clone();
    game.until_stored();
    // What was read at the launch would not be missed now.
    for (file, _) in &before {
        fs::rename(file, aside(file)).unwrap();
    }
    game.send(TabCommand::Cycle(1));
    assert!(game.shows("Cannot read") && game.grid().population() == 0);
    for (file, _) in &before {
        fs::rename(aside(file), file).unwrap();
    }
    assert_eq!(game.grids_of_tabs()[1..], [soup(32, 2), front]);
}

#[test]
fn the_tabs_of_two_copies_all_come_back() {
    let home = tempfile::tempdir().unwrap();
    let edited = |x| {
        let mut game = Game::stored_in(home.path());
        game.drag(&[(2, 35), (x, 35)]);
        game.until_stored();
        game
    };
    let first = edited(2);
    let second = edited(3);
    let untouched = Game::stored_in(home.path());
    let unsaved = [first.grid().clone(), second.grid().clone()];
    drop(first);
    drop(second);
    drop(untouched);
    for _ in 0..2 {
        let grids = Game::stored_in(home.path()).grids_of_tabs();
        assert!(grids.len() == 3 && unsaved.iter().all(|grid| grids.contains(grid)));
    }
    assert_eq!(grid_files(home.path()).len(), 3);
}

#[test]
fn a_disk_that_cannot_be_written_gives_a_notice_and_play_goes_on() {
    let home = tempfile::tempdir().unwrap();
    let obstacle = home.path().join("tabs");
    fs::write(&obstacle, "").unwrap();
    let mut game = Game::stored_in(home.path());
    game.click(4, 30);
    game.until(|game| game.has_notice("Cannot save the board"));
    game.press("Step");
    let grid = game.grid().clone();
    fs::remove_file(obstacle).unwrap();
    game.until_stored();
    drop(game);
    assert_eq!((grid.generation(), Game::stored_in(home.path()).grid()), (1, &grid));
}

#[test]
fn a_kept_selection_is_in_the_library_at_the_next_launch_until_it_is_removed() {
    let home = tempfile::tempdir().unwrap();
    let mut game = Game::stored_in(home.path());
    game.send(EditCommand::Select(Some(Rect::at((0, 0), 40, 40))));
    game.frames(2);
    game.press("Keep…");
    game.fill("Name", "Both / of them");
    game.enter();
    game.until(|game| game.has_notice("is in the library"));
    let mut game = Game::stored_in(home.path());
    game.press("Both / of them");
    game.press("Open alone");
    assert!(game.grid().has_same_cells(&first_grid()));
    game.press("Remove");
    assert!(!Game::stored_in(home.path()).shows("YOUR PATTERNS"));
    assert_eq!(files_under(&home.path().join("patterns/removed")).len(), 1);
}

#[test]
fn an_edit_that_lies_ahead_on_the_timeline_is_kept() {
    let home = tempfile::tempdir().unwrap();
    let mut game = Game::stored_in(home.path());
    game.press("Step");
    game.drag(&[(2, 35), (9, 35)]);
    let edited = game.grid().clone();
    game.press("Back");
    game.until_stopped();
    game.until_stored();
    drop(game);
    let mut game = Game::stored_in(home.path());
    assert_eq!(*game.grid(), first_grid());
    game.press("Step");
    assert_eq!(*game.grid(), edited);
}
