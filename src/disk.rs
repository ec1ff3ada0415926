//! Writes files so that a failure or a crash leaves the old one as it was.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// Linux follows no longer chain of links than this.
const MOST_LINKS: usize = 40;

/// The folder that a file is in.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The whole path of a file, with no `..` in it, so that one file is known by one path.
#[cfg(feature = "game")]
pub(crate) fn absolute(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    // Only the disk knows where `..` leads after a link. On Windows there is none left by now.
    if path.components().any(|part| part == std::path::Component::ParentDir)
        && let Ok(folder) = folder_of(&path).canonicalize()
        && let Some(name) = path.file_name()
    {
        return folder.join(name);
    }
    path
}

/// Writes a new file and puts it in the place of the old one, so that `path` is always one or the other.
pub(crate) fn write_atomically<T, E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    if let Ok(existing) = fs::metadata(path) {
        if !existing.is_file() {
            // A device or a pipe must not be replaced.
            return write(&mut File::create(path)?);
        }
        if existing.permissions().readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only").into());
        }
    }
    let mut file = AtomicWriteFile::open(behind_links(path)?)?;
    let outcome = write(&mut file)?;
    file.commit()?;
    Ok(outcome)
}

/// Where a chain of links ends, even if no file is there yet.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(target) => path = folder_of(&path).join(target),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("its links lead in a circle"))
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn a_dangling_link_is_followed_and_a_circle_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let link = folder.path().join("link");
        symlink("target", &link).unwrap();
        write_atomically(&link, |file| file.write_all(b"cells")).unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(folder.path().join("target")).unwrap(), b"cells");

        let circle = folder.path().join("circle");
        symlink("circle", &circle).unwrap();
        assert!(write_atomically(&circle, |file| file.write_all(b"cells")).is_err());
        assert!(circle.is_symlink());
    }

    #[test]
    fn the_folder_has_nothing_new_until_the_file_is_whole() {
        let folder = tempfile::tempdir().unwrap();
        let count = || fs::read_dir(folder.path()).unwrap().count();
        let while_writing = write_atomically(&folder.path().join("a.rle"), |file| {
            file.write_all(b"cells")?;
            Ok::<_, io::Error>(count())
        });
        assert_eq!((while_writing.unwrap(), count()), (0, 1));
    }
}
