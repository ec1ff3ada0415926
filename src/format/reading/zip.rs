//! Zip files. They are unpacked in memory only, and nothing in them is run.

use std::io::Cursor;

use super::tidy::tidied;
use super::unpack::{read_limited, unpacked};
use crate::format::error::ReadError;

const MOST_FILES: usize = 20_000;
/// Scripts, pages and pictures that come with patterns.
const IGNORED: [&str; 15] = [
    "lua", "py", "pl", "html", "htm", "doc", "pdf", "png", "gif", "bmp", "jpg", "jpeg", "webp", "icons",
    "zip",
];

/// A file in a zip file.
pub struct Member {
    /// With its folders.
    pub name: String,
    /// Or why it cannot be unpacked.
    pub bytes: Result<Vec<u8>, String>,
}

fn ending(name: &str) -> String {
    name.rsplit_once('.').map(|(_, ending)| ending.to_lowercase()).unwrap_or_default()
}

impl Member {
    pub fn file_name(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or(&self.name)
    }

    /// In lower case.
    pub fn ending(&self) -> String {
        ending(&self.name)
    }

    pub fn is_note(&self) -> bool {
        self.ending() == "txt" || self.name.to_lowercase().contains("readme")
    }

    pub fn text(&self) -> Result<String, String> {
        let text = match &self.bytes {
            Ok(bytes) => tidied(bytes).map(|tidy| tidy.text.into_owned()).map_err(|error| error.to_string()),
            Err(problem) => Err(problem.clone()),
        };
        text.map_err(|problem| format!("cannot read {}: {problem}", self.name))
    }
}

pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

/// Each file that may matter. `most_bytes` is for all of them together.
pub fn members(bytes: &[u8], mut most_bytes: u64) -> Result<Vec<Member>, ReadError> {
    let mut archive =
        zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| ReadError::Zip(error.to_string()))?;
    if archive.len() > MOST_FILES {
        return Err(ReadError::Zip("it has more than the limit of 20,000 files".into()));
    }
    let mut members = Vec::new();
    for index in 0..archive.len() {
        let name = archive.name_for_index(index).unwrap_or("/").replace(char::is_control, "");
        let is_hidden =
            |part: &str| (part.starts_with('.') && part != "." && part != "..") || part == "__MACOSX";
        if name.ends_with('/') || name.split('/').any(is_hidden) || IGNORED.contains(&ending(&name).as_str())
        {
            continue;
        }
        let read = archive.by_index(index).map_err(|error| ReadError::Io(error.into())).and_then(|file| {
            let size = file.size();
            Ok(unpacked(&read_limited(file, size, most_bytes)?, most_bytes)?.into_owned())
        });
        let bytes = match read {
            Err(ReadError::TooLong) => return Err(ReadError::TooLong),
            other => other.map_err(|error| error.to_string()),
        };
        most_bytes -= bytes.as_ref().map_or(0, Vec::len) as u64;
        members.push(Member { name, bytes });
    }
    Ok(members)
}
