//! What the solver remembers about positions.

use crate::board::{Square, Win};

const WAYS: usize = 4;
const FIRST_BUCKETS: usize = 256;

/// How the attack stands in one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    /// The attacker wins. `first` is the move of the side to move.
    Won(Win),
    /// No line of threats wins, however long.
    Refuted,
    /// No line within `budget` wins. If the defender is to move, `holds` held out.
    Open { budget: u16, holds: Square },
}

#[derive(Clone, Copy)]
struct Entry {
    key: u64,
    state: State,
}

impl Entry {
    const VACANT: Self = Self { key: 0, state: State::Open { budget: 0, holds: Square::NONE } };

    /// Roughly what it would cost to find this out again.
    fn worth(&self) -> u16 {
        match self.state {
            _ if self.key == 0 => 0,
            State::Won(win) => 2 * win.plies,
            State::Refuted => 6,
            State::Open { budget, .. } => 1 + budget,
        }
    }
}

/// A hash table that starts small, so that an easy position pays for no memory, and grows to a limit.
pub(super) struct Table {
    buckets: Vec<[Entry; WAYS]>,
    most_buckets: usize,
    filled: usize,
}

impl Table {
    pub(super) fn new(bytes: usize) -> Self {
        let most_buckets = 1 << (bytes / size_of::<[Entry; WAYS]>()).max(1).ilog2();
        let buckets = vec![[Entry::VACANT; WAYS]; FIRST_BUCKETS.min(most_buckets)];
        Self { buckets, most_buckets, filled: 0 }
    }

    pub(super) fn get(&self, key: u64) -> Option<State> {
        self.buckets[self.index(key)].iter().find(|entry| entry.key == key).map(|entry| entry.state)
    }

    pub(super) fn put(&mut self, key: u64, state: State) {
        if self.filled > self.buckets.len() * WAYS / 2 && self.buckets.len() < self.most_buckets {
            self.grow();
        }
        let index = self.index(key);
        let slot = self.buckets[index].iter_mut().min_by_key(|old| (old.key != key, old.worth()));
        if let Some(slot) = slot {
            self.filled += usize::from(slot.key == 0);
            *slot = Entry { key, state };
        }
    }

    fn index(&self, key: u64) -> usize {
        key as usize & (self.buckets.len() - 1)
    }

    /// Doubles the table in place: each entry stays in one of the two copies of its bucket.
    fn grow(&mut self) {
        self.buckets.extend_from_within(..);
        let mask = self.buckets.len() - 1;
        for (index, bucket) in self.buckets.iter_mut().enumerate() {
            for entry in bucket.iter_mut().filter(|entry| entry.key as usize & mask != index) {
                *entry = Entry::VACANT;
            }
        }
    }
}
