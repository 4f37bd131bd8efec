//! Correction history: a linear model of the network's errors, learnt during the search.
//!
//! The errors are local and they recur, since a fight in one place stays as it is while stones are
//! tried in another. So there is a weight for each of the last two stones, and one for the contents
//! of each area of the board in which the search has played.

use super::tuning::{PLY, tuning};
use crate::board::{Board, MAX_STONES, SQUARES, Square, boxed};
use crate::game::Size;

/// The weights are kept this much finer than a score.
const GRAIN: i32 = 16;
/// The areas' weights share this many slots, by their hashes.
const SLOTS: usize = 1 << 13;

/// The width of an area.
const SIDE: usize = 5;
/// The board is tiled twice, the second time shifted by this, so that a shape is seldom cut in both.
const SHIFT: usize = SIDE / 2;
const ACROSS: usize = (Size::MAX as usize + SHIFT).div_ceil(SIDE);
const AREAS: usize = 2 * ACROSS * ACROSS;

/// What each area holds.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Areas {
    hashes: [u16; AREAS],
    /// A bit for each area that has had a stone since the root.
    played: u64,
}

impl Areas {
    const EMPTY: Self = Self { hashes: [0; AREAS], played: 0 };

    /// Takes in stone `number` of `board`.
    fn add(&mut self, board: &Board, number: usize, square: Square) {
        let hash = board.key_at(number) ^ board.key_at(number - 1);
        let (x, y) = (usize::from(square.point().x()), usize::from(square.point().y()));
        for (tiling, shift) in [0, SHIFT].into_iter().enumerate() {
            let area = (tiling * ACROSS + (y + shift) / SIDE) * ACROSS + (x + shift) / SIDE;
            self.hashes[area] ^= (hash >> (16 * tiling)) as u16;
            self.played |= 1 << area;
        }
    }

    fn slots(&self) -> impl Iterator<Item = usize> {
        let mut left = self.played;
        std::iter::from_fn(move || {
            let area = (left != 0).then(|| left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(usize::from(self.hashes[area]) % SLOTS)
        })
    }
}

/// The weights for one side to move.
struct Weights {
    /// By the last stone, and by the one before it.
    stones: [[i16; SQUARES]; 2],
    areas: [i16; SLOTS],
}

impl Weights {
    const ZERO: Self = Self { stones: [[0; SQUARES]; 2], areas: [0; SLOTS] };
}

pub(super) struct Corrections {
    weights: Box<[Weights; 2]>,
    /// By the number of stones, from the root on.
    line: Box<[Areas; MAX_STONES]>,
}

impl Corrections {
    pub(super) fn new() -> Self {
        Self { weights: boxed(|_| Weights::ZERO), line: boxed(|_| Areas::EMPTY) }
    }

    pub(super) fn clear(&mut self) {
        self.weights.fill_with(|| Weights::ZERO);
    }

    /// Makes the position on `board` the root. What was learnt is kept.
    pub(super) fn start(&mut self, board: &Board) {
        let mut areas = Areas::EMPTY;
        for number in 1..=board.stones() {
            areas.add(board, number, board.effects(number).0.square);
        }
        self.line[board.stones()] = Areas { played: 0, ..areas };
    }

    /// Takes in the move that has just been made. One that is undone needs no word.
    pub(super) fn follow(&mut self, board: &Board) {
        let number = board.stones();
        self.line[number] = self.line[number - 1];
        self.line[number].add(board, number, board.latest()[0]);
    }

    /// What to add to the network's value of `board`.
    pub(super) fn of(&self, board: &Board) -> i32 {
        self.predicted(board) * tuning().correction_trust / 100
    }

    /// Takes in that a search of `depth` gave `score` where the network gave `value`.
    pub(super) fn learn(&mut self, board: &Board, value: i32, score: i32, depth: i32) {
        let error = GRAIN * (squashed(score) - squashed(value + self.predicted(board)));
        let error = if error > 0 { error * tuning().correction_rise / 100 } else { error };
        // A deep node's error is less like that of the leaves, where the correction counts.
        let rate = tuning().correction_rate - 7 * (depth / PLY).min(7) / 4;
        let step = |weight: &mut i16, rate: i32| {
            let decay = i32::from(*weight) * tuning().correction_decay / 100;
            *weight = weight.saturating_add(((error - decay) * rate / 1000) as i16);
        };
        let weights = &mut self.weights[board.to_move().index()];
        for (table, stone) in weights.stones.iter_mut().zip(board.latest()) {
            step(&mut table[stone.index()], rate);
        }
        for slot in self.line[board.stones()].slots() {
            step(&mut weights.areas[slot], rate * tuning().area_rate / 100);
        }
    }

    fn predicted(&self, board: &Board) -> i32 {
        let (weights, [last, before]) = (&self.weights[board.to_move().index()], board.latest());
        let areas = self.line[board.stones()].slots().map(|slot| i32::from(weights.areas[slot]));
        (i32::from(weights.stones[0][last.index()]) * tuning().last_correction
            + i32::from(weights.stones[1][before.index()]) * tuning().own_correction
            + areas.sum::<i32>() * tuning().area_correction)
            / (100 * GRAIN)
    }
}

/// Close to the win rate, on the scale of scores near level. An error between two won scores is none.
fn squashed(score: i32) -> i32 {
    const DECIDED: i32 = 1600;
    let score = score.clamp(-DECIDED, DECIDED);
    score - score * score.abs() / (2 * DECIDED)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::seq::IteratorRandom;

    use super::*;
    use crate::game::testing::{played, points};
    use crate::game::{Position, Random, Rule};

    fn after<T>(
        corrections: &mut Corrections,
        moves: &str,
        look: impl FnOnce(&mut Corrections, &Board) -> T,
    ) -> T {
        let mut board = Board::new(&played(Rule::Standard, "h8h9"));
        corrections.start(&board);
        for point in points(moves) {
            board.make(point.into());
            corrections.follow(&board);
        }
        look(corrections, &board)
    }

    #[test]
    fn the_areas_of_a_line_are_those_worked_out_afresh() {
        let size = Size::new(Size::MAX, Size::MAX).unwrap();
        let mut board = Board::new(&Position::new(Rule::Standard, size));
        let (mut followed, mut fresh) = (Corrections::new(), Corrections::new());
        let mut random = Random::seed_from_u64(1);
        followed.start(&board);
        for step in 0..600 {
            if step % 3 == 2 {
                board.undo();
            } else {
                board.make(board.empty().iter().choose(&mut random).unwrap());
                followed.follow(&board);
            }
            fresh.start(&board);
            assert_eq!(followed.line[board.stones()].hashes, fresh.line[board.stones()].hashes);
        }
    }

    #[test]
    fn an_error_carries_over_to_the_same_shape_whatever_is_played_elsewhere() {
        let mut corrections = Corrections::new();
        for _ in 0..20 {
            after(&mut corrections, "b2c2a15b15", |all, board| all.learn(board, 0, 300, PLY));
        }
        let of = |all: &mut Corrections, moves| after(all, moves, |all, board| all.of(board));
        assert!((20..300).contains(&of(&mut corrections, "b2c2o1o2")));
        assert_eq!(of(&mut corrections, "c2b2o1o2"), 0, "another shape");
        assert_eq!(of(&mut corrections, "b2c2o1"), 0, "the other side's turn");
        corrections.clear();
        assert_eq!(of(&mut corrections, "b2c2o1o2"), 0);
    }
}
