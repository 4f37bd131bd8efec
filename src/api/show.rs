//! `show`: what a position or a game is.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::input::Input;
use super::request::{Context, Request};
use super::values::{Text, texts};
use crate::game::{Colour, Move, Point, Position, Rule};
use crate::record::Record;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub(crate) struct Show {
    #[serde(flatten)]
    pub input: Input,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Shown {
    rule: Text<Rule>,
    width: u8,
    height: u8,
    moves: Vec<Text<Move>>,
    to_move: Text<Colour>,
    /// `black`, `white`, `draw` or `unfinished`.
    result: String,
    pub forbidden: Vec<Text<Point>>,
    setup: Sides<Vec<Text<Point>>>,
    players: Sides<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    opening: Option<ShownOpening>,
    #[serde(skip)]
    pub record: Record,
    #[serde(skip)]
    pub position: Position,
}

/// The opening procedure of a game, with its steps as SGF holds them.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ShownOpening {
    name: String,
    stones: usize,
    steps: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Sides<T> {
    black: T,
    white: T,
}

impl<T> Sides<T> {
    fn new(of: impl Fn(Colour) -> T) -> Self {
        Self { black: of(Colour::Black), white: of(Colour::White) }
    }
}

impl Request for Show {
    type Progress = ();
    type Output = Shown;

    fn run(self, context: &mut Context<'_>, _: &mut dyn FnMut(())) -> Result<Shown> {
        let record = self.input.record(context)?;
        let position = record.position()?;
        let setup = |colour| {
            texts(position.setup().iter().filter(|stone| stone.1 == colour).map(|stone| stone.0))
        };
        Ok(Shown {
            rule: Text(position.rule()),
            width: position.size().width(),
            height: position.size().height(),
            moves: texts(position.moves().iter().copied()),
            to_move: Text(position.to_move()),
            result: record.result().map_or_else(|| "unfinished".into(), |end| end.to_string()),
            forbidden: forbidden(&position),
            setup: Sides::new(setup),
            players: Sides::new(|colour| record.name(colour).to_owned()),
            opening: record.procedure().map(|opening| ShownOpening {
                stones: opening.stones(),
                steps: opening.steps.iter().map(ToString::to_string).collect(),
                name: opening.name,
            }),
            record,
            position,
        })
    }
}

/// The points that renju forbids, while the game goes on.
pub(super) fn forbidden(position: &Position) -> Vec<Text<Point>> {
    if position.outcome().is_none() { texts(position.forbidden()) } else { Vec::new() }
}
