//! Which kind of play is going on.

use bevy::prelude::*;

use super::editing::{Hand, Tool};

/// The modes. Each but the sandbox shows a document of its own, while the tabs wait.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mode {
    /// Free play, in tabs.
    #[default]
    Sandbox,
    /// A level.
    Challenges,
    /// Backwards, the daily puzzle.
    Daily,
    /// A duel.
    Duel,
    /// A search of random soups.
    Discover,
}

impl Mode {
    /// Changes to this mode before the next command is acted on, which is sooner than Bevy would.
    pub(super) fn enter(self, commands: &mut Commands) {
        commands.queue(move |world: &mut World| {
            if *world.resource::<State<Self>>() != self {
                world.resource_mut::<NextState<Self>>().set(self);
                world.run_schedule(StateTransition);
            }
        });
    }

    /// Whether the player runs the board and has the tools, or the mode does it all.
    pub(super) fn has_controls(self) -> bool {
        matches!(self, Self::Sandbox | Self::Challenges)
    }

    /// The name of the button that goes back to the seed.
    pub(super) fn reset_label(self) -> &'static str {
        if self == Self::Challenges { "Retry" } else { "Reset" }
    }
}

/// The sandbox's tool and the state that it draws, kept while another mode is in play.
#[derive(Resource, Default)]
struct SandboxHand {
    tool: Tool,
    state: Option<u8>,
}

fn put_tool_aside(mut hand: ResMut<Hand>, mut aside: ResMut<SandboxHand>) {
    hand.put_pens_away();
    *aside = SandboxHand { tool: hand.tool, state: hand.state };
    hand.take_tool(Tool::Draw);
}

/// The next mode may take clicks only from the Draw tool, and offer no way to choose it.
fn drop_level_tool(mut hand: ResMut<Hand>) {
    hand.put_pens_away();
    hand.take_tool(Tool::Draw);
}

fn take_tool_back(mut hand: ResMut<Hand>, aside: Res<SandboxHand>) {
    hand.take_tool(aside.tool);
    hand.state = aside.state;
}

pub(super) fn plugin(app: &mut App) {
    if !app.is_plugin_added::<bevy::state::app::StatesPlugin>() {
        app.add_plugins(bevy::state::app::StatesPlugin);
    }
    app.init_state::<Mode>().init_resource::<SandboxHand>();
    app.add_systems(OnExit(Mode::Sandbox), put_tool_aside)
        .add_systems(OnExit(Mode::Challenges), drop_level_tool)
        .add_systems(OnEnter(Mode::Sandbox), take_tool_back);
    app.add_observer(|_: On<super::document::TabShown>, mut commands: Commands| {
        Mode::Sandbox.enter(&mut commands);
    });
}
