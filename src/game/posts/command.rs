//! Commands for posts.

use bevy::prelude::*;

use crate::building::Region;
use crate::format::{self, Pattern, Presentation};
use crate::game::clipboard::Clipboard;
use crate::game::document::{Board, Editor, View};
use crate::game::editing;
use crate::life::{Edges, Point};

/// No forum takes a post with more cells than this.
const MOST_CELLS: u128 = 200_000;

/// What a player can do with posts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PostCommand {
    /// Put the selection, or else the whole pattern, on the clipboard as a post.
    Copy,
    /// Let the pattern's script move the view and end the run no longer.
    StopFollowing,
}

pub fn handle(In(command): In<PostCommand>, mut editor: Editor, mut clipboard: Clipboard) {
    if command == PostCommand::StopFollowing {
        return editor.playback.cues = None;
    }
    match post(&editor) {
        Ok(text) => {
            clipboard.set_text(text);
            editor.notices.tell("Copied it as a post, with this view and speed.");
        }
        Err(reason) => editor.notices.tell(format!("Cannot copy it as a post: {reason}.")),
    }
}

fn post(Editor { board, view, playback, .. }: &Editor) -> Result<String, String> {
    let (pattern, corner) = posted(board, view).ok_or("it has no cells")?;
    if pattern.grid.population() > MOST_CELLS {
        return Err("it is over the limit of 200,000 cells, so save it as a file".into());
    }
    let origin = Presentation::origin(&pattern.grid).offset(corner.x, corner.y);
    let from_origin = |at: i64, origin: i64| Some(at.saturating_sub(origin) as f64);
    let shown = Presentation {
        centre: [from_origin(view.centre().x, origin.x), from_origin(view.centre().y, origin.y)],
        zoom: Some(view.cell_size()),
        rate: playback.rate(),
        fits: view.is_following(),
        ..Presentation::default()
    };
    format::to_post(&pattern, shown, playback.fixed_step()).map_err(|error| error.to_string())
}

/// The pattern to post, and the board's cell that is its origin.
fn posted(board: &Board, view: &View) -> Option<(Pattern, Point)> {
    let edges = board.grid().edges();
    let region = board.region().cloned().unwrap_or(Region::from(edges.area()));
    let cells = region.inside(board.grid()).bounds()?;
    if board.region().is_some() {
        return Some((editing::excerpt(board, &region, cells.min(), view), cells.min()));
    }
    // A whole board keeps its name and its edges.
    let corner = if edges == Edges::PLANE { cells.min() } else { edges.golly_origin() };
    let mut pattern = editing::excerpt(board, &region, corner, view);
    pattern.info.name.clone_from(&board.info().name);
    pattern.info.author.clone_from(&board.info().author);
    if edges == Edges::PLANE {
        return Some((pattern, corner));
    }
    pattern.grid = board.grid().with_generation(0);
    Some((pattern, Point::default()))
}
