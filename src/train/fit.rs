//! Fitting a network to games: epochs, batches and the held-out loss.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::adam::{Adam, grown, initial_model};
use super::folding::{Folding, Unfolded};
use super::games::PlayedGame;
use super::loss::Loss;
use super::pass::Pass;
use super::rows::{ZERO, add};
use super::samples::{Lesson, Sample};
use crate::board::Board;
use crate::eval::model::Model;
use crate::game::{Position, Random, Rule, Size};
use crate::search::Stop;

const BATCH: usize = 2048;
/// Samples are made and shuffled this many games at a time, since all of them would fill the memory.
const GAMES_AT_ONCE: usize = 1536;
/// One game in this many is held out.
const HOLD_OUT: u64 = 40;

/// Games with their targets, split into those to learn from and those to test on.
#[derive(Default)]
pub(crate) struct Course {
    training: Vec<Lesson>,
    held_out: Vec<Lesson>,
}

impl Course {
    pub(crate) fn add(&mut self, games: &[PlayedGame]) {
        let lesson = |board: &mut Board, game: &PlayedGame| {
            (game.number % HOLD_OUT == HOLD_OUT - 1, Lesson::new(game, board))
        };
        for (is_held_out, lesson) in
            games.par_iter().with_min_len(256).map_init(blank_board, lesson).collect::<Vec<_>>()
        {
            if is_held_out { &mut self.held_out } else { &mut self.training }.push(lesson);
        }
    }

    /// The rule of the first game.
    pub(crate) fn rule(&self) -> Option<Rule> {
        self.training.iter().chain(&self.held_out).next().map(|lesson| lesson.rule)
    }

    /// The positions to learn from, and those held out.
    pub(crate) fn positions(&self) -> [usize; 2] {
        [&self.training, &self.held_out].map(|lessons| lessons.iter().map(Lesson::len).sum())
    }
}

/// A training run between its epochs.
pub(crate) struct Trainer {
    course: Course,
    folding: Folding,
    weights: Unfolded,
    /// One for each thread.
    gradients: Vec<Unfolded>,
    adam: Adam,
    random: Random,
    peak_rate: f32,
    seen: usize,
    planned: usize,
}

impl Trainer {
    /// The games must be of one rule. Without a `start`, the weights begin at random.
    pub(crate) fn new(
        course: Course,
        start: Option<Model>,
        epochs: usize,
        peak_rate: f32,
        seed: u64,
    ) -> Self {
        let mut random = Random::seed_from_u64(seed);
        let folding = Folding::new(course.rule().unwrap_or_default());
        let start = start.unwrap_or_else(|| initial_model(&mut random));
        let weights = folding.unfolded(grown(start, &mut random));
        let threads = rayon::current_num_threads().min(8);
        let gradients = (0..threads).map(|_| folding.unfolded(Model::zero())).collect();
        let planned = epochs * course.positions()[0];
        Self {
            course,
            folding,
            weights,
            gradients,
            adam: Adam::new(),
            random,
            peak_rate,
            seen: 0,
            planned,
        }
    }

    pub(crate) fn model(&self) -> &Model {
        &self.weights.model
    }

    /// Goes once through the games, and returns the loss on the way. `report` hears how many
    /// positions all epochs have covered.
    pub(crate) fn epoch(&mut self, stop: &Stop, report: &dyn Fn(usize)) -> Loss {
        let mut lessons = std::mem::take(&mut self.course.training);
        lessons.shuffle(&mut self.random);
        let mut loss = Loss::default();
        for lessons in lessons.chunks(GAMES_AT_ONCE).take_while(|_| !stop.is_stopped()) {
            let mut samples = samples(lessons);
            samples.shuffle(&mut self.random);
            // Equal batches, so that none is a noisy remnant.
            for batch in
                samples.chunks(samples.len().div_ceil(samples.len().div_ceil(BATCH).max(1)).max(1))
            {
                loss = loss.plus(self.learn(batch));
            }
            report(self.seen);
        }
        self.course.training = lessons;
        loss
    }

    pub(crate) fn held_out_loss(&self) -> Loss {
        let loss = |lessons: &[Lesson]| {
            let mut pass = Pass::new(&self.folding, &self.weights);
            pass.run(&samples(lessons), None);
            pass.loss
        };
        self.course.held_out.par_chunks(GAMES_AT_ONCE).map(loss).reduce(Loss::default, Loss::plus)
    }

    fn learn(&mut self, batch: &[Sample]) -> Loss {
        let work = |(samples, gradients): (&[Sample], &mut Unfolded)| {
            let mut pass = Pass::new(&self.folding, &self.weights);
            pass.run(samples, Some(gradients));
            self.folding.spread_lines(gradients);
            pass.loss
        };
        let shares = batch.par_chunks(batch.len().div_ceil(self.gradients.len()));
        let loss = shares.zip(&mut self.gradients).map(work).reduce(Loss::default, Loss::plus);
        let rate = self.rate();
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
        total.rows.fill(ZERO);
        self.folding.sum_lines(&mut self.weights);
        self.seen += batch.len();
        loss
    }

    /// A short rise, then a straight fall to nearly nothing.
    fn rate(&self) -> f32 {
        let done = self.seen as f32 / self.planned as f32;
        self.peak_rate * (0.02 + (done * 30.0).min(1.0) * (1.0 - done).max(0.0))
    }
}

fn samples(lessons: &[Lesson]) -> Vec<Sample> {
    let each = lessons
        .par_iter()
        .with_min_len(128)
        .map_init(blank_board, |board, lesson| lesson.samples(board));
    each.flatten_iter().collect()
}

fn blank_board() -> Board {
    Board::new(&Position::new(Rule::default(), Size::default()))
}
