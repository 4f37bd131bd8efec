//! `fivefold review`.

mod annotate;
mod graph;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::analyse::names;
use super::analyse::study::{EffortArgs, percent};
use super::console::{note, progress_bar, say, say_json, stop_on_interrupt};
use super::input::PositionArgs;
use super::setup::EngineArgs;
use super::show::{board, heading, printable};
use crate::game::{Colour, Position};
use crate::opening::for_black;
use crate::record::Record;
use crate::session::review::{Remark, Reviewed, Settings, Verdict, review};

const DEFAULT_TIME: Duration = Duration::from_millis(500);

/// Judge each move of a game, name the better ones and draw the win rate
///
/// The limits are for each move, and a move gets up to three more searches before it is blamed.
/// The game is searched from its end, so after Ctrl-C the result holds the last moves.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  fivefold review game.psq\n  fivefold review game.sgf --opening-stones 3 --time 2s --sgf reviewed.sgf",
    mut_args = |arg| match arg.get_id().as_str() {
        "position" => arg.value_name("FILE"),
        "time" => arg.help("Time for each move [default: 500ms, unless --nodes is given]"),
        "nodes" => arg.help("Nodes for each move; on one thread the result repeats exactly"),
        _ => arg,
    },
)]
pub(super) struct Args {
    #[command(flatten)]
    input: PositionArgs,
    #[command(flatten)]
    effort: EffortArgs,
    /// Do not judge the first N moves: 3 or 5 after Swap2, 3 after Swap or Pro [default: the file's]
    #[arg(long, value_name = "N")]
    opening_stones: Option<usize>,
    /// Write the game as SGF, with the verdicts as comments and the better moves as variations
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(super) fn run(args: &Args) -> Result<ExitCode> {
    let record = args.input.record()?;
    let end = record.position()?;
    ensure!(!end.moves().is_empty(), "the game has no move to review; use `fivefold analyse`");
    if let Some(path) = &args.sgf {
        annotate::check_target(path, &end)?;
    }
    let moves = judge(args, &record, &end)?;

    // Neither a full disk nor a closed pipe may cost the other copy of the result.
    let written = args.sgf.as_ref().map(|path| annotate::write(path, record.clone(), &moves));
    let printed =
        if args.json { say_json(&json(&end, &moves)) } else { print(&record, &end, &moves) };
    written.transpose()?;
    printed.map(|()| ExitCode::SUCCESS)
}

fn judge(args: &Args, record: &Record, end: &Position) -> Result<Vec<Reviewed>> {
    let settings = Settings {
        limits: args.effort.limits(Some(DEFAULT_TIME)),
        opening_stones: args
            .opening_stones
            .or(record.procedure().map(|opening| opening.stones()))
            .unwrap_or(0),
        stop: stop_on_interrupt()?,
    };
    let all = end.moves().len();
    let bar = progress_bar(all as u64);
    bar.tick();
    let moves = review(&mut args.engine.engine()?, end, &settings, |_| bar.inc(1));
    bar.finish_and_clear();
    let moves = moves?;
    if moves.len() < all {
        note(format_args!("note: stopped after the last {} of {all} moves", moves.len()));
    }
    Ok(moves)
}

fn print(record: &Record, end: &Position, moves: &[Reviewed]) -> Result<()> {
    say(heading(end))?;
    say(board(end, &[]))?;
    if moves.is_empty() {
        return Ok(());
    }
    say("\n      Move       Black's win rate  Verdict")?;
    for made in moves {
        let Reviewed { number, mover, played, .. } = made;
        let rate = percent(for_black(made.score, *mover));
        say(format_args!(
            "{number:>4}  {} {played:<4} {rate:>16}  {}",
            mover.title(),
            words(made)
        ))?;
    }
    say(format_args!("\nBlack's win rate, with ? under each fault\n{}\n", graph::draw(moves)))?;
    Colour::BOTH.into_iter().try_for_each(|colour| say(tally(record, colour, moves)))
}

/// The verdict as a person reads it, with the better move where it is worth knowing.
fn words(made: &Reviewed) -> String {
    let verdict = made.verdict.name().replace('-', " ");
    let verdict = match made.remark.map(|remark| (remark, remark.name().replace('-', " "))) {
        None => verdict,
        Some((Remark::OpeningStone | Remark::Forced | Remark::AlreadyLost, remark)) => {
            return remark;
        }
        Some((Remark::SlowerWin, remark)) => remark,
        Some((Remark::Foul, remark)) if made.verdict.blames() => format!("{verdict}, a {remark}"),
        Some((Remark::Foul, remark)) => return format!("{remark}, already lost"),
    };
    let Some(line) = &made.better else { return verdict };
    let outcome = match line.score.mate() {
        Some(plies) if plies > 0 => format!("wins ({})", line.score),
        _ => format!("gives {}", percent(for_black(line.score, made.mover))),
    };
    format!("{verdict}; {} {outcome}", line.moves[0])
}

/// One player's faults, by kind.
fn tally(record: &Record, colour: Colour, moves: &[Reviewed]) -> String {
    let kinds = [
        (Verdict::Inaccuracy, "inaccuracies"),
        (Verdict::Mistake, "mistakes"),
        (Verdict::Blunder, "blunders"),
        (Verdict::MissedWin, "missed wins"),
    ];
    let counts = kinds.map(|(verdict, label)| {
        let faults = moves.iter().filter(|made| (made.mover, made.verdict) == (colour, verdict));
        format!("{label} {}", faults.count())
    });
    let player = match record.name(colour) {
        "" => colour.title().to_owned(),
        name => format!("{} ({})", colour.title(), printable(name)),
    };
    format!("{player}: {}", counts.join(", "))
}

fn json(end: &Position, moves: &[Reviewed]) -> Value {
    let entry = |made: &Reviewed| {
        json!({
            "number": made.number,
            "colour": made.mover.to_string(),
            "move": made.played.to_string(),
            "win_rate": made.win_rate(),
            "best": made.best().to_string(),
            "best_win_rate": for_black(made.best_score(), made.mover).win_rate(),
            "best_line": made.better.as_ref().map(|line| names(&line.moves)),
            "verdict": made.verdict.name(),
            "remark": made.remark.map(Remark::name),
        })
    };
    json!({
        "rule": end.rule().name(),
        "complete": moves.len() == end.moves().len(),
        "moves": moves.iter().map(entry).collect::<Value>(),
    })
}
