//! `save` in `fivefold play`, which asks before it replaces anything that the game does not hold.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::api::read_file;
use crate::cli::console::{printable, say};
use crate::record::{Overrides, Procedure, Record, holds_all, to_sgf};
use crate::store::write_atomically;

pub(super) struct Saver {
    /// That of the game from which play started, if it had one.
    procedure: Option<Procedure>,
    /// What was saved last. It may be replaced without asking, even after moves were taken back.
    saved: String,
    /// The file that the last line printed has asked about.
    pub unconfirmed: Option<PathBuf>,
}

impl Saver {
    pub(super) fn new(procedure: Option<Procedure>) -> Self {
        Self { procedure, saved: String::new(), unconfirmed: None }
    }

    /// Without a `path` it takes a name that no file has.
    pub(super) fn save(
        &mut self,
        mut record: Record,
        path: Option<PathBuf>,
        is_confirmed: bool,
    ) -> Result<()> {
        if let Some(procedure) = self.procedure.as_ref().filter(|_| record.procedure().is_none()) {
            record.set_procedure(procedure);
        }
        let mut names = (1..u32::MAX).map(|n| PathBuf::from(format!("game-{n}.sgf")));
        let path = path.or_else(|| names.find(|path| !path.exists())).unwrap_or_default();
        let (text, shown) = (to_sgf(&record), printable(&path.to_string_lossy()));
        let keeps = |old: Vec<u8>| {
            old == self.saved.as_bytes() || holds_all(text.as_bytes(), &old, Overrides::default())
        };
        let has_contents = fs::metadata(&path).is_ok_and(|file| file.is_file() && file.len() > 0);
        if !is_confirmed && has_contents && !read_file(path.as_os_str()).is_ok_and(keeps) {
            self.unconfirmed = Some(path);
            return say(format_args!(
                "{shown} holds more than this game. Replace it? Type yes or no."
            ));
        }
        write_atomically(&path, text.as_bytes())
            .with_context(|| format!("cannot write {shown}"))?;
        self.saved = text;
        say(format_args!("Saved as SGF in {shown}."))
    }
}
