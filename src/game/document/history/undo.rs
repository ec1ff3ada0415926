//! Undo and redo, as whole earlier values. They share nearly all their storage.

use std::collections::VecDeque;

const MOST_STEPS: usize = 2000;
/// So many steps are kept however large they are.
const FEWEST_STEPS: usize = 8;

/// A value that shares storage with its earlier selves.
pub trait Undoable: Clone {
    /// The memory that this value holds and `other` does not.
    fn bytes_beyond(&self, other: &Self) -> usize;
}

/// What a change is part of. All the changes of one gesture are undone together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    /// It stands alone.
    Single,
    /// A drag of the pen.
    Stroke,
    /// A run, or a drag along the timeline.
    Time,
}

pub struct UndoStack<T> {
    /// The oldest first, each with the memory that it holds beyond the next.
    earlier: VecDeque<(T, usize)>,
    /// The furthest first, likewise.
    undone: VecDeque<(T, usize)>,
    open: Gesture,
}

impl<T> Default for UndoStack<T> {
    fn default() -> Self {
        Self { earlier: VecDeque::new(), undone: VecDeque::new(), open: Gesture::Single }
    }
}

impl<T: Undoable> UndoStack<T> {
    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Call this before changing `now`.
    pub fn before_change(&mut self, gesture: Gesture, now: &T) {
        // A board that runs under the pen does not break the stroke.
        let runs_under_the_pen = self.open == Gesture::Stroke && gesture == Gesture::Time;
        let continues_gesture = gesture == self.open && gesture != Gesture::Single;
        if runs_under_the_pen || continues_gesture {
            return;
        }
        self.weigh_last(now);
        self.earlier.push_back((now.clone(), 0));
        self.undone.clear();
        self.open = gesture;
        if self.earlier.len() > MOST_STEPS {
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
        move_step(&mut self.earlier, now, &mut self.undone);
    }

    pub fn redo(&mut self, now: &mut T) {
        self.open = Gesture::Single;
        move_step(&mut self.undone, now, &mut self.earlier);
    }

    pub fn forget_undone(&mut self) {
        self.undone.clear();
    }

    /// Forgets the step that is furthest from now, and returns its size, unless few are left.
    pub fn forget_one(&mut self) -> Option<usize> {
        if self.earlier.len() + self.undone.len() <= FEWEST_STEPS {
            return None;
        }
        let longer =
            if self.earlier.len() >= self.undone.len() { &mut self.earlier } else { &mut self.undone };
        longer.pop_front().map(|(_, bytes)| bytes)
    }

    pub fn bytes(&self) -> usize {
        self.earlier.iter().chain(&self.undone).map(|(_, bytes)| bytes).sum()
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.earlier.iter().chain(&self.undone).map(|(value, _)| value)
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.earlier.iter_mut().chain(&mut self.undone).map(|(value, _)| value)
    }

    /// The size of a step is known only when its gesture is over.
    fn weigh_last(&mut self, now: &T) {
        if let Some((last, bytes)) = self.earlier.back_mut() {
            *bytes = last.bytes_beyond(now);
        }
    }
}

fn move_step<T: Undoable>(from: &mut VecDeque<(T, usize)>, now: &mut T, to: &mut VecDeque<(T, usize)>) {
    if let Some((next, _)) = from.pop_back() {
        let left = std::mem::replace(now, next);
        let bytes = left.bytes_beyond(now);
        to.push_back((left, bytes));
    }
}
