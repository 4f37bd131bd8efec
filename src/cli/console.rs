//! The terminal: results on standard output, progress on standard error, and Ctrl-C.

use std::fmt::{Display, Write as _};
use std::io::{self, Write};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

pub(super) use super::signals::on_interrupt;
pub(super) use crate::api::values::{parse_count, parse_positive_count, parse_time};
pub(super) use crate::api::words::printable;
use crate::api::words::steers_terminal;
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
    let mut line = String::new();
    for c in serde_json::to_string(object)?.chars() {
        // JSON escapes only some of these by itself, and they can stand only in a string.
        if steers_terminal(c) {
            write!(line, "\\u{:04x}", u32::from(c))?;
        } else {
            line.push(c);
        }
    }
    say(line)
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
