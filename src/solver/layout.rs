//! Makes the model of a problem in one region.

use rustc_hash::{FxHashMap, FxHashSet};

use super::model::{Model, Pairs, Step, StepTable, Term};
use super::problem::Problem;
use super::question::Goal;
use super::region::{Region, block_around};
use super::searchers::Aim;
use super::sweep::{Sweep, Touch};
use super::symmetry::{PlacedSymmetry, Turn};
use crate::life::{Edges, Grid, Point, Rect, Velocity, tick};

/// What lies beyond the region.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Beyond {
    /// Dead cells, so whatever is found is an answer.
    Dead,
    /// Any cells at all, so if nothing is found there is no answer at any size.
    Anything,
}

pub(super) struct Layout<'a> {
    problem: &'a Problem,
    region: &'a Region,
    symmetry: PlacedSymmetry,
    beyond: Beyond,
    aim: Aim,
    sweep: Sweep,
    /// The region, in the order of the sweep.
    cells: Vec<Point>,
    /// For each generation, the cells at which a live one would touch a neighbour.
    crowded: Vec<Region>,
    terms: FxHashMap<(Point, u64), Term>,
    term_count: usize,
}

impl<'a> Layout<'a> {
    pub fn new(
        problem: &'a Problem,
        region: &'a Region,
        symmetry: PlacedSymmetry,
        beyond: Beyond,
        aim: Aim,
    ) -> Self {
        let sweep = Sweep::over(Rect::around(region.cells()).unwrap_or(problem.limit), problem);
        let mut cells: Vec<Point> = region.cells().collect();
        cells.sort_unstable_by_key(|&cell| sweep.key(cell));
        Self {
            problem,
            region,
            symmetry,
            beyond,
            aim,
            sweep,
            cells,
            crowded: crowded_cells(problem, region),
            terms: FxHashMap::default(),
            term_count: Term::FIRST_VARIABLE,
        }
    }

    /// Whether the neighbours take any of the region away.
    pub fn is_crowded(&self) -> bool {
        self.crowded.iter().any(|crowded| crowded.cells().any(|cell| self.region.contains(cell)))
    }

    pub fn into_model(mut self) -> Model {
        let question = &self.problem.question;
        let generations = question.generations();
        let mut places: Vec<_> = self
            .cells
            .iter()
            .flat_map(|&cell| (0..generations).map(move |generation| (cell, generation)))
            .collect();
        places.sort_by_key(|&(cell, generation)| self.sweep.key_at(cell, generation, generations));
        for (cell, generation) in places {
            self.term(cell, generation);
        }
        let steps = self.steps();
        let first = self.first_generation();
        let mut differences = Vec::new();
        if self.has_a_conflict() {
            // With no pairs, nothing can differ.
            differences.push(Pairs::new());
        }
        let mut ordered = Pairs::new();
        if self.beyond == Beyond::Dead {
            differences.extend(question.unlike.iter().filter_map(|earlier| self.difference_from(earlier)));
            if let Goal::Repeat { velocity, .. } = question.goal {
                differences.extend(self.conditions_of_repeating(velocity));
                ordered = self.mirror_order(velocity);
            }
        }
        let rule = question.pattern.rule();
        let tables = (0..=u128::from(rule.alternates()))
            .filter_map(|later| rule.for_one_cell(question.first_generation() ^ later))
            .map(|rule| StepTable::of(&rule))
            .collect();
        Model {
            term_count: self.term_count,
            margins: self.margins(),
            tables,
            steps,
            first,
            differences,
            ordered,
        }
    }

    /// The term of a cell on the board. The generation after the unknown ones is the goal.
    fn term(&mut self, cell: Point, generation: u64) -> Term {
        let question = &self.problem.question;
        if generation == question.generations() {
            return match question.goal {
                Goal::Parent { .. } => Term::constant(question.pattern.is_alive(cell)),
                Goal::Repeat { velocity, .. } => self.moved_term(cell, -velocity.dx, -velocity.dy, 0),
            };
        }
        if let Some(&term) = self.terms.get(&(cell, generation)) {
            return term;
        }
        let equals: Vec<Point> = self.symmetry.images(cell).chain([cell]).collect();
        let term = if equals.iter().any(|&equal| self.must_be_dead(equal, generation)) {
            Term::DEAD
        } else if equals.iter().any(|&equal| self.must_be_alive(equal, generation)) {
            Term::ALIVE
        } else {
            self.term_count += 1;
            Term(self.term_count as u32 - 1)
        };
        self.terms.extend(equals.into_iter().map(|equal| ((equal, generation), term)));
        term
    }

