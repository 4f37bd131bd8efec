//! The history heuristic: how often each move has caused a cut-off lately.

use super::tuning::{PLY, tuning};
use crate::board::{Board, SQUARES, Square, boxed};
use crate::eval::LOGIT;

/// No count passes this.
const FULL: i32 = 1 << 13;
const SLOTS: usize = 1 << 13;

/// The counts of one side's moves.
struct Counts {
    by_square: [i16; SQUARES],
    /// By the square and what a stone there would make and block, which other moves keep changing.
    by_shape: [i16; SLOTS],
}

pub(super) struct History(Box<[Counts; 2]>);

impl History {
    pub(super) fn new() -> Self {
        Self(boxed(|_| Counts { by_square: [0; SQUARES], by_shape: [0; SLOTS] }))
    }

    /// Credits the move that cut off, and blames those that were tried before it.
    pub(super) fn reward(&mut self, board: &Board, best: Square, failed: &[Square], depth: i32) {
        let bonus = (tuning().history_per_ply * depth / PLY + 100).min(FULL / 4);
        let counts = &mut self.0[board.to_move().index()];
        let mut nudge = |square: Square, by: i32| {
            let by_shape = &mut counts.by_shape[slot(board, square)];
            for count in [&mut counts.by_square[square.index()], by_shape] {
                *count += (by - i32::from(*count) * by.abs() / FULL) as i16;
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
        let weighted = |count: i16, weight: i32| i32::from(count) * (weight * LOGIT / 100);
        (weighted(counts.by_square[square.index()], tuning().square_history)
            + weighted(counts.by_shape[slot(board, square)], tuning().shape_history))
            >> FULL.ilog2()
    }
}

fn slot(board: &Board, square: Square) -> usize {
    let hash = board.cell(square).packed_classes().wrapping_mul(0x9e37_79b1);
    (hash >> (u32::BITS - SLOTS.ilog2())) as usize ^ square.index()
}
