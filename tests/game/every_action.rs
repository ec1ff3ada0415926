//! Random actions from the whole table, with quits and kills among them, lose no drawing.

use std::path::Path;

use petri::game::{
    AppCommand, Board, ChallengeCommand, Command, CopiedText, DiscoveryCommand, EditCommand, ExportCommand,
    FileCommand, Mode, Picker, RulesCommand, RunCommand, SolverCommand, TabCommand, Tool, enabled_commands,
};
use petri::{Grid, Point, Rect, library};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use crate::harness::{Game, copy_folder, soup};

#[derive(Clone, Debug)]
enum Move {
    /// One of the actions that are enabled at the time.
    Action(Index),
    /// What needs the pointer or a dialog, and so is not in the table.
    Commands(Vec<Command>),
    Quit,
    Kill,
}

fn moves() -> impl Strategy<Value = Move> {
    let cell = || (10..30_i64, 10..30_i64).prop_map(Point::from);
    let stroke = |(from, to)| {
        commands![EditCommand::BeginStroke(from), EditCommand::StrokeTo(to), EditCommand::EndStroke]
    };
    let pick_up = |at: Point| {
        let block = EditCommand::Hold(Box::new(library::find("block").unwrap()));
        commands![
            block,
            EditCommand::HoverAt(at),
            EditCommand::PutDown,
            EditCommand::SetTool(Tool::Select),
            EditCommand::DoubleClick(at),
        ]
    };
    let single = select(commands![
        RunCommand::Advance(7),
        RunCommand::Advance(3),
        RunCommand::Seek(2),
        EditCommand::Clear,
        EditCommand::Random,
        EditCommand::Undo,
        EditCommand::Redo,
        EditCommand::PutDown,
        EditCommand::Select(Some(Rect::at((12, 12), 9, 9))),
        RulesCommand::SetRule("345/2/4".parse().unwrap()),
        RulesCommand::SetRule("B3/S23".parse().unwrap()),
        RulesCommand::SetEdges("T9,9".parse().unwrap()),
        RulesCommand::OpenDemo,
        ChallengeCommand::Leave,
        TabCommand::CloseCurrent,
    ]);
    prop_oneof![
        16 => any::<Index>().prop_map(Move::Action),
        5 => (cell(), cell()).prop_map(stroke).prop_map(Move::Commands),
        1 => cell().prop_map(pick_up).prop_map(Move::Commands),
        1 => (0..9_u64).prop_map(|seed| Move::Commands(commands![FileCommand::OpenPattern(Box::new(soup(12, seed).into()))])),
        8 => single.prop_map(|command| Move::Commands(vec![command])),
        1 => Just(Move::Quit),
        1 => Just(Move::Kill),
    ]
}

/// Whether this is the player's own edit of cells, which alone may remove any.
fn edits_cells(command: &Command) -> bool {
    let is_exempt = matches!(
        command,
        Command::Edit(EditCommand::Clear | EditCommand::Random | EditCommand::DoubleClick(_))
    );
    matches!(
        command,
        Command::Edit(_) | Command::State(_) | Command::Cursor(_) | Command::Solver(SolverCommand::Accept)
    ) && !is_exempt
}

struct Play {
    game: Game,
    home: tempfile::TempDir,
    /// Each seed and edit that must still be found.
    drawings: Vec<Grid>,
}

fn launch(home: &Path) -> Game {
    let mut game = Game::stored_in(home);
    game.world().resource_mut::<Picker>().lacks_dialog = true;
    game.world().resource_mut::<CopiedText>().0 = "x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!".into();
    game.until_stopped();
    game
}

impl Play {
    fn seed(&self) -> Option<Grid> {
        let is_in_a_tab = *self.game.get::<bevy::prelude::State<Mode>>() == Mode::Sandbox;
        is_in_a_tab.then(|| self.game.get::<Board>().timeline().seed().clone())
    }

