//! The transposition table, shared by all threads without locks.
//!
//! It starts small and doubles as it fills. A short search then stays in the processor's cache, and
//! fresh pages, which can take milliseconds each on a virtual machine, are touched only when there
//! is time for them.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::time::Duration;

use super::budget::Budget;
use super::memory::Memory;
use super::score::{is_loss, is_mate, is_win};
use super::tuning::PLY;
use crate::board::Square;
use crate::eval::Spread;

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
    pub spread: Spread,
    /// Whether the position was once on a principal variation.
    pub was_pv: bool,
}

/// The key exclusive-ored with the data, then the data. A slot torn by two writers matches nothing.
type Slot = [AtomicU64; 2];
/// The bucket already tells these bits of the key, so the spread takes their place.
const SPREAD_BITS: u64 = (1 << Spread::BITS) - 1;
const _: () = assert!(FIRST_BYTES / size_of::<Bucket>() >= 1 << Spread::BITS);

/// The data of a slot that holds only a static value: no bound, and a bit to tell it from an empty one.
const VALUE_ONLY: u64 = 1;

/// Where the fields of a slot's data begin. The score comes first.
const VALUE_AT: u32 = 16;
const BEST_AT: u32 = 32;
const DEPTH_AT: u32 = 42;
const BOUND_AT: u32 = 53;
const PV_AT: u32 = 55;
const GENERATION_AT: u32 = 56;

/// One cache line.
type Bucket = [Slot; 4];

/// Depths are stored in steps of this size.
const DEPTH_STEP: i32 = 10;
const GENERATIONS: u64 = 256;

/// The size at the start, which is also the least that can be asked for.
const FIRST_BYTES: usize = 1 << 18;
/// More than it usually takes to bring a fresh MiB into use on a slow machine.
const TIME_PER_MIB: Duration = Duration::from_millis(8);
const HUGE_PAGE_BYTES: usize = 2 << 20;
/// The first touch of a huge page cannot be cut short, and a busy host can take 100 ms over it. A
/// turn shorter than this loses next to nothing by keeping to one page.
const SLOW_PAGE: Duration = Duration::from_millis(250);

pub(super) struct Table {
    memory: Memory,
    /// The buckets in use: a power of two, and never more than the memory holds.
    buckets: AtomicUsize,
    /// The nodes of all searches since it was cleared.
    pub past_nodes: u64,
    generation: u64,
}

impl Table {
    /// A table that may grow to the greatest power of two within `bytes`, or less if the system has
    /// no more to give.
    pub(super) fn new(bytes: usize) -> Self {
        let memory = (FIRST_BYTES.ilog2()..=bytes.max(FIRST_BYTES).ilog2())
            .rev()
            .find_map(|power| Memory::new(1 << power))
            .expect("out of memory");
        Self {
            memory,
            buckets: (FIRST_BYTES / size_of::<Bucket>()).into(),
            past_nodes: 0,
            generation: 0,
        }
    }

    /// What lies beyond the first part is overwritten when the table grows into it.
    pub(super) fn clear(&mut self) {
        for word in &self.memory.words()[..FIRST_BYTES / size_of::<AtomicU64>()] {
            word.store(0, Relaxed);
        }
        (self.buckets, self.past_nodes, self.generation) =
            ((FIRST_BYTES / size_of::<Bucket>()).into(), 0, 0);
    }

    /// Marks every entry as coming from an earlier search.
    pub(super) fn age(&mut self) {
        self.generation = (self.generation + 1) % GENERATIONS;
    }

