//! Keeps the tabs in step with a script's layers.

use crate::game::document::{Displaced, Document, Documents, Edited, Playback, TabContent, TabId, View};
use crate::life::Point;
use crate::script::{ScriptView, Sight, Snapshot, Tab, TabState};

struct Layer {
    key: usize,
    tab: TabId,
    /// Whether the script has read or made it. The player may go on using the others.
    is_lent: bool,
    is_made_by_script: bool,
    view_changes: u64,
}

/// The layers as the script last showed them, from the left.
pub struct Layers {
    layers: Vec<Layer>,
    /// The key of the script's current one.
    current: usize,
}

fn script_view(view: &View) -> ScriptView {
    ScriptView::new(view.centre(), view.cell_size().log2().floor() as i32)
}

impl Layers {
    /// A layer for each tab, and their names.
    pub fn of(documents: &Documents) -> (Self, Vec<String>) {
        let layer =
            |(key, tab)| Layer { key, tab, is_lent: false, is_made_by_script: false, view_changes: 0 };
        let layers = documents.tabs.ids().into_iter().enumerate().map(layer).collect();
        let name = |(_, content): (TabId, &TabContent)| match content {
            TabContent::OnShow => documents.shown.board.title(),
            TabContent::Waiting(document) => document.board.title(),
            TabContent::Unread(unread) => unread.title.clone(),
        };
        (
            Self { layers, current: documents.tabs.current_place() },
            documents.tabs.contents().map(name).collect(),
        )
    }

    /// Hands a tab to the script, unless it has been closed or cannot be read.
    pub fn lend(&mut self, key: usize, documents: &mut Documents) -> Option<Tab> {
        let layer = self.layers.iter_mut().find(|layer| layer.key == key)?;
        let (board, view, playback) = documents.parts_of(layer.tab)?;
        layer.is_lent = true;
        playback.stop();
        Some(Tab { view: Some(script_view(view)), ..board.lend() })
    }

    /// Whether the player has closed a tab that the script has, or opened something else in it.
    pub fn has_lost_a_tab(&self, documents: &Documents) -> bool {
        let is_held = |tab: TabId| {
            documents.tabs.contents().any(|(id, content)| match content {
                _ if id != tab => false,
                TabContent::OnShow => documents.shown.board.is_lent(),
                TabContent::Waiting(document) => document.board.is_lent(),
                TabContent::Unread(_) => false,
            })
        };
        self.layers.iter().any(|layer| layer.is_lent && !is_held(layer.tab))
    }

    /// What the player sees, if that is the script's current layer.
    pub fn sight(
        &self,
        documents: &Documents,
        pointer: Option<Point>,
        picked_state: (u8, u64),
    ) -> Option<Sight> {
        let layer = self.layers.iter().find(|layer| layer.key == self.current)?;
        let view = &documents.shown.view;
        let is_on_show = layer.tab == documents.tabs.current() && documents.shown.board.is_lent();
        is_on_show.then(|| Sight {
            key: layer.key,
            view_changes: layer.view_changes,
            view: script_view(view),
            pixels: view.area().size().as_uvec2().max([1, 1].into()).into(),
            pointer,
            picked_state,
        })
    }

    pub fn show(&mut self, snapshot: &Snapshot, documents: &mut Documents) {
        // A player who has gone to another tab or mode is left there.
        let is_watched = documents.shown.board.is_lent();
        let keys_before: Vec<usize> = self.layers.iter().map(|layer| layer.key).collect();
        let mut left_over = std::mem::take(&mut self.layers);
        for state in &snapshot.tabs {
            let known = left_over.iter().position(|layer| layer.key == state.key);
            let mut layer =
                known.map_or_else(|| add_layer(state.key, documents), |place| left_over.remove(place));
            show_layer(&mut layer, state, documents);
            self.layers.push(layer);
        }
        let front = &self.layers[snapshot.current];
        if front.key != self.current && is_watched {
            documents.show(front.tab);
        }
        self.current = front.key;
        for layer in left_over {
            if layer.is_made_by_script {
                documents.discard(layer.tab);
            } else {
                documents.close(layer.tab);
            }
        }
        if !self.layers.iter().map(|layer| layer.key).eq(keys_before) {
            for (place, layer) in self.layers.iter().enumerate() {
                documents.tabs.reorder(layer.tab, place);
            }
        }
    }
}

fn add_layer(key: usize, documents: &mut Documents) -> Layer {
    let tab = documents.add_behind();
    if let Some((board, ..)) = documents.parts_of(tab) {
        board.lend();
    }
    Layer { key, tab, is_lent: true, is_made_by_script: true, view_changes: 0 }
}

fn show_layer(layer: &mut Layer, state: &TabState, documents: &mut Documents) {
    let Some(tab) = &state.tab else { return };
    let is_on_show = layer.tab == documents.tabs.current() && documents.shown.board.is_lent();
    let Some((board, view, playback)) = documents.parts_of(layer.tab).filter(|(board, ..)| board.is_lent())
    else {
        return;
    };
    let seed = board.seed_version();
    let displaced = board.show_scripts_work(tab).map(|board| {
        let playback = Playback::at(playback.speed(), playback.fixed_step());
        Document { board, view: view.clone(), playback }
    });
    let is_edited = board.seed_version() != seed;
    if let Some(wanted) = tab.view.filter(|_| state.view_changes != layer.view_changes) {
        view.place(wanted.centre, 2_f64.powi(wanted.magnification));
        if wanted.fitted.is_some()
            && wanted.fitted == tab.grid.bounds().map(|cells| [cells.min(), cells.max()])
        {
            view.glide_to_fit();
        }
    }
    layer.view_changes = state.view_changes;
    if let Some(document) = displaced {
        documents.shown.commands.trigger(Displaced(document));
    }
    if is_edited && is_on_show {
        documents.shown.commands.trigger(Edited);
    }
}
