//! `fivefold balance`.

use std::iter;
use std::process::ExitCode;

use anyhow::Result;

use super::board::{board, heading};
use super::console::say;
use super::input::PositionArgs;
use super::search::{EffortArgs, line_count, live, work_done};
use super::setup::EngineArgs;
use super::terminal::Terminal;
use crate::api::balance::{Balance, Balanced, BalancedLine, DEFAULT_LINES};
use crate::api::values::{Words, values};
use crate::api::words::percent;
use crate::game::join;
use crate::search::Score;

/// List the stones, or pairs of stones, that bring a position nearest to level
///
/// The first stone has the colour of the side to move. Win rates and scores are Black's, after the
/// stones. Ctrl-C stops the search and prints the result so far.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  fivefold balance h8h9\n  fivefold balance h8i9j7 --stones 2 --lines 10 --time 1m"
)]
pub(super) struct Args {
    #[command(flatten)]
    input: PositionArgs,
    /// Stones to add: 1 or 2
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=2))]
    stones: u8,
    /// How many choices to list
    #[arg(long, value_name = "K", default_value_t = DEFAULT_LINES, value_parser = line_count())]
    lines: usize,
    #[command(flatten)]
    effort: EffortArgs,
    /// Points not to choose, such as h7,i8
    #[arg(long, value_name = "MOVES")]
    exclude: Vec<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(super) fn run(args: &Args) -> Result<ExitCode> {
    let request = Balance {
        input: args.input.input()?,
        effort: args.effort.effort(),
        stones: Some(args.stones.into()),
        lines: Some(args.lines),
        exclude: Some(Words::Several(args.exclude.clone())),
    };
    Terminal::new(Some(&args.engine)).answer(request, args.json, live(table), |found| {
        say(heading(&found.position))?;
        say(board(&found.position, &values(&found.lines[0].stones)))?;
        say(table(found))
    })
}

fn table(balanced: &Balanced) -> String {
    let row = |line: &BalancedLine| {
        let score = Score(line.score);
        format!("{:<7}  {:>16}  {score:>5}", join(&line.stones, " "), percent(score))
    };
    let head = format!("{}\nStones   Black's win rate  Score", work_done(&balanced.work));
    join(iter::once(head).chain(balanced.lines.iter().map(row)), "\n")
}
