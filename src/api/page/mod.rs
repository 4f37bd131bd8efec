//! The requests that only the page makes.
//!
//! They keep nothing. Each tab holds its own game and its own study, and sends what a request
//! needs, so neither a reload nor a restart of the server loses anything.

pub(super) mod facts;
pub(super) mod game;
pub(super) mod study;
