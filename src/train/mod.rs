//! Making the network: self-play games, and fitting weights to them.

mod games;
mod selfplay;
mod start;

pub(crate) use selfplay::{SelfPlay, Tally};
