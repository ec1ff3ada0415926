//! Opens a soup in a tab, and notes where its find will appear.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::describe::title;
use crate::format::{Info, Pattern};
use crate::game::document::{Chapter, Contents, Documents, Speed};
use crate::game::jobs::{Job, Jobs};
use crate::life::Rule;
use crate::number_text::grouped;
use crate::search::{Appearance, SoupId, Soups, appearance};

/// The tab's speed is set so that the find appears in about this many seconds.
const SECONDS_TO_WATCH: f64 = 15.0;
/// The soup itself is shown for so long first.
const SECONDS_ON_THE_SOUP: f64 = 1.0;
/// The cells that are in view around the soup and the mark.
const VIEW_MARGIN: u32 = 24;

pub(super) struct FindMark {
    pub name: String,
    pub appearance: Appearance,
}

#[derive(Resource, Default)]
pub struct SoupTabs {
    job: Option<Job<(Pattern, Option<FindMark>)>>,
    /// The key is the chapter of the soup as it was opened, so an edit takes the mark away.
    pub(super) marks: BTreeMap<Chapter, FindMark>,
}

impl SoupTabs {
    pub(super) fn prepare(&mut self, (id, rule): (SoupId, Rule), apgcode: Option<String>, jobs: &Jobs) {
        let Ok(soups) = Soups::new(&id.seed, id.symmetry, rule) else { return };
        self.job = Some(jobs.start("opening a soup", (), move |worker| {
            let mark = apgcode.and_then(|apgcode| {
                let appearance = appearance(&soups, id.number, &apgcode, &worker.token())?;
                Some(FindMark { name: title(&apgcode, rule), appearance })
            });
            let info = soup_info(&id, mark.as_ref());
            (Pattern::new(soups.grid(id.number), info), mark)
        }));
    }
}

/// The soup's name, and comments that say where it comes from and where its find appears.
fn soup_info(id: &SoupId, mark: Option<&FindMark>) -> Info {
    let name = match mark {
        Some(mark) => format!("{}: its soup", mark.name),
        None => format!("Soup {}", id.number),
    };
    let mut info = Info { name: Some(name), ..default() };
    info.comments.push(format!("Soup {} of the seed {}, with symmetry {}.", id.number, id.seed, id.symmetry));
    if let Some(mark) = mark {
        let generation = grouped(mark.appearance.generation);
        let at = mark.appearance.area_at(0).centre();
        info.comments
            .push(format!("The find appears at generation {generation}, at x {}, y {}.", at.x, at.y));
    }
    info
}

pub(super) fn open_when_ready(mut tabs: ResMut<SoupTabs>, mut documents: Documents) {
    let Some((soup, mark)) = Job::take(&mut tabs.job) else { return };
    let bounds = soup.grid.bounds();
    // Like a library pattern, a soup has no file and needs no saving, since it can be made again.
    documents.open(Contents::from_library(soup));
    let Some(mark) = mark else { return };
    let shown = &mut documents.shown;
    let area = mark.appearance.area_at(0);
    shown.view.look_at(bounds.map_or(area, |bounds| bounds.union(area)).grown(VIEW_MARGIN));
    shown.playback.set_speed(Speed::at_least(mark.appearance.generation as f64 / SECONDS_TO_WATCH), 0);
    shown.playback.start_after(SECONDS_ON_THE_SOUP, 0);
    tabs.marks.insert(shown.board.seed_version().chapter, mark);
}
