//! What a layer and its clones share: the cells, the selection, the step and the way back to the start.
//!
//! Points and rectangles here are in Petri's coordinates. Only `locate` and its kin take or give Golly's.

use std::path::PathBuf;

use super::cell_list::{CellList, GivenCells, check_count_in};
use super::cells::Cells;
use super::error::{Called, fail};
use super::tab::{StateColour, Tab};
use crate::format::{Info, Pattern};
use crate::life::{Basis, Edges, Grid, Point, Rect, Rule, Runner};

/// Golly's names for its engines. Scripts tell the kind of a rule by them, and they set the usual step.
pub const ALGORITHMS: [&str; 7] =
    ["QuickLife", "HashLife", "Generations", "Larger than Life", "JvN", "Super", "RuleLoader"];

/// The generations that `step` advances by are the base to the power of the exponent.
#[derive(Clone, Copy)]
pub struct Pace {
    pub algorithm: &'static str,
    pub base: i64,
    pub exponent: i64,
}

impl Pace {
    pub fn usual(algorithm: &'static str) -> Self {
        let base = if matches!(algorithm, "QuickLife" | "Larger than Life") { 10 } else { 8 };
        Self { algorithm, base, exponent: 0 }
    }

    /// This pace, unless Golly would change to another algorithm for the rule.
    fn suited_to(self, rule: &Rule) -> Self {
        let algorithm = match rule.basis() {
            Basis::Count(_) => "Larger than Life",
            _ if rule.has_marks() => "Super",
            _ if rule.has_own_states() => "RuleLoader",
            _ if rule.has_dying_states() => "Generations",
            _ if self.algorithm == "HashLife" => "HashLife",
            _ => "QuickLife",
        };
        if algorithm == self.algorithm { self } else { Self::usual(algorithm) }
    }
}

/// What `reset` goes back to.
#[derive(Clone)]
struct Start {
    grid: Grid,
    selection: Option<Rect>,
    pace: Pace,
}

pub struct Universe {
    cells: Cells,
    /// The grid as it was last edited, if it has run since.
    seed: Option<Grid>,
    /// `None` while this is the starting generation.
    start: Option<Start>,
    pub selection: Option<Rect>,
    pub pace: Pace,
    pub info: Info,
    pub file: Option<PathBuf>,
    pub colours: Vec<StateColour>,
    is_fresh: bool,
}

impl Universe {
    pub fn of(tab: Tab) -> Self {
        let selection = tab.selected();
        let pace = Pace::usual("QuickLife").suited_to(tab.grid.rule());
        Self {
            start: tab.seed.clone().map(|grid| Start { grid, selection, pace }),
            cells: Cells::new(tab.grid),
            seed: tab.seed,
            selection,
            pace,
            info: tab.info,
            file: tab.file,
            colours: tab.colours,
            is_fresh: tab.is_fresh,
        }
    }

    /// It has no view, and not the name that a script gave, since each clone has its own.
    pub fn tab(&mut self) -> Tab {
        Tab {
            grid: self.grid().clone(),
            seed: self.seed.clone(),
            info: self.info.clone(),
            file: self.file.clone(),
            selection: self.selection.map(|area| [area.min(), area.max()]),
            colours: self.colours.clone(),
            is_fresh: self.is_fresh,
            view: None,
        }
    }

    pub fn duplicate(&mut self) -> Self {
        let tab = Tab { is_fresh: true, ..self.tab() };
        Self { start: self.start.clone(), pace: self.pace, ..Self::of(tab) }
    }

    /// Begins afresh with a pattern.
    pub fn begin(&mut self, pattern: Pattern) {
        let pace = Pace::usual(self.pace.algorithm).suited_to(pattern.grid.rule());
        let tab = Tab { is_fresh: true, ..Tab::of(pattern) };
        *self = Self { pace, ..Self::of(tab) };
    }

    pub const fn rule(&self) -> &Rule {
        self.cells.world().rule()
    }

    pub const fn edges(&self) -> Edges {
        self.cells.world().edges()
    }

    pub fn generation(&self) -> u128 {
        self.cells.generation()
    }

    pub fn population(&mut self) -> u128 {
        self.cells.population()
    }

    /// The grid without its cells.
    pub fn world(&self) -> Grid {
        Grid::new(*self.rule(), self.edges()).with_generation(self.generation())
    }

    pub fn grid(&mut self) -> &Grid {
        self.cells.grid()
    }

    #[inline(always)]
    pub fn state(&mut self, cell: Point) -> u8 {
        self.cells.state(cell)
    }

    #[inline(always)]
    pub fn set(&mut self, cell: Point, state: u8) -> Called<()> {
        if self.seed.is_some() {
            self.seed = None;
        }
        Ok(self.cells.set(cell, state)?)
    }

    pub fn edit(&mut self, change: impl FnOnce(&Grid) -> Grid) {
        let edited = change(self.grid());
        if edited != *self.grid() {
            self.cells = Cells::new(edited);
            self.seed = None;
        }
    }

