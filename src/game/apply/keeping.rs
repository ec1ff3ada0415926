//! Commands for the library and for boards from earlier launches.

use std::path::Path;

use super::Game;
use crate::game::Command;
use crate::game::storage::EarlierBoard;
use crate::library::own;

impl Game<'_, '_> {
    pub(super) fn keep(&mut self, name: String) {
        let Some(cells) = self.selection().map(|selection| self.excerpt(selection)) else { return };
        let Some(folder) = self.belongings.pattern_folder.clone() else {
            return self.notices.warn("Cannot keep it: there is no home folder to keep it in.");
        };
        if cells.population() == 0 {
            return self.notices.tell("The selection has no cells.");
        }
        self.files.write(move || match own::keep(&folder, name, cells.into()) {
            Ok(kept) => Ok(Command::Kept(Box::new(kept))),
            Err(error) => Err(format!("Cannot keep it in {}: {error}.", folder.display())),
        });
    }

    pub(super) fn kept(&mut self, kept: own::Kept) {
        self.notices.tell(format!("{} is in the library.", kept.name));
        self.belongings.patterns.push(kept);
        self.settings.shows_library = true;
    }

    pub(super) fn remove_kept(&mut self, file: &Path) {
        match own::remove(file) {
            Ok(folder) => {
                self.belongings.patterns.retain(|kept| kept.file != *file);
                self.notices.tell(format!("Moved it to {}.", folder.display()));
            }
            Err(error) => self.notices.warn(format!("Cannot remove {}: {error}.", file.display())),
        }
    }

    pub(super) fn discard(&mut self, board: &EarlierBoard) {
        match board.discard() {
            Ok(()) => self.belongings.earlier_boards.retain(|other| other != board),
            Err(error) => self.notices.warn(format!("Cannot discard that board: {error}.")),
        }
    }
}
