//! Making the network: self-play games, and fitting weights to them.
#![expect(
    clippy::inline_always,
    reason = "only inlined code gets the caller's vector instructions"
)]

mod adam;
mod dataset;
mod duel;
mod fit;
mod folding;
mod games;
mod head;
mod initial;
pub(crate) mod learn;
mod loss;
mod openings;
mod pass;
mod play_out;
mod player;
mod revival;
mod rows;
mod samples;
mod selfplay;
mod sieve;
mod soap;
#[cfg(feature = "tune")]
pub(crate) mod spsa;
mod start;
mod tape;
#[cfg(test)]
mod tests;

pub(crate) use dataset::Dataset;
pub(crate) use fit::Trainer;
pub(crate) use loss::Loss;
pub(crate) use openings::BookBuilder;
pub(crate) use player::Conditions;
pub(crate) use selfplay::{SelfPlay, Tally};
pub(crate) use sieve::{Judge, Sieve};
