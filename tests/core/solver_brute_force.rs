//! Holds found, none and fewest to a trial of every first generation, for each kind of rule, edge and symmetry.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use petri::search::SoupSymmetry;
use petri::solver::{Answer, Budget, Goal, Method, Problem, Question, Room, SolverError};
use petri::{Edges, Grid, Point, Rect, Rule, Velocity, advance};

use crate::oracle::{PlainRule, seen_at};

/// In each, `w` and `h` stand for the width and the height.
const BOARDS: [&str; 9] = ["", "Pw,h", "Tw,h", "T0,h", "Tw,h+1", "Kw*,h", "Kw,h*+1", "Cw,h", "Sw"];
const MOST_FREE_CELLS: usize = 13;

type Cells = BTreeSet<Point>;
/// Takes twice a cell's distance from the middle to that of its image.
type Turn = fn(i64, i64) -> (i64, i64);

const HALF: Turn = |x, y| (-x, -y);
const QUARTER: Turn = |x, y| (-y, x);
const ACROSS: Turn = |x, y| (-x, y);
const DOWN: Turn = |x, y| (x, -y);
const DIAGONAL: Turn = |x, y| (y, x);
const OTHER_DIAGONAL: Turn = |x, y| (-y, -x);

/// A size that suits a symmetry, and the turns that make it in each way that it can lie.
fn shape_of(name: &str, random: &mut Rng) -> ((u64, u64), Vec<Vec<Turn>>) {
    match name {
        "C1" => ([(3, 3), (4, 3), (3, 4), (2, 5), (1, 4)][random.usize(..5)], vec![vec![]]),
        "C2_1" => ((5, 3), vec![vec![HALF]]),
        "C2_2" => ([(4, 5), (5, 4)][random.usize(..2)], vec![vec![HALF]]),
        "C2_4" => ((4, 4), vec![vec![HALF]]),
        "C4_1" => ((5, 5), vec![vec![QUARTER]]),
        "C4_4" => ((6, 6), vec![vec![QUARTER]]),
        "D2_+1" => ([(3, 4), (4, 3), (3, 5)][random.usize(..3)], vec![vec![ACROSS], vec![DOWN]]),
        "D2_+2" => ([(3, 4), (4, 3), (4, 4)][random.usize(..3)], vec![vec![ACROSS], vec![DOWN]]),
        "D2_x" => ((4, 4), vec![vec![DIAGONAL], vec![OTHER_DIAGONAL]]),
        "D4_+1" => ((5, 5), vec![vec![ACROSS, DOWN]]),
        "D4_+2" => ([(4, 5), (5, 6)][random.usize(..2)], vec![vec![ACROSS, DOWN]]),
        "D4_+4" => ((6, 4), vec![vec![ACROSS, DOWN]]),
        "D4_x1" => ((5, 5), vec![vec![DIAGONAL, OTHER_DIAGONAL]]),
        "D4_x4" => ((6, 6), vec![vec![DIAGONAL, OTHER_DIAGONAL]]),
        "D8_1" => ((7, 7), vec![vec![QUARTER, DIAGONAL]]),
        _ => ((6, 6), vec![vec![QUARTER, DIAGONAL]]),
    }
}

fn orbit(cell: Point, about: Rect, turns: &[Turn]) -> Cells {
    let middle = Point::new(about.min().x + about.max().x, about.min().y + about.max().y);
    let image = |cell: Point, turn: &Turn| {
        let (x, y) = turn(2 * cell.x - middle.x, 2 * cell.y - middle.y);
        Point::new(i64::midpoint(x, middle.x), i64::midpoint(y, middle.y))
    };
    let mut cells = Cells::from([cell]);
    for _ in 0..4 {
        cells.extend(
            cells.clone().into_iter().flat_map(|cell| turns.iter().map(move |turn| image(cell, turn))),
        );
    }
    cells
}

