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

pub(super) struct Mark {
    pub name: String,
    pub appearance: Appearance,
}

#[derive(Resource, Default)]
pub struct SoupTabs {
    job: Option<Job<(Pattern, Option<Mark>)>>,
    /// By the soup as it was opened, so that an edit takes the mark away.
    pub(super) marks: BTreeMap<Chapter, Mark>,
}

impl SoupTabs {
    pub(super) fn prepare(&mut self, (id, rule): (SoupId, Rule), apgcode: Option<String>, jobs: &Jobs) {
        let Ok(soups) = Soups::new(&id.seed, id.symmetry, rule) else { return };
        self.job = Some(jobs.start("opening a soup", (), move |worker| {
            let mark = apgcode.and_then(|apgcode| {
                let appearance = appearance(&soups, id.number, &apgcode, &worker.token())?;
                Some(Mark { name: title(&apgcode, rule), appearance })
            });
            let name = Some(
                mark.as_ref()
                    .map_or(format!("Soup {}", id.number), |mark| format!("{}: its soup", mark.name)),
            );
            let mut info = Info { name, ..default() };
            info.comments
                .push(format!("Soup {} of the seed {}, with symmetry {}.", id.number, id.seed, id.symmetry));
            info.comments.extend(mark.as_ref().map(|Mark { appearance, .. }| {
                let at = appearance.area_at(0).centre();
                format!(
                    "The find appears at generation {}, at x {}, y {}.",
                    grouped(appearance.generation),
                    at.x,
                    at.y
                )
            }));
            (Pattern::new(soups.grid(id.number), info), mark)
        }));
    }
}

pub(super) fn open_when_ready(mut tabs: ResMut<SoupTabs>, mut documents: Documents) {
    let Some((soup, mark)) = Job::take(&mut tabs.job) else { return };
    let bounds = soup.grid.bounds();
    // It is nowhere else as a file, but can be made again from its name.
    documents.open(Contents::from_library(soup));
    let (Some(mark), shown) = (mark, &mut documents.shown) else { return };
    let area = mark.appearance.area_at(0);
    shown.view.look_at(bounds.map_or(area, |bounds| bounds.union(area)).grown(VIEW_MARGIN));
    shown.playback.set_speed(Speed::at_least(mark.appearance.generation as f64 / SECONDS_TO_WATCH), 0);
    shown.playback.start_after(SECONDS_ON_THE_SOUP, 0);
    tabs.marks.insert(shown.board.seed_version().chapter, mark);
}
