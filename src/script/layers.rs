//! The layers, which in the window are its tabs.

use super::error::{Called, fail};
use super::host::Host;
use super::tab::{Tab, TabState};
use super::universe::Universe;
use super::view::ScriptView;
use crate::format::Pattern;

/// A script may add so many layers to those that it began with.
const MOST_ADDED: usize = 9;

pub struct Layer {
    pub key: usize,
    /// Its place in `universes`. Clones have the same one.
    universe: usize,
    pub name: String,
    /// Whether the name takes the place of the pattern's own.
    pub is_renamed: bool,
    pub view: ScriptView,
    pub view_changes: u64,
    /// Whether it is a tab whose cells have not been asked for, since that may take long.
    is_unread: bool,
}

impl Layer {
    pub fn rename(&mut self, name: String) {
        self.name = name;
        self.is_renamed = true;
    }

    fn tab(&self, universe: &mut Universe) -> Tab {
        let mut tab = Tab { view: Some(self.view), ..universe.tab() };
        if self.is_renamed {
            tab.info.name = Some(self.name.clone());
        }
        tab
    }
}

pub struct Layers {
    /// Never empty.
    all: Vec<Layer>,
    universes: Vec<Universe>,
    current: usize,
    next_key: usize,
    most: usize,
}

impl Layers {
    /// Layers with these names, of which only the `current` one has been read.
    pub fn new(names: Vec<String>, current: usize, tab: Tab) -> Self {
        let count = names.len();
        let view = ScriptView::close_to((0, 0).into());
        let layer = |(key, name)| Layer {
            key,
            universe: key,
            name,
            is_renamed: false,
            view,
            view_changes: 0,
            is_unread: true,
        };
        let stand_in = |_| Universe::of(Tab::of(Pattern::default()));
        let mut layers = Self {
            all: names.into_iter().enumerate().map(layer).collect(),
            universes: (0..count).map(stand_in).collect(),
            current,
            next_key: count,
            most: count + MOST_ADDED,
        };
        layers.fill(current, tab);
        layers
    }

    fn fill(&mut self, place: usize, tab: Tab) {
        let layer = &mut self.all[place];
        layer.is_unread = false;
        layer.view = tab.view.unwrap_or(ScriptView::close_to(tab.grid.edges().golly_origin()));
        self.universes[layer.universe] = Universe::of(tab);
    }

    fn read(&mut self, place: usize, host: &mut dyn Host) -> Called<()> {
        if self.all[place].is_unread {
            let Some(tab) = host.read_tab(self.all[place].key) else {
                return fail(format!("the tab of layer {place} cannot be read"));
            };
            self.fill(place, tab);
        }
        Ok(())
    }

    pub const fn count(&self) -> usize {
        self.all.len()
    }

    pub const fn most(&self) -> usize {
        self.most
    }

    pub const fn current(&self) -> usize {
        self.current
    }

    pub fn layer(&mut self) -> &mut Layer {
        &mut self.all[self.current]
    }

    #[inline(always)]
    pub fn universe(&mut self) -> &mut Universe {
        &mut self.universes[self.all[self.current].universe]
    }

    pub fn name_at(&self, place: usize) -> &str {
        &self.all[place].name
    }

    pub fn rename(&mut self, place: usize, name: String, host: &mut dyn Host) -> Called<()> {
        self.read(place, host)?;
        self.all[place].rename(name);
        Ok(())
    }

    pub fn show(&mut self, place: usize, host: &mut dyn Host) -> Called<()> {
        self.read(place, host)?;
        self.current = place;
        Ok(())
    }

    /// Shows a new layer after the current one, and returns its place. Without a `universe` it is a clone.
    pub fn add(&mut self, universe: Option<Universe>) -> Called<usize> {
        if self.count() == self.most {
            return fail(format!("there are {} layers already, which is the most", self.most));
        }
        let Layer { view, is_renamed, .. } = *self.layer();
        let name = self.layer().name.clone();
        let universe = match universe {
            Some(universe) => {
                self.universes.push(universe);
                self.universes.len() - 1
            }
            None => self.layer().universe,
        };
        self.current += 1;
        let layer =
            Layer { key: self.next_key, universe, name, is_renamed, view, view_changes: 1, is_unread: false };
        self.all.insert(self.current, layer);
        self.next_key += 1;
        Ok(self.current)
    }

    pub fn remove_current(&mut self, host: &mut dyn Host) -> Called<()> {
        if self.count() == 1 {
            return fail("there is only one layer");
        }
        self.read(self.current.checked_sub(1).unwrap_or(1), host)?;
        let removed = self.all.remove(self.current).universe;
        self.current = self.current.saturating_sub(1);
        if self.all.iter().all(|layer| layer.universe != removed) {
            self.universes.remove(removed);
            for layer in self.all.iter_mut().filter(|layer| layer.universe > removed) {
                layer.universe -= 1;
            }
        }
        Ok(())
    }

    pub fn move_current_to(&mut self, place: usize) {
        let layer = self.all.remove(self.current);
        self.all.insert(place, layer);
        self.current = place;
    }

    pub fn current_tab(&mut self) -> Tab {
        let layer = &self.all[self.current];
        layer.tab(&mut self.universes[layer.universe])
    }

    pub fn states(&mut self) -> Vec<TabState> {
        let state_of = |layer: &Layer| {
            let tab = (!layer.is_unread).then(|| layer.tab(&mut self.universes[layer.universe]));
            TabState { key: layer.key, tab, view_changes: layer.view_changes }
        };
        self.all.iter().map(state_of).collect()
    }
}
