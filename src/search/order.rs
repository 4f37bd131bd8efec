//! Move ordering: the table's move, then the policy with what the search has seen.

use super::history::History;
use super::policies::Policies;
use super::tuning::tuning;
use crate::board::{Bitboard, Board, MAX_STONES, Square};
use crate::eval::{Evaluator, LOGIT, Ranking};

/// The moves of one node. Most nodes try only a few, so they are picked rather than sorted.
#[derive(Clone)]
pub(super) struct MoveList {
    squares: [Square; MAX_STONES],
    /// The logit in the high bits and the index in the low ones, so one maximum finds both.
    ranks: [i32; MAX_STONES],
    count: usize,
    best_logit: i32,
    /// How far that is ahead of the second best.
    pub lead: i32,
    /// The number of its thread. A helper adds noise, so as not to repeat the others' work.
    thread: u32,
}

const INDEX_BITS: u32 = MAX_STONES.ilog2();
const TAKEN: i32 = i32::MIN;

impl MoveList {
    pub(super) fn new(thread: u32) -> Self {
        Self {
            squares: [Square::NONE; MAX_STONES],
            ranks: [0; MAX_STONES],
            count: 0,
            best_logit: 0,
            lead: 0,
            thread,
        }
    }

    pub(super) fn fill(
        &mut self,
        board: &Board,
        moves: &Bitboard,
        evaluator: &mut Evaluator,
        history: &History,
    ) {
        self.count = evaluator.policy(board, moves, self.ranking());
        self.rank(board, history);
    }

    /// The same with the board's replies, whose logits `policies` may still hold.
    pub(super) fn fill_replies(
        &mut self,
        board: &mut Board,
        evaluator: &mut Evaluator,
        policies: &mut Policies,
        history: &History,
    ) {
        self.count = policies.of_replies(board, evaluator, self.ranking());
        self.rank(board, history);
    }

    fn ranking(&mut self) -> Ranking<'_> {
        Ranking { squares: &mut self.squares, logits: &mut self.ranks }
    }

    fn rank(&mut self, board: &Board, history: &History) {
        if self.thread > 0 {
            self.add_noise((board.key() >> (self.thread % 32)) as u32 | 1);
        }
        let (mut best, mut second) = (i32::MIN / 2, i32::MIN / 2);
        for (index, (rank, &square)) in
            self.ranks[..self.count].iter_mut().zip(&self.squares).enumerate()
        {
            let logit = *rank + history.logit(board, square);
            (best, second) = (best.max(logit), second.max(best.min(logit)));
            *rank = logit << INDEX_BITS | index as i32;
        }
        (self.best_logit, self.lead) = (best, best - second);
    }

    /// Up to half a logit either way.
    fn add_noise(&mut self, seed: u32) {
        for (logit, square) in self.ranks[..self.count].iter_mut().zip(&self.squares) {
            let mixed = seed.wrapping_mul(square.index() as u32 + 77).wrapping_mul(0x9e37_79b1);
            *logit += mixed as i32 >> (i32::BITS - LOGIT.ilog2());
        }
    }

    /// As [`Self::pick`], once the opponent has answered the last move with `refutation`. Their
    /// best point is often ours too.
    pub(super) fn pick_after(&mut self, refutation: Square) -> Option<(Square, i32)> {
        // The policy lists the squares in order.
        if refutation != Square::NONE
            && let Ok(index) = self.squares[..self.count].binary_search(&refutation)
            && self.ranks[index] != TAKEN
        {
            let logit = (self.ranks[index] >> INDEX_BITS) + tuning().refutation_bonus * LOGIT / 100;
            self.ranks[index] = logit.min(self.best_logit) << INDEX_BITS | index as i32;
        }
        self.pick()
    }

    /// Takes out the best move that is left, with how far its logit trails the best of all.
    pub(super) fn pick(&mut self) -> Option<(Square, i32)> {
        let rank = self.ranks[..self.count].iter().fold(TAKEN, |best, &rank| best.max(rank));
        (rank != TAKEN).then(|| {
            let index = rank as usize % MAX_STONES;
            self.ranks[index] = TAKEN;
            (self.squares[index], self.best_logit - (rank >> INDEX_BITS))
        })
    }
}