/// A rule that is Life-like, isotropic or hexagonal. One in five has birth on no neighbours.
fn random_rule(family: usize, random: &mut Rng) -> PlainRule {
    let birth = random.u16(..512) & !3 | u16::from(random.u8(..5) == 0);
    match family {
        0 if random.bool() => PlainRule::life(),
        0 => PlainRule::from_counts(birth, random.u16(..512), 0b111_101_111, 2),
        1 => PlainRule::from_counts(birth, random.u16(..512), 0b110_101_011, 2),
        _ => {
            let mut rule = PlainRule::life();
            for _ in 0..12 {
                let block = random.usize(1..512);
                let is_alive_next = random.bool();
                let mut image = block;
                for _ in 0..4 {
                    image = turned_block(image, QUARTER);
                    rule.table[image] = is_alive_next;
                    rule.table[turned_block(image, ACROSS)] = is_alive_next;
                }
            }
            rule
        }
    }
}

fn turned_block(block: usize, turn: Turn) -> usize {
    let moved = |bit: i64| {
        let (x, y) = turn(1 - bit % 3, 1 - bit / 3);
        (block >> bit & 1) << (4 - 3 * y - x)
    };
    (0..9).map(moved).sum()
}

/// The room and the cells around it, as the bits of a number.
struct Universe<'a> {
    rule: &'a PlainRule,
    bits: BTreeMap<Point, u128>,
    /// For each cell, its bit and those of the nine that it sees.
    blocks: Vec<(u128, [u128; 9])>,
}

impl<'a> Universe<'a> {
    fn new(rule: &'a PlainRule, edges: Edges, room: Rect) -> Self {
        let cells = room.grown(1).intersection(edges.area()).unwrap().points();
        let bits: BTreeMap<Point, u128> = cells.zip(0..).map(|(cell, index)| (cell, 1 << index)).collect();
        let block = |cell: Point| {
            let seen =
                |place: usize| seen_at(edges, cell.x + place as i64 % 3 - 1, cell.y + place as i64 / 3 - 1);
            std::array::from_fn(|place| seen(place).and_then(|seen| bits.get(&seen).copied()).unwrap_or(0))
        };
        let blocks = bits.iter().map(|(&cell, &bit)| (bit, block(cell))).collect();
        Self { rule, bits, blocks }
    }

    fn of(&self, cells: impl IntoIterator<Item = Point>) -> Option<u128> {
        cells.into_iter().map(|cell| self.bits.get(&cell)).sum()
    }

    fn cells(&self, state: u128) -> impl Iterator<Item = Point> {
        self.bits.iter().filter(move |(_, bit)| state & **bit != 0).map(|(cell, _)| *cell)
    }

    fn next(&self, state: u128, generation: u128) -> u128 {
        let is_alive = |bit: &u128| (state & bit != 0) != self.rule.is_inverted(generation);
        let lives = |block: &[u128; 9]| {
            let block = block.iter().fold(0, |block, bit| block * 2 + usize::from(is_alive(bit)));
            self.rule.table[block] != self.rule.is_inverted(generation + 1)
        };
        self.blocks.iter().filter(|(_, block)| lives(block)).map(|(bit, _)| bit).sum()
    }
}

struct Case {
    rule: PlainRule,
    question: Question,
    room: Rect,
    /// What the symmetry is about.
    middle: Rect,
    ways: Vec<Vec<Turn>>,
}

fn live_cells(grid: &Grid) -> impl Iterator<Item = Point> {
    grid.cells_in(Rect::EVERYTHING).map(|(cell, _)| cell)
}

