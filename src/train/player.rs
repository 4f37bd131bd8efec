//! An engine that plays at a fixed number of nodes, and finds level starts.

use std::sync::Arc;

use rand::Rng;
use rand::seq::IndexedRandom;

use super::start::random_start;
use crate::engine::{Engine, Limits};
use crate::eval::Weights;
use crate::game::{Point, Position, Random, Rule, Size};
use crate::search::Score;

/// A start that a short search scores beyond this is lopsided.
const LEVEL: i32 = 350;

/// What games are played under.
#[derive(Clone)]
pub(crate) struct Conditions {
    pub rule: Rule,
    /// Each game takes one of these at random.
    pub sizes: Vec<Size>,
    /// For each move.
    pub nodes: u64,
    pub seed: u64,
}

pub(super) struct Player {
    pub engine: Engine,
    /// The nodes of all its searches.
    pub nodes: u64,
    #[cfg(feature = "tune")]
    pub tuning: crate::search::Tuning,
}

impl Player {
    pub(super) fn new(weights: Option<Arc<Weights>>) -> Self {
        Self {
            engine: Engine::equipped(weights, None),
            nodes: 0,
            #[cfg(feature = "tune")]
            tuning: crate::search::Tuning::default(),
        }
    }

    /// The move and its score, or `None` once the game is over.
    pub(super) fn search(&mut self, position: &Position, nodes: u64) -> Option<(Point, Score)> {
        #[cfg(feature = "tune")]
        self.tuning.adopt();
        let limits = Limits::new().nodes(nodes);
        let found = self.engine.decide(&position.clone().into(), &limits, |_| {}).ok()?.search;
        self.nodes += found.nodes;
        Some((found.best().moves[0], found.best().score))
    }

    /// Random stones that are near level. Each try is kept whatever it scores with a chance of
    /// `unchecked`, which must not be zero: some boards have no level start.
    pub(super) fn start(
        &mut self,
        conditions: &Conditions,
        unchecked: f64,
        random: &mut Random,
    ) -> Position {
        let size = conditions.sizes.choose(random).copied().unwrap_or_default();
        // The number of stones is drawn first, or the counts that are most often level would take over.
        let stones =
            [2, 3, 3, 3, 4, 4, 5, 5, 5, 6, 7, 8].choose(random).copied().unwrap_or_default();
        loop {
            let position = random_start(conditions.rule, size, stones, random);
            let is_level = |(_, score): (Point, Score)| score.value().abs() <= LEVEL;
            if random.random_bool(unchecked)
                || self.search(&position, conditions.nodes / 10).is_some_and(is_level)
            {
                return position;
            }
        }
    }
}
