//! Whether a win by threats that was found under other stones holds here too.
//!
//! Most defences to a quiet move touch nothing, and a replay costs far less than a search.

use std::collections::HashSet;

use super::nodes::Nodes;
use crate::board::{Board, Square, Tier};
use crate::game::Symmetry;
use crate::proof::Link;
use crate::threat::{Threats, defences, win_by_fours};

/// Whether the side to move wins by following `win`. The board is left as it was.
pub(super) fn holds(nodes: &Nodes, board: &mut Board, win: Link) -> bool {
    win.symmetry == Symmetry::IDENTITY
        && nodes.get(win).width == 0
        && Replay { nodes, board, passed: HashSet::new() }.attack(win)
}

struct Replay<'a> {
    nodes: &'a Nodes,
    board: &'a mut Board,
    passed: HashSet<(u32, u64)>,
}

impl Replay<'_> {
    /// A smaller win is played again sooner than it is looked up.
    const WORTH_REMEMBERING: u32 = 24;

    fn attack(&mut self, link: Link) -> bool {
        let (entry, us) = (self.nodes.get(link), self.board.to_move());
        let Some(attack) = entry.node.attack.map(Square::from) else { return false };
        if !self.board.is_empty(attack) || self.board.is_foul(attack, us) {
            return false;
        }
        // A failure ends the whole replay, so whatever has been entered before has passed.
        if self.board.cell(attack).tier(us) == Tier::Five
            || entry.positions >= Self::WORTH_REMEMBERING
                && !self.passed.insert((link.node, self.board.key()))
        {
            return true;
        }
        self.after(attack, |replay| replay.defend(link))
    }

    fn defend(&mut self, link: Link) -> bool {
        let defender = self.board.to_move();
        if self.board.has(defender, Tier::Five) {
            return false;
        }
        let Some(mut unlisted) = defences(self.board, Threats::FoursAndThrees) else {
            return false;
        };
        if unlisted.is_empty() && self.board.plies_to_loss().is_none() {
            return false;
        }
        let listed = &self.nodes.get(link).node.defences;
        let listed = listed
            .iter()
            .filter_map(|&(defence, link)| Some((Square::from(defence.point()?), link)));
        listed.clone().for_each(|(defence, _)| unlisted.remove(defence));
        unlisted.iter().all(|defence| self.after(defence, Self::wins_at_once))
            && listed.into_iter().all(|(defence, link)| {
                !self.board.is_empty(defence)
                    || self.board.is_foul(defence, defender)
                    || self.after(defence, |replay| replay.attack(link))
            })
    }

    fn wins_at_once(&mut self) -> bool {
        win_by_fours(self.board, 4).is_some_and(|win| win.plies <= 3)
    }

    fn after(&mut self, square: Square, look: impl FnOnce(&mut Self) -> bool) -> bool {
        self.board.make(square);
        let seen = look(self);
        self.board.undo();
        seen
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;
    use crate::game::testing::{points, set_up};

    #[test]
    fn a_win_holds_only_where_it_is_untouched_and_unturned() {
        let mut nodes = Nodes::default();
        let win = nodes.add(Some(points("j8")[0]), Vec::new(), false);
        let holds = |white, win| {
            holds(&nodes, &mut Board::new(&set_up(Rule::Standard, "h8 i8 j7 j6", white)), win)
        };
        assert!(holds("a1 a2", win));
        assert!(!holds("j8", win) && !holds("j9", win) && !holds("a1 a2 a3", win));
        let symmetry = Symmetry { mirror_x: true, ..Symmetry::IDENTITY };
        assert!(!holds("a1 a2", Link { symmetry, ..win }));
    }
}
