//! `fivefold selfplay`: games to train on.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result};
use serde_json::json;

use super::console::{parse_count, progress_bar, say, say_json, stop_on_interrupt};
use super::setup::{JobArgs, WeightsArgs};
use crate::game::{Rule, Size};
use crate::store::Shard;
use crate::train::{Conditions, SelfPlay, Tally};

/// Play the engine against itself, and keep the games and scores for training
///
/// After Ctrl-C or a kill, the same command goes on where it stopped.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  fivefold selfplay --games 10000 --nodes 5000 --out first.games"
)]
pub(super) struct Args {
    /// The file to add the games to
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The number of games, over all shards
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = parse_count::<u64>)]
    games: u64,
    /// Nodes for each move
    #[arg(long, value_name = "N", default_value_t = 5000, value_parser = parse_count::<u64>)]
    nodes: u64,
    /// The rule, by name or Gomocup number
    #[arg(long, default_value_t)]
    rule: Rule,
    /// Board sizes, of which each game takes one at random
    #[arg(long, value_name = "SIZE,...", value_delimiter = ',', default_value = "15")]
    size: Vec<Size>,
    /// Runs with different seeds play different games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Play only this slice of the games
    #[arg(long, value_name = "I/N", default_value_t = Shard::WHOLE)]
    shard: Shard,
    #[command(flatten)]
    jobs: JobArgs,
    #[command(flatten)]
    weights: WeightsArgs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Result<ExitCode> {
    let Args { games, nodes, rule, seed, shard, .. } = *args;
    let settings = SelfPlay {
        conditions: Conditions { rule, sizes: args.size.clone(), nodes, seed },
        games,
        shard,
        weights: args.weights.read()?,
    };
    let stop = stop_on_interrupt()?;
    let bar = progress_bar(shard.share_of(games));
    let report = |tally: Tally| {
        bar.set_position(tally.games);
        bar.set_message(format!("{} positions", tally.positions));
    };
    let began = Instant::now();
    let tally = args.jobs.run(|| settings.run(&args.out, &stop, &report))?;
    bar.finish_and_clear();
    let Tally { games, positions, nodes } =
        tally.with_context(|| format!("cannot add games to {}", args.out.display()))?;
    let speed = (nodes as f64 / began.elapsed().as_secs_f64()) as u64;
    if args.json {
        say_json(&json!({ "games": games, "positions": positions, "nodes_per_second": speed }))?;
    } else {
        let file = args.out.display();
        say(format_args!(
            "{file} holds {games} games and {positions} positions; {speed} nodes a second"
        ))?;
    }
    Ok(ExitCode::SUCCESS)
}
