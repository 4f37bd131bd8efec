//! `fivefold match` and `fivefold report`, with scripted engines.
#![cfg(unix)]

mod faults;
mod folders;
mod games;
mod site;
