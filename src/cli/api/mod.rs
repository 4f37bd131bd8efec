//! `fivefold api`: requests and events as JSON lines.

mod queue;
mod worker;

use std::io::{self, BufRead, Read};
use std::process::ExitCode;
use std::sync::Arc;
use std::thread;

use anyhow::{Context, Result, anyhow};
use queue::{Queue, Task};
use serde::Deserialize;
use serde_json::Value;
use worker::Worker;

use super::setup::{EngineArgs, JobArgs};
use super::signals::end_cleanly_on_interrupt;

const MAX_LINE_BYTES: usize = 16 << 20;

/// Answer requests from a script, one JSON object a line
///
/// op is show, analyse, balance, review, solve or opening, and the other keys are that command's
/// flags. Each event has the request's id, and progress, a result or an error. The result is what
/// the command's --json prints. {"id": 1, "op": "cancel"} ends a request, which then gives its
/// result so far. At the end of input the requests in hand are finished.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  echo '{\"id\": 1, \"op\": \"analyse\", \"position\": \"h8i9j7\", \"nodes\": 2000}' | fivefold api",
    mut_arg("jobs", |arg| arg.help("Requests to work on at once, each with its own engine [default: one for each core]")),
)]
pub(super) struct Args {
    #[command(flatten)]
    jobs: JobArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

/// What the reader needs to know of a line. A worker reads the rest, and names any mistake.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Heading {
    id: Value,
    op: Value,
}

pub(super) fn run(args: &Args) -> Result<ExitCode> {
    let (make_engine, queue) = (Arc::new(args.engine.factory()?), Arc::new(Queue::default()));
    let worker = || Worker::new(make_engine.clone(), args.engine.clone());
    end_cleanly_on_interrupt()?;
    // The reader is not waited for: when the output has closed, the input may never end.
    let (inbox, mut spare) = (Arc::clone(&queue), worker());
    thread::Builder::new().spawn(move || inbox.close(read_requests(&inbox, &mut spare)))?;
    thread::scope(|scope| {
        for _ in 0..args.jobs.count() {
            let (mut worker, queue) = (worker(), &queue);
            let work = move || queue.serve(|task, stop| worker.answer(task, stop));
            if let Err(error) = thread::Builder::new().spawn_scoped(scope, work) {
                queue.close(Err(error).context("cannot start that many jobs"));
                break;
            }
        }
    });
    queue.outcome().map(|()| ExitCode::SUCCESS)
}

/// `spare` answers a request that is cancelled while it waits, since every job may be busy for long.
fn read_requests(queue: &Queue, spare: &mut Worker) -> Result<()> {
    let mut input = io::stdin().lock();
    for number in 1.. {
        let Some(line) = read_line(&mut input).context("cannot read standard input")? else {
            break;
        };
        if line.as_ref().is_ok_and(Vec::is_empty) {
            continue;
        }
        let heading = line.as_ref().ok().filter(|line| line.starts_with(b"{"));
        let heading = heading.and_then(|line| serde_json::from_slice(line).ok());
        let Heading { id, op } = heading.unwrap_or_default();
        if op != "cancel" {
            queue.push(Task { id, number, line });
        } else if id.is_null() {
            queue.push(Task { id, number, line: Err(anyhow!("cancel needs the id of a request")) });
        } else {
            queue.cancel(&id, |task, stop| spare.answer(task, stop))?;
        }
    }
    Ok(())
}

/// The next line without the space round it, or an error in place of one that is too long.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<Result<Vec<u8>>>> {
    let mut line = Vec::new();
    if input.take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    if line.len() > MAX_LINE_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Err(anyhow!("it is over the limit of {} MiB", MAX_LINE_BYTES >> 20))));
    }
    let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);
    Ok(Some(Ok(text.trim_ascii().to_vec())))
}
