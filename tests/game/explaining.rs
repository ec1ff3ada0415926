//! Explain, Identify, the census, the graph and exporting, in the game.

use bevy_egui::egui::Event;
use egui_kittest::kittest::Queryable;
use petri::game::{
    AnalysisCommand, AppCommand, Board, EditCommand, ExportCommand, FileCommand, Identification, Jobs,
    LibraryCommand, LiveCensus, RunCommand, Settings, SettingsCommand, Speed, View,
};
use petri::picture::Theme;
use petri::{Point, Rect, library};

use crate::harness::{Game, files_under, soup};

fn with_library(name: &str) -> Game {
    let mut game = Game::new();
    game.press("Fold the library");
    game.send(LibraryCommand::OpenAlone(Box::new(library::find(name).unwrap())));
    game
}

fn count(game: &mut Game) {
    game.until(|game| game.get::<LiveCensus>().is_up_to_date(game.get::<Board>()));
    game.frames(2);
}

#[test]
fn pointing_with_explain_says_what_happens_and_why() {
    let mut game = Game::with("3o!");
    game.press("Explain");
    for (cell, words) in
        [((0, 0), "underpopulation"), ((1, 0), "Survives"), ((1, 1), "Will be born"), ((0, 1), "Stays dead")]
    {
        let pixel = game.pixel_of(cell);
        game.point_at(pixel);
        game.frames(3);
        assert!(game.shows(words) && game.shows("live neighbour"), "{words}");
    }
}

#[test]
fn the_list_counts_objects_and_a_click_goes_to_one() {
    let mut game = with_library("gosper glider gun");
    game.send(RunCommand::Seek(400));
    game.until_stopped();
    count(&mut game);
    game.press("Glider");
    let view = game.get::<View>();
    let grid = game.grid();
    assert_eq!(grid.cropped(Rect::at(view.centre(), 1, 1).grown(2)).population(), 5);
    game.press("Gosper glider gun");
    assert!(Rect::at((10, 0), 16, 12).contains(game.get::<View>().centre()));
}

#[test]
fn no_answer_outlives_an_edit() {
    let mut game = with_library("pulsar");
    game.press("Identify");
    game.until(|game| {
        game.shows("Pulsar: an oscillator of period 3")
            && game.shows("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401")
    });
    game.press("Step");
    count(&mut game);
    assert!(game.shows("an oscillator") && game.panels.query_all_by_label("Pulsar").count() == 2);
    game.send(EditCommand::BeginStroke(Point::new(6, 6)));
    assert!(
        !game.shows("an oscillator") && game.panels.query_all_by_label("Pulsar").count() == 1,
        "only its title is left"
    );
}

#[test]
fn identify_takes_the_selection_and_can_be_cancelled() {
    let mut game = Game::new();
    game.send(EditCommand::Select(Some(Rect::at((0, 0), 10, 20))));
    game.press("Identify the selection");
    game.until(|game| game.shows("c/4 diagonal"));
    game.queue(AnalysisCommand::Identify);
    game.send(AppCommand::Cancel);
    game.frames(20);
    assert!(!game.get::<Identification>().is_running() && game.get::<Identification>().answer().is_none());
}

#[test]
fn a_board_that_is_too_large_says_so() {
    let mut game = Game::with(&format!("{}!", "5000o2$".repeat(1000)));
    game.press("Identify");
    game.until(|game| game.shows("too large to analyse") && game.shows("too large to count"));
}

#[test]
fn settling_gets_a_card_and_can_stop_the_run() {
    let mut game = with_library("r-pentomino");
    game.press("Stop when it settles");
    game.send(RunCommand::SetSpeed(Speed::HYPER));
    game.send(RunCommand::Start);
    game.until_stopped();
    game.frames(2);
    assert!(game.grid().generation() == 1103 && game.shows("Settled at generation 1,103. Gliders fly"));
    assert!(game.shows("It became 8 blocks, 6 gliders, 4 beehives, 4 blinkers and 3 other objects"));

    let mut game = with_library("die hard");
    game.send(RunCommand::Seek(200));
    game.until(|game| game.shows("It died out at generation 130"));
}

#[test]
fn the_graph_gives_the_values_under_the_pointer() {
    let mut game = Game::with("3o!");
    for _ in 0..3 {
        game.press("Step");
    }
    assert!(game.shows("2 born") && game.shows("2 died"));
    let graph = game.panels.get_by_label("Graph").rect();
    game.panels.event(Event::PointerMoved(graph.lerp_inside([0.35, 0.5])));
    game.until(|game| game.shows("Generation 1"));
}

#[test]
fn the_selection_is_exported_in_the_current_theme() {
    let folder = tempfile::tempdir().unwrap();
    let still = folder.path().join("a.png");
    let moving = folder.path().join("a.gif");
    let mut game = Game::new();
    game.send(SettingsCommand::Set(Box::new(Settings { theme: Theme::Light, ..Settings::default() })));
    let area = Rect::at((0, 8), 8, 7);
    game.send(EditCommand::Select(Some(area)));
    game.send(ExportCommand::To(still.clone()));
    game.send(ExportCommand::To(moving.clone()));
    game.until(|_| still.exists() && moving.exists());

    let mut reader =
        png::Decoder::new(std::io::Cursor::new(std::fs::read(still).unwrap())).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().width as usize;
    let middle = |cell: Point| ((cell.y - 8) as usize * 24 + 12) * width + cell.x as usize * 24 + 12;
    assert!(area.points().all(|cell| (pixels[3 * middle(cell)] == 255) != game.grid().is_alive(cell)));
    assert_eq!(gif::Decoder::new(std::fs::File::open(moving).unwrap()).unwrap().into_iter().count(), 4);
}

#[test]
fn an_animation_shows_its_progress_and_neither_cancelling_nor_quitting_leaves_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::new();
    game.send(FileCommand::OpenPattern(Box::new(soup(4096, 1).into())));
    game.frames(3);
    let jobs = game.get::<Jobs>().clone();
    game.send(ExportCommand::To(folder.path().join("a.gif")));
    game.until(|game| game.shows("Exporting…"));
    game.frames(2);
    game.press("Cancel");
    assert!(!game.shows("Exporting…"));
    game.send(ExportCommand::To(folder.path().join("b.gif")));
    drop(game);
    while !jobs.are_idle() {
        std::thread::yield_now();
    }
    assert_eq!(files_under(folder.path()), [""; 0].map(std::path::PathBuf::from));
}

#[test]
fn identify_looks_back_to_when_the_board_settled_and_drops_its_answer_about_cells_that_have_moved() {
    let mut game = with_library("r-pentomino");
    game.send(RunCommand::Seek(2000));
    game.until_stopped();
    game.press("Identify");
    game.until(|game| game.shows("Settles at generation 1,103"));
    game.send(EditCommand::SelectAll);
    game.send(AnalysisCommand::Identify);
    game.until(|game| game.get::<Identification>().answer().is_some());
    game.press("Step");
    game.until(|game| game.get::<Identification>().answer().is_none());
}

#[test]
fn a_glider_on_an_uneven_torus_settles_too() {
    let mut game = Game::with("x = 101, y = 70, rule = B3/S23:T101,70\nbo$2bo$3o9$o!");
    game.press("Step");
    game.until(|game| game.shows("Settled at generation 1"));
}
