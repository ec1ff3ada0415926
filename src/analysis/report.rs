//! Answers as named fields, for `--json` and for scripts.

use std::collections::BTreeMap;

use serde::Serialize;

use super::census::Census;
use super::identity::Identity;
use super::objects::{Kind, Tally};
use crate::format::{self, Pattern};

#[derive(Serialize)]
pub(crate) struct IdentityReport<'a> {
    kind: Kind,
    #[serde(flatten)]
    motion: Option<Motion>,
    #[serde(skip_serializing_if = "Option::is_none")]
    apgcode: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    settles_at: Option<u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    speed: Option<String>,
    #[serde(flatten)]
    figures: Option<FiguresReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    min_rule: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_rule: Option<String>,
}

#[derive(Serialize)]
struct FiguresReport {
    #[serde(rename = "mod", skip_serializing_if = "Option::is_none")]
    modulus: Option<u64>,
    min_population: u128,
    max_population: u128,
    heat: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    stator_cells: Option<u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rotor_cells: Option<u128>,
}

#[derive(Serialize)]
struct Motion {
    period: u64,
    dx: i64,
    dy: i64,
}

impl<'a> IdentityReport<'a> {
    pub fn of(identity: &'a Identity) -> Self {
        let is_oscillator = identity.kind == Kind::Oscillator;
        Self {
            kind: identity.kind,
            motion: identity.velocity.map(|it| Motion { period: it.period, dx: it.dx, dy: it.dy }),
            apgcode: identity.apgcode.as_deref(),
            name: identity.name.as_deref(),
            settles_at: identity.settles_at,
            speed: identity.speed(),
            figures: identity.figures.as_ref().map(|figures| FiguresReport {
                modulus: figures.modulus,
                min_population: figures.min_population,
                max_population: figures.max_population,
                heat: figures.heat(),
                stator_cells: if is_oscillator { figures.stator_cells } else { None },
                rotor_cells: if is_oscillator { figures.rotor_cells } else { None },
            }),
            min_rule: identity.min_rule.map(|rule| rule.to_string()),
            max_rule: identity.max_rule.map(|rule| rule.to_string()),
        }
    }
}

#[derive(Serialize)]
pub(crate) struct CensusReport<'a> {
    settles_at: Option<u128>,
    generation: u128,
    population: u128,
    objects: BTreeMap<&'a str, usize>,
    /// By name, since a gun has no apgcode.
    guns: BTreeMap<&'a str, usize>,
    /// The objects for which there is no agreed apgcode.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    shapes: Vec<ShapeReport>,
    unnamed_cells: u128,
}

#[derive(Serialize)]
struct ShapeReport {
    count: usize,
    kind: Kind,
    period: u64,
    population: u128,
    rle: Option<String>,
}

impl<'a> CensusReport<'a> {
    pub fn of(census: &'a Census) -> Self {
        let mut report = Self {
            settles_at: census.settles_at,
            generation: census.generation,
            population: census.population,
            objects: BTreeMap::new(),
            guns: BTreeMap::new(),
            shapes: Vec::new(),
            unnamed_cells: census.unnamed_cells,
        };
        for &Tally { ref apgcode, ref name, count, kind, period, ref shape } in &census.objects {
            if let Some(apgcode) = apgcode {
                report.objects.insert(apgcode, count);
            } else if let Some(name) = name {
                report.guns.insert(name, count);
            } else if let Some(shape) = shape {
                let rle = format::to_text(&Pattern::from(shape.clone())).ok();
                report.shapes.push(ShapeReport { count, kind, period, population: shape.population(), rle });
            }
        }
        report
    }
}
