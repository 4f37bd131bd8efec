//! A forced win, as variations for the page to step through.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::text::Text;
use crate::game::{Point, Position};
use crate::proof::{Proof, Walk};
use crate::search::Stop;
use crate::threat::{Answer, Threats, solve};

/// A proof shares its transpositions and a tree cannot, so the late branches of a large one go.
const MAX_MOVES: usize = 4000;

pub(super) fn find(position: &Position, time: Duration, stop: &Stop) -> Value {
    let start = Instant::now();
    let is_up = |_| stop.is_stopped() || start.elapsed() >= time;
    match solve(position, Threats::FoursAndThrees, is_up).answer {
        Answer::Win(proof) => {
            let tree = Tree::of(&proof);
            json!({ "result": "win", "moves": tree.moves, "isWhole": tree.forks.is_empty() })
        }
        Answer::None => json!({ "result": "none" }),
        Answer::Unknown => json!({ "result": "unknown" }),
    }
}

struct Tree<'a> {
    /// Each move after the place, from 1, of the move before it; 0 for the first.
    moves: Vec<(usize, Text<Point>)>,
    /// The defences that are yet to be followed, the earliest first.
    forks: VecDeque<(usize, Walk<'a>, Point)>,
}

impl<'a> Tree<'a> {
    fn of(proof: &'a Proof) -> Self {
        let mut tree = Self { moves: vec![(0, Text(proof.first_move()))], forks: VecDeque::new() };
        if let Some(walk) = proof.walk() {
            tree.forks.extend(walk.defences().into_iter().map(|at| (1, walk.clone(), at)));
        }
        while tree.moves.len() < MAX_MOVES
            && let Some((parent, walk, defence)) = tree.forks.pop_front()
        {
            tree.follow(parent, &walk, defence);
        }
        tree
    }

    /// Adds `defence`, and the longest line from there to the five.
    fn follow(&mut self, parent: usize, walk: &Walk<'a>, defence: Point) {
        let Some((attack, next)) = walk.defend(defence) else { return };
        self.moves.extend([(parent, Text(defence)), (self.moves.len() + 1, Text(attack))]);
        let place = self.moves.len();
        if let Some((&longest, others)) = next.defences().split_first() {
            self.forks.extend(others.iter().map(|&other| (place, next.clone(), other)));
            self.follow(place, &next, longest);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::played;
    use crate::game::{Colour, Outcome, Rule};

    #[test]
    fn every_branch_is_legal_and_ends_in_the_five() {
        let start = played(Rule::Standard, "h8a1i8a15h9o1");
        let Answer::Win(proof) = solve(&start, Threats::FoursAndThrees, |_| false).answer else {
            panic!("a free triangle wins");
        };
        let moves = Tree::of(&proof).moves;
        let has_fork = |place| moves.iter().filter(|made| made.0 == place).count() > 1;
        assert!((0..moves.len()).any(has_fork));
        let mut positions = vec![start];
        for &(parent, point) in &moves {
            positions.push(positions[parent].clone());
            positions.last_mut().unwrap().play(point.0).unwrap();
        }
        for (place, position) in positions.iter().enumerate() {
            let goes_on = moves.iter().any(|made| made.0 == place);
            assert_eq!(position.outcome(), (!goes_on).then_some(Outcome::Win(Colour::Black)));
        }
    }
}
