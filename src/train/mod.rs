//! Making the network: self-play games, and fitting weights to them.
#![expect(
    clippy::inline_always,
    reason = "only inlined code gets the caller's vector instructions"
)]

mod adam;
mod fit;
mod folding;
mod games;
mod head;
mod loss;
mod openings;
mod pass;
mod play_out;
mod rows;
mod samples;
mod selfplay;
mod sieve;
mod start;
#[cfg(test)]
mod tests;

pub(crate) use fit::{Course, Trainer};
pub(crate) use games::GameReader;
pub(crate) use loss::Loss;
pub(crate) use openings::Prospect;
pub(crate) use selfplay::{SelfPlay, Tally};
pub(crate) use sieve::{Judge, Sieve};
