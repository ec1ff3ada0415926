//! `petri identify` and `petri census`.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use serde::Serialize;

use super::args::Analyse;
use super::failure::Failure;
use super::patterns::{open, open_one_of_several};
use super::run::print_json;
use super::terminal_text::{harmless, tell};
use crate::analysis::{self, AnalysisError, Census, Identity, Kind, Tally, unnamed_noun};
use crate::format::{self, Pattern};
use crate::life::Grid;
use crate::number_text::{counted, grouped};

pub(super) fn identify(arguments: &Analyse) -> Result<ExitCode, Failure> {
    for_each_pattern(arguments, analysis::identify, |identity, file| {
        if arguments.json {
            print_json(&WithFile { file, answer: IdentityJson::of(&identity) })
        } else {
            writeln!(io::stdout(), "{}", identity.report())
        }
    })
}

pub(super) fn census(arguments: &Analyse) -> Result<ExitCode, Failure> {
    for_each_pattern(arguments, analysis::census, |census, file| {
        if arguments.json {
            print_json(&WithFile { file, answer: CensusJson::of(&census) })
        } else {
            print_table(&census, &mut io::stdout().lock())
        }
    })
}

/// Answers for each pattern in turn. Of several, a bad one is named and the rest are still answered.
///
/// `print` is given the pattern's name if there are several.
fn for_each_pattern<Answer>(
    arguments: &Analyse,
    analyse: impl Fn(&Grid, u128) -> Result<Answer, AnalysisError>,
    print: impl Fn(Answer, Option<&str>) -> io::Result<()>,
) -> Result<ExitCode, Failure> {
    let has_several = arguments.patterns.len() > 1;
    let open = if has_several { open_one_of_several } else { open };
    let answer_for = |name: &Path| {
        let grid = open(name, &arguments.reading)?.grid;
        analyse(&grid, arguments.generations)
            .map_err(|source| Failure::Analysis { name: name.into(), source })
    };
    let mut status = ExitCode::SUCCESS;
    let mut has_printed = false;
    for name in &arguments.patterns {
        let answer = match answer_for(name) {
            Ok(answer) => answer,
            // A mistake in the options is the same for every pattern.
            Err(failure @ Failure::Usage(_)) => return Err(failure),
            Err(failure) => {
                tell("error", &failure);
                status = failure.exit_code();
                continue;
            }
        };
        let file = name.to_string_lossy();
        if has_several && !arguments.json {
            writeln!(io::stdout(), "{}{}:", if has_printed { "\n" } else { "" }, harmless(&file))?;
        }
        print(answer, has_several.then_some(&file))?;
        has_printed = true;
    }
    Ok(status)
}

#[derive(Serialize)]
struct WithFile<'a, Answer> {
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    #[serde(flatten)]
    answer: Answer,
}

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
    #[serde(skip_serializing_if = "Option::is_none")]
    min_rule: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_rule: Option<String>,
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

impl<'a> IdentityJson<'a> {
    fn of(identity: &'a Identity) -> Self {
        let is_oscillator = identity.kind == Kind::Oscillator;
        Self {
            kind: identity.kind,
            motion: identity.velocity.map(|it| Motion { period: it.period, dx: it.dx, dy: it.dy }),
            apgcode: identity.apgcode.as_deref(),
            name: identity.name.as_deref(),
            settles_at: identity.settles_at,
            speed: identity.speed(),
            figures: identity.figures.as_ref().map(|figures| FiguresJson {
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
struct CensusJson<'a> {
    settles_at: Option<u128>,
    generation: u128,
    population: u128,
    objects: BTreeMap<&'a str, usize>,
    /// By name, since a gun has no apgcode.
    guns: BTreeMap<&'a str, usize>,
    /// The objects for which there is no agreed apgcode.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    shapes: Vec<ShapeJson>,
    unnamed_cells: u128,
}

#[derive(Serialize)]
struct ShapeJson {
    count: usize,
    kind: Kind,
    period: u64,
    population: u128,
    rle: Option<String>,
}

impl<'a> CensusJson<'a> {
    fn of(census: &'a Census) -> Self {
        let mut json = Self {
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
                json.objects.insert(apgcode, count);
            } else if let Some(name) = name {
                json.guns.insert(name, count);
            } else if let Some(shape) = shape {
                let rle = format::to_text(&Pattern::from(shape.clone())).ok();
                json.shapes.push(ShapeJson { count, kind, period, population: shape.population(), rle });
            }
        }
        json
    }
}

fn print_table(census: &Census, out: &mut impl Write) -> io::Result<()> {
    let generation = grouped(census.generation);
    let cells = counted(census.population, "cell");
    match census.settles_at {
        Some(_) if census.population == 0 => writeln!(out, "Dies at generation {generation}.")?,
        Some(_) => writeln!(out, "Settles at generation {generation} with {cells}.")?,
        None => writeln!(out, "Has not settled by generation {generation}, when it has {cells}.")?,
    }
    let names: Vec<String> = census.objects.iter().map(name_in_table).collect();
    let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    for (tally, name) in census.objects.iter().zip(names) {
        let apgcode = tally.apgcode.as_deref().unwrap_or_default();
        let row = format!("{:>7}  {name:width$}  {apgcode}", grouped(tally.count as u128));
        writeln!(out, "{}", row.trim_end())?;
    }
    if census.unnamed_cells > 0 {
        let has_settled = census.settles_at.is_some();
        let why = if has_settled {
            " Such cells need the board's edge, or are too many to tell apart."
        } else {
            ""
        };
        writeln!(out, "Part of no object: {}.{why}", counted(census.unnamed_cells, "cell"))?;
    }
    Ok(())
}

/// An object with no name is told by its apgcode, or else by what sort of thing it is.
fn name_in_table(tally: &Tally) -> String {
    match (&tally.name, &tally.shape) {
        (Some(name), _) => name.clone(),
        (None, Some(shape)) if tally.kind != Kind::StillLife => {
            format!("{} of {}", unnamed_noun(tally), counted(shape.population(), "cell"))
        }
        (None, Some(_)) => unnamed_noun(tally),
        (None, None) => String::new(),
    }
}
