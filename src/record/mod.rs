//! Game records and their file formats.
//!
//! [`read`] finds the format from the contents. Each reader fills a draft with what the file says,
//! and the draft is checked against the rules in one place.

#![allow(clippy::doc_markdown, reason = "PlayOK and RenLib are names, not code")]

mod draft;
mod encoding;
mod error;
mod export;
#[cfg(test)]
mod fuzz;
mod move_text;
mod openings;
mod playok;
mod psq;
mod reading;
mod renlib;
mod sgf;
#[cfg(test)]
mod testing;
mod tree;
mod yixin;

pub(crate) use draft::Loaded;
pub(crate) use encoding::decode;
pub(crate) use error::ReadError;
pub(crate) use export::{Target, export};
pub(crate) use openings::read_openings;
pub(crate) use reading::{GameFile, MAX_BYTES, Overrides, read};
pub(crate) use sgf::to_sgf;
pub(crate) use tree::{NodeId, Record};
