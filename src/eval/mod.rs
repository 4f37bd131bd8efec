//! How good a position is for the side to move, and how promising each move looks.

use crate::board::{Bitboard, Board, Cell, Class, MAX_STONES, Square, Tier};
use crate::game::Colour;

/// Policy logits are given in these units.
pub(crate) const LOGIT: i32 = 256;

const CLASSES: [i32; Class::COUNT] = [0, 0, 0, 0, 2, 5, 7, 9, 10, 20, 26, 24, 50, 0, 0, 0];
const APPEAL: [i32; Class::COUNT] =
    [0, 0, 5, 10, 30, 110, 150, 180, 130, 330, 400, 200, 700, 900, 0, 0];

/// A sum over the classes of the empty cells, kept up from the board's journal.
#[derive(Clone)]
pub(crate) struct Evaluator {
    sums: Vec<(u64, [i32; 2])>,
}

impl Evaluator {
    pub(crate) fn new() -> Self {
        Self { sums: vec![(0, [0; 2]); MAX_STONES] }
    }

    /// Takes in a position that the board was loaded with.
    pub(crate) fn reset(&mut self, board: &Board) {
        let sum = |colour| board.empty().iter().map(|at| worth(board.cell(at), colour)).sum();
        self.sums[board.stones()] = (board.key_at(board.stones()), Colour::BOTH.map(sum));
    }

    /// The score for the side to move, 400 to a logit.
    pub(crate) fn value(&mut self, board: &Board) -> i32 {
        let (sums, us) = (self.sums_at(board, board.stones()), board.to_move());
        let threats =
            |colour| board.count(colour, Tier::FourThree) + board.count(colour, Tier::DoubleThree);
        sums[us.index()] * 5 / 2 - sums[(!us).index()] * 7 / 4 + 120 * threats(us) as i32
            - 40 * threats(!us) as i32
    }

    /// Writes each of `moves` and its logit, and returns their number.
    #[expect(clippy::unused_self, reason = "the policy needs no running sums")]
    pub(crate) fn policy(
        &self,
        board: &Board,
        moves: Bitboard,
        squares: &mut [Square],
        logits: &mut [i32],
    ) -> usize {
        let us = board.to_move();
        let appeal = |at, colour| {
            board
                .cell(at)
                .classes(colour)
                .into_iter()
                .map(|class| APPEAL[class as usize])
                .sum::<i32>()
        };
        let slots = squares.iter_mut().zip(logits);
        moves
            .iter()
            .zip(slots)
            .map(|(at, (square, logit))| {
                (*square, *logit) = (at, 2 * appeal(at, us) + appeal(at, !us))
            })
            .count()
    }

    fn sums_at(&mut self, board: &Board, stones: usize) -> [i32; 2] {
        if self.sums[stones].0 != board.key_at(stones) {
            let mut sums = self.sums_at(board, stones - 1);
            let (covered, changes) = board.effects(stones);
            let shapes = crate::board::Patterns::of(board.rule()).shapes();
            for colour in Colour::BOTH {
                let side = colour.index();
                sums[side] -= worth(covered, colour);
                for change in changes {
                    sums[side] += CLASSES[shapes[usize::from(change.shape)].classes[side] as usize]
                        - CLASSES[change.before.class(colour, usize::from(change.axis)) as usize];
                }
            }
            self.sums[stones] = (board.key_at(stones), sums);
        }
        self.sums[stones].1
    }
}

fn worth(cell: &Cell, colour: Colour) -> i32 {
    cell.classes(colour).into_iter().map(|class| CLASSES[class as usize]).sum()
}
