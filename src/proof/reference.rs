//! Brute force by the rules alone: what the checker and the solver are tested against.

use std::collections::HashMap;

use super::Proof;
use super::finish::with_stone;
use crate::game::{Colour, Grid, Outcome, Point, Position};

/// Whether `attacker`, to move, wins within `plies` by any moves at all.
pub(crate) fn wins_within(grid: &mut Grid, attacker: Colour, plies: u16) -> bool {
    has_five(grid, attacker)
        || plies >= 3
            && legal(grid, attacker).into_iter().any(|attack| {
                with_stone(grid, attack, attacker, |grid| {
                    beats_every_reply(grid, attacker, |grid| wins_within(grid, attacker, plies - 2))
                })
            })
}

/// Whether `attacker`, to move, wins by moves that each threaten to win within `plies`.
pub(crate) fn wins_by_threats(
    grid: &mut Grid,
    attacker: Colour,
    plies: u16,
    known: &mut HashMap<Grid, bool>,
) -> bool {
    if let Some(&wins) = known.get(grid) {
        return wins;
    }
    let wins = wins_within(grid, attacker, plies)
        || legal(grid, attacker).into_iter().any(|attack| {
            with_stone(grid, attack, attacker, |grid| {
                wins_within(grid, attacker, plies)
                    && beats_every_reply(grid, attacker, |grid| {
                        wins_by_threats(grid, attacker, plies, known)
                    })
            })
        });
    known.insert(grid.clone(), wins);
    wins
}

/// Whether the moves of `proof` win, played out with no shortcut and nothing shared.
pub(super) fn is_proof(proof: &Proof) -> bool {
    holds(proof, 0, proof.start.clone())
}

fn holds(proof: &Proof, node: usize, mut position: Position) -> bool {
    let (attacker, node) = (position.to_move(), &proof.nodes[node]);
    if position.play(node.attack).is_err() {
        return false;
    }
    if let Some(outcome) = position.outcome() {
        return outcome == Outcome::Win(attacker);
    }
    position.legal_points().all(|defence| {
        let mut next = position.clone();
        next.play(defence).unwrap();
        next.outcome().is_none()
            && match node.defences.iter().find(|listed| listed.0 == defence) {
                Some(&(_, answer)) => holds(proof, answer, next),
                None => wins_within(&mut next.grid().clone(), attacker, 3),
            }
    })
}

fn beats_every_reply(
    grid: &mut Grid,
    attacker: Colour,
    mut wins: impl FnMut(&mut Grid) -> bool,
) -> bool {
    let replies = legal(grid, !attacker);
    (!replies.is_empty() || has_five(grid, attacker))
        && !has_five(grid, !attacker)
        && replies.into_iter().all(|reply| with_stone(grid, reply, !attacker, &mut wins))
}

fn has_five(grid: &Grid, colour: Colour) -> bool {
    grid.empty_points().any(|point| grid.wins(point, colour))
}

fn legal(grid: &Grid, colour: Colour) -> Vec<Point> {
    grid.empty_points().filter(|&point| !grid.is_foul(point, colour)).collect()
}
