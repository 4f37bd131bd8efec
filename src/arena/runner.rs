//! Plays the games that a folder lacks, several at a time.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use std::{iter, thread};

use anyhow::{Context, Result, bail};

use super::brain::Dialect;
use super::fault::FaultKind;
use super::referee::{self, Finished};
use super::{Folder, Plan, Played, Tally, trial};

/// A match whose engines have passed their trial.
pub(crate) struct Runner<'a> {
    plan: &'a Plan,
    dialects: Vec<Dialect>,
    stop: &'a AtomicBool,
}

impl<'a> Runner<'a> {
    /// Tries the engines. Setting `stop` abandons this, and later the games in progress.
    pub(crate) fn new(plan: &'a Plan, patience: Duration, stop: &'a AtomicBool) -> Result<Self> {
        let mut dialects = Vec::new();
        for entrant in &plan.conditions.engines {
            match trial::try_out(entrant, &plan.conditions, patience, stop) {
                Ok(dialect) => dialects.push(dialect),
                Err(error) => {
                    let command = shell_words::join(&entrant.command);
                    let hint =
                        if error.is(FaultKind::Hang) { "; --trial-time allows longer" } else { "" };
                    bail!(
                        "in a trial before the match, {} ({command}) {error}{hint}",
                        entrant.name
                    );
                }
            }
        }
        Ok(Self { plan, dialects, stop })
    }

    /// Plays until the match is over or stopped, and calls `on_game` once each game is saved.
    pub(crate) fn run(
        &self,
        folder: &mut Folder,
        concurrency: usize,
        on_game: impl FnMut(&Played, &Tally),
    ) -> Result<()> {
        if folder.is_over() {
            return Ok(());
        }
        let (held, all) = (folder.tally().games(), self.plan.length());
        log::debug!("the folder holds {held} of {all} games; the rest go {concurrency} at a time");
        let done = folder.tally().counted().clone();
        let waiting = Mutex::new(self.plan.schedule().filter(|game| !done.holds(game.number)));
        let next = || {
            let scheduled = waiting.lock().unwrap_or_else(PoisonError::into_inner).next();
            scheduled.filter(|_| !self.stop.load(Ordering::Relaxed))
        };
        let play = |game| referee::play(&self.plan.conditions, &self.dialects, game, self.stop);
        thread::scope(|scope| {
            let (sender, results) = mpsc::sync_channel(concurrency);
            let started = iter::repeat_n(sender, concurrency).try_for_each(|sender| {
                let work = move || iter::from_fn(next).all(|game| sender.send(play(game)).is_ok());
                thread::Builder::new().spawn_scoped(scope, work).map(drop)
            });
            let started = started.context("cannot start a thread");
            let saved = started.and_then(|()| self.save_all(results, folder, on_game));
            self.stop.store(true, Ordering::Relaxed);
            saved
        })
    }

    fn save_all(
        &self,
        results: Receiver<Result<Option<Finished>>>,
        folder: &mut Folder,
        mut on_game: impl FnMut(&Played, &Tally),
    ) -> Result<()> {
        for result in results {
            let Some(finished) = result? else { continue };
            // The signal that stopped the match may have hit an engine too.
            if finished.played.fault.is_some() && self.stop.load(Ordering::Relaxed) {
                log::debug!(
                    "game {} is dropped: its fault came with the stop",
                    finished.played.game
                );
                continue;
            }
            log::debug!("{}", finished.played.judgement(&self.plan.conditions.engines));
            folder.save(&finished)?;
            on_game(&finished.played, folder.tally());
            if folder.is_over() {
                let is_whole = folder.tally().games() == self.plan.length();
                let reason =
                    if is_whole { "every game is played" } else { "the SPRT has a verdict" };
                log::debug!("the match ends, because {reason}");
                break;
            }
        }
        Ok(())
    }
}
