//! `fivefold balance`.

use std::iter;
use std::process::ExitCode;

use anyhow::Result;
use serde_json::{Value, json};

use super::analyse::names;
use super::analyse::study::{self, DEFAULT_TIME, EffortArgs, ExcludeArgs, Live, effort, percent};
use super::console::{say, say_json, stop_on_interrupt};
use super::input::PositionArgs;
use super::setup::EngineArgs;
use super::show::{board, heading};
use crate::game::{Colour, Position, join};
use crate::opening::for_black;
use crate::search::{Line, Progress};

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
    #[arg(long, value_name = "K", default_value_t = 5, value_parser = study::line_count())]
    lines: usize,
    #[command(flatten)]
    effort: EffortArgs,
    #[command(flatten)]
    exclude: ExcludeArgs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(super) fn run(args: &Args) -> Result<ExitCode> {
    let position = study::unfinished(args.input.position()?)?;
    let limits = args.effort.limits(Some(DEFAULT_TIME)).lines(args.lines);
    let limits = limits.exclude(args.exclude.points(&position)?).stop(&stop_on_interrupt()?);

    let live = Live::new();
    let show = &mut |search: &Progress| live.show(&table(search, position.to_move()));
    let search = args.engine.engine()?.balance(&position, args.stones.into(), 0, &limits, show)?;
    drop(live);

    if args.json {
        say_json(&json(&position, &search))?;
    } else {
        say(heading(&position))?;
        say(board(&position, &search.best().moves))?;
        say(table(&search, position.to_move()))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn table(search: &Progress, mover: Colour) -> String {
    let row = |line: &Line| {
        let score = for_black(line.score, mover);
        format!("{:<7}  {:>16}  {score:>5}", join(&line.moves, " "), percent(score))
    };
    let head = format!("{}\nStones   Black's win rate  Score", effort(search));
    join(iter::once(head).chain(search.lines.iter().map(row)), "\n")
}

fn json(position: &Position, search: &Progress) -> Value {
    let line = |line: &Line| {
        let score = for_black(line.score, position.to_move());
        json!({"stones": names(&line.moves), "win_rate": score.win_rate(), "score": score.value()})
    };
    json!({
        "rule": position.rule().name(),
        "nodes": search.nodes,
        "time_ms": search.time.as_millis(),
        "lines": search.lines.iter().map(line).collect::<Value>(),
    })
}
