//! The moves of both sides in a search by threats, and how promising each is.

use super::Threats;
use crate::board::{Bitboard, Board, Class, Pressure, Square, Tier};
use crate::game::Colour;

/// The legal moves that may make a threat. Against a four, the blocks.
pub(super) fn attacks(board: &mut Board, threats: Threats) -> Bitboard {
    let us = board.to_move();
    if board.pressure() == Pressure::Four {
        return board.replies();
    }
    let mut moves = board.fours(us);
    if threats == Threats::FoursAndThrees {
        moves |= open_threes(board) | closed_threes(board);
        if hangs_on_a_foul(board) {
            moves = board.empty();
        }
    }
    board.forced_replies().map_or_else(|| board.without_fouls(moves), |replies| moves & replies)
}

/// Whether one foul is all that stands between the side to move and a four that wins. A stone
/// anywhere may then be a threat, because fouls depend on one another across the board.
fn hangs_on_a_foul(board: &mut Board) -> bool {
    let us = board.to_move();
    if board.rule().has_fouls(us) {
        let fouls = board.fouls(us);
        fouls.iter().any(|foul| board.cell(foul).classes(us).contains(&Class::OpenFour))
    } else {
        !(board.fours(us) & possible_fouls(board, !us)).is_empty()
    }
}

/// The fouls of `colour`, and the points with two apparent threes, which may become fouls.
fn possible_fouls(board: &Board, colour: Colour) -> Bitboard {
    if !board.rule().has_fouls(colour) {
        return Bitboard::EMPTY;
    }
    let suspects = board.union(colour, [Tier::DoubleThree, Tier::FourThree, Tier::WinningFour]);
    board.squares(colour, Tier::Foul)
        | suspects.iter().filter(|&square| board.has_two_apparent_threes(square)).collect()
}

/// Every legal move that may not lose at once; `None` if the attacker threatens nothing.
pub(crate) fn defences(board: &mut Board, threats: Threats) -> Option<Bitboard> {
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
pub(super) fn ordering_score(board: &Board, square: Square, colour: Colour) -> i32 {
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

/// The threes whose four would be unstoppable: it meets another four, which may lie on the same
/// line, or its block is a foul.
fn closed_threes(board: &Board) -> Bitboard {
    let us = board.to_move();
    let mut moves = Bitboard::EMPTY;
    for crossing in (board.fours(us) | possible_fouls(board, !us)).iter() {
        let makes_three = |square, axis| {
            let class = board.cell(square).class(us, axis);
            board.is_empty(square) && (Class::Three..=Class::Four).contains(&class)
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
        || !(board.fours(attacker) & possible_fouls(board, !attacker)).is_empty()
            && board.fours(attacker).iter().any(|four| is_blocked_only_by_a_foul(board, four))
}

/// The four's own stone can make the foul, or lift it, so it is put on the board.
fn is_blocked_only_by_a_foul(board: &mut Board, four: Square) -> bool {
    let defender = board.to_move();
    board.with_stone(four, !defender, |board| {
        board.squares(!defender, Tier::Five).iter().any(|five| board.is_foul(five, defender))
    })
}
