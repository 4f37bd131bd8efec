//! Correction history: how far searches have lately moved the value after each move.

use super::tuning::{PLY, tuning};
use crate::board::{Board, SQUARES};

/// The means are kept this much finer than a score.
const GRAIN: i32 = 16;

/// The mean error, by the side to move and then by the last stone; and the same by the one before.
pub(super) struct Corrections([[[i16; SQUARES]; 2]; 2]);

impl Corrections {
    pub(super) fn new() -> Self {
        Self([[[0; SQUARES]; 2]; 2])
    }

    /// What to add to the network's value of `board`.
    pub(super) fn of(&self, board: &Board) -> i32 {
        let ([last, before], us) = (board.latest(), board.to_move().index());
        let [by_last, by_before] = &self.0;
        (i32::from(by_last[us][last.index()]) * tuning().last_correction
            + i32::from(by_before[us][before.index()]) * tuning().own_correction)
            / (100 * GRAIN)
    }

    /// Takes in that a search of `depth` scored `error` above the network's value.
    pub(super) fn learn(&mut self, board: &Board, error: i32, depth: i32) {
        let most = tuning().most_correction.clamp(0, 2000);
        let percent = (tuning().correction_base
            + tuning().correction_per_ply * (depth / PLY).min(7))
        .clamp(0, 100);
        for (table, stone) in self.0.iter_mut().zip(board.latest()) {
            let mean = &mut table[board.to_move().index()][stone.index()];
            let step = (error.clamp(-most, most) * GRAIN - i32::from(*mean)) * percent / 100;
            *mean = (i32::from(*mean) + step) as i16;
        }
    }
}
