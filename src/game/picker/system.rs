//! The system's file dialog.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use bevy::prelude::Entity;
use bevy::tasks::block_on;
use bevy::winit::WINIT_WINDOWS;
use rfd::AsyncFileDialog;

use super::purpose::Purpose;

/// A dialog that ends sooner than a person could have cancelled it never appeared.
const QUICKEST_CANCEL: Duration = Duration::from_millis(400);

/// Prepares a dialog. Call it on the main thread, which alone can reach the window.
pub(super) fn prepare(purpose: Purpose, suggestion: &Path, window: Option<Entity>) -> AsyncFileDialog {
    let mut dialog = AsyncFileDialog::new()
        .set_title(purpose.dialog.0)
        .set_directory(suggestion.parent().unwrap_or(Path::new(".")));
    for (name, endings) in filters(purpose, cfg!(target_os = "macos")) {
        dialog = dialog.add_filter(name, &endings);
    }
    if purpose.is_to_write
        && let Some(name) = suggestion.file_name()
    {
        dialog = dialog.set_file_name(name.to_string_lossy());
    }
    // Without a parent the dialog can fall behind the window.
    WINIT_WINDOWS.with_borrow(|windows| match window.and_then(|window| windows.get_window(window)) {
        Some(window) => dialog.set_parent(&**window),
        None => dialog,
    })
}

/// Shows a dialog until the player is done with it. Returns the files chosen, or `None` if it never appeared.
pub(super) fn show(dialog: AsyncFileDialog, purpose: Purpose) -> Option<Vec<PathBuf>> {
    let began = Instant::now();
    let chosen = if purpose.is_to_write {
        block_on(dialog.save_file()).map(|file| vec![file])
    } else if purpose.is_for_a_folder() {
        block_on(dialog.pick_folder()).map(|folder| vec![folder])
    } else {
        block_on(dialog.pick_files())
    };
    match chosen {
        Some(files) => Some(files.iter().map(|file| file.path().into()).collect()),
        None if began.elapsed() >= QUICKEST_CANCEL => Some(Vec::new()),
        None => None,
    }
}

fn filters(purpose: Purpose, is_macos: bool) -> Vec<(&'static str, Vec<String>)> {
    // macOS merges all filters into one list, in which `*` matches nothing. Any file may hold a pattern.
    if is_macos || purpose.is_for_a_folder() {
        return Vec::new();
    }
    // Linux matches letter case, and old collections are in capitals.
    let endings = purpose.endings.iter().flat_map(|ending| [ending.to_lowercase(), ending.to_uppercase()]);
    vec![("Usual files", endings.collect()), ("All files", vec!["*".into()])]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::dialog::Dialog;

    #[test]
    fn no_filter_hides_a_pattern_file() {
        let purpose = Purpose { dialog: Dialog(""), advice: "", endings: &["lif"], is_to_write: false };
        assert_eq!(filters(purpose, false)[0].1, ["lif", "LIF"]);
        assert!(filters(purpose, true).is_empty());
    }
}
