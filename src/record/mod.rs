//! Game records and their file formats.

mod encoding;
mod error;
mod openings;
mod sgf;
mod tree;

pub(crate) use error::ReadError;
pub(crate) use openings::read_openings;
pub(crate) use sgf::to_sgf;
pub(crate) use tree::{NodeId, Record};
