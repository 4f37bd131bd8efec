//! What the analysis commands share: their limits, Ctrl-C, the live display and a few phrases.

use std::time::Duration;

use anyhow::{Result, ensure};
use clap::builder::RangedI64ValueParser;
use indicatif::{ProgressBar, ProgressStyle};

use crate::cli::console::parse_time;
use crate::engine::Limits;
use crate::game::{Error, Point, Position, parse_points};
use crate::search::{Progress, Score};

/// The time of a command that makes one search, as its help says.
pub(in crate::cli) const DEFAULT_TIME: Duration = Duration::from_secs(5);

/// How long to search.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(in crate::cli) struct EffortArgs {
    /// Time to search, such as 100ms or 10m [default: 5s, unless another limit is given]
    #[arg(long, value_name = "T", value_parser = parse_time)]
    time: Option<Duration>,
    /// Nodes to search; on one thread the result repeats exactly
    #[arg(long, value_name = "N", value_parser = crate::cli::console::parse_positive_count::<u64>)]
    nodes: Option<u64>,
}

impl EffortArgs {
    /// The limits given, or else `default_time`.
    pub(in crate::cli) fn limits(&self, default_time: Option<Duration>) -> Limits {
        let time = self.time.or(default_time.filter(|_| self.nodes.is_none()));
        let limits = time.into_iter().fold(Limits::new(), Limits::time);
        self.nodes.into_iter().fold(limits, Limits::nodes)
    }
}

/// Points to leave out.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(in crate::cli) struct ExcludeArgs {
    /// Points not to choose, such as h7,i8
    #[arg(long, value_name = "MOVES")]
    exclude: Vec<String>,
}

impl ExcludeArgs {
    pub(in crate::cli) fn points(&self, position: &Position) -> Result<Vec<Point>> {
        let size = position.size();
        let on_board = |points: Vec<Point>| match points.iter().find(|&&at| !size.contains(at)) {
            Some(&outside) => Err(Error::OffBoard(outside, size)),
            None => Ok(points),
        };
        let points = parse_points(&self.exclude.join(" ")).and_then(on_board);
        points.map_err(|error| anyhow::anyhow!("--exclude: {error}"))
    }
}

/// Reads `--lines`. The limit is above the number of points on the largest board.
pub(in crate::cli) fn line_count() -> RangedI64ValueParser<usize> {
    RangedI64ValueParser::new().range(1..=500)
}

/// Refuses a game that is over.
pub(in crate::cli) fn unfinished(position: Position) -> Result<Position> {
    let earlier = position.moves().len().checked_sub(1);
    let advice =
        earlier.map(|ply| format!("; --ply {ply} gives the position before the last move"));
    ensure!(position.outcome().is_none(), "the game is over{}", advice.unwrap_or_default());
    Ok(position)
}

/// Text on standard error that is redrawn in place and gone at the end, on a terminal only.
pub(in crate::cli) struct Live(ProgressBar);

impl Live {
    pub(in crate::cli) fn new() -> Self {
        let style = ProgressStyle::with_template("{spinner} {elapsed}, Ctrl-C stops\n{msg}");
        let style = style.unwrap_or_else(|_| ProgressStyle::default_spinner());
        let bar = ProgressBar::new_spinner().with_style(style);
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(100));
        }
        Self(bar)
    }

    /// Shows the first lines of `text`; what has scrolled off a screen cannot be redrawn.
    pub(in crate::cli) fn show(&self, text: &str) {
        self.0.set_message(text.lines().take(12).collect::<Vec<_>>().join("\n"));
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}

/// The work behind a result, in one line.
pub(in crate::cli) fn effort(search: &Progress) -> String {
    format!("Depth {}, {} nodes, {:.2} s", search.depth, search.nodes, search.time.as_secs_f64())
}

/// A win rate. Only a forced result is 0% or 100%.
pub(in crate::cli) fn percent(score: Score) -> String {
    let percent = score.win_rate() * 100.0;
    format!("{:.1}%", if score.mate().is_some() { percent } else { percent.clamp(0.1, 99.9) })
}
