//! A Gomoku, renju and Caro engine that plays the Swap2 opening.

mod arena;
mod board;
mod cli;
mod engine;
mod eval;
mod game;
mod opening;
mod proof;
mod protocol;
mod record;
mod rig;
mod search;
mod session;
mod store;
mod threat;
mod train;
mod web;

pub use engine::{Engine, Limits};
pub use game::{
    Action, Colour, Error, Game, Opening, Outcome, Point, Position, Rule, Seat, Size, Step,
};
pub use opening::Decision;
pub use search::{Line, Progress, Score, Stop};

/// What the programs and benchmarks of this package need. It may change in any release.
#[doc(hidden)]
pub mod internals {
    pub use crate::cli::brain::main as run_brain;
    pub use crate::cli::main as run_cli;
    pub use crate::rig::Rig;
}
