//! `fivefold verify`: the check of a proof file.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::board::{board, heading, proof_line};
use super::console::{Closed, printable, say, say_json};
use crate::proof::{Flaw, MAX_BYTES, Proof};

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
    let name = printable(&args.file.to_string_lossy());
    let proof = read(&args.file).with_context(|| format!("cannot read {name}"))?;
    let flaw = proof.check().err();
    let shown = if args.json {
        say_json(&Json { valid: flaw.is_none(), flaw: flaw.as_ref().map(Flaw::to_string) })
    } else {
        say(report(&proof, flaw.as_ref()))
    };
    match shown {
        // A closed pipe must not turn a failed check into a success.
        Err(error) if !error.is::<Closed>() => Err(error),
        _ => Ok(ExitCode::from(u8::from(flaw.is_some()))),
    }
}

fn read(path: &Path) -> Result<Proof> {
    let source: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= MAX_BYTES, "a proof file has at most {} MiB", MAX_BYTES >> 20);
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(
        !text.trim_start().starts_with("(;"),
        "SGF is for people to read; give `fivefold solve --proof` a name that does not end in .sgf"
    );
    Ok(text.parse()?)
}

fn report(proof: &Proof, flaw: Option<&Flaw>) -> String {
    let start = proof.start();
    match flaw {
        None => format!("{}\nNodes checked: {}", proof_line(proof, "valid"), proof.node_count()),
        Some(flaw) => format!("{}\n{}\ninvalid: {flaw}", heading(start), board(start, &flaw.line)),
    }
}
