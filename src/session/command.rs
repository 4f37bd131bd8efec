//! What can happen in a session, and the word for each.

use std::fmt;
use std::str::FromStr;

use crate::game::{Action, Colour, Error};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Act(Action),
    Undo,
    Resign,
    OfferDraw,
    AcceptDraw,
    DeclineDraw,
    /// Starts a clock that has not run yet, or an engine's when it begins to think.
    StartClock,
    /// Ends the game if a person's time has run out.
    CheckTime,
}

/// Pages keep their games in these words, so none of them may change its meaning.
const WORDS: [(&str, Command); 10] = [
    ("black", Command::Act(Action::Take(Colour::Black))),
    ("white", Command::Act(Action::Take(Colour::White))),
    ("add", Command::Act(Action::AddTwo)),
    ("undo", Command::Undo),
    ("resign", Command::Resign),
    ("draw", Command::OfferDraw),
    ("accept", Command::AcceptDraw),
    ("decline", Command::DeclineDraw),
    ("start", Command::StartClock),
    ("time", Command::CheckTime),
];

impl Command {
    /// Whether it is for the seat that the session waits for to give.
    pub(super) fn answers_prompt(self) -> bool {
        matches!(self, Self::Act(_) | Self::AcceptDraw | Self::DeclineDraw)
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Act(Action::Place(point)) => point.fmt(f),
            _ => f.pad(WORDS.iter().find(|word| word.1 == *self).ok_or(fmt::Error)?.0),
        }
    }
}

impl FromStr for Command {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match WORDS.iter().find(|word| word.0.eq_ignore_ascii_case(text)) {
            Some(word) => Ok(word.1),
            None => text.parse().map(|point| Self::Act(Action::Place(point))),
        }
    }
}
