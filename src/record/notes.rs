//! The comments and properties of all the nodes of a tree, packed together: a library can have
//! millions of them, each a few bytes long.

use std::iter;
use std::num::NonZeroU32;

/// The notes of one node. They form a ring, of which this is the last.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct NoteList(Option<NonZeroU32>);

#[derive(Clone, Copy, Debug)]
struct Note {
    next: u32,
    /// Where its name starts in `names`.
    name: u32,
    /// Where its value ends in `values`, and the next note's begins.
    end: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Notes {
    entries: Vec<Note>,
    /// Each is followed by a NUL.
    names: String,
    values: String,
}

impl Notes {
    pub(super) fn push(&mut self, list: &mut NoteList, name: &str, value: &str) {
        let narrow = |length| u32::try_from(length).expect("a record holds under 4 GiB of text");
        let mut recent = self.entries.iter().rev().take(4).map(|note| note.name);
        let name = recent.find(|&start| self.name(start) == name).unwrap_or_else(|| {
            let start = narrow(self.names.len());
            self.names.extend([name, "\0"]);
            start
        });
        self.values.push_str(value);
        let new = narrow(self.entries.len());
        let last = list.0.replace(NonZeroU32::MIN.saturating_add(new));
        let next = last.map_or(new, |last| {
            std::mem::replace(&mut self.entries[last.get() as usize - 1].next, new)
        });
        self.entries.push(Note { next, name, end: narrow(self.values.len()) });
    }

    /// Names and values, in the order in which they were added.
    pub(super) fn iter(&self, list: NoteList) -> impl Iterator<Item = (&str, &str)> + Clone {
        let last = list.0.map(|last| last.get() as usize - 1);
        let next = |at: usize| self.entries[at].next as usize;
        iter::successors(last.map(next), move |&at| (Some(at) != last).then(|| next(at))).map(
            |at| {
                let start = at.checked_sub(1).map_or(0, |before| self.entries[before].end);
                let Note { name, end, .. } = self.entries[at];
                (self.name(name), &self.values[start as usize..end as usize])
            },
        )
    }

    fn name(&self, start: u32) -> &str {
        self.names[start as usize..].split('\0').next().unwrap_or_default()
    }
}
