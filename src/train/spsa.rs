//! Tuning the search's parameters by SPSA (simultaneous perturbation stochastic approximation).
//!
//! Each step compares two opposite perturbations, by a pair of games or on one position. Where they
//! choose different moves in a position, a longer search of each says which was better. That tells
//! more for its nodes than a game does, but it is only the judge's opinion.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::dataset::{Dataset, PackedGame};
use super::duel::play_pair;
use super::player::{Conditions, Player};
use crate::engine::Limits;
use crate::eval::Weights;
use crate::game::{Point, Position, Random, Rule, Size};
use crate::search::{Score, Stop, Tuning};

/// A parameter moves by this times its step times the difference in win rate.
const RATE: f64 = 0.04;
/// The same for each half point by which a pair of games is won.
const GAME_RATE: f64 = 0.004;
/// One blunder must not outweigh many small differences.
const MOST_DIFFERENCE: f64 = 0.25;
/// The judge's searches are this many times as long as those that it judges.
const JUDGE_FACTOR: u64 = 8;
/// Positions with a score beyond this, or with more stones, seldom decide a game.
const OPEN_SCORE: i32 = 700;
const MOST_STONES: usize = 50;

/// How far a run has come. It is saved as JSON.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Estimate {
    pub steps: u64,
    /// A parameter that is missing has its shipped value.
    pub parameters: BTreeMap<String, f64>,
}

/// The settings of a run.
pub(crate) struct Spsa {
    pub steps: u64,
    pub nodes: u64,
    pub positions: usize,
    /// The parameters to leave as they are.
    pub frozen: Vec<String>,
    pub weights: Option<Arc<Weights>>,
}

/// A position of a game, with the move and score that its search gave there.
type Sample = (Position, Point, Score);

impl Spsa {
    /// Takes `estimate` on to the last step by games, and lets `report` see it after each.
    pub(crate) fn by_games(
        &self,
        rule: Rule,
        estimate: Estimate,
        stop: &Stop,
        report: &(dyn Fn(&Estimate) + Sync),
    ) -> Estimate {
        let sizes = vec![Size::default()];
        let conditions = Conditions { rule, sizes, nodes: self.nodes, seed: 0 };
        self.climb(estimate, stop, report, |players, random| {
            GAME_RATE * (play_pair(players, &conditions, random) as f64 - 2.0)
        })
    }

    /// The same by positions from `games`.
    pub(crate) fn by_positions(
        &self,
        games: &Dataset,
        estimate: Estimate,
        stop: &Stop,
        report: &(dyn Fn(&Estimate) + Sync),
    ) -> anyhow::Result<Estimate> {
        let positions = self.hard_positions(games);
        anyhow::ensure!(!positions.is_empty(), "the games hold no open, difficult position");
        let verdicts = Mutex::new(HashMap::new());
        Ok(self.climb(estimate, stop, report, |players, random| {
            let number = random.random_range(0..positions.len());
            let position = &positions[number];
            // Other limits give other moves, so a position can be used many times.
            let nodes = self.nodes * [60, 80, 100, 125, 160].choose(random).unwrap_or(&100) / 100;
            let [plus, minus] =
                players.each_mut().map(|player| fresh_search(player, position, nodes).0);
            let mut win_rate = |played: Point| {
                let known = lock(&verdicts).get(&(number, played)).copied();
                let rate = known.unwrap_or_else(|| self.judge(&mut players[0], position, played));
                lock(&verdicts).insert((number, played), rate);
                rate
            };
            let difference = if plus == minus { 0.0 } else { win_rate(plus) - win_rate(minus) };
            RATE * difference.clamp(-MOST_DIFFERENCE, MOST_DIFFERENCE)
        }))
    }

