//! Lanes, rewinding spaceships, snapping, and the parts of the library.

use petri::analysis::{Kind, identify};
use petri::game::{
    Board, ChallengeCommand, EditCommand, Hand, LaneCommand, Lanes, LibraryCommand, RunCommand, TabCommand,
    Tool, ViewCommand,
};
use petri::{Point, Rect, advance};

use crate::harness::{Game, letter};

/// The second is three lanes to the side of the first, and 46 generations behind it.
const TWO_GLIDERS: &str = "x = 13, y = 16\nbo$2bo$3o11$11bo$12bo$10b3o!";
const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!";

fn looking_at(rle: &str) -> Game {
    let mut game = Game::with(rle);
    game.frames(2);
    game.send(ViewCommand::Look { at: Point::new(20, 5), cell_size: 5.0 });
    game
}

fn pick_up(game: &mut Game, name: &str) {
    game.fill("Search patterns", name);
    game.enter();
    game.until_idle();
}

fn aim_at(game: &mut Game, cell: (i64, i64)) {
    game.point_at(game.pixel_of(cell));
    game.frames(12);
}

#[test]
fn two_spaceships_are_compared_and_one_is_rewound() {
    let mut game = looking_at(TWO_GLIDERS);
    let before = game.grid().clone();
    game.keys(&[letter("a")]);
    aim_at(&mut game, (31, 34));
    assert!(game.shows("A: Glider, flying south-east, lane -4, white, phase 0"));
    game.click(11, 14);
    game.click(1, 1);
    assert!(game.shows("3 lanes apart. B is 46 generations behind A."));
    game.keys(&[letter("{")]);
    game.keys(&[letter("{")]);
    assert!(game.shows("B is 48 generations behind A."));
    game.press("By more…");
    game.fill("Generations", "1000");
    game.enter();
    game.until_idle();
    assert!(game.shows("B is 1048 generations behind A.") && game.has_notice("out of view"));
    game.keys(&[letter("z")]);
    game.frames(60);
    assert!(game.has_in_view(game.get::<Board>().selection().unwrap()));
    (0..3).for_each(|_| game.send(EditCommand::Undo));
    assert_eq!(*game.grid(), before);
    game.send(TabCommand::New);
    assert!(game.get::<Lanes>().chosen.is_empty());
}

#[test]
fn a_rewind_that_would_meet_something_changes_nothing() {
    let mut game = looking_at("x = 23, y = 23\n2o$2o19$21bo$22bo$20b3o!");
    let before = game.grid().clone();
    game.send(EditCommand::Select(Some(Rect::at((20, 20), 3, 3))));
    game.send(LaneCommand::Retime(-200));
    game.until_idle();
    assert!(game.has_notice("would have met something") && *game.grid() == before);
}

#[test]
fn a_part_snaps_turns_to_the_next_way_and_can_be_freed() {
    let mut game = looking_at(GLIDER);
    let before = game.grid().clone();
    pick_up(&mut game, "snark");
    assert!(game.shows("It turns a glider by 90°. It keeps the glider's colour."));
    aim_at(&mut game, (40, 42));
    let turns_left = game.shows("to its left");
    assert!(turns_left || game.shows("to its right"));
    game.keys(&[letter("w")]);
    game.frames(10);
    assert_eq!(game.shows("to its right"), turns_left);
    game.click(40, 42);
    assert_eq!(advance(game.grid(), 1000).unwrap().population(), game.grid().population());
    game.send(EditCommand::Undo);
    assert_eq!(*game.grid(), before);

    pick_up(&mut game, "eater 1");
    game.keys(&[letter("m")]);
    game.click(42, 40);
    assert_eq!(game.grid().erased(Rect::at((0, 0), 3, 3)).bounds().unwrap().centre(), Point::new(42, 40));
}

#[test]
fn a_click_in_the_frame_of_a_move_snaps_where_the_pointer_is() {
    let mut game = looking_at(GLIDER);
    pick_up(&mut game, "eater 1");
    aim_at(&mut game, (20, 20));
    game.click(50, 51);
    let eater = game.grid().erased(Rect::at((0, 0), 3, 3));
    assert!(eater.bounds().unwrap().grown(2).contains(Point::new(50, 51)));
    assert!(advance(game.grid(), 400).unwrap().has_same_cells(&eater));
}

#[test]
fn an_eater_takes_the_place_of_a_glider_in_a_dense_stream() {
    let mut game = Game::new();
    game.send(LibraryCommand::OpenAlone(Box::new(petri::library::find("Gosper glider gun").unwrap())));
    game.seek(300);
    game.send(ViewCommand::Look { at: Point::new(50, 30), cell_size: 5.0 });
    pick_up(&mut game, "snark");
    aim_at(&mut game, (54, 40));
    assert!(game.shows("does not work here. This stream's spaceships are 30 generations apart."));
    pick_up(&mut game, "eater 1");
    game.send(RunCommand::Start);
    game.frames(2);
    assert!(game.shows("Stop the board"));
    game.send(RunCommand::Stop);
    aim_at(&mut game, (54, 40));
    game.click(54, 40);
    let near = advance(game.grid(), 3000).unwrap().cropped(Rect::at((-50, -50), 200, 200));
    assert_eq!(identify(&near, 100).unwrap().kind, Kind::Oscillator);
}

#[test]
fn a_kept_pattern_is_a_part_that_a_glider_snaps_to() {
    let home = tempfile::tempdir().unwrap();
    let mut game = Game::stored_in(home.path());
    let eater = "x = 7, y = 9\nbo3b2o$obo3bo$2o3bo$4bo$5obo$o4b2o$b3o$3bob2o$4bobo!";
    game.send(petri::game::FileCommand::OpenPattern(Box::new(
        petri::format::read(eater.as_bytes()).unwrap(),
    )));
    game.send(EditCommand::SelectAll);
    game.send(LibraryCommand::Keep("Mine".into()));
    game.until_idle();
    drop(game);
    let mut game = Game::stored_in(home.path());
    let eater = game.grid().clone();
    game.send(ViewCommand::Look { at: Point::new(0, 0), cell_size: 5.0 });
    game.press("Mine");
    game.until_idle();
    assert!(game.shows("It eats a glider"));
    pick_up(&mut game, "glider");
    let mut ring = (-30..30).flat_map(|along| [(along, -30), (along, 30), (-30, along), (30, along)]);
    let cell = ring.find(|&cell| {
        game.point_at(game.pixel_of(cell));
        game.frames(2);
        game.shows("it reaches the Mine")
    });
    game.drag(&[cell.unwrap()]);
    assert!(game.grid().population() == eater.population() + 5);
    assert!(advance(game.grid(), 400).unwrap().has_same_cells(&eater));
}

#[test]
fn a_level_has_no_lanes() {
    let mut game = Game::new();
    game.send(ChallengeCommand::Tutorial);
    game.keys(&[letter("a")]);
    assert_ne!(game.get::<Hand>().tool, Tool::Lanes);
}

#[test]
fn enter_takes_the_pattern_whose_name_was_typed() {
    let mut game = Game::new();
    pick_up(&mut game, "gosper");
    assert!(game.shows("36 × 9, 36 cells"));
}
