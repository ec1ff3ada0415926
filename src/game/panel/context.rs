//! The game as a panel sees it.

use std::cell::RefCell;

use bevy::prelude::{Resource, World};

use super::action::Action;
use super::any_command::AnyCommand;
use crate::game::document::{Board, Playback, View};
use crate::game::settings::{Settings, SettingsCommand};
use crate::game::stage::PointedPixel;
use crate::life::Point;
use crate::picture::Palette;

/// The game, read only, with an outbox for commands.
pub struct Context<'a> {
    pub board: &'a Board,
    pub playback: &'a Playback,
    pub view: &'a View,
    pub settings: &'a Settings,
    pub palette: &'static Palette,
    /// The cell under the pointer.
    pub pointed: Option<Point>,
    pub(super) world: &'a World,
    pub(super) actions: &'static [Action],
    outbox: RefCell<Vec<AnyCommand>>,
}

impl<'a> Context<'a> {
    pub fn new(world: &'a World, actions: &'static [Action]) -> Self {
        let view = world.resource::<View>();
        let settings = world.resource::<Settings>();
        Self {
            board: world.resource(),
            playback: world.resource(),
            view,
            settings,
            palette: settings.theme.palette(),
            pointed: world.resource::<PointedPixel>().0.map(|pixel| view.cell_at(pixel)),
            world,
            actions,
            outbox: RefCell::default(),
        }
    }

    /// A feature's own state.
    pub fn get<R: Resource>(&self) -> &'a R {
        self.world.resource()
    }

    /// State that is there only with a window, or only if anything is stored.
    pub fn find<R: Resource>(&self) -> Option<&'a R> {
        self.world.get_resource()
    }

    pub fn send(&self, command: impl Into<AnyCommand>) {
        self.outbox.borrow_mut().push(command.into());
    }

    /// Asks for the settings with one change.
    pub fn configure(&self, change: impl FnOnce(&mut Settings)) {
        let mut settings = self.settings.clone();
        change(&mut settings);
        if settings != *self.settings {
            self.send(SettingsCommand::Set(Box::new(settings)));
        }
    }

    /// What the panels have sent, in order.
    pub fn into_commands(self) -> Vec<AnyCommand> {
        self.outbox.into_inner()
    }
}
