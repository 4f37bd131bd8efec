//! Brute force by the rules alone: what the checker and the solver are tested against.

use std::collections::HashMap;

use super::Proof;
use super::finish::with_stone;
use crate::game::{AXES, Colour, Grid, Move, Outcome, Point, Position, Rule};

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

/// Exact minimax: whether `attacker` wins by any moves at all. In renju the defender may pass.
pub(crate) fn is_won(
    position: &mut Position,
    attacker: Colour,
    known: &mut HashMap<(Grid, Colour), bool>,
) -> bool {
    if let Some(outcome) = position.outcome() {
        return outcome == Outcome::Win(attacker);
    }
    // A win must still fit, and a five that can be made ends the matter.
    let mut filled = position.grid().clone();
    position.grid().empty_points().for_each(|point| filled.set(point, Some(attacker)));
    let has_row = |(point, _)| {
        AXES.into_iter().any(|(dx, dy)| {
            (0..5).all(|n| {
                filled.size().offset(point, n * dx, n * dy).and_then(|at| filled.get(at))
                    == Some(attacker)
            })
        })
    };
    if !filled.stones().any(has_row) {
        return false;
    } else if has_five(position.grid(), position.to_move()) {
        return position.to_move() == attacker;
    }
    let key = (position.grid().clone(), position.to_move());
    if let Some(&wins) = known.get(&key) {
        return wins;
    }
    let is_attack = position.to_move() == attacker;
    let mut moves = moves(position, !is_attack).into_iter();
    let wins_after = |made| {
        position.make(made).unwrap();
        let wins = is_won(position, attacker, known);
        position.undo();
        wins
    };
    let wins = if is_attack { moves.any(wins_after) } else { moves.all(wins_after) };
    known.insert(key, wins);
    wins
}

/// Whether the moves of `proof` win, played out with no shortcut and nothing shared.
pub(super) fn is_proof(proof: &Proof) -> bool {
    if proof.is_loss() {
        beats_all(proof, 0, &proof.start)
    } else {
        holds(proof, 0, proof.start.clone())
    }
}

fn holds(proof: &Proof, node: usize, mut position: Position) -> bool {
    proof.nodes[node].attack.is_some_and(|attack| position.play(attack).is_ok())
        && beats_all(proof, node, &position)
}

fn beats_all(proof: &Proof, node: usize, position: &Position) -> bool {
    if let Some(outcome) = position.outcome() {
        return outcome == Outcome::Win(proof.attacker);
    }
    moves(position, !proof.is_by_threats()).into_iter().all(|defence| {
        let mut next = position.clone();
        next.make(defence).unwrap();
        next.outcome().is_none()
            && match proof.nodes[node].answer(defence) {
                Some(link) => {
                    let stones = next.grid().turned(link.symmetry);
                    let turned =
                        Position::set_up(next.rule(), next.size(), stones.stones(), proof.attacker);
                    holds(proof, link.node as usize, turned.unwrap())
                }
                None => wins_within(&mut next.grid().clone(), proof.attacker, 3),
            }
    })
}

fn moves(position: &Position, may_pass: bool) -> Vec<Move> {
    let pass = (may_pass && position.rule() == Rule::Renju).then_some(Move::Pass);
    position.legal_points().map(Move::Stone).chain(pass).collect()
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
