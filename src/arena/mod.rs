//! Matches between Gomocup engines that run as child processes, and their statistics.
//!
//! A [`Plan`] fixes every game by its number, and each game gets fresh processes. So a game does
//! not depend on which others were played before it, beside it or on another machine.

mod adjudication;
mod brain;
mod entrant;
mod export;
mod fault;
mod folder;
mod plan;
mod played;
mod process;
mod referee;
mod reply;
mod runner;
mod search_line;
mod summary;
mod tally;
mod transcript;
mod trial;

pub(crate) use crate::statistics::{Sprt, Verdict};
pub(crate) use adjudication::{Adjudication, WinAdjudication};
pub(crate) use entrant::{Entrant, Limits, OWN_ENGINE};
pub(crate) use folder::{Folder, join_folders};
pub(crate) use plan::{Conditions, Plan};
pub(crate) use played::Played;
pub(crate) use runner::Runner;
pub(crate) use summary::{EngineSummary, Score, Standing, Summary};
pub(crate) use tally::Tally;
