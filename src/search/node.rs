//! Principal-variation search: what happens at a node before its moves are tried.

use super::score::{INFINITE, MAX_VALUE, is_loss, is_mate, is_win, win_in};
use super::table::{Bound, Entry};
use super::tree::{MAX_PLY, Tree};
use super::tuning::{PLY, percent_of_swing, tuning};
use crate::board::{Pressure, Square};
use crate::eval::Spread;
use crate::game::Colour;
use crate::threat::win_by_fours;

/// What is expected of a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// An exact score.
    Pv,
    /// That one move will reach beta.
    Cut,
    /// That no move will reach alpha.
    All,
}

/// A request to search the position on the board.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub alpha: i32,
    pub beta: i32,
    pub depth: i32,
    pub ply: usize,
    pub kind: Kind,
}

impl Node {
    /// The node after a move, with the whole window.
    pub(super) fn child(self, depth: i32) -> Self {
        let kind = match self.kind {
            Kind::Pv => Kind::Pv,
            Kind::Cut => Kind::All,
            Kind::All => Kind::Cut,
        };
        Self { alpha: -self.beta, beta: -self.alpha, depth, ply: self.ply + 1, kind }
    }

    /// The node after a move that is only tested against alpha, and expected to fail.
    pub(super) fn scout(self, depth: i32) -> Self {
        Self {
            alpha: -self.alpha - 1,
            beta: -self.alpha,
            depth,
            ply: self.ply + 1,
            kind: Kind::Cut,
        }
    }

    /// A cut-off's `score` with only `percent` of its excess over beta, since pruning overstates it.
    fn tempered(self, score: i32, percent: i32) -> i32 {
        let stands =
            self.kind == Kind::Pv || score < self.beta || is_mate(score) || is_mate(self.beta);
        if stands { score } else { self.beta + (score - self.beta) * percent / 100 }
    }

    /// A `score` that fails low, with its shortfall from alpha scaled as the tuning says.
    fn sharpened(self, score: i32) -> i32 {
        if self.kind == Kind::Pv || score > self.alpha || is_mate(score) || is_mate(self.alpha) {
            return score;
        }
        (self.alpha - (self.alpha - score) * tuning().shortfall_trust / 100).max(-MAX_VALUE)
    }

    /// What `score`, found in this window, says about the true score.
    pub(super) fn bound(self, score: i32) -> Bound {
        if score >= self.beta {
            Bound::Lower
        } else if score > self.alpha {
            Bound::Exact
        } else {
            Bound::Upper
        }
    }
}

/// What is known about a node before its moves are tried.
#[derive(Clone, Copy)]
pub(super) struct NodeInfo {
    pub entry: Option<Entry>,
    /// The static value with its corrections, and as the network gave it.
    pub value: i32,
    pub raw: i32,
    /// What correction history added. Where it is large, the network is unsure too.
    pub correction: i32,
    pub spread: Spread,
    /// Whether the value is better than it was at this side's previous turn.
    pub improving: bool,
    pub was_pv: bool,
    pub pressure: Pressure,
}

