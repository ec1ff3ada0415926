//! What every panel is made with. A panel is a plain function that reads the game and sends commands.

mod action;
mod any_command;
mod cards;
mod cell_painter;
mod context;
mod controls;
mod hexagons;
mod shape_painter;
mod symmetry_menu;

pub(super) use self::action::{Action, Chord};
pub(super) use self::any_command::{AnyCommand, ErasedCommand};
pub(super) use self::cards::CardPlaces;
pub(super) use self::cell_painter::{CellMark, CellPainter};
pub(super) use self::context::Context;
pub(super) use self::controls::Wait;
pub(super) use self::hexagons::{Hexagons, Side};
