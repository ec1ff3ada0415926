//! `petri identify` and `petri census`.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Serialize;

use super::args::Analyse;
use super::failure::Failure;
use super::patterns::open;
use super::run::print_json;
use crate::analysis::{self, Census, Kind};
use crate::number_text;

#[derive(Serialize)]
struct IdentityJson<'a> {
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
    figures: Option<FiguresJson>,
}

#[derive(Serialize)]
struct FiguresJson {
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

pub(super) fn identify(arguments: &Analyse) -> Result<(), Failure> {
    let grid = open(&arguments.source.pattern, &arguments.source.reading)?.grid;
    let identity = analysis::identify(&grid, arguments.generations)?;
    if arguments.json {
        return Ok(print_json(&IdentityJson {
            kind: identity.kind,
            motion: identity.velocity.map(|velocity| Motion {
                period: velocity.period,
                dx: velocity.dx,
                dy: velocity.dy,
            }),
            apgcode: identity.apgcode.as_deref(),
            name: identity.name.as_deref(),
            settles_at: identity.settles_at,
            speed: identity
                .velocity
                .filter(|velocity| velocity.is_moving())
                .map(|velocity| velocity.to_string()),
            figures: identity.figures.as_ref().map(|figures| FiguresJson {
                modulus: figures.modulus,
                min_population: figures.min_population,
                max_population: figures.max_population,
                heat: figures.heat(),
                stator_cells: figures.stator_cells.filter(|_| identity.kind == Kind::Oscillator),
                rotor_cells: figures.rotor_cells.filter(|_| identity.kind == Kind::Oscillator),
            }),
        })?);
    }
    Ok(writeln!(io::stdout(), "{}", identity.report())?)
}

#[derive(Serialize)]
struct CensusJson<'a> {
    settles_at: Option<u128>,
    generation: u128,
    population: u128,
    objects: BTreeMap<&'a str, usize>,
    /// By name, since a gun has no apgcode.
    guns: BTreeMap<&'a str, usize>,
    unnamed_cells: u128,
}

pub(super) fn census(arguments: &Analyse) -> Result<(), Failure> {
    let grid = open(&arguments.source.pattern, &arguments.source.reading)?.grid;
    let census = analysis::census(&grid, arguments.generations)?;
    if !arguments.json {
        return Ok(print_table(&census, &mut io::stdout().lock())?);
    }
    let Census { settles_at, generation, population, unnamed_cells, ref objects } = census;
    let guns = objects
        .iter()
        .filter(|tally| tally.apgcode.is_none())
        .filter_map(|tally| Some((tally.name.as_deref()?, tally.count)))
        .collect();
    let objects = objects.iter().filter_map(|tally| Some((tally.apgcode.as_deref()?, tally.count))).collect();
    Ok(print_json(&CensusJson { settles_at, generation, population, objects, guns, unnamed_cells })?)
}

fn print_table(census: &Census, out: &mut impl Write) -> io::Result<()> {
    let (generation, cells) =
        (number_text::grouped(census.generation), number_text::counted(census.population, "cell"));
    match census.settles_at {
        Some(_) if census.population == 0 => writeln!(out, "Dies at generation {generation}.")?,
        Some(_) => writeln!(out, "Settles at generation {generation} with {cells}.")?,
        None => writeln!(out, "Has not settled by generation {generation}, when it has {cells}.")?,
    }
    let width = census
        .objects
        .iter()
        .filter_map(|tally| Some(tally.name.as_ref()?.chars().count()))
        .max()
        .unwrap_or(0);
    for tally in &census.objects {
        let [name, apgcode] = [&tally.name, &tally.apgcode].map(|text| text.as_deref().unwrap_or_default());
        writeln!(
            out,
            "{}",
            format!("{:>7}  {name:width$}  {apgcode}", number_text::grouped(tally.count as u128)).trim_end()
        )?;
    }
    if census.unnamed_cells > 0 {
        let why = if census.settles_at.is_some() {
            ", which need the board's edge or have over 2^22 cells in all their phases"
        } else {
            ""
        };
        writeln!(out, "Part of no object: {}{why}.", number_text::counted(census.unnamed_cells, "cell"))?;
    }
    Ok(())
}
