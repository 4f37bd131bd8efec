//! Why a file cannot be read.

use std::fmt::Display;

use crate::game;

/// A fault in a file, in words that name the cause and the place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ReadError(String);

impl ReadError {
    pub(super) fn new(cause: impl Display) -> Self {
        Self(cause.to_string())
    }

    /// A fault on a line, counted from 1. Line 0 stands for input that has no lines.
    pub(super) fn at_line(line: usize, cause: impl Display) -> Self {
        if line == 0 { Self::new(cause) } else { Self(format!("line {line}: {cause}")) }
    }

    pub(super) fn over_limit(limit: usize, things: &str) -> Self {
        Self(format!("the file is over the limit of {limit} {things}"))
    }

    /// A line with `text` on it where something else belongs.
    pub(super) fn unreadable(line: usize, text: &str, expected: &'static str) -> Self {
        Self::at_line(line, game::Error::unreadable(text, expected))
    }
}

impl From<game::Error> for ReadError {
    fn from(error: game::Error) -> Self {
        Self::new(error)
    }
}
