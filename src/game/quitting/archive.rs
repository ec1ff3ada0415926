//! The zip file that takes whatever could not be stored.

use std::io::{self, Cursor, Write};
use std::path::Path;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::disk::write_atomically;
use crate::format::{self, Format, WriteError};
use crate::game::autosave::Drawing;

/// In characters.
const LONGEST_TITLE: usize = 40;

/// Writes a pattern file for each seed and edit, and each record under its own name.
pub fn write(path: &Path, drawings: &[Drawing], records: &[&(String, String)]) -> Result<(), WriteError> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (number, Drawing { title, patterns }) in (1..).zip(drawings) {
        let plain = |character: char| if character.is_alphanumeric() { character } else { '-' };
        let title: String = title.chars().take(LONGEST_TITLE).map(plain).collect();
        for pattern in patterns {
            let format = Format::best_for(&pattern.grid);
            let ending = format.ending();
            let name = format!("{number}-{title}-generation-{}.{ending}", pattern.grid.generation());
            zip.start_file(name, SimpleFileOptions::default()).map_err(io::Error::from)?;
            format::write(pattern, format, &mut zip)?;
        }
    }
    for (name, text) in records {
        // Opening the zip file passes over a hidden folder.
        zip.start_file(format!(".records/{name}"), SimpleFileOptions::default()).map_err(io::Error::from)?;
        zip.write_all(text.as_bytes())?;
    }
    let bytes = zip.finish().map_err(io::Error::from)?.into_inner();
    write_atomically(path, |file| Ok(file.write_all(&bytes)?))
}
