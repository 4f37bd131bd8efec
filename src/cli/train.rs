//! `fivefold train`: a network from self-play games.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::console::{progress_bar, say, say_json, stop_on_interrupt};
use super::setup::{JobArgs, read_model};
use crate::eval::Weights;
use crate::eval::model::Model;
use crate::game::Rule;
use crate::search::Stop;
use crate::store::Output;
use crate::train::{Dataset, Loss, Trainer};

/// Fit a network to self-play games, and write a weight file for --weights
///
/// The file is written after every epoch and on Ctrl-C, so --from can go on from it.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  fivefold train first.games second.games --from shipped --out new.weights"
)]
pub(super) struct Args {
    /// Files from `fivefold selfplay`, all of one rule unless --mix-rules is given
    #[arg(required = true, value_name = "GAMES")]
    games: Vec<PathBuf>,
    /// The weight file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The weights to start from: `random`, `shipped` or a file
    #[arg(long, value_name = "WEIGHTS", default_value = "random")]
    from: PathBuf,
    /// Teach one network the games of several rules; `--from shipped` goes by the first file
    #[arg(long)]
    mix_rules: bool,
    /// Passes over the games
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u16).range(1..))]
    epochs: u16,
    /// The highest learning rate
    #[arg(long, default_value_t = 0.008)]
    rate: f32,
    /// Fixes the random start and the order of the games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    jobs: JobArgs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Result<ExitCode> {
    ensure!(args.rate > 0.0 && args.rate <= 0.1, "--rate must be above 0 and at most 0.1");
    if args.out.is_file() {
        read_model(&args.out).context("--out would replace a file that holds no weights")?;
    }
    let output = Output::new(&args.out, &args.games, false)
        .with_context(|| format!("cannot write {}", args.out.display()))?;
    let stop = stop_on_interrupt()?;
    args.jobs.run(|| train(args, &output, &stop))??;
    Ok(ExitCode::SUCCESS)
}

fn train(args: &Args, output: &Output, stop: &Stop) -> Result<()> {
    let empty = if args.mix_rules { Dataset::mixed() } else { Dataset::default() };
    let dataset = read_games(&args.games, empty)?;
    ensure!(dataset.games() > 0, "the files hold no positions to train on");
    let start = starting_weights(&args.from, dataset.rule())?;
    let bar = progress_bar(dataset.games() as u64 * u64::from(args.epochs));
    let mut trainer = Trainer::new(dataset, start, args.epochs.into(), args.rate, args.seed);
    let (mut positions, mut held_out, mut seen) = (0, 0, 0);
    let (began, mut epochs) = (Instant::now(), Vec::new());
    for epoch in (1..=args.epochs).take_while(|_| !stop.is_stopped()) {
        let training = trainer.epoch(stop, &|seen| bar.set_position(seen as u64));
        let test = Some(trainer.held_out_loss()).filter(|loss| loss.samples() > 0);
        positions = positions.max(training.samples());
        held_out = test.map_or(0, |loss| loss.samples());
        seen += training.samples();
        output
            .write(&trainer.model().to_bytes(), |_| false)
            .with_context(|| format!("cannot write {}", args.out.display()))?;
        let figures = |loss: &Loss| json!({ "value": loss.value(), "policy": loss.policy(), "accuracy": loss.accuracy() });
        epochs.push(
            json!({ "training": figures(&training), "held_out": test.as_ref().map(figures) }),
        );
        if !args.json {
            let test = test.as_ref().map_or("none".to_owned(), describe);
            let line = format!("epoch {epoch}: {}; held out: {test}", describe(&training));
            // The work goes on when its reader has gone.
            drop(bar.suspend(|| say(line)));
        }
    }
    let speed = (seen as f64 / began.elapsed().as_secs_f64()) as u64;
    bar.finish_and_clear();
    if args.json {
        say_json(
            &json!({ "positions": positions, "held_out": held_out, "positions_per_second": speed, "epochs": epochs }),
        )
    } else {
        say(format_args!(
            "{positions} positions and {held_out} held out; {speed} positions a second"
        ))
    }
}

pub(super) fn read_games(paths: &[PathBuf], mut dataset: Dataset) -> Result<Dataset> {
    for path in paths {
        dataset.add_file(path).with_context(|| format!("cannot train on {}", path.display()))?;
    }
    Ok(dataset)
}

fn starting_weights(from: &Path, rule: Rule) -> Result<Option<Model>> {
    Ok(match from.to_str() {
        Some("random") => None,
        Some("shipped") => Some(Weights::shipped(rule).model().clone()),
        _ => Some(read_model(from)?),
    })
}

fn describe(loss: &Loss) -> String {
    format!(
        "value {:.4}, policy {:.3} ({:.1}% right)",
        loss.value(),
        loss.policy(),
        100.0 * loss.accuracy()
    )
}
