//! The network in floating point: its loss on a sample, and the gradient of that loss.

use super::folding::{Folding, Unfolded};
use super::loss::Loss;
use super::rows::{self, ZERO, add, add_outer, add_scaled, clamped, dense, dot, unclamped};
use super::samples::Sample;
use crate::eval::features::{REGION_KINDS, REGIONS};
use crate::eval::model::{
    BOARD, BOARD_BIAS, BOARD_SCALE, CEILING, CHANNELS, Model, POLICY, POLICY_BOARD, POLICY_REGION,
    POLICY_SCALE, REGION, REGION_BIAS, REGION_SCALE, RENJU_BIAS, Row, THREATS, VALUE,
};

/// One thread's passes over a fixed set of parameters.
pub(super) struct Pass<'a> {
    folding: &'a Folding,
    weights: &'a Unfolded,
    /// The dense layers, transposed, for the way back.
    back: Model,
    /// Each cell's clamped sum of lines. Its vector is the square of that.
    roots: Vec<Row>,
    /// The logits of the moves, and then their gradients.
    pub logits: Vec<f32>,
    sums: [Row; REGIONS],
    regions: [Row; REGIONS],
    board_inputs: [Row; 2],
    board: Row,
    policy_rows: [Row; REGIONS],
    pub loss: Loss,
}

impl<'a> Pass<'a> {
    pub(super) fn new(folding: &'a Folding, weights: &'a Unfolded) -> Self {
        let mut back = Model::zero();
        for tensor in [REGION, BOARD, POLICY_BOARD, POLICY_REGION] {
            for (row, values) in weights.model[tensor].iter().enumerate() {
                for (channel, &value) in values.iter().enumerate() {
                    back[tensor][row - row % CHANNELS + channel][row % CHANNELS] = value;
                }
            }
        }
        let zeros = [ZERO; REGIONS];
        Self {
            folding,
            weights,
            back,
            roots: Vec::new(),
            logits: Vec::new(),
            sums: zeros,
            regions: zeros,
            board_inputs: [ZERO; 2],
            board: ZERO,
            policy_rows: zeros,
            loss: Loss::default(),
        }
    }

    /// Adds up the loss on `samples`, and with `gradients` its gradient too.
    pub(super) fn run(&mut self, samples: &[Sample], mut gradients: Option<&mut Unfolded>) {
        rows::vectorised(
            #[inline(always)]
            || {
                for sample in samples {
                    let value = self.forward(sample);
                    self.loss.judge_policy(&mut self.logits);
                    let value_error =
                        sample.value.map_or(0.0, |target| self.loss.judge_value(value, target));
                    if let Some(gradients) = &mut gradients {
                        self.backward(sample, value_error, gradients);
                    }
                }
            },
        );
    }

    /// The value, in logits. The moves' logits are left in `self.logits`.
    #[inline(always)]
    pub(super) fn forward(&mut self, sample: &Sample) -> f32 {
        let (model, lines) =
            (&self.weights.model, &self.weights.lines[self.folding.first_line(sample.mover)..]);
        self.roots.clear();
        self.sums = [ZERO; REGIONS];
        for spot in &sample.spots {
            let mut sum = ZERO;
            for line in spot.lines {
                add(&mut sum, &lines[usize::from(line)]);
            }
            let root = clamped(sum, 1.0);
            let scale = if spot.sees_stone { REGION_SCALE } else { 0.0 };
            add_scaled(&mut self.sums[usize::from(spot.region)], &squared(&root), scale);
            self.roots.push(root);
        }

        self.board_inputs = [ZERO; 2];
        for (region, kind) in REGION_KINDS.into_iter().enumerate() {
            let summary = dense(
                model[REGION_BIAS][kind],
                &self.sums[region],
                &model[REGION][kind * CHANNELS..],
            );
            self.regions[region] = clamped(summary, CEILING);
            add_scaled(&mut self.board_inputs[0], &self.regions[region], BOARD_SCALE);
            add_scaled(&mut self.board_inputs[1], &self.sums[region], BOARD_SCALE / REGION_SCALE);
        }
        let mut board = ZERO;
        for row in self.board_biases(sample) {
            add(&mut board, &model.rows[row]);
        }
        board = dense(board, &self.board_inputs[0], &model[BOARD]);
        self.board =
            clamped(dense(board, &self.board_inputs[1], &model[BOARD][CHANNELS..]), CEILING);

        let shared = dense(model[POLICY][sample.situation], &self.board, &model[POLICY_BOARD]);
        for region in 0..REGIONS {
            self.policy_rows[region] = dense(shared, &self.regions[region], &model[POLICY_REGION]);
        }
        self.logits.clear();
        for (spot, root) in sample.spots[..sample.moves].iter().zip(&self.roots) {
            self.logits.push(
                POLICY_SCALE * dot(&squared(root), &self.policy_rows[usize::from(spot.region)]),
            );
        }
        dot(&self.board, &model[VALUE][0])
    }

