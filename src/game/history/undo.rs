//! Undo and redo, as whole earlier values. They share nearly all their storage.

use std::collections::VecDeque;

/// The oldest steps are forgotten beyond either of these...
const BUDGET_BYTES: usize = 96 << 20;
const MOST_STEPS: usize = 2000;
/// ...but never the latest few, however large.
const FEWEST_STEPS: usize = 8;

/// What a change is part of. All the changes of one gesture are undone together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::game) enum Gesture {
    /// It stands alone.
    Single,
    /// A drag of the pen.
    Stroke,
    /// A run, or a drag along the timeline.
    Time,
}

pub(in crate::game) struct UndoStack<T> {
    /// Each with the memory that only it holds.
    earlier: VecDeque<(T, usize)>,
    undone: Vec<T>,
    open: Gesture,
}

impl<T> Default for UndoStack<T> {
    fn default() -> Self {
        Self { earlier: VecDeque::new(), undone: Vec::new(), open: Gesture::Single }
    }
}

impl<T: Clone> UndoStack<T> {
    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Call this before changing `now`. `bytes_beyond` is the memory that one value holds and another does not.
    pub fn before_change(&mut self, gesture: Gesture, now: &T, bytes_beyond: impl Fn(&T, &T) -> usize) {
        // A board that runs under the pen does not break the stroke.
        let goes_on = gesture == self.open || (self.open, gesture) == (Gesture::Stroke, Gesture::Time);
        if goes_on && gesture != Gesture::Single {
            return;
        }
        if let Some((last, bytes)) = self.earlier.back_mut() {
            *bytes = bytes_beyond(last, now);
        }
        self.earlier.push_back((now.clone(), 0));
        self.undone.clear();
        self.open = gesture;
        while self.earlier.len() > MOST_STEPS
            || self.earlier.len() > FEWEST_STEPS && self.bytes() > BUDGET_BYTES
        {
            self.earlier.pop_front();
        }
    }

    /// Makes the next change a new step, if this gesture is the one under way.
    pub fn end(&mut self, gesture: Gesture) {
        if self.open == gesture {
            self.open = Gesture::Single;
        }
    }

    pub fn undo(&mut self, now: &mut T) {
        self.open = Gesture::Single;
        self.undone.extend(self.earlier.pop_back().map(|(earlier, _)| std::mem::replace(now, earlier)));
    }

    pub fn redo(&mut self, now: &mut T) {
        self.open = Gesture::Single;
        self.earlier.extend(self.undone.pop().map(|later| (std::mem::replace(now, later), 0)));
    }

    pub fn bytes(&self) -> usize {
        self.earlier.iter().map(|(_, bytes)| bytes).sum()
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.earlier.iter_mut().map(|(value, _)| value).chain(&mut self.undone)
    }
}
