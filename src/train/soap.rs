//! The basis in which a dense layer takes its steps, as in the SOAP optimiser.
//!
//! A layer's inputs are all positive and move together, so one direction swamps its gradient, and
//! plain Adam crawls in all the others. In the eigenvectors of the gradients' covariance, each
//! direction gets a step of its own size.

use super::rows::{self, ZERO, add_outer, add_scaled, dense, dot};
use crate::eval::model::{CHANNELS, Row};

pub(super) type Matrix = [Row; CHANNELS];

/// How long a covariance remembers.
const BETA: f32 = 0.99;
/// The axes drift slowly, so they are turned only once in this many steps.
const STEPS_PER_TURN: i32 = 10;
const FIRST_TURNS: usize = 20;

/// The axes of a layer's inputs, and those of its outputs.
pub(super) struct Basis {
    inputs: Axes,
    outputs: Axes,
}

impl Basis {
    pub(super) fn new() -> Self {
        Self { inputs: Axes::new(), outputs: Axes::new() }
    }

    /// Takes in the gradient of `step`, counted from 1.
    pub(super) fn follow(&mut self, gradient: &Matrix, step: i32) {
        let turns = if step == 1 { FIRST_TURNS } else { usize::from(step % STEPS_PER_TURN == 0) };
        for (axes, rows) in
            [(&mut self.inputs, &transposed(gradient)), (&mut self.outputs, gradient)]
        {
            axes.take_in(rows);
            (0..turns).for_each(|_| axes.turn());
        }
    }

    /// The matrix that starts at `rows`, in this basis.
    pub(super) fn enter(&self, rows: &[Row]) -> Matrix {
        product(&product(&self.inputs.axes, rows), &transposed(&self.outputs.axes))
    }

    pub(super) fn leave(&self, matrix: &Matrix) -> Matrix {
        product(&product(&transposed(&self.inputs.axes), matrix), &self.outputs.axes)
    }
}

struct Axes {
    covariance: Matrix,
    /// Orthonormal rows, near the eigenvectors of the covariance, the greatest first.
    axes: Matrix,
}

impl Axes {
    fn new() -> Self {
        let unit = |axis| Row(std::array::from_fn(|channel| f32::from(channel == axis)));
        Self { covariance: [ZERO; _], axes: std::array::from_fn(unit) }
    }

    fn take_in(&mut self, rows: &Matrix) {
        self.covariance = self.covariance.map(|row| rows::map(row, |value| BETA * value));
        for row in rows {
            add_outer(&mut self.covariance, row, row);
        }
    }

    /// One step of orthogonal iteration. Unlike a fresh decomposition, it leaves each axis in its
    /// place, so what Adam knows about that axis stays true.
    fn turn(&mut self) {
        let trace: f32 = (0..CHANNELS).map(|n| self.covariance[n][n]).sum();
        for number in 0..CHANNELS {
            let (earlier, old) = (&self.axes[..number], self.axes[number]);
            let mut axis = dense(ZERO, &old, &self.covariance);
            axis = rows::map(axis, |value| value / trace.max(f32::MIN_POSITIVE));
            // An axis that no gradient touches stays where it is.
            add_scaled(&mut axis, &old, 1e-5);
            // Twice, since so much cancels that rounding spoils the first pass.
            for other in earlier.iter().chain(earlier) {
                let overlap = dot(&axis, other);
                add_scaled(&mut axis, other, -overlap);
            }
            let length = dot(&axis, &axis).sqrt().max(f32::MIN_POSITIVE);
            self.axes[number] = rows::map(axis, |value| value / length);
        }
    }
}

fn product(left: &Matrix, right: &[Row]) -> Matrix {
    left.map(|row| dense(ZERO, &row, right))
}

fn transposed(matrix: &Matrix) -> Matrix {
    std::array::from_fn(|column| Row(std::array::from_fn(|row| matrix[row][column])))
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;
    use crate::eval::model::values;
    use crate::game::Random;

    fn noise(random: &mut Random) -> Matrix {
        std::array::from_fn(|_| Row(std::array::from_fn(|_| random.random_range(-1.0..1.0))))
    }

    #[test]
    fn leaving_undoes_entering_whatever_the_gradients_were() {
        let mut random = Random::seed_from_u64(1);
        let (matrix, full) = (noise(&mut random), noise(&mut random));
        let tiny = [Row([1e-15; _]); _];
        for gradient in [full, [full[0]; _], tiny, [ZERO; _]] {
            let mut basis = Basis::new();
            (1..=30).for_each(|step| basis.follow(&gradient, step));
            let back = basis.leave(&basis.enter(&matrix));
            assert!(values(&back).zip(values(&matrix)).all(|(a, b)| (a - b).abs() < 1e-4));
        }
    }

    #[test]
    fn a_gradient_of_one_direction_falls_on_the_first_axes() {
        let [input, output, ..] = noise(&mut Random::seed_from_u64(2));
        let mut gradient = [ZERO; _];
        add_outer(&mut gradient, &input, &output);
        let mut basis = Basis::new();
        basis.follow(&gradient, 1);
        let seen = basis.enter(&gradient);
        let length = (dot(&input, &input) * dot(&output, &output)).sqrt();
        assert!((seen[0][0].abs() - length).abs() < 1e-3);
        assert!(values(&seen).skip(1).all(|value| value.abs() < 1e-3));
    }
}
