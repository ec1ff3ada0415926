//! The timeline, and undo.

use bevy::input::keyboard::Key;
use bevy_egui::egui::{Event, Modifiers, PointerButton, pos2};
use egui_kittest::kittest::Queryable;
use petri::game::{Board, Command, Speed};
use petri::{Grid, Point, Rect, Soup, Symmetry, Transform, advance, library, tick};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::harness::{Game, letter};

/// What a player does in one go.
fn gesture() -> impl Strategy<Value = Vec<Command>> {
    let cell = || (8..30_i64, 8..30_i64).prop_map(Point::from);
    let area = move || (cell(), cell()).prop_map(|(a, b)| Command::Select(Some(Rect::spanning(a, b))));
    let stamp = Command::Hold(Box::new(library::find("r-pentomino").unwrap()));
    let fill = Command::Fill(Soup { percent: 40, symmetry: Symmetry::HalfTurn, seed: 3 });
    let on_selection = vec![Command::Cut, Command::Crop, Command::Transform(Transform::RotateRight), fill];
    let alone = vec![
        Command::Step,
        Command::Back,
        Command::Reset,
        Command::Clear,
        Command::Random,
        Command::SetRule("B36/S23".parse().unwrap()),
        Command::SetRule("345/2/4".parse().unwrap()),
        Command::SetEdges("T36,36".parse().unwrap()),
        Command::Load(Box::new(library::demo()), None),
    ];
    prop_oneof![
        3 => (cell(), cell()).prop_map(|(a, b)| vec![Command::BeginStroke(a), Command::StrokeTo(b), Command::EndStroke]),
        1 => cell().prop_map(move |at| vec![stamp.clone(), Command::HoverAt(at), Command::PutDown]),
        2 => (area(), prop::sample::select(on_selection)).prop_map(|(select, change)| vec![select, change]),
        4 => (1..90_u128).prop_map(|generations| vec![Command::Advance(generations)]),
        2 => (0..150_u128).prop_map(|generation| vec![Command::Seek(generation)]),
        3 => prop::sample::select(alone).prop_map(|command| vec![command]),
    ]
}

/// Every generation from 0, by plain ticks from each edit.
struct Replay(Vec<Grid>);

impl Replay {
    fn at(&mut self, generation: u128) -> &Grid {
        while self.0.len() <= generation as usize {
            self.0.push(tick(self.0.last().unwrap()));
        }
        &self.0[generation as usize]
    }

    fn edit(&mut self, edited: &Grid) {
        self.0.truncate(edited.generation() as usize);
        self.0.push(edited.clone());
    }
}

fn settle(game: &mut Game, command: Command) -> Grid {
    game.send(command);
    game.until_stopped();
    game.grid().clone()
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(1970), failure_persistence: None, max_shrink_iters: 50, ..Config::default() })]

    #[test]
    fn undo_redo_and_seeking_agree_with_a_plain_replay(
        gestures in prop::collection::vec(gesture(), 5..25),
        fast: bool,
        places in prop::collection::vec(any::<prop::sample::Index>(), 8),
    ) {
        let mut game = Game::new();
        // The one speed ticks within the frame, and the other on a thread.
        game.send(Command::SetSpeed(if fast { Speed::HYPER } else { Speed::from(10) }));
        let (mut replay, mut steps) = (Replay(vec![game.grid().clone()]), vec![game.grid().clone()]);
        for command in gestures.into_iter().flatten() {
            let only_time = matches!(command, Command::Advance(_) | Command::Seek(_) | Command::Step | Command::Back | Command::Reset);
            let afresh = matches!(command, Command::Clear | Command::Random | Command::Load(..));
            let mid_stroke = matches!(command, Command::BeginStroke(_) | Command::StrokeTo(_));
            let (before, after) = (game.grid().clone(), settle(&mut game, command));
            if only_time {
                prop_assert_eq!(&after, replay.at(after.generation()));
            } else if afresh || after != before {
                replay.edit(&after);
            }
            if !mid_stroke && (afresh || after != *steps.last().unwrap()) {
                steps.push(after);
            }
        }
        for step in steps.iter().rev().skip(1) {
            prop_assert_eq!(&settle(&mut game, Command::Undo), step);
        }
        prop_assert!(!game.get::<Board>().can_undo());
        for step in &steps[1..] {
            prop_assert_eq!(&settle(&mut game, Command::Redo), step);
        }
        for place in places {
            let generation = place.index(replay.0.len() + 5) as u128;
            prop_assert_eq!(&settle(&mut game, Command::Seek(generation)), replay.at(generation));
        }
    }
}