    fn moved_term(&mut self, cell: Point, dx: i64, dy: i64, generation: u64) -> Term {
        self.problem.moved(cell, dx, dy).map_or(Term::DEAD, |moved| self.term(moved, generation))
    }

    fn must_be_dead(&self, cell: Point, generation: u64) -> bool {
        let is_outside = match self.beyond {
            Beyond::Dead => !self.region.contains(cell),
            Beyond::Anything => !self.problem.limit.contains(cell),
        };
        if is_outside || self.crowded.get(generation as usize).is_some_and(|crowded| crowded.contains(cell)) {
            return true;
        }
        let Goal::Repeat { velocity, dead, .. } = &self.problem.question.goal else { return false };
        let would_leave = self.problem.moved(cell, velocity.dx, velocity.dy).is_none();
        generation == 0 && (would_leave || dead.as_ref().is_some_and(|dead| dead.is_alive(cell)))
    }

    fn must_be_alive(&self, cell: Point, generation: u64) -> bool {
        let question = &self.problem.question;
        generation == 0 && matches!(question.goal, Goal::Repeat { .. }) && question.pattern.is_alive(cell)
    }

    fn steps(&mut self) -> Vec<Step> {
        let question = &self.problem.question;
        let edges = self.problem.edges();
        let mut steps = Vec::new();
        let mut seen = FxHashSet::default();
        for cell in self.ruled_cells() {
            let block = block_around(cell, edges);
            for generation in 0..question.generations() {
                let terms = std::array::from_fn(|place| match block.get(place) {
                    Some(seen) => seen.map_or(Term::DEAD, |seen| self.term(seen, generation)),
                    None => self.term(cell, generation + 1),
                });
                let table = u8::from(question.pattern.rule().alternates() && generation % 2 == 1);
                if self.symmetry.is_none() || seen.insert((terms, table)) {
                    steps.push(Step { terms, table, is_in_even_row: cell.y % 2 == 0 });
                }
            }
        }
        steps
    }

    /// The cells at which the rule must hold: with dead cells beyond, all that can be alive at any time.
    fn ruled_cells(&self) -> Vec<Point> {
        let mut ruled = self.cells.clone();
        if self.beyond == Beyond::Dead {
            let edges = self.problem.edges();
            ruled.extend(self.cells.iter().flat_map(|&cell| block_around(cell, edges)).flatten());
            if let Goal::Repeat { velocity: Velocity { dx, dy, .. }, .. } = self.problem.question.goal {
                ruled.extend(self.cells.iter().filter_map(|&cell| self.problem.moved(cell, dx, dy)));
            }
        }
        ruled.sort_unstable_by_key(|&cell| self.sweep.key(cell));
        ruled.dedup();
        ruled
    }

    fn first_generation(&self) -> Vec<(Point, Term)> {
        let is_first =
            |&(&(_, generation), &term): &(&(Point, u64), &Term)| generation == 0 && term != Term::DEAD;
        let mut first: Vec<_> =
            self.terms.iter().filter(is_first).map(|(&(cell, _), &term)| (cell, term)).collect();
        first.sort_unstable_by_key(|&(cell, _)| self.sweep.key(cell));
        first
    }

    fn margins(&self) -> Vec<u32> {
        let mut margins = vec![0; self.term_count];
        let Some(bounds) = self.problem.question.pattern.bounds() else { return margins };
        for (&(cell, _), term) in self.terms.iter().filter(|(_, term)| term.is_variable()) {
            let nearest = bounds.nearest(cell);
            margins[term.index()] = cell.x.abs_diff(nearest.x).max(cell.y.abs_diff(nearest.y)) as u32;
        }
        margins
    }

    /// Whether some cell must be both alive and dead.
    fn has_a_conflict(&self) -> bool {
        self.cells.iter().any(|&cell| self.must_be_alive(cell, 0) && self.terms[&(cell, 0)] == Term::DEAD)
    }

