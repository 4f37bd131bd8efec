//! A Gomoku, renju and Caro engine that plays the Swap2 opening.

mod arena;
mod board;
mod cli;
mod game;
mod proof;
mod record;
mod store;
mod threat;

pub use game::{
    Action, Colour, Error, Game, Opening, Outcome, Point, Position, Rule, Seat, Size, Step,
};

/// What the programs and benchmarks of this package need. It may change in any release.
#[doc(hidden)]
pub mod internals {
    pub use crate::cli::main as run_cli;
}
