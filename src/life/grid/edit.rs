//! Changes to a grid. Each works on whole rectangles at a cost that follows the storage, not the cells.

use super::value::Grid;
use crate::life::edges::{Edges, Topology};
use crate::life::geometry::{Point, Rect, Transform};
use crate::life::rule::Rule;
use crate::life::tree::{Canvas, Tree};

/// Marks are checked against walls one by one, so with more than this they are taken to matter.
const MOST_MARKS_TO_CHECK: u128 = 1 << 20;

impl Grid {
    /// Makes these cells alive.
    pub fn make_alive(&mut self, cells: impl IntoIterator<Item = impl Into<Point>>) {
        self.set_cells(cells.into_iter().map(|cell| (cell.into(), 1)));
    }

    /// Gives each cell its state. A state that the rule lacks counts as empty.
    pub fn set_cells(&mut self, cells: impl IntoIterator<Item = (Point, u8)>) {
        let has_cells = self.population() > 0;
        let mut touched = Canvas::default();
        let mut painted = Canvas::default();
        for (cell, state) in cells.into_iter().filter(|&(cell, _)| self.edges.area().contains(cell)) {
            if has_cells {
                touched.put(cell, 1);
            }
            painted.put(cell, self.state_or_empty(state));
        }
        let touched = touched.into_tree();
        let untouched = self.tree.overlaid(&touched).toggled(&touched);
        self.tree = untouched.overlaid(&painted.into_tree());
    }

    /// Makes these cells empty.
    pub(crate) fn erase(&mut self, cells: impl IntoIterator<Item = Point>) {
        self.set_cells(cells.into_iter().map(|cell| (cell, 0)));
    }

    /// The state, or 0 if the rule lacks it.
    fn state_or_empty(&self, state: u8) -> u8 {
        if u16::from(state) < self.rule.states() { state } else { 0 }
    }

    /// The same world and generation with no cells.
    #[must_use]
    pub fn emptied(&self) -> Self {
        self.with_tree(Tree::default())
    }

    /// The same cells, counted as another generation.
    #[must_use]
    pub fn with_generation(&self, generation: u128) -> Self {
        Self { generation, ..self.clone() }
    }

    /// The same cells under another rule. Cells in states that it lacks become empty. Of cells with History or Super
    /// marks, the live ones stay alive.
    #[must_use]
    pub fn with_rule(&self, rule: Rule) -> Self {
        let convert = |state: u8| self.rule.converted_state(state, &rule);
        let keeps_every_state = (1..self.rule.states()).all(|state| u16::from(convert(state as u8)) == state);
        let tree = if keeps_every_state {
            self.tree.clone()
        } else if !rule.has_many_states() {
            self.living().tree
        } else {
            self.tree.with_states_mapped(convert)
        };
        Self { rule, ..self.with_tree(tree) }
    }

    /// The same states under another rule, whatever they mean there. Those that it lacks become its highest.
    pub(crate) fn with_states_capped(&self, rule: Rule) -> Self {
        let highest = (rule.states() - 1) as u8;
        let tree = if rule.states() >= self.rule.states() {
            self.tree.clone()
        } else {
            self.tree.with_states_mapped(|state| state.min(highest))
        };
        Self { rule, ..self.with_tree(tree) }
    }

    /// The grid with `change` applied to the state of every cell that is not empty. A state that the rule lacks
    /// counts as empty.
    pub(crate) fn with_states_mapped(&self, change: impl Fn(u8) -> u8) -> Self {
        self.with_tree(self.tree.with_states_mapped(|state| self.state_or_empty(change(state))))
    }

    /// A grid whose live cells evolve as this one's do, without the marks that change nothing.
    ///
    /// Its rule has no marks, unless there are walls: those become the fixed cells of another kind of marks.
    pub(crate) fn without_annotations(&self) -> Self {
        if !self.rule.has_annotations() {
            return self.clone();
        }
        let walls = self.with_states_mapped(|state| self.rule.is_wall(state).into());
        if walls.population() == 0 {
            return self.with_rule(self.rule.without_marks());
        }
        if self.has_marks_that_walls_wipe() {
            return self.clone();
        }
        let tree = self.tree.with_states_mapped(|state| self.rule.unannotated_state(state));
        Self { rule: self.rule.for_walls(), ..self.with_tree(tree) }
    }

    /// For part of a grid of this `rule` that is [without annotations](Self::without_annotations): the same cells with
    /// any walls as the rule has them.
    pub(crate) fn with_walls_of(&self, rule: &Rule) -> Self {
        if !rule.has_annotations() || self.rule != rule.for_walls() {
            return self.clone();
        }
        let original = |state| (0..=u8::MAX).find(|&own| rule.unannotated_state(own) == state).unwrap_or(0);
        Self { rule: *rule, ..self.with_tree(self.tree.with_states_mapped(original)) }
    }

    /// Such a mark beside a wall prevents a birth for one generation, so there it does change something.
    fn has_marks_that_walls_wipe(&self) -> bool {
        let marks = self.with_states_mapped(|state| self.rule.is_wiped_by_walls(state).into());
        let is_wall =
            |place| self.edges.resolve(place).is_some_and(|place| self.rule.is_wall(self.state(place)));
        let is_by_a_wall = |(place, _)| Rect::spanning(place, place).grown(1).points().any(is_wall);
        marks.population() > MOST_MARKS_TO_CHECK || marks.cells_in(Rect::EVERYTHING).any(is_by_a_wall)
    }

