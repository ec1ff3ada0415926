//! Random play, in several tabs, held against a plain model of what each should hold.

use std::path::{Path, PathBuf};

use petri::format::{self, ReadOptions};
use petri::game::{
    Board, Command, EditCommand, FileCommand, RulesCommand, RunCommand, Speed, TabCommand, TabId, Tabs,
};
use petri::{Grid, Point, Rect, Soup, Symmetry, Transform, library, tick};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use crate::harness::Game;

/// What a player does in one go. Files are named from the home folder.
fn gesture() -> impl Strategy<Value = Vec<Command>> {
    let cell = || (8..30_i64, 8..30_i64).prop_map(Point::from);
    let area = move || (cell(), cell()).prop_map(|(a, b)| EditCommand::Select(Some(Rect::spanning(a, b))));
    let stamp = EditCommand::Hold(Box::new(library::find("r-pentomino").unwrap()));
    let fill = EditCommand::Fill(Soup { percent: 40, symmetry: Symmetry::HalfTurn, seed: 3 });
    let on_selection =
        vec![EditCommand::Cut, EditCommand::Crop, EditCommand::Transform(Transform::RotateRight), fill];
    let alone = commands![
        RunCommand::Step,
        RunCommand::Back,
        RunCommand::Reset,
        EditCommand::Clear,
        EditCommand::Random,
        RulesCommand::SetRule("B36/S23".parse().unwrap()),
        RulesCommand::SetRule("345/2/4".parse().unwrap()),
        RulesCommand::SetEdges("T36,36".parse().unwrap()),
    ];
    let on_tabs = commands![
        TabCommand::New,
        TabCommand::Cycle(1),
        TabCommand::Cycle(-1),
        TabCommand::Shift(-1),
        TabCommand::CloseCurrent,
        TabCommand::CloseCurrent,
        TabCommand::Reopen,
        RulesCommand::OpenDemo,
    ];
    let name = || select(vec!["a.rle", "b.mc", "c.cells"]).prop_map(PathBuf::from);
    prop_oneof![
        4 => (cell(), cell()).prop_map(|(a, b)| commands![EditCommand::BeginStroke(a), EditCommand::StrokeTo(b), EditCommand::EndStroke]),
        1 => cell().prop_map(move |at| commands![stamp.clone(), EditCommand::HoverAt(at), EditCommand::PutDown, EditCommand::EmptyHand]),
        2 => (area(), select(on_selection)).prop_map(|(select, change)| commands![select, change]),
        4 => (1..90_u128).prop_map(|generations| commands![RunCommand::Advance(generations)]),
        2 => (0..150_u128).prop_map(|generation| commands![RunCommand::Seek(generation)]),
        3 => select(alone).prop_map(|command| vec![command]),
        4 => select(on_tabs).prop_map(|command| vec![command]),
        2 => name().prop_map(|file| commands![FileCommand::SaveTo(file)]),
        1 => name().prop_map(|file| commands![FileCommand::Open(file)]),
    ]
}

/// One document, with no cleverness.
struct Model {
    /// Every generation from the first, by plain ticks from each edit.
    generations: Vec<Grid>,
    /// What each undo step shows, the present last.
    steps: Vec<Grid>,
    /// The last edit, unless nothing has been edited since the board was opened.
    work: Option<Grid>,
}

impl Model {
    fn new(grid: &Grid) -> Self {
        Self { generations: vec![grid.clone()], steps: vec![grid.clone()], work: None }
    }

    fn first(&self) -> u128 {
        self.generations[0].generation()
    }

    fn at(&mut self, generation: u128) -> &Grid {
        let index = (generation - self.first()) as usize;
        while self.generations.len() <= index {
            self.generations.push(tick(self.generations.last().unwrap()));
        }
        &self.generations[index]
    }

    fn start_afresh(&mut self, grid: &Grid) {
        self.generations = vec![grid.clone()];
        self.work = None;
        self.steps.push(grid.clone());
    }

    fn edit(&mut self, edited: &Grid) {
        self.generations.truncate((edited.generation() - self.first()) as usize);
        self.generations.push(edited.clone());
        self.work = Some(edited.clone());
    }
}

/// The game, and a model of each of its documents.
struct Play<'a> {
    game: Game,
    home: &'a Path,
    open: Vec<(TabId, Model)>,
    closed: Vec<Model>,
    /// The work of closed tabs that was in no file when they were closed.
    must_be_kept: Vec<Grid>,
}

