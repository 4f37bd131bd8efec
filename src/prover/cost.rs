//! Guesses at what a proof will cost, and how much thought a move is worth.
//!
//! A cost counts wide nodes: moves against which every defence needs an answer.

use crate::game::{Point, Position, Symmetry};
use crate::search::Score;

/// About the nodes, of search, solver and replay, that one wide node takes.
const NODES_PER_UNIT: f64 = 20_000.0;
/// A position that has not been looked at.
pub(super) const UNSEEN: f64 = 0.1;
/// The first search of a position.
pub(super) const GLANCE: u64 = 400;
/// Progress is reported, and the graph consulted, at least this often.
const LONGEST_SEARCH: u64 = 30_000_000;
/// The longest search before any work on a move has shown that it needs more.
const LONGEST_FIRST_SEARCH: u64 = 300_000;

/// For a position in which the attacker's best move has this score.
pub(super) fn of_score(score: Score) -> f64 {
    match score.mate() {
        Some(plies) if plies > 0 => 1.2_f64.powi(plies.min(60) - 11).max(0.5),
        Some(_) => 1e15,
        None => 4.0 + (f64::from(3000 - score.value().max(-1500)) / 250.0).exp(),
    }
}

/// For a win that the forcing search has found, with so many quiet moves.
pub(super) fn of_lead(quiet: f32) -> f64 {
    0.5 + 0.3 * f64::from(quiet).sqrt()
}

/// The nodes for the forcing search, beside a search of `effort` that came to this `cost`.
pub(super) fn forcing_effort(effort: u64, cost: f64) -> Option<u64> {
    (effort >= 6000 && cost > 4.0).then_some(effort + effort / 2)
}

/// For the defences to one move. A score tells only of the hardest, so that the plain sum would make
/// every move look dear once it is begun.
pub(super) fn of_all(costs: impl Iterator<Item = f64>) -> f64 {
    costs.map(|cost| cost * cost * cost).sum::<f64>().cbrt()
}

/// For a move that has been begun. The work that it has swallowed counts against it, so that a
/// line which always looks nearly won is given up in the end.
pub(super) fn of_attempt(remaining: f64, spent: u64) -> f64 {
    remaining + 0.03 * spent as f64 / NODES_PER_UNIT
}

/// For a further move, after `tried` others. Guesses run low, and work that is begun is kept.
pub(super) fn of_alternative(guess: f64, tried: usize) -> f64 {
    guess * (1.0 + 20.0 * tried as f64)
}

/// How many times dearer `attack` is than `first`, at the same score. Mirror images share a proof,
/// so a move that keeps less of the position's symmetry leaves more defences to refute.
pub(super) fn of_lost_symmetry(position: &Position, first: Point, attack: Point) -> f64 {
    let symmetries = Symmetry::fixing(position.grid());
    let kept = |point| {
        symmetries.iter().filter(|symmetry| symmetry.apply(point, position.size()) == point).count()
    };
    kept(first) as f64 / kept(attack) as f64
}

/// The nodes to search before a move with this `cost` is begun, where `spent` have gone before.
pub(super) fn effort_due(cost: f64, spent: u64) -> u64 {
    let worth = (1500.0 * cost.powf(0.7)) as u64;
    worth.min(LONGEST_FIRST_SEARCH + spent / 4).min(LONGEST_SEARCH)
}

/// Whether to search deeper than `effort` for another move: `spent` is `ratio` times that, and what
/// is left of this `cost` is more again.
pub(super) fn is_time_to_rethink(cost: f64, spent: u64, effort: u64, ratio: u64) -> bool {
    effort < LONGEST_SEARCH && spent > ratio * effort && cost * NODES_PER_UNIT > spent as f64
}

pub(super) fn next_effort(effort: u64) -> u64 {
    (4 * effort).clamp(GLANCE, LONGEST_SEARCH)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;
    use crate::game::testing::{played, points};

    #[test]
    fn a_move_is_dearer_by_the_mirror_images_that_it_tells_apart() {
        let factor = |moves, pair| {
            let pair = points(pair);
            of_lost_symmetry(&played(Rule::Standard, moves), pair[0], pair[1])
        };
        let cases = [("", "h8h7"), ("", "h8g6"), ("h8g7", "i9g6"), ("h8g6", "h7g7")];
        assert_eq!(cases.map(|(moves, pair)| factor(moves, pair) as u8), [4, 8, 2, 1]);
    }
}
