//! Finds the table that a rule's name stands for, as Golly does: by its file's name.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::definitions::Definition;
use super::tidy::tidied;
use super::unpack::read_limited;
use super::zip::Member;
use crate::disk::folder_of;
use crate::life::{
    Edges, MOST_DEFINITION_BYTES, Rule, RuleError, defined_name, has_fixed_meaning, is_table_name,
    parse_with_edges_by,
};

/// The endings of the files that hold a table, in the order in which they are tried.
pub const TABLE_ENDINGS: [&str; 3] = ["rule", "table", "tree"];

/// Where to look for tables, in order.
#[derive(Clone, Copy, Default)]
pub struct RuleSources<'a> {
    /// `None` if there is no pattern.
    pub embedded: Option<&'a [Definition]>,
    /// `None` if there is no zip file.
    pub zipped: Option<&'a [Member]>,
    pub folders: &'a [PathBuf],
}

/// Reads a rule with its optional board, such as `Codd:T30,20`, and looks for a table in these folders.
pub fn parse_world(text: &str, folders: &[PathBuf]) -> Result<(Rule, Edges), RuleError> {
    RuleSources { folders, ..RuleSources::default() }.world(text)
}

/// The table in a file, if it has one under a name that a pattern could give.
pub fn table_at(path: &Path) -> Option<Result<Rule, RuleError>> {
    let name = path.file_stem()?.to_str().filter(|name| is_table_name(name))?;
    let ending = path.extension()?.to_str()?.to_lowercase();
    let ending = TABLE_ENDINGS.into_iter().find(|known| *known == ending)?;
    let text = read_file(path).ok()?;
    let is_table =
        if ending == "rule" { text.trim_start().starts_with("@RULE") } else { is_old_table(&text) };
    let folders = [folder_of(path).to_owned()];
    let sources = RuleSources { folders: &folders, ..RuleSources::default() };
    is_table.then(|| sources.rule_of(name, definition(name, ending, &text)))
}

/// Whether some text is a `.table` or `.tree` file, which have no heading.
pub fn is_old_table(text: &str) -> bool {
    let mut settings = text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    let keys = ["n_states", "neighborhood:", "symmetries:", "num_states"];
    settings.next().is_some_and(|first| keys.iter().any(|key| first.starts_with(key)))
}

/// The text of a file as that of a `.rule` file for this name, whatever it calls itself.
fn definition(name: &str, ending: &str, text: &str) -> Definition {
    if ending != "rule" {
        return Definition {
            text: format!("@RULE {name}\n@{}\n{text}", ending.to_uppercase()),
            line_offset: -2,
        };
    }
    let text = match defined_name(text) {
        Some(own) if !own.eq_ignore_ascii_case(name) => {
            let (before, after) = text.split_once("@RULE").unwrap_or_default();
            format!("{before}@RULE{}", after.replacen(own, name, 1))
        }
        _ => text.into(),
    };
    Definition { text, line_offset: 0 }
}

/// A `.colors` file, whose lines are such as `color = 1 255 0 0`, as a section.
fn colours_section(text: &str) -> String {
    let is_colour =
        |key: &str| key.trim_start().starts_with("colo") || key.trim_start().starts_with("gradient");
    let values = text.lines().filter_map(|line| line.split_once('=')).filter(|(key, _)| is_colour(key));
    values.fold("\n@COLORS".into(), |section, (_, numbers)| section + "\n" + numbers)
}

/// Somewhere with files.
#[derive(Clone, Copy)]
enum FileSource<'a> {
    Zip(&'a [Member]),
    Folder(&'a Path),
}

/// A file that was found in a zip file or a folder.
struct FoundFile {
    /// Or why it cannot be read.
    text: Result<String, String>,
    /// What to call it in a message.
    name: String,
}

impl FileSource<'_> {
    fn file(self, name: &str) -> Option<FoundFile> {
        match self {
            Self::Zip(members) => {
                let member = members.iter().find(|member| member.file_name().eq_ignore_ascii_case(name))?;
                Some(FoundFile { text: member.text(), name: member.name.clone() })
            }
            Self::Folder(folder) => {
                let path = file_in(folder, name)?;
                Some(FoundFile { text: read_file(&path), name: path.display().to_string() })
            }
        }
    }
}