impl Play<'_> {
    fn settle(&mut self, command: impl Into<Command>) -> Grid {
        let command = command.into();
        let needs_a_job = matches!(command, Command::File(_));
        self.game.send(command);
        self.game.until_stopped();
        if needs_a_job {
            self.game.until_idle();
        }
        self.game.grid().clone()
    }

    fn model(&mut self) -> &mut Model {
        let tab = self.game.get::<Tabs>().current();
        &mut self.open.iter_mut().find(|(id, _)| *id == tab).unwrap().1
    }

    fn grid_in_file(&self) -> Option<Grid> {
        Some(format::load(self.game.get::<Board>().file()?, &ReadOptions::default()).ok()?.grid)
    }

    fn apply(&mut self, command: Command) {
        match command {
            Command::File(FileCommand::SaveTo(name)) => {
                self.settle(FileCommand::SaveTo(self.home.join(name)));
            }
            Command::File(FileCommand::Open(name)) => {
                self.change_tabs(FileCommand::Open(self.home.join(name)).into());
            }
            Command::Tab(_) | Command::Rules(RulesCommand::OpenDemo) => self.change_tabs(command),
            _ => self.change_board(command),
        }
        let board = self.game.get::<Board>();
        if board.is_saved() && board.file().is_some() {
            assert_eq!(
                self.grid_in_file().as_ref(),
                Some(board.grid()),
                "saved means that this very grid is in the file"
            );
        }
    }

    fn change_board(&mut self, command: Command) {
        let before = self.game.grid().clone();
        let after = self.settle(command.clone());
        let model = self.model();
        match command {
            Command::Run(_) => assert_eq!(&after, model.at(after.generation())),
            Command::Edit(EditCommand::Clear | EditCommand::Random) => {
                model.start_afresh(&after);
                model.work = Some(after.clone());
            }
            _ if after != before => model.edit(&after),
            _ => {}
        }
        // A stroke that leaves the cells as they were is a step only if it changed some on the way.
        let is_mid_stroke =
            matches!(command, Command::Edit(EditCommand::BeginStroke(_) | EditCommand::StrokeTo(_)));
        if !is_mid_stroke && after != *model.steps.last().unwrap() {
            model.steps.push(after);
        }
    }

    fn change_tabs(&mut self, command: Command) {
        let tab = self.game.get::<Tabs>().current();
        let version = self.game.get::<Board>().version();
        let in_file = self.grid_in_file();
        let is_reopening = command == TabCommand::Reopen.into();
        let shown = self.settle(command);
        let ids = self.game.get::<Tabs>().ids();
        let current = self.game.get::<Tabs>().current();
        let has_cells = |work: &Grid| work.population() > 0;
        for (_, model) in self.open.extract_if(.., |(id, _)| !ids.contains(id)) {
            self.must_be_kept
                .extend(model.work.clone().filter(|work| has_cells(work) && Some(work) != in_file.as_ref()));
            self.closed.push(model);
        }
        if !self.open.iter().any(|(id, _)| *id == current) {
            self.open
                .push((current, if is_reopening { self.closed.pop().unwrap() } else { Model::new(&shown) }));
        } else if current == tab && self.game.get::<Board>().version() != version {
            assert_eq!(
                self.model().work.take().filter(has_cells),
                None,
                "only an untouched tab is opened over"
            );
            self.model().start_afresh(&shown);
        }
        assert_eq!(Some(&shown), self.model().steps.last(), "a tab is as it was left");
    }

    fn check_undo_and_seeking(&mut self, places: &[Index]) {
        let steps = self.model().steps.clone();
        for step in steps.iter().rev().skip(1) {
            assert_eq!(&self.settle(EditCommand::Undo), step);
        }
        assert!(!self.game.get::<Board>().can_undo());
        for step in &steps[1..] {
            assert_eq!(&self.settle(EditCommand::Redo), step);
        }
        for place in places {
            let generation = self.model().first() + place.index(self.model().generations.len() + 5) as u128;
            assert_eq!(&self.settle(RunCommand::Seek(generation)), self.model().at(generation));
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(1970), failure_persistence: None, max_shrink_iters: 20, ..Config::default() })]

    #[test]
    fn undo_seeking_and_tabs_agree_with_a_plain_replay_and_no_edit_is_lost(
        gestures in prop::collection::vec(gesture(), 10..45),
        fast: bool,
        places in prop::collection::vec(any::<Index>(), 6),
    ) {
        let home = tempfile::tempdir().unwrap();
        let mut game = Game::stored_in(home.path());
        // The one speed ticks within the frame, and the other on a thread.
        game.send(RunCommand::SetSpeed(if fast { Speed::HYPER } else { Speed::from(10) }));
        let open = vec![(game.get::<Tabs>().current(), Model::new(game.grid()))];
        let mut play = Play { game, home: home.path(), open, closed: Vec::new(), must_be_kept: Vec::new() };
        for command in gestures.into_iter().flatten() {
            play.apply(command);
        }

        let mut tabs = Vec::new();
        for tab in play.game.get::<Tabs>().ids() {
            play.settle(TabCommand::Show(tab));
            play.check_undo_and_seeking(&places);
            tabs.push((play.game.grid().clone(), play.model().work.clone()));
        }
        let Play { game, must_be_kept, .. } = play;
        drop(game);

        let mut game = Game::stored_in(home.path());
        prop_assert_eq!(game.get::<Tabs>().ids().len(), tabs.len());
        for (tab, (shown, work)) in game.get::<Tabs>().ids().into_iter().zip(tabs) {
            game.send(TabCommand::Show(tab));
            prop_assert_eq!(game.grid(), &shown);
            prop_assert!(work.is_none_or(|work| work == *game.get::<Board>().timeline().seed()));
        }
        let kept: Vec<Grid> = game.earlier_boards().iter().map(|board| game.reopen(board)).collect();
        prop_assert!(must_be_kept.iter().all(|work| kept.contains(work)));
    }
}
