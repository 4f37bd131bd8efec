//! `fivefold analyse`.

pub(super) mod study;

use std::iter;
use std::process::ExitCode;

use anyhow::Result;
use serde_json::{Value, json};
use study::{DEFAULT_TIME, EffortArgs, ExcludeArgs, Live, effort, line_count, percent};

use super::console::{say, say_json, stop_on_interrupt};
use super::input::PositionArgs;
use super::setup::EngineArgs;
use super::show::{board, heading};
use crate::engine::Limits;
use crate::game::{Point, Position, join};
use crate::search::{Line, Progress};

/// The moves of a line that fit a narrow terminal.
const SHOWN_MOVES: usize = 12;

/// Find the best moves in a position
///
/// Scores and win rates are for the side to move. +M5 is a forced five within 5 moves of both
/// sides, and -M4 a forced loss. The best line is numbered on the board. Ctrl-C stops the search
/// and prints the result so far.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  fivefold analyse h8i9j7 --lines 3\n  fivefold analyse game.psq --ply 20 --time 1m --exclude g7,k10"
)]
pub(super) struct Args {
    #[command(flatten)]
    input: PositionArgs,
    #[command(flatten)]
    effort: EffortArgs,
    /// Depth to search, in moves of both sides
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// How many of the best moves to show
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = line_count())]
    lines: usize,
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
    let limits = args.effort.limits(args.depth.is_none().then_some(DEFAULT_TIME));
    let limits = args.depth.into_iter().fold(limits, Limits::depth).lines(args.lines);
    let limits = limits.exclude(args.exclude.points(&position)?).stop(&stop_on_interrupt()?);

    let live = Live::new();
    let show = |search: &Progress| live.show(&table(search, SHOWN_MOVES));
    let search = args.engine.engine()?.analyse(&position, &limits, show)?;
    drop(live);

    if args.json {
        say_json(&json(&position, &search))?;
    } else {
        say(heading(&position))?;
        say(board(&position, &search.best().moves))?;
        say(table(&search, usize::MAX))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Points as JSON gives them.
pub(super) fn names(points: &[Point]) -> Vec<String> {
    points.iter().map(ToString::to_string).collect()
}

fn table(search: &Progress, moves: usize) -> String {
    let row = |line: &Line| {
        let shown = join(line.moves.iter().take(moves), " ");
        format!("{:<4}  {:>8}  {:>5}  {shown}", line.moves[0], percent(line.score), line.score)
    };
    let head = format!("{}\nMove  Win rate  Score  Line", effort(search));
    join(iter::once(head).chain(search.lines.iter().map(row)), "\n")
}

fn json(position: &Position, search: &Progress) -> Value {
    let line = |line: &Line| {
        json!({
            "move": line.moves[0].to_string(),
            "score": line.score.value(),
            "win_rate": line.score.win_rate(),
            "mate": line.score.mate(),
            "pv": names(&line.moves),
        })
    };
    json!({
        "rule": position.rule().name(),
        "to_move": position.to_move().to_string(),
        "depth": search.depth,
        "nodes": search.nodes,
        "time_ms": search.time.as_millis(),
        "lines": search.lines.iter().map(line).collect::<Value>(),
    })
}
