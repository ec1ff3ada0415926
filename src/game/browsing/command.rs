//! Commands that browse a folder.

use std::path::PathBuf;

use bevy::prelude::*;

use super::opening::BrowsingTab;
use super::state::Browser;
use crate::disk::absolute;
use crate::game::dialog::Dialog;
use crate::game::document::{Ability, Board};
use crate::game::jobs::Jobs;
use crate::game::picker::{self, PickerCommand, Purpose};
use crate::game::rules::RuleFolders;
use crate::game::settings::Settings;

/// The folder to browse.
pub const BROWSE: Purpose = Purpose {
    dialog: Dialog("Browse a folder"),
    advice: "A folder of patterns, such as Golly's. The folders within it are listed too.",
    endings: &[],
    is_to_write: false,
};

/// What a player can do to browse a folder.
#[derive(Clone, Debug, PartialEq)]
pub enum BrowseCommand {
    /// Show the folder that was browsed last, or ask for one.
    Show,
    /// Show the library's own patterns again.
    Hide,
    /// List this folder.
    Folder(PathBuf),
    /// List only the files whose paths have these words.
    Search(String),
    /// Make pictures, with so many dots along a side, for the files at these places in the listing.
    Picture(Vec<usize>, f32),
    /// Open the file at this place.
    Open(usize),
    /// Open the next file, or with -1 the previous one.
    Step(isize),
    /// Leave the file that was opened last in its tab, and open the next in another.
    KeepTab,
}

pub fn handle(
    In(command): In<BrowseCommand>,
    (mut browser, mut tab): (ResMut<Browser>, ResMut<BrowsingTab>),
    mut settings: ResMut<Settings>,
    (board, folders, jobs): (Res<Board>, Res<RuleFolders>, Res<Jobs>),
    mut commands: Commands,
) {
    let mut open = |browser: &mut Browser, place: usize| {
        if let Some(file) = browser.listing.files.get(place) {
            tab.read(file.path.clone(), folders.with_browsed(), &jobs);
            browser.current = Some(place);
        }
    };
    match command {
        _ if !board.permissions().allows(Ability::Tabs) => {}
        BrowseCommand::Show => match browser.folder.clone().or_else(|| settings.browsed_folder.clone()) {
            Some(folder) => {
                settings.shows_library = true;
                browser.is_shown = true;
                if browser.folder.is_none() {
                    browser.browse(folder, &jobs);
                }
            }
            None => commands.run_system_cached_with(picker::handle, PickerCommand::Ask(BROWSE)),
        },
        BrowseCommand::Hide => browser.is_shown = false,
        BrowseCommand::Folder(folder) => {
            let folder = absolute(&folder);
            settings.shows_library = true;
            // Settings are stored as text.
            settings.browsed_folder = folder.to_str().map(PathBuf::from);
            browser.browse(folder, &jobs);
        }
        BrowseCommand::Search(words) => browser.search_for(words),
        BrowseCommand::Picture(places, dots) => browser.picture(places, dots, folders.with_browsed(), &jobs),
        BrowseCommand::Open(place) => open(&mut browser, place),
        BrowseCommand::Step(by) => {
            let mut places = browser.matching.iter().copied();
            let next = if by > 0 {
                places.find(|&place| browser.current.is_none_or(|current| place > current))
            } else {
                places.rfind(|&place| browser.current.is_none_or(|current| place < current))
            };
            next.into_iter().for_each(|place| open(&mut browser, place));
        }
        BrowseCommand::KeepTab => tab.keep(),
    }
}