impl RuleSources<'_> {
    pub fn world(&self, text: &str) -> Result<(Rule, Edges), RuleError> {
        parse_with_edges_by(text, |name| self.rule(name.trim()))
    }

    fn rule(&self, name: &str) -> Result<Rule, RuleError> {
        if !is_table_name(name) {
            return name.parse();
        }
        if let Some(embedded) = self.embedded(name)
            && embedded.has_behaviour()
        {
            return self.rule_of(name, embedded.clone());
        }
        if has_fixed_meaning(name) {
            return name.parse();
        }
        for place in self.places() {
            if let Some(rule) = self.rule_in(place, name) {
                return rule;
            }
        }
        name.parse().map_err(|error| match error {
            RuleError::Missing { name, places } => {
                RuleError::Missing { name, places: [self.place_names(), places].concat() }
            }
            other => other,
        })
    }

    fn rule_in(&self, place: FileSource<'_>, name: &str) -> Option<Result<Rule, RuleError>> {
        for ending in TABLE_ENDINGS {
            let Some(file) = place.file(&format!("{name}.{ending}")) else { continue };
            let definition = match file.text {
                Ok(text) => definition(name, ending, &text),
                Err(reason) => return Some(Err(RuleError::Invalid { text: name.into(), reason })),
            };
            if definition.has_behaviour() {
                return Some(self.rule_of(name, definition).map_err(|error| in_file(error, file.name)));
            }
        }
        // A zip file brings its tables for its patterns, so the name that one gives itself will do as well.
        let FileSource::Zip(members) = place else { return None };
        let texts =
            members.iter().filter(|member| member.ending() == "rule").filter_map(|member| member.text().ok());
        let mut definitions =
            texts.map(|text| Definition { text, line_offset: 0 }).filter(Definition::has_behaviour);
        definitions
            .find(|definition| defines(definition, name))
            .map(|definition| self.rule_of(name, definition))
    }

    /// The rule of the first table in the zip file.
    pub fn first_zipped(&self) -> Option<Result<Rule, RuleError>> {
        let members = self.zipped?;
        let mut tables = members.iter().filter(|member| TABLE_ENDINGS.contains(&member.ending().as_str()));
        tables
            .find_map(|member| self.rule_in(FileSource::Zip(members), member.file_name().rsplit_once('.')?.0))
    }

    fn embedded(&self, name: &str) -> Option<&Definition> {
        self.embedded?.iter().find(|definition| defines(definition, name))
    }

    fn places(&self) -> impl Iterator<Item = FileSource<'_>> {
        self.zipped
            .map(FileSource::Zip)
            .into_iter()
            .chain(self.folders.iter().map(|folder| FileSource::Folder(folder)))
    }

    fn place_names(&self) -> Vec<String> {
        let mut names = Vec::new();
        if self.embedded.is_some() {
            names.push("in the pattern".into());
        }
        if self.zipped.is_some() {
            names.push("in its zip file".into());
        }
        names.extend(self.folders.iter().map(|folder| format!("in {}", folder.display())));
        names
    }

    /// A table takes the names and colours that it lacks from its `.colors` file, and `Worm-1` from `Worm-shared`.
    fn rule_of(&self, name: &str, mut definition: Definition) -> Result<Rule, RuleError> {
        let text_of = |file: String| self.places().find_map(|place| place.file(&file)?.text.ok());
        let shared = name.rsplit_once('-').and_then(|(family, _)| {
            let embedded = self.embedded(&format!("{family}-shared")).map(|shared| shared.text.clone());
            embedded.or_else(|| text_of(format!("{family}-shared.rule")))
        });
        let colours = text_of(format!("{name}.colors")).map(|text| colours_section(&text));
        for section in colours.iter().chain(&shared).flat_map(|text| text.split("\n@")) {
            let is_lacking = |heading: &&str| {
                section.starts_with(heading) && !definition.text.contains(&format!("\n@{heading}"))
            };
            if ["NAMES", "COLORS"].iter().any(is_lacking) {
                definition.text.extend(["\n@", section]);
            }
        }
        definition.rule()
    }
}

fn defines(definition: &Definition, name: &str) -> bool {
    defined_name(&definition.text).is_some_and(|defined| defined.eq_ignore_ascii_case(name))
}

fn in_file(error: RuleError, name: String) -> RuleError {
    match error {
        RuleError::FaultyTable { line, problem, .. } => RuleError::FaultyTable { name, line, problem },
        other => other,
    }
}

/// People rarely keep to the letter case of a file's name, so any will do.
fn file_in(folder: &Path, name: &str) -> Option<PathBuf> {
    let exact = folder.join(name);
    if exact.is_file() {
        return Some(exact);
    }
    let mut entries = folder.read_dir().ok()?.flatten();
    let path = entries.find(|entry| entry.file_name().eq_ignore_ascii_case(name))?.path();
    path.is_file().then_some(path)
}

fn read_file(path: &Path) -> Result<String, String> {
    let read = || {
        // One byte more than the limit is enough for the table to be refused by name.
        let source = File::open(path)?.take(MOST_DEFINITION_BYTES as u64 + 1);
        tidied(&read_limited(source, 0, u64::MAX)?).map(|decoded| decoded.text.into_owned())
    };
    read().map_err(|error| format!("cannot read {}: {error}", path.display()))
}
