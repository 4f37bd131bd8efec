//! The first weights, and the optimiser that improves them: Adam with decoupled weight decay.

use rand::Rng;

use super::rows::{self, zip};
use crate::eval::model::{self, Model, TENSORS, Tensor};
use crate::game::Random;

/// Adam's betas: how long it remembers the gradients, and their squares.
const BETA_1: f32 = 0.9;
const BETA_2: f32 = 0.995;
const EPSILON: f32 = 1e-6;

/// Small random weights. The rare factors start at zero.
pub(super) fn initial_model(random: &mut Random) -> Model {
    let mut weights = Model::zero();
    let ranges = [
        (model::LINE.own, -0.08..0.12),
        (model::LINE.enemy, -0.08..0.12),
        (model::REGION, -0.2..0.2),
        (model::REGION_BIAS, 0.0..0.2),
        (model::QUARTER, -0.2..0.2),
        (model::HIDDEN, -0.3..0.3),
        (model::BOARD, -0.15..0.15),
        (model::BOARD_BIAS, 0.1..0.4),
        (model::VALUE, -0.3..0.3),
        (model::POLICY, -0.3..0.3),
    ];
    for (tensor, range) in ranges {
        model::values_mut(&mut weights[tensor])
            .for_each(|value| *value = random.random_range(range.clone()));
    }
    weights
}

/// `model`, with random weights in each inner layer that its file lacked, since a layer of zeros
/// never learns. What reads such a layer is zero too, so the outputs stay as they were.
pub(super) fn grown(mut model: Model, random: &mut Random) -> Model {
    let fresh = initial_model(random);
    for tensor in [model::QUARTER, model::HIDDEN] {
        if model[tensor].iter().all(|row| *row == rows::ZERO) {
            model[tensor].copy_from_slice(&fresh[tensor]);
        }
    }
    model
}

pub(super) struct Adam {
    mean: Model,
    square: Model,
    steps: i32,
}

impl Adam {
    pub(super) fn new() -> Self {
        Self { mean: Model::zero(), square: Model::zero(), steps: 0 }
    }

    /// Takes one step against `gradients`, which are sums over `samples` samples.
    pub(super) fn step(
        &mut self,
        weights: &mut Model,
        gradients: &Model,
        samples: usize,
        rate: f32,
    ) {
        self.steps = self.steps.saturating_add(1);
        let rate = rate * (1.0 - BETA_2.powi(self.steps)).sqrt() / (1.0 - BETA_1.powi(self.steps));
        let scale = 1.0 / samples as f32;
        rows::vectorised(
            #[inline(always)]
            || {
                for tensor in TENSORS {
                    let (rate, decay) = pace(tensor, rate);
                    for row in tensor.start..tensor.start + tensor.rows {
                        // The tiny term keeps unused rows from decaying into slow subnormal numbers.
                        let gradient = rows::map(gradients.rows[row], |sum| sum * scale + 1e-15);
                        let mean = zip(self.mean.rows[row], &gradient, |mean, g| {
                            mean + (1.0 - BETA_1) * (g - mean)
                        });
                        let square = zip(self.square.rows[row], &gradient, |square, g| {
                            square + (1.0 - BETA_2) * (g * g - square)
                        });
                        let change =
                            zip(mean, &square, |mean, square| mean / (square.sqrt() + EPSILON));
                        weights.rows[row] = zip(weights.rows[row], &change, |weight, change| {
                            weight - rate * (change + decay * weight)
                        });
                        (self.mean.rows[row], self.square.rows[row]) = (mean, square);
                    }
                }
            },
        );
    }
}

/// The learning rate and the weight decay of `tensor`.
fn pace(tensor: Tensor, rate: f32) -> (f32, f32) {
    // Most pairs are rare, and would learn their few games by heart.
    let decay = if tensor.is_pairs() { 1.0 } else { 0.02 };
    // Weights that lack a spread must learn it within a gentle run.
    if tensor == model::SPREAD {
        return ((20.0 * rate).min(0.02), 0.0);
    }
    // A cell sums two dozen rows of lines, so each of them takes smaller steps.
    let is_line = tensor.start < model::REGION.start;
    (if is_line { rate / 2.0 } else { rate }, decay)
}
