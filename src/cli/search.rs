//! What the searching commands share: their limits, and the live display.

use std::cell::LazyCell;
use std::time::Duration;

use clap::builder::RangedI64ValueParser;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::console::{parse_positive_count, parse_time};
use crate::api::{Effort, MAX_LINES, Work};

/// How long to search.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(super) struct EffortArgs {
    /// Time to search, such as 100ms or 10m [default: 5s, unless another limit is given]
    #[arg(long, value_name = "T", value_parser = parse_time)]
    time: Option<Duration>,
    /// Nodes to search; on one thread the result repeats exactly
    #[arg(long, value_name = "N", value_parser = parse_positive_count::<u64>)]
    nodes: Option<u64>,
}

impl EffortArgs {
    pub(super) fn effort(&self) -> Effort {
        Effort::new(self.time, self.nodes)
    }
}

/// Reads `--lines`.
pub(super) fn line_count() -> RangedI64ValueParser<usize> {
    RangedI64ValueParser::new().range(1..=MAX_LINES as i64)
}

/// Shows the `text` of each progress on standard error, on a terminal only. It is redrawn in
/// place, and gone when this is dropped.
pub(super) fn live<P>(text: impl Fn(&P) -> String) -> impl FnMut(P) {
    // It starts with the first progress, so that it stays below any note on the input.
    let spinner = LazyCell::new(|| {
        let style = ProgressStyle::with_template("{spinner} {elapsed}, Ctrl-C stops\n{msg}");
        let style = style.unwrap_or_else(|_| ProgressStyle::default_spinner());
        let bar =
            ProgressBar::new_spinner().with_style(style).with_finish(ProgressFinish::AndClear);
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(100));
        }
        bar
    });
    // What has scrolled off a screen cannot be redrawn.
    move |now| spinner.set_message(text(&now).lines().take(12).collect::<Vec<_>>().join("\n"))
}

/// The work behind a result, in one line.
pub(super) fn work_done(work: &Work) -> String {
    format!("Depth {}, {} nodes, {:.2} s", work.depth, work.nodes, work.time_ms as f64 / 1000.0)
}
