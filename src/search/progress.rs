//! What a search has found.

use std::time::Duration;

use super::Score;
use crate::game::Point;

/// A move with its score and the play that is expected to follow.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The score for the side to move.
    pub score: Score,
    /// The move, then the best replies. It is never empty.
    pub moves: Vec<Point>,
}

/// The state of a search after an iteration, or at its end.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The nominal depth in plies.
    pub depth: u32,
    /// The length of the longest line that was followed.
    pub selective_depth: u32,
    /// The moves made by all threads.
    pub nodes: u64,
    /// The time since the request.
    pub time: Duration,
    /// The best moves, best first. It is never empty.
    pub lines: Vec<Line>,
    /// The moves that are known to lose by force.
    pub(crate) refuted: Vec<Point>,
}

impl Progress {
    /// The best line.
    pub fn best(&self) -> &Line {
        &self.lines[0]
    }
}
