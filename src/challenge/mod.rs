//! Puzzles: levels read from text, and the pure judge of an answer. `docs/challenges.md` has the format.

mod answer;
mod blueprint;
mod debris;
mod fault;
mod goal;
mod hints;
mod judge;
mod level;
mod limited_run;
mod reader;
mod stamp;
mod writer;

use std::path::Path;
use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};

pub use self::answer::{Answer, Refusal};
pub use self::blueprint::{Aim, Blueprint};
pub use self::fault::{Fault, fault};
pub use self::goal::Goal;
pub use self::judge::{Outcome, Verdict, judge};
pub use self::level::Level;
pub use self::reader::LevelError;
pub use self::stamp::Stamp;

/// The endings of a level's file. Only the first is Petri's alone, so that a desktop can open it on a double click.
pub const LEVEL_ENDINGS: [&str; 2] = ["petri-level", "toml"];

/// Whether a file is named as a level.
pub fn is_level_file(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    LEVEL_ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known))
}

/// The built-in levels, in the order of their files' names.
pub fn levels() -> &'static [Arc<Level>] {
    static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/challenges");
    static LEVELS: LazyLock<Vec<Arc<Level>>> = LazyLock::new(|| {
        let mut files: Vec<_> = FILES.files().collect();
        files.sort_by_key(|file| file.path());
        let read = |file: &include_dir::File| {
            let level: Level = file.contents_utf8()?.parse().ok()?;
            // The number is left out, so that levels can change places and keep their stars.
            let numbered_name = file.path().file_stem()?.to_str()?;
            let id = numbered_name.split_once('-')?.1.into();
            Some(Arc::new(Level { id, ..level }))
        };
        files.into_iter().filter_map(read).collect()
    });
    &LEVELS
}
