//! Backwards, in the game.

use bevy::input::keyboard::Key;
use bevy_egui::egui::Shape;
use jiff::civil::date;
use petri::backwards::{Cell, Grade};
use petri::game::{CopiedText, DailyCommand, DailyRecord, EditCommand, RunCommand, Solving, Which};

use crate::harness::{Game, first_grid};

fn click(game: &mut Game, cell: Cell) {
    game.click(cell.place().0, cell.place().1);
}

fn until_begun(game: &mut Game) {
    game.until_idle();
    game.frames(3);
}

/// Follows the hints that the player does not ask for.
fn solve(game: &mut Game) {
    while !game.get::<Solving>().is_solved() {
        let Solving { puzzle, marks, .. } = game.get::<Solving>();
        let hint = puzzle.hint(*marks).unwrap();
        click(game, hint.cell);
        if !hint.is_alive {
            click(game, hint.cell);
        }
    }
}

#[test]
fn the_daily_puzzle_is_solved_by_clicks_and_kept_with_its_streak() {
    let home = tempfile::tempdir().unwrap();
    let today = jiff::ZonedDateTime::now().date();
    let mut game = Game::stored_in(home.path());
    game.press("Daily");
    until_begun(&mut game);
    game.press("Skip the lesson");
    until_begun(&mut game);
    assert!(game.shows("To begin, find a square"));
    game.press("Hint");
    game.press("Hint");
    assert!(game.shows("The cell with the question mark must be") && game.shows("left to match"));
    solve(&mut game);
    game.press("Copy your result");
    assert!(
        game.get::<CopiedText>().0.ends_with("🟩🟨\nSolved with 1 hint") && game.shows("Your streak: 1 day")
    );
    game.press("Watch it happen");
    game.until(|game| game.grid().generation() == 1);
    assert_eq!(
        game.cells(),
        game.get::<Solving>().puzzle.picture().each().map(|cell| cell.place().into()).collect()
    );
    game.press("Sandbox");
    assert_eq!(*game.grid(), first_grid());
    game.until_stored();

    let mut game = Game::after_a_crash(home.path());
    game.press("Daily");
    until_begun(&mut game);
    assert!(game.shows("Solved!"));
    let streak = |day| game.get::<DailyRecord>().streak(day);
    assert_eq!([streak(today), streak(today.tomorrow().unwrap()), streak(date(2999, 1, 1))], [1, 1, 0]);
}

#[test]
fn a_daily_cell_cycles_and_nothing_else_changes_the_board() {
    let mut game = Game::new();
    game.send(DailyCommand::Practise(Grade::Easy));
    until_begun(&mut game);
    let puzzle = game.get::<Solving>().puzzle.clone();
    let start = game.grid().clone();
    let open = (puzzle.board() - puzzle.given().all()).each().next().unwrap();
    let state =
        |game: &Game| (game.grid().is_alive(open.place()), game.get::<Solving>().marks.dead.has(open));
    for expected in [(true, false), (false, true), (false, false)] {
        click(&mut game, open);
        assert_eq!(state(&game), expected);
    }
    assert!(game.shows("Dead, with"));
    game.send(EditCommand::Undo);
    assert_eq!(state(&game), (false, true));
    click(&mut game, puzzle.given().all().each().next().unwrap());
    for command in commands![
        EditCommand::Clear,
        EditCommand::Random,
        EditCommand::Redo,
        RunCommand::Step,
        RunCommand::Start
    ] {
        game.send(command);
    }
    game.keys(&[Key::Space]);
    game.frames(20);
    assert_eq!(*game.grid(), start);
    solve(&mut game);
    game.press("Another");
    until_begun(&mut game);
    assert_eq!(game.get::<Solving>().which, Which::Practice(Grade::Easy, 1));
}

#[test]
fn a_stored_daily_record_opens_and_the_calendar_leads_to_past_days() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("daily.json"), include_str!("stored/version-2/daily.json")).unwrap();
    let mut game = Game::stored_in(home.path());
    assert_eq!(game.get::<DailyRecord>().streak(date(2026, 12, 22)), 1);
    game.press("Daily");
    until_begun(&mut game);
    game.press("Month before");
    let day = jiff::ZonedDateTime::now().date().first_of_month().yesterday().unwrap();
    game.press(&day.to_string());
    until_begun(&mut game);
    assert_eq!(game.get::<Solving>().which, Which::Day(day));
}

#[test]
fn the_first_visit_is_a_guided_puzzle_that_leads_to_the_days() {
    let mut game = Game::new();
    game.press("Daily");
    until_begun(&mut game);
    assert!(game.shows("Step 1 of 3") && game.get::<Solving>().puzzle.side() == 3);
    game.click(2, 2);
    assert!(game.shows("leads to no answer"));
    game.press("Undo");
    game.click(0, 1);
    for mode in ["Duel", "Daily"] {
        game.press(mode);
        until_begun(&mut game);
    }
    for _ in 0..2 {
        assert!(game.shows("Step 2 of 3"));
        game.click(0, 2);
    }
    assert!(game.shows("Step 3 of 3"));
    game.click(2, 1);
    game.press("Today's puzzle");
    until_begun(&mut game);
    assert!(matches!(game.get::<Solving>().which, Which::Day(_)) && game.shows("A new puzzle every day"));
}

#[test]
fn an_untouched_puzzle_flags_nothing_until_asked() {
    let mut game = Game::new();
    game.send(DailyCommand::Practise(Grade::Easy));
    until_begun(&mut game);
    let orange_shapes = |game: &Game| {
        let orange = bevy_egui::egui::Color32::from_rgb(0xff, 0x94, 0x66);
        let shapes = game.panels.output().shapes.iter();
        shapes.filter(|clipped| matches!(&clipped.shape, Shape::Path(path) if path.fill == orange)).count()
    };
    let Solving { puzzle, marks, .. } = game.get::<Solving>();
    let wrong = puzzle.wrong_cells(*marks).count() as usize;
    assert!(wrong > 1 && puzzle.hopeless_cells(*marks).is_empty() && orange_shapes(&game) == 0);
    game.press(&format!("Show the {wrong} cells left to match"));
    assert_eq!(orange_shapes(&game), wrong + 1, "one is in the key");
    game.send(DailyCommand::Practise(Grade::Medium));
    until_begun(&mut game);
    assert_eq!(orange_shapes(&game), 0, "the request was for that puzzle alone");
}

#[test]
fn the_steps_to_undo_outlast_leaving_and_a_crash() {
    let home = tempfile::tempdir().unwrap();
    let mut game = Game::stored_in(home.path());
    game.send(DailyCommand::Practise(Grade::Easy));
    until_begun(&mut game);
    let puzzle = game.get::<Solving>().puzzle.clone();
    click(&mut game, (puzzle.board() - puzzle.given().all()).each().next().unwrap());
    let marked = game.get::<Solving>().marks;
    game.press("Start over");
    game.press("Sandbox");
    game.until_stored();
    let mut game = Game::after_a_crash(home.path());
    game.send(DailyCommand::Practise(Grade::Easy));
    until_begun(&mut game);
    for expected in [marked, puzzle.given()] {
        game.press("Undo");
        assert_eq!(game.get::<Solving>().marks, expected);
    }
}
