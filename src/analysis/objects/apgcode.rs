//! The code that is the same for an object in every phase and orientation, such as `xq4_153` for the glider.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::orbit::{MOST_CELLS_IN_ALL_PHASES, Orbit};
use super::shape::{Cell, Shape};
use super::stepper::Stepper;
use crate::analysis::error::AnalysisError;
use crate::format::spell_apgcode;
use crate::life::{Lattice, Orientation, Rect, Rule, Uncoded};

/// No apgcode is worked out for an object with a longer side.
const LONGEST_CODED_SIDE: u64 = 4096;

/// Why not every object has an apgcode under this rule.
pub(crate) fn why_no_apgcodes(rule: &Rule) -> Option<AnalysisError> {
    rule.uncoded().map(|uncoded| match uncoded {
        Uncoded::StatesOfItsOwn => AnalysisError::TooManyStates,
        Uncoded::Walls => AnalysisError::Walls,
        Uncoded::FixedCells => AnalysisError::Investigator,
        Uncoded::Neighbourhood => AnalysisError::LongRange,
    })
}

/// The shortest code of any phase in any orientation that the rule allows, and of those the first in the alphabet.
pub(in crate::analysis) fn apgcode_of(orbit: &Orbit, stepper: &Stepper) -> Result<String, AnalysisError> {
    // An object with no marked cell in it is one of the rule without marks.
    let rule = if orbit.has_only_live_cells() { stepper.rule().without_marks() } else { *stepper.rule() };
    if let Some(reason) = why_no_apgcodes(&rule) {
        return Err(reason);
    }
    let envelope = orbit.envelope();
    let cells: usize = orbit.phases.iter().map(Shape::len).sum();
    if cells > MOST_CELLS_IN_ALL_PHASES || envelope.longer_side() > LONGEST_CODED_SIDE {
        return Err(AnalysisError::TooLarge);
    }
    let codes = images(orbit, stepper, stepper.symmetries()).map(|cells| spell_apgcode(&cells, &rule));
    let best = codes.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b))).unwrap_or_default();
    Ok(format!("x{}_{best}", prefix(orbit)))
}

/// What stands for the apgcode of an object that is too large to have one.
pub(super) fn oversized_code(orbit: &Orbit) -> String {
    format!("ov_{}", prefix(orbit))
}

/// A number that is the same for an object in every phase and orientation, to tell apart those with no apgcode.
pub(super) fn shape_hash(orbit: &Orbit, stepper: &Stepper) -> u64 {
    let hash = |cells: Vec<Cell>| {
        let corner = Rect::around(cells.iter().map(|&(place, _)| place)).map(Rect::min).unwrap_or_default();
        let from_corner = cells.into_iter().map(|(place, state)| (place.offset(-corner.x, -corner.y), state));
        FxBuildHasher.hash_one((prefix(orbit), Shape::of(from_corner)))
    };
    let orientations = Orientation::all(Lattice::of(stepper.rule()));
    images(orbit, stepper, &orientations).map(hash).min().unwrap_or(0)
}

/// The cells of each phase in each orientation. Where a rule inverts odd generations, only the even ones count.
fn images(orbit: &Orbit, stepper: &Stepper, orientations: &[Orientation]) -> impl Iterator<Item = Vec<Cell>> {
    let phases = orbit.phases.iter().enumerate().filter(|&(steps, _)| stepper.is_as_at_the_start(steps));
    phases.flat_map(move |(_, phase)| {
        let turned =
            |way: &Orientation| phase.cells().map(|(place, state)| (way.apply(place), state)).collect();
        orientations.iter().map(turned)
    })
}

/// The kind and number with which an apgcode begins, after the `x`.
fn prefix(orbit: &Orbit) -> String {
    let period = orbit.velocity.period;
    if orbit.velocity.is_moving() {
        format!("q{period}")
    } else if period == 1 {
        format!("s{}", orbit.phases[0].len())
    } else {
        format!("p{period}")
    }
}
