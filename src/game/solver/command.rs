//! Commands for the solver.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::attempt::Attempt;
use super::choices::{Choices, NEIGHBOURLY_DISTANCE, SolverTask};
use super::paint::{Brush, Paint};
use super::state::{Solver, bring_into_view};
use crate::game::document::{Ability, Editor, View};
use crate::game::editing::{Hand, Tool};
use crate::game::foresight::{self, ForesightCommand};
use crate::game::jobs::Jobs;
use crate::game::settings::Settings;
use crate::life::{Grid, Point, Rect};
use crate::solver::Question;

/// The side of the box that Find a pattern begins with, if nothing is selected.
const FIRST_BOX_SIDE: u64 = 7;
/// That box is put on empty cells, no further than this from the middle of the view.
const FURTHEST_BOX: u32 = 24;

/// What a player can do with the solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SolverCommand {
    /// Open its panel. A parent and a still life are searched for at once.
    Open(SolverTask),
    /// Change what is looked for.
    Choose(Choices),
    /// Search afresh.
    Search,
    /// Go back to the accepted parent, and search for a parent of that.
    FurtherBack,
    /// Give the box of a pattern this width and height.
    ResizeBox(u64, u64),
    /// Look for an answer that has not been shown.
    Another,
    /// Look for the answer with the fewest cells.
    Fewest,
    /// Keep what has been found, and look no further.
    Stop,
    /// Put the previewed answer on the board.
    Accept,
    /// Take up a brush.
    TakeBrush(Brush),
    /// Wipe all the paint.
    WipePaint,
    /// Close the panel.
    Close,
    /// Close the offer of a parent.
    DeclineOffer,
}

#[derive(SystemParam)]
pub struct Solving<'w, 's> {
    editor: Editor<'w, 's>,
    solver: ResMut<'w, Solver>,
    hand: ResMut<'w, Hand>,
    settings: ResMut<'w, Settings>,
    jobs: Res<'w, Jobs>,
}

pub fn handle(In(command): In<SolverCommand>, mut solving: Solving) {
    let Solving { editor, solver, hand, .. } = &mut solving;
    // An earlier command of this frame may have changed the board.
    solver.keep_up_with(&editor.board);
    match command {
        _ if !editor.board.permissions().allows(Ability::Building) => {}
        SolverCommand::Open(task) => solving.open(task),
        SolverCommand::Choose(choices) => {
            solver.choices = choices;
            solver.forget_answers();
        }
        SolverCommand::Search => solving.search(),
        SolverCommand::FurtherBack => {
            editor.reset();
            solving.search();
        }
        SolverCommand::ResizeBox(width, height) => {
            let area = editor.board.selection().map(|area| Rect::at(area.min(), width, height));
            editor.board.select(area);
            if let Some(area) = editor.board.selection() {
                bring_into_view(area, &mut editor.view);
            }
        }
        SolverCommand::Another => solving.search_on(|question, best| {
            question.wants_fewest = false;
            question.unlike.push(best.clone());
        }),
        SolverCommand::Fewest => solving.search_on(|question, _| {
            question.wants_fewest = true;
            question.unlike.clear();
        }),
        SolverCommand::Stop => {
            solver.attempt.as_mut().map(Attempt::stop);
        }
        SolverCommand::Accept => solving.accept(),
        SolverCommand::TakeBrush(brush) => {
            solver.paint.brush = brush;
            hand.take_tool(Tool::Paint);
        }
        SolverCommand::WipePaint => {
            solver.paint.replace(&Grid::default());
            solver.forget_answers();
        }
        SolverCommand::Close => {
            solver.close();
        }
        SolverCommand::DeclineOffer => solver.offered_for = None,
    }
}

/// Stops a search, or else closes the offer or the panel. Returns whether there was any.
pub fn cancel(mut solver: ResMut<Solver>) -> bool {
    solver.attempt.as_mut().is_some_and(Attempt::stop)
        || solver.offered_for.take().is_some()
        || solver.close()
}

