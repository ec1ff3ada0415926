//! The one queue of everything that a player asks for. Keys, buttons, the mouse and tests all send these.

use std::any::Any;
use std::sync::Arc;

use bevy::prelude::*;

use super::dialog::OpenDialog;
use super::panel::{AnyCommand, ErasedCommand};
use super::wake::Wake;
use super::{
    analysis, autosave, browsing, camera, challenges, comparing, cursor, daily, dialog, discovery, duel,
    editing, ending, export, files, find, foresight, labels, lanes, library, notices, picker, posts,
    quitting, rules, scripts, settings, simulation, solver, states, tabs,
};

/// Declares [`Command`] with a variant for each feature, and hands each variant to its feature's handler.
macro_rules! commands {
    ($($variant:ident($command:ty) => $handler:path,)*) => {
        /// One request, for the feature that it names.
        #[derive(Message, Clone, Debug, PartialEq)]
        #[expect(missing_docs, reason = "each variant's type says what it holds")]
        pub enum Command {
            $($variant($command),)*
        }

        $(impl From<$command> for Command {
            fn from(command: $command) -> Self {
                Self::$variant(command)
            }
        })*

        fn dispatch(command: Command, world: &mut World) -> Result {
            match command {
                $(Command::$variant(command) => world.run_system_cached_with($handler, command)?,)*
            }
            Ok(())
        }
    };
}

commands! {
    Analysis(analysis::AnalysisCommand) => analysis::handle,
    App(AppCommand) => handle,
    Autosave(autosave::AutosaveCommand) => autosave::handle,
    Browse(browsing::BrowseCommand) => browsing::handle,
    Challenge(challenges::ChallengeCommand) => challenges::handle,
    Compare(comparing::CompareCommand) => comparing::handle,
    Cursor(cursor::CursorCommand) => cursor::handle,
    Daily(daily::DailyCommand) => daily::handle,
    Dialog(dialog::DialogCommand) => dialog::handle,
    Discovery(discovery::DiscoveryCommand) => discovery::handle,
    Draft(rules::DraftCommand) => rules::handle_draft,
    Duel(duel::DuelCommand) => duel::handle,
    Edit(editing::EditCommand) => editing::handle,
    Ending(ending::EndingCommand) => ending::handle,
    Export(export::ExportCommand) => export::handle,
    File(files::FileCommand) => files::handle,
    Find(find::FindCommand) => find::handle,
    Foresight(foresight::ForesightCommand) => foresight::handle,
    Label(labels::LabelCommand) => labels::handle,
    Lane(lanes::LaneCommand) => lanes::handle,
    Library(library::LibraryCommand) => library::handle,
    Notice(notices::NoticeCommand) => notices::handle,
    Picker(picker::PickerCommand) => picker::handle,
    Post(posts::PostCommand) => posts::handle,
    Quit(quitting::QuitCommand) => quitting::handle,
    RuleList(rules::RuleListCommand) => rules::handle_list,
    Rules(rules::RulesCommand) => rules::handle,
    Run(simulation::RunCommand) => simulation::handle,
    Script(scripts::ScriptCommand) => scripts::handle,
    Settings(settings::SettingsCommand) => settings::handle,
    Solver(solver::SolverCommand) => solver::handle,
    State(states::StateCommand) => states::handle,
    Tab(tabs::TabCommand) => tabs::handle,
    View(camera::ViewCommand) => camera::handle,
}

impl<C: Into<Command>> From<C> for AnyCommand {
    fn from(command: C) -> Self {
        Self(Arc::new(command.into()))
    }
}

impl ErasedCommand for Command {
    fn equals(&self, other: &AnyCommand) -> bool {
        self == other.as_command()
    }
}

impl AnyCommand {
    pub(super) fn as_command(&self) -> &Command {
        let erased: &dyn Any = &*self.0;
        erased.downcast_ref().expect("only `Command` implements `ErasedCommand`")
    }
}

/// Acts on the commands in their order. Each one's announcements are heard before the next is acted on.
pub(super) fn apply_commands(world: &mut World) -> Result {
    let commands: Vec<Command> = world.resource_mut::<Messages<Command>>().drain().collect();
    for command in commands {
        world.resource_mut::<Wake>().now();
        dispatch(command, world)?;
    }
    Ok(())
}

/// What a player can do with the game as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AppCommand {
    /// Close or abandon whatever is foremost.
    Cancel,
    /// Close the game, or ask first if that would lose work.
    Quit,
}

fn handle(In(command): In<AppCommand>, world: &mut World) {
    match command {
        AppCommand::Cancel => cancel_foremost(world),
        AppCommand::Quit => {
            // It can fail only if a plugin is missing.
            let _ = world.run_system_cached(quitting::begin);
        }
    }
}

/// Stops the script that is in front, or closes the dialog, or else abandons the first of these that is under way.
fn cancel_foremost(world: &mut World) {
    if world.run_system_cached(scripts::cancel).unwrap_or(false)
        || world.resource_mut::<OpenDialog>().0.take().is_some()
    {
        return;
    }
    // Each returns whether it had anything to abandon.
    let cancellers = [
        world.register_system_cached(files::cancel),
        world.register_system_cached(duel::cancel),
        world.register_system_cached(editing::cancel),
        world.register_system_cached(lanes::cancel),
        world.register_system_cached(find::cancel),
        world.register_system_cached(foresight::cancel),
        world.register_system_cached(solver::cancel),
        world.register_system_cached(analysis::cancel),
        world.register_system_cached(simulation::cancel),
        world.register_system_cached(export::cancel),
        world.register_system_cached(editing::deselect),
        world.register_system_cached(ending::cancel),
        world.register_system_cached(cursor::cancel),
    ];
    for cancel in cancellers {
        if world.run_system(cancel).unwrap_or(false) {
            return;
        }
    }
}
