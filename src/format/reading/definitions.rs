//! Takes the rule tables that come with a pattern out of its text.

use std::borrow::Cow;

use super::lines::has;
use super::syntax::header::Header;
use crate::format::macrocell::TABLE_PREFIX;
use crate::life::{Rule, RuleError};

/// The text of a `.rule` file.
#[derive(Clone)]
pub struct Definition {
    pub text: String,
    /// What to add to the number of one of its lines to get that in its file.
    pub line_offset: isize,
}

impl Definition {
    pub fn rule(&self) -> Result<Rule, RuleError> {
        Rule::from_definition(&self.text).map_err(|error| match error {
            RuleError::FaultyTable { name, line, problem } => RuleError::FaultyTable {
                name,
                line: line.saturating_add_signed(self.line_offset).max(1),
                problem,
            },
            other => other,
        })
    }

    /// A file may only give another rule its colours.
    pub fn has_behaviour(&self) -> bool {
        let has = |heading| self.text.contains(heading);
        let is_only_appearance = has("@COLORS") || has("@ICONS");
        has("@TABLE") || has("@TREE") || !is_only_appearance
    }
}

/// A text, and the definitions that were taken out of it.
pub struct SplitText<'a> {
    /// The definitions' lines are left empty, so that the others keep their numbers.
    pub rest: Cow<'a, str>,
    pub definitions: Vec<Definition>,
}

pub fn split_off_definitions(text: &str) -> SplitText<'_> {
    if !has(text, "@RULE") {
        return SplitText { rest: text.into(), definitions: Vec::new() };
    }
    let mut rest = String::new();
    let mut definitions = Vec::<Definition>::new();
    let mut place = LinePlace::Outside;
    for (lines_before, line) in text.lines().enumerate() {
        let mut content = line.trim_start_matches([' ', '>', '\t']);
        let behind_prefix = behind_table_prefix(content);
        let is_prefixed = behind_prefix.is_some();
        if let Some(behind_prefix) = behind_prefix
            && matches!(place, LinePlace::Outside | LinePlace::InComments)
        {
            content = behind_prefix;
        }
        if content.starts_with("[code]@RULE") {
            content = &content["[code]".len()..];
        }
        if content.starts_with("@RULE") {
            definitions.push(Definition { text: String::new(), line_offset: lines_before as isize });
            place = if is_prefixed { LinePlace::InComments } else { LinePlace::InDescription };
        } else {
            place = place.of_next_line(content, is_prefixed);
        }
        if place == LinePlace::Outside {
            rest.push_str(line);
        } else if let Some(definition) = definitions.last_mut() {
            if let Some(inside) = content.strip_suffix("[/code]") {
                content = inside;
                place = LinePlace::Outside;
            }
            definition.text.extend([content, "\n"]);
        }
        rest.push('\n');
    }
    SplitText { rest: rest.into(), definitions }
}

/// The rest of a line, if it is a macrocell file's comment that holds a line of a table.
fn behind_table_prefix(line: &str) -> Option<&str> {
    let rest = line.strip_prefix(TABLE_PREFIX.trim_end())?;
    (rest.is_empty() || rest.starts_with(' ')).then(|| rest.trim())
}

/// Whether a line starts a pattern, or closes a block of code.
fn ends_definition(line: &str) -> bool {
    ["```", "[/code", "[M2]", "#CXRLE"].iter().any(|end| line.starts_with(end))
        || Header::parse(line).is_some()
}

/// Where a line is, with regard to a definition.
#[derive(Clone, Copy, PartialEq)]
enum LinePlace {
    Outside,
    InComments,
    InDescription,
    InSections,
}

impl LinePlace {
    fn of_next_line(self, line: &str, is_prefixed: bool) -> Self {
        match self {
            Self::InComments if !is_prefixed => Self::Outside,
            Self::InDescription if line.starts_with('@') => Self::InSections,
            // A description may quote a pattern. Once the sections have begun, a pattern ends the rule.
            Self::InSections if ends_definition(line) => Self::Outside,
            same => same,
        }
    }
}
