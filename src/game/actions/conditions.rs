//! What actions are enabled by.

use bevy::prelude::World;

use crate::game::document::{Ability, Board};

pub(super) fn board(world: &World) -> &Board {
    world.resource()
}

pub(super) fn has_selection(world: &World) -> bool {
    board(world).selection().is_some()
}

pub(super) fn has_palette(world: &World) -> bool {
    board(world).grid().rule().has_many_states()
}

pub(super) fn allows(world: &World, ability: Ability) -> bool {
    board(world).permissions().allows(ability)
}
