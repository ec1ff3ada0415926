//! The words and the rule table that go with a pattern's cells.

use std::io::{self, Write};

use crate::format::pattern::Info;
use crate::life::Rule;

/// Writes every line behind its prefix, so that no text can start a line and pass for cells.
pub fn write_info(info: &Info, [name, author, comment]: [&str; 3], out: &mut impl Write) -> io::Result<()> {
    let breaks_line = |c: char| c.is_control() && c != '\t' || matches!(c, '\u{2028}' | '\u{2029}');
    for (prefix, text) in [(name, &info.name), (author, &info.author)] {
        if let Some(text) = text {
            writeln!(out, "{prefix} {}", text.replace("\r\n", " ").replace(breaks_line, " "))?;
        }
    }
    for text in &info.comments {
        for line in text.replace("\r\n", "\n").split(breaks_line) {
            writeln!(out, "{}", format!("{comment} {line}").trim_end())?;
        }
    }
    Ok(())
}

/// Writes the rule's definition, if a reader would need it, with each line behind `prefix`.
pub fn write_table(rule: &Rule, prefix: &str, out: &mut impl Write) -> io::Result<()> {
    let Some(definition) = rule.definition_to_embed() else { return Ok(()) };
    for line in definition.lines() {
        writeln!(out, "{}", format!("{prefix}{line}").trim_end())?;
    }
    Ok(())
}
