//! Puts the game together: its plugins, the order of a frame, and what is restored.

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy::window::{ExitSystems, WindowEvent};

use super::clipboard::CopiedText;
use super::command::{Command, apply_commands};
use super::dialog::OpenDialog;
use super::document::Documents;
use super::frame::Step;
use super::stage::{PointedPixel, Stage};
use super::storage::Folders;
use super::wake::Wake;
use super::{
    analysis, autosave, browsing, camera, challenges, comparing, cursor, daily, discovery, document, duel,
    editing, ending, export, files, find, foresight, input, jobs, labels, lanes, launching, library, mode,
    notices, picker, posts, quitting, rules, scripts, settings, simulation, snapping, solver, sprites, tabs,
};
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
        browsing::plugin,
        comparing::plugin,
        find::plugin,
        lanes::plugin,
        posts::plugin,
        scripts::plugin,
        snapping::plugin,
        solver::plugin,
    ));
    app.add_plugins((
        mode::plugin,
        challenges::plugin,
        daily::plugin,
        discovery::plugin,
        duel::plugin,
        input::plugin,
        launching::plugin,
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
    run(world, scripts::restore);
    run(world, autosave::restore);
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
