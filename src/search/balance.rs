//! Which of many continuations comes nearest to a given score.
//!
//! Rounds of ever longer searches each keep the best quarter. The nearest to level after a short
//! search is partly luck, so a score that has kept still is preferred to one that has swung, and
//! the winner can be confirmed by a last, long search that chooses nothing.

use web_time::Instant;

use super::budget::{Budget, Shared, Watch};
use super::node::{Kind, Node};
use super::progress::{Line, Progress};
use super::score::{INFINITE, MAX_VALUE, Score, is_mate};
use super::tree::Tree;
use super::{Query, Searcher};
use crate::board::Tier;
use crate::eval::Spread;
use crate::game::{Error, Point, Position};

/// A cautious guess at the speed, until it has been measured.
const NODES_PER_MS: u64 = 600;
/// What is spent when nothing but a stop limits the search.
const UNLIMITED: u64 = 200_000_000;
/// A shorter search says little more than the static value.
const SHORTEST: u64 = 400;
const FINALISTS: usize = 4;
/// The part of the budget, in percent, that chooses a winner that is then confirmed.
const CHOOSING: u32 = 50;
/// A larger change of score counts as this.
const WIDEST_STEP: i32 = 600;
/// How far a smoothed score may lag behind the last.
const MOST_LAG: i32 = 150;

/// A request for the continuations whose score for the side to move is nearest to `aim`.
pub(crate) struct Balance<'a> {
    pub position: &'a Position,
    /// Sequences of stones on the board. Those that are illegal or end the game are dropped.
    pub candidates: Vec<Vec<Point>>,
    pub aim: i32,
    pub lines: usize,
    /// Whether the first line's score matters as well as its stones.
    pub confirms: bool,
}

struct Candidate {
    line: Line,
    /// How far its score moves from one iteration to the next; at first, as the network expects.
    swing: i32,
    is_searched: bool,
}

impl Candidate {
    fn distance(&self, aim: i32) -> i32 {
        (self.line.score.value() - aim).abs()
    }

    /// About how far from `aim` a much longer search would put it.
    fn error(&self, aim: i32) -> i32 {
        // To aim at a mate is to ask for the best or the worst, and a swing may go either way.
        let doubt = if is_mate(aim) { 0 } else { 3 * self.swing };
        self.distance(aim) + doubt
    }
}

impl Budget {
    /// About how many nodes the rest of this budget allows, at the speed of `nodes` so far.
    pub(crate) fn nodes_left(&self, nodes: u64, since: Instant) -> u64 {
        let measured =
            (nodes > 5000).then(|| nodes * 1000 / since.elapsed().as_micros().max(1) as u64);
        let by_time = self.target.or(self.time).map(|time| {
            let left = time.saturating_sub(self.start.elapsed()).as_millis();
            u64::try_from(left).unwrap_or(u64::MAX).saturating_mul(measured.unwrap_or(NODES_PER_MS))
        });
        let by_depth = self.depth.map(|depth| 3000_u64 << (depth * 2 / 3).min(30));
        [by_time, by_depth, self.nodes].into_iter().flatten().fold(UNLIMITED, u64::min)
    }
}

impl Searcher {
    /// The lines hold the candidates' stones: the winner, and then the nearest first. A confirmed
    /// winner stays first whatever it scores, or the luckiest score would be listed after all.
    pub(crate) fn balance(
        &mut self,
        request: Balance<'_>,
        budget: &Budget,
        report: &mut dyn FnMut(&Progress),
    ) -> Result<Progress, Error> {
        let Balance { position, candidates, aim, lines, confirms } = request;
        let (whole, began, percent) =
            (budget, Instant::now(), if confirms { CHOOSING } else { 100 });
        let (mut ranking, ranked) =
            self.rank_statically(position, candidates, aim, &whole.share(percent));
        let (budget, mut nodes) = (&whole.after(ranked).share(percent), ranked);
        if ranking.is_empty() {
            return Err(Error::NotAllowed("no stones can be added without ending the game"));
        }
        let summary = |ranking: &[Candidate], depth, nodes| Progress {
            depth,
            selective_depth: depth,
            nodes,
            time: budget.start.elapsed(),
            lines: ranking
                .iter()
                .take(lines.max(1))
                .map(|candidate| candidate.line.clone())
                .collect(),
            refuted: Vec::new(),
        };
        let mut depth = 1;
        let sizes = round_sizes(ranking.len(), lines.max(FINALISTS), budget.nodes_left(0, began));
        for (round, &size) in sizes.iter().enumerate() {
            ranking.truncate(size);
            let left = budget.after(nodes - ranked).nodes_left(nodes, began);
            let each = left / ((sizes.len() - round) * ranking.len()) as u64;
            let brief = Budget { nodes: Some(each), target: None, ..budget.clone() };
            let mut searched = 0;
            for candidate in ranking.iter_mut().take_while(|_| !budget.is_out_of_time()) {
                let found = self.judge(position, candidate, &brief)?;
                (depth, nodes) = (found.depth, nodes + found.nodes);
                searched += 1;
            }
            ranking[..searched].sort_by_key(|candidate| candidate.error(aim));
            report(&summary(&ranking, depth, nodes));
        }
        ranking.truncate(lines.max(1));
        ranking[1..].sort_by_key(|candidate| candidate.distance(aim));
        if confirms && !whole.is_out_of_time() {
            // A clock needs no guess at the speed.
            let rest = whole.after(nodes);
            let limit = rest.time.map_or(Some(rest.nodes_left(nodes, began)), |_| rest.nodes);
            let winner = &mut ranking[0];
            let chosen = winner.line.score;
            let found = self.judge(position, winner, &Budget { nodes: limit, ..rest })?;
            nodes += found.nodes;
            if found.depth < depth {
                winner.line.score = chosen;
            }
            depth = depth.max(found.depth);
        }
        Ok(summary(&ranking, depth, nodes))
    }

