//! The history heuristic: how often each move has caused a cut-off lately.

use std::sync::atomic::AtomicI16;
use std::sync::atomic::Ordering::Relaxed;

use super::tuning::{PLY, tuning};
use crate::board::{Board, SQUARES, Square, boxed};
use crate::eval::LOGIT;

/// No count passes this.
const FULL: i32 = 1 << 13;
const SLOTS: usize = 1 << 13;

/// The counts of one side's moves.
struct Counts {
    by_square: [AtomicI16; SQUARES],
    /// By the square and what a stone there would make and block, which other moves keep changing.
    by_shape: [AtomicI16; SLOTS],
}

/// The moves of a node that have not cut off. Only the first few get blamed if a later one does.
#[derive(Default)]
pub(super) struct TriedMoves {
    first_few: [Square; 8],
    pub count: usize,
}

impl TriedMoves {
    pub(super) fn push(&mut self, square: Square) {
        if let Some(slot) = self.first_few.get_mut(self.count) {
            *slot = square;
        }
        self.count += 1;
    }

    pub(super) fn first_few(&self) -> &[Square] {
        &self.first_few[..self.count.min(self.first_few.len())]
    }
}

/// Threads may share one. An update that is lost between them does no harm.
pub(super) struct History(Box<[Counts; 2]>);

impl History {
    pub(super) fn new() -> Self {
        Self(boxed(|_| Counts {
            by_square: [const { AtomicI16::new(0) }; _],
            by_shape: [const { AtomicI16::new(0) }; _],
        }))
    }

    pub(super) fn clear(&self) {
        for Counts { by_square, by_shape } in self.0.iter() {
            by_square.iter().chain(by_shape).for_each(|count| count.store(0, Relaxed));
        }
    }

    /// Credits the move that cut off, and blames those that were tried before it.
    pub(super) fn reward(&self, board: &Board, best: Square, failed: &[Square], depth: i32) {
        let bonus = (tuning().history_per_ply * depth / PLY + 100).min(FULL / 4);
        let counts = &self.0[board.to_move().index()];
        let nudge = |square: Square, by: i32| {
            for count in [&counts.by_square[square.index()], &counts.by_shape[slot(board, square)]]
            {
                let old = i32::from(count.load(Relaxed));
                count.store((old + by - old * by.abs() / FULL) as i16, Relaxed);
            }
        };
        // A first move that cuts off was ranked rightly already.
        nudge(best, if failed.is_empty() { bonus / 8 } else { bonus });
        for &square in failed {
            nudge(square, -bonus * tuning().history_blame / 100 / failed.len() as i32);
        }
    }

    /// What to add to the policy's logit for `square`.
    pub(super) fn logit(&self, board: &Board, square: Square) -> i32 {
        let counts = &self.0[board.to_move().index()];
        let weighted = |count: &AtomicI16, weight: i32| {
            i32::from(count.load(Relaxed)) * (weight * LOGIT / 100)
        };
        (weighted(&counts.by_square[square.index()], tuning().square_history)
            + weighted(&counts.by_shape[slot(board, square)], tuning().shape_history))
            >> FULL.ilog2()
    }
}

fn slot(board: &Board, square: Square) -> usize {
    let hash = board.cell(square).packed_classes().wrapping_mul(0x9e37_79b1);
    (hash >> (u32::BITS - SLOTS.ilog2())) as usize ^ square.index()
}
