//! What the searching requests share: their limits, and the account of their work.

use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use serde::{Deserialize, Serialize};

use super::values::{Count, Text, Time, Words};
use crate::engine::Limits;
use crate::game::{Error, Point, Size, parse_points};
use crate::search::{Progress, Stop};

/// The time of a request that makes one search.
pub(super) const DEFAULT_TIME: Duration = Duration::from_secs(5);
/// More than the points of the largest board.
pub(crate) const MAX_LINES: usize = 500;

/// How long to search.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(crate) struct Effort {
    pub time: Option<Text<Time>>,
    pub nodes: Option<Text<Count>>,
}

impl Effort {
    pub(crate) fn new(time: Option<Duration>, nodes: Option<u64>) -> Self {
        Self { time: time.map(Time).map(Text), nodes: nodes.map(Count).map(Text) }
    }

    /// The limits given, or else `default_time`.
    pub(super) fn limits(self, default_time: Option<Duration>, stop: &Stop) -> Limits {
        let nodes = self.nodes.map(|nodes| nodes.0.0);
        let time = self.time.map(|time| time.0.0).or(default_time.filter(|_| nodes.is_none()));
        let limits = time.into_iter().fold(Limits::new().stop(stop), Limits::time);
        nodes.into_iter().fold(limits, Limits::nodes)
    }
}

/// The work behind a result.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Work {
    pub depth: u32,
    pub nodes: u64,
    pub time_ms: u64,
}

impl From<&Progress> for Work {
    fn from(search: &Progress) -> Self {
        Self { depth: search.depth, nodes: search.nodes, time_ms: millis(search.time) }
    }
}

/// To the nearest millisecond, so that the sum of many short times is right.
pub(super) fn millis(time: Duration) -> u64 {
    ((time.as_micros() + 500) / 1000) as u64
}

/// The value of `key`, if it is given and in `range`.
pub(super) fn within(
    key: &str,
    value: Option<usize>,
    range: RangeInclusive<usize>,
) -> Result<Option<usize>> {
    let is_inside = value.is_none_or(|value| range.contains(&value));
    ensure!(is_inside, "{key}: it must be from {} to {}", range.start(), range.end());
    Ok(value)
}

/// The points of `--exclude`.
pub(super) fn excluded(words: Option<Words>, size: Size) -> Result<Vec<Point>> {
    let on_board = |points: Vec<Point>| match points.iter().find(|&&at| !size.contains(at)) {
        Some(&outside) => Err(Error::OffBoard(outside, size)),
        None => Ok(points),
    };
    let points = parse_points(&words.map(Words::joined).unwrap_or_default()).and_then(on_board);
    points.map_err(|error| anyhow!("--exclude: {error}"))
}
