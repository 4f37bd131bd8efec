//! `fivefold show`, and the drawing of a position that other commands share.

mod board;

use std::process::ExitCode;

use anyhow::Result;
use serde::Serialize;

pub(super) use board::{board, heading};

use super::console::{say, say_json};
use super::input::PositionArgs;
use crate::game::{Colour, Outcome, Point, Position, join};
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

#[derive(Serialize)]
struct Json<'a> {
    rule: &'static str,
    width: u8,
    height: u8,
    moves: Vec<String>,
    to_move: String,
    result: String,
    forbidden: Vec<String>,
    setup: Sides<Vec<String>>,
    players: Sides<&'a str>,
}

#[derive(Serialize)]
struct Sides<T> {
    black: T,
    white: T,
}

impl<T> Sides<T> {
    fn new(of: impl Fn(Colour) -> T) -> Self {
        Self { black: of(Colour::Black), white: of(Colour::White) }
    }
}

pub(super) fn run(args: &Args) -> Result<ExitCode> {
    let record = args.input.record()?;
    let position = record.position()?;
    if args.json {
        say_json(&json(&record, &position))?;
    } else {
        say(board::heading_with(&position, record.result()))?;
        say(board(&position, &[]))?;
        for (label, text) in details(&record, &position) {
            if !text.is_empty() {
                say(format_args!("{label}: {}", join(text.lines().map(printable), "\n  ")))?;
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// Text from a file or a program, on one line and with nothing that could steer a terminal.
pub(super) fn printable(text: &str) -> String {
    let reorders = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(['\t', '\n'], " ").replace(|c: char| c.is_control() || reorders(c), "")
}

fn forbidden(position: &Position) -> Vec<Point> {
    if position.outcome().is_none() { position.forbidden() } else { Vec::new() }
}

fn json<'a>(record: &'a Record, position: &Position) -> Json<'a> {
    let setup = |colour| {
        let stones = position.setup().iter().filter(|stone| stone.1 == colour);
        stones.map(|stone| stone.0.to_string()).collect()
    };
    Json {
        rule: position.rule().name(),
        width: position.size().width(),
        height: position.size().height(),
        moves: position.moves().iter().map(ToString::to_string).collect(),
        to_move: position.to_move().to_string(),
        result: record
            .result()
            .map_or_else(|| "unfinished".to_owned(), |result| result.to_string()),
        forbidden: forbidden(position).iter().map(ToString::to_string).collect(),
        setup: Sides::new(setup),
        players: Sides::new(|colour| record.name(colour)),
    }
}

/// Labelled facts, of which the empty ones are not shown.
fn details(record: &Record, position: &Position) -> [(&'static str, String); 9] {
    let last = record.main_line().last().unwrap_or(NodeId::ROOT);
    let names = Colour::BOTH.map(|colour| record.name(colour));
    let if_so = |holds: bool, text: &str| if holds { text.to_owned() } else { String::new() };
    [
        ("Black", record.name(Colour::Black).to_owned()),
        ("White", record.name(Colour::White).to_owned()),
        ("Opening", record.procedure().map(|opening| opening.describe(names)).unwrap_or_default()),
        ("Moves", join(position.moves(), " ")),
        ("Forbidden", join(forbidden(position), " ")),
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
        Some(_) if position.winning_row().is_empty() => "a forbidden move",
        Some(_) => "a winning row",
    }
}
