//! `balance`: the stones that bring a position nearest to level.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::input::Input;
use super::limits::{DEFAULT_TIME, Effort, MAX_LINES, Work, excluded, within};
use super::request::{Context, Request};
use super::values::{Text, Words, texts};
use crate::game::{Point, Position, Rule};
use crate::opening::for_black;
use crate::search::{Line, Progress};

pub(crate) const DEFAULT_LINES: usize = 5;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub(crate) struct Balance {
    #[serde(flatten)]
    pub input: Input,
    #[serde(flatten)]
    pub effort: Effort,
    pub stones: Option<usize>,
    pub lines: Option<usize>,
    pub exclude: Option<Words>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Balanced {
    rule: Text<Rule>,
    #[serde(flatten)]
    pub work: Work,
    pub lines: Vec<BalancedLine>,
    #[serde(skip)]
    pub position: Position,
}

/// The figures are Black's, after the stones.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct BalancedLine {
    pub stones: Vec<Text<Point>>,
    pub score: i32,
    win_rate: f64,
    mate: Option<i32>,
}

impl Request for Balance {
    type Progress = Balanced;
    type Output = Balanced;

    fn run(
        self,
        context: &mut Context<'_>,
        progress: &mut dyn FnMut(Balanced),
    ) -> Result<Balanced> {
        let position = self.input.unfinished(context)?;
        let stones = within("stones", self.stones, 1..=2)?.unwrap_or(1);
        let lines = within("lines", self.lines, 1..=MAX_LINES)?.unwrap_or(DEFAULT_LINES);
        let limits = self.effort.limits(Some(DEFAULT_TIME), &context.stop);
        let limits = limits.lines(lines).exclude(excluded(self.exclude, position.size())?);
        let report = |search: &Progress| progress(Balanced::new(&position, search));
        let search = context.host.engine()?.balance(&position, stones, &limits, report)?;
        Ok(Balanced::new(&position, &search))
    }
}

impl Balanced {
    fn new(position: &Position, search: &Progress) -> Self {
        let line = |line: &Line| {
            let score = for_black(line.score, position.to_move());
            BalancedLine {
                stones: texts(line.moves.iter().copied()),
                score: score.value(),
                win_rate: score.win_rate(),
                mate: score.mate(),
            }
        };
        Self {
            rule: Text(position.rule()),
            work: search.into(),
            lines: search.lines.iter().map(line).collect(),
            position: position.clone(),
        }
    }
}
