//! A grid in a file that is named after its content, and so is written only once.
//!
//! The file is gzip. It holds a line of JSON with the rule, edges, generation and comments, and then the packed cells.
//! Unlike a pattern file it has no size limit.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};

use super::old_labels;
use crate::format::{Info, Pattern};
use crate::game::storage::{access, record};
use crate::life::{Edges, Grid, Rule, RuleError};

const ENDING: &str = "grid";

/// The hash of a grid file's content.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct GridName(String);

impl TryFrom<String> for GridName {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        // The name becomes part of a path, so it must hold nothing else.
        let is_a_hash = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        if is_a_hash { Ok(Self(text)) } else { Err("a grid's name is not a hash") }
    }
}

impl GridName {
    pub fn of(bytes: &[u8]) -> Self {
        Self(blake3::hash(bytes).to_hex()[..32].into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn path_in(&self, folder: &Path) -> PathBuf {
        folder.join(&self.0).with_extension(ENDING)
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
    /// Whether the comments have a script whose labels are in Golly's coordinates, as they are since version 3.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    has_placed_labels: bool,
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
            has_placed_labels: info.comments.iter().any(|line| line.contains("[[")),
        };
        let bytes = [serde_json::to_vec(&head)?, vec![b'\n'], grid.packed_cells()].concat();
        Ok(Self { name: GridName::of(&bytes), bytes })
    }

    /// Writes it, unless the folder has it already.
    pub fn write_in(self, folder: &Path) -> io::Result<GridName> {
        let path = self.name.path_in(folder);
        if !path.exists() {
            access::write(&path, |file| {
                let mut packer = GzEncoder::new(file, Compression::fast());
                packer.write_all(&self.bytes)?;
                packer.finish().map(drop)
            })?;
        }
        Ok(self.name)
    }
}

/// Why a grid file gives no grid. Each has a sentence for the player.
pub enum Fault {
    /// It cannot be reached at present.
    Unreachable(String),
    /// Its rule table does not fit beside those that this launch has loaded.
    NoRoom(String),
    /// It can never be read, and is set aside.
    Damaged(String),
}

impl Fault {
    pub fn into_message(self) -> String {
        match self {
            Self::Unreachable(message) | Self::NoRoom(message) | Self::Damaged(message) => message,
        }
    }
}

pub fn read(folder: &Path, name: &GridName) -> Result<Pattern, Fault> {
    let path = name.path_in(folder);
    let packed = access::read(&path).map_err(|error| {
        if access::is_absence(&error) && record::was_set_aside(&path) {
            Fault::Damaged(format!("{} was damaged, and is set aside.", path.display()))
        } else {
            Fault::Unreachable(format!("Cannot read {}: {error}.", path.display()))
        }
    })?;
    decode(&packed).map_err(|cause| match cause.downcast_ref() {
        Some(RuleError::TooLarge { .. }) => {
            Fault::NoRoom(format!("Cannot open it now: {cause}. It opens when Petri is started again."))
        }
        _ => Fault::Damaged(record::set_aside(&path, &format!("is damaged ({cause})")).message),
    })
}

fn decode(packed: &[u8]) -> Result<Pattern, Box<dyn std::error::Error>> {
    let mut bytes = Vec::new();
    GzDecoder::new(packed).read_to_end(&mut bytes)?;
    let end_of_head = memchr::memchr(b'\n', &bytes).ok_or("it has no cells")?;
    let head: Head = serde_json::from_slice(&bytes[..end_of_head])?;
    let rule = match head.definition {
        Some(text) => Rule::from_definition(&text)?,
        None => head.rule.map_or(Ok(Rule::LIFE), |rule| rule.parse())?,
    };
    let edges = head.edges.map_or(Ok(Edges::PLANE), |edges| edges.parse())?;
    let empty = Grid::new(rule, edges).with_generation(head.generation);
    let grid = empty.with_packed_cells(&bytes[end_of_head + 1..]).ok_or("its cells are malformed")?;
    let pattern = Pattern::new(grid, head.info);
    Ok(if head.has_placed_labels { pattern } else { old_labels::migrated(pattern) })
}

/// The grid files in a folder.
pub fn names_in(folder: &Path) -> io::Result<Vec<GridName>> {
    let name_of = |path: PathBuf| {
        let name = GridName::try_from(path.file_stem()?.to_str()?.to_owned()).ok()?;
        (path == name.path_in(folder)).then_some(name)
    };
    Ok(access::paths_in(folder)?.into_iter().filter_map(name_of).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_that_is_over_a_limit_is_not_taken_for_damage() {
        let comment = "#".repeat(crate::life::MOST_DEFINITION_BYTES);
        let head = Head {
            rule: Some("Large".into()),
            definition: Some(format!("@RULE Large\n{comment}")),
            edges: None,
            generation: 0,
            info: Info::default(),
            has_placed_labels: false,
        };
        let bytes = [serde_json::to_vec(&head).unwrap(), vec![b'\n']].concat();
        let folder = tempfile::tempdir().unwrap();
        let name = GridFile { name: GridName::of(b""), bytes }.write_in(folder.path()).unwrap();
        assert!(matches!(read(folder.path(), &name), Err(Fault::NoRoom(_))));
        assert!(name.path_in(folder.path()).exists());
    }
}
