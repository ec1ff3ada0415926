//! Takes each file of a zip file through the pipeline.

use super::in_text::{self, Wanted};
use super::tables::{RuleSources, TABLE_ENDINGS};
use super::zip::Member;
use crate::format::error::{ReadError, Warning};
use crate::format::options::ReadOptions;
use crate::format::pattern::Pattern;

/// The patterns, in the zip file's order. There is at least one.
pub fn patterns(
    members: &[Member],
    options: &ReadOptions,
    wanted: Wanted,
) -> Result<Vec<Pattern>, ReadError> {
    let sources = RuleSources { zipped: Some(members), folders: &options.rule_folders, embedded: None };
    let is_for_a_rule =
        |member: &Member| TABLE_ENDINGS.contains(&member.ending().as_str()) || member.ending() == "colors";
    let mut files: Vec<&Member> = members.iter().filter(|member| !is_for_a_rule(member)).collect();
    // Notes may quote a pattern, so they come last.
    files.sort_by_key(|file| file.is_note());

    let mut memory: usize = members.iter().flat_map(|member| &member.bytes).map(Vec::len).sum();
    let mut patterns = Vec::new();
    let mut failures = Vec::new();
    let mut rest = files.iter();
    for file in rest.by_ref() {
        let options =
            ReadOptions { memory_mib: options.memory_mib.saturating_sub(memory >> 20), ..options.clone() };
        match patterns_of(file, &options, sources, wanted) {
            Ok(found) => {
                memory += found.iter().map(|pattern| pattern.grid.bytes()).sum::<usize>();
                patterns.extend(found.into_iter().map(|pattern| (&file.name, pattern)));
            }
            Err(ReadError::Cancelled) => return Err(ReadError::Cancelled),
            Err(
                ReadError::NotAPattern | ReadError::Empty | ReadError::Foreign(_) | ReadError::RuleOnly(_),
            ) => {}
            Err(source) => {
                failures.push(ReadError::InZip { name: file.name.clone(), source: Box::new(source) });
            }
        }
        if wanted == Wanted::First && !patterns.is_empty() {
            break;
        }
    }
    let others = rest.filter(|file| !file.is_note()).count();
    let Some((name, first)) = patterns.first_mut() else {
        let failure = failures.into_iter().next().or_else(|| sources.first_zipped().map(ReadError::of_table));
        return Err(failure.unwrap_or(ReadError::Zip("it holds no pattern".into())));
    };
    first.warnings.extend(failures.iter().take(3).map(|failure| Warning::Skipped(failure.to_string())));
    if others > 0 {
        first.warnings.push(Warning::MoreInZip { opened: (*name).clone(), others });
    }
    Ok(patterns.into_iter().map(|(_, pattern)| pattern).collect())
}

/// Each has a name that tells it from the others in the zip file.
fn patterns_of(
    file: &Member,
    options: &ReadOptions,
    sources: RuleSources<'_>,
    wanted: Wanted,
) -> Result<Vec<Pattern>, ReadError> {
    let bytes = file.bytes.as_ref().map_err(|problem| ReadError::Zip(problem.clone()))?;
    let mut found = in_text::patterns(bytes, options, sources, wanted)?;
    let has_several = found.len() > 1;
    for (number, pattern) in (1..).zip(&mut found) {
        let own = pattern.info.name.take();
        let name = if has_several {
            format!("{}: {}", file.file_name(), own.unwrap_or(format!("pattern {number}")))
        } else {
            own.unwrap_or_else(|| file.file_name().into())
        };
        pattern.info.name = Some(name);
    }
    Ok(found)
}
