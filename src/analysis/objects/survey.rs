//! The objects on a grid, and their numbers by kind.

use std::cmp::Reverse;

use super::kind::Kind;
use super::object::Object;
use super::shape::Cell;
use crate::life::{Grid, Rect};

/// What a grid holds at one generation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Survey {
    pub(crate) objects: Vec<Object>,
    /// The cells that are no part of any object.
    pub(crate) loose: Vec<Cell>,
}

/// The number of objects of one kind.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Their apgcode, if there is an agreed one. A gun has none, and a vast object only a code such as `ov_p30`.
    pub apgcode: Option<String>,
    /// Their name, if they are known objects of Life.
    pub name: Option<String>,
    /// How many there are.
    pub count: usize,
    /// Whether they are still lifes, oscillators, spaceships or guns.
    pub kind: Kind,
    /// Their period.
    pub period: u64,
    /// One of them alone on the plane, if they have neither apgcode nor name, and so are counted by shape.
    pub shape: Option<Grid>,
}

impl Survey {
    /// The number of objects of each kind, the commonest first.
    pub fn tallies(&self) -> Vec<Tally> {
        let tally = |members: Vec<&Object>| {
            let first = members[0];
            let is_by_shape = first.apgcode().is_none() && first.name().is_none();
            Tally {
                apgcode: first.apgcode().map(String::from),
                name: first.name().map(String::from),
                count: members.len(),
                kind: first.kind(),
                period: first.velocity().period,
                shape: is_by_shape.then(|| first.picture()),
            }
        };
        self.by_kind().into_iter().map(tally).collect()
    }

    /// These objects and nothing else.
    pub(crate) fn of_objects(objects: Vec<Object>) -> Self {
        Self { objects, loose: Vec::new() }
    }

    /// Whether every cell is part of an object.
    pub(crate) fn is_complete(&self) -> bool {
        self.loose.is_empty()
    }

    /// The object, if there is one and nothing else.
    pub(crate) fn only_object(&self) -> Option<&Object> {
        match &self.objects[..] {
            [only] if self.is_complete() => Some(only),
            _ => None,
        }
    }

    /// The rectangle around the loose cells, if there are any.
    pub(crate) fn loose_bounds(&self) -> Option<Rect> {
        Rect::around(self.loose.iter().map(|&(place, _)| place))
    }

    pub(crate) fn spaceships(&self) -> impl Iterator<Item = &Object> {
        self.objects.iter().filter(|object| object.is_spaceship())
    }

    /// Counts the cells that these objects have at this generation as loose.
    pub(crate) fn disown(&mut self, generation: u128, is_doubtful: impl FnMut(&mut Object) -> bool) {
        for object in self.objects.extract_if(.., is_doubtful) {
            self.loose.extend(object.cells_at(generation));
        }
    }

    /// The objects as they would be at the generation of `world`, under its rule and edges.
    pub(crate) fn predicted(&self, world: &Grid) -> Grid {
        let mut grid = world.emptied();
        grid.set_cells(self.objects.iter().flat_map(|object| object.cells_on(world)));
        grid
    }

    /// Whether a grid of any generation is just these objects, as they would be then.
    pub(crate) fn is_all_of(&self, grid: &Grid) -> bool {
        let population: u64 = self.objects.iter().map(|object| object.population_at(grid.generation())).sum();
        u128::from(population) == grid.population() && self.objects.iter().all(|object| object.is_on(grid))
    }

    /// The objects of each kind, the commonest first.
    pub(crate) fn by_kind(&self) -> Vec<Vec<&Object>> {
        let mut objects: Vec<&Object> = self.objects.iter().collect();
        objects.sort_by_key(|&object| object.sort_key());
        let mut kinds: Vec<Vec<&Object>> = objects.chunk_by(|a, b| a.is_like(b)).map(<[_]>::to_vec).collect();
        kinds.sort_by_key(|members| (Reverse(members.len()), members[0].name().is_none()));
        kinds
    }
}
