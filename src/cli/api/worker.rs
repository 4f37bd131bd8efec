//! One job of `fivefold api`: an engine, and the events that it writes.

use std::num::{NonZeroU16, NonZeroU32};
use std::sync::Arc;

use anyhow::Result;
use serde::Serialize;
use serde_json::Value;

use super::queue::Task;
use crate::api::{COMMANDS, Event, Host, Job, take_key};
use crate::cli::console::say_json;
use crate::cli::setup::EngineArgs;
use crate::engine::Engine;
use crate::search::Stop;

pub(super) struct Worker {
    make_engine: Arc<dyn Fn() -> Engine + Send + Sync>,
    engine: Option<Engine>,
    flags: EngineArgs,
    options: Options,
}

/// The keys of a request that are about how it is served.
#[derive(Default)]
struct Options {
    threads: Option<NonZeroU16>,
    hash: Option<NonZeroU32>,
    progress: Option<bool>,
}

#[derive(Serialize)]
struct Line<'a> {
    id: &'a Value,
    #[serde(flatten)]
    event: Event,
}

impl Worker {
    pub(super) fn new(
        make_engine: Arc<dyn Fn() -> Engine + Send + Sync>,
        flags: EngineArgs,
    ) -> Self {
        Self { make_engine, engine: None, flags, options: Options::default() }
    }

    /// Writes the events of one request. It fails only if they cannot be written.
    pub(super) fn answer(&mut self, Task { id, number, line }: Task, stop: &Stop) -> Result<()> {
        let write = |event| say_json(&Line { id: &id, event });
        let job = match line.and_then(|line| self.accept(&line)) {
            Ok(job) => job,
            Err(error) => return write(error.context(format!("line {number}")).into()),
        };
        let wants_progress = self.options.progress != Some(false);
        write(job.answer(self, stop.clone(), &mut |event| {
            if wants_progress && write(event).is_err() {
                stop.stop();
            }
        }))
    }

    fn accept(&mut self, line: &[u8]) -> Result<Job> {
        let mut job = Job::parse(line, &[COMMANDS])?;
        job.keys.remove("id");
        job.keys.remove("json");
        self.options = Options {
            threads: take_key(&mut job.keys, "threads")?,
            hash: take_key(&mut job.keys, "hash")?,
            progress: take_key(&mut job.keys, "progress")?,
        };
        Ok(job)
    }
}

impl Host for Worker {
    /// It is cleared, so that a result is the command's, whatever this job did before.
    fn engine(&mut self) -> Result<&mut Engine> {
        let engine = self.engine.get_or_insert_with(&*self.make_engine);
        let Options { threads, hash, .. } = self.options;
        self.flags.resize(engine, threads.map(u16::from), hash.map(u32::from));
        engine.clear();
        Ok(engine)
    }

    fn has_files(&self) -> bool {
        true
    }
}