impl Case {
    fn random(symmetry: SoupSymmetry, board: &str, family: usize, random: &mut Rng) -> Option<Self> {
        let ((width, height), ways) = shape_of(&symmetry.to_string(), random);
        let height = if board == "Sw" && ways[0].is_empty() { width } else { height };
        if board == "Sw" && width != height {
            return None;
        }
        let edges: Edges =
            board.replace('w', &width.to_string()).replace('h', &height.to_string()).parse().unwrap();
        let rule = random_rule(family, random);
        let area = Rect::at((0, 0), width, height);
        let empty =
            Grid::new(rule.spelling().parse::<Rule>().unwrap(), edges).with_generation(random.u128(4..6));
        let turns = ways[random.usize(..ways.len())].clone();
        let scatter = |count: usize, random: &mut Rng| {
            let mut grid = empty.clone();
            let cells = random.choose_multiple(area.points(), count);
            grid.make_alive(cells.into_iter().flat_map(|cell| orbit(cell, area, &turns)));
            grid
        };
        let mut room = area;
        let mut middle = area;
        let (pattern, goal) = if random.bool() {
            let generations = random.u64(1..3);
            let seed = scatter(random.usize(2..6), random);
            let later = advance(&seed, generations.into()).unwrap();
            let pattern = if random.u8(..4) == 0 { seed } else { later };
            middle = pattern.bounds()?;
            let margin = u32::from(area.union(middle.grown(1)) == area);
            room = middle.grown(margin);
            if edges.height().is_some() {
                let columns = edges.board().unwrap_or(room);
                room = Rect::at((columns.min().x, 0), columns.width(), height);
            }
            (pattern, Goal::Parent { generations, margin: Some(margin) })
        } else {
            let (dx, dy) = [(0, 0), (0, 0), (0, 0), (1, 0), (0, -1), (1, 1)][random.usize(..6)];
            let velocity = Velocity { dx, dy, period: [1, 2, 2, 3, 4][random.usize(..5)] };
            let dead = Some(scatter(random.usize(..3) / 2, random));
            (scatter(random.usize(..3) / 2, random), Goal::Repeat { velocity, room: Room::Box(area), dead })
        };
        let question = Question { symmetry: symmetry.into(), ..Question::new(pattern, goal) };
        let mut case = Self { rule, question, room, middle, ways };
        let ways = case.ways.iter().filter(|turns| case.can_have(turns, &symmetry.to_string()));
        case.ways = ways.cloned().collect();
        Some(case)
    }

    fn can_have(&self, turns: &[Turn], name: &str) -> bool {
        let [width, height] = [self.middle.width(), self.middle.height()].map(|side| side as i64);
        let suits = |turn: &Turn| {
            let (turned_width, _) = turn(width, height);
            let keeps_rule =
                (0..512).all(|block| self.rule.table[block] == self.rule.table[turned_block(block, *turn)]);
            let keeps_goal = match self.question.goal {
                Goal::Repeat { velocity: Velocity { dx, dy, .. }, .. } => turn(dx, dy) == (dx, dy),
                Goal::Parent { .. } => live_cells(&self.question.pattern)
                    .flat_map(|cell| orbit(cell, self.middle, turns))
                    .all(|image| self.question.pattern.is_alive(image)),
            };
            turned_width.abs() == width && keeps_rule && keeps_goal
        };
        let even = |side: i64| usize::from(side % 2 == 0);
        let suffix = match name {
            "C1" | "D2_x" => "",
            "D2_+1" | "D2_+2" => ["1", "2"][even(if turns[0](1, 0).0 == 1 { height } else { width })],
            _ => ["1", "2", "4"][even(width) + even(height)],
        };
        turns.iter().all(suits) && name.ends_with(suffix)
    }

    /// The fewest cells of any answer. The outer `None` means that there are too many to try.
    #[expect(clippy::option_option, reason = "each level is explained")]
    fn fewest(&self) -> Option<Option<u32>> {
        if self.room.grown(1).area() > 128 {
            return None;
        }
        let universe = Universe::new(&self.rule, self.question.pattern.edges(), self.room);
        let mut fewest = Vec::new();
        for turns in &self.ways {
            let orbits = self.room.points().map(|cell| orbit(cell, self.middle, turns));
            let inside = orbits.filter(|orbit| orbit.iter().all(|&cell| self.room.contains(cell)));
            let orbits: BTreeSet<u128> = inside.map(|orbit| universe.of(orbit).unwrap()).collect();
            if orbits.len() > MOST_FREE_CELLS {
                return None;
            }
            let is_allowed =
                |state: u128| orbits.iter().filter(|&orbit| state & orbit == *orbit).sum::<u128>() == state;
            let firsts = orbits.iter().fold(vec![0], |firsts, orbit| {
                firsts.iter().flat_map(|first| [*first, first | orbit]).collect::<Vec<u128>>()
            });
            let answers = firsts.into_iter().filter(|&first| self.is_answer(&universe, first, is_allowed));
            fewest.extend(answers.map(u128::count_ones).min());
        }
        Some(fewest.into_iter().min())
    }