impl Tree<'_> {
    /// The fail-soft score of the position. It means nothing once the watch has run out.
    pub(super) fn search(&mut self, mut node: Node) -> i32 {
        // 1. Stop where the budget, the rules, the tiers or earlier work have already decided.
        if let Some(score) = self.settle(&mut node).or_else(|| self.recall(node)) {
            return score;
        }

        // 2. A four leaves no choice, so it needs neither the table nor a value.
        let pressure = self.board.pressure();
        if pressure == Pressure::Four {
            return self.answer_four(node);
        }

        node.depth += self.three_extension(node, pressure);

        // 3. Reuse what an earlier visit found.
        let key = self.board.key();
        let entry = self.table.probe(key, node.ply);
        if let Some(entry) = entry.filter(|entry| answers(entry, node)) {
            if entry.score >= node.beta {
                self.frames[node.ply].cutoff_move = entry.best;
            }
            return entry.score;
        }
        let info = self.node_info(node, entry, pressure);
        let estimate = estimate(&info);

        // 4. At the horizon, or near it and far below alpha, only a win by fours can change things.
        node.depth = adjusted_depth(node, info.spread, estimate);
        if node.depth <= 0 || is_razored(node, estimate, info.spread) {
            return self.leaf(node, &info, estimate);
        }

        // 5. Far enough above beta, the value stands.
        if self.is_futile(node, &info, estimate) {
            return node.tempered(estimate, tuning().value_trust);
        }

        // 6. Where the table knows little, the ordering is poor and the node has not mattered so far.
        node.depth -= internal_iterative_reduction(node, entry);
        if node.kind != Kind::Pv && !is_mate(node.beta) {
            node.depth = (node.depth + self.surprise_extension(node, &info, estimate)).max(1);
        }

        // 7. Try the moves, and remember the result.
        self.frames[node.ply + 1].cutoffs = 0;
        let (score, best) = self.try_moves(node, &info, Square::NONE);
        let score = node.sharpened(node.tempered(score, tuning().search_trust));
        // A search for a shorter mate may find none at all, but the known one stands.
        let outweighs = |known: &Entry| known.score.abs() > known.score.signum() * score;
        if let Some(known) = entry.filter(Entry::is_proven).filter(outweighs) {
            self.frames[node.ply].line.clear();
            return known.score;
        }
        if score >= node.beta {
            self.frames[node.ply].cutoff_move = best;
            self.frames[node.ply].cutoffs += 1;
        }
        self.remember(node, &info, score, best);
        score
    }

    fn settle(&mut self, node: &mut Node) -> Option<i32> {
        self.frames[node.ply].line.clear();
        self.frames[node.ply].cutoff_move = Square::NONE;
        self.deepest = self.deepest.max(node.ply);
        if self.watch.runs_out(self.board.moves_made()) {
            return Some(0);
        }
        if let Some(win) = self.board.static_win() {
            return Some(self.win_score(node.ply, win.plies));
        }
        if self.board.stones() >= self.watch.budget.draw_after
            || !Colour::BOTH.into_iter().any(|colour| self.board.can_win(colour))
        {
            return Some(0);
        }
        if node.ply + 1 >= MAX_PLY {
            return Some(self.evaluate());
        }
        // No mate from here can be shorter than one that is already known.
        node.alpha = node.alpha.max(-win_in(node.ply + 2));
        node.beta = node.beta.min(win_in(node.ply + 3));
        (node.alpha >= node.beta).then_some(node.alpha)
    }

    /// A three that was put off by a four is not extended again, or every order of the defender's
    /// fours would be searched at no cost.
    fn three_extension(&self, node: Node, pressure: Pressure) -> i32 {
        let is_new = node.ply == 0 || !self.frames[node.ply - 1].is_block;
        let is_due =
            pressure == Pressure::Three && is_new && node.depth > -tuning().three_extension;
        tuning().three_extension * i32::from(is_due)
    }

    /// More depth for a node whose value is far from the window and yet was not pruned, after a
    /// move that gained value for the side that made it, and where the network has been too low.
    fn surprise_extension(&self, node: Node, info: &NodeInfo, estimate: i32) -> i32 {
        let (weight, distance, swing) = if estimate >= node.beta {
            (tuning().surplus_extension, estimate - node.beta, info.spread.fall())
        } else {
            (tuning().deficit_extension, node.alpha - estimate, info.spread.rise())
        };
        let by_distance = weight * percent_of_swing(distance, swing).min(300) / 100;
        let by_gain = tuning().gain_extension * self.gain(node.ply, info.value).min(300) / 150;
        let by_correction = tuning().correction_extension * info.correction.clamp(-200, 200) / 100;
        (by_distance + by_gain + by_correction).min(tuning().most_surprise)
    }

    fn answer_four(&mut self, mut node: Node) -> i32 {
        self.frames[node.ply].value = -self.frames[node.ply - 1].value;
        self.frames[node.ply].is_block = true;
        // At the horizon the block is free, but it must not buy the attacker another move.
        let depth = if node.depth > 0 { node.depth - PLY + tuning().block_extension } else { 0 };
        let mut best = -INFINITE;
        for block in self.board.replies().iter() {
            self.make(block);
            let score = -self.search(node.child(depth));
            self.board.undo();
            if score > best && node.kind == Kind::Pv {
                self.adopt_line(node.ply, block);
            }
            best = best.max(score);
            if best >= node.beta {
                break;
            }
            node.alpha = node.alpha.max(best);
        }
        if best == -INFINITE { self.score_without_moves(node.ply) } else { best }
    }

    pub(super) fn score_without_moves(&mut self, ply: usize) -> i32 {
        self.board.plies_to_loss().map_or(0, |plies| -self.win_score(ply, plies))
    }

    /// The score of a five that is `plies` away, which is 0 if the game is drawn before it.
    pub(super) fn win_score(&self, ply: usize, plies: u16) -> i32 {
        let is_in_time = self.board.stones() + usize::from(plies) <= self.watch.budget.draw_after;
        if is_in_time { win_in(ply + usize::from(plies)) } else { 0 }
    }

    fn node_info(&mut self, node: Node, entry: Option<Entry>, pressure: Pressure) -> NodeInfo {
        let (raw, spread) =
            entry.map_or_else(|| self.static_value(), |entry| (entry.value, entry.spread));
        let correction = self.corrections.of(self.board);
        let value = raw + correction + tuning().bias(spread, pressure);
        // The parent's value allowed for the best move, so a move that gains on it is partly noise.
        let doubt = self.gain(node.ply, value).min(400) * tuning().gain_doubt / 100;
        let value = self.possible(value + doubt);
        self.frames[node.ply].value = value;
        self.frames[node.ply].is_block = false;
        let improving = node.ply < 2 || value > self.frames[node.ply - 2].value;
        let was_pv = node.kind == Kind::Pv || entry.is_some_and(|entry| entry.was_pv);
        NodeInfo { entry, value, raw, correction, spread, improving, was_pv, pressure }
    }

    /// How much the last move gained for the side that made it, if the node after it has `value`.
    fn gain(&self, ply: usize, value: i32) -> i32 {
        ply.checked_sub(1).map_or(0, |above| (-value - self.frames[above].value).max(0))
    }

    /// Most nodes stand on their value and leave no entry, and the next iteration meets them again.
    pub(super) fn static_value(&mut self) -> (i32, Spread) {
        self.table.value(self.board.key(), || {
            let (value, spread) = self.evaluator.value(self.board);
            (value.clamp(-MAX_VALUE, MAX_VALUE), spread)
        })
    }

    fn leaf(&mut self, node: Node, info: &NodeInfo, estimate: i32) -> i32 {
        // Only a position in which the fours have been tried is ever stored.
        if estimate >= node.beta || info.entry.is_some_and(|entry| !is_mate(entry.score)) {
            return estimate;
        }
        let (score, best, bound) = match win_by_fours(self.board, tuning().leaf_nodes as u64) {
            Some(win) => (self.win_score(node.ply, win.plies), win.first, Bound::Lower),
            None => (estimate, Square::NONE, Bound::Exact),
        };
        if info.entry.is_none() {
            let NodeInfo { raw: value, spread, was_pv, .. } = *info;
            self.table.store(
                self.board.key(),
                node.ply,
                Entry { best, score, bound, depth: 0, value, spread, was_pv },
            );
        }
        score
    }

    /// Reverse futility pruning.
    fn is_futile(&self, node: Node, info: &NodeInfo, estimate: i32) -> bool {
        // A string of fours can push a loss beyond the horizon.
        let blocked = |back: usize| node.ply >= back && self.frames[node.ply - back].is_block;
        node.kind != Kind::Pv
            && !is_loss(node.beta)
            && !(blocked(1) && blocked(3))
            && estimate - tuning().futility_margin(estimate, node.depth, info) >= node.beta
    }

    fn remember(&mut self, node: Node, info: &NodeInfo, score: i32, best: Square) {
        if !self.watch.has_run_out {
            let NodeInfo { raw: value, spread, was_pv, .. } = *info;
            let entry = Entry {
                best,
                score,
                bound: node.bound(score),
                depth: node.depth,
                value,
                spread,
                was_pv,
            };
            self.table.store(self.board.key(), node.ply, entry);
            if entry.at_least(info.value) || entry.at_most(info.value) {
                self.corrections.learn(self.board, value, score, node.depth);
            }
        }
    }
}

