//! Games of the engine against itself, each fixed by the settings and its number.

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rayon::prelude::*;

use super::games::{self, Fault, GameReader, PlayedGame, Turn};
use super::play_out::play_out;
use super::start::random_start;
use crate::eval::Weights;
use crate::game::{Point, Position, Random, Rule, Size, join};
use crate::search::{Budget, Progress, Query, Searcher, Stop};
use crate::store::{Journal, Shard};

/// A start that a short search scores beyond this is seldom kept.
const LEVEL: i32 = 350;
/// The search meets mostly lopsided positions, so the games need some too.
const RANDOM_MOVE_CHANCE: f64 = 0.035;

/// The settings of a run.
pub(crate) struct SelfPlay {
    pub rule: Rule,
    /// Each game takes one of these at random.
    pub sizes: Vec<Size>,
    pub nodes: u64,
    pub seed: u64,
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
        self.positions += game.turns.iter().filter(|turn| turn.searched.is_some()).count() as u64;
    }
}

impl SelfPlay {
    /// Plays the games that the file at `path` still lacks, on every thread of rayon's pool.
    pub(crate) fn run(
        &self,
        path: &Path,
        stop: &Stop,
        report: &(dyn Fn(Tally) + Sync),
    ) -> Result<Tally, Fault> {
        let mut journal = Journal::open(path)?;
        let (done, tally) = self.resume(&mut journal)?;
        report(tally);
        let output = Mutex::new((journal, tally));
        let missing = (0..self.games)
            .filter(|number| self.shard.holds(*number) && !done.contains(number))
            .take_while(|_| !stop.is_stopped());
        let player = || Player { searcher: Searcher::new(self.weights.clone()), nodes: 0 };
        missing.par_bridge().try_for_each_init(player, |player, number| {
            let game = player.play(self, number);
            let (journal, tally) = &mut *output.lock().unwrap_or_else(PoisonError::into_inner);
            journal.append(&game.to_record())?;
            tally.add(&game);
            tally.nodes += std::mem::take(&mut player.nodes);
            report(*tally);
            Ok::<(), Fault>(())
        })?;
        Ok(output.into_inner().unwrap_or_else(PoisonError::into_inner).1)
    }

    /// The number of games is left out, so that a finished run can be lengthened.
    fn plan(&self) -> String {
        let Self { rule, sizes, nodes, seed, shard, .. } = self;
        format!(
            "--rule {rule} --size {} --nodes {nodes} --seed {seed} --shard {shard}",
            join(sizes, ",")
        )
    }

    fn resume(&self, journal: &mut Journal) -> Result<(HashSet<u64>, Tally), Fault> {
        if journal.len() == 0 {
            journal.append(&games::header(&self.plan()))?;
        }
        let (mut done, mut tally) = (HashSet::new(), Tally::default());
        let whole_bytes = {
            let mut reader = GameReader::new(journal.reader()?)?;
            if reader.plan != self.plan() {
                return Err(Fault::OtherPlan(reader.plan.escape_debug().to_string()));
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
}

struct Player {
    searcher: Searcher,
    nodes: u64,
}

impl Player {
    fn play(&mut self, settings: &SelfPlay, number: u64) -> PlayedGame {
        let mut random = Random::seed_from_u64(settings.seed.rotate_left(40) ^ number);
        self.searcher.clear();
        let start = self.start(settings, &mut random);
        let size = start.size();
        let turns = play_out(start, |position| {
            let found = self.search(position, settings.nodes)?;
            let (best, score) = (found.best().moves[0], found.best().score);
            let strays = score.mate().is_none() && random.random_bool(RANDOM_MOVE_CHANCE);
            let played = if strays { self.plausible_move(position, &mut random) } else { best };
            Some(Turn { played, searched: Some((best, score)) })
        });
        PlayedGame { number, rule: settings.rule, size, turns }
    }

    fn start(&mut self, settings: &SelfPlay, random: &mut Random) -> Position {
        let size = settings.sizes.choose(random).copied().unwrap_or_default();
        // The number of stones is drawn first, or the counts that are most often level would take over.
        let stones =
            [2, 3, 3, 3, 4, 4, 5, 5, 5, 6, 7, 8].choose(random).copied().unwrap_or_default();
        loop {
            let position = random_start(settings.rule, size, stones, random);
            let is_level = |found: Progress| found.best().score.value().abs() <= LEVEL;
            if random.random_ratio(1, 25)
                || self.search(&position, settings.nodes / 10).is_some_and(is_level)
            {
                return position;
            }
        }
    }

    /// `None` once the game is over.
    fn search(&mut self, position: &Position, nodes: u64) -> Option<Progress> {
        self.searcher.begin_turn();
        let budget = Budget { is_playing: true, ..Budget::of_nodes(nodes) };
        let found = self.searcher.search(&Query::best(position), &budget, &mut |_| {}).ok()?;
        self.nodes += found.nodes;
        Some(found)
    }

    fn plausible_move(&mut self, position: &Position, random: &mut Random) -> Point {
        let moves = self.searcher.moves_by_policy(position);
        moves[random.random_range(0..moves.len().min(12) as u32) as usize]
    }
}
