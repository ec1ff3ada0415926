//! The one memory budget for the undo steps of all tabs. Their snapshots share a [`SnapshotCache`](super::SnapshotCache).

use bevy::prelude::*;

use super::board::Board;
use super::tabs::Tabs;

const BUDGET_BYTES: usize = 96 << 20;

pub(super) fn forget_oldest_steps(mut board: ResMut<Board>, mut tabs: ResMut<Tabs>) {
    if board.is_changed() {
        // Forgetting a step changes nothing on screen.
        let tabs = tabs.bypass_change_detection();
        keep_within(BUDGET_BYTES, tabs.boards_mut().chain([board.bypass_change_detection()]).collect());
    }
}

/// Forgets steps until the rest fit, taking all that it may from each board before it turns to the next.
fn keep_within(budget: usize, boards: Vec<&mut Board>) {
    let mut bytes: usize = boards.iter().map(|board| board.undo_bytes()).sum();
    for board in boards {
        while bytes > budget
            && let Some(freed) = board.forget_a_step()
        {
            bytes -= freed;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::history::SnapshotCache;
    use super::super::source::Contents;
    use super::*;
    use crate::life::{Grid, Rect, Soup, Symmetry};

    fn board_with_steps(steps: u64) -> Board {
        let mut board = Board::new(Contents::unsaved(Grid::default().into()), &SnapshotCache::default());
        for seed in 0..steps {
            let soup = Soup { percent: 50, symmetry: Symmetry::None, seed };
            board.edit(Grid::default().randomised(Rect::at((0, 0), 256, 256), soup).unwrap(), None);
        }
        board
    }

    #[test]
    fn steps_count_the_same_after_undo_and_redo() {
        let mut board = board_with_steps(20);
        let bytes = board.undo_bytes();
        for _ in 0..20 {
            board.undo();
        }
        assert!(board.undo_bytes() >= bytes, "steps to redo are counted");
        for _ in 0..20 {
            board.redo();
        }
        assert!(bytes > 18 * 256 * 256 / 8 && board.undo_bytes() >= bytes);
    }

    #[test]
    fn boards_share_one_budget_and_the_last_gives_way_last() {
        let mut behind = board_with_steps(20);
        let mut shown = board_with_steps(20);
        for _ in 0..15 {
            behind.undo();
        }
        let each = shown.undo_bytes();
        keep_within(each * 3 / 2, vec![&mut behind, &mut shown]);
        assert!(behind.undo_bytes() <= each / 2 && behind.can_undo() && behind.can_redo());
        assert_eq!(shown.undo_bytes(), each);
    }
}
