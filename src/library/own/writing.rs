//! Adds a pattern to the player's folder, or removes one.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::reading::Kept;
use crate::disk::write_atomically;
use crate::format::{self, Format, Pattern, Warning, WriteError};
use crate::library::plain;

/// Writes a pattern to a new file in the folder, unless the file would be too long to read again.
pub fn keep(folder: &Path, name: String, pattern: Pattern) -> Result<Kept, WriteError> {
    keep_within(folder, name, pattern, format::MAX_INPUT_BYTES)
}

fn keep_within(
    folder: &Path,
    name: String,
    mut pattern: Pattern,
    most_bytes: u64,
) -> Result<Kept, WriteError> {
    fs::create_dir_all(folder)?;
    let format = Format::best_for(&pattern.grid);
    let stem: String = plain(&name).chars().take(40).collect();
    let file = unused_path(folder, &stem, format.ending());
    pattern.info.name = Some(name.clone());
    write_atomically(&file, |out| {
        if format::write_within(&pattern, format, out, most_bytes)?.contains(&Warning::TooLongToRead) {
            let problem =
                "the pattern's file would be over the limit of 512 MiB, so Petri could not open it again";
            return Err(WriteError::Io(io::Error::new(io::ErrorKind::FileTooLarge, problem)));
        }
        Ok(())
    })?;
    Ok(Kept { name, file, pattern })
}

/// Moves a pattern's file into a folder of removed ones beside it, and returns that folder.
pub fn remove(file: &Path) -> io::Result<PathBuf> {
    let folder = file.with_file_name("removed");
    fs::create_dir_all(&folder)?;
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let extension = file.extension().unwrap_or_default().to_string_lossy();
    fs::rename(file, unused_path(&folder, &stem, &extension))?;
    Ok(folder)
}

fn unused_path(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    let mut paths = (1..u32::MAX).map(|number| folder.join(format!("{stem}-{number}.{extension}")));
    paths.find(|path| !path.exists()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::library::own::reading::find;

    #[test]
    fn a_pattern_that_could_not_be_read_again_is_not_kept() {
        let folder = tempfile::tempdir().unwrap();
        let demo = crate::library::demo();
        let error = keep_within(folder.path(), "Mine".into(), demo.clone(), 20).unwrap_err();
        assert!(error.to_string().contains("could not open it again"), "{error}");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
        keep(folder.path(), "Mine".into(), demo.clone()).unwrap();
        assert_eq!(find(folder.path(), "mine").unwrap().grid, demo.grid);
    }
}