    /// Searches the position after `candidate`, which takes in the score and how it has swung.
    fn judge(
        &mut self,
        position: &Position,
        candidate: &mut Candidate,
        budget: &Budget,
    ) -> Result<Progress, Error> {
        let mut after = position.clone();
        candidate.line.moves.iter().try_for_each(|&stone| after.play(stone))?;
        let (budget, mut scores) = (&Budget { is_playing: false, ..budget.clone() }, Vec::new());
        let report = &mut |now: &Progress| scores.push(now.best().score);
        let found = self.search(&Query::best(&after), budget, report)?;
        scores.push(found.best().score);
        let score = smoothed(&scores).earlier(candidate.line.moves.len());

        let step = |from: Score, to: Score| (to.value() - from.value()).abs().min(WIDEST_STEP);
        let steps: i32 = scores.windows(2).map(|pair| step(pair[0], pair[1])).sum();
        let mean_step = steps / (scores.len() as i32 - 1).max(1);
        let swing = (7 * mean_step + 3 * step(candidate.line.score, score)) / 10;
        candidate.swing =
            if candidate.is_searched { candidate.swing.midpoint(swing) } else { swing };
        (candidate.line.score, candidate.is_searched) = (score, true);
        Ok(found)
    }

    /// The playable candidates by their leaf values, and the nodes that it took.
    fn rank_statically(
        &mut self,
        position: &Position,
        candidates: Vec<Vec<Point>>,
        aim: i32,
        budget: &Budget,
    ) -> (Vec<Candidate>, u64) {
        // A leaf that was cut short would score as level.
        let shared = Shared::default();
        let mut tree = self.workers[0].tree(
            position,
            self.weights.as_deref(),
            &self.table,
            Watch::blind(budget, &shared),
        );
        let mut ranking = Vec::new();
        for (number, stones) in candidates.into_iter().enumerate() {
            if number % 64 == 0 && !ranking.is_empty() && budget.is_out_of_time() {
                break;
            }
            ranking.extend(tree.value_after(&stones, 0).map(|(score, spread)| Candidate {
                swing: (spread.rise() + spread.fall()) * 4 / 3,
                is_searched: false,
                line: Line { score, moves: stones },
            }));
        }
        ranking.sort_by_key(|candidate| candidate.error(aim));
        (ranking, tree.board.moves_made())
    }
}

/// A moving average of the iterations' `scores`, which jump about by 100 however deep they go.
fn smoothed(scores: &[Score]) -> Score {
    let values = scores.chunk_by(PartialEq::eq).map(|same| same[0].value());
    Score(values.reduce(follow).unwrap_or(0))
}

fn follow(mean: i32, next: i32) -> i32 {
    let lagging = next + (3 * (mean - next) / 5).clamp(-MOST_LAG, MOST_LAG);
    if is_mate(next) { next } else { lagging.clamp(-MAX_VALUE, MAX_VALUE) }
}

impl Tree<'_> {
    /// The leaf value and its spread after `stones`, unless one of them is illegal or ends the game.
    fn value_after(&mut self, stones: &[Point], ply: usize) -> Option<(Score, Spread)> {
        let Some((&first, rest)) = stones.split_first() else {
            let leaf = Node { alpha: -INFINITE, beta: INFINITE, depth: 0, ply, kind: Kind::Pv };
            return (!self.board.legal_moves().is_empty())
                .then(|| (Score(self.search(leaf)), self.static_value().1));
        };
        let square = first.into();
        if !self.is_legal(square)
            || self.board.cell(square).tier(self.board.to_move()) == Tier::Five
        {
            return None;
        }
        // These stones are not chosen for being good, so the leaf has no gain to doubt.
        self.frames[ply].value = INFINITE;
        self.make(square);
        let value = self.value_after(rest, ply + 1);
        self.board.undo();
        value.map(|(score, spread)| (-score, spread))
    }
}

/// How many candidates each round searches, so that the first can afford a short search for each.
fn round_sizes(candidates: usize, finalists: usize, nodes: u64) -> Vec<usize> {
    let mut sizes = vec![finalists];
    while sizes[0] < candidates && (sizes[0] * 4 * (sizes.len() + 1)) as u64 * SHORTEST <= nodes {
        sizes.insert(0, sizes[0] * 4);
    }
    sizes
}
