//! Opens what a command line names: at the launch, or later through `--reuse-window`.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::challenges::ChallengeCommand;
use super::command::Command;
use super::dialog::OpenDialog;
use super::document::{Contents, Documents, Origin};
use super::files::{self, Opening};
use super::frame::Step;
use super::jobs::Jobs;
use super::notices::Notices;
use super::rules::RuleFolders;
use super::wake::Wake;
use crate::cli::{Inbox, Launch, LaunchPattern, Listener, Undecided};
use crate::disk::absolute;
use crate::library;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Requested>();
    let systems = (read_requests.run_if(resource_exists::<Requests>), open_requested);
    app.add_systems(Update, systems.chain().in_set(Step::Collect));
}

/// Announces that another launch has asked for this game.
#[derive(Message)]
pub(super) struct Requested;

#[derive(Resource)]
struct Requests(Inbox);

/// Takes the requests of later launches from now on.
pub fn listen(world: &mut World, listener: Listener) {
    let jobs = world.resource::<Jobs>().clone();
    world.insert_resource(Requests(listener.start(move || jobs.wake_game())));
}

/// Opens what the command line names, each in a tab.
pub fn open_at_launch(world: &mut World, launch: &Launch) {
    let open =
        |InRef(launch): InRef<Launch>, mut opener: LaunchOpener| opener.open(launch, Arrival::AtLaunch);
    // It can fail only if a plugin is missing.
    if let Err(error) = world.run_system_cached_with(open, launch) {
        error!("{error}");
    }
}

fn read_requests(
    requests: Res<Requests>,
    dialog: Res<OpenDialog>,
    mut opening: ResMut<Opening>,
    mut notices: ResMut<Notices>,
    mut requested: MessageWriter<Requested>,
) {
    while let Some(request) = requests.0.take() {
        if dialog.0.is_some() && request.names_anything() {
            notices.tell("What you opened will appear when this dialog is closed.");
        }
        opening.launches.push(move |worker| request.read(worker.progress()));
        requested.write(Requested);
    }
}

fn open_requested(dialog: Res<OpenDialog>, mut opener: LaunchOpener, mut wake: ResMut<Wake>) {
    // What is being typed in a dialog is meant for the tab that is in front.
    if dialog.0.is_none()
        && let Some(launch) = opener.opening.launches.take()
    {
        opener.open(&launch, Arrival::Later);
        wake.now();
    }
}

/// When a command line arrives.
#[derive(Clone, Copy, PartialEq)]
enum Arrival {
    AtLaunch,
    Later,
}

#[derive(SystemParam)]
struct LaunchOpener<'w, 's> {
    documents: Documents<'w, 's>,
    opening: ResMut<'w, Opening>,
    rule_folders: ResMut<'w, RuleFolders>,
    commands: MessageWriter<'w, Command>,
}

impl LaunchOpener<'_, '_> {
    fn open(&mut self, launch: &Launch, arrival: Arrival) {
        for folder in &launch.rule_folders {
            if !self.rule_folders.named.contains(folder) {
                self.rule_folders.named.push(folder.clone());
            }
        }
        for (index, named) in launch.patterns.iter().enumerate() {
            let keeps_present_tab = index > 0 || arrival == Arrival::Later;
            self.add(contents_of(named, launch), keeps_present_tab);
        }
        if launch.is_empty() && launch.world.is_some() {
            let scene = library::under(library::first_scene(), launch.world);
            self.add(Contents::from_library(scene), arrival == Arrival::Later);
        }
        for Undecided { file, finding } in &launch.undecided {
            self.opening.offer(file.clone(), finding.clone());
        }
        for level in &launch.levels {
            self.commands.write(ChallengeCommand::Open(level.clone()).into());
        }
        self.documents.shown.notices.warn_of(&launch.failures);
    }

    /// Opening replaces an untouched tab, such as one with a library pattern. To keep it, a new tab is added first.
    fn add(&mut self, contents: Contents, keeps_present_tab: bool) {
        if keeps_present_tab && !self.documents.show_tab_with(&contents) {
            let board = &self.documents.shown.board;
            if board.is_untouched() && board.timeline().seed().population() > 0 {
                self.documents.add_empty();
            }
        }
        files::open(&mut self.documents, contents);
    }
}

fn contents_of(named: &LaunchPattern, launch: &Launch) -> Contents {
    let pattern = named.pattern.clone();
    match &named.file {
        // Under another rule it is no longer what the file holds.
        Some(file) if launch.world.is_none() => Contents::from_file(pattern, Origin::of(absolute(file))),
        _ if named.is_from_library => Contents::from_library(pattern),
        _ => Contents::unsaved(pattern),
    }
}
