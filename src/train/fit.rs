//! Fitting a network to games: epochs, batches and the held-out loss.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::adam::Adam;
use super::dataset::{Dataset, PackedGame};
use super::folding::{Folding, Unfolded};
use super::initial::initial_model;
use super::loss::Loss;
use super::pass::Pass;
use super::revival::Revival;
use super::rows::{ZERO, add};
use super::samples::{self, Sample};
use crate::board::Board;
use crate::eval::model::Model;
use crate::game::{Position, Random, Rule, Size};
use crate::search::Stop;

const BATCH: usize = 2048;
/// Samples are made and shuffled this many games at a time, since all of them would fill the memory.
const GAMES_AT_ONCE: usize = 1536;

/// A training run between its epochs.
pub(crate) struct Trainer {
    dataset: Dataset,
    weights: Unfolded,
    /// One for each thread.
    gradients: Vec<Unfolded>,
    adam: Adam,
    revival: Revival,
    random: Random,
    peak_rate: f32,
    /// The games of all epochs: those learnt so far, and all.
    seen: usize,
    planned: usize,
}

impl Trainer {
    /// Without a `start`, the weights begin at random.
    pub(crate) fn new(
        dataset: Dataset,
        start: Option<Model>,
        epochs: usize,
        peak_rate: f32,
        seed: u64,
    ) -> Self {
        let mut random = Random::seed_from_u64(seed);
        let folding = Folding::of(dataset.rule());
        let start = start.unwrap_or_else(|| initial_model(&mut random));
        let weights = folding.unfolded(start);
        let threads = rayon::current_num_threads().min(8);
        let gradients = (0..threads).map(|_| folding.unfolded(Model::zero())).collect();
        let planned = epochs * dataset.games();
        Self {
            dataset,
            weights,
            gradients,
            adam: Adam::new(),
            revival: Revival::default(),
            random,
            peak_rate,
            seen: 0,
            planned,
        }
    }

    pub(crate) fn model(&self) -> &Model {
        &self.weights.model
    }

    /// Goes once through the games, and returns the loss on the way. `report` hears how many games
    /// all epochs have covered.
    pub(crate) fn epoch(&mut self, stop: &Stop, report: &dyn Fn(usize)) -> Loss {
        let mut games = std::mem::take(&mut self.dataset.training);
        games.shuffle(&mut self.random);
        let mut loss = Loss::default();
        for games in games.chunks(GAMES_AT_ONCE).take_while(|_| !stop.is_stopped()) {
            let mut samples = samples(games);
            samples.shuffle(&mut self.random);
            let mut batches: Vec<_> = by_rule(&mut samples).flat_map(batches).collect();
            batches.shuffle(&mut self.random);
            for (number, batch) in batches.iter().enumerate() {
                let rate = self.rate(self.seen + games.len() * number / batches.len());
                loss = loss.plus(self.learn(batch, rate));
            }
            self.seen += games.len();
            report(self.seen);
        }
        self.dataset.training = games;
        loss
    }

    pub(crate) fn held_out_loss(&self) -> Loss {
        let of_one_rule = |samples: &[Sample]| {
            let folding = Folding::of(samples[0].rule);
            let weights = folding.unfolded(self.model().clone());
            let mut pass: Pass<'_> = Pass::new(folding, &weights);
            pass.run(samples, None);
            pass.loss
        };
        let loss = |games: &[PackedGame]| {
            by_rule(&mut samples(games)).map(of_one_rule).fold(Loss::default(), Loss::plus)
        };
        self.dataset.held_out.par_chunks(GAMES_AT_ONCE).map(loss).reduce(Loss::default, Loss::plus)
    }

    /// The samples of `batch` are of one rule.
    fn learn(&mut self, batch: &[Sample], rate: f32) -> Loss {
        let folding = Folding::of(batch[0].rule);
        folding.resize(&mut self.weights);
        folding.sum_lines(&mut self.weights);
        let work = |(samples, gradients): (&[Sample], &mut Unfolded)| {
            let mut pass: Pass<'_> = Pass::new(folding, &self.weights);
            folding.resize(gradients);
            pass.run(samples, Some(gradients));
            folding.spread_lines(gradients);
            pass.loss
        };
        let shares = batch.par_chunks(batch.len().div_ceil(self.gradients.len()));
        let loss = shares.zip(&mut self.gradients).map(work).reduce(Loss::default, Loss::plus);
        let (total, others) = self.gradients.split_at_mut(1);
        let total = &mut total[0].model;
        for other in others {
            total
                .rows
                .iter_mut()
                .zip(&mut other.model.rows)
                .for_each(|(sum, row)| add(sum, &std::mem::take(row)));
        }
        self.adam.step(&mut self.weights.model, total, batch.len(), rate);
        // A unit that starts afresh any later has too little time to learn.
        if 2 * self.seen < self.planned {
            self.revival.watch(total, batch.len(), &mut self.weights.model, &mut self.random);
        }
        total.rows.fill(ZERO);
        loss
    }

    /// A short rise, then a straight fall to nearly nothing.
    fn rate(&self, seen: usize) -> f32 {
        let done = seen as f32 / self.planned as f32;
        self.peak_rate * (0.02 + (done * 30.0).min(1.0) * (1.0 - done).max(0.0))
    }
}

fn samples(games: &[PackedGame]) -> Vec<Sample> {
    let each = games
        .par_iter()
        .with_min_len(128)
        .map_init(blank_board, |board, game| samples::samples(&game.unpack(), board));
    each.flatten_iter().collect()
}

/// The samples of each rule, since each rule makes its lines in its own way.
fn by_rule(samples: &mut [Sample]) -> impl Iterator<Item = &[Sample]> {
    samples.sort_by_key(|sample| sample.rule as usize);
    samples.chunk_by(|one, next| one.rule == next.rule)
}

/// Equal batches, so that none is a noisy remnant.
fn batches(samples: &[Sample]) -> impl Iterator<Item = &[Sample]> {
    samples.chunks(samples.len().div_ceil(samples.len().div_ceil(BATCH)))
}

fn blank_board() -> Board {
    Board::new(&Position::new(Rule::default(), Size::default()))
}
