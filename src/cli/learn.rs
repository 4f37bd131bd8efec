//! `fivefold learn`: self-play, training and matches, unattended.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use rand::{Rng, SeedableRng};
use serde_json::json;

use super::console::{
    note, parse_positive_count, parse_time, progress_bar, say, say_json, stop_on_interrupt,
};
use super::setup::{JobArgs, read_model};
use crate::eval::Weights;
use crate::game::{Random, Rule, Size};
use crate::train::learn::{Event, Folder, Generation, Learning};

/// Improve a network unattended: self-play, training and a match, generation after generation
///
/// The best network is always DIR/best.weights. Files from `fivefold selfplay` that are put in
/// DIR/games are learnt from too. After Ctrl-C or a kill, the same command goes on.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fivefold learn --out renju-run --rule renju --time 8h")]
pub(super) struct Args {
    /// The folder for the games, the networks and the log
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The rule, by name or Gomocup number [default: the folder's, or standard]
    #[arg(long)]
    rule: Option<Rule>,
    /// About how long to run; the last generation is shortened to fit [default: until Ctrl-C]
    #[arg(long, value_name = "T", value_parser = parse_time)]
    time: Option<Duration>,
    /// Stop when the folder has this many generations
    #[arg(long, value_name = "N")]
    generations: Option<usize>,
    /// Self-play games for each generation
    #[arg(long, value_name = "N", default_value = "20k", value_parser = parse_positive_count::<u64>)]
    games: u64,
    /// Nodes for each move, in self-play and matches
    #[arg(long, value_name = "N", default_value = "2000", value_parser = parse_positive_count::<u64>)]
    nodes: u64,
    /// Train on the newest files of games, until they hold this many positions
    #[arg(long, value_name = "N", default_value = "20M", value_parser = parse_positive_count::<u64>)]
    window: u64,
    /// Board sizes, of which each game takes one at random
    #[arg(long, value_name = "SIZE,...", value_delimiter = ',', default_value = "15")]
    size: Vec<Size>,
    /// The network that a new folder starts from [default: the shipped one]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Fixes the games of a new folder [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    jobs: JobArgs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

const HEADING: &str = "generation    games   positions    hours         Elo";

pub(super) fn run(args: &Args) -> Result<ExitCode> {
    let learning = Learning {
        sizes: args.size.clone(),
        nodes: args.nodes,
        games: args.games,
        window: args.window,
        generations: args.generations,
        deadline: args.time.and_then(|time| Instant::now().checked_add(time)),
    };
    let stop = stop_on_interrupt()?;
    let from = args.from.as_deref().map(read_model).transpose()?;
    let start = |rule| from.unwrap_or_else(|| Weights::shipped(rule).model().clone());
    let seed = args.seed.unwrap_or_else(|| random_seed().into());
    let context = || format!("cannot learn in {}", args.out.display());
    let mut folder = Folder::open(&args.out, args.rule, seed, start).with_context(context)?;

    let bar = progress_bar(0);
    // The work goes on when its reader has gone.
    let print = |line: &str| drop(bar.suspend(|| (!args.json).then(|| say(line))));
    print(HEADING);
    for generation in &folder.generations {
        print(&row(generation));
    }
    let report = |event: Event<'_>| match event {
        Event::Progress { generation, phase, done, total } => {
            if done < bar.position() {
                bar.reset();
            }
            bar.set_length(total);
            bar.set_position(done);
            bar.set_message(format!("generation {generation}: {phase}"));
        }
        Event::Skipped(path, error) => {
            bar.suspend(|| note(format_args!("skipping {}: {error}", path.display())));
        }
        Event::Finished(generation) => print(&row(generation)),
    };
    let ended = args.jobs.run(|| learning.run(&mut folder, &stop, &report))?;
    bar.finish_and_clear();
    ended.with_context(context)?;
    let best = folder.best_path().display().to_string();
    if args.json {
        say_json(&json!({ "generations": folder.generations, "weights": best }))?;
    } else {
        say(format_args!("The best network is {best}"))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Two machines that run the same command must not play the same games.
fn random_seed() -> u32 {
    Random::from_os_rng().random()
}

fn row(generation: &Generation) -> String {
    let Generation { number, games, positions, hours, elo, elo_error, accepted, .. } = generation;
    let elo = format!("{elo:+.0} ± {elo_error:.0}");
    let verdict = if *accepted { "accepted" } else { "rejected" };
    format!("{number:>10} {games:>8} {positions:>11} {hours:>8.2} {elo:>11}  {verdict}")
}
