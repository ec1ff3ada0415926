//! Finds the sections of a `.rule` file, such as `@TABLE`.

/// Why a definition was not accepted.
pub(super) enum Fault {
    At(usize, String),
    Over(&'static str),
}

/// The lines of a section that say something, with their numbers and without their comments.
pub(super) type Lines<'a> = Vec<(usize, &'a str)>;

/// The first section whose heading is one of these: its heading, that line's number, and its lines.
pub(super) fn section<'a>(text: &'a str, headings: &[&str]) -> Option<(&'a str, usize, Lines<'a>)> {
    let mut lines = (1..).zip(text.lines());
    let heading_of = |line: &'a str| line.split_whitespace().next().filter(|word| headings.contains(word));
    let (heading, start) = lines.find_map(|(number, line)| Some((heading_of(line)?, number)))?;
    let body = lines.take_while(|(_, line)| !line.starts_with('@'));
    let said = body.map(|(number, line)| (number, line.split('#').next().unwrap_or("").trim()));
    Some((heading, start, said.filter(|(_, line)| !line.is_empty()).collect()))
}
