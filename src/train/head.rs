//! The layers above the cells, in floating point: from the regions' sums to the value and the
//! policy's rows, and back.

use super::rows::{self, ZERO, add, add_outer, add_scaled, clamped, dense, dot, unclamped};
use crate::eval::features::{QUARTERS, REGION_KINDS, REGIONS};
use crate::eval::model::{
    BOARD, BOARD_SCALE, CEILING, CHANNELS, DENSE, HIDDEN, HIDDEN_BIAS, Model, OUTPUTS, POLICY,
    POLICY_BOARD, POLICY_REGION, QUARTER, QUARTER_BIAS, REGION, REGION_BIAS, REGION_SCALE, Row,
};

/// The regions' sums come scaled for their own layer. This rescales them for a wider one.
const WIDER: f32 = BOARD_SCALE / REGION_SCALE;

/// The value in logits, then the logarithms of its expected rise and fall under search.
pub(super) type Outputs = [f32; OUTPUTS.len()];

/// The layers' outputs for the last position that went forward.
pub(super) struct Head<'a> {
    model: &'a Model,
    /// The dense layers, transposed, for the way back.
    back: Model,
    pub sums: [Row; REGIONS],
    regions: [Row; REGIONS],
    quarter_sums: [Row; 4],
    quarters: [Row; 4],
    board_inputs: [Row; 3],
    board: Row,
    hidden: Row,
    pub policy_rows: [Row; REGIONS],
}

/// What a position adds to the head beside its cells.
pub(super) struct Setting {
    /// The model's rows that make the bias of the board's layer.
    pub board_biases: [Option<usize>; 3],
    pub situation: usize,
    /// Whether the policy is wanted.
    pub has_moves: bool,
}

impl<'a> Head<'a> {
    pub(super) fn new(model: &'a Model) -> Self {
        let mut back = Model::zero();
        for tensor in DENSE {
            for (row, values) in model[tensor].iter().enumerate() {
                for (channel, &value) in values.iter().enumerate() {
                    back[tensor][row - row % CHANNELS + channel][row % CHANNELS] = value;
                }
            }
        }
        Self {
            model,
            back,
            sums: [ZERO; _],
            regions: [ZERO; _],
            quarter_sums: [ZERO; _],
            quarters: [ZERO; _],
            board_inputs: [ZERO; _],
            board: ZERO,
            hidden: ZERO,
            policy_rows: [ZERO; _],
        }
    }

    /// The outputs for `self.sums`.
    #[inline(always)]
    pub(super) fn forward(&mut self, setting: &Setting) -> Outputs {
        let model = self.model;
        self.board_inputs = [ZERO; _];
        for (region, kind) in REGION_KINDS.into_iter().enumerate() {
            let weights = &model[REGION][kind * CHANNELS..];
            self.regions[region] = layer(model[REGION_BIAS][kind], &self.sums[region], weights);
            add_scaled(&mut self.board_inputs[0], &self.regions[region], BOARD_SCALE);
            add_scaled(&mut self.board_inputs[1], &self.sums[region], WIDER);
        }
        for (quarter, regions) in QUARTERS.into_iter().enumerate() {
            let mut sum = ZERO;
            for region in regions {
                add_scaled(&mut sum, &self.sums[region], WIDER);
            }
            self.quarter_sums[quarter] = sum;
            self.quarters[quarter] = layer(model[QUARTER_BIAS][0], &sum, &model[QUARTER]);
            add_scaled(&mut self.board_inputs[2], &self.quarters[quarter], REGION_SCALE);
        }

        let mut board = ZERO;
        for row in setting.board_biases.into_iter().flatten() {
            add(&mut board, &model.rows[row]);
        }
        for (input, weights) in self.board_inputs.iter().zip(model[BOARD].chunks(CHANNELS)) {
            board = dense(board, input, weights);
        }
        self.board = clamped(board, CEILING);
        self.hidden = layer(model[HIDDEN_BIAS][0], &self.board, &model[HIDDEN]);

        if setting.has_moves {
            let shared = dense(model[POLICY][setting.situation], &self.board, &model[POLICY_BOARD]);
            for (row, region) in self.policy_rows.iter_mut().zip(&self.regions) {
                *row = dense(shared, region, &model[POLICY_REGION]);
            }
        }
        let mut outputs = Outputs::default();
        for (output, [of_board, of_hidden]) in outputs.iter_mut().zip(OUTPUTS) {
            *output =
                dot(&self.board, &model.rows[of_board]) + dot(&self.hidden, &model.rows[of_hidden]);
        }
        outputs
    }