    /// Grows until there is a slot for each past node and for `nodes` more, as far as `budget` has
    /// time. Only one thread may call it.
    pub(super) fn make_room(&self, nodes: u64, budget: &Budget) {
        const STEP: usize = FIRST_BYTES / size_of::<Bucket>();
        loop {
            let buckets = self.buckets.load(Relaxed);
            let bytes = buckets * size_of::<Bucket>();
            let has_room = (bytes / size_of::<Slot>()) as u64 >= self.past_nodes + nodes;
            if has_room
                || buckets == self.all().len()
                || !budget.has_time_for(TIME_PER_MIB * (bytes >> 20) as u32)
            {
                return;
            }
            let reserve = if bytes < HUGE_PAGE_BYTES { Duration::ZERO } else { SLOW_PAGE };
            // With a copy in the new half, every entry is found whatever the next bit of its key is.
            for index in 0..buckets {
                if index % STEP == 0 && !budget.has_time_for(reserve) {
                    return;
                }
                let [from, to] = [index, buckets + index].map(|at| self.all()[at].as_flattened());
                for (from, to) in from.iter().zip(to) {
                    to.store(from.load(Relaxed), Relaxed);
                }
            }
            self.buckets.store(2 * buckets, Relaxed);
            log::trace!("the table grows to {} KiB", bytes >> 9);
        }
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
        let (slot, data) = self.find(key).filter(|&(_, data)| is_searched(data))?;
        let (entry, spread) = (unpack(data), spread_in(slot));
        Some(Entry { score: shift_mate(entry.score, -(ply as i32)), spread, ..entry })
    }

    /// The static value of `key`. One that `evaluate` has to give is kept, in a slot of its own,
    /// unless that would cost a recent search's entry.
    pub(super) fn value(
        &self,
        key: u64,
        evaluate: impl FnOnce() -> (i32, Spread),
    ) -> (i32, Spread) {
        // Only one slot is tried, since a hunt through the bucket costs more than it finds.
        let slot = &self.bucket(key)[(key >> 62) as usize];
        if let Some(data) = data_of(key, slot) {
            return (unpack(data).value, spread_in(slot));
        }
        let (value, spread) = evaluate();
        if self.use_of(slot) < 0 {
            self.write(slot, key, VALUE_ONLY | u64::from(value as u16) << VALUE_AT, spread);
        }
        (value, spread)
    }

    pub(super) fn store(&self, key: u64, ply: usize, mut entry: Entry) {
        let known = self.find(key);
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
        let slot = known.map_or_else(|| self.least_useful(self.bucket(key)), |(slot, _)| slot);
        entry.score = shift_mate(entry.score, ply as i32);
        self.write(slot, key, pack(entry), entry.spread);
    }

    fn write(&self, slot: &Slot, key: u64, packed: u64, spread: Spread) {
        let data = packed | self.generation << GENERATION_AT;
        slot[0].store((key ^ data) & !SPREAD_BITS | u64::from(spread.to_bits()), Relaxed);
        slot[1].store(data, Relaxed);
    }

    /// The slot of `key`, and its data.
    fn find(&self, key: u64) -> Option<(&Slot, u64)> {
        self.bucket(key).iter().find_map(|slot| Some((slot, data_of(key, slot)?)))
    }

    fn least_useful<'a>(&self, bucket: &'a Bucket) -> &'a Slot {
        bucket.iter().min_by_key(|slot| self.use_of(slot)).unwrap_or(&bucket[0])
    }

    fn use_of(&self, slot: &Slot) -> i32 {
        match slot[1].load(Relaxed) {
            0 => i32::MIN,
            data => {
                unpack(data).depth - i32::from(!is_searched(data)) - 4 * PLY * self.age_of(data)
            }
        }
    }

    fn age_of(&self, data: u64) -> i32 {
        (self.generation.wrapping_sub(data >> GENERATION_AT) % GENERATIONS) as i32
    }

    fn bucket(&self, key: u64) -> &Bucket {
        &self.all()[key as usize & (self.buckets.load(Relaxed) - 1)]
    }

    fn all(&self) -> &[Bucket] {
        self.memory.words().as_chunks().0.as_chunks().0
    }
}

/// Mates are stored as distances from the position itself, which may recur at another ply.
fn shift_mate(score: i32, plies: i32) -> i32 {
    if is_mate(score) { score + score.signum() * plies } else { score }
}

/// The data in `slot`, if it belongs to `key`.
fn data_of(key: u64, slot: &Slot) -> Option<u64> {
    let data = slot[1].load(Relaxed);
    let matches = (slot[0].load(Relaxed) ^ data ^ key) & !SPREAD_BITS == 0;
    (matches && data != 0).then_some(data)
}

fn is_searched(data: u64) -> bool {
    data >> BOUND_AT & 3 != 0
}