#[test]
fn back_and_a_typed_generation_are_exact_after_a_trillion() {
    let gun = library::find("gosper glider gun").unwrap();
    let mut game = Game::new();
    game.send(Command::OpenAlone(Box::new(gun.clone())));
    settle(&mut game, Command::Advance(1_000_000_000_000));
    game.press("Back");
    game.until_stopped();
    assert_eq!(*game.grid(), advance(&gun.grid, 999_999_999_999).unwrap());
    game.fill("Go to generation", "1,234,567");
    game.enter();
    game.until_stopped();
    assert_eq!(*game.grid(), advance(&gun.grid, 1_234_567).unwrap());
}

#[test]
fn a_drag_along_the_timeline_is_one_step_and_an_edit_there_starts_a_new_future() {
    let mut game = Game::new();
    settle(&mut game, Command::Seek(100));
    let bar = game.panels.get_by_label("Timeline").rect();
    let at = |share: f32| pos2(bar.left() + 6.0 + (bar.width() - 12.0) * share, bar.center().y);
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    let drag = [
        Event::PointerMoved(at(0.9)),
        button(at(0.9), true),
        Event::PointerMoved(at(0.6)),
        Event::PointerMoved(at(0.25)),
    ];
    for event in drag.into_iter().chain([button(at(0.25), false)]) {
        game.panels.event(event);
        game.frames(2);
        game.until_stopped();
    }
    assert_eq!(*game.grid(), advance(&library::demo().grid, 25).unwrap());
    assert_eq!(game.get::<Board>().timeline().end(), 100);
    game.click(3, 35);
    assert_eq!(game.get::<Board>().timeline().end(), 25);
    game.keys(&[Key::Control, letter("z")]);
    assert_eq!(game.get::<Board>().timeline().end(), 100);
    game.keys(&[Key::Control, letter("z")]);
    assert_eq!(game.grid().generation(), 100);
}

#[test]
fn a_stroke_on_a_running_board_is_one_step_and_is_replayed() {
    let mut game = Game::new();
    game.send(Command::SetSpeed(Speed::from(6)));
    game.send(Command::Start);
    game.frames(5);
    let before = game.grid().clone();
    game.send(Command::BeginStroke(Point::new(2, 36)));
    (3..20).for_each(|x| game.send(Command::StrokeTo(Point::new(x, 36))));
    game.send(Command::Stop);
    let after = settle(&mut game, Command::EndStroke);
    assert_eq!(settle(&mut game, Command::Undo), before);
    game.send(Command::Redo);
    settle(&mut game, Command::Seek(0));
    assert_eq!(settle(&mut game, Command::Advance(after.generation())), after);
}

#[test]
fn a_slow_seek_leaves_the_board_as_it_is_and_can_be_cancelled() {
    let mut game = Game::with("x = 512, y = 512, rule = B2/S:T512,512\n2o$bo$5bo$3b2obo!");
    let start = game.grid().clone();
    game.send(Command::Seek(1 << 60));
    game.until(|game| game.shows("Computing generation 1.15e18"));
    game.frames(2);
    game.press("Cancel");
    assert!(!game.is_running() && *game.grid() == start);
}
