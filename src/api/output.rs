//! A file that a request writes about its game, under the rule of [`Output`].

use std::path::Path;

use anyhow::{Context as _, Result};

use super::input::Input;
use super::request::{Context, cannot_write};
use crate::record::{Overrides, Record, holds_all, to_sgf};
use crate::store::Output;

pub(super) struct GameOutput<'a> {
    pub path: &'a Path,
    output: Output,
    overrides: Overrides,
}

impl<'a> GameOutput<'a> {
    /// Refuses, before the work, a file that cannot be written, or an input that holds more than
    /// `kept`: the game that the output will add to, if it is a game file at all.
    pub(super) fn new(
        context: &Context<'_>,
        path: &'a Path,
        input: &Input,
        kept: Option<&Record>,
        force: bool,
    ) -> Result<Self> {
        let (output, overrides) = (context.output(path, input.path(), force)?, input.overrides());
        let keeps = |old: &[u8]| {
            kept.is_some_and(|kept| holds_all(to_sgf(kept).as_bytes(), old, overrides))
        };
        output.check(keeps).with_context(|| cannot_write(path))?;
        Ok(Self { path, output, overrides })
    }

    /// Checks again, because the file may have changed during the work.
    pub(super) fn write(&self, text: &str) -> Result<()> {
        let keeps = |old: &[u8]| holds_all(text.as_bytes(), old, self.overrides);
        self.output.write(text.as_bytes(), keeps).with_context(|| cannot_write(self.path))
    }
}
