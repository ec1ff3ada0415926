//! A grid in a file that is named after its content, and so is written only once.
//!
//! The file is gzip. It holds a line of JSON with the rule, edges, generation and comments, and then the packed cells.
//! Unlike a pattern file it has no size limit.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};

use super::claim::paths_in;
use crate::disk::write_atomically;
use crate::format::{Info, Pattern};
use crate::game::storage::record;
use crate::life::{Edges, Grid, Rule};

const ENDING: &str = "grid";

/// The hash of a grid file's content.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct GridName(String);

impl TryFrom<String> for GridName {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        // It becomes part of a path.
        let is_a_hash = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        is_a_hash.then_some(Self(text)).ok_or("a grid's name is not a hash")
    }
}

impl GridName {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn file(&self) -> String {
        format!("{}.{ENDING}", self.0)
    }
}

#[derive(Serialize, Deserialize)]
struct Head {
    /// `None` is Life as `conway` has it, so that a change to that function shows on a stored board too.
    rule: Option<String>,
    /// The text of the rule's file, if it has one, so that the board opens without it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    definition: Option<String>,
    /// `None` is the plane.
    edges: Option<String>,
    generation: u128,
    info: Info,
}

/// A grid that is ready to be written.
pub struct GridFile {
    pub name: GridName,
    bytes: Vec<u8>,
}

impl GridFile {
    pub fn of(grid: &Grid, info: &Info) -> io::Result<Self> {
        let head = Head {
            rule: (*grid.rule() != Rule::LIFE).then(|| grid.rule().to_string()),
            definition: grid.rule().definition().map(String::from),
            edges: (grid.edges() != Edges::PLANE).then(|| grid.edges().to_string()),
            generation: grid.generation(),
            info: info.clone(),
        };
        let bytes = [serde_json::to_vec(&head)?, vec![b'\n'], grid.packed_cells()].concat();
        Ok(Self { name: GridName(blake3::hash(&bytes).to_hex()[..32].into()), bytes })
    }

    /// Writes it, unless the folder has it already.
    pub fn write_in(self, folder: &Path) -> io::Result<GridName> {
        let path = folder.join(self.name.file());
        if !path.exists() {
            fs::create_dir_all(folder)?;
            write_atomically(&path, |file| {
                let mut packer = GzEncoder::new(file, Compression::fast());
                packer.write_all(&self.bytes)?;
                packer.finish().map(drop)
            })?;
        }
        Ok(self.name)
    }
}

/// Reads a grid file. One that cannot be read is set aside, and the message says so.
pub fn read(folder: &Path, name: &GridName) -> Result<Pattern, String> {
    let path = folder.join(name.file());
    let file = fs::File::open(&path).map_err(|error| format!("Cannot read {}: {error}.", path.display()))?;
    decode(file).map_err(|cause| record::set_aside(&path, &format!("is damaged ({cause})")).message)
}

fn decode(file: fs::File) -> Result<Pattern, Box<dyn std::error::Error>> {
    let mut bytes = Vec::new();
    io::copy(&mut GzDecoder::new(file), &mut bytes)?;
    let end_of_head = bytes.iter().position(|&byte| byte == b'\n').ok_or("it has no cells")?;
    let head: Head = serde_json::from_slice(&bytes[..end_of_head])?;
    let rule = match head.definition {
        Some(text) => Rule::from_definition(&text)?,
        None => head.rule.map_or(Ok(Rule::LIFE), |rule| rule.parse())?,
    };
    let edges = head.edges.map_or(Ok(Edges::PLANE), |edges| edges.parse())?;
    let empty = Grid::new(rule, edges).with_generation(head.generation);
    Ok(Pattern::new(
        empty.with_packed_cells(&bytes[end_of_head + 1..]).ok_or("its cells are malformed")?,
        head.info,
    ))
}

/// Deletes the folder's other grid files.
pub fn keep_only(folder: &Path, names: &[&GridName]) {
    for path in paths_in(folder).filter(|path| path.extension().is_some_and(|ending| ending == ENDING)) {
        if !names.iter().any(|name| path.file_stem().is_some_and(|stem| stem == name.as_str())) {
            // One that stays is only wasted space, and is tried again next time.
            let _ = fs::remove_file(path);
        }
    }
}
