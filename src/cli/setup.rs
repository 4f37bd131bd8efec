//! The flags that set up an engine, shared by every command that searches.

use anyhow::Result;

use crate::engine::{DEFAULT_TABLE_BYTES, Engine, MAX_THREADS};

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Engine")]
pub(super) struct EngineArgs {
    /// Search threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS as i64))]
    threads: u16,
    /// Size of the transposition table
    #[arg(long, value_name = "MIB", default_value_t = (DEFAULT_TABLE_BYTES >> 20) as u32, value_parser = clap::value_parser!(u32).range(1..=1 << 20))]
    hash: u32,
}

impl EngineArgs {
    /// A maker of engines with these settings. Whatever can fail has been done by then.
    pub(super) fn factory(&self) -> Result<impl Fn() -> Engine + Send + Sync + use<>> {
        let Self { threads, hash } = *self;
        Ok(move || {
            let mut engine = Engine::new();
            engine.set_threads(threads.into());
            engine.set_table_size((hash as usize) << 20);
            engine
        })
    }

    pub(super) fn engine(&self) -> Result<Engine> {
        Ok(self.factory()?())
    }
}

/// How many cores a long job takes.
#[derive(clap::Args)]
pub(super) struct JobArgs {
    /// Threads to work on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096))]
    jobs: Option<u16>,
}

impl JobArgs {
    /// Does `work` with a rayon pool of that size.
    pub(super) fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> Result<T> {
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(self.jobs.unwrap_or(0).into()).build()?;
        Ok(pool.install(work))
    }
}
