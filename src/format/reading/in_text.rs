//! Takes one text through the pipeline, from its bytes to its patterns.

use std::borrow::Cow;
use std::cell::LazyCell;

use super::candidates::{Candidate, Content, Search};
use super::definitions::{SplitText, split_off_definitions};
use super::finish::finish;
use super::lines::has;
use super::nearby_rule::{NearbyRules, Whereabouts};
use super::parsed::{Cells, Parsed};
use super::readers::cell_table;
use super::syntax::json;
use super::syntax::marks::shown;
use super::tables::{RuleSources, is_old_table};
use super::tidy::tidied;
use crate::format::error::{ReadError, Warning};
use crate::format::options::ReadOptions;
use crate::format::pattern::Pattern;
use crate::life::Limit;

/// With more undecodable bytes than this, and than a tenth of the input, it is taken for binary data.
const FEW_REPLACED: usize = 8;

/// Which of the patterns in some input are wanted.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    First,
    /// Every one, and both readings of a grid whose live mark is in doubt.
    All,
}

/// There is at least one.
pub fn patterns(
    bytes: &[u8],
    options: &ReadOptions,
    sources: RuleSources<'_>,
    wanted: Wanted,
) -> Result<Vec<Pattern>, ReadError> {
    let decoded = tidied(bytes)?;
    if has(&decoded.text, "\nwin = {") && has(&decoded.text, "\nmap = ") {
        return Err(ReadError::Foreign("a level (play it from the File menu)"));
    }
    if is_old_table(&decoded.text) {
        return Err(ReadError::Foreign("a rule table without a name (save it as NAME.table or NAME.tree)"));
    }
    let SplitText { rest: with_tabs, definitions: embedded } = split_off_definitions(&decoded.text);
    let text = if with_tabs.contains('\t') {
        with_tabs.replace('\t', " ").into()
    } else {
        Cow::Borrowed(&*with_tabs)
    };
    let copies = [&decoded.text, &with_tabs, &text].into_iter().filter(|text| matches!(text, Cow::Owned(_)));
    let memory = bytes.len() + copies.map(|copy| copy.len()).sum::<usize>();
    let is_garbled = decoded.replaced > FEW_REPLACED.max(bytes.len() / 10);
    let search = Search { text: &text, with_tabs: &with_tabs, alive: options.alive.as_deref(), is_garbled };
    let sources = RuleSources { embedded: Some(&embedded), ..sources };

    let mut patterns = match read_candidates(search, options, sources, wanted, memory) {
        Err(ReadError::NotAPattern) => {
            if let Some(definition) = embedded.first() {
                return Err(ReadError::of_table(definition.rule()));
            }
            return Err(json::fault_in(&text).unwrap_or(ReadError::NotAPattern));
        }
        other => other?,
    };
    if decoded.replaced > 0 {
        for pattern in &mut patterns {
            pattern.warnings.push(Warning::NotUtf8);
        }
    }
    Ok(patterns)
}

/// `memory` is the bytes that are in use already.
fn read_candidates(
    search: Search<'_>,
    options: &ReadOptions,
    sources: RuleSources<'_>,
    wanted: Wanted,
    mut memory: usize,
) -> Result<Vec<Pattern>, ReadError> {
    let candidates = search.patterns();
    let count = candidates.len();
    let second_line = candidates.get(1).map(|second| second.line);
    let most = if wanted == Wanted::All { count } else { 1 };
    let nearby = LazyCell::new(|| NearbyRules::in_text(search.text));
    let mut patterns = Vec::<Pattern>::new();
    let mut failures = Vec::new();
    let mut previous = 0;
    for (index, candidate) in candidates.into_iter().enumerate().take(most) {
        memory += patterns.last().map_or(0, |pattern| pattern.grid.bytes());
        Limit::check_memory(memory, options.memory_mib)
            .map_err(|source| ReadError::Limit { line: 1, source })?;
        let mut place = Whereabouts { previous, first_line: candidate.line, is_last: index + 1 == count };
        let with_its_rule = |mut parsed: Parsed| {
            place.first_line = parsed.cells.first_line().unwrap_or(place.first_line);
            if parsed.stated.rules.is_empty() && options.world.is_none() && !options.is_stored {
                add_nearby_rule(&mut parsed, &nearby, place)?;
            }
            finish(parsed, options, sources)
        };
        let readings = parse(candidate, options, wanted, options.memory_mib - (memory >> 20));
        let finished: Result<Vec<_>, _> =
            readings.and_then(|readings| readings.into_iter().map(with_its_rule).collect());
        if options.progress.is_cancelled() {
            return Err(ReadError::Cancelled);
        }
        match finished {
            Ok(readings) => patterns.extend(readings),
            Err(failure) => failures.push(with_whole_budget(failure, options)),
        }
        previous = place.first_line;
    }
    let Some(first) = patterns.first_mut() else {
        return Err(failures.into_iter().next().unwrap_or(ReadError::NotAPattern));
    };
    if wanted == Wanted::First
        && let Some(line) = second_line
    {
        first.warnings.push(Warning::MorePatterns(line));
    }
    first.warnings.extend(failures.iter().take(3).map(|failure| Warning::Skipped(failure.to_string())));
    Ok(patterns)
}

/// Makes a failure name the caller's memory limit. A reader knows only of the part that was left for it.
fn with_whole_budget(failure: ReadError, options: &ReadOptions) -> ReadError {
    match failure {
        ReadError::Limit { line, source: Limit::Memory { .. } } => {
            ReadError::Limit { line, source: Limit::Memory { mebibytes: options.memory_mib } }
        }
        other => other,
    }
}

fn add_nearby_rule(
    parsed: &mut Parsed,
    nearby: &NearbyRules<'_>,
    place: Whereabouts,
) -> Result<(), ReadError> {
    if let Some(rule) = nearby.rule_at(place)? {
        parsed.stated.read_as(format!("a pattern of the rule {}, which line {} names", rule.text, rule.line));
        parsed.stated.rules.push(rule);
    }
    Ok(())
}

/// One reading, or two of a grid whose live mark is in doubt.
fn parse(
    candidate: Candidate<'_>,
    options: &ReadOptions,
    wanted: Wanted,
    memory_mib: usize,
) -> Result<Vec<Parsed>, ReadError> {
    let cells = || Cells::within(memory_mib);
    let grid = match candidate.content {
        Content::Fault(fault) => return Err(fault),
        Content::Lines(reader, lines) => return Ok(vec![reader(lines.watched(&options.progress), cells())?]),
        Content::JsonList(document, line) => {
            return Ok(vec![cell_table::read_json(&document, line, cells())?]);
        }
        Content::Grid(grid) => grid,
    };
    let named_reading = |alive: usize| {
        let mut parsed = grid.read(alive, cells())?;
        parsed.stated.info.name = Some(format!("With {} alive", shown(&grid.marks[alive])));
        Ok(parsed)
    };
    match grid.alive(options.alive.as_deref()) {
        Ok(alive) => Ok(vec![grid.read(alive, cells())?]),
        Err(doubt) if wanted == Wanted::First => Err(doubt),
        Err(_) => (0..2).map(named_reading).collect(),
    }
}
