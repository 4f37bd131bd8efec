//! `fivefold solve`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use indicatif::HumanCount;

use super::board::{board, heading, proof_line};
use super::console::{parse_count, parse_time, say};
use super::input::PositionArgs;
use super::search::live;
use super::terminal::Terminal;
use crate::api::Effort;
use crate::api::solve::{Solve, Solved, SolverWork};
use crate::threat::Answer;

/// Look for a forced win by fours and threes, and prove it
///
/// The answer is for the side to move: win, none (no win by such threats, though a quiet move may
/// still win) or unknown (a limit or Ctrl-C came first). Every win is checked against every legal
/// defence before it is announced.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  fivefold solve h8a1i9o1j8a15 --proof win.proof\n  \
                        fivefold solve game.psq --ply 30 --vcf --proof win.sgf")]
pub(super) struct Args {
    #[command(flatten)]
    input: PositionArgs,
    /// Attack with fours only
    #[arg(long)]
    vcf: bool,
    /// Give up after this long [default: 10s, unless --nodes is given]
    #[arg(long, value_name = "T", value_parser = parse_time)]
    time: Option<Duration>,
    /// Give up after about this many nodes
    #[arg(long, value_name = "N", value_parser = parse_count::<u64>)]
    nodes: Option<u64>,
    /// Write the proof of a win: for `fivefold verify`, or as SGF if the name ends in .sgf
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// Replace the input even if some of what it holds is lost
    #[arg(long, requires = "proof")]
    force: bool,
    /// Add the proof of a win to the JSON, as a tree of about this many moves at most
    #[arg(long, value_name = "N", value_parser = parse_count::<usize>, requires = "json")]
    variations: Option<usize>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Result<ExitCode> {
    let request = Solve {
        input: args.input.input()?,
        effort: Effort::new(args.time, args.nodes),
        vcf: Some(args.vcf),
        proof: args.proof.clone(),
        force: Some(args.force),
        variations: args.variations,
    };
    let progress = live(|work: &SolverWork| format!("{} nodes", HumanCount(work.nodes)));
    Terminal::new(None).answer(request, args.json, progress, |solved| say(report(args, solved)))
}

fn report(args: &Args, Solved { position, answer, work, .. }: &Solved) -> String {
    let side = position.to_move().title();
    let means = if args.vcf { "fours" } else { "fours and threes" };
    let undecided = |verdict| format!("{}\n{}\n{verdict}", heading(position), board(position, &[]));
    let text = match answer {
        Answer::Win(proof) => proof_line(proof, "win"),
        Answer::None => undecided(format!("none: {side} has no win by {means} alone")),
        Answer::Unknown => {
            undecided(format!("unknown: the search for {side}'s win by {means} was cut short"))
        }
    };
    format!("{text}\nSearched {} nodes in {} ms", HumanCount(work.nodes), work.time_ms)
}
