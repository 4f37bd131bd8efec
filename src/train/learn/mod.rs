//! The whole loop: self-play with the best network, training on a window of games, and a match.

mod folder;

use std::path::Path;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
pub(crate) use folder::{Folder, Generation};

use super::duel::duel;
use super::fit::Trainer;
use super::games::GamesError;
use super::player::Conditions;
use super::selfplay::{SelfPlay, Tally};
use crate::game::Size;
use crate::search::Stop;
use crate::store::Shard;

/// A match has one pair of games for this many of self-play, within these bounds.
const GAMES_PER_PAIR: u64 = 20;
const PAIRS: [u64; 2] = [4, 2000];
const EPOCHS: usize = 2;
/// Learning from one position, in all epochs, takes about as long as searching this many nodes.
const NODES_PER_SAMPLE: u64 = 50;
/// How often the time spent is written down.
const TICK: Duration = Duration::from_secs(60);

/// The settings of a run. They may change from one generation to the next.
pub(crate) struct Learning {
    pub sizes: Vec<Size>,
    pub nodes: u64,
    /// For each generation.
    pub games: u64,
    /// About the most positions to train on.
    pub window: u64,
    /// The run ends when the folder has this many generations.
    pub generations: Option<usize>,
    /// The last generation is shortened to end about then.
    pub deadline: Option<Instant>,
}

/// What a run tells as it goes.
pub(crate) enum Event<'a> {
    Progress { generation: u32, phase: &'static str, done: u64, total: u64 },
    Skipped(&'a Path, GamesError),
    Finished(&'a Generation),
}

impl Learning {
    /// Adds generations to `folder` until a limit is met, or `stop`.
    pub(crate) fn run(
        &self,
        folder: &mut Folder,
        stop: &Stop,
        report: &(dyn Fn(Event<'_>) + Sync),
    ) -> Result<()> {
        while self.generations.is_none_or(|most| folder.generations.len() < most) {
            let seed = folder.seed.wrapping_add(folder.next().into());
            let mut round = Round {
                learning: self,
                number: folder.next(),
                conditions: Conditions {
                    rule: folder.rule,
                    sizes: self.sizes.clone(),
                    nodes: self.nodes,
                    seed,
                },
                folder,
                noted: Instant::now(),
                stop,
                report,
            };
            let generation = round.run()?;
            round.note_time()?;
            let Some(generation) = generation else { break };
            let generation = Generation { hours: folder.seconds / 3600.0, ..generation };
            folder.finish(generation.clone())?;
            report(Event::Finished(&generation));
            let is_late = self.deadline.is_some_and(|end| Instant::now() >= end);
            if is_late || self.deadline.is_some() && generation.games < self.games {
                break;
            }
        }
        Ok(())
    }
}

/// The work on one generation. Each step leaves a file, and is not done twice.
struct Round<'a> {
    learning: &'a Learning,
    number: u32,
    conditions: Conditions,
    folder: &'a mut Folder,
    /// When the time spent was last written down.
    noted: Instant,
    stop: &'a Stop,
    report: &'a (dyn Fn(Event<'_>) + Sync),
}

impl Round<'_> {
    /// `None` after a stop.
    fn run(&mut self) -> Result<Option<Generation>> {
        let is_trained = self.folder.network_path(self.number).exists();
        let games = self.play(if is_trained { 0 } else { self.learning.games })?.games;
        if self.stop.is_stopped() {
            return Ok(None);
        }
        let positions = self.train(is_trained)?;
        self.note_time()?;
        if self.stop.is_stopped() {
            return Ok(None);
        }
        let weights = [self.folder.network(self.number)?, self.folder.network(self.folder.best())?];
        let (count, done) = (pairs_for(games), AtomicU64::new(0));
        let report = || self.progress("match", 2 * (done.fetch_add(1, Relaxed) + 1), 2 * count);
        let pairs = duel(weights.each_ref(), &self.conditions, count, self.stop, &report);
        Ok(pairs.estimate().filter(|_| pairs.count() == count).map(|estimate| Generation {
            number: self.number,
            games,
            positions,
            hours: 0.0,
            match_games: 2 * count,
            elo: estimate.elo,
            elo_error: estimate.error,
            accepted: estimate.elo > 0.0,
        }))
    }

    /// Plays until the generation has `games`, or only the time for its other steps is left.
    fn play(&mut self, games: u64) -> Result<Tally> {
        let selfplay = SelfPlay {
            conditions: self.conditions.clone(),
            games,
            shard: Shard::WHOLE,
            weights: Some(self.folder.network(self.folder.best())?),
        };
        let path = self.folder.games_path(self.number);
        let Learning { deadline, window, nodes, .. } = *self.learning;
        let known = match deadline {
            Some(_) => self.folder.window(window, &|_, _| {})?.positions(),
            None => 0,
        };
        let (enough, began, round) = (Stop::new(), Instant::now(), Mutex::new(self));
        let report = |tally: Tally| {
            let mut round = round.lock().unwrap_or_else(PoisonError::into_inner);
            round.progress("self-play", tally.games, games);
            if round.noted.elapsed() > TICK {
                // A full disk stops the games too, which say so.
                let _ = round.note_time();
            }
            let samples = (known + tally.positions).min(window);
            let moves = 2 * pairs_for(tally.games) * tally.positions / tally.games.max(1);
            let rest = (NODES_PER_SAMPLE * samples) as f64 + moves as f64 * nodes as f64;
            let needed = began.elapsed().as_secs_f64() * rest / tally.nodes as f64;
            let left = deadline.map(|end| end.saturating_duration_since(Instant::now()));
            // The speed is known only after some games.
            let is_short = tally.nodes > 0
                && tally.games >= GAMES_PER_PAIR
                && left.is_some_and(|left| left.as_secs_f64() < needed);
            if is_short || round.stop.is_stopped() {
                enough.stop();
            }
        };
        selfplay
            .run(&path, &enough, &report)
            .with_context(|| format!("cannot add games to {}", path.display()))
    }

    /// Saves the generation's network, unless it `is_trained`, and returns the window's positions.
    fn train(&self, is_trained: bool) -> Result<u64> {
        let skip = |path: &Path, error| (self.report)(Event::Skipped(path, error));
        let dataset = self.folder.window(self.learning.window, &skip)?;
        let (positions, total) = (dataset.positions(), (EPOCHS * dataset.games()) as u64);
        if !is_trained {
            let start = self.folder.network(self.folder.best())?.model().clone();
            let (rate, seed) = (rate_for(positions), self.conditions.seed);
            let mut trainer = Trainer::new(dataset, Some(start), EPOCHS, rate, seed);
            for _ in 0..EPOCHS {
                trainer.epoch(self.stop, &|seen| self.progress("training", seen as u64, total));
            }
            if !self.stop.is_stopped() {
                self.folder.save_network(self.number, trainer.model())?;
            }
        }
        Ok(positions)
    }

    fn progress(&self, phase: &'static str, done: u64, total: u64) {
        (self.report)(Event::Progress { generation: self.number, phase, done, total });
    }

    fn note_time(&mut self) -> Result<()> {
        let since = std::mem::replace(&mut self.noted, Instant::now());
        self.folder.spend(since.elapsed().as_secs_f64())
    }
}

fn pairs_for(games: u64) -> u64 {
    (games / GAMES_PER_PAIR).clamp(PAIRS[0], PAIRS[1])
}

/// A small window gets small steps, or the network would forget more than it learns.
fn rate_for(positions: u64) -> f32 {
    (0.0006 * (positions as f32 / 1e6).sqrt()).min(0.003)
}
