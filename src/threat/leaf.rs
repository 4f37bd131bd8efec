//! The quick search by fours that runs at the leaves of the main search.
//!
//! It follows only fours that build on one another, so it misses some wins. It never invents one.

use crate::board::{Bitboard, Board, Square, Tier, Win};

/// A win by continuous fours for the side to move, found within about `nodes` moves.
pub(crate) fn win_by_fours(board: &mut Board, nodes: u64) -> Option<Win> {
    attack(board, None, board.moves_made() + nodes)
}

fn attack(board: &mut Board, previous: Option<Square>, limit: u64) -> Option<Win> {
    if let Some(win) = board.static_win() {
        return Some(win);
    }
    let us = board.to_move();
    if !board.has_four(us) {
        return None;
    }
    // Facing a four, the attack goes on only if the block is a four too.
    let is_forced = board.has(!us, Tier::Five);
    let fours = if is_forced { board.replies() & board.fours(us) } else { promising_fours(board) };
    for four in fours.iter() {
        if board.moves_made() >= limit {
            break;
        }
        let follows = is_forced || previous.is_none_or(|previous| previous.can_join(four));
        if follows && !board.is_foul(four, us) {
            board.make(four);
            let plies = defend(board, four, limit);
            board.undo();
            if let Some(plies) = plies {
                return Some(Win { first: four, plies: plies + 1 });
            }
        }
    }
    None
}

/// The plies until the five, if every block of the four on `four` loses.
fn defend(board: &mut Board, four: Square, limit: u64) -> Option<u16> {
    let mut longest = None;
    for block in board.replies().iter() {
        board.make(block);
        let win = attack(board, Some(four), limit);
        board.undo();
        longest = longest.max(Some(win?.plies + 1));
    }
    longest.or_else(|| board.plies_to_loss())
}

fn promising_fours(board: &Board) -> Bitboard {
    let us = board.to_move();
    // In renju even a bare four wins if Black may not block it.
    let may_trap = board.rule().has_fouls(!us)
        && (board.has(!us, Tier::Foul) || board.has(!us, Tier::DoubleThree));
    if may_trap {
        board.fours(us)
    } else {
        board.union(us, [Tier::FourPlus, Tier::FourThree, Tier::WinningFour])
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::game::testing::{crowded, played};
    use crate::game::{Outcome, Position, Random, Rule, Size};

    /// Follows the search's own moves against every reply that the plain rules allow.
    fn holds(board: &mut Board, position: &mut Position) -> bool {
        let (Some(win), attacker) = (win_by_fours(board, 100_000), position.to_move()) else {
            return false;
        };
        let wins = Some(Outcome::Win(attacker));
        position.play(win.first.point()).unwrap();
        board.make(win.first);
        let holds = position.outcome() == wins
            || position.outcome().is_none()
                && position.legal_points().collect::<Vec<_>>().into_iter().all(|reply| {
                    position.play(reply).unwrap();
                    board.make(reply.into());
                    let lost = position.outcome().is_none() && holds(board, position);
                    board.undo();
                    position.undo();
                    lost
                });
        board.undo();
        position.undo();
        holds
    }

    #[test]
    fn every_long_win_holds_under_the_plain_rules() {
        let (mut random, mut long_wins) = (Random::seed_from_u64(3), 0);
        for rule in Rule::ALL.into_iter().cycle().take(1500) {
            let mut position = crowded(rule, Size::new(9, 9).unwrap(), 22, &mut random);
            let mut board = Board::new(&position);
            if board.static_win().is_none() && win_by_fours(&mut board, 200).is_some() {
                assert!(holds(&mut board, &mut position), "{position:?}");
                long_wins += 1;
            }
        }
        assert!(long_wins > 20, "only {long_wins} wins");
    }

    #[test]
    fn white_wins_by_a_four_that_black_may_not_block() {
        let moves = "h8g3f6g5f7g4h7o15g2";
        let win = |rule| {
            win_by_fours(&mut Board::new(&played(rule, moves)), 100)
                .map(|win| win.first.point().to_string())
        };
        assert_eq!(win(Rule::Renju).as_deref(), Some("g6"));
        assert_eq!(win(Rule::Standard), None);
    }
}
