//! Commands that move the view.

use bevy::math::DVec2;
use bevy::prelude::*;

use crate::game::document::{Board, View};
use crate::life::Point;

/// What a player can do with the view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ViewCommand {
    /// Zoom in by this many notches, or out if negative, keeping still the point under a pixel.
    Zoom {
        /// How far.
        notches: f64,
        /// The pixel; the middle of the view if `None`.
        at: Option<DVec2>,
    },
    /// Drag the board by this many pixels.
    Pan(DVec2),
    /// Look this many steps to the right and down. A step is an eighth of the view.
    Scroll(i64, i64),
    /// Put a cell in the middle of the view.
    Look {
        /// The cell.
        at: Point,
        /// Pixels to a cell.
        cell_size: f64,
    },
    /// Show the whole pattern.
    Fit,
    /// Show the whole selection.
    FitSelection,
    /// Keep fitting the pattern, or stop doing so.
    Follow,
}

impl ViewCommand {
    /// One notch in.
    pub const ZOOM_IN: Self = Self::Zoom { notches: 1.0, at: None };
    /// One notch out.
    pub const ZOOM_OUT: Self = Self::Zoom { notches: -1.0, at: None };
}

pub fn handle(In(command): In<ViewCommand>, mut view: ResMut<View>, board: Res<Board>) {
    match command {
        ViewCommand::Zoom { notches, at } => view.zoom(notches, at),
        ViewCommand::Pan(pixels) => view.pan(pixels),
        ViewCommand::Scroll(dx, dy) => view.nudge(dx, dy),
        ViewCommand::Look { at, cell_size } => view.place(at, cell_size),
        ViewCommand::Fit => view.glide_to_fit(),
        ViewCommand::FitSelection => board.selection().into_iter().for_each(|area| view.glide_to(area)),
        ViewCommand::Follow => view.toggle_following(),
    }
}
