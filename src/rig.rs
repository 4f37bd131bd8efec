//! The engine's hot parts, one at a time, for the benchmarks.

use crate::board::{Board, MAX_STONES, Square};
use crate::eval::{Evaluator, Ranking, Weights};
use crate::game::Position;
use crate::threat::win_by_fours;

/// A position, and the moves that a search would consider in it.
pub struct Rig {
    board: Board,
    evaluator: Evaluator,
    moves: Vec<Square>,
}

impl Rig {
    /// Sets up `position`.
    pub fn new(position: &Position) -> Self {
        let mut board = Board::new(position);
        let evaluator = Evaluator::new(&board, Weights::shipped(position.rule()));
        Self { moves: board.replies().iter().collect(), board, evaluator }
    }

    /// The number of moves that each method below goes through.
    pub fn moves(&self) -> u64 {
        self.moves.len() as u64
    }

    /// Makes and undoes each move.
    pub fn make_and_undo(&mut self) -> u64 {
        self.after_each(|board, _| board.key())
    }

    /// Values the position after each move.
    pub fn value(&mut self) -> u64 {
        self.after_each(|board, evaluator| evaluator.value(board).0 as u64)
    }

    /// Values the position after each move, and ranks the replies.
    pub fn policy(&mut self) -> u64 {
        let (mut squares, mut logits) = ([Square::NONE; MAX_STONES], [0; MAX_STONES]);
        self.after_each(|board, evaluator| {
            let replies = board.replies();
            evaluator.policy(
                board,
                &replies,
                Ranking { squares: &mut squares, logits: &mut logits },
            ) as u64
        })
    }

    /// Looks for a win by fours after each move.
    pub fn fours(&mut self) -> u64 {
        self.after_each(|board, _| win_by_fours(board, 40).is_some().into())
    }

    fn after_each(&mut self, mut look: impl FnMut(&mut Board, &mut Evaluator) -> u64) -> u64 {
        self.moves.iter().fold(0, |all, &square| {
            self.board.make(square);
            let seen = look(&mut self.board, &mut self.evaluator);
            self.board.undo();
            all ^ seen
        })
    }
}
