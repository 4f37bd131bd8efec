//! A proof as variations that each end in a five.
//!
//! A proof shares its transpositions and a tree cannot, so a large one has to be cut.

use std::collections::VecDeque;

use bitvec::vec::BitVec;
use serde::Serialize;

use crate::api::values::Text;
use crate::game::{Outcome, Point};
use crate::proof::{Proof, Walk};
use crate::record::{NodeId, Record};

/// Past this many moves, a position that comes again is not followed again.
const MOVES_WITH_REPEATS: usize = 100_000;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Variations {
    /// Each move after the place, from 1, of the move before it; 0 for the first.
    moves: Vec<(usize, Text<Point>)>,
    /// Whether every defence is followed to the five.
    complete: bool,
    /// The places of the moves that are not followed, because an earlier line has their stones.
    #[serde(skip)]
    repeats: Vec<usize>,
}

impl Variations {
    /// The main line, and the earliest other defences until there are `most` moves.
    pub(super) fn first(proof: &Proof, most: usize) -> Self {
        Self::new(proof, most.min(MOVES_WITH_REPEATS), MOVES_WITH_REPEATS)
    }

    fn new(proof: &Proof, most: usize, with_repeats: usize) -> Self {
        let mut moves: Vec<_> =
            proof.first_move().map(|first| (0, Text(first))).into_iter().collect();
        let (mut repeats, mut is_wide) = (Vec::new(), false);
        let mut is_followed: BitVec = BitVec::repeat(false, proof.node_count());
        // The defences that are yet to be followed, with the place before each.
        let mut forks: VecDeque<(usize, Walk<'_>, Point)> = VecDeque::new();
        let mut next = proof.walk();
        loop {
            if let Some(walk) = next.take() {
                let place = moves.len();
                let is_repeat = proof.is_by_threats()
                    && walk.index().is_some_and(|node| is_followed.replace(node, true));
                is_wide |= walk.is_wide();
                if is_repeat && place > with_repeats {
                    repeats.push(place);
                } else if let Some((&longest, others)) = walk.defences().split_first() {
                    forks.extend(others.iter().map(|&other| (place, walk.clone(), other)));
                    next = defend(&mut moves, place, &walk, longest);
                }
            } else if moves.len() < most
                && let Some((place, walk, defence)) = forks.pop_front()
            {
                next = defend(&mut moves, place, &walk, defence);
            } else {
                let complete = forks.is_empty() && repeats.is_empty() && !is_wide;
                return Self { moves, complete, repeats };
            }
        }
    }

    /// The game so far, and then these variations.
    fn into_record(self, proof: &Proof) -> Record {
        let attacker = proof.winner();
        let mut record = Record::from_position(proof.start());
        record.set_result(Some(Outcome::Win(attacker)), "");
        let mut nodes = vec![record.main_line().last().unwrap_or(NodeId::ROOT)];
        for (parent, point) in self.moves {
            nodes.push(record.add_move(nodes[parent], point.0));
        }
        let remark = if proof.is_by_threats() || self.complete {
            "A defence that is not shown loses at once."
        } else {
            "Only some of the defences are shown; the proof file holds them all."
        };
        let first = nodes[usize::from(!proof.is_loss())];
        record
            .add_comment(first, &format!("{} wins by force from here. {remark}", attacker.title()));
        for place in self.repeats {
            record.add_comment(nodes[place], "Another variation reaches these stones too.");
        }
        record
    }
}

/// The game so far, and then every position of a win by threats. Other proofs stand for millions
/// of positions, so they give only their earliest lines.
pub(super) fn record(proof: &Proof) -> Record {
    let most = if proof.is_by_threats() { usize::MAX } else { MOVES_WITH_REPEATS };
    Variations::new(proof, most, MOVES_WITH_REPEATS).into_record(proof)
}

/// Adds `defence` after `place`, and the answer to it.
fn defend<'a>(
    moves: &mut Vec<(usize, Text<Point>)>,
    place: usize,
    walk: &Walk<'a>,
    defence: Point,
) -> Option<Walk<'a>> {
    let (attack, next) = walk.defend(defence)?;
    moves.extend([(place, Text(defence)), (moves.len() + 1, Text(attack))]);
    Some(next)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::{played, set_up};
    use crate::game::{Colour, Position, Rule};
    use crate::record::to_sgf;
    use crate::threat::{Answer, Threats, solve};

    fn proof(position: &Position) -> Proof {
        match solve(position, Threats::FoursAndThrees, |_| false).answer {
            Answer::Win(proof) => proof,
            _ => panic!("{position:?} is won"),
        }
    }

    #[test]
    fn every_branch_is_legal_and_ends_in_the_five() {
        let start = played(Rule::Standard, "h8a1i8a15h9o1");
        let proof = proof(&start);
        let [main_line, all] = [0, usize::MAX].map(|most| Variations::first(&proof, most));
        assert!(all.complete && !main_line.complete);
        assert!(main_line.moves.iter().map(|made| made.1.0).eq(proof.main_line()));
        let mut positions = vec![start];
        for &(parent, point) in &all.moves {
            positions.push(positions[parent].clone());
            positions.last_mut().unwrap().play(point.0).unwrap();
        }
        for (place, position) in positions.iter().enumerate() {
            let goes_on = all.moves.iter().any(|made| made.0 == place);
            assert_eq!(position.outcome(), (!goes_on).then_some(Outcome::Win(Colour::Black)));
        }
    }

    #[test]
    fn a_full_sgf_repeats_no_line() {
        let proof = proof(&set_up(Rule::Standard, "h8 i8 j7 j6", "a1 a2 a3 o1 o2 o3 a15 b15 c15"));
        let [whole, cut] = [MOVES_WITH_REPEATS, 0]
            .map(|room| Variations::new(&proof, usize::MAX, room).into_record(&proof));
        assert_eq!(cut.position().unwrap(), whole.position().unwrap());
        let [whole, cut] = [whole, cut].map(|record| to_sgf(&record));
        assert!(cut.contains("Another") && !whole.contains("Another"));
        assert!(cut.matches(";B[").count() < whole.matches(";B[").count());
    }
}
