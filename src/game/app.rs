//! Puts the game together: its plugins, the order of a frame, and what a launch opens.

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy::window::{ExitSystems, WindowEvent};

use super::clipboard::CopiedText;
use super::command::{Command, apply_commands};
use super::dialog::OpenDialog;
use super::document::{Contents, Documents, Origin};
use super::frame::Step;
use super::stage::{PointedPixel, Stage};
use super::storage::Folders;
use super::wake::Wake;
use super::{
    analysis, autosave, camera, challenges, cursor, daily, discovery, document, duel, editing, ending,
    export, files, foresight, input, jobs, labels, library, mode, notices, picker, quitting, rules, settings,
    simulation, sprites, tabs,
};
use crate::cli::{Launch, LaunchPattern, Undecided};
use crate::user_folders::UserFolders;

/// Everything that needs no window, and so can run in tests.
pub fn plugin(app: &mut App) {
    app.configure_sets(PreUpdate, (Step::Input, Step::Apply).chain());
    app.configure_sets(Update, (Step::Collect, Step::Follow, Step::Draw).chain());
    app.configure_sets(Last, (Step::Save, Step::Sleep).chain().after(ExitSystems));
    app.add_message::<Command>().add_message::<WindowEvent>();
    app.add_systems(PreUpdate, apply_commands.in_set(Step::Apply));
    app.init_resource::<CopiedText>().init_resource::<OpenDialog>().init_resource::<Wake>();
    app.init_resource::<PointedPixel>().init_resource::<Stage>();

    app.add_plugins((jobs::plugin, notices::plugin, settings::plugin, document::plugin));
    app.add_plugins((simulation::plugin, sprites::plugin));
    app.add_plugins((
        analysis::plugin,
        autosave::plugin,
        camera::plugin,
        cursor::plugin,
        editing::plugin,
        ending::plugin,
        export::plugin,
        files::plugin,
        foresight::plugin,
        labels::plugin,
        library::plugin,
        picker::plugin,
        quitting::plugin,
        rules::plugin,
        tabs::plugin,
    ));
    app.add_plugins((
        mode::plugin,
        challenges::plugin,
        daily::plugin,
        discovery::plugin,
        duel::plugin,
        input::plugin,
    ));
}

/// Brings back what was stored in `folders`, and keeps it up to date from now on.
pub fn restore(world: &mut World, folders: UserFolders) {
    world.insert_resource(Folders(folders));
    run(world, settings::restore);
    run(world, use_last_speed);
    run(world, challenges::restore);
    run(world, challenges::restore_own_levels);
    run(world, daily::restore);
    run(world, duel::restore);
    run(world, discovery::restore);
    run(world, rules::restore);
    run(world, library::restore);
    run(world, autosave::restore);
}

/// Opens what the command line names, each in a tab.
pub fn open_at_launch(world: &mut World, launch: &Launch) {
    world.resource_mut::<rules::RuleFolders>().named.clone_from(&launch.rule_folders);
    let contents = |LaunchPattern { pattern, file, is_from_library }: &LaunchPattern| match file {
        // Under another rule it is no longer what the file holds.
        Some(file) if launch.world.is_none() => Contents::from_file(
            pattern.clone(),
            Origin::of(std::path::absolute(file).unwrap_or_else(|_| file.clone())),
        ),
        _ if *is_from_library => Contents::from_library(pattern.clone()),
        _ => Contents::unsaved(pattern.clone()),
    };
    let mut all: Vec<Contents> = launch.patterns.iter().map(contents).collect();
    for Undecided { file, finding } in &launch.undecided {
        world.resource_mut::<files::Opening>().offer(file.clone(), finding.clone());
    }
    if all.is_empty() && launch.undecided.is_empty() && launch.world.is_some() {
        all.push(Contents::from_library(crate::library::under(crate::library::first_scene(), launch.world)));
    }
    run(world, move |mut documents: Documents| {
        for (index, contents) in all.drain(..).enumerate() {
            // A library pattern counts as untouched, so the next would take its tab.
            if index > 0 && documents.shown.board.is_untouched() {
                documents.add_empty();
            }
            files::open(&mut documents, contents);
        }
    });
    world.resource_mut::<notices::Notices>().warn_of(&launch.failures);
}

/// The board that a first tab starts with was made before the settings were read.
fn use_last_speed(mut documents: Documents) {
    let speed = documents.settings.speed.into();
    documents.shown.playback.set_speed(speed, 0);
}

fn run<M>(world: &mut World, system: impl IntoSystem<(), (), M>) {
    // It can fail only if a plugin is missing.
    if let Err(error) = world.run_system_once(system) {
        error!("{error}");
    }
}
