//! Files that survive a kill: atomic replacement, logs of whole records, and shards.

mod atomic;
mod journal;
mod output;
mod shard;

pub(crate) use atomic::{finish_writes, write_atomically};
pub(crate) use journal::Journal;
pub(crate) use output::Output;
pub(crate) use shard::Shard;
