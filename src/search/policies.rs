//! A cache of the policy, since deeper iterations and re-searches come back to the same nodes.

use crate::board::{Board, MAX_STONES};
use crate::eval::{Evaluator, Ranking};

const SLOTS: usize = 1 << 14;
/// The number of logits that are kept.
const RING: u64 = 1 << 19;

/// The logits of recent nodes' replies, in the order of their squares.
pub(super) struct Policies {
    /// A node's key, and what `written` was when its logits came in.
    slots: Vec<(u64, u64)>,
    /// New lists overwrite the oldest. One that would wrap round runs on into a spare end instead.
    ring: Vec<i16>,
    written: u64,
}

impl Policies {
    pub(super) fn new() -> Self {
        let ring = vec![0; RING as usize + MAX_STONES];
        Self { slots: vec![(0, 0); SLOTS], ring, written: RING }
    }

    pub(super) fn clear(&mut self) {
        self.written += RING;
    }

    /// Writes the board's replies and their logits, and returns their number.
    pub(super) fn of_replies(
        &mut self,
        board: &mut Board,
        evaluator: &mut Evaluator,
        Ranking { squares, logits }: Ranking<'_>,
    ) -> usize {
        let (replies, key) = (board.replies(), key(board));
        let (known, start) = &mut self.slots[key as usize % SLOTS];
        let mut count = 0;
        if *known == key && self.written - *start < RING {
            for (square, &logit) in replies.iter().zip(&self.ring[(*start % RING) as usize..]) {
                (squares[count], logits[count]) = (square, logit.into());
                count += 1;
            }
        } else {
            count = evaluator.policy(board, &replies, Ranking { squares, logits });
            (*known, *start) = (key, self.written);
            let kept = &mut self.ring[(self.written % RING) as usize..];
            for (kept, &logit) in kept.iter_mut().zip(&logits[..count]) {
                *kept = logit.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
            }
            self.written += count as u64;
        }
        count
    }
}

/// The policy also sees which two stones came last.
fn key(board: &Board) -> u64 {
    let [latest, before] = board.latest().map(|square| square.index() as u64);
    board.key() ^ latest ^ before << 32
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::seq::IteratorRandom;

    use super::*;
    use crate::board::Square;
    use crate::eval::Weights;
    use crate::game::testing::played;
    use crate::game::{Random, Rule};

    fn listed(list: impl FnOnce(Ranking<'_>) -> usize) -> Vec<(Square, i32)> {
        let (mut squares, mut logits) = ([Square::NONE; MAX_STONES], [0; MAX_STONES]);
        let count = list(Ranking { squares: &mut squares, logits: &mut logits });
        squares.into_iter().zip(logits).take(count).collect()
    }

    #[test]
    fn it_gives_what_the_network_gives_as_the_ring_turns_and_the_weights_change() {
        let mut board = Board::new(&played(Rule::Standard, "h8i9f9"));
        let (mut policies, mut random) = (Policies::new(), Random::seed_from_u64(1));
        for (weights, steps) in [(Rule::Standard, 12_000), (Rule::Caro, 300)] {
            let mut evaluator = Evaluator::new(&board, Weights::shipped(weights));
            policies.clear();
            for _ in 0..steps {
                // Few squares, so that positions recur, by many orders of moves.
                for _ in 0..4 {
                    let near = board.empty().iter().skip(80).take(14);
                    board.make(near.choose(&mut random).unwrap());
                }
                let replies = board.replies();
                assert_eq!(
                    listed(|ranking| policies.of_replies(&mut board, &mut evaluator, ranking)),
                    listed(|ranking| evaluator.policy(&board, &replies, ranking)),
                );
                (0..4).for_each(|_| board.undo());
            }
        }
        assert!(policies.written > 4 * RING);
    }
}
