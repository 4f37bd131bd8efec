//! The transposition table, shared by all threads without locks.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use memmap2::MmapMut;

use super::score::is_mate;
use super::tuning::PLY;
use crate::board::Square;

/// What a stored score says about the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Upper = 1,
    Lower = 2,
    Exact = 3,
}

/// What is known about one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub best: Square,
    pub score: i32,
    pub bound: Bound,
    pub depth: i32,
    /// The static value.
    pub value: i32,
    /// Whether the position was once on a principal variation.
    pub was_pv: bool,
}

/// The key is stored exclusive-ored with the data, so a slot torn by two writers matches nothing.
#[repr(C)]
struct Slot {
    check: AtomicU64,
    data: AtomicU64,
}

/// One cache line.
type Bucket = [Slot; 4];

/// Depths are stored in steps of this size.
const DEPTH_STEP: i32 = 10;
const GENERATIONS: u64 = 256;

pub(super) struct Table {
    /// Fresh pages are zero and cost nothing until they are touched, so a large table starts at once.
    memory: MmapMut,
    generation: u64,
}

impl Table {
    const SMALLEST: usize = 1 << 16;

    /// A table of at most `bytes`, or less if the system has no more to give.
    pub(super) fn new(bytes: usize) -> Self {
        let halvings =
            std::iter::successors(Some(bytes.max(Self::SMALLEST)), |bytes| Some(bytes / 2));
        let memory = halvings
            .take_while(|&bytes| bytes >= Self::SMALLEST)
            .find_map(|bytes| MmapMut::map_anon(bytes - bytes % size_of::<Bucket>()).ok())
            .expect("out of memory");
        // Huge pages only make it faster.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Self { memory, generation: 0 }
    }

    /// Marks every entry as coming from an earlier search.
    pub(super) fn age(&mut self) {
        self.generation = (self.generation + 1) % GENERATIONS;
    }

    /// Starts to load the bucket of `key`.
    #[allow(
        unsafe_code,
        unused_variables,
        clippy::unused_self,
        reason = "it depends on the target"
    )]
    pub(super) fn prefetch(&self, key: u64) {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: SSE is part of x86-64, and a prefetch has no effect that a program can see.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(self.bucket(key).as_ptr().cast());
        }
    }

    /// The entry of `key`, with a mate counted from the root, `ply` moves above.
    pub(super) fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        let entry = self.bucket(key).iter().find_map(|slot| slot.read(key)).map(unpack)?;
        Some(Entry { score: shift_mate(entry.score, -(ply as i32)), ..entry })
    }

    pub(super) fn store(&self, key: u64, ply: usize, mut entry: Entry) {
        let bucket = self.bucket(key);
        let known = bucket.iter().find_map(|slot| Some((slot, slot.read(key)?)));
        if let Some((_, data)) = known {
            let old = unpack(data);
            let is_much_deeper = old.depth > entry.depth + 2 * PLY;
            if is_much_deeper
                && self.age_of(data) == 0
                && entry.bound != Bound::Exact
                && !is_mate(entry.score)
            {
                return;
            }
            if entry.best == Square::NONE {
                entry.best = old.best;
            }
        }
        let slot = known.map_or_else(|| self.least_useful(bucket), |(slot, _)| slot);
        entry.score = shift_mate(entry.score, ply as i32);
        let data = pack(entry) | self.generation << 56;
        slot.check.store(key ^ data, Relaxed);
        slot.data.store(data, Relaxed);
    }

    fn least_useful<'a>(&self, bucket: &'a Bucket) -> &'a Slot {
        let use_of = |slot: &&Slot| match slot.data.load(Relaxed) {
            0 => i32::MIN,
            data => unpack(data).depth - 4 * PLY * self.age_of(data),
        };
        bucket.iter().min_by_key(use_of).unwrap_or(&bucket[0])
    }

    fn age_of(&self, data: u64) -> i32 {
        (self.generation.wrapping_sub(data >> 56) % GENERATIONS) as i32
    }

    #[expect(unsafe_code, clippy::cast_ptr_alignment, reason = "the table's memory")]
    fn bucket(&self, key: u64) -> &Bucket {
        let buckets = self.memory.len() / size_of::<Bucket>();
        let index = ((u128::from(key) * buckets as u128) >> 64) as usize;
        // SAFETY: the index is below `buckets`. The mapping is writable, starts on a page, is valid
        // for atomics when zeroed, and is only ever reached through them.
        unsafe { &*self.memory.as_ptr().cast::<Bucket>().add(index) }
    }
}

impl Slot {
    fn read(&self, key: u64) -> Option<u64> {
        let data = self.data.load(Relaxed);
        (self.check.load(Relaxed) ^ data == key && data != 0).then_some(data)
    }
}

/// Mates are stored as distances from the position itself, which may recur at another ply.
fn shift_mate(score: i32, plies: i32) -> i32 {
    if is_mate(score) { score + score.signum() * plies } else { score }
}

fn pack(entry: Entry) -> u64 {
    u64::from(entry.score as u16)
        | u64::from(entry.value as u16) << 16
        | (entry.best.index() as u64) << 32
        | ((entry.depth / DEPTH_STEP).clamp(0, 0x7ff) as u64) << 42
        | (entry.bound as u64) << 53
        | u64::from(entry.was_pv) << 55
}

fn unpack(data: u64) -> Entry {
    Entry {
        score: i32::from(data as i16),
        value: i32::from((data >> 16) as i16),
        best: Square::from_index((data >> 32) as usize & 0x3ff),
        depth: (data >> 42 & 0x7ff) as i32 * DEPTH_STEP,
        bound: [Bound::Upper, Bound::Upper, Bound::Lower, Bound::Exact][(data >> 53 & 3) as usize],
        was_pv: data >> 55 & 1 != 0,
    }
}

impl Entry {
    /// Whether the true score is known to be at least `score`.
    pub(super) fn at_least(&self, score: i32) -> bool {
        self.bound != Bound::Upper && self.score >= score
    }

    /// Whether the true score is known to be at most `score`.
    pub(super) fn at_most(&self, score: i32) -> bool {
        self.bound != Bound::Lower && self.score <= score
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Point;
    use crate::search::score::win_in;

    #[test]
    fn an_entry_comes_back_with_its_mate_counted_from_the_new_root() {
        let table = Table::new(0);
        let best = Point::new(21, 21).into();
        let entry = Entry {
            best,
            score: -win_in(9),
            bound: Bound::Upper,
            depth: 1230,
            value: -77,
            was_pv: true,
        };
        table.store(u64::MAX, 5, entry);
        assert_eq!(table.probe(u64::MAX, 5), Some(entry));
        assert_eq!(table.probe(u64::MAX, 1).unwrap().score, -win_in(5));
        assert_eq!(table.probe(u64::MAX - 1, 5), None);
    }
}
