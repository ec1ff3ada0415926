//! One periodic object on a grid, and where it will be.

use std::sync::Arc;

use super::kind::Kind;
use super::orbit::Orbit;
use super::shape::{Cell, Shape};
use crate::life::{Edges, Grid, Point, Rect, Rule, Velocity};

/// What objects of one kind share, whatever their phase and orientation.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Code {
    Apgcode(String),
    /// There is no agreed apgcode, so this is a hash of its cells.
    Shape(u64),
    /// One of the library's guns, which is known by its name.
    Gun,
}

/// An object in one phase and orientation, wherever it lies.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Form {
    orbit: Orbit,
    /// The rectangle that holds every phase.
    envelope: Rect,
    rule: Rule,
    code: Code,
    name: Option<&'static str>,
}

impl Form {
    pub fn new(orbit: Orbit, rule: Rule, code: Code, name: Option<&'static str>) -> Arc<Self> {
        Arc::new(Self { envelope: orbit.envelope(), orbit, rule, code, name })
    }
}

/// One object on a grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Object {
    pub(super) form: Arc<Form>,
    /// Where its form's origin was at the generation when it was seen.
    pub(super) origin: Point,
    pub(super) seen_at: u128,
}

impl Object {
    /// A gun has none, and nor has an object under a rule with no agreed apgcodes.
    pub fn apgcode(&self) -> Option<&str> {
        match &self.form.code {
            Code::Apgcode(apgcode) => Some(apgcode),
            Code::Shape(_) | Code::Gun => None,
        }
    }

    pub fn name(&self) -> Option<&'static str> {
        self.form.name
    }

    pub fn velocity(&self) -> Velocity {
        self.form.orbit.velocity
    }

    pub fn kind(&self) -> Kind {
        if self.form.code == Code::Gun { Kind::Gun } else { Kind::of_periodic(self.velocity()) }
    }

    pub fn is_spaceship(&self) -> bool {
        self.velocity().is_moving()
    }

    /// Whether the two are the same but for their places, phases and orientations.
    pub fn is_like(&self, other: &Self) -> bool {
        self.sort_key() == other.sort_key()
    }

    pub(super) fn sort_key(&self) -> (Option<&'static str>, &Code) {
        (self.form.name, &self.form.code)
    }

    /// How many columns and rows away its cells are felt.
    pub fn reach(&self) -> u32 {
        self.form.rule.reach()
    }

    /// Its name, or else what sort of thing it is.
    #[cfg(feature = "game")]
    pub fn title(&self) -> String {
        let velocity = self.velocity();
        match (self.name(), self.kind()) {
            (Some(name), _) => name.into(),
            (None, Kind::Spaceship) => {
                format!("Spaceship, {}", velocity.speed_on(crate::life::Lattice::of(&self.form.rule)))
            }
            (None, Kind::StillLife) => format!("Still life of {}", self.population_at(self.seen_at)),
            (None, _) => format!("Oscillator, period {}", velocity.period),
        }
    }

    /// The generation at which it was found.
    pub fn seen_at(&self) -> u128 {
        self.seen_at
    }

    /// Its cells at any generation if nothing disturbs it, before any wrapping.
    pub fn cells_at(&self, generation: u128) -> impl Iterator<Item = Cell> {
        let phase = self.phase_at(generation);
        phase.shape.cells_at(phase.origin)
    }

    /// Likewise, without their states.
    pub fn places_at(&self, generation: u128) -> impl Iterator<Item = Point> {
        self.cells_at(generation).map(|(place, _)| place)
    }

    /// Its cells at the generation of `world`, wrapped round its edges.
    pub fn cells_on(&self, world: &Grid) -> impl Iterator<Item = Cell> {
        let edges = world.edges();
        self.cells_at(world.generation())
            .filter_map(move |(place, state)| Some((edges.resolve(place)?, state)))
    }

    pub fn population_at(&self, generation: u128) -> u64 {
        self.phase_at(generation).shape.len() as u64
    }

    /// The rectangle that it keeps to for the period in which this generation lies, before any wrapping.
    pub fn envelope_at(&self, generation: u128) -> Rect {
        let Point { x, y } = self.phase_at(generation).origin;
        self.form.envelope.translated(x, y)
    }

    /// The same, for the period in which it was found.
    pub fn envelope(&self) -> Rect {
        self.envelope_at(self.seen_at)
    }

    /// The object alone on the plane, in a phase with the fewest cells.
    pub fn picture(&self) -> Grid {
        let phases = (0..).zip(&self.form.orbit.phases);
        let mut picture = Grid::new(self.form.rule, Edges::PLANE);
        if let Some((steps, phase)) = phases.min_by_key(|(_, phase)| phase.len()) {
            picture.set_cells(phase.cells());
            if self.form.rule.alternates() {
                picture = picture.with_generation(self.seen_at.wrapping_add(steps) % 2);
            }
        }
        picture
    }

    /// Whether all its cells are where they should be on this grid, which may be of any generation and have marks.
    pub fn is_on(&self, grid: &Grid) -> bool {
        let rule = grid.rule();
        let edges = grid.edges();
        let is_there = |(place, state): Cell| {
            let found = edges.resolve(place).map_or(0, |place| grid.state(place));
            rule.unannotated_state(found) == state
        };
        self.cells_at(grid.generation()).all(is_there)
    }

    /// Where it is on this grid: a spaceship's cells now, or all that any other object covers.
    pub fn area_on(&self, grid: &Grid) -> Rect {
        let mut area = self.envelope();
        if self.is_spaceship() {
            area = Rect::around(self.places_at(grid.generation())).unwrap_or(area);
        }
        let centre = area.centre();
        let wrapped = grid.edges().resolve(centre).unwrap_or(centre);
        Rect::at(area.min().offset(wrapped.x - centre.x, wrapped.y - centre.y), area.width(), area.height())
    }

    fn phase_at(&self, generation: u128) -> Phase<'_> {
        let Velocity { dx, dy, period } = self.velocity();
        let phases = &self.form.orbit.phases;
        if period == 1 && !self.is_spaceship() {
            return Phase { shape: &phases[0], origin: self.origin };
        }
        // It is negative for a generation before the one at which it was seen.
        let elapsed = generation.wrapping_sub(self.seen_at) as i128;
        let periods = match i64::try_from(elapsed) {
            Ok(elapsed) if period.is_power_of_two() => (elapsed >> period.trailing_zeros()).into(),
            Ok(elapsed) => elapsed.div_euclid(period as i64).into(),
            // This division is far slower.
            Err(_) => elapsed.div_euclid(period.into()),
        };
        let steps = elapsed.wrapping_sub(periods.wrapping_mul(period.into()));
        let periods = periods.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        let origin = self.origin.offset(periods.saturating_mul(dx), periods.saturating_mul(dy));
        Phase { shape: &phases[steps as usize], origin }
    }
}

/// An object's shape at one generation, and where its origin is then.
struct Phase<'a> {
    shape: &'a Shape,
    origin: Point,
}
