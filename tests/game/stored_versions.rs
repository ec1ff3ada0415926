//! What each released format stored must open for ever. The samples are in `stored/`.

use std::fs;
use std::path::Path;

use petri::challenge::levels;
use petri::game::{
    Attempt, Board, ChallengeCommand, Playback, Progress, RunCommand, Settings, TabCommand, View,
};
use petri::picture::Theme;
use petri::{Grid, Point, advance, library};

use crate::harness::{Game, copy_folder, files_under, points};
use crate::labels::cell_of;

const BOARD: &str = include_str!("stored/version-1/board.json");

fn home_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir(home.path().join("boards")).unwrap();
    for (name, text) in files {
        fs::write(home.path().join(name), text).unwrap();
    }
    home
}

fn home_from(sample: &str) -> tempfile::TempDir {
    let home = tempfile::tempdir().unwrap();
    copy_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/game/stored").join(sample), home.path());
    home
}

/// The seed of the first board in both samples.
fn drawing() -> Grid {
    let mut seed = library::demo().grid;
    seed.make_alive([(5, 33), (6, 33), (7, 33)]);
    seed
}

/// Settings in which nothing is as it is at first.
fn every_switch() -> Settings {
    Settings {
        theme: Theme::HighContrast,
        trails: false,
        labels: true,
        previews: true,
        foresight: true,
        stops_when_settled: true,
        interface_percent: 85,
        shows_library: false,
        shows_inspector: false,
        offers_tutorial: false,
        window_size: [1000, 700],
        is_maximised: true,
        speed: 7,
        memory_mib: Some(512),
        recent_files: vec!["patterns/gun.rle".into()],
        ..Settings::default()
    }
}

#[test]
fn what_version_1_stored_opens_whole_and_is_migrated() {
    let home = home_with(&[
        ("boards/1.json", BOARD),
        ("settings.json", include_str!("stored/version-1/settings.json")),
    ]);
    for _ in 0..2 {
        let game = Game::stored_in(home.path());
        let board = game.get::<Board>();
        let settings = game.get::<Settings>();
        assert_eq!((board.timeline().seed(), board.grid()), (&drawing(), &advance(&drawing(), 7).unwrap()));
        assert!(board.info().name.as_deref() == Some("Glider and pulsar") && board.has_unsaved_work());
        assert_eq!((game.get::<View>().centre(), game.get::<View>().cell_size()), (Point::new(20, 20), 13.0));
        assert_eq!((settings.theme, settings.trails, settings.interface_percent), (Theme::Light, false, 125));
        assert_eq!(game.get::<Playback>().speed().to_string(), "30 gen/s");
        drop(game);
        assert!(!home.path().join("boards/1.json").exists());
    }
}

#[test]
fn every_switch_of_version_1_opens() {
    let home = home_with(&[("settings.json", include_str!("stored/version-1/settings-every-switch.json"))]);
    let game = Game::stored_in(home.path());
    assert_eq!(
        *game.get::<Settings>(),
        Settings { is_maximised: false, foresight: false, memory_mib: None, ..every_switch() }
    );
    assert_eq!(game.get::<Playback>().speed().notch(), 7);
}

#[test]
fn the_other_boards_of_version_1_become_earlier_boards() {
    let other = |cells: &str| BOARD.replace("3b3o!", cells);
    // Version 1 took this one for saved, though its file may never have held the seed.
    let mislabelled = other("3b5o!")
        .replace("\"is_unsaved\": true", "\"is_unsaved\": false")
        .replace("\"file\": null", "\"file\": \"x.rle\"");
    let home = home_with(&[
        ("boards/1.json", &other("3b4o!")),
        ("boards/2.json", &mislabelled),
        ("boards/3.json", BOARD),
    ]);
    let mut game = Game::stored_in(home.path());
    let mut seeds = vec![game.get::<Board>().timeline().seed().population()];
    seeds.extend(game.earlier_boards().iter().map(|board| game.reopen(board).population()));
    seeds.sort_unstable();
    assert_eq!(seeds, [56, 57, 58]);
    drop(game);
    assert!(files_under(&home.path().join("boards")).iter().all(|file| file.extension().unwrap() == "lock"));
}

