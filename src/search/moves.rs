//! Principal-variation search: which of a node's moves are tried, and how deeply.

use super::history::TriedMoves;
use super::node::{Kind, Node, NodeInfo};
use super::score::{INFINITE, is_loss, is_mate};
use super::table::{Bound, Entry};
use super::tree::Tree;
use super::tuning::{PLY, percent_of_swing, tuning};
use crate::board::{Square, Tier};
use crate::eval::Spread;

/// The moves of a node that have been searched so far.
struct Tried {
    score: i32,
    /// The move that last raised alpha.
    best: Square,
    moves: TriedMoves,
}

impl Tree<'_> {
    /// The score and the best move, leaving out `excluded`.
    pub(super) fn try_moves(
        &mut self,
        mut node: Node,
        info: &NodeInfo,
        excluded: Square,
    ) -> (i32, Square) {
        let mut tried =
            Tried { score: -INFINITE, best: Square::NONE, moves: TriedMoves::default() };

        // 1. The table's move often cuts off, and then no other needs to be ranked.
        let known = info.entry.map_or(Square::NONE, |entry| entry.best);
        let mut refutation = Square::NONE;
        if known != excluded && self.is_legal(known) {
            let extension = match self.singularity(node, info) {
                Ok(extension) => extension.max(tuning().table_move_extension),
                Err(score) => return (score, known),
            };
            let score = self.try_move(node, known, extension, 0, true);
            if self.count(&mut node, &mut tried, known, score) {
                return (tried.score, tried.best);
            }
            refutation = self.frames[node.ply + 1].cutoff_move;
        }

        // 2. Rank the rest.
        self.rank_replies(node.ply);
        while let Some((square, trail)) = self.frames[node.ply].moves.pick_after(refutation) {
            refutation = Square::NONE;
            if square == known {
                continue;
            }
            // 3. Drop the unlikely ones, but only once some move is known not to lose.
            if !is_loss(tried.score) && is_late(node, info, tried.moves.count, trail) {
                break;
            }
            // 4. Search the others less deeply, unless they surprise.
            let reduction = self.reduction(node, info, &tried, square, trail);
            let is_first = tried.moves.count == 0;
            let lead = self.frames[node.ply].moves.lead;
            let extension = if is_first { tuning().lead_extension(lead) } else { 0 };
            let score = self.try_move(node, square, extension, reduction, is_first);
            if self.count(&mut node, &mut tried, square, score) {
                break;
            }
            refutation = self.frames[node.ply + 1].cutoff_move;
        }
        if tried.moves.count == 0 {
            tried.score = if excluded == Square::NONE {
                self.score_without_moves(node.ply)
            } else {
                node.alpha
            };
        }
        (tried.score, tried.best)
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
        let reduced = (depth - reduction).max(tuning().least_depth);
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
    fn count(&mut self, node: &mut Node, tried: &mut Tried, square: Square, score: i32) -> bool {
        tried.score = tried.score.max(score);
        if score > node.alpha {
            tried.best = square;
            if node.kind == Kind::Pv {
                self.adopt_line(node.ply, square);
            }
            node.alpha = score;
        }
        if score >= node.beta && !self.watch.has_run_out {
            self.history.reward(self.board, square, tried.moves.first_few(), node.depth);
        }
        tried.moves.push(square);
        score >= node.beta || self.watch.has_run_out
    }

    /// The singular extension that the table's move earns by being the only good one; or, as the error, a
    /// score to cut off with (multi-cut), because even without that move the node reaches beta.
    fn singularity(&mut self, node: Node, info: &NodeInfo) -> Result<i32, i32> {
        let is_trusted = |entry: &Entry| {
            node.depth >= tuning().singular_depth
                && entry.bound != Bound::Upper
                && entry.depth >= node.depth - 3 * PLY
                && !is_mate(entry.score)
        };
        let Some(entry) = info.entry.filter(is_trusted) else { return Ok(0) };
        let beta = entry.score - tuning().singular_margin(node.depth);
        let test = Node { alpha: beta - 1, beta, depth: node.depth / 2, kind: Kind::All, ..node };
        let (others, _) = self.try_moves(test, info, entry.best);
        if others < beta {
            Ok(tuning().singular_extension)
        } else if beta >= node.beta {
            Err(beta)
        } else {
            Ok(0)
        }
    }

    /// The late move reduction of `square`.
    fn reduction(
        &self,
        node: Node,
        info: &NodeInfo,
        tried: &Tried,
        square: Square,
        trail: i32,
    ) -> i32 {
        let us = self.board.to_move();
        let cell = self.board.cell(square);
        let is_idle_four = cell.tier(us) == Tier::Four && cell.tier(!us) < Tier::DoubleThree;
        let gains_tempo = cell.open_threes(us) > 0 || cell.tier(us) > Tier::Four;
        let [rise, fall] = info.spread.logs();
        let gap = percent_of_swing(node.alpha - info.value, info.spread.rise());
        let when = |condition: bool, amount: i32| if condition { amount } else { 0 };
        tuning().late_reduction(node.depth, tried.moves.count + 1, trail)
            + tuning().base_reduction
            + tuning().cutoff_reduction * (self.frames[node.ply + 1].cutoffs.min(4) - 1) / 2
            + when(node.kind == Kind::Cut, tuning().cut_node_reduction)
            + when(is_idle_four, tuning().idle_four_reduction)
            - when(gains_tempo, tuning().attack_relief)
            - when(info.was_pv, tuning().pv_relief)
            + when(!info.improving, tuning().worsening_reduction)
            + when(cell.tier(!us) >= Tier::DoubleThree, tuning().block_reduction)
            - tuning().rise_relief * rise / Spread::ONE
            + tuning().fall_reduction * fall / Spread::ONE
            + tuning().gap_reduction * gap.clamp(-200, 200) / 100
    }

    pub(super) fn rank_replies(&mut self, ply: usize) {
        self.frames[ply].moves.fill_replies(
            self.board,
            self.evaluator,
            self.policies,
            self.history,
        );
    }

    pub(super) fn is_legal(&mut self, square: Square) -> bool {
        self.board.is_empty(square) && !self.board.is_foul(square, self.board.to_move())
    }
}

/// Late move pruning: the further the value is short of alpha, the fewer moves are worth a try.
fn is_late(node: Node, info: &NodeInfo, tried: usize, trail: i32) -> bool {
    let gap = (node.alpha - info.value).clamp(-400, 400);
    let by_kind = match node.kind {
        Kind::Pv => tuning().pv_moves,
        Kind::Cut => tuning().cut_moves,
        Kind::All => 0,
    };
    let more = by_kind + tuning().gap_moves * gap / 100;
    tried >= tuning().move_limit(node.depth, info.improving, more)
        || trail > tuning().trail_limit(node.depth) + tuning().gap_trail * gap / 100
}