    fn board_biases(&self, sample: &Sample) -> impl Iterator<Item = usize> + use<> {
        let renju = self.folding.is_renju.then(|| RENJU_BIAS.row(sample.mover.index()));
        [BOARD_BIAS.row(0), THREATS.row(sample.threats)].into_iter().chain(renju)
    }

    #[inline(always)]
    fn backward(&self, sample: &Sample, value_error: f32, gradients: &mut Unfolded) {
        let mut policy_rows = [ZERO; REGIONS];
        for ((spot, root), &error) in sample.spots.iter().zip(&self.roots).zip(&self.logits) {
            add_scaled(
                &mut policy_rows[usize::from(spot.region)],
                &squared(root),
                POLICY_SCALE * error,
            );
        }
        let sums =
            self.backward_through_head(sample, value_error, &policy_rows, &mut gradients.model);

        let lines = &mut gradients.lines[self.folding.first_line(sample.mover)..];
        for (index, (spot, root)) in sample.spots.iter().zip(&self.roots).enumerate() {
            let region = usize::from(spot.region);
            let mut cell = ZERO;
            add_scaled(&mut cell, &sums[region], if spot.sees_stone { REGION_SCALE } else { 0.0 });
            add_scaled(
                &mut cell,
                &self.policy_rows[region],
                POLICY_SCALE * self.logits.get(index).unwrap_or(&0.0),
            );
            let sum = unclamped(rows::zip(cell, root, |cell, root| 2.0 * root * cell), root, 1.0);
            for line in spot.lines {
                add(&mut lines[usize::from(line)], &sum);
            }
        }
    }

    /// Returns the gradient of each region's scaled sum.
    #[inline(always)]
    fn backward_through_head(
        &self,
        sample: &Sample,
        value_error: f32,
        policy_rows: &[Row; REGIONS],
        gradients: &mut Model,
    ) -> [Row; REGIONS] {
        let back = &self.back;
        let mut shared = ZERO;
        for row in policy_rows {
            add(&mut shared, row);
        }
        add(&mut gradients[POLICY][sample.situation], &shared);
        add_outer(&mut gradients[POLICY_BOARD], &self.board, &shared);
        add_scaled(&mut gradients[VALUE][0], &self.board, value_error);

        let mut board = dense(ZERO, &shared, &back[POLICY_BOARD]);
        add_scaled(&mut board, &self.weights.model[VALUE][0], value_error);
        let board = unclamped(board, &self.board, CEILING);
        for row in self.board_biases(sample) {
            add(&mut gradients.rows[row], &board);
        }
        add_outer(&mut gradients[BOARD], &self.board_inputs[0], &board);
        add_outer(&mut gradients[BOARD][CHANNELS..], &self.board_inputs[1], &board);
        let each_region = rows::map(dense(ZERO, &board, &back[BOARD]), |value| value * BOARD_SCALE);
        let each_sum = rows::map(dense(ZERO, &board, &back[BOARD][CHANNELS..]), |value| {
            value * BOARD_SCALE / REGION_SCALE
        });

        let mut sums = [ZERO; REGIONS];
        for (region, kind) in REGION_KINDS.into_iter().enumerate() {
            add_outer(&mut gradients[POLICY_REGION], &self.regions[region], &policy_rows[region]);
            let summary = dense(each_region, &policy_rows[region], &back[POLICY_REGION]);
            let summary = unclamped(summary, &self.regions[region], CEILING);
            add(&mut gradients[REGION_BIAS][kind], &summary);
            add_outer(&mut gradients[REGION][kind * CHANNELS..], &self.sums[region], &summary);
            sums[region] = dense(each_sum, &summary, &back[REGION][kind * CHANNELS..]);
        }
        sums
    }
}

#[inline(always)]
fn squared(row: &Row) -> Row {
    rows::map(*row, |value| value * value)
}