/// Whether `entry` makes a search of `node` needless. A mate holds at any depth.
fn answers(entry: &Entry, node: Node) -> bool {
    let is_proven = entry.is_proven();
    if is_proven && node.depth <= 0 {
        return true;
    }
    let is_deep_enough =
        entry.depth + tuning().table_slack * i32::from(entry.depth > 0) >= node.depth;
    let is_outside = entry.at_least(node.beta) || entry.at_most(node.alpha);
    match node.kind {
        Kind::Pv => is_proven && (is_deep_enough || is_outside),
        Kind::Cut | Kind::All => is_outside && (is_deep_enough || is_proven),
    }
}

/// The static value, corrected by a bound from the table. It is never a mate.
fn estimate(info: &NodeInfo) -> i32 {
    let corrects = |entry: &Entry| {
        !is_mate(entry.score) && (entry.at_least(info.value) || entry.at_most(info.value))
    };
    info.entry.filter(corrects).map_or(info.value, |entry| entry.score)
}

/// The depth to search a node to, now that the network has said how sharp it is.
fn adjusted_depth(node: Node, spread: Spread, estimate: i32) -> i32 {
    if node.depth > 0 {
        (node.depth + tuning().spread_extension(spread)).max(1)
    } else {
        i32::from(is_unsettled(node, spread, estimate))
    }
}

/// Whether a search of a leaf is likely to carry its value across the window.
fn is_unsettled(node: Node, spread: Spread, estimate: i32) -> bool {
    let past_window = if estimate >= node.beta {
        spread.fall() * tuning().leaf_fall / 100 - (estimate - node.beta)
    } else {
        spread.rise() * tuning().leaf_rise / 100 - (node.alpha - estimate).max(0)
    };
    let stake = tuning().leaf_stake + tuning().leaf_pv_stake * i32::from(node.kind == Kind::Pv);
    // The node after such a move is a whole ply past the horizon, and so gets no further one.
    node.depth > -tuning().leaf_reach.min(PLY - 5) && node.ply < 40 && past_window > stake
}

fn internal_iterative_reduction(node: Node, entry: Option<Entry>) -> i32 {
    let is_stale = entry.is_some_and(|entry| entry.depth < node.depth - 3 * PLY);
    let lacks_move = entry.is_none_or(|entry| entry.best == Square::NONE);
    tuning().stale_reduction * i32::from(is_stale && node.kind == Kind::Pv)
        + tuning().no_move_reduction * i32::from(lacks_move && node.depth > 3 * PLY)
}

fn is_razored(node: Node, estimate: i32, spread: Spread) -> bool {
    node.kind != Kind::Pv
        && node.depth < tuning().razor_depth
        && !is_win(node.alpha)
        && estimate + tuning().razor_margin(node.depth, spread) < node.alpha
}
