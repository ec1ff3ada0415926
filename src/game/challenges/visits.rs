//! Going to a level, and leaving it.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::attempt::Attempt;
use super::own_levels::OwnLevels;
use super::progress::Progress;
use crate::challenge::{Level, levels};
use crate::game::document::{Ability, Board, Contents, Documents, TabId, Tabs};
use crate::game::editing::{Hand, Tool};
use crate::game::jobs::{Job, Jobs};
use crate::game::mode::Mode;
use crate::life::Grid;

const GENERATIONS_OF_A_SUCCESS: u128 = 50;

/// What is remembered from one visit to the levels to the next.
#[derive(Resource, Default)]
pub struct Visits {
    last_level: Option<Arc<Level>>,
    reading: Option<Job<Result<Level, String>>>,
    /// The level that was last tried from the maker's panel.
    pub(super) being_made: Option<String>,
    /// The id of the level whose hints were last asked for.
    hinted_level: String,
    /// How many were asked for.
    hints: u8,
    /// The tab that the tutorial has handed the player to, while its card is wanted.
    pub(super) first_idea_tab: Option<TabId>,
}

impl Visits {
    pub(super) fn hints_asked(&self, level: &Level) -> u8 {
        if self.hinted_level == level.id { self.hints } else { 0 }
    }

    pub(super) fn ask_for_hint(&mut self, level: &Level) {
        self.hints = self.hints_asked(level).saturating_add(1);
        self.hinted_level.clone_from(&level.id);
    }
}

/// The level after this one, if it is a built-in one and not the last. The Classic levels do not follow the others.
pub fn next_level(level: &Level) -> Option<Arc<Level>> {
    let place = levels().iter().position(|other| other.id == level.id)?;
    let next = levels().get(place + 1)?;
    (next.is_classic() == level.is_classic()).then(|| Arc::clone(next))
}

/// The level before this one, if it is a built-in one and not the first.
pub fn previous_level(level: &Level) -> Option<Arc<Level>> {
    let place = levels().iter().position(|other| other.id == level.id)?;
    levels()[..place].last().cloned()
}

/// What it takes to go to a level.
#[derive(SystemParam)]
pub struct Levels<'w, 's> {
    pub(super) documents: Documents<'w, 's>,
    pub(super) visits: ResMut<'w, Visits>,
    pub(super) progress: ResMut<'w, Progress>,
    pub(super) own: ResMut<'w, OwnLevels>,
    jobs: Res<'w, Jobs>,
    commands: Commands<'w, 's>,
}

impl Levels<'_, '_> {
    /// The level that was last in play, or else the first without stars.
    pub(super) fn next_to_play(&self) -> Option<Arc<Level>> {
        let unsolved = levels().iter().find(|level| self.progress.stars(level) == 0 && !level.is_classic());
        self.visits.last_level.as_ref().or(unsolved).or(levels().first()).cloned()
    }

    pub(super) fn read(&mut self, path: PathBuf) {
        self.visits.reading = Some(self.jobs.start("opening a level", (), move |_| {
            Level::load(&path).map_err(|error| format!("Cannot open the level {}: {error}.", path.display()))
        }));
    }

    pub(super) fn read_text(&mut self, text: String) {
        self.visits.reading = Some(self.jobs.start("opening a level", (), move |_| {
            text.parse().map_err(|error| format!("The clipboard holds no level that can be played: {error}."))
        }));
    }

    /// Keeps a level that is being made. It replaces the try before, unless that was won or has another title.
    pub(super) fn keep_try(&mut self, level: &Arc<Level>) {
        if let Some(earlier) = self.visits.being_made.replace(level.id.clone()) {
            let is_replaced = |own: &Arc<Level>| {
                own.id == earlier && own.title == level.title && self.progress.stars(own) == 0
            };
            if earlier != level.id && self.own.iter().any(is_replaced) {
                self.own.remove(&earlier);
            }
        }
        self.own.add(level, true);
    }

    pub(super) fn offer_first_idea(&mut self) {
        self.documents.open(Contents::from_library(Grid::default().into()));
        self.visits.first_idea_tab = Some(self.documents.tabs.current());
        self.commands.queue(|world: &mut World| world.resource_mut::<Hand>().take_tool(Tool::Draw));
    }

    pub(super) fn remove(&mut self, level: &Level) {
        self.own.remove(&level.id);
        self.visits.last_level = None;
        if let Some(next) = self.next_to_play() {
            self.play(next);
        }
    }

    pub(super) fn play(&mut self, level: Arc<Level>) {
        self.visits.last_level = Some(Arc::clone(&level));
        self.documents.settings.offers_tutorial = false;

        let answer = self.progress.draft(&level);
        let mut document = self.documents.create(Contents::from_library(level.start(&answer).into()));
        document.board = document.board.limited_by(Arc::<Level>::clone(&level));
        document.view.show_scene(level.frame);
        self.documents.show_outside_tabs(document);

        let tool = if level.explains { Tool::Explain } else { Tool::Draw };
        let state = level.placed_state();
        Mode::Challenges.enter(&mut self.commands);
        self.commands.insert_resource(Attempt::new(level, answer, &self.jobs));
        self.commands.queue(move |world: &mut World| {
            let mut hand = world.resource_mut::<Hand>();
            hand.take_tool(tool);
            hand.state = Some(state);
        });
    }
}

pub(super) fn collect_level(mut levels: Levels) {
    match Job::take(&mut levels.visits.reading) {
        Some(Ok(level)) => {
            let level = Arc::new(level);
            levels.own.add(&level, false);
            levels.play(level);
        }
        Some(Err(message)) => levels.documents.shown.notices.warn(message),
        None => {}
    }
}

pub(super) fn leave_level(mut commands: Commands) {
    commands.remove_resource::<Attempt>();
}

/// The card has done its job once the player has run a drawing that lives.
pub(super) fn retire_first_idea(board: Res<Board>, tabs: Res<Tabs>, mut visits: ResMut<Visits>) {
    let is_in_a_tab = board.permissions().allows(Ability::Tabs);
    let has_lived = board.grid().generation() >= GENERATIONS_OF_A_SUCCESS && board.grid().population() > 0;
    if is_in_a_tab && has_lived && visits.first_idea_tab == Some(tabs.current()) {
        visits.first_idea_tab = None;
    }
}
