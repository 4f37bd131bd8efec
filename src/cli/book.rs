//! `fivefold book`: build and check lists of level openings.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use serde_json::json;

use super::console::{parse_count, progress_bar, say, say_json, stop_on_interrupt};
use super::setup::{JobArgs, WeightsArgs};
use crate::api::read_file;
use crate::game::{Position, Rule, Size, join};
use crate::record::{Overrides, read_openings};
use crate::search::{Score, Stop};
use crate::train::{BookBuilder, Judge, Sieve};

/// Build or check a list of level openings: a book for --book, or starts for a match
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  fivefold book build mine.txt --count 20\n  fivefold book check mine.txt"
)]
pub(super) struct Args {
    #[command(subcommand)]
    task: Task,
}

#[derive(clap::Subcommand)]
enum Task {
    Build(BuildArgs),
    Check(CheckArgs),
}

/// Find level openings and add them to a file
///
/// After Ctrl-C or a kill, the same command goes on where it stopped.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  fivefold book build starts.txt --stones 3-8 --count 200 --rule renju"
)]
struct BuildArgs {
    #[command(flatten)]
    list: ListArgs,
    /// The number of openings
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = parse_count::<usize>)]
    count: usize,
    /// Stones in each opening, up to 12; a book needs 3
    #[arg(long, value_name = "N|LOW-HIGH", default_value = "3", value_parser = parse_range)]
    stones: [u8; 2],
    /// The greatest score, for either side, that counts as level
    #[arg(long, value_name = "SCORE", default_value_t = 60)]
    margin: u16,
    /// Keep only openings with at most this many good replies
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=50))]
    replies: Option<u8>,
    /// Keep only openings from which at most this many of eight quick games are drawn
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(..=8))]
    draws: Option<u8>,
    /// Runs with different seeds try different openings
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

/// Search each opening in a file; the status is 1 if any is not level
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fivefold book check openings/swap2-book.txt --nodes 5000000")]
struct CheckArgs {
    #[command(flatten)]
    list: ListArgs,
    /// The greatest score that counts as level; 162 is 40% to 60%
    #[arg(long, value_name = "SCORE", default_value_t = 162)]
    margin: u16,
}

#[derive(clap::Args)]
struct ListArgs {
    /// The list, one opening to a line
    file: PathBuf,
    /// The rule, by name or Gomocup number [default: the list's, or standard]
    #[arg(long)]
    rule: Option<Rule>,
    /// The board, such as 15 or 20x15 [default: the list's, or 15]
    #[arg(long)]
    size: Option<Size>,
    /// Nodes for the search that judges an opening
    #[arg(long, value_name = "N", default_value = "1M", value_parser = parse_count::<u64>)]
    nodes: u64,
    #[command(flatten)]
    jobs: JobArgs,
    #[command(flatten)]
    weights: WeightsArgs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Result<ExitCode> {
    let is_whole = match &args.task {
        Task::Build(args) => build(args)?,
        Task::Check(args) => check(args)?,
    };
    Ok(if is_whole { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn build(args: &BuildArgs) -> Result<bool> {
    let ListArgs { ref file, rule, size, nodes, ref jobs, ref weights, json } = args.list;
    let builder = BookBuilder {
        rule: rule.unwrap_or_default(),
        size: size.unwrap_or_default(),
        stones: args.stones,
        sieve: Sieve {
            nodes,
            margin: args.margin.into(),
            replies: args.replies,
            draws: args.draws,
        },
        seed: args.seed,
        weights: weights.read()?,
    };
    let (stop, bar) = (stop_on_interrupt()?, progress_bar(args.count as u64));
    let found =
        jobs.run(|| builder.run(file, args.count, &stop, &|found| bar.set_position(found as u64)))?;
    bar.finish_and_clear();
    let found = found.with_context(|| format!("cannot add openings to {}", file.display()))?;
    if json {
        say_json(&json!({ "openings": found }))?;
    } else {
        say(format_args!("{} holds {found} of {} openings", file.display(), args.count))?;
    }
    Ok(found >= args.count)
}

fn check(args: &CheckArgs) -> Result<bool> {
    let ListArgs { ref file, rule, size, nodes, ref jobs, ref weights, json } = args.list;
    let overrides = Overrides { rule, size, ..Overrides::default() };
    let read = || anyhow::Ok(read_openings(&read_file(file.as_os_str())?, overrides)?);
    let list = read().with_context(|| format!("cannot read {}", file.display()))?;
    let openings: Vec<Position> = list.positions().collect();
    ensure!(!openings.is_empty(), "{} holds no openings", file.display());
    let bar = progress_bar(openings.len() as u64);
    let weights = weights.read()?;
    let stop = &Stop::new();
    let judge = || Judge::new(weights.clone(), stop);
    let verdict = |judge: &mut Judge<'_>, opening: &Position| {
        bar.inc(1);
        let moves = join(opening.moves(), "");
        let score = judge.black_score(opening, nodes);
        score.with_context(|| format!("{moves} is a finished game")).map(|score| (moves, score))
    };
    let judged: Result<Vec<_>> =
        jobs.run(|| openings.par_iter().map_init(judge, verdict).collect())?;
    bar.finish_and_clear();
    let judged = judged?;
    let is_level = |score: Score| score.value().abs() <= args.margin.into();
    let level = judged.iter().filter(|(_, score)| is_level(*score)).count();
    if json {
        let row = |(moves, score): &(String, Score)| json!({ "moves": moves, "score": score.value(), "win_rate": score.win_rate() });
        say_json(
            &json!({ "level": level, "openings": judged.iter().map(row).collect::<Vec<_>>() }),
        )?;
    } else {
        for (moves, score) in &judged {
            let remark = if is_level(*score) { "" } else { "  not level" };
            say(format_args!(
                "{moves:<24} {score:>6}  Black {:.1}%{remark}",
                100.0 * score.win_rate()
            ))?;
        }
        say(format_args!("{level} of {} openings are level", judged.len()))?;
    }
    Ok(level == judged.len())
}

fn parse_range(text: &str) -> Result<[u8; 2], &'static str> {
    let (low, high) = text.split_once('-').unwrap_or((text, text));
    match (low.parse(), high.parse()) {
        (Ok(low @ 1..), Ok(high @ ..=12)) if low <= high => Ok([low, high]),
        _ => Err("write a number from 1 to 12, or a range such as 3-8"),
    }
}
