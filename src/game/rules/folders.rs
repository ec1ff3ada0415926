//! The folders in which rule files are looked for, and installing one in the player's own.

use std::path::{Path, PathBuf};
use std::{fs, io};

use bevy::prelude::*;

use crate::disk::write_atomically;
use crate::format::{Progress, ReadOptions, TABLE_ENDINGS};
use crate::game::storage::Folders;
use crate::life::Rule;

/// Where rule files are.
#[derive(Resource, Clone, Default)]
pub struct RuleFolders {
    /// Those that the command line named.
    pub named: Vec<PathBuf>,
    /// The player's own, if anything is stored.
    own: Option<PathBuf>,
    /// Those in the folder that is being browsed. They count only for its own patterns and for a search, so that
    /// browsing changes the meaning of no name elsewhere.
    pub browsed: Vec<PathBuf>,
}

pub fn restore(folders: Res<Folders>, mut rule_folders: ResMut<RuleFolders>) {
    rule_folders.own = Some(folders.rules());
}

impl RuleFolders {
    /// In the order in which they are searched.
    pub fn all(&self) -> Vec<PathBuf> {
        let mut folders = self.named.clone();
        if let Some(own) = &self.own
            && !folders.contains(own)
        {
            folders.push(own.clone());
        }
        folders
    }

    /// The same, with the browsed folders searched too.
    pub fn with_browsed(&self) -> Self {
        Self { named: [self.all(), self.browsed.clone()].concat(), ..Self::default() }
    }

    /// Whether a file is only in the folder that is being browsed.
    pub(super) fn is_browsed(&self, file: &Path) -> bool {
        let mut players_own = self.named.iter().chain(&self.own);
        !players_own.any(|folder| file.parent() == Some(folder))
    }

    /// How the window reads every pattern.
    pub fn read_options(&self, progress: Progress) -> ReadOptions {
        ReadOptions { progress, rule_folders: self.all(), ..default() }
    }

    /// The rule files in all of them, by name. Of two with one name, only the first would ever be used.
    pub(super) fn files(&self) -> Vec<(String, PathBuf)> {
        let paths =
            self.all().into_iter().flat_map(|folder| fs::read_dir(folder).into_iter().flatten().flatten());
        let is_a_rule = |path: &PathBuf| {
            let ending = path.extension().unwrap_or_default();
            TABLE_ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known))
        };
        let named = |path: PathBuf| Some((path.file_stem()?.to_string_lossy().into_owned(), path));
        let mut files: Vec<_> = paths.map(|entry| entry.path()).filter(is_a_rule).filter_map(named).collect();
        files.sort_by_cached_key(|(name, _)| name.to_lowercase());
        files.dedup_by(|later, earlier| later.0 == earlier.0);
        files
    }

    /// Writes a table's file in the player's folder. Returns a sentence on what was done, if anything had to be.
    pub(super) fn install(&self, rule: &Rule) -> io::Result<Option<String>> {
        let Some(text) = rule.definition() else { return Ok(None) };
        let folder =
            self.own.as_ref().ok_or_else(|| io::Error::other("there is no home folder to keep it in"))?;
        let name = format!("{rule}.rule");
        if !is_file_name(&name, cfg!(windows)) {
            return Err(io::Error::other("its name cannot be a file's"));
        }
        let file = folder.join(name);
        let mut done = format!("Installed {rule} in {}.", folder.display());
        fs::create_dir_all(folder)?;
        if file.exists() {
            if fs::read(&file)? == text.as_bytes() {
                return Ok(None);
            }
            let mut names =
                (1..u32::MAX).map(|number| file.with_added_extension(format!("replaced-{number}")));
            let aside = names.find(|path| !path.exists()).unwrap_or_default();
            fs::copy(&file, &aside)?;
            done = format!("{done} The file that it replaces is kept as {}.", aside.display());
        }
        write_atomically(&file, |out| out.write_all(text.as_bytes()))?;
        Ok(Some(done))
    }
}

/// The name comes from a file. It must not lead out of the folder, nor on Windows to a device such as `CON`.
fn is_file_name(name: &str, windows: bool) -> bool {
    sanitize_filename::is_sanitized_with_options(
        name,
        sanitize_filename::OptionsForCheck { windows, truncate: true },
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_device_of_windows_is_no_file_name_there() {
        for name in ["CON.rule", "aux.rule", "Com1.b.rule"] {
            assert!(is_file_name(name, false) && !is_file_name(name, true), "{name}");
        }
        assert!(is_file_name("Conway's-Ant(2)+&.rule", true) && !is_file_name("../Ant.rule", false));
    }
}
