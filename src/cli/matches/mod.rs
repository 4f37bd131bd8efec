//! `fivefold match` and `fivefold report`.

mod arguments;
mod per_engine;
mod report;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Result;

use super::console;
use crate::arena::{Folder, Plan, Runner, Summary, join_folders};
pub(super) use arguments::MatchArgs;

/// Where matches go that are given no folder.
const DEFAULT_PARENT: &str = "fivefold-matches";
/// The status that shells give to a command ended by Ctrl-C.
const INTERRUPTED: u8 = 130;

const REPEATS: &str = "warning: a pair of games has repeated an earlier one, and does not count \
                       again. Give more --openings, or limit time and not nodes or depth.";

/// Show the result of a match, joining the folders of its shards
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fivefold report run/1 run/2 run/3")]
pub(super) struct ReportArgs {
    /// Folders that `fivefold match` wrote
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run_match(args: &MatchArgs) -> Result<ExitCode> {
    let plan = args.plan()?;
    let stop = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&stop);
    console::on_interrupt(move || flag.store(true, Ordering::Relaxed))?;
    let runner = match Runner::new(&plan, Duration::from_millis(args.trial_time), &stop) {
        Err(_) if stop.load(Ordering::Relaxed) => return Ok(ExitCode::from(INTERRUPTED)),
        runner => runner?,
    };
    let mut folder = match &args.out {
        Some(path) => Folder::open(path, &plan)?,
        None => Folder::open_under(Path::new(DEFAULT_PARENT), &plan)?,
    };
    announce(&folder, args.out.is_none());
    play(&runner, &plan, &mut folder, args.concurrency(&plan))?;
    let summary = Summary::new(&plan, folder.tally());
    report::print(&plan, &summary, Some(folder.path()), args.json)?;
    if folder.is_over() {
        return Ok(ExitCode::SUCCESS);
    }
    console::note("Interrupted. The same command resumes the match.");
    Ok(ExitCode::from(INTERRUPTED))
}

pub(super) fn run_report(args: &ReportArgs) -> Result<ExitCode> {
    let (plan, tally) = join_folders(&args.folders)?;
    report::print(&plan, &Summary::new(&plan, &tally), None, args.json)?;
    Ok(ExitCode::SUCCESS)
}

fn announce(folder: &Folder, folder_is_our_choice: bool) {
    let (path, done) = (folder.path().display(), folder.tally().games());
    if done > 0 {
        console::note(format!("{path} holds {done} games of this match already."));
    } else if folder_is_our_choice {
        console::note(format!("Saving the games in {path}"));
    }
}

fn play(runner: &Runner, plan: &Plan, folder: &mut Folder, concurrency: usize) -> Result<()> {
    let bar = console::progress_bar(plan.length()).with_position(folder.tally().games());
    bar.reset_eta();
    bar.tick();
    let mut has_warned = false;
    let outcome = runner.run(folder, concurrency, |played, tally| {
        if tally.repeated_pairs() > 0 && !std::mem::replace(&mut has_warned, true) {
            bar.suspend(|| console::note(REPEATS));
        }
        if let Some(forfeit) = played.forfeit(&plan.conditions.engines) {
            bar.suspend(|| console::note(forfeit));
        }
        if !bar.is_hidden() {
            bar.set_message(report::running_score(plan, tally));
        }
        bar.inc(1);
    });
    bar.finish_and_clear();
    outcome
}
