//! `review`: a verdict on each move of a game.

mod annotate;

use std::path::PathBuf;
use std::time::Duration;

pub(crate) use annotate::verdict_in_words;
use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::input::Input;
use super::limits::Effort;
use super::request::{Context, Request};
use super::values::{Text, texts};
use crate::game::{Colour, Move, Point, Position, Rule};
use crate::opening::for_black;
use crate::record::{Record, to_sgf};
use crate::session::review::{Remark, ReviewedMove, Settings, review};

const DEFAULT_TIME: Duration = Duration::from_millis(500);

/// The limits are for each move.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub(crate) struct Review {
    #[serde(flatten)]
    pub input: Input,
    #[serde(flatten)]
    pub effort: Effort,
    pub opening_stones: Option<usize>,
    pub sgf: Option<PathBuf>,
    pub force: Option<bool>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct GameReview {
    rule: Text<Rule>,
    complete: bool,
    moves: Vec<MoveReview>,
    #[serde(skip)]
    pub reviewed: Vec<ReviewedMove>,
    #[serde(skip)]
    pub record: Record,
    #[serde(skip)]
    pub end: Position,
}

/// The win rates are Black's.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct MoveReview {
    pub number: usize,
    colour: Text<Colour>,
    r#move: Text<Move>,
    win_rate: f64,
    best: Text<Move>,
    best_win_rate: f64,
    best_line: Option<Vec<Text<Point>>>,
    verdict: &'static str,
    remark: Option<&'static str>,
}

impl Request for Review {
    /// Each move as it is judged, the last one first. The result may soften a verdict.
    type Progress = MoveReview;
    type Output = GameReview;

    fn run(
        self,
        context: &mut Context<'_>,
        progress: &mut dyn FnMut(MoveReview),
    ) -> Result<GameReview> {
        let record = self.input.record(context)?;
        let end = record.position()?;
        let all = end.moves().len();
        ensure!(all > 0, "the game has no move to review; use `fivefold analyse`");
        let force = self.force == Some(true);
        let sgf = self
            .sgf
            .as_deref()
            .map(|path| annotate::output(context, path, &self.input, &record, force));
        let sgf = sgf.transpose()?;
        let settings = Settings {
            limits: self.effort.limits(Some(DEFAULT_TIME), &context.stop),
            opening_stones: self.opening_stones.unwrap_or_else(|| record.opening_stones()),
            stop: context.stop.clone(),
        };
        let reviewed = review(context.host.engine()?, &end, &settings, |one| progress(one.into()))?;
        if reviewed.len() < all {
            context.note(format!("stopped after the last {} of {all} moves", reviewed.len()));
        }
        let text = || to_sgf(&annotate::annotated(record.clone(), &reviewed));
        context.unsaved = sgf.and_then(|sgf| sgf.write(&text()).err());
        Ok(GameReview {
            rule: Text(end.rule()),
            complete: reviewed.len() == all,
            moves: reviewed.iter().map(MoveReview::from).collect(),
            reviewed,
            record,
            end,
        })
    }
}

impl From<&ReviewedMove> for MoveReview {
    fn from(made: &ReviewedMove) -> Self {
        Self {
            number: made.number,
            colour: Text(made.mover),
            r#move: Text(made.played),
            win_rate: made.win_rate(),
            best: Text(made.best()),
            best_win_rate: for_black(made.best_score(), made.mover).win_rate(),
            best_line: made.better.as_ref().map(|line| texts(line.moves.iter().copied())),
            verdict: made.verdict.name(),
            remark: made.remark.map(Remark::name),
        }
    }
}
