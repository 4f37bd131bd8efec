//! `fivefold tune`: the search's parameters, by SPSA.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};

use super::console::{parse_positive_count, progress_bar, say, say_json, stop_on_interrupt};
use super::setup::{JobArgs, WeightsArgs};
use super::train::read_games;
use crate::game::Rule;
use crate::search::Tuning;
use crate::store::write_atomically;
use crate::train::Dataset;
use crate::train::spsa::{Estimate, Spsa};

/// How many steps a kill can lose.
const SAVE_EVERY: u64 = 500;

/// Tune the search's parameters on positions from self-play or by games, and print them for search/tuning.rs
///
/// After Ctrl-C or a kill, the same command goes on. Accept the result only by a match.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fivefold tune --play standard --out tuned.json --steps 40k")]
pub(super) struct Args {
    /// Files from `fivefold selfplay`, all of one rule
    #[arg(required_unless_present = "play", value_name = "GAMES")]
    games: Vec<PathBuf>,
    /// Tune by pairs of games under this rule instead
    #[arg(long, value_name = "RULE", conflicts_with_all = ["games", "positions"])]
    play: Option<Rule>,
    /// The file that holds the parameters so far
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Pairs of searches, or of games
    #[arg(long, value_name = "N", default_value = "120k", value_parser = parse_positive_count::<u64>)]
    steps: u64,
    /// About the nodes of each search
    #[arg(long, value_name = "N", default_value = "2500", value_parser = parse_positive_count::<u32>)]
    nodes: u32,
    /// The most positions to use
    #[arg(long, value_name = "N", default_value = "15k", value_parser = parse_positive_count::<usize>)]
    positions: usize,
    /// Parameters to leave as they are
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    freeze: Vec<String>,
    #[command(flatten)]
    jobs: JobArgs,
    #[command(flatten)]
    weights: WeightsArgs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Result<ExitCode> {
    let Args { steps, positions, ref out, .. } = *args;
    let read = || anyhow::Ok(serde_json::from_slice(&std::fs::read(out)?)?);
    let begun: Estimate = if out.exists() {
        read().with_context(|| format!("{} holds no tuned parameters", out.display()))?
    } else {
        Estimate::default()
    };
    for name in args.freeze.iter().chain(begun.parameters.keys()) {
        let is_known = Tuning::default().parameters().iter().any(|(known, ..)| known == name);
        ensure!(is_known, "there is no parameter {name:?}");
    }
    let save = |estimate: &Estimate| {
        write_atomically(out, &serde_json::to_vec_pretty(estimate)?)
            .with_context(|| format!("cannot write {}", out.display()))
    };
    save(&begun)?;
    let (frozen, weights) = (args.freeze.clone(), args.weights.read()?);
    let spsa = Spsa { steps, nodes: args.nodes.into(), positions, frozen, weights };
    let (games, stop, bar) =
        (read_games(&args.games, Dataset::default())?, stop_on_interrupt()?, progress_bar(steps));
    let report = |estimate: &Estimate| {
        bar.set_position(estimate.steps);
        if estimate.steps.is_multiple_of(SAVE_EVERY) {
            // The last save reports a failure that lasts.
            let _ = save(estimate);
        }
    };
    let estimate = args.jobs.run(|| match args.play {
        Some(rule) => Ok(spsa.by_games(rule, begun, &stop, &report)),
        None => spsa.by_positions(&games, begun, &stop, &report),
    })??;
    bar.finish_and_clear();
    save(&estimate)?;
    if args.json {
        say_json(&estimate)?;
    } else {
        for (name, value, step) in estimate.tuning().parameters() {
            say(format_args!("{name} = {value}, {step};"))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
