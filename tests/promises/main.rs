//! What was written against a release keeps working, and what a release wrote opens whole.
//!
//! The folder `0.1.0` comes from that release's program, and is never edited: `files` holds one of
//! each format, and the `.jsonl` files what its commands printed there with `--json`. The browser
//! tests open `browser.json`, which is what its page stored.

mod commands;
mod library;
