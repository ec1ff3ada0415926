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
        has("@TABLE") || has("@TREE") || !has("@COLORS") && !has("@ICONS")
    }
}

/// Takes the definitions out of some text. Their lines are left empty, so that the others keep their numbers.
pub fn split_off_definitions(text: &str) -> (Cow<'_, str>, Vec<Definition>) {
    if !has(text, "@RULE") {
        return (text.into(), Vec::new());
    }
    let (mut rest, mut definitions, mut place) = (String::new(), Vec::<Definition>::new(), Place::Outside);
    for (lines_before, line) in text.lines().enumerate() {
        let unquoted = line.trim_start_matches([' ', '>', '\t']);
        let content = unquoted
            .strip_prefix(TABLE_PREFIX.trim_end())
            .filter(|rest| rest.is_empty() || rest.starts_with(' '));
        let is_prefixed = content.is_some();
        let content = if is_prefixed && matches!(place, Place::Outside | Place::InComments) {
            content.unwrap_or("").trim()
        } else {
            unquoted
        };
        let content =
            content.strip_prefix("[code]").filter(|rest| rest.starts_with("@RULE")).unwrap_or(content);
        place = match place {
            _ if content.starts_with("@RULE") => {
                definitions.push(Definition { text: String::new(), line_offset: lines_before as isize });
                if is_prefixed { Place::InComments } else { Place::InDescription }
            }
            Place::InComments if !is_prefixed => Place::Outside,
            Place::InDescription if content.starts_with('@') => Place::InSections,
            // A description may quote a pattern, but after it one is no part of the rule.
            Place::InSections
                if ["```", "[/code", "[M2]", "#CXRLE"].iter().any(|end| content.starts_with(end))
                    || Header::parse(content).is_some() =>
            {
                Place::Outside
            }
            place => place,
        };
        match definitions.last_mut().filter(|_| place != Place::Outside) {
            Some(definition) => {
                let inside = content.strip_suffix("[/code]").inspect(|_| place = Place::Outside);
                definition.text.extend([inside.unwrap_or(content), "\n"]);
            }
            None => rest.push_str(line),
        }
        rest.push('\n');
    }
    (rest.into(), definitions)
}

/// Where a line is, with regard to a definition.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Outside,
    InComments,
    InDescription,
    InSections,
}