    fn is_answer(&self, universe: &Universe, first: u128, is_allowed: impl Fn(u128) -> bool) -> bool {
        let pattern = &self.question.pattern;
        let (count, start) = match self.question.goal {
            Goal::Parent { generations, .. } => (generations, pattern.generation() - u128::from(generations)),
            Goal::Repeat { velocity, .. } => (velocity.period, pattern.generation()),
        };
        let mut phases = vec![first];
        for generation in start..start + u128::from(count) {
            let last = phases[phases.len() - 1];
            if !is_allowed(last) {
                return false;
            }
            phases.push(universe.next(last, generation));
        }
        let Goal::Repeat { velocity: Velocity { dx, dy, period }, dead, .. } = &self.question.goal else {
            return universe.of(live_cells(pattern)) == phases.last().copied();
        };
        let edges = pattern.edges();
        let is_twisted = edges.to_string().starts_with(['K', 'C', 'S']);
        let comes_back = |parts: i64| {
            let moved = |cell: Point| {
                let to = cell.offset(dx / parts, dy / parts);
                seen_at(edges, to.x, to.y).filter(|&seen| seen == to || !is_twisted)
            };
            let later = *period as usize / parts as usize;
            let cells: Option<Cells> = universe.cells(first).map(moved).collect();
            [*dx, *dy, *period as i64].iter().all(|whole| whole % parts == 0)
                && self.rule.is_inverted(0) == self.rule.is_inverted(later as u128)
                && cells.and_then(|cells| universe.of(cells)) == Some(phases[later])
        };
        let is_alive = |cell| first & universe.bits[&cell] != 0;
        first != 0
            && comes_back(1)
            && !(2..=*period as i64).any(comes_back)
            && live_cells(pattern).all(is_alive)
            && !dead.iter().flat_map(live_cells).any(is_alive)
    }

    /// Returns whether there is an answer, unless the question is refused or too large.
    fn check(&self, random: &mut Rng) -> Option<bool> {
        let problem = |wants_fewest| Problem::new(Question { wants_fewest, ..self.question.clone() });
        match problem(false) {
            Err(SolverError::OddPeriod(_)) => return None,
            Err(SolverError::Symmetry { .. }) if self.ways.is_empty() => return None,
            outcome => {
                assert!(outcome.is_ok() && !self.ways.is_empty(), "{outcome:?} for {:?}", self.question);
            }
        }
        let fewest = self.fewest()?;
        let mut methods = vec![(None, random.bool()), (Some(Method::Cores), true)];
        methods
            .extend([Method::Descent, Method::Backtracking].map(|method| (Some(method), random.u8(..3) > 0)));
        for (only, wants_fewest) in methods {
            let threads = random.usize(1..4).try_into().unwrap();
            let budget = Budget { only, threads, seed: random.u64(..2), ..Budget::default() };
            let answer = problem(wants_fewest).unwrap().solve(budget, |_| true);
            let is_right = match (&answer, fewest) {
                (Ok(Answer::None(_)), None) => true,
                (Ok(Answer::Found { cells, is_fewest }), Some(fewest)) => {
                    *is_fewest == wants_fewest && (cells.population() == fewest.into() || !wants_fewest)
                }
                _ => false,
            };
            assert!(is_right, "{only:?} gave {answer:?}, and not {fewest:?}, for {:?}", self.question);
        }
        Some(fewest.is_some())
    }
}

/// Each kind of rule, edge and symmetry must have met both outcomes.
#[test]
fn found_none_and_fewest_agree_with_brute_force() {
    let mut random = Rng::with_seed(23);
    let mut outcomes = BTreeMap::<String, BTreeSet<bool>>::new();
    for symmetry in SoupSymmetry::all() {
        let rounds = if symmetry == SoupSymmetry::default() { 8 } else { 1 };
        for (board, family) in
            BOARDS.into_iter().flat_map(|board| (0..3 * rounds).map(move |n| (board, n % 3)))
        {
            let case = Case::random(symmetry, board, family, &mut random);
            let outcome = case.and_then(|case| case.check(&mut random));
            for kind in [format!("symmetry {symmetry}"), format!("board {board}"), format!("family {family}")]
            {
                outcomes.entry(kind).or_default().extend(outcome);
            }
        }
    }
    assert!(outcomes.values().all(|seen| seen.len() == 2), "{outcomes:?}");
}
