//! Recognises the library's guns by their cells. A gun is never periodic, since its stream keeps growing.

use std::cmp::Reverse;
use std::sync::{Arc, LazyLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::groups::clusters;
use super::object::{Code, Form, Object};
use super::orbit::Orbit;
use super::shape::{Cell, Cluster, Shape};
use super::stepper::Stepper;
use crate::library::{Category, Entry, entries};
use crate::life::{Edges, Grid, Lattice, Orientation, Point, Rule, Velocity, advance, tick};

/// A gun in one phase and orientation.
struct Template {
    form: Arc<Form>,
    phase: usize,
    /// From the origin of its largest cluster to that of its form.
    offset: Point,
}

/// One phase of a gun.
struct GunPhase {
    /// The cells that it has whether it is new or has long been firing.
    body: Vec<Cell>,
    largest_cluster: Vec<Cell>,
}

/// Every template, under the shape of its largest cluster.
static TEMPLATES: LazyLock<FxHashMap<Shape, Vec<Template>>> = LazyLock::new(|| {
    let mut templates = FxHashMap::<Shape, Vec<Template>>::default();
    for entry in entries().iter().filter(|entry| entry.category == Category::Gun) {
        let phases = phases_of(entry);
        for way in Orientation::all(Lattice::Square) {
            let turned = |&(place, state): &Cell| (way.apply(place), state);
            let orbit = Orbit {
                phases: phases.iter().map(|phase| Shape::of(phase.body.iter().map(turned))).collect(),
                velocity: Velocity { dx: 0, dy: 0, period: phases.len() as u64 },
            };
            let form = Form::new(orbit, Rule::LIFE, Code::Gun, Some(&entry.name));
            for (number, phase) in phases.iter().enumerate() {
                let Some(Cluster { shape, origin }) = Cluster::of(phase.largest_cluster.iter().map(turned))
                else {
                    continue;
                };
                let offset = Point::new(-origin.x, -origin.y);
                templates.entry(shape).or_default().push(Template {
                    form: Arc::clone(&form),
                    phase: number,
                    offset,
                });
            }
        }
    }
    templates
});

fn phases_of(entry: &Entry) -> Vec<GunPhase> {
    let Some(period) = entry.period else { return Vec::new() };
    let Some(bounds) = entry.grid.bounds() else { return Vec::new() };
    let stepper = Stepper::new(&Rule::LIFE, 0);
    let is_spaceship = |cluster: &Cluster| {
        Orbit::find(&cluster.shape, &stepper, 4, &mut 10_000).is_some_and(|orbit| orbit.velocity.is_moving())
    };
    let mut new = entry.grid.clone();
    let mut old = advance(&entry.grid, (8 * period).into()).unwrap_or_default();
    let mut phases = Vec::new();
    for _ in 0..period {
        let near: Vec<Cell> = old.cells_in(bounds.grown(8)).collect();
        let mut pieces = clusters(&near, Edges::PLANE, 1);
        pieces.retain(|piece| !is_spaceship(piece));
        let is_body = |(place, _): Cell| new.is_alive(place) && bounds.grown(4).contains(place);
        let largest =
            pieces.iter().filter(|piece| piece.cells().all(is_body)).max_by_key(|piece| piece.shape.len());
        phases.push(GunPhase {
            body: pieces.iter().flat_map(Cluster::cells).filter(|&cell| is_body(cell)).collect(),
            largest_cluster: largest.into_iter().flat_map(Cluster::cells).collect(),
        });
        new = tick(&new);
        old = tick(&old);
    }
    phases
}

/// Finds the guns on `grid`, and removes their cells from `cells`, which are all of the grid's in reading order.
pub(super) fn take_from(cells: &mut Vec<Cell>, grid: &Grid) -> Vec<Object> {
    if grid.rule().without_marks() != Rule::LIFE {
        return Vec::new();
    }
    let mut candidates = Vec::new();
    for Cluster { shape, origin } in clusters(cells, grid.edges(), 1) {
        candidates.extend(TEMPLATES.get(&shape).into_iter().flatten().map(|template| Object {
            form: Arc::clone(&template.form),
            origin: origin.offset(template.offset.x, template.offset.y),
            seen_at: grid.generation().wrapping_sub(template.phase as u128),
        }));
    }
    candidates.retain(|gun| gun.is_on(grid));
    // Some guns are built of smaller ones, so the largest go first.
    candidates.sort_by_key(|gun| Reverse(gun.population_at(grid.generation())));
    let mut guns = Vec::new();
    let mut claimed = FxHashSet::<Cell>::default();
    for gun in candidates {
        if !gun.cells_on(grid).any(|cell| claimed.contains(&cell)) {
            claimed.extend(gun.cells_on(grid));
            guns.push(gun);
        }
    }
    cells.retain(|cell| !claimed.contains(cell));
    guns
}