    /// Given the gradients of the outputs and of the policy's rows, returns those of the sums.
    #[inline(always)]
    pub(super) fn backward(
        &self,
        setting: &Setting,
        outputs: Outputs,
        policy_rows: &[Row; REGIONS],
        gradients: &mut Model,
    ) -> [Row; REGIONS] {
        let back = &self.back;
        let [each_region, each_sum, each_quarter] =
            self.backward_through_board(setting, outputs, policy_rows, gradients);
        let mut sums = [ZERO; REGIONS];
        for (region, kind) in REGION_KINDS.into_iter().enumerate() {
            let (row, mut summary) = (&policy_rows[region], each_region);
            // Most regions hold no likely move.
            if *row != ZERO {
                add_outer(&mut gradients[POLICY_REGION], &self.regions[region], row);
                summary = dense(summary, row, &back[POLICY_REGION]);
            }
            let summary = unclamped(summary, &self.regions[region], CEILING);
            add(&mut gradients[REGION_BIAS][kind], &summary);
            add_outer(&mut gradients[REGION][kind * CHANNELS..], &self.sums[region], &summary);
            sums[region] = dense(each_sum, &summary, &back[REGION][kind * CHANNELS..]);
        }
        for (quarter, regions) in QUARTERS.into_iter().enumerate() {
            let summary = unclamped(each_quarter, &self.quarters[quarter], CEILING);
            add(&mut gradients[QUARTER_BIAS][0], &summary);
            add_outer(&mut gradients[QUARTER], &self.quarter_sums[quarter], &summary);
            let sum = dense(ZERO, &summary, &back[QUARTER]);
            for region in regions {
                add_scaled(&mut sums[region], &sum, WIDER);
            }
        }
        sums
    }

    /// Returns the gradient of each term of each of the board's inputs.
    #[inline(always)]
    fn backward_through_board(
        &self,
        setting: &Setting,
        outputs: Outputs,
        policy_rows: &[Row; REGIONS],
        gradients: &mut Model,
    ) -> [Row; 3] {
        let (model, back) = (self.model, &self.back);
        let mut shared = ZERO;
        for row in policy_rows {
            add(&mut shared, row);
        }
        add(&mut gradients[POLICY][setting.situation], &shared);
        add_outer(&mut gradients[POLICY_BOARD], &self.board, &shared);
        let (mut board, mut hidden) = (ZERO, ZERO);
        for ([of_board, of_hidden], error) in OUTPUTS.into_iter().zip(outputs) {
            add_scaled(&mut gradients.rows[of_board], &self.board, error);
            add_scaled(&mut gradients.rows[of_hidden], &self.hidden, error);
            add_scaled(&mut board, &model.rows[of_board], error);
            add_scaled(&mut hidden, &model.rows[of_hidden], error);
        }

        let hidden = unclamped(hidden, &self.hidden, CEILING);
        add(&mut gradients[HIDDEN_BIAS][0], &hidden);
        add_outer(&mut gradients[HIDDEN], &self.board, &hidden);

        let board = dense(board, &shared, &back[POLICY_BOARD]);
        let board = unclamped(dense(board, &hidden, &back[HIDDEN]), &self.board, CEILING);
        for row in setting.board_biases.into_iter().flatten() {
            add(&mut gradients.rows[row], &board);
        }
        let mut terms = [ZERO; 3];
        for (input, scale) in [BOARD_SCALE, WIDER, REGION_SCALE].into_iter().enumerate() {
            add_outer(&mut gradients[BOARD][input * CHANNELS..], &self.board_inputs[input], &board);
            terms[input] = scaled(dense(ZERO, &board, &back[BOARD][input * CHANNELS..]), scale);
        }
        terms
    }
}

#[inline(always)]
fn layer(bias: Row, input: &Row, weights: &[Row]) -> Row {
    clamped(dense(bias, input, weights), CEILING)
}

#[inline(always)]
fn scaled(row: Row, scale: f32) -> Row {
    rows::map(row, |value| value * scale)
}
