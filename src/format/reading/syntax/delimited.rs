//! Lines of CSV and its relatives.

pub const DELIMITERS: [char; 4] = ['\t', ',', ';', '|'];

/// The fields of each line. A line stays one record, even if it is blank or has a quote that is never closed.
pub fn records<'a>(
    lines: impl Iterator<Item = &'a str>,
    delimiter: char,
) -> impl Iterator<Item = csv::StringRecord> {
    let tidy = |line: &'a str| if line.matches('"').count() % 2 == 1 { "?" } else { line };
    let text: String = lines.flat_map(|line| [tidy(line), " \n"]).collect();
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter as u8).has_headers(false).flexible(true);
    builder.from_reader(std::io::Cursor::new(text)).into_records().flatten()
}
