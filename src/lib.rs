//! A Gomoku, renju and Caro engine that plays the Swap2 opening.
//!
//! A [`Position`] is stones under a [`Rule`], and a [`Game`] adds the [`Opening`] procedure that
//! gives each player a colour. An [`Engine`] analyses a position or decides a turn of a game, within
//! [`Limits`].
//!
//! ```
//! use fivefold::{Engine, Limits, Position, Rule, Size};
//!
//! let position = Position::from_text(Rule::Standard, Size::default(), "h8 a1 i8 a3 j8 a5")?;
//! let limits = Limits::new().nodes(10_000).lines(2);
//! let found = Engine::new().analyse(&position, &limits, |now| println!("depth {}", now.depth))?;
//! for line in &found.lines {
//!     println!("{} {:?}", line.score, line.moves);
//! }
//! assert_eq!(found.best().score.mate(), Some(3));
//! # Ok::<(), fivefold::Error>(())
//! ```

#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, unused_imports, reason = "the programs use more than the library publishes")
)]

mod api;
#[cfg(feature = "cli")]
mod arena;
mod board;
#[cfg(feature = "cli")]
mod cli;
mod engine;
mod eval;
mod game;
mod opening;
mod proof;
#[cfg(feature = "cli")]
mod protocol;
mod record;
mod rig;
mod search;
#[cfg(feature = "cli")]
mod server;
mod session;
mod store;
mod threat;
#[cfg(feature = "cli")]
mod train;

pub use engine::{Engine, Limits};
pub use game::{
    Action, Colour, Error, Game, Move, Opening, Outcome, Point, Position, Rule, Seat, Size, Step,
};
pub use opening::Decision;
pub use search::{Line, Progress, Score, Stop};

/// What the programs and benchmarks of this package need. It may change in any release.
#[doc(hidden)]
pub mod internals {
    #[cfg(feature = "cli")]
    pub use crate::cli::{brain::main as run_brain, main as run_cli};
    pub use crate::rig::Rig;
}