    fn apply(&mut self, command: &Command) {
        let before = self.seed();
        self.game.send(command.clone());
        if matches!(command, Command::Run(RunCommand::Advance(_) | RunCommand::Seek(_) | RunCommand::Step)) {
            self.game.until_stopped();
        }
        for stop in
            commands![RunCommand::Stop, DiscoveryCommand::Stop, SolverCommand::Stop, ExportCommand::Cancel]
        {
            self.game.queue(stop);
        }
        self.game.frames(1);
        if matches!(command, Command::File(_) | Command::Daily(_) | Command::Edit(EditCommand::Paste)) {
            self.game.until_idle();
        }
        let Some(before) = before else { return };
        let Some(after) = self.seed() else { return };
        if before == after {
            return;
        }
        let is_undone = matches!(command, Command::Edit(EditCommand::Undo | EditCommand::Redo));
        let changes_world =
            matches!(command, Command::Rules(RulesCommand::SetRule(_) | RulesCommand::SetEdges(_)));
        // A change of rule or edges may stand in for the drawing only if it keeps every cell.
        let keeps_cells = changes_world && after.population() == before.population();
        let is_replaced = (edits_cells(command) || keeps_cells) && before.generation() == after.generation();
        if is_replaced || is_undone {
            self.drawings.retain(|drawing| *drawing != before);
        }
        let is_drawn = edits_cells(command) && !is_undone
            || changes_world
            || matches!(command, Command::File(FileCommand::OpenPattern(_)));
        if is_drawn && after.population() > 0 {
            self.drawings.push(after);
        }
    }

    fn make(mut self, chosen: Move) -> Self {
        match chosen {
            Move::Action(index) => {
                let command = index.get(&enabled_commands(self.game.world())).clone();
                self.apply(&command);
            }
            Move::Commands(commands) => {
                for command in commands {
                    self.apply(&command);
                }
            }
            Move::Quit => self.game.send(AppCommand::Quit),
            Move::Kill => {
                // A kill loses what is less than two seconds old.
                self.game.until_stored();
                let home = tempfile::tempdir().unwrap();
                copy_folder(self.home.path(), home.path());
                drop(self.game);
                return Self { game: launch(home.path()), home, drawings: self.drawings };
            }
        }
        if !self.game.has_quit() {
            return self;
        }
        let Self { game, home, drawings } = self;
        drop(game);
        Self { game: launch(home.path()), home, drawings }
    }
}

proptest! {
    #![proptest_config(Config { cases: 10, rng_seed: RngSeed::Fixed(19), failure_persistence: None, max_shrink_iters: 60, ..Config::default() })]

    #[test]
    fn every_drawing_is_found_afterwards(moves in prop::collection::vec(moves(), 30..80)) {
        let home = tempfile::tempdir().unwrap();
        let play = Play { game: launch(home.path()), home, drawings: Vec::new() };
        let mut play = moves.into_iter().chain([Move::Quit]).fold(play, Play::make);
        prop_assert_eq!(play.game.missing(&play.drawings), []);
    }
}

#[test]
fn no_action_loses_a_drawing_that_was_run_and_edited() {
    let original = tempfile::tempdir().unwrap();
    let mut game = launch(original.path());
    let mut drawings = Vec::new();
    for (generation, row) in [(0, 33), (4, 36), (8, 30)] {
        game.seek(generation);
        game.drag(&[(3, row), (9, row)]);
        drawings.push(game.grid().clone());
    }
    game.seek(6);
    let selection = EditCommand::Select(Some(Rect::at((0, 28), 12, 12)));
    game.send(selection.clone());
    let commands = enabled_commands(game.world());
    drop(game);
    assert!(commands.len() > 100);
    for command in commands {
        let home = tempfile::tempdir().unwrap();
        copy_folder(original.path(), home.path());
        let mut play = Play { game: launch(home.path()), home, drawings: drawings.clone() };
        play.game.send(selection.clone());
        play.apply(&command);
        let mut play = play.make(Move::Quit);
        assert_eq!(play.game.missing(&drawings), [], "{command:?}");
    }
}
