//! The objects that have been met under one rule, by their shape.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::apgcode::{apgcode_of, oversized_code, shape_hash};
use super::names::name_of;
use super::object::{Code, Form};
use super::orbit::Orbit;
use super::shape::Shape;
use super::split::split;
use super::stepper::Stepper;
use crate::analysis::error::AnalysisError;
use crate::life::{Grid, Point};

/// With more shapes than this it begins again, so that its memory is bounded.
const MOST_SHAPES: usize = 50_000;

/// One of the objects that a shape splits into.
#[derive(Clone)]
pub(super) struct Part {
    pub form: Arc<Form>,
    /// From the shape's origin to the form's.
    pub offset: Point,
}

/// Keep one for a series of surveys, since working an object out costs a hundred times as much as finding it here.
pub(crate) struct Catalogue {
    pub(super) stepper: Stepper,
    /// Whether the rule's odd generations differ, and these shapes are of odd ones.
    is_for_odd_generations: bool,
    shapes: FxHashMap<Shape, Arc<[Part]>>,
}

impl Catalogue {
    /// An empty one, for the rule and generation of `world`.
    pub fn new(world: &Grid) -> Self {
        Self {
            stepper: Stepper::new(world.rule(), world.generation()),
            is_for_odd_generations: is_at_odd_generation(world),
            shapes: FxHashMap::default(),
        }
    }

    /// Begins again, unless what it knows holds in this world.
    pub(super) fn prepare_for(&mut self, world: &Grid) {
        let holds =
            self.stepper.rule() == world.rule() && self.is_for_odd_generations == is_at_odd_generation(world);
        if !holds || self.shapes.len() > MOST_SHAPES {
            *self = Self::new(world);
        }
    }

    pub(super) fn get(&self, shape: &Shape) -> Option<Arc<[Part]>> {
        self.shapes.get(shape).cloned()
    }

    /// Splits a periodic shape into its objects, and remembers them.
    pub(super) fn learn(&mut self, orbit: Orbit) -> Arc<[Part]> {
        let shape = orbit.phases[0].clone();
        let parts: Arc<[Part]> = match self.parts_of(&orbit) {
            Some(parts) => parts.into(),
            None => Arc::new([Part { form: self.form_of(orbit), offset: Point::default() }]),
        };
        self.shapes.insert(shape, Arc::clone(&parts));
        parts
    }

    /// `None` if it is all one object.
    fn parts_of(&mut self, orbit: &Orbit) -> Option<Vec<Part>> {
        let pieces = split(orbit, &self.stepper);
        if pieces.len() < 2 {
            return None;
        }
        let mut all = Vec::new();
        for piece in pieces {
            let piece = self.stepper.cluster_of(piece.cells())?;
            let parts = match self.get(&piece.shape) {
                Some(parts) => parts,
                None => self.learn(Orbit::of_periodic(&piece.shape, &self.stepper, orbit.phases.len())?),
            };
            for Part { form, offset } in parts.iter().cloned() {
                all.push(Part { form, offset: piece.origin.offset(offset.x, offset.y) });
            }
        }
        Some(all)
    }

    fn form_of(&self, orbit: Orbit) -> Arc<Form> {
        let rule = self.stepper.rule();
        let apgcode = apgcode_of(&orbit, &self.stepper);
        let name = apgcode.as_ref().ok().and_then(|apgcode| name_of(apgcode, rule));
        let code = match apgcode {
            Ok(apgcode) => Code::Apgcode(apgcode),
            Err(AnalysisError::TooLarge) => Code::Apgcode(oversized_code(&orbit)),
            Err(_) => Code::Shape(shape_hash(&orbit, &self.stepper)),
        };
        Form::new(orbit, *rule, code, name)
    }
}

impl Default for Catalogue {
    fn default() -> Self {
        Self::new(&Grid::default())
    }
}

fn is_at_odd_generation(world: &Grid) -> bool {
    world.rule().alternates() && world.generation() % 2 == 1
}
