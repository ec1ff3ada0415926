//! Lays a symmetry over a box, or says why it cannot be.

use super::answer::SolverError;
use super::question::{Goal, Question};
use crate::life::{Images, Point, Rect, Rule};

/// A turn or a mirror. The axes are swapped first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Turn {
    swaps: bool,
    flips_x: bool,
    flips_y: bool,
}

impl Turn {
    pub const LEFT_RIGHT: Self = Self { swaps: false, flips_x: true, flips_y: false };
    pub const TOP_BOTTOM: Self = Self { swaps: false, flips_x: false, flips_y: true };
    pub const DIAGONAL: Self = Self { swaps: true, flips_x: false, flips_y: false };
    pub const OTHER_DIAGONAL: Self = Self { swaps: true, flips_x: true, flips_y: true };
    const HALF: Self = Self { swaps: false, flips_x: true, flips_y: true };
    const QUARTER: Self = Self { swaps: true, flips_x: true, flips_y: false };
    const QUARTER_BACK: Self = Self { swaps: true, flips_x: false, flips_y: true };

    /// About the origin.
    pub const fn apply(self, cell: Point) -> Point {
        let Point { x, y } = if self.swaps { Point::new(cell.y, cell.x) } else { cell };
        Point::new(if self.flips_x { -x } else { x }, if self.flips_y { -y } else { y })
    }

    /// About the middle of `area`, which must be square if the axes are swapped.
    pub fn apply_in(self, area: Rect, cell: Point) -> Point {
        let corner = area.min();
        let turned = self.apply(cell.offset(-corner.x, -corner.y));
        let x = if self.flips_x { area.max().x } else { corner.x };
        let y = if self.flips_y { area.max().y } else { corner.y };
        turned.offset(x, y)
    }

    pub const fn fits(self, area: Rect) -> bool {
        !self.swaps || area.width() == area.height()
    }

    pub fn suits(self, rule: &Rule) -> bool {
        rule.is_same_when_turned(|cell| self.apply(cell))
    }
}

/// A symmetry about the middle of an area.
#[derive(Clone, Copy, Debug)]
pub(super) struct PlacedSymmetry {
    area: Rect,
    /// All but the one that changes nothing.
    turns: &'static [Turn],
}

impl PlacedSymmetry {
    /// Each way to lay the question's symmetry over `area`. One mirror can lie in two ways.
    pub fn all(question: &Question, area: Rect) -> Result<Vec<Self>, SolverError> {
        let mut placed = Vec::new();
        let mut fault = None;
        for &turns in ways_to_lie(question.symmetry.images) {
            let symmetry = Self { area, turns };
            match symmetry.fault(question) {
                None => placed.push(symmetry),
                // The way that came furthest says best what is wrong.
                found => fault = fault.max(found),
            }
        }
        match fault {
            Some(fault) if placed.is_empty() => Err(SolverError::Symmetry {
                code: question.symmetry.code,
                reason: fault.reason(&question.goal),
            }),
            _ => Ok(placed),
        }
    }

    pub const fn is_none(self) -> bool {
        self.turns.is_empty()
    }

    /// The cells that must be as `cell` is.
    pub fn images(self, cell: Point) -> impl Iterator<Item = Point> {
        self.turns.iter().map(move |turn| turn.apply_in(self.area, cell))
    }

    fn fault(self, question: &Question) -> Option<Fault> {
        let pattern = &question.pattern;
        if !self.turns.iter().all(|turn| turn.suits(pattern.rule())) {
            return Some(Fault::Rule);
        }
        if let Goal::Repeat { velocity, .. } = question.goal {
            let shift = Point::new(velocity.dx, velocity.dy);
            if self.turns.iter().any(|turn| turn.apply(shift) != shift) {
                return Some(Fault::Move);
            }
        }
        if !self.turns.iter().all(|turn| turn.fits(self.area)) {
            return Some(Fault::NotSquare);
        }
        let has_images = |(cell, _)| self.images(cell).all(|image| pattern.is_alive(image));
        if matches!(question.goal, Goal::Parent { .. }) && !pattern.cells_in(self.area).all(has_images) {
            return Some(Fault::Pattern);
        }
        self.fault_of_middle(question)
    }

    fn fault_of_middle(self, question: &Question) -> Option<Fault> {
        let is_even = |side: u64| i64::from(side.is_multiple_of(2));
        let even_sides = match self.turns {
            [] | [Turn::DIAGONAL | Turn::OTHER_DIAGONAL] => return None,
            [Turn::LEFT_RIGHT] => is_even(self.area.width()),
            [Turn::TOP_BOTTOM] => is_even(self.area.height()),
            _ => is_even(self.area.width()) + is_even(self.area.height()),
        };
        let wanted = question.symmetry.edge_x + question.symmetry.edge_y;
        let is_one_mirror = question.symmetry.images == Images::Mirror;
        let sides = match wanted {
            0 if is_one_mirror => "it needs an odd number of cells across its mirror",
            _ if is_one_mirror => "it needs an even number of cells across its mirror",
            0 => "it needs an odd width and an odd height",
            1 => "it needs one odd side and one even side",
            _ => "it needs an even width and an even height",
        };
        (even_sides != wanted).then_some(Fault::Sides(sides))
    }
}

/// What lacks a symmetry, in the order in which that is checked.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fault {
    Rule,
    Move,
    NotSquare,
    Pattern,
    Sides(&'static str),
}

impl Fault {
    const fn reason(self, goal: &Goal) -> &'static str {
        match (self, goal) {
            (Self::Rule, _) => "the rule does not have it",
            (Self::Move, _) => "it would change the direction of the move",
            (Self::NotSquare, Goal::Repeat { .. }) => "the box is not square",
            (Self::NotSquare | Self::Pattern, _) => "the pattern does not have it",
            (Self::Sides(reason), _) => reason,
        }
    }
}

const fn ways_to_lie(images: Images) -> &'static [&'static [Turn]] {
    match images {
        Images::None => &[&[]],
        Images::HalfTurn => &[&[Turn::HALF]],
        Images::QuarterTurns => &[&[Turn::HALF, Turn::QUARTER, Turn::QUARTER_BACK]],
        Images::Mirror => &[&[Turn::TOP_BOTTOM], &[Turn::LEFT_RIGHT]],
        Images::TwoMirrors => &[&[Turn::HALF, Turn::TOP_BOTTOM, Turn::LEFT_RIGHT]],
        Images::Diagonal => &[&[Turn::DIAGONAL], &[Turn::OTHER_DIAGONAL]],
        Images::TwoDiagonals => &[&[Turn::HALF, Turn::DIAGONAL, Turn::OTHER_DIAGONAL]],
        Images::All => &[&[
            Turn::HALF,
            Turn::QUARTER,
            Turn::QUARTER_BACK,
            Turn::TOP_BOTTOM,
            Turn::LEFT_RIGHT,
            Turn::DIAGONAL,
            Turn::OTHER_DIAGONAL,
        ]],
    }
}
