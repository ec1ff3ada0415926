//! `petri search`.

use std::io::{self, Read, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Instant;

use indicatif::{ProgressBar, ProgressStyle};

use super::args;
use super::failure::Failure;
use super::run::print_json;
use super::terminal_text::{harmless, shell_word, tell};
use crate::analysis::{known, name_of};
use crate::format::{self, Format, Info, Pattern};
use crate::life::{Edges, Rule};
use crate::number_text::{self, counted, grouped};
use crate::search::{Findings, Search, SoupSymmetry, Soups};
use crate::signals::StopSignals;

const MOST_THREADS: usize = 1024;
/// A file of findings is far shorter than this.
const MOST_MERGED_BYTES: u64 = 512 << 20;
/// The table for people names so many of the soups that did not settle.
const MOST_UNSETTLED_SHOWN: usize = 20;

pub(super) fn search(arguments: &args::Search) -> Result<(), Failure> {
    let findings = if arguments.merge.is_empty() {
        let soups = soups(arguments)?;
        if let Some(number) = arguments.show {
            return show(&soups, number);
        }
        run(soups, arguments)?
    } else {
        merge(&arguments.merge)?
    };
    Ok(if arguments.json { print_json(&findings) } else { print_table(&findings, &mut io::stdout().lock()) }?)
}

fn soups(arguments: &args::Search) -> Result<Soups, Failure> {
    let usage = |error: &dyn std::fmt::Display| Failure::Usage(format!("--rule: {error}"));
    let world = arguments.rule.as_deref().map(|text| format::parse_world(text, &[])).transpose();
    let (rule, edges) = world.map_err(|error| usage(&error))?.unwrap_or((Rule::LIFE, Edges::PLANE));
    if edges != Edges::PLANE {
        return Err(usage(&"soups run on the plane, so the rule cannot name a board"));
    }
    let seed = arguments.seed.clone().unwrap_or_else(Soups::random_seed);
    Soups::new(&seed, arguments.symmetry, rule).map_err(|error| usage(&error))
}

fn show(soups: &Soups, number: u64) -> Result<(), Failure> {
    let info = Info {
        name: Some(format!("Soup {number} of {}, {}", soups.seed, soups.symmetry)),
        ..Info::default()
    };
    let written = format::write(&Pattern::new(soups.grid(number), info), Format::Rle, io::stdout().lock());
    written.map(drop).map_err(|source| Failure::Write { name: "standard output".into(), source })
}

fn run(soups: Soups, arguments: &args::Search) -> Result<Findings, Failure> {
    let first = arguments.first;
    let count = arguments.soups;
    let end = first
        .checked_add(count)
        .ok_or_else(|| Failure::Usage("--first and --soups must add up to less than 2^64".into()))?;
    let stop = StopSignals::listen(|| {})?;
    let style = ProgressStyle::with_template("{wide_bar} {human_pos} soups  {msg} a second  {eta} left");
    let bar = ProgressBar::new(count).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let threads =
        arguments.threads.or(std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    let began = Instant::now();
    let rate = |soups: u64| number_text::brief(soups as f64 / began.elapsed().as_secs_f64());
    let findings = Search::new(soups, threads.min(MOST_THREADS)).run(first..end, |begun| {
        if begun.is_multiple_of(1000) || begun.is_power_of_two() {
            bar.set_message(rate(begun));
            bar.set_position(begun);
        }
        !stop.has_arrived()
    });
    bar.finish_and_clear();
    if findings.soups < count {
        let seed = shell_word(&findings.seed);
        let next = first + findings.soups;
        tell(
            "warning",
            format!("stopped early; to go on, use --seed {seed} --first {next} --soups {}", end - next),
        );
    }
    tell("note", format!("{}, {} a second", counted(findings.soups.into(), "soup"), rate(findings.soups)));
    Ok(findings)
}

/// A file may hold several searches, one after another.
fn merge(files: &[PathBuf]) -> Result<Findings, Failure> {
    let mut sum = None::<Findings>;
    for file in files {
        let fault = |cause: String| Failure::Merge { name: file.clone(), cause };
        let bytes = bytes_of(file).map_err(|error| fault(error.to_string()))?;
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        if text.trim().is_empty() {
            return Err(fault("it is empty".into()));
        }
        for findings in serde_json::Deserializer::from_str(&text).into_iter::<Findings>() {
            let findings = findings
                .map_err(|error| fault(format!("it is not what `petri search --json` prints: {error}")))?;
            sum.get_or_insert_with(|| findings.emptied())
                .merge(findings)
                .map_err(|error| fault(error.to_string()))?;
        }
    }
    let sum = sum.ok_or_else(|| Failure::Usage("--merge needs a file".into()))?;
    sum.gaps().for_each(|(first, last)| {
        tell("warning", format!("there is a gap: soups {first} to {last} are missing"));
    });
    Ok(sum)
}

fn bytes_of(file: &Path) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if file == Path::new("-") { Box::new(io::stdin()) } else { Box::new(std::fs::File::open(file)?) };
    let mut bytes = Vec::new();
    if source.take(MOST_MERGED_BYTES).read_to_end(&mut bytes)? as u64 == MOST_MERGED_BYTES {
        return Err(io::Error::other("it is over the limit of 512 MiB"));
    }
    Ok(bytes)
}

fn print_table(findings: &Findings, out: &mut impl Write) -> io::Result<()> {
    let Findings { seed, rule, symmetry, .. } = findings;
    let list = |items: &mut dyn Iterator<Item = String>| items.collect::<Vec<_>>().join(", ");
    let ranges =
        list(&mut findings.ranges.iter().map(|(first, count)| format!("{first} to {}", first + count - 1)));
    let ranges = if ranges.is_empty() { ranges } else { format!(" ({ranges})") };
    let soups = counted(findings.soups.into(), "soup");
    let objects = counted(findings.object_count(), "object");
    writeln!(
        out,
        "{}",
        harmless(format!("{soups} of seed {seed}{ranges}, {symmetry}, under {rule}: {objects}."))
    )?;
    let is_life = *rule == Rule::LIFE.to_string();
    let mut objects: Vec<(&String, &u64)> = findings.objects.iter().collect();
    objects.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    if !objects.is_empty() {
        writeln!(out, "{:>13}  {:>10}  {:>13}  Object", "Count", "First soup", "Usually 1 in")?;
    }
    for (apgcode, &count) in objects {
        let first = findings
            .samples
            .get(apgcode)
            .and_then(|soups| soups.first())
            .map(u64::to_string)
            .unwrap_or_default();
        let usual = if is_life && *symmetry == SoupSymmetry::default() { known(apgcode) } else { None };
        let usual = usual.map(|known| number_text::rounded(known.one_in)).unwrap_or_default();
        let name = if is_life { name_of(apgcode, &Rule::LIFE).unwrap_or_default() } else { "" };
        let row = format!("{:>13}  {first:>10}  {usual:>13}  {apgcode}  {name}", grouped(count.into()));
        writeln!(out, "{}", harmless(row.trim_end()))?;
    }
    if let Some((soup, lifespan)) = findings.longest_lived.first() {
        writeln!(
            out,
            "Longest-lived: soup {soup}, which settles at generation {}.",
            grouped((*lifespan).into())
        )?;
    }
    if findings.unsettled_count > 0 {
        let soups = list(&mut findings.unsettled.iter().take(MOST_UNSETTLED_SHOWN).map(u64::to_string));
        writeln!(
            out,
            "{} did not settle, among them: {soups}.",
            counted(findings.unsettled_count.into(), "soup")
        )?;
    }
    Ok(())
}