    /// As in Golly, a state that the rule lacks becomes its highest, and cells keep their coordinates.
    pub fn set_world(&mut self, rule: Rule, edges: Edges) {
        let [dx, dy] = self.shift_to(edges);
        if edges != self.edges() {
            self.edit(|grid| grid.with_edges(Edges::PLANE).translated(dx, dy).with_edges(edges));
            self.selection =
                self.selection.and_then(|area| area.translated(dx, dy).intersection(edges.area()));
        }
        if rule != *self.rule() {
            self.edit(|grid| grid.with_states_capped(rule));
            self.pace = self.pace.suited_to(&rule);
            self.colours.clear();
        }
    }

    /// How far Golly's origin moves on a board with these edges.
    pub fn shift_to(&self, edges: Edges) -> [i64; 2] {
        let from = self.edges().golly_origin();
        let to = edges.golly_origin();
        [to.x - from.x, to.y - from.y]
    }

    pub fn set_generation(&mut self, generation: u128) {
        self.edit(|grid| grid.with_generation(generation));
        self.start.take_if(|start| generation <= start.grid.generation());
    }

    /// As in Golly, no time passes on an empty board.
    pub fn run(&mut self, runner: &mut Runner, generations: u128) -> Called<()> {
        if generations == 0 || self.population() == 0 {
            return Ok(());
        }
        self.seed.get_or_insert_with(|| self.cells.grid().clone());
        self.start.get_or_insert_with(|| Start {
            grid: self.cells.grid().clone(),
            selection: self.selection,
            pace: self.pace,
        });
        self.cells.advance(runner, generations)
    }

    pub fn reset(&mut self) {
        if let Some(start) = self.start.take() {
            self.seed = None;
            self.cells = Cells::new(start.grid);
            self.selection = start.selection;
            self.pace = start.pace;
        }
    }
}

/// Between what scripts say and what Petri means.
impl Universe {
    pub fn to_golly(&self, cell: Point) -> Point {
        let origin = self.edges().golly_origin();
        cell.offset(-origin.x, -origin.y)
    }

    /// The cell at Golly's coordinates, on the board or not.
    pub fn at(&self, place: Point) -> Point {
        let origin = self.edges().golly_origin();
        place.offset(origin.x, origin.y)
    }

    /// The cell of the board at Golly's coordinates.
    #[inline(always)]
    pub fn locate(&self, place: Point) -> Called<Point> {
        let is_plane = self.edges() == Edges::PLANE;
        if is_plane && Rect::EVERYTHING.contains(place) { Ok(place) } else { self.locate_on_board(place) }
    }

    fn locate_on_board(&self, place: Point) -> Called<Point> {
        let cell = self.at(place);
        if self.edges().area().contains(cell) {
            Ok(cell)
        } else {
            fail(format!("the cell {place} is outside the board"))
        }
    }

    /// The rectangle that a list of x, y, width and height stands for. An empty list stands for none.
    pub fn locate_area(&self, numbers: &[i64]) -> Called<Option<Rect>> {
        let (x, y, width, height) = match *numbers {
            [] => return Ok(None),
            [x, y, width, height] => (x, y, width, height),
            _ => return fail(format!("a rectangle has 4 numbers, and this has {}", numbers.len())),
        };
        if width < 1 || height < 1 {
            return fail(format!(
                "a rectangle's width and height are at least 1, and these are {width} and {height}"
            ));
        }
        let first = Point::new(x, y);
        match (self.locate(first), self.locate(first.offset(width - 1, height - 1))) {
            (Ok(first), Ok(last)) => Ok(Some(Rect::spanning(first, last))),
            _ => fail(format!("the rectangle {numbers:?} reaches outside the board")),
        }
    }

    pub fn area_numbers(&self, area: Option<Rect>) -> Vec<i64> {
        let Some(area) = area else { return Vec::new() };
        let corner = self.to_golly(area.min());
        let length = |cells: u64| i64::try_from(cells).unwrap_or(i64::MAX);
        vec![corner.x, corner.y, length(area.width()), length(area.height())]
    }

    #[inline(always)]
    pub fn checked_state(&self, state: i64) -> Called<u8> {
        let states = self.rule().states();
        if (0..states.into()).contains(&state) {
            Ok(state as u8)
        } else {
            fail(format!("there is no state {state}: those of {} are 0 to {}", self.rule(), states - 1))
        }
    }

    /// This world with only the cells of a list.
    pub fn grid_of(&self, list: GivenCells) -> Called<Grid> {
        let checked = |(place, state)| Ok((self.locate(place)?, self.checked_state(state)?));
        let mut grid = self.world();
        grid.set_cells(list.cells().map(checked).collect::<Called<Vec<_>>>()?);
        Ok(grid)
    }
}

/// The cells of `grid` that are in `area`, counted from `origin`.
pub fn list_of(grid: &Grid, area: Rect, origin: Point) -> Called<CellList> {
    check_count_in(grid, area)?;
    let mut list = CellList::new(grid.rule().has_many_states());
    for (cell, state) in grid.cells_in(area) {
        list.push(cell.offset(-origin.x, -origin.y), state.into());
    }
    Ok(list)
}

/// All the cells of `grid`, at Golly's coordinates.
pub fn whole_list_of(grid: &Grid) -> Called<CellList> {
    list_of(grid, Rect::EVERYTHING, grid.edges().golly_origin())
}