    /// One that reaches beyond the region differs anyway.
    fn difference_from(&self, earlier: &Grid) -> Option<Pairs> {
        let is_inside = earlier.cells_in(Rect::EVERYTHING).all(|(cell, _)| self.region.contains(cell));
        let pair = |&cell: &Point| (self.terms[&(cell, 0)], Term::constant(earlier.is_alive(cell)));
        is_inside.then(|| self.cells.iter().map(pair).collect())
    }

    /// That something is alive, and that it comes back no sooner.
    fn conditions_of_repeating(&mut self, velocity: Velocity) -> Vec<Pairs> {
        let cells = self.cells.clone();
        let mut conditions = Vec::new();
        for Velocity { dx, dy, period } in self.problem.shorter_periods(velocity) {
            // A cell that is born outside the moved region is a difference too.
            let mut pairs = Pairs::new();
            for &cell in &cells {
                pairs.push((self.term(cell, 0), self.moved_term(cell, dx, dy, period)));
                if !self.problem.moved(cell, -dx, -dy).is_some_and(|from| self.region.contains(from)) {
                    pairs.push((Term::DEAD, self.term(cell, period)));
                }
            }
            conditions.push(pairs);
        }
        for Touch { cells, generations } in self.touches(velocity) {
            let places =
                cells.into_iter().flat_map(|cell| (0..generations).map(move |generation| (cell, generation)));
            conditions.push(places.map(|place| (self.terms[&place], Term::DEAD)).collect());
        }
        conditions
    }

    /// Whether nothing ties an answer to its place in the box.
    fn can_move_answers(&self) -> bool {
        let question = &self.problem.question;
        matches!(&question.goal, Goal::Repeat { dead, .. } if dead.as_ref().is_none_or(|dead| dead.population() == 0))
            && question.pattern.population() == 0
            && question.neighbours.is_none()
            && self.problem.edges() == Edges::PLANE
    }

    /// Where an answer has live cells, or can be moved and advanced until it has.
    fn touches(&self, velocity: Velocity) -> Vec<Touch> {
        let mut touches = Vec::new();
        if self.can_move_answers() {
            // Phases differ in their populations, and under some rules in their kind.
            let is_any_phase_first =
                self.aim == Aim::Any && !self.problem.question.pattern.rule().alternates();
            if self.symmetry.is_none() {
                touches = self.sweep.sides(velocity.period);
            }
            if is_any_phase_first && velocity.is_moving() {
                touches.push(self.sweep.front(self.problem.question.pattern.rule()));
            } else if is_any_phase_first && self.symmetry.is_none() {
                touches.push(self.sweep.first_line());
            }
        }
        if touches.is_empty() {
            touches.push(Touch { cells: self.cells.clone(), generations: 1 });
        }
        touches
    }

    /// Pairs each cell with its mirror image, if the image of an answer is one too.
    fn mirror_order(&self, velocity: Velocity) -> Pairs {
        let keeps_answers = |mirror: &Turn| {
            self.can_move_answers()
                && self.symmetry.is_none()
                && mirror.suits(self.problem.question.pattern.rule())
        };
        let Some(mirror) = self.sweep.mirror().filter(keeps_answers) else {
            return Pairs::new();
        };
        let pairs = self.cells.iter().flat_map(|&cell| {
            let image = mirror.apply_in(self.problem.limit, cell);
            (0..velocity.period).map(move |phase| (self.terms[&(cell, phase)], self.terms[&(image, phase)]))
        });
        pairs.filter(|(term, image)| term < image).collect()
    }
}

/// Two live cells that are three apart have no neighbour in common.
fn crowded_cells(problem: &Problem, region: &Region) -> Vec<Region> {
    let question = &problem.question;
    let Some(neighbours) = &question.neighbours else { return Vec::new() };
    let edges = problem.edges();
    let grown =
        |cells: &Region, distance| cells.grown(distance, edges, edges.area(), u64::MAX).unwrap_or_default();
    let within_reach = grown(region, question.generations() as u32 + 2);
    let mut near = neighbours.emptied().with_generation(question.first_generation());
    near.make_alive(within_reach.cells().filter(|&cell| neighbours.is_alive(cell)));
    std::iter::successors(Some(near), |near| Some(tick(near)))
        .take(question.generations() as usize)
        .map(|near| grown(&near.cells_in(Rect::EVERYTHING).map(|(cell, _)| cell).collect(), 2))
        .collect()
}
