//! How good a position is for the side to move, and how promising each move looks.
//!
//! A small network gives both. `docs/training.md` describes it.

pub(crate) mod features;
mod file;
mod kernels;
pub(crate) mod model;
mod network;
#[cfg(test)]
pub(crate) mod tests;

use std::sync::Arc;

pub(crate) use kernels::Ranking;
use kernels::{Kernels, Scene, Summaries, Sums};
use network::Network;
pub(crate) use network::Weights;

use crate::board::{Bitboard, Board, MAX_STONES, SQUARES, boxed};
use crate::game::Colour;

/// Policy logits are given in these units.
pub(crate) const LOGIT: i32 = 256;

/// The sums of one side's view after some number of stones, and the hash of those stones.
#[derive(Clone, Copy, Default)]
struct Stage {
    key: u64,
    sums: Sums,
}

/// Evaluates the positions of one board.
///
/// It needs no word of moves made or undone. It finds the latest stage that still matches the
/// board, and catches up from the board's journal, for the side to move only.
pub(crate) struct Evaluator {
    kernels: Kernels,
    /// By the mover's colour.
    networks: [Arc<Network>; 2],
    stages: Box<[[Stage; 2]; MAX_STONES]>,
    regions: [u8; SQUARES],
    /// The summaries of the last position valued, with its hash. The policy often follows at once.
    summaries: (u64, Summaries),
}

impl Evaluator {
    /// An evaluator for the position on `board`, and all that follow from it.
    pub(crate) fn new(board: &Board, weights: &Weights) -> Self {
        let mut evaluator = Self {
            kernels: Kernels::fastest(),
            networks: Colour::BOTH.map(|mover| weights.network(board.rule(), mover)),
            stages: boxed(|_| Default::default()),
            regions: [0; SQUARES],
            summaries: Default::default(),
        };
        evaluator.reset(board, weights);
        evaluator
    }

    /// Starts again from the position on `board`, in the memory that it has.
    pub(crate) fn reset(&mut self, board: &Board, weights: &Weights) {
        let networks = Colour::BOTH.map(|mover| weights.network(board.rule(), mover));
        if !Arc::ptr_eq(&networks[0], &self.networks[0]) {
            self.stages.iter_mut().flatten().for_each(|stage| stage.key = 0);
            self.summaries.0 = 0;
        }
        self.networks = networks;
        self.regions = features::regions(board.size());
        for mover in Colour::BOTH {
            let scene = Scene {
                network: &self.networks[mover.index()],
                board,
                regions: &self.regions,
                mover,
            };
            let stage = Stage { key: board.key_at(board.stones()), sums: kernels::sums(&scene) };
            self.stages[board.stones()][mover.index()] = stage;
        }
    }

    /// The score for the side to move, 400 to a logit.
    pub(crate) fn value(&mut self, board: &Board) -> i32 {
        let (mover, stones) = (board.to_move(), board.stones());
        let scene =
            Scene { network: &self.networks[mover.index()], board, regions: &self.regions, mover };
        let side = mover.index();
        let mut known = stones;
        while self.stages[known][side].key != board.key_at(known) {
            known -= 1;
        }
        for number in known + 1..=stones {
            let (earlier, later) = self.stages.split_at_mut(number);
            let stage = &mut later[0][side];
            (stage.key, stage.sums) = (board.key_at(number), earlier[number - 1][side].sums);
            (self.kernels.update)(&scene, number, &mut stage.sums);
        }
        self.summaries.0 = board.key();
        (self.kernels.value)(&scene, &self.stages[stones][side].sums, &mut self.summaries.1)
    }

    /// Writes each of `moves` and its logit, and returns their number.
    pub(crate) fn policy(
        &mut self,
        board: &Board,
        moves: &Bitboard,
        ranking: Ranking<'_>,
    ) -> usize {
        if self.summaries.0 != board.key() {
            self.value(board);
        }
        let mover = board.to_move();
        let scene =
            Scene { network: &self.networks[mover.index()], board, regions: &self.regions, mover };
        (self.kernels.policy)(&scene, &self.summaries.1, moves, ranking)
    }
}
