//! The terminal: results on standard output, progress on standard error, and Ctrl-C.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

pub(super) use super::signals::on_interrupt;
use crate::search::Stop;

/// The reader of standard output has gone, as `head` does. That is no failure.
#[derive(Debug, thiserror::Error)]
#[error("standard output is closed")]
pub(super) struct Closed;

/// Prints a line. Colour codes reach only a terminal that wants them.
pub(super) fn say(text: impl Display) -> Result<()> {
    match writeln!(anstream::stdout().lock(), "{text}") {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Err(Closed.into()),
        written => written.context("cannot write to standard output"),
    }
}

/// Prints the one object that `--json` promises.
pub(super) fn say_json(object: &impl Serialize) -> Result<()> {
    say(serde_json::to_string(object)?)
}

/// Prints a remark that is no part of the result.
pub(super) fn note(text: impl Display) {
    // A remark is not worth failing for.
    let _ = writeln!(anstream::stderr().lock(), "{text}");
}

/// A bar for `total` items, drawn only when standard error is a terminal.
pub(super) fn progress_bar(total: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} eta {eta} {wide_msg}");
    ProgressBar::new(total).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

/// A handle that Ctrl-C stops.
pub(super) fn stop_on_interrupt() -> Result<Stop> {
    let stop = Stop::new();
    let handle = stop.clone();
    on_interrupt(move || handle.stop())?;
    Ok(stop)
}

/// Reads a time as people write it: `100ms`, `1.5s`, `10m`.
pub(super) fn parse_time(text: &str) -> Result<Duration, String> {
    humantime::parse_duration(text).map_err(|error| format!("{error}; write 100ms, 5s or 10m"))
}

/// Reads a count as people write it: `5000`, `20k`, `1.5M`.
pub(super) fn parse_count<T: TryFrom<u64>>(text: &str) -> Result<T, &'static str> {
    let config = parse_size::Config::new().with_byte_suffix(parse_size::ByteSuffix::Deny);
    // In much of the world 20.000 is twenty thousand, so a fraction needs a unit.
    let is_whole = !text.contains('.') || text.contains(char::is_alphabetic);
    let count = text.parse().ok().or_else(|| config.parse_size(text).ok().filter(|_| is_whole));
    T::try_from(count.ok_or("write a count such as 5000, 20k or 1.5M")?)
        .map_err(|_| "it is too large")
}

/// As [`parse_count`], where 0 makes no sense.
pub(super) fn parse_positive_count<T: TryFrom<u64>>(text: &str) -> Result<T, &'static str> {
    if parse_count::<u64>(text)? == 0 { Err("it must be at least 1") } else { parse_count(text) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_take_a_unit() {
        let counts = ["5000", "20k", "1.5M", "2m", "1e6", "2_000"].map(parse_count::<u32>);
        assert_eq!(counts, [5000, 20_000, 1_500_000, 2_000_000, 1_000_000, 2000].map(Ok));
        for bad in ["", "-1", "20.000", "2MB", "5G", "many", "0"] {
            assert!(parse_positive_count::<u32>(bad).is_err(), "{bad}");
        }
    }
}
