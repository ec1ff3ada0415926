//! Finds the sections of a `.rule` file, such as `@TABLE`.

/// Why a definition was not accepted.
pub(super) enum Fault {
    /// A line's number, and what is wrong there.
    At(usize, String),
    /// The limit that it passes.
    Over(&'static str),
}

/// The lines of a section that are not blank, with their numbers and without their comments.
pub(super) type Lines<'a> = Vec<(usize, &'a str)>;

/// The value that a line such as `n_states:4` gives, and the line's number.
pub(super) struct Setting<T> {
    pub value: T,
    pub line: usize,
}

pub(super) struct Section<'a> {
    pub heading: &'a str,
    /// The number of the heading's line.
    pub start: usize,
    pub lines: Lines<'a>,
}

/// The first section whose heading is one of these.
pub(super) fn section<'a>(text: &'a str, headings: &[&str]) -> Option<Section<'a>> {
    let mut numbered = (1..).zip(text.lines());
    let heading_of = |line: &'a str| line.split_whitespace().next().filter(|word| headings.contains(word));
    let (start, heading) = numbered.find_map(|(number, line)| Some((number, heading_of(line)?)))?;
    let body = numbered.take_while(|(_, line)| !line.starts_with('@'));
    let uncommented = body.map(|(number, line)| (number, line.split('#').next().unwrap_or("").trim()));
    let lines = uncommented.filter(|(_, line)| !line.is_empty()).collect();
    Some(Section { heading, start, lines })
}
