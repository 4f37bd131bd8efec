//! `fivefold verify`: the check of a proof file.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use indicatif::HumanCount;
use serde::Serialize;

use super::board::{board, heading, proof_line};
use super::console::{Closed, printable, say, say_json};
use super::search::live;
use crate::engine::MAX_THREADS;
use crate::proof::{Checked, Flaw, MAX_BYTES, Proof};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// Check a proof against every legal defence
///
/// The check uses the rules alone, and none of the engine. The status is 0 for a valid proof, 1 for
/// an invalid one and 2 for a file that cannot be read.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fivefold solve h8a1i9o1j8a15 --proof win.proof\n  \
                        fivefold verify win.proof")]
pub(super) struct Args {
    /// A file written by `fivefold solve --proof`, or - for standard input
    file: PathBuf,
    /// Threads to check on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS as i64))]
    threads: Option<u16>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Json {
    valid: bool,
    flaw: Option<String>,
}

pub(super) fn run(args: &Args) -> Result<ExitCode> {
    let proof = read(&args.file)?;
    let checked = check(&proof, args.threads);
    let flaw = checked.as_ref().err();
    let shown = if args.json {
        say_json(&Json { valid: flaw.is_none(), flaw: flaw.map(Flaw::to_string) })
    } else {
        say(report(&proof, &checked))
    };
    match shown {
        // A closed pipe must not turn a failed check into a success.
        Err(error) if !error.is::<Closed>() => Err(error),
        _ => Ok(ExitCode::from(u8::from(flaw.is_some()))),
    }
}

pub(super) fn read(path: &Path) -> Result<Proof> {
    parse(path).with_context(|| format!("cannot read {}", printable(&path.to_string_lossy())))
}

fn parse(path: &Path) -> Result<Proof> {
    let too_large = || format!("a proof file has at most {} MiB", MAX_BYTES >> 20);
    ensure!(!path.metadata().is_ok_and(|file| file.len() > MAX_BYTES as u64), too_large());
    let source: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= MAX_BYTES, too_large());
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(
        !text.trim_start().starts_with("(;"),
        "SGF is for people to read; give `fivefold solve --proof` a name that does not end in .sgf"
    );
    Ok(text.parse()?)
}

/// Shows its progress on a terminal.
pub(super) fn check(proof: &Proof, threads: Option<u16>) -> Result<Checked, Flaw> {
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    let mut show = live(|Checked { positions, part }| {
        format!("{} positions, about {:.0}% of the lines", HumanCount(*positions), 100.0 * part)
    });
    let mut next_report = Instant::now() + PROGRESS_INTERVAL;
    proof.check_until(threads.map_or_else(cores, usize::from), |checked| {
        if Instant::now() >= next_report {
            next_report = Instant::now() + PROGRESS_INTERVAL;
            show(checked);
        }
        false
    })
}

fn report(proof: &Proof, checked: &Result<Checked, Flaw>) -> String {
    let start = proof.start();
    match checked {
        Ok(Checked { positions, .. }) => format!(
            "{}\nNodes checked: {}\nPositions played: {positions}",
            proof_line(proof, "valid"),
            proof.node_count()
        ),
        Err(flaw) => {
            // The numbers on the board take turns, which they stop doing at a pass.
            let line: Vec<_> = flaw.line.iter().map_while(|made| made.point()).collect();
            format!("{}\n{}\ninvalid: {flaw}", heading(start), board(start, &line))
        }
    }
}
