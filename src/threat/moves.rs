//! The moves of both sides in a search by threats, and how promising each is.

use super::Threats;
use crate::board::{Bitboard, Board, Class, Pressure, Square, Tier};
use crate::game::Colour;

/// The legal moves that may make a threat. Against a four, the blocks.
pub(super) fn attacks(board: &mut Board, threats: Threats) -> Bitboard {
    let (us, pressure) = (board.to_move(), board.pressure());
    if pressure == Pressure::Four {
        return board.replies();
    }
    let mut moves = board.fours(us);
    if threats == Threats::FoursAndThrees {
        moves |= open_threes(board) | closed_threes(board);
    }
    if pressure == Pressure::None { board.without_fouls(moves) } else { moves & board.replies() }
}

/// Every legal move that may not lose at once; `None` if the attacker threatens nothing.
pub(super) fn defences(board: &mut Board, threats: Threats) -> Option<Bitboard> {
    match board.pressure() {
        Pressure::Four => Some(board.replies()),
        _ if threats == Threats::Fours => None,
        pressure => {
            let forced = (pressure == Pressure::Three).then(|| board.forced_replies()).flatten();
            forced.or_else(|| is_threatened_subject_to_fouls(board).then(|| board.legal_moves()))
        }
    }
}

/// The share of the budget that an attack takes. Lines of strong, connected threats are searched
/// the deepest. `previous` is the attack before it.
pub(super) fn cost(board: &Board, attack: Square, previous: Square) -> u16 {
    let mut classes = board.cell(attack).classes(board.to_move());
    classes.sort_unstable();
    let [.., second_line, _] = classes;
    let own = match second_line {
        Class::Dead | Class::Foul | Class::One | Class::OpenOne => 3,
        Class::Two => 2,
        _ => 1,
    };
    own + u16::from(previous != Square::NONE && !previous.can_join(attack))
}

/// How much a stone of `colour` on `square` would build.
pub(super) fn promise(board: &Board, square: Square, colour: Colour) -> i32 {
    let worth = |class| match class {
        Class::Dead | Class::Foul => 0,
        Class::One | Class::OpenOne => 1,
        Class::Two => 3,
        Class::OpenTwo | Class::WideTwo | Class::WidestTwo | Class::Three => 8,
        Class::OpenThree => 16,
        Class::WideThree | Class::Four => 20,
        Class::OpenFour | Class::Five => 40,
    };
    board.cell(square).classes(colour).into_iter().map(worth).sum()
}

fn open_threes(board: &Board) -> Bitboard {
    let us = board.to_move();
    let quiet = board.union(us, [Tier::Quiet, Tier::DoubleThree]).iter();
    quiet.filter(|&square| board.cell(square).open_threes(us) > 0).collect()
}

/// The threes whose four would be unstoppable: it crosses another four, or its block is a foul.
fn closed_threes(board: &mut Board) -> Bitboard {
    let us = board.to_move();
    let mut moves = Bitboard::EMPTY;
    for crossing in (board.fours(us) | board.fouls(!us)).iter() {
        let makes_three = |square, axis| {
            let class = board.cell(square).class(us, axis);
            board.is_empty(square) && (Class::Three..Class::Four).contains(&class)
        };
        for axis in (0..4).filter(|&axis| makes_three(crossing, axis)) {
            let line = [-4, -3, -2, -1, 1, 2, 3, 4].map(|steps| crossing.along(axis, steps));
            moves |= line.into_iter().filter(|&square| makes_three(square, axis)).collect();
        }
    }
    moves
}

/// Whether the attacker has a winning four that is legal for now, or a four whose block is a foul.
/// Any stone may change either.
fn is_threatened_subject_to_fouls(board: &mut Board) -> bool {
    let attacker = !board.to_move();
    board.squares(attacker, Tier::WinningFour).iter().any(|four| !board.is_foul(four, attacker))
        || !(board.fours(attacker) & board.fouls(!attacker)).is_empty()
}
