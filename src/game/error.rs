//! Why the rules refuse something.

use super::{Point, Size};

/// Why a request was refused. A refused request changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Text that does not say what it should.
    #[error("{text:?} is not {expected}")]
    #[non_exhaustive]
    Unreadable {
        /// The text, cut short if it is long.
        text: String,
        /// What would have been understood.
        expected: &'static str,
    },
    /// A board with a side that is too short or too long.
    #[error("each side of the board must have from 5 to 22 points")]
    BadSize,
    /// A point outside the board.
    #[error("{0} is off the {1} board")]
    OffBoard(Point, Size),
    /// A point that already holds a stone.
    #[error("{0} is occupied")]
    Occupied(Point),
    /// A move or a search in a finished game.
    #[error("the game is over")]
    GameOver,
    /// An action that the opening procedure does not allow now, with the reason.
    #[error("{0}")]
    NotAllowed(&'static str),
    /// A search in which every legal move is excluded.
    #[error("every legal move is excluded")]
    AllExcluded,
    /// A fault in a list of moves, with the number of the move, counted from 1.
    #[error("move {0}: {1}")]
    AtMove(usize, Box<Error>),
}

impl Error {
    pub(crate) fn unreadable(text: &str, expected: &'static str) -> Self {
        const SHOWN: usize = 24;
        let mut shown: String = text.chars().take(SHOWN).collect();
        if shown.len() < text.len() {
            shown.push_str("...");
        }
        Self::Unreadable { text: shown, expected }
    }

    pub(crate) fn at_move(self, number: usize) -> Self {
        Self::AtMove(number, Box::new(self))
    }
}
