//! Commands for Discover.

use bevy::prelude::*;

use super::searching::Discovery;
use super::showing::show_first_soup;
use super::soup_tab::SoupTabs;
use crate::game::dialog::{Dialog, OpenDialog};
use crate::game::document::Documents;
use crate::game::jobs::Jobs;
use crate::game::mode::Mode;
use crate::life::Rule;
use crate::search::{SoupId, SoupSymmetry};

pub const COLLECTION: Dialog = Dialog("Your collection");

/// What a player can do in Discover.
#[derive(Clone, Debug, PartialEq)]
pub enum DiscoveryCommand {
    /// Go to Discover, and search under the board's rule.
    Start,
    /// Stop searching.
    Stop,
    /// Go back to the sandbox.
    Leave,
    /// Open the collection at the object of this apgcode.
    LookUp(String),
    /// Search soups of this symmetry from now on.
    SetSymmetry(SoupSymmetry),
    /// Open a soup under a rule in a tab, with the object of this apgcode marked.
    OpenSoup(Box<(SoupId, Rule)>, Option<String>),
}

pub fn handle(
    In(command): In<DiscoveryCommand>,
    (mut discovery, mut soup_tabs): (ResMut<Discovery>, ResMut<SoupTabs>),
    mut documents: Documents,
    (jobs, mode): (Res<Jobs>, Res<State<Mode>>),
    mut commands: Commands,
) {
    match command {
        DiscoveryCommand::Start if *mode == Mode::Discover => discovery.resume(&jobs),
        DiscoveryCommand::Start => {
            enter(&mut discovery, &mut documents, &jobs);
            Mode::Discover.enter(&mut documents.shown.commands);
        }
        DiscoveryCommand::Stop => discovery.stop(),
        DiscoveryCommand::Leave => documents.show(documents.tabs.current()),
        DiscoveryCommand::LookUp(apgcode) => {
            discovery.looked_up = Some(apgcode);
            commands.insert_resource(OpenDialog(Some(COLLECTION)));
        }
        DiscoveryCommand::SetSymmetry(symmetry) => discovery.set_symmetry(symmetry, &jobs),
        DiscoveryCommand::OpenSoup(soup, apgcode) => soup_tabs.prepare(*soup, apgcode, &jobs),
    }
}

/// Searches under the rule of the tab in front.
fn enter(discovery: &mut Discovery, documents: &mut Documents, jobs: &Jobs) {
    documents.show(documents.tabs.current());
    let rule = *documents.shown.board.grid().rule();
    let refusal = discovery.start(rule.without_marks(), jobs).err();
    if refusal.is_some() {
        // A search under Life is never refused.
        let _ = discovery.start(Rule::LIFE, jobs);
    }
    if let Some(series) = &mut discovery.series {
        show_first_soup(series, documents);
    }
    if let Some(refusal) = refusal {
        documents.shown.notices.tell(format!("{refusal}, so this search is under Life's."));
    }
}
