//! The figures of a match, in the shape that `--json` prints.

use std::collections::BTreeMap;

use serde::Serialize;

use super::fault::FaultKind;
use super::played::Choice;
use super::tally::{Results, Totals};
use super::{Entrant, Plan, Sprt, Tally, Verdict};
use crate::statistics::Pairs;

#[derive(Serialize)]
pub(crate) struct Summary {
    /// The first engine's, as are the faults.
    #[serde(flatten)]
    pub standing: Standing,
    pub faults: BTreeMap<FaultKind, u64>,
    pub sprt: Option<Test>,
    /// Games between all the engines.
    pub played: u64,
    pub planned: u64,
    pub engines: Vec<EngineSummary>,
}

#[derive(Serialize)]
pub(crate) struct Score {
    pub games: u64,
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
}

/// An Elo is missing until a pair is complete.
#[derive(Serialize)]
pub(crate) struct Standing {
    #[serde(flatten)]
    pub score: Score,
    pub pairs: Pairs,
    pub repeated_pairs: u64,
    pub elo: Option<f64>,
    pub elo_error: Option<f64>,
    pub pairs_without_faults: Pairs,
    pub elo_without_faults: Option<f64>,
    pub elo_error_without_faults: Option<f64>,
}

#[derive(Serialize)]
pub(crate) struct EngineSummary {
    pub name: String,
    #[serde(flatten)]
    pub standing: Standing,
    pub faults: BTreeMap<FaultKind, u64>,
    pub moves: u64,
    pub mean_move_ms: f64,
    pub slowest_move_ms: f64,
    pub choices: BTreeMap<Choice, Score>,
    /// By the opponent's name.
    pub against: BTreeMap<String, Standing>,
}

#[derive(Serialize)]
pub(crate) struct Test {
    #[serde(flatten)]
    pub bounds: Sprt,
    pub llr: f64,
    pub llr_bound: f64,
    pub verdict: Verdict,
}

impl Summary {
    pub(crate) fn new(plan: &Plan, tally: &Tally) -> Self {
        let entrants = &plan.conditions.engines;
        let summarise = |(entrant, totals)| EngineSummary::new(entrant, totals, entrants);
        let engines: Vec<_> = entrants.iter().zip(&tally.engines).map(summarise).collect();
        let (standing, sprt) = Self::so_far(plan, tally);
        let faults = engines[0].faults.clone();
        Self { standing, faults, sprt, played: tally.games(), planned: plan.length(), engines }
    }

    /// The first engine's result alone, which is cheap enough to work out after every game.
    pub(crate) fn so_far(plan: &Plan, tally: &Tally) -> (Standing, Option<Test>) {
        let standing = Standing::new(&tally.engines[0].overall);
        let sprt = plan.sprt.map(|bounds| Test {
            bounds,
            llr: bounds.log_likelihood_ratio(standing.pairs),
            llr_bound: Sprt::bound(),
            verdict: bounds.verdict(standing.pairs),
        });
        (standing, sprt)
    }
}

impl EngineSummary {
    fn new(entrant: &Entrant, totals: &Totals, entrants: &[Entrant]) -> Self {
        let count = |kind| (kind, totals.faults.get(&kind).copied().unwrap_or(0));
        let versus =
            |(&other, results): (&usize, _)| (entrants[other].name.clone(), Standing::new(results));
        let thinking = totals.thinking;
        Self {
            name: entrant.name.clone(),
            standing: Standing::new(&totals.overall),
            faults: FaultKind::ALL.map(count).into(),
            moves: thinking.moves,
            mean_move_ms: (thinking.total_us / thinking.moves.max(1)) as f64 / 1000.0,
            slowest_move_ms: thinking.slowest_us as f64 / 1000.0,
            choices: totals
                .choices
                .iter()
                .map(|(&made, &games)| (made, Score::new(games)))
                .collect(),
            against: totals.against.iter().map(versus).collect(),
        }
    }
}

impl Standing {
    fn new(results: &Results) -> Self {
        let (all, clean) = (results.pairs.estimate(), results.clean_pairs.estimate());
        Self {
            score: Score::new(results.games),
            pairs: results.pairs,
            repeated_pairs: results.repeated_pairs,
            elo: all.map(|estimate| estimate.elo),
            elo_error: all.map(|estimate| estimate.error),
            pairs_without_faults: results.clean_pairs,
            elo_without_faults: clean.map(|estimate| estimate.elo),
            elo_error_without_faults: clean.map(|estimate| estimate.error),
        }
    }
}

impl Score {
    fn new([losses, draws, wins]: [u64; 3]) -> Self {
        Self { games: losses + draws + wins, wins, losses, draws }
    }

    /// The share of the points, with a draw as a half.
    pub(crate) fn percent(&self) -> f64 {
        50.0 * (2 * self.wins + self.draws) as f64 / self.games.max(1) as f64
    }
}
