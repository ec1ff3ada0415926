//! Pattern files: bytes to a [`Pattern`] and back.
//!
//! ```
//! use petri::format::{self, Format};
//!
//! let glider = format::read(b"x = 3, y = 3\nbo$2bo$3o!")?;
//! let mut text = Vec::new();
//! format::write(&glider, Format::Rle, &mut text)?;
//! assert_eq!(text, b"x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod file;
mod limits;
mod macrocell;
mod options;
mod pattern;
mod reading;
mod viewer_script;
mod writing;

pub use error::{ReadError, Warning, WriteError};
pub(crate) use file::load_all;
pub use file::{load, save};
#[cfg(feature = "game")]
pub(crate) use limits::MAX_INPUT_BYTES;
#[doc(hidden)]
pub use options::Progress;
pub use options::ReadOptions;
pub use pattern::{Info, Pattern};
#[doc(hidden)]
pub use reading::Interpretation;
pub(crate) use reading::{Finding, is_apgcode, parse_world, stated_size};
#[cfg(feature = "game")]
pub(crate) use reading::{Picture, TABLE_ENDINGS, read_all, read_stored};
pub use reading::{read, read_with};
#[cfg(feature = "game")]
pub(crate) use viewer_script::{Label, Outline, Presentation, ScriptShape, to_post};
#[cfg(feature = "game")]
pub(crate) use writing::write_within;
pub use writing::{Format, write};
pub(crate) use writing::{framed_rle, spell_apgcode, to_text};

#[cfg(test)]
mod tests {
    use std::io;

    use super::reading::read_within;
    use super::writing::write_within;
    use super::*;
    use crate::life::RunHandle;

    const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!";

    #[test]
    fn writing_warns_exactly_when_reading_would_refuse() {
        let glider = read(GLIDER.as_bytes()).unwrap();
        for format in [Format::Rle, Format::Plaintext, Format::Life106, Format::Macrocell] {
            let mut bytes = Vec::new();
            assert_eq!(write(&glider, format, &mut bytes).unwrap(), []);
            for (limit, is_over) in [(bytes.len() as u64, false), (bytes.len() as u64 - 1, true)] {
                let warnings = write_within(&glider, format, io::sink(), limit).unwrap();
                assert_eq!(warnings.contains(&Warning::TooLongToRead), is_over);
                let read = read_within(&bytes, &ReadOptions::default(), limit);
                assert_eq!(matches!(read, Err(ReadError::TooLong)), is_over);
            }
        }
    }

    #[test]
    #[cfg(feature = "game")]
    fn stored_text_reads_back() {
        let demo = read(include_bytes!("../../assets/demo.rle")).unwrap();
        assert_eq!(read_stored(&to_text(&demo).unwrap()).unwrap(), demo);
        assert!(matches!(read_stored(""), Err(ReadError::Empty)));
    }

    #[test]
    fn a_read_stops_when_its_handle_is_cancelled() {
        let handle = RunHandle::default();
        let options =
            ReadOptions { progress: Progress::cancelled_by(handle.clone()), ..ReadOptions::default() };
        assert!(read_with(GLIDER.as_bytes(), &options).is_ok());
        handle.cancel();
        assert!(matches!(read_with(GLIDER.as_bytes(), &options), Err(ReadError::Cancelled)));
    }
}

#[cfg(test)]
#[cfg(feature = "game")]
mod step_tests {
    fn step_of(before: &str, after: &str) -> Option<u128> {
        let text = format!("{before}\nx = 3, y = 1\n3o!\n{after}");
        super::read(text.as_bytes()).unwrap().info.step().map(Into::into)
    }

    #[test]
    fn a_step_is_found_wherever_people_put_it() {
        let scripts = [
            "#C [[ STEP 30 ]]",
            "[[ ZOOM 4 STEP 30 GPS 10 ]]",
            "#C [[step 30]]",
            "#C [[ THEME 6\n#C STEP\n#C 30 ]]",
            "#C [[ ZOOM 2 ]] STEP 5 [[ STEP 30 ]]",
            "#C [[ \"STEP 2 of 3\" T 0 STEP 30 T 100 STEP 1 ]]",
        ];
        for script in scripts {
            assert_eq!(step_of(script, ""), Some(30), "{script}");
            assert_eq!(step_of("", script), Some(30), "{script}");
        }
    }

    #[test]
    fn anything_else_sets_no_step() {
        for script in
            ["#C STEP 30", "#C [[ STEP 30", "#C [[ STEP 0 ]]", "#C [[ STEP -3 ]]", "#C [[ T 50 STEP 4 ]]"]
        {
            assert_eq!(step_of(script, ""), None, "{script}");
        }
    }
}