    /// Every cell of `area` in this state.
    pub(crate) fn filled(&self, area: Rect, state: u8) -> Self {
        let Some(area) = area.intersection(self.edges.area()) else { return self.clone() };
        let state = self.state_or_empty(state);
        self.with_tree(self.tree.erased(area).overlaid(&Tree::solid(area, state)))
    }

    /// The cells that fit in another world, at the same coordinates.
    #[must_use]
    pub fn with_edges(&self, edges: Edges) -> Self {
        Self { edges, ..self.cropped(edges.area()) }
    }

    /// Like [`Self::with_edges`], but the pattern moves to the middle of the board if more cells fit there. It also
    /// moves if it comes from the plane and would lie by a wall, unless that loses cells.
    pub(crate) fn moved_to(&self, edges: Edges) -> Self {
        let in_place = self.with_edges(edges);
        let Some(bounds) = self.bounds() else { return in_place };
        let from = bounds.centre();
        let to = edges.golly_origin();
        let centred =
            self.with_edges(Edges::PLANE).translated(to.x - from.x, to.y - from.y).with_edges(edges);
        let is_by_a_wall = self.edges == Edges::PLANE
            && edges.topology() == Topology::Box
            && !edges.area().covers(bounds.grown(2));
        let fits_more = centred.population() > in_place.population();
        let fits_as_many = centred.population() == in_place.population();
        if fits_more || is_by_a_wall && fits_as_many { centred } else { in_place }
    }

    /// Only the cells inside `area`.
    #[must_use]
    pub fn cropped(&self, area: Rect) -> Self {
        self.with_tree(self.tree.cropped(area))
    }

    /// Only the cells outside `area`.
    #[must_use]
    pub fn erased(&self, area: Rect) -> Self {
        self.with_tree(self.tree.erased(area))
    }

    /// Every cell moved. Those that leave the world are lost.
    #[must_use]
    pub fn translated(&self, dx: i64, dy: i64) -> Self {
        self.with_tree(self.tree.shifted(dx, dy).cropped(self.edges.area()))
    }

    /// The cells inside `area`, turned or mirrored so that the rectangle keeps its top left corner.
    #[must_use]
    pub fn transformed(&self, area: Rect, transform: Transform) -> Self {
        let min = area.min();
        let max = area.max();
        // Where the area's top left corner is once the tree has turned. A mirrored coordinate is -1 - x, or `!x`.
        let corner = match transform {
            Transform::FlipHorizontal => Point::new(!max.x, min.y),
            Transform::FlipVertical => Point::new(min.x, !max.y),
            Transform::RotateRight => Point::new(!max.y, min.x),
            Transform::RotateLeft => Point::new(min.y, !max.x),
        };
        self.with_tree(self.tree.cropped(area).transformed(transform))
            .translated(min.x - corner.x, min.y - corner.y)
    }

    /// This grid with the cells of `top` on it.
    pub(crate) fn overlaid(&self, top: &Self) -> Self {
        self.with_tree(self.tree.overlaid(&top.tree))
    }

    /// This grid with no cell where `other` has one.
    pub(crate) fn without(&self, other: &Self) -> Self {
        self.with_tree(self.tree.overlaid(&other.tree).toggled(&other.tree))
    }

    /// A live cell wherever this grid and `other` have different states.
    pub(crate) fn differences(&self, other: &Self) -> Self {
        self.with_tree(self.tree.differences(&other.tree))
    }

    /// The live cells as state 1, without any others.
    pub(crate) fn living(&self) -> Self {
        if !self.rule.has_many_states() {
            return self.clone();
        }
        self.with_tree(if self.rule.has_annotations() { self.tree.odd_states() } else { self.tree.living() })
    }

    /// The live cells that this grid has and `earlier` lacks, and those that only `earlier` has.
    pub(crate) fn births_and_deaths(&self, earlier: &Self) -> (u128, u128) {
        let now = self.living();
        let before = earlier.living();
        let either = now.overlaid(&before).population();
        (either - before.population(), either - now.population())
    }

    pub(in crate::life) fn with_tree(&self, tree: Tree) -> Self {
        Self { tree, rule: self.rule, edges: self.edges, generation: self.generation }
    }
}

#[cfg(feature = "game")]
impl Grid {
    /// Without the trails that cells have left under History or Super marks.
    pub(crate) fn without_envelope(&self) -> Self {
        self.with_states_mapped(|state| if self.rule.is_trail(state) { 0 } else { state })
    }

    /// Only the cells that may affect `area` in one generation, at a cost that follows the area.
    pub(in crate::life) fn influences_on(&self, area: Rect) -> Self {
        let world = self.edges.area();
        let reach = self.rule.reach();
        // Any cell near an edge may be seen across a seam.
        let inset = i64::from(reach);
        let is_all_rim = world.width().min(world.height()) <= 2 * u64::from(reach);
        let inside = Rect::spanning(world.min().offset(inset, inset), world.max().offset(-inset, -inset));
        let rim = if is_all_rim { self.clone() } else { self.erased(inside) };
        self.cropped(area.grown(reach)).overlaid(&rim)
    }
}