#[test]
fn what_version_2_stored_opens_whole() {
    let home = home_from("version-2");
    let mut game = Game::stored_in(home.path());
    assert_eq!(*game.get::<Settings>(), every_switch());
    let mut dying = Grid::new("345/2/4".parse().unwrap(), "T30,20".parse().unwrap());
    dying.set_cells([(Point::new(1, 1), 1), (Point::new(2, 1), 2), (Point::new(3, 1), 3)]);
    assert_eq!(
        (game.grid().clone(), game.grids_of_tabs()),
        (dying.clone(), vec![advance(&drawing(), 7).unwrap(), dying])
    );
    game.send(TabCommand::Cycle(1));
    assert_eq!(
        (game.get::<Board>().timeline().seed(), game.get::<Board>().info()),
        (&drawing(), &library::demo().info)
    );
    assert_eq!(
        (game.get::<View>().centre(), game.get::<Playback>().speed().notch()),
        (Point::new(20, 20), 5)
    );
    assert_eq!(game.get::<Playback>().step(), 30);
    let earlier = game.earlier_boards();
    assert_eq!(
        (earlier.len(), game.reopen(&earlier[0])),
        (1, Grid::from_cells([(0, 0), (1, 0), (2, 0), (3, 0)]))
    );
    let level = |id| levels().iter().find(|level| level.id == id).unwrap().clone();
    game.send(ChallengeCommand::Play(level("block")));
    assert_eq!(
        (game.get::<Progress>().stars(&level("lonely")), &game.get::<Attempt>().answer),
        (3, &points([(2, 2)]))
    );
}

#[test]
fn a_damaged_or_newer_file_is_set_aside_and_never_overwritten() {
    let newer = BOARD.replace("\"version\": 1", "\"version\": 4");
    for (name, text, words) in [
        ("boards/1.json", &BOARD[..90], "damaged"),
        ("boards/1.json", &BOARD.replace("3o", "3?"), "damaged"),
        ("boards/1.json", &newer, "newer"),
        ("tabs/1/tabs.json", "{\"version\": 2, \"tabs\": [", "damaged"),
        ("tabs/1/tabs.json", &newer, "newer"),
        ("settings.json", "", "damaged"),
        ("settings.json", &newer, "newer"),
    ] {
        let home = tempfile::tempdir().unwrap();
        let file = home.path().join(name);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(&file, text).unwrap();
        fs::write(file.with_file_name("beside.grid"), "").unwrap();
        let mut game = Game::stored_in(home.path());
        assert!(game.has_notice(words) && *game.grid() == crate::harness::first_grid(), "{name} {words}");
        game.click(4, 30);
        game.send(RunCommand::ChangeSpeed(1));
        let edited = game.grid().clone();
        drop(game);
        assert!(files_under(home.path()).iter().any(|kept| fs::read(kept).unwrap() == text.as_bytes()));
        assert!(
            file.with_file_name("beside.grid").exists() && *Game::stored_in(home.path()).grid() == edited
        );
    }
}

#[test]
fn a_damaged_file_of_cells_is_set_aside_and_the_rest_of_its_board_opens() {
    let stored = fs::read(home_from("version-2").path().join("tabs/1/tabs.json")).unwrap();
    let stored: serde_json::Value = serde_json::from_slice(&stored).unwrap();
    for part in ["seed", "checkpoint"] {
        let home = home_from("version-2");
        let file =
            home.path().join("tabs/1").join(stored["tabs"][0][part].as_str().unwrap()).with_extension("grid");
        fs::write(&file, &fs::read(&file).unwrap()[..40]).unwrap();
        let mut game = Game::stored_in(home.path());
        assert_eq!(game.grids_of_tabs()[0], advance(&drawing(), 7).unwrap(), "{part}");
        assert!(game.has_notice("damaged") && file.with_extension("set-aside-1").exists());
    }
}

#[test]
fn the_labels_of_every_version_stay_on_their_cells() {
    let version_1 = BOARD.replacen("#C The glider", "#C [[ LABEL 2 31 8 \\\"Here\\\" ]]\\n#C The glider", 1);
    let home = home_with(&[("boards/1.json", &version_1)]);
    assert_eq!(cell_of(&mut Game::stored_in(home.path()), "Here"), Some((6, 32)));

    let home = home_from("version-2-labels");
    for _ in 0..2 {
        let mut game = Game::stored_in(home.path());
        assert_eq!(cell_of(&mut game, "A “glider”"), Some((11, 20)));
        game.send(RunCommand::Step);
    }
}

#[test]
fn what_version_3_stored_opens_whole() {
    let home = home_from("version-3");
    let mut game = Game::stored_in(home.path());
    assert_eq!(cell_of(&mut game, "A “glider”"), Some((11, 20)));
    let glider = Grid::from_cells([(11, 20), (12, 21), (10, 22), (11, 22), (12, 22)]);
    assert_eq!(game.seek(0), glider);
    assert_eq!([3, 4, 7, 8].map(|generation| game.seek(generation).population()), [5, 6, 5, 6]);
    let earlier = game.earlier_boards();
    assert_eq!((earlier.len(), game.reopen(&earlier[0]).population()), (1, 54));
}
