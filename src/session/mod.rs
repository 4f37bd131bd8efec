//! A game with people in it.

pub(crate) mod review;
