//! Games of the engine against itself, each fixed by the settings and its number.

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use rand::{Rng, SeedableRng};
use rayon::prelude::*;

use super::games::{self, GameReader, GamesError, PlayedGame, Turn};
use super::play_out::play_out;
use super::player::{Conditions, Player};
use crate::eval::Weights;
use crate::game::{Random, join};
use crate::search::Stop;
use crate::store::{Journal, Shard};

/// The search meets mostly lopsided positions, so the games need some too.
const LOPSIDED_START_CHANCE: f64 = 0.04;
const RANDOM_MOVE_CHANCE: f64 = 0.035;
/// A random move is one of this many that the policy likes best.
const PLAUSIBLE_MOVES: usize = 12;

/// The settings of a run.
pub(crate) struct SelfPlay {
    pub conditions: Conditions,
    pub games: u64,
    pub shard: Shard,
    pub weights: Option<Arc<Weights>>,
}

/// What a file holds, and the work that this run has done.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    pub games: u64,
    pub positions: u64,
    pub nodes: u64,
}

impl Tally {
    fn add(&mut self, game: &PlayedGame) {
        self.games += 1;
        self.positions += game.positions();
    }
}

impl SelfPlay {
    /// Plays the games that the file at `path` still lacks, on every thread of rayon's pool.
    pub(crate) fn run(
        &self,
        path: &Path,
        stop: &Stop,
        report: &(dyn Fn(Tally) + Sync),
    ) -> Result<Tally, GamesError> {
        let mut journal = Journal::open(path)?;
        let (done, tally) = self.resume(&mut journal)?;
        report(tally);
        let output = Mutex::new((journal, tally));
        let missing = (0..self.games)
            .filter(|number| self.shard.holds(*number) && !done.contains(number))
            .take_while(|_| !stop.is_stopped());
        let player = || Player::new(self.weights.clone());
        missing.par_bridge().try_for_each_init(player, |player, number| {
            let game = self.play(player, number);
            let (journal, tally) = &mut *output.lock().unwrap_or_else(PoisonError::into_inner);
            journal.append(&game.to_record())?;
            tally.add(&game);
            tally.nodes += std::mem::take(&mut player.nodes);
            report(*tally);
            Ok::<(), GamesError>(())
        })?;
        Ok(output.into_inner().unwrap_or_else(PoisonError::into_inner).1)
    }

    /// The settings as flags. The number of games is left out, so that a run can be lengthened.
    fn flags(&self) -> String {
        let Conditions { rule, sizes, nodes, seed } = &self.conditions;
        let (sizes, shard) = (join(sizes, ","), self.shard);
        format!("--rule {rule} --size {sizes} --nodes {nodes} --seed {seed} --shard {shard}")
    }

    fn resume(&self, journal: &mut Journal) -> Result<(HashSet<u64>, Tally), GamesError> {
        let weights = self.weights.as_ref().map(|weights| weights.model().checksum());
        let weights = weights.map_or("shipped".to_owned(), |checksum| format!("{checksum:08x}"));
        let plan = format!("{}, weights {weights}", self.flags());
        if journal.len() == 0 {
            journal.append(&games::header(&plan))?;
        }
        let (mut done, mut tally) = (HashSet::new(), Tally::default());
        let whole_bytes = {
            let mut reader = GameReader::new(journal.reader()?)?;
            // Some files do not name their weights.
            if reader.plan != plan && reader.plan != self.flags() {
                return Err(GamesError::OtherPlan(reader.plan.escape_debug().to_string()));
            }
            while let Some(game) = reader.next_game()? {
                done.insert(game.number);
                tally.add(&game);
            }
            reader.whole_bytes
        };
        journal.keep(whole_bytes)?;
        Ok((done, tally))
    }

    fn play(&self, player: &mut Player, number: u64) -> PlayedGame {
        let Conditions { rule, nodes, seed, .. } = self.conditions;
        let mut random = Random::seed_from_u64(seed.rotate_left(40) ^ number);
        player.engine.clear();
        let start = player.start(&self.conditions, LOPSIDED_START_CHANCE, &mut random);
        let size = start.size();
        let turns = play_out(start, |position| {
            let (best, score) = player.search(position, nodes)?;
            let mut played = best;
            if score.mate().is_none() && random.random_bool(RANDOM_MOVE_CHANCE) {
                let moves = player.engine.moves_by_policy(position);
                let choices = moves.len().min(PLAUSIBLE_MOVES) as u32;
                played = moves[random.random_range(0..choices) as usize];
            }
            Some(Turn { played, searched: Some((best, score)) })
        });
        PlayedGame { number, rule, size, turns }
    }
}
