//! `fivefold completions`: tab completion for a shell.

use std::process::ExitCode;

use anyhow::Result;
use clap_complete::Shell;

use super::console::say;

/// Print the script that makes a shell complete these commands and flags
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(fivefold completions bash)")]
pub(super) struct Args {
    /// The shell
    shell: Shell,
}

pub(super) fn run(args: &Args, mut definition: clap::Command) -> Result<ExitCode> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut definition, "fivefold", &mut script);
    say(String::from_utf8(script)?.trim_end())?;
    Ok(ExitCode::SUCCESS)
}
