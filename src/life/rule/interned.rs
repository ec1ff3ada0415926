//! Keeps each large rule once, for as long as the program runs, so that a [`Rule`](super::Rule) can be `Copy`.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, Mutex, PoisonError};

/// All the large rules together may take this much memory.
pub(super) const MOST_MIB: usize = 512;

static BYTES: AtomicUsize = AtomicUsize::new(0);

/// A handle that equals another only if both were made from the same text.
#[derive(Debug)]
pub(crate) struct Interned<T: 'static>(&'static T);

impl<T> Interned<T> {
    pub fn get(self) -> &'static T {
        self.0
    }
}

impl<T> Clone for Interned<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Interned<T> {}

impl<T> PartialEq for Interned<T> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl<T> Eq for Interned<T> {}

impl<T> Hash for Interned<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

impl<T> Deref for Interned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0
    }
}

/// The rules of one kind, by their text.
pub(super) struct Interner<T: 'static>(LazyLock<Mutex<HashMap<String, Interned<T>>>>);

impl<T: Sync> Interner<T> {
    pub const fn new() -> Self {
        Self(LazyLock::new(Mutex::default))
    }

    pub fn find(&self, text: &str) -> Option<Interned<T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).get(text).copied()
    }

    /// `None` if the `bytes` of a rule that is new would pass the limit.
    pub fn add(&self, text: &str, rule: T, bytes: usize) -> Option<Interned<T>> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if !known.contains_key(text) {
            let with_it = |taken: usize| {
                let total = taken + bytes + text.len();
                (total >> 20 < MOST_MIB).then_some(total)
            };
            BYTES.fetch_update(Ordering::Relaxed, Ordering::Relaxed, with_it).ok()?;
            known.insert(text.into(), Interned(Box::leak(Box::new(rule))));
        }
        known.get(text).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_is_kept_once_and_only_within_the_limit() {
        let numbers = Interner::new();
        let first = numbers.add("a", 1, 1);
        assert_eq!((numbers.add("a", 2, 1), numbers.find("a")), (first, first));
        assert_ne!(numbers.add("b", 1, 1), first);
        assert_eq!((numbers.add("c", 3, MOST_MIB << 20), numbers.find("c")), (None, None));
    }
}
