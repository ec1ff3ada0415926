//! `petri identify` and `petri census`.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use serde::Serialize;

use super::args::Analyse;
use super::failure::Failure;
use super::patterns::{open, open_one_of_several};
use super::run::print_json;
use super::terminal_text::{harmless, tell};
use crate::analysis::{self, AnalysisError, Census, CensusReport, IdentityReport, Kind, Tally, unnamed_noun};
use crate::life::Grid;
use crate::number_text::{counted, grouped};

pub(super) fn identify(arguments: &Analyse) -> Result<ExitCode, Failure> {
    for_each_pattern(arguments, analysis::identify, |identity, file| {
        if arguments.json {
            print_json(&WithFile { file, answer: IdentityReport::of(&identity) })
        } else {
            writeln!(io::stdout(), "{}", identity.report())
        }
    })
}

pub(super) fn census(arguments: &Analyse) -> Result<ExitCode, Failure> {
    for_each_pattern(arguments, analysis::census, |census, file| {
        if arguments.json {
            print_json(&WithFile { file, answer: CensusReport::of(&census) })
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
