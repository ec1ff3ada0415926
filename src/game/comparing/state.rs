//! Which tab is compared, and how.

use bevy::prelude::Resource;

use crate::game::document::{Chapter, TabId, Version, View};
use crate::game::jobs::Job;
use crate::life::{Grid, Point};

/// Where the other tab is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// In a pane to the right.
    #[default]
    Beside,
    /// In a pane at the bottom.
    Below,
    /// In the same view, as rings around where its cells are.
    Underneath,
}

/// How two tabs are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CompareChoices {
    /// Where the other is shown.
    pub layout: Layout,
    /// Whether its pane shows the same cells' places as the board.
    pub links_views: bool,
    /// Whether it is run to the board's generation.
    pub links_generations: bool,
    /// Whether the cells that differ are marked.
    pub marks_differences: bool,
}

impl Default for CompareChoices {
    fn default() -> Self {
        Self {
            layout: Layout::default(),
            links_views: true,
            links_generations: true,
            marks_differences: true,
        }
    }
}

/// The comparison that is on show, if any, and the choices for it.
#[derive(Resource, Default)]
pub struct Comparing {
    pub(super) choices: CompareChoices,
    pub(super) pair: Option<Pair>,
}

impl Comparing {
    /// The other tab's cells, as they are shown.
    pub fn other_grid(&self) -> Option<&Grid> {
        self.pair.as_ref()?.shown.as_ref().map(|(_, grid)| grid)
    }
}

pub(super) struct Pair {
    pub front: TabId,
    pub other: TabId,
    /// The pane's own view, for when it is not linked.
    pub view: View,
    /// The other's grid, with the edits that led to it.
    pub shown: Option<(Chapter, Grid)>,
    /// It runs the other on, and gives the reason if it cannot.
    pub job: Option<Job<Result<Grid, String>, Version>>,
    /// Why the other cannot be run to some generation.
    pub failure: Option<(Version, String)>,
    /// How far the other's cells are moved, if the two have been lined up.
    pub shift: Option<Point>,
    pub differences: Option<Differences>,
}

impl Pair {
    pub fn new(front: TabId, other: TabId) -> Self {
        Self {
            front,
            other,
            view: View::default(),
            shown: None,
            job: None,
            failure: None,
            shift: None,
            differences: None,
        }
    }
}

/// The cells that differ between two versions.
pub(super) struct Differences {
    pub between: [Version; 2],
    /// The other's cells where they are drawn.
    pub placed: Grid,
    /// There are none if the boards are too large to compare.
    pub cells: Option<Grid>,
}
