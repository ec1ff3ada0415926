//! The actions that run scripts.

use bevy::prelude::World;

use super::conditions::allows;
use crate::game::dialog::DialogCommand;
use crate::game::document::Ability;
use crate::game::panel::Action;
use crate::game::panel::Chord::Control;
use crate::game::picker::PickerCommand;
use crate::game::scripts::{RUN_SCRIPT, SCRIPT_LIST, ScriptCommand, ScriptRecord, Scripts};

fn can_run(world: &World) -> bool {
    allows(world, Ability::Tabs) && allows(world, Ability::Play) && !world.resource::<Scripts>().is_running()
}

pub(super) fn script_actions() -> Vec<Action> {
    vec![
        Action::new("Run a script…", PickerCommand::Ask(RUN_SCRIPT))
            .tip("One of Golly's, in Lua or Python")
            .when(can_run),
        Action::new("Run the clipboard as a script", ScriptCommand::RunClipboard).when(can_run),
        Action::new("Run the last script again", ScriptCommand::RunAgain)
            .key(Control('R'))
            .when(|world| can_run(world) && !world.resource::<ScriptRecord>().recent.is_empty()),
        Action::new("Scripts…", DialogCommand::Show(SCRIPT_LIST))
            .tip("The recent ones and your own, and Golly's folder")
            .when(can_run),
        Action::new("Script console", ScriptCommand::ToggleConsole)
            .tip("What scripts print, and a line for Lua")
            .key(Control('j'))
            .when(|world| allows(world, Ability::Tabs)),
        Action::new("Stop the script", ScriptCommand::Stop)
            .when(|world| world.resource::<Scripts>().is_running()),
    ]
}
