//! Iterative deepening: when to go further, and what to report.

use std::time::Duration;

use super::mate::{DECISIVE, MateSearch};
use super::progress::{Line, Progress};
use super::root::RootMove;
use super::score::{INFINITE, Score, is_mate, is_win};
use super::tree::Tree;
use crate::board::Square;

const MAX_DEPTH: u32 = 99;
/// A forced move is searched for this many nodes, a moment to a person, so that its score is true.
const GLANCE: u64 = 30_000;
/// The same once its score is decisive, since a mate takes longer to count.
const LONG_GLANCE: u64 = 150_000;

/// How settled the best move and its score are.
#[derive(Default)]
struct Trend {
    best: Square,
    score: i32,
    /// The iterations in a row that kept the best move, and that found a mate.
    same_move: u32,
    mates: u32,
    /// How far the score fell in the last iteration.
    fall: i32,
}

impl Trend {
    fn follow(&mut self, best: &RootMove) {
        self.same_move = if best.square == self.best { self.same_move + 1 } else { 0 };
        self.mates = if is_mate(best.score) { self.mates + 1 } else { 0 };
        self.fall = self.score - best.score;
        (self.best, self.score) = (best.square, best.score);
    }

    /// The part of the target time, in percent, after which no iteration is started.
    fn patience(&self) -> u32 {
        110 - 10 * self.same_move.min(6) + self.fall.clamp(0, 150) as u32 / 2
    }
}

impl Tree<'_> {
    /// Searches `moves` ever deeper for the best `lines`, and reports each finished iteration.
    pub(super) fn deepen(
        &mut self,
        mut moves: Vec<RootMove>,
        lines: usize,
        report: &mut dyn FnMut(&Progress),
    ) -> Progress {
        let lines = lines.clamp(1, moves.len());
        let (mut trend, mut mate) = (Trend::default(), MateSearch::default());
        let last = self.watch.budget.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH);
        // The tree grows so slowly with depth that every second iteration costs more than it guides.
        for depth in (1..=last).filter(|&depth| depth % 2 == 1 || depth == last) {
            let before = (lines > 1).then(|| moves.clone());
            for index in 0..lines {
                self.find_best(&mut moves[index..], depth);
            }
            if self.watch.has_run_out {
                if depth == 1 {
                    self.guess(&mut moves[..lines]);
                } else {
                    // Scores from two depths cannot be ranked against each other.
                    moves = before.unwrap_or(moves);
                }
                self.log_end(&moves[0], self.watch.cause());
                break;
            }
            moves[..lines].sort_by_key(|root| -root.score);
            self.watch.arm();
            let won = moves[..lines].iter().take_while(|root| is_win(root.score)).count();
            if won < lines {
                self.seek_mate(&mut moves[won..], &mut mate);
                moves[..lines].sort_by_key(|root| -root.score);
            }
            trend.follow(&moves[0]);
            if let Some(reason) = self.reason_to_end(&moves[..lines], moves.len(), &trend) {
                self.log_end(&moves[0], reason);
                break;
            }
            report(&self.progress(&moves, lines));
        }
        self.progress(&moves, lines)
    }

    /// Gives the static value to the moves that a first iteration was too long to reach.
    fn guess(&mut self, moves: &mut [RootMove]) {
        for root in moves.iter_mut().filter(|root| root.score == -INFINITE) {
            (root.score, root.depth) = (self.evaluate(), 1);
        }
    }

    fn log_end(&self, best: &RootMove, reason: &str) {
        let (point, score, nodes) =
            (best.square.point(), Score(best.score), self.board.moves_made());
        log::debug!("{point} scores {score} at depth {} after {nodes} nodes: {reason}", best.depth);
    }

    fn reason_to_end(
        &mut self,
        best: &[RootMove],
        choices: usize,
        trend: &Trend,
    ) -> Option<&'static str> {
        let budget = self.watch.budget;
        // A few more iterations often shorten a mate, or lengthen the defence.
        let mate_is_settled = |root: &RootMove| {
            Score(root.score).mate().is_some_and(|plies| {
                plies.abs() <= 5 || trend.mates > if budget.is_playing { 3 } else { 12 }
            })
        };
        let is_late = |target: Duration| budget.start.elapsed() > target / 100 * trend.patience();
        let nodes = self.board.moves_made();
        let is_decisive = trend.score.abs() >= DECISIVE && !is_mate(trend.score);
        let glance = if is_decisive { LONG_GLANCE } else { GLANCE };
        let has_glanced = || {
            nodes >= budget.nodes.map_or(glance, |all| glance.min(all / 8))
                || budget.target.is_some_and(|target| is_late(target / 8))
        };
        if budget.is_playing && choices == 1 && has_glanced() {
            Some("the move is forced")
        } else if best.iter().all(mate_is_settled) {
            Some("the mate is settled")
        } else if budget.target.is_some_and(is_late) {
            Some("its share of the clock is used")
        } else if budget.depth.is_some_and(|depth| best[0].depth >= depth) {
            Some("the depth limit is reached")
        } else {
            self.watch.runs_out(nodes).then(|| self.watch.cause())
        }
    }

    fn progress(&mut self, moves: &[RootMove], lines: usize) -> Progress {
        let line =
            |root: &RootMove| Line { score: Score(root.score), moves: self.played_out(root) };
        Progress {
            lines: moves[..lines].iter().map(line).collect(),
            depth: moves[0].depth,
            selective_depth: self.deepest.max(1) as u32,
            nodes: self.watch.total(self.board.moves_made()),
            time: self.watch.budget.start.elapsed(),
            refuted: moves
                .iter()
                .filter(|root| root.is_refuted)
                .map(|root| root.square.point())
                .collect(),
        }
    }
}
