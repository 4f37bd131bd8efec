//! Whether one start makes a good opening. The cheap tests come first.

use std::fmt;
use std::sync::Arc;

use super::games::Turn;
use super::play_out::play_out;
use crate::engine::{Engine, Limits};
use crate::eval::Weights;
use crate::game::Position;
use crate::opening::for_black;
use crate::search::{Progress, Score, Stop};

/// The early searches: the divisor of the nodes, and the margin in percent. The last are strict, so
/// that few of the long searches are wasted.
const EARLY: [(u64, i32); 3] = [(2048, 350), (256, 180), (32, 110)];
const LATE: [(u64, i32); 2] = [(8, 80), (1, 100)];
/// A reply holds if it scores within this of the best.
const HOLDS: i32 = 150;
/// The nodes a move in each trial game. Different counts make different games.
const TRIALS: [u64; 8] = [1000, 1200, 1400, 1600, 1800, 2000, 2200, 2400];

/// What an opening must pass.
#[derive(Clone, Copy)]
pub(crate) struct Sieve {
    pub nodes: u64,
    /// The greatest score, for either side, that counts as level.
    pub margin: i32,
    /// The most replies that may hold.
    pub replies: Option<u8>,
    /// The most trial games that may be drawn.
    pub draws: Option<u8>,
}

/// Searches that each start from a clear table. They give `None` for a game that is over.
pub(crate) struct Judge<'a> {
    engine: Engine,
    stop: &'a Stop,
}

impl Sieve {
    /// Black's score, if `position` passes.
    pub(super) fn pass(&self, position: &Position, judge: &mut Judge<'_>) -> Option<Score> {
        self.level(position, &EARLY, judge)?;
        if let Some(most) = self.replies {
            judge
                .holding(position, usize::from(most) + 1, self.nodes / 32)
                .filter(|&count| count <= most.into())?;
        }
        if let Some(most) = self.draws {
            let mut drawn = TRIALS.into_iter().filter(|&nodes| judge.is_drawn(position, nodes));
            if drawn.nth(most.into()).is_some() {
                return None;
            }
        }
        self.level(position, &LATE, judge)
    }

    fn level(
        &self,
        position: &Position,
        searches: &[(u64, i32)],
        judge: &mut Judge<'_>,
    ) -> Option<Score> {
        searches.iter().try_fold(Score::default(), |_, &(divisor, percent)| {
            judge
                .black_score(position, self.nodes / divisor)
                .filter(|score| score.value().abs() <= self.margin * percent / 100)
        })
    }
}

/// As the flags of `fivefold book build`.
impl fmt::Display for Sieve {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "--nodes {} --margin {}", self.nodes, self.margin)?;
        [("replies", self.replies), ("draws", self.draws)]
            .into_iter()
            .filter_map(|(flag, most)| Some((flag, most?)))
            .try_for_each(|(flag, most)| write!(out, " --{flag} {most}"))
    }
}

impl<'a> Judge<'a> {
    pub(crate) fn new(weights: Option<Arc<Weights>>, stop: &'a Stop) -> Self {
        Self { engine: Engine::equipped(weights, None), stop }
    }

    pub(crate) fn black_score(&mut self, position: &Position, nodes: u64) -> Option<Score> {
        self.engine.clear();
        Some(for_black(self.search(position, 1, nodes)?.best().score, position.to_move()))
    }

    /// How many of the best `lines` replies hold.
    fn holding(&mut self, position: &Position, lines: usize, nodes: u64) -> Option<usize> {
        self.engine.clear();
        let found = self.search(position, lines, nodes)?;
        let least = found.best().score.value() - HOLDS;
        Some(found.lines.iter().filter(|line| line.score.value() >= least).count())
    }

    /// Whether a game from `start` ends with no mate in sight.
    fn is_drawn(&mut self, start: &Position, nodes: u64) -> bool {
        self.engine.clear();
        let mut is_decided = false;
        play_out(start.clone(), |position| {
            let found = self.search(position, 1, nodes)?;
            let (played, score) = (found.best().moves[0], found.best().score);
            is_decided = score.mate().is_some();
            (!is_decided).then_some(Turn { played, searched: Some((played, score)) })
        });
        !is_decided
    }

    fn search(&mut self, position: &Position, lines: usize, nodes: u64) -> Option<Progress> {
        let limits = Limits::new().nodes(nodes).lines(lines).stop(self.stop);
        self.engine.analyse(position, &limits, |_| {}).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::played;
    use crate::game::{Rule, Size};

    fn passes(position: &Position, replies: Option<u8>, draws: Option<u8>) -> bool {
        let stop = Stop::new();
        let judge = &mut Judge::new(None, &stop);
        Sieve { nodes: 64_000, margin: 60_000, replies, draws }.pass(position, judge).is_some()
    }

    #[test]
    fn a_start_with_many_good_replies_is_dropped() {
        assert!(passes(&played(Rule::Standard, "h8g8i8a1j8o1k8"), Some(1), None));
        assert!(!passes(&played(Rule::Standard, "a1o15a15"), Some(1), None));
    }

    #[test]
    fn a_start_that_is_drawn_is_dropped() {
        assert!(passes(&played(Rule::Standard, "h8a1i8o1h9"), None, Some(0)));
        let tiny = Position::new(Rule::Standard, Size::new(5, 5).unwrap());
        assert!(!passes(&tiny, None, Some(7)) && passes(&tiny, None, Some(8)));
    }
}
