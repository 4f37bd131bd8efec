//! The line that is shown for a move. The search's own ends at a cut-off or at a mate that it can
//! see; a person wants to see how play goes on, and the five.

use super::root::RootMove;
use super::score::Score;
use super::tree::Tree;
use crate::board::{Pressure, Square, Tier};
use crate::game::Point;
use crate::threat::win_by_fours;

impl Tree<'_> {
    pub(super) fn played_out(&mut self, root: &RootMove) -> Vec<Point> {
        let mate = Score(root.score).mate();
        let length = mate.map_or(root.line.len().max(root.depth as usize), |plies| {
            plies.unsigned_abs() as usize
        });
        let mut line = Vec::new();
        while line.len() < length {
            let next = root.line.get(line.len()).copied().or_else(|| match mate {
                Some(plies) if line.len().is_multiple_of(2) == (plies > 0) => self.winning_move(),
                Some(_) => self.known_move().or_else(|| self.last_stand()),
                None => self.known_move(),
            });
            let Some(square) = next else { break };
            let ends = self.board.cell(square).tier(self.board.to_move()) == Tier::Five;
            line.push(square.point());
            self.board.make(square);
            if ends {
                break;
            }
        }
        for _ in &line {
            self.board.undo();
        }
        line
    }

    fn known_move(&mut self) -> Option<Square> {
        if self.board.pressure() == Pressure::Four {
            return self.board.replies().iter().next();
        }
        let entry = self.table.probe(self.board.key(), 0)?;
        self.is_legal(entry.best).then_some(entry.best)
    }

    fn winning_move(&mut self) -> Option<Square> {
        win_by_fours(self.board, 200).map(|win| win.first).or_else(|| self.known_move())
    }

    /// The defence that lasts longest by the table, or else one on the point of a threat.
    fn last_stand(&mut self) -> Option<Square> {
        let legal = self.board.legal_moves();
        let moves = self.sensible_moves(legal);
        let enemy = !self.board.to_move();
        moves.iter().max_by_key(|&square| {
            let reply = self.table.probe(self.board.key_after(square), 0);
            (reply.and_then(|entry| Score(entry.score).mate()), self.board.cell(square).tier(enemy))
        })
    }
}
