//! Why a text that reads as a proof is none.

use std::fmt;

use crate::game::{Move, Point, join};

/// Where and why a proof fails.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    /// The node, counted from 1 as in the file.
    pub(crate) node: usize,
    /// The moves from the start up to the fault.
    pub(crate) line: Vec<Move>,
    pub(crate) kind: FlawKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum FlawKind {
    #[error("the game is already over")]
    GameOver,
    #[error("{0} is not an empty point of the board")]
    NotEmpty(Point),
    #[error("{0} is a foul")]
    Foul(Point),
    #[error("the defender has no legal move, so the game is drawn")]
    Drawn,
    #[error("the defender wins with {0}")]
    DefenderWins(Point),
    #[error("the defence {0} is not listed, and does not lose at once")]
    Unanswered(Move),
    #[error("the defence {0} is listed twice")]
    Repeated(Point),
    #[error("another line reaches this node with different stones")]
    DifferentStones,
    #[error("the attacker is to move, and the node has no move")]
    NoAttack,
    #[error("the check was stopped")]
    Stopped,
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "node {}", self.node)?;
        if !self.line.is_empty() {
            write!(f, ", after {}", join(&self.line, " "))?;
        }
        write!(f, ": {}", self.kind)
    }
}

impl std::error::Error for Flaw {}

impl Flaw {
    pub(super) fn stopped() -> Self {
        Self { node: 1, line: Vec::new(), kind: FlawKind::Stopped }
    }

    /// Whether the check was cut short, so that nothing is known.
    pub(crate) fn is_stop(&self) -> bool {
        self.kind == FlawKind::Stopped
    }
}
