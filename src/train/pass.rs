//! The network in floating point: its loss on a sample, and the gradient of that loss.

use super::folding::{Folding, Unfolded};
use super::head::{Head, MoveRows, Outputs, Setting};
use super::loss::Loss;
use super::rows::{self, ZERO, add, add_scaled, clamped, dot, unclamped};
use super::samples::{Sample, Spot};
use crate::eval::features::REGIONS;
use crate::eval::model::{BEARING, BOARD_BIAS, ONE, POLICY_SCALE, RENJU_BIAS, Row, THREATS};

/// One thread's passes over a fixed set of parameters.
///
/// With `ROUNDS`, cells are rounded as in play, where the error of a common one adds up. The
/// gradient ignores the rounding (a straight-through estimator).
pub(super) struct Pass<'a, const ROUNDS: bool = true> {
    folding: &'a Folding,
    weights: &'a Unfolded,
    head: Head<'a>,
    /// Each cell's clamped sum of lines. Its vector is the square of that.
    roots: Vec<Row>,
    /// The same for each move, as the policy sees it.
    move_roots: Vec<Row>,
    /// The logits of the moves, and then their gradients.
    pub logits: Vec<f32>,
    pub loss: Loss,
}

impl<'a, const ROUNDS: bool> Pass<'a, ROUNDS> {
    pub(super) fn new(folding: &'a Folding, weights: &'a Unfolded) -> Self {
        Self {
            folding,
            weights,
            head: Head::new(&weights.model),
            roots: Vec::new(),
            move_roots: Vec::new(),
            logits: Vec::new(),
            loss: Loss::default(),
        }
    }

    /// Adds up the loss on `samples`, and with `gradients` its gradient too.
    pub(super) fn run(&mut self, samples: &[Sample], mut gradients: Option<&mut Unfolded>) {
        rows::vectorised(
            #[inline(always)]
            || {
                for sample in samples {
                    let outputs = self.forward(sample);
                    let errors = self.loss.judge(sample, outputs, &mut self.logits);
                    if let Some(gradients) = &mut gradients {
                        self.backward(sample, errors, gradients);
                    }
                }
            },
        );
    }

    /// The moves' logits are left in `self.logits`.
    #[inline(always)]
    pub(super) fn forward(&mut self, sample: &Sample) -> Outputs {
        let model = &self.weights.model;
        let [lines, move_lines] =
            self.folding.first_lines(sample.mover).map(|first| &self.weights.lines[first..]);
        self.roots.clear();
        let mut sums = [ZERO; REGIONS];
        for spot in &sample.spots {
            let root = if spot.sees_stone { root(ZERO, spot, lines) } else { ZERO };
            add(&mut sums[usize::from(spot.region)], &Self::cell(&root));
            self.roots.push(root);
        }

        let outputs = self.head.forward(&sums, &self.setting(sample));

        self.logits.clear();
        self.move_roots.clear();
        for spot in &sample.spots[..sample.moves] {
            let [row, mut shift] = self.head.move_rows[usize::from(spot.region)];
            for bearing in spot.bearings {
                add(&mut shift, &model[BEARING][usize::from(bearing)]);
            }
            let root = root(shift, spot, move_lines);
            self.logits.push(POLICY_SCALE * dot(&Self::cell(&root), &row));
            self.move_roots.push(root);
        }
        outputs
    }

    #[inline(always)]
    fn cell(root: &Row) -> Row {
        let exact = squared(root);
        if ROUNDS { rows::map(exact, |value| (value * ONE).round_ties_even() / ONE) } else { exact }
    }

    fn setting(&self, sample: &Sample) -> Setting {
        let renju = self.folding.is_renju.then(|| RENJU_BIAS.row(sample.mover.index()));
        let board_biases = [Some(BOARD_BIAS.row(0)), Some(THREATS.row(sample.threats)), renju];
        Setting { board_biases, situation: sample.situation, has_moves: sample.moves > 0 }
    }

    #[inline(always)]
    fn backward(&mut self, sample: &Sample, errors: Outputs, gradients: &mut Unfolded) {
        let [first_line, first_move_line] = self.folding.first_lines(sample.mover);
        let mut move_rows: MoveRows = [[ZERO; 2]; REGIONS];
        for ((spot, root), &error) in sample.spots.iter().zip(&self.move_roots).zip(&self.logits) {
            if error == 0.0 {
                continue;
            }
            let (region, error) = (usize::from(spot.region), POLICY_SCALE * error);
            let [row, shift] = &mut move_rows[region];
            add_scaled(row, &squared(root), error);
            let lines = &mut gradients.lines[first_move_line..];
            let sum =
                backward_through_cell(&self.head.move_rows[region][0], error, root, spot, lines);
            add(shift, &sum);
            for row in spot.bearings {
                add(&mut gradients.model[BEARING][usize::from(row)], &sum);
            }
        }
        let sums = self.head.backward(errors, &move_rows, &mut gradients.model);
        let lines = &mut gradients.lines[first_line..];
        for (spot, root) in sample.spots.iter().zip(&self.roots) {
            if spot.sees_stone {
                backward_through_cell(&sums[usize::from(spot.region)], 1.0, root, spot, lines);
            }
        }
    }
}

/// The clamped sum of `start` and the lines of `spot`.
#[inline(always)]
fn root(mut start: Row, spot: &Spot, lines: &[Row]) -> Row {
    for line in spot.lines {
        add(&mut start, &lines[usize::from(line)]);
    }
    clamped(start, 1.0)
}

/// Given that the cell's gradient is `scale` times `cell`, adds that of its sum to each of its
/// `lines`, and returns it.
#[inline(always)]
fn backward_through_cell(
    cell: &Row,
    scale: f32,
    root: &Row,
    spot: &Spot,
    lines: &mut [Row],
) -> Row {
    let sum = unclamped(rows::zip(*cell, root, |cell, root| 2.0 * scale * root * cell), root, 1.0);
    for line in spot.lines {
        add(&mut lines[usize::from(line)], &sum);
    }
    sum
}

#[inline(always)]
fn squared(row: &Row) -> Row {
    rows::map(*row, |value| value * value)
}
