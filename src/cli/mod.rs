//! The `fivefold` program: its arguments, and what it prints.

mod console;
mod convert;
mod input;
mod matches;
mod show;
mod solve;
mod verify;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// A Gomoku, renju and Caro engine that plays the Swap2 opening.
#[derive(Parser)]
#[command(name = "fivefold", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Show(show::Args),
    Solve(solve::Args),
    Verify(verify::Args),
    Convert(convert::Args),
    Match(matches::MatchArgs),
    Report(matches::ReportArgs),
}

/// Runs the command line. The status is 0 when done, 1 when a check failed and 2 on bad input.
pub fn main() -> ExitCode {
    env_logger::Builder::from_env(env_logger::Env::new().filter_or("FIVEFOLD_LOG", "off")).init();
    match run(Cli::parse().command) {
        Ok(status) => status,
        Err(error) if error.is::<console::Closed>() => ExitCode::SUCCESS,
        Err(error) => {
            // With standard error closed too, the status is all that is left to say it.
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn run(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::Show(args) => show::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Verify(args) => verify::run(&args),
        Command::Convert(args) => convert::run(&args),
        Command::Match(args) => matches::run_match(&args),
        Command::Report(args) => matches::run_report(&args),
    }
}
