//! Which of many continuations comes nearest to a given score.
//!
//! Rounds of ever longer searches each keep the best quarter. The nearest to level after a short
//! search is partly luck, so a ranking also remembers the round before, and the winner can be
//! confirmed by a last, long search that chooses nothing.

use web_time::Instant;

use super::budget::{Budget, Shared, Watch};
use super::node::{Kind, Node};
use super::progress::{Line, Progress};
use super::score::{INFINITE, Score};
use super::tree::Tree;
use super::{Query, Searcher};
use crate::board::Tier;
use crate::game::{Error, Point, Position};

/// A cautious guess at the speed, until it has been measured.
const NODES_PER_MS: u64 = 600;
/// What is spent when nothing but a stop limits the search.
const UNLIMITED: u64 = 200_000_000;
/// A shorter search says little more than the static value.
const SHORTEST: u64 = 400;
const FINALISTS: usize = 4;
/// The part of the budget, in percent, that chooses a winner that is then confirmed.
const CHOOSING: u32 = 40;
/// A winner that scores this near the aim is kept, since the others' scores are less sure.
const NEAR_ENOUGH: i32 = 100;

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
    error: i32,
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
    /// The lines hold the candidates' stones, nearest first. A confirmed winner stays first
    /// whatever it scores, or the luckiest score would be listed after all.
    pub(crate) fn balance(
        &mut self,
        request: Balance<'_>,
        budget: &Budget,
        report: &mut dyn FnMut(&Progress),
    ) -> Result<Progress, Error> {
        let Balance { position, candidates, aim, lines, confirms } = request;
        let (whole, budget) = (budget, &budget.share(if confirms { CHOOSING } else { 100 }));
        let began = Instant::now();
        let (mut ranking, mut nodes) = self.rank_statically(position, candidates, aim, budget);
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
            let left = budget.after(nodes).nodes_left(nodes, began);
            let each = left / ((sizes.len() - round) * ranking.len()) as u64;
            let brief =
                Budget { nodes: Some(each), target: None, is_playing: false, ..budget.clone() };
            let mut searched = 0;
            for candidate in ranking.iter_mut().take_while(|_| !budget.is_out_of_time()) {
                let found = self.search_after(position, &candidate.line.moves, &brief)?;
                let score = found.best().score.earlier(candidate.line.moves.len());
                let error = (score.value() - aim).abs();
                candidate.error =
                    if round == 0 { error } else { (3 * error + candidate.error) / 4 };
                (candidate.line.score, depth, nodes) = (score, found.depth, nodes + found.nodes);
                searched += 1;
            }
            ranking[..searched].sort_by_key(|candidate| candidate.error);
            report(&summary(&ranking, depth, nodes));
        }
        ranking.truncate(lines.max(if confirms { FINALISTS } else { 1 }));
        let distance = |candidate: &Candidate| (candidate.line.score.value() - aim).abs();
        ranking.sort_by_key(distance);
        // A winner that turns out to be far from level gives way, while there is still time.
        for percent in [20, 25, 100].into_iter().filter(|_| confirms && !whole.is_out_of_time()) {
            let left = whole.after(nodes).nodes_left(nodes, began) / 100 * percent;
            // A clock needs no guess at the speed.
            let is_timed = percent == 100 && whole.time.is_some();
            let limit = if is_timed { whole.after(nodes).nodes } else { Some(left) };
            let rest = Budget { nodes: limit, is_playing: false, ..whole.clone() };
            let line = &mut ranking[0].line;
            let found = self.search_after(position, &line.moves, &rest)?;
            nodes += found.nodes;
            if found.depth >= depth || percent < 100 && !whole.is_out_of_time() {
                (line.score, depth) = (found.best().score.earlier(line.moves.len()), found.depth);
            }
            if percent < 100 && distance(&ranking[0]) > NEAR_ENOUGH {
                ranking.sort_by_key(distance);
            }
        }
        Ok(summary(&ranking, depth, nodes))
    }

    fn search_after(
        &mut self,
        position: &Position,
        stones: &[Point],
        budget: &Budget,
    ) -> Result<Progress, Error> {
        let mut after = position.clone();
        stones.iter().try_for_each(|&stone| after.play(stone))?;
        self.search(&Query::best(&after), budget, &mut |_| {})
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
            let score = tree.value_after(&stones, 0);
            ranking.extend(score.map(|score| Candidate {
                error: (score.value() - aim).abs(),
                line: Line { score, moves: stones },
            }));
        }
        ranking.sort_by_key(|candidate| candidate.error);
        (ranking, tree.board.moves_made())
    }
}

impl Tree<'_> {
    /// The leaf value after `stones`, unless one of them is illegal or ends the game.
    fn value_after(&mut self, stones: &[Point], ply: usize) -> Option<Score> {
        let Some((&first, rest)) = stones.split_first() else {
            let leaf = Node { alpha: -INFINITE, beta: INFINITE, depth: 0, ply, kind: Kind::Pv };
            return (!self.board.legal_moves().is_empty()).then(|| Score(self.search(leaf)));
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
        let score = self.value_after(rest, ply + 1);
        self.board.undo();
        score.map(|score| -score)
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
