//! `fivefold show`.

use std::process::ExitCode;

use anyhow::Result;

use super::board::{board, heading_with};
use super::console::{printable, say};
use super::input::PositionArgs;
use super::terminal::Terminal;
use crate::api::show::{Show, Shown};
use crate::game::{Colour, Outcome, Position, join};
use crate::record::{NodeId, Record};

/// Draw a position or a game
///
/// X is Black and O is White. The last move is in ( ), a winning row in [ ], and ! marks a point
/// that renju forbids.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  fivefold show h8i9j7\n  fivefold show game.psq --ply 12 --json"
)]
pub(super) struct Args {
    #[command(flatten)]
    input: PositionArgs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Result<ExitCode> {
    Terminal::new(None).answer(Show { input: args.input.input()? }, args.json, drop, print)
}

fn print(shown: &Shown) -> Result<()> {
    say(heading_with(&shown.position, shown.record.result()))?;
    say(board(&shown.position, &[]))?;
    for (label, text) in details(shown).into_iter().filter(|detail| !detail.1.is_empty()) {
        say(format_args!("{label}: {}", join(text.lines().map(printable), "\n  ")))?;
    }
    Ok(())
}

/// Labelled facts, of which the empty ones are not shown.
fn details(Shown { record, position, forbidden, .. }: &Shown) -> [(&'static str, String); 9] {
    let last = record.main_line().last().unwrap_or(NodeId::ROOT);
    let names = Colour::BOTH.map(|colour| record.name(colour));
    let if_so = |holds: bool, text: &str| if holds { text.to_owned() } else { String::new() };
    [
        ("Black", record.name(Colour::Black).to_owned()),
        ("White", record.name(Colour::White).to_owned()),
        ("Opening", record.procedure().map(|opening| opening.describe(names)).unwrap_or_default()),
        ("Moves", join(position.moves(), " ")),
        ("Forbidden", join(forbidden, " ")),
        ("Ended by", ending(record, position).to_owned()),
        ("Comment", record.comment(last)),
        ("Variations", if_so(record.has_variations(), "not shown; this is the main line")),
        ("Rule", if_so(record.rule_is_assumed, "assumed; --rule sets another")),
    ]
}

fn ending<'a>(record: &'a Record, position: &Position) -> &'a str {
    match position.outcome() {
        _ if record.result().is_none() || !record.reason().is_empty() => record.reason(),
        None => "a ruling in the file, not on the board",
        Some(Outcome::Draw) => "no legal move",
        Some(Outcome::Win(winner))
            if winner != position.to_move() && position.winning_row().is_empty() =>
        {
            "a four that only a forbidden move could stop"
        }
        Some(_) if position.winning_row().is_empty() => "a forbidden move",
        Some(_) => "a winning row",
    }
}
