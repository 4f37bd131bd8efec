//! A position stone by stone, as the page names it.

use serde::{Deserialize, Serialize};

use super::values::{Text, texts};
use crate::game::{Colour, Error, Point, Position, Rule, Size, parse_moves};

/// The board before the first move. Pages store this.
#[derive(Clone, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Start {
    rule: Text<Rule>,
    size: Text<Size>,
    black: Vec<Text<Point>>,
    white: Vec<Text<Point>>,
    first: Text<Colour>,
}

/// A start, and the moves since.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Position"))]
pub(crate) struct BoardPosition {
    start: Start,
    moves: Vec<String>,
}

impl Start {
    pub(super) fn of(position: &Position) -> Self {
        let stones = |colour| {
            texts(position.setup().iter().filter(|stone| stone.1 == colour).map(|stone| stone.0))
        };
        Self {
            rule: Text(position.rule()),
            size: Text(position.size()),
            black: stones(Colour::Black),
            white: stones(Colour::White),
            first: Text(position.first_mover()),
        }
    }

    pub(super) fn position(&self) -> Result<Position, Error> {
        let black = self.black.iter().map(|point| (point.0, Colour::Black));
        let white = self.white.iter().map(|point| (point.0, Colour::White));
        Position::set_up(self.rule.0, self.size.0, black.chain(white), self.first.0)
    }
}

impl BoardPosition {
    pub(super) fn position(&self) -> Result<Position, Error> {
        let mut position = self.start.position()?;
        for (number, made) in (1..).zip(parse_moves(&self.moves.join(" "))?) {
            position.make(made).map_err(|error| error.at_move(number))?;
        }
        Ok(position)
    }
}