    /// `compare` says how far to move towards the first player's parameters, in steps.
    fn climb(
        &self,
        estimate: Estimate,
        stop: &Stop,
        report: &(dyn Fn(&Estimate) + Sync),
        compare: impl Fn(&mut [Player; 2], &mut Random) -> f64 + Sync,
    ) -> Estimate {
        let steps = (estimate.steps..self.steps).take_while(|_| !stop.is_stopped());
        let estimate = Mutex::new(estimate);
        steps.par_bridge().for_each_init(
            || [(); 2].map(|()| Player::new(self.weights.clone())),
            |players, step| {
                let mut random = Random::seed_from_u64(step);
                let (centre, offsets) = (lock(&estimate).clone(), self.offsets(&mut random));
                for (player, sign) in players.iter_mut().zip([1.0, -1.0]) {
                    player.tuning = centre.moved(&offsets, sign).tuning();
                }
                let cooling = 1.0 - 0.8 * step as f64 / self.steps as f64;
                let by = cooling * compare(players, &mut random);
                let mut estimate = lock(&estimate);
                *estimate = estimate.moved(&offsets, by);
                estimate.steps += 1;
                report(&estimate);
            },
        );
        estimate.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// Open positions in which a glance disagrees with the game's search. The others tell nothing.
    fn hard_positions(&self, games: &Dataset) -> Vec<Position> {
        let mut random = Random::seed_from_u64(0);
        let mut samples: Vec<Sample> = Vec::new();
        for game in
            games.training.choose_multiple(&mut random, self.positions).map(PackedGame::unpack)
        {
            let (mut position, mut open) = (Position::new(game.rule, game.size), Vec::new());
            for turn in game.turns.iter().take(MOST_STONES) {
                let searched = turn.searched.filter(|(_, score)| score.value().abs() < OPEN_SCORE);
                open.extend(searched.map(|(best, score)| (position.clone(), best, score)));
                if position.play(turn.played).is_err() || position.outcome().is_some() {
                    break;
                }
            }
            let each = 2 * self.positions.div_ceil(games.games());
            samples.extend(open.choose_multiple(&mut random, each).cloned());
        }
        samples.shuffle(&mut random);
        let if_hard = |player: &mut Player, (position, best, score): Sample| {
            let (played, seen) = fresh_search(player, &position, self.nodes / JUDGE_FACTOR);
            (played != best || seen.value().abs_diff(score.value()) > 150).then_some(position)
        };
        let player = || Player::new(self.weights.clone());
        let mut hard: Vec<_> =
            samples.into_par_iter().map_init(player, if_hard).flatten().collect();
        hard.truncate(self.positions);
        hard
    }

    /// A step up or down for each parameter.
    fn offsets(&self, random: &mut Random) -> Vec<f64> {
        let offset = |(name, _, step): (&str, &mut i32, i32)| {
            let is_free = !self.frozen.iter().any(|frozen| frozen == name);
            f64::from(step * i32::from(is_free) * if random.random() { 1 } else { -1 })
        };
        Tuning::default().parameters().into_iter().map(offset).collect()
    }

    /// The mover's win rate after `played`, by the shipped parameters.
    fn judge(&self, player: &mut Player, position: &Position, played: Point) -> f64 {
        let mut after = position.clone();
        after.play(played).expect("the search plays legal moves");
        Tuning::default().adopt();
        player.engine.clear();
        let found =
            player.engine.analyse(&after, &Limits::new().nodes(JUDGE_FACTOR * self.nodes), |_| {});
        // An open position can end at once only by filling the board.
        found.map_or(0.5, |found| 1.0 - found.best().score.win_rate())
    }
}

impl Estimate {
    fn moved(&self, offsets: &[f64], by: f64) -> Self {
        let moved = |((name, shipped, _), offset): ((&str, &mut i32, i32), &f64)| {
            let value = self.parameters.get(name).copied().unwrap_or((*shipped).into());
            (name.to_owned(), value + by * offset)
        };
        let parameters =
            Tuning::default().parameters().into_iter().zip(offsets).map(moved).collect();
        Self { steps: self.steps, parameters }
    }

    /// The parameters, rounded.
    pub(crate) fn tuning(&self) -> Tuning {
        let mut tuning = Tuning::default();
        for (name, value, _) in tuning.parameters() {
            *value = self.parameters.get(name).map_or(*value, |tuned| tuned.round() as i32);
        }
        tuning
    }
}

fn fresh_search(player: &mut Player, position: &Position, nodes: u64) -> (Point, Score) {
    player.engine.clear();
    player.search(position, nodes).expect("the game is not over")
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