impl Solving<'_, '_> {
    fn open(&mut self, task: SolverTask) {
        self.editor.commands.run_system_cached_with(foresight::handle, ForesightCommand::CloseFit);
        self.editor.playback.stop();
        self.settings.shows_inspector = true;
        let board = self.editor.board.id();
        if std::mem::replace(&mut self.solver.board, board) != board {
            self.solver.paint = Paint::default();
        }
        self.solver.task = Some(task);
        self.solver.forget_answers();
        self.solver.offered_for = None;
        if task == SolverTask::Pattern {
            self.prepare_box();
        } else {
            // The box that Find a pattern has left is not what the player means.
            let board = &mut self.editor.board;
            if board.selected_cells().is_some_and(|cells| cells.population() == 0) {
                board.select(None);
            }
            self.search();
        }
    }

    fn prepare_box(&mut self) {
        let board = &mut self.editor.board;
        let Some(area) = board.selection() else {
            let area = empty_box(board.grid(), &self.editor.view);
            board.select(Some(area));
            return self.hand.take_tool(Tool::Paint);
        };
        // What was drawn in the box is kept, unless the player wipes it.
        let drawn = board.grid().cropped(area);
        let painted = self.solver.paint.within(area, board.grid());
        if drawn.population() > 0 && painted.alive.population() + painted.dead.population() == 0 {
            self.solver.paint.replace(&drawn);
        }
        self.hand.take_tool(Tool::Paint);
    }

    fn search(&mut self) {
        self.editor.playback.stop();
        self.solver.forget_answers();
        let Solver { task, choices, paint, .. } = &*self.solver;
        let question = task.and_then(|task| choices.question(task, &self.editor.board, paint));
        self.solver.attempt =
            question.map(|question| Attempt::start(question, None, &self.editor.board, &self.jobs));
    }

    /// Searches again with a changed question. The answer on show stays meanwhile.
    fn search_on(&mut self, change: impl FnOnce(&mut Question, &Grid)) {
        let Some(attempt) = &mut self.solver.attempt else { return };
        let Some(best) = attempt.best().cloned() else { return };
        let mut question = attempt.question.clone();
        change(&mut question, &best);
        *attempt = Attempt::start(question, Some(best), &self.editor.board, &self.jobs);
    }

    fn accept(&mut self) {
        let Some(cells) = self.solver.preview().cloned() else { return };
        let board = &self.editor.board;
        let selection = board.selection();
        let rest = self.solver.task.and_then(|task| super::choices::unselected_cells(task, board));
        let rest = rest.unwrap_or_else(|| board.grid().emptied());
        let grid = rest.overlaid(&cells).with_generation(cells.generation());
        self.solver.forget_answers();
        if self.solver.task == Some(SolverTask::Parent) {
            self.editor.begin_with_parent(grid, self.solver.choices.generations.into());
            // The parent is what a further search goes back from.
            self.editor.board.select(selection.and(cells.bounds()));
        } else if self.editor.edit(grid, None) {
            self.editor.board.select(None);
            self.solver.close();
        }
    }
}

/// A box in view with no cells in or near it, as close to the middle as there is one.
fn empty_box(grid: &Grid, view: &View) -> Rect {
    let world = grid.edges().area();
    let middle = world.nearest(view.centre());
    let half = (FIRST_BOX_SIDE / 2) as i64;
    let box_at = |centre: Point| Rect::at(centre.offset(-half, -half), FIRST_BOX_SIDE, FIRST_BOX_SIDE);
    let is_free = |area: &Rect| {
        let is_in_view = view.shows(area.min()) && view.shows(area.max());
        world.covers(*area) && is_in_view && grid.cells_in(area.grown(NEIGHBOURLY_DISTANCE)).next().is_none()
    };
    let distance =
        |area: &Rect| area.centre().x.abs_diff(middle.x).pow(2) + area.centre().y.abs_diff(middle.y).pow(2);
    let boxes = Rect::at(middle, 1, 1).grown(FURTHEST_BOX).points().map(box_at);
    boxes.filter(is_free).min_by_key(distance).unwrap_or(box_at(middle))
}
