//! Principal-variation search: which of a node's moves are tried, and how deeply.

use super::node::{Kind, Node, Outlook};
use super::score::{INFINITE, is_loss, is_mate};
use super::table::{Bound, Entry};
use super::tree::Tree;
use super::tuning::{PLY, TUNING};
use crate::board::{Square, Tier};

/// The moves of a node that have been searched so far.
struct Tally {
    score: i32,
    /// The move that last raised alpha.
    best: Square,
    count: usize,
    first_few: [Square; 8],
}

impl Tree<'_> {
    /// The score and the best move, leaving out `excluded`.
    pub(super) fn try_moves(
        &mut self,
        mut node: Node,
        outlook: &Outlook,
        excluded: Square,
    ) -> (i32, Square) {
        let mut tally =
            Tally { score: -INFINITE, best: Square::NONE, count: 0, first_few: [Square::NONE; 8] };

        // 1. The table's move often cuts off, and then no other needs to be ranked.
        let known = outlook.entry.map_or(Square::NONE, |entry| entry.best);
        if known != excluded && self.is_legal(known) {
            let extension = match self.singularity(node, outlook) {
                Ok(extension) => extension.max(TUNING.table_move_extension),
                Err(score) => return (score, known),
            };
            let score = self.try_move(node, known, extension, 0, true);
            if self.count(&mut node, &mut tally, known, score) {
                return (tally.score, tally.best);
            }
        }

        // 2. Rank the rest.
        let replies = self.board.replies();
        self.frames[node.ply].moves.fill(self.board, &replies, self.evaluator, self.history);
        while let Some((square, trail)) = self.frames[node.ply].moves.pick() {
            if square == known {
                continue;
            }
            // 3. Drop the unlikely ones, but only once some move is known not to lose.
            if !is_loss(tally.score) && is_late(node, outlook, tally.count, trail) {
                break;
            }
            // 4. Search the others less deeply, unless they surprise.
            let reduction = self.reduction(node, outlook, &tally, square, trail);
            let score = self.try_move(node, square, 0, reduction, tally.count == 0);
            if self.count(&mut node, &mut tally, square, score) {
                break;
            }
        }
        if tally.count == 0 {
            tally.score = if excluded == Square::NONE {
                self.score_without_moves(node.ply)
            } else {
                node.alpha
            };
        }
        (tally.score, tally.best)
    }

    /// Makes `square`, and searches it again at full depth and width as far as it earns that.
    pub(super) fn try_move(
        &mut self,
        node: Node,
        square: Square,
        extension: i32,
        reduction: i32,
        is_first: bool,
    ) -> i32 {
        let depth = node.depth - PLY + extension;
        let reduced = (depth - reduction).max(TUNING.least_depth);
        self.make(square);
        let mut score = INFINITE;
        if !is_first && reduced < depth {
            score = -self.search(node.scout(reduced));
        }
        if !is_first && node.kind == Kind::Pv && score > node.alpha {
            score = -self.search(node.scout(depth));
        }
        if score > node.alpha {
            score = -self.search(node.child(depth));
        }
        self.board.undo();
        score
    }

    /// Takes in the score of one move, and says whether the node is finished.
    fn count(&mut self, node: &mut Node, tally: &mut Tally, square: Square, score: i32) -> bool {
        tally.score = tally.score.max(score);
        if score > node.alpha {
            tally.best = square;
            if node.kind == Kind::Pv {
                self.adopt_line(node.ply, square);
            }
            node.alpha = score;
        }
        if score >= node.beta && !self.watch.has_run_out {
            let failed = &tally.first_few[..tally.count.min(tally.first_few.len())];
            self.history.reward(self.board.to_move(), square, failed, node.depth);
        }
        if let Some(slot) = tally.first_few.get_mut(tally.count) {
            *slot = square;
        }
        tally.count += 1;
        score >= node.beta || self.watch.has_run_out
    }

    /// The extension that the table's move earns by being the only good one; or, as the error, a
    /// score to cut off with, because even without that move the node reaches beta.
    fn singularity(&mut self, node: Node, outlook: &Outlook) -> Result<i32, i32> {
        let is_trusted = |entry: &Entry| {
            node.depth >= TUNING.singular_depth
                && entry.bound != Bound::Upper
                && entry.depth >= node.depth - 3 * PLY
                && !is_mate(entry.score)
        };
        let Some(entry) = outlook.entry.filter(is_trusted) else { return Ok(0) };
        let beta = entry.score - TUNING.singular_margin(node.depth);
        let test = Node { alpha: beta - 1, beta, depth: node.depth / 2, kind: Kind::All, ..node };
        let (others, _) = self.try_moves(test, outlook, entry.best);
        if others < beta {
            Ok(TUNING.singular_extension)
        } else if beta >= node.beta {
            Err(beta)
        } else {
            Ok(0)
        }
    }

    fn reduction(
        &self,
        node: Node,
        outlook: &Outlook,
        tally: &Tally,
        square: Square,
        trail: i32,
    ) -> i32 {
        let us = self.board.to_move();
        let cell = self.board.cell(square);
        let is_idle_four = cell.tier(us) == Tier::Four && cell.tier(!us) < Tier::DoubleThree;
        let attacks = cell.open_threes(us) > 0 || cell.tier(us) > Tier::Four;
        let when = |condition: bool, amount: i32| if condition { amount } else { 0 };
        TUNING.late_reduction(node.depth, tally.count + 1, trail)
            + when(node.kind == Kind::Cut, TUNING.cut_node_reduction)
            + when(tally.best != Square::NONE, TUNING.raised_alpha_reduction)
            + when(is_idle_four, TUNING.idle_four_reduction)
            - when(attacks, TUNING.attack_relief)
            - when(outlook.was_pv, TUNING.pv_relief)
    }

    pub(super) fn is_legal(&mut self, square: Square) -> bool {
        self.board.is_empty(square) && !self.board.is_foul(square, self.board.to_move())
    }
}

fn is_late(node: Node, outlook: &Outlook, tried: usize, trail: i32) -> bool {
    tried >= TUNING.move_limit(node.depth, outlook.improving)
        || trail > TUNING.trail_limit(node.depth)
}