fn spread_in(slot: &Slot) -> Spread {
    Spread::from_bits(slot[0].load(Relaxed) as u16)
}

fn pack(entry: Entry) -> u64 {
    u64::from(entry.score as u16)
        | u64::from(entry.value as u16) << VALUE_AT
        | (entry.best.index() as u64) << BEST_AT
        | ((entry.depth / DEPTH_STEP).clamp(0, 0x7ff) as u64) << DEPTH_AT
        | (entry.bound as u64) << BOUND_AT
        | u64::from(entry.was_pv) << PV_AT
}

fn unpack(data: u64) -> Entry {
    Entry {
        score: i32::from(data as i16),
        value: i32::from((data >> VALUE_AT) as i16),
        best: Square::from_index((data >> BEST_AT) as usize & 0x3ff),
        depth: (data >> DEPTH_AT & 0x7ff) as i32 * DEPTH_STEP,
        bound: [Bound::Upper, Bound::Upper, Bound::Lower, Bound::Exact]
            [(data >> BOUND_AT & 3) as usize],
        spread: Spread::default(),
        was_pv: data >> PV_AT & 1 != 0,
    }
}

impl Entry {
    /// Whether the position is known to be won or lost.
    pub(super) fn is_proven(&self) -> bool {
        is_win(self.score) && self.bound != Bound::Upper
            || is_loss(self.score) && self.bound != Bound::Lower
    }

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
            spread: Spread::from_bits(0xa5c),
            was_pv: true,
        };
        table.store(u64::MAX, 5, entry);
        assert_eq!(table.probe(u64::MAX, 5), Some(entry));
        assert_eq!(table.probe(u64::MAX, 1).unwrap().score, -win_in(5));
        assert_eq!(table.probe(u64::MAX - 1, 5), None);
    }

    #[test]
    fn a_static_value_is_kept_but_is_no_entry_and_pushes_none_out() {
        let (table, spread) = (Table::new(0), Spread::from_bits(0xa5c));
        let keys = [1, 2, 3, 4, 5].map(|n: u64| n << 40 | n << 62);
        for (key, value) in keys.into_iter().zip([0, -77]) {
            assert_eq!(table.value(key, || (value, spread)), (value, spread));
            assert_eq!(table.value(key, || unreachable!()), (value, spread));
            assert_eq!(table.probe(key, 0), None);
        }
        let (best, bound) = (Square::NONE, Bound::Upper);
        let entry = Entry { best, score: 1, bound, depth: 0, value: 2, spread, was_pv: false };
        keys[1..].iter().for_each(|&key| table.store(key, 0, entry));
        assert_eq!(table.value(keys[0], || (9, spread)).0, 9);
        assert!(keys[1..].iter().all(|&key| table.probe(key, 0) == Some(entry)));
    }

    #[test]
    fn no_fresh_huge_page_is_touched_in_a_short_turn() {
        let table = Table::new(16 << 20);
        table.make_room((HUGE_PAGE_BYTES / size_of::<Slot>()) as u64, &Budget::of_nodes(0));
        let time = Some(Duration::from_millis(200));
        table.make_room(1 << 30, &Budget { time, ..Budget::of_nodes(0) });
        assert_eq!(table.buckets.load(Relaxed) * size_of::<Bucket>(), HUGE_PAGE_BYTES);
    }

    #[test]
    fn growing_keeps_entries_and_clearing_keeps_none() {
        let (mut table, budget) = (Table::new(3 << 20), Budget::of_nodes(0));
        let entry = Entry {
            best: Square::NONE,
            score: 1,
            bound: Bound::Exact,
            depth: 0,
            value: 2,
            spread: Spread::default(),
            was_pv: false,
        };
        let keys = (1..1000_u64).map(|n| n.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        keys.clone().for_each(|key| table.store(key, 0, entry));
        table.make_room(1 << 30, &budget);
        assert_eq!(table.buckets.load(Relaxed) * size_of::<Bucket>(), 2 << 20);
        assert!(keys.clone().all(|key| table.probe(key, 0) == Some(entry)));
        table.clear();
        table.make_room(1 << 30, &budget);
        assert!(keys.clone().all(|key| table.probe(key, 0).is_none()));
    }
}
