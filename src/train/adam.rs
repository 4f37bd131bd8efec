//! The optimiser: Adam with decoupled weight decay, and for the dense layers SOAP.

use super::rows::{self, zip};
use super::soap::{Basis, Matrix};
use crate::eval::model::{self, CHANNELS, Model, Row, TENSORS, Tensor};

/// Adam's betas: how long it remembers the gradients, and their squares.
const BETA_1: f32 = 0.9;
const BETA_2: f32 = 0.995;
const EPSILON: f32 = 1e-6;

pub(super) struct Adam {
    mean: Model,
    /// For a dense layer, these are the squares in its basis.
    square: Model,
    /// One for each matrix of the dense layers, in the model's order.
    bases: Vec<Basis>,
    steps: i32,
}

impl Adam {
    pub(super) fn new() -> Self {
        let matrices = model::DENSE.iter().map(|tensor| tensor.rows / CHANNELS).sum();
        let bases = std::iter::repeat_with(Basis::new).take(matrices).collect();
        Self { mean: Model::zero(), square: Model::zero(), bases, steps: 0 }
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
        rows::vectorised(
            #[inline(always)]
            || {
                let scale = 1.0 / samples as f32;
                let mut bases = self.bases.iter_mut();
                for tensor in TENSORS {
                    let pace = Pace::of(tensor, rate);
                    let (means, squares) = (&mut self.mean[tensor], &mut self.square[tensor]);
                    let (weights, sums) = (&mut weights[tensor], &gradients[tensor]);
                    if !model::DENSE.contains(&tensor) {
                        for (row, weights) in weights.iter_mut().enumerate() {
                            let gradient = take_in(&mut means[row], &sums[row], scale);
                            pace.apply(weights, &change(&means[row], &gradient, &mut squares[row]));
                        }
                        continue;
                    }
                    for (first, basis) in (0..tensor.rows).step_by(CHANNELS).zip(&mut bases) {
                        let gradient: Matrix = std::array::from_fn(|row| {
                            take_in(&mut means[first + row], &sums[first + row], scale)
                        });
                        basis.follow(&gradient, self.steps);
                        let [mean, gradient] = [&means[first..], &gradient].map(|m| basis.enter(m));
                        let changes: Matrix = std::array::from_fn(|row| {
                            change(&mean[row], &gradient[row], &mut squares[first + row])
                        });
                        for (weights, row) in weights[first..].iter_mut().zip(basis.leave(&changes))
                        {
                            pace.apply(weights, &row);
                        }
                    }
                }
            },
        );
    }
}

/// The gradient that is `scale` times `sum`, which is also taken into the running `mean`.
#[inline(always)]
fn take_in(mean: &mut Row, sum: &Row, scale: f32) -> Row {
    // The tiny term keeps unused rows from decaying into slow subnormal numbers.
    let gradient = rows::map(*sum, |sum| sum * scale + 1e-15);
    *mean = zip(*mean, &gradient, |mean, gradient| mean + (1.0 - BETA_1) * (gradient - mean));
    gradient
}

/// The `mean` gradient in units of its usual size, once `square` has taken in the latest.
#[inline(always)]
fn change(mean: &Row, gradient: &Row, square: &mut Row) -> Row {
    *square = zip(*square, gradient, |square, g| square + (1.0 - BETA_2) * (g * g - square));
    zip(*mean, square, |mean, square| mean / (square.sqrt() + EPSILON))
}

/// The learning rate and the weight decay of a tensor.
struct Pace {
    rate: f32,
    decay: f32,
}

impl Pace {
    fn of(tensor: Tensor, rate: f32) -> Self {
        let (rate, decay) = if tensor == model::SPREAD {
            // Weights that lack a spread must learn it within a gentle run.
            ((20.0 * rate).min(0.02), 0.0)
        } else if tensor.is_pairs() {
            // Most pairs are rare, and would learn their few games by heart.
            (0.15 * rate, 1.0)
        } else if tensor.start < model::REGION.start {
            // A cell sums two dozen rows of lines, so each of them takes smaller steps.
            (0.25 * rate, 0.02)
        } else if model::DENSE.contains(&tensor) {
            (3.0 * rate, 0.02)
        } else {
            (rate, 0.02)
        };
        Self { rate, decay }
    }

    #[inline(always)]
    fn apply(&self, weights: &mut Row, change: &Row) {
        *weights = zip(*weights, change, |weight, change| {
            weight - self.rate * (change + self.decay * weight)
        });
    }
}
