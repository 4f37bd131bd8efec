//! `fivefold bench`: a fixed search whose node count is the same on every machine.

use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use serde_json::json;

use super::console::{say, say_json};
use crate::engine::{Engine, Limits};
use crate::game::{Position, Rule, Size};

/// Starts and middle games, under every rule.
const POSITIONS: [(Rule, u8, &str); 10] = [
    (Rule::Standard, 15, "c3e4g3"),
    (Rule::Standard, 15, "h8h9h12g8"),
    (Rule::Standard, 15, "m13l11j12k10n9"),
    (Rule::Standard, 15, "d6e8b9f6g7e7e9f8"),
    (Rule::Standard, 15, "h2g4k3i5h6h4i4j5"),
    (Rule::Freestyle, 15, "b8d9c12e7"),
    (Rule::Freestyle, 20, "q4p6s7o5n7"),
    (Rule::Renju, 15, "h8i9f6g9"),
    (Rule::Caro, 15, "h8i8k6h9"),
    (Rule::CaroFreestyle, 15, "e5f6h4g5"),
];

/// Search fixed positions on one thread, and print the node count and the speed
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fivefold bench --json")]
pub(super) struct Args {
    /// The depth of each search
    #[arg(long, value_name = "N", default_value_t = 16)]
    depth: u32,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Result<ExitCode> {
    let mut engine = Engine::new();
    let (mut nodes, mut time) = (0, Duration::ZERO);
    for (rule, side, moves) in POSITIONS {
        let position = Position::from_text(rule, Size::new(side, side)?, moves)?;
        // The first search under a rule builds its tables, which is not what is measured.
        engine.analyse(&position, &Limits::new().depth(1), |_| {})?;
        let found = engine.analyse(&position, &Limits::new().depth(args.depth), |_| {})?;
        nodes += found.nodes;
        time += found.time;
    }
    let speed = (nodes as f64 / time.as_secs_f64()) as u64;
    if args.json {
        say_json(&json!({ "nodes": nodes, "nodes_per_second": speed }))?;
    } else {
        say(format_args!("{nodes} nodes, {speed} nodes a second"))?;
    }
    Ok(ExitCode::SUCCESS)
}
