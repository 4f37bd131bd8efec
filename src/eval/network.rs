//! The network in the integers that the kernels use.

use std::array::from_fn;
use std::sync::{Arc, OnceLock};

use super::features::{SITUATIONS, View};
use super::model::{self, BOARD_SCALE, CHANNELS, Model, ONE, Pool, REGION_SCALE, Row, Tensor};
use crate::game::{Colour, Rule};

/// Lines are finer, since the error of a common one adds up over many cells. So are the policy's rows.
pub(super) const LINE_ONE: f32 = 1024.0;
/// A dense layer's weights are scaled by two to this power.
pub(super) const DENSE_SHIFT: i32 = 11;
/// The value's weights are scaled by two to this power.
pub(super) const VALUE_SHIFT: i32 = 9;

/// One cache line of channels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C, align(64))]
pub(super) struct Channels(pub [i16; CHANNELS]);

/// A square matrix, laid out for instructions that multiply and add pairs: for each pair of inputs,
/// and each output, the two weights side by side.
#[repr(C, align(64))]
pub(super) struct Matrix(pub [[[i16; 2]; CHANNELS]; CHANNELS / 2]);

/// Everything that evaluates for one [`View`].
pub(super) struct Network {
    pub lines: Vec<Channels>,
    /// The lines as the policy sees them.
    pub move_lines: Vec<Channels>,
    pub bearings: [Channels; model::BEARING.rows],
    /// The bias and weights for a corner, an edge and the centre.
    pub region: [(Channels, Matrix); 3],
    pub quarter: Matrix,
    pub quarter_bias: Channels,
    pub border_bias: Channels,
    /// For the regions, and for the quarters.
    pub context: [Matrix; 2],
    /// For each pool's sum and maximum.
    pub board: [[Matrix; 2]; Pool::ALL.len()],
    /// By the threats on the board.
    pub board_bias: Vec<Channels>,
    pub hidden: Matrix,
    pub hidden_bias: Channels,
    pub outputs: [[Channels; 2]; model::OUTPUTS.len()],
    /// For each of the two rows of [`model::POLICY`].
    pub policy_bias: [[Channels; SITUATIONS]; 2],
    pub policy_board: [Matrix; 2],
    pub policy_region: [Matrix; 2],
}

/// A model, and the networks that have been made of it so far. Engines share it.
pub(crate) struct Weights {
    model: Model,
    /// By rule, then by the mover's colour.
    networks: [[OnceLock<Arc<Network>>; 2]; Rule::ALL.len()],
    checksum: OnceLock<u32>,
}

impl Weights {
    pub(crate) fn new(model: Model) -> Self {
        Self { model, networks: Default::default(), checksum: OnceLock::new() }
    }

    pub(crate) fn checksum(&self) -> u32 {
        *self.checksum.get_or_init(|| self.model.checksum())
    }

    pub(crate) fn model(&self) -> &Model {
        &self.model
    }

    pub(super) fn network(&self, rule: Rule, mover: Colour) -> Arc<Network> {
        let view = View::new(rule, mover);
        let slot = &self.networks[rule as usize][view.renju_colour.map_or(0, Colour::index)];
        Arc::clone(slot.get_or_init(|| Arc::new(Network::new(&self.model, view))))
    }
}

impl Network {
    /// Only additions, multiplications and rounding are used, so every platform gets the same integers.
    fn new(model: &Model, view: View) -> Self {
        let matrix = |tensor: Tensor, number: usize, scale: f32| {
            Matrix::new(&model[tensor.matrix(number)], scale)
        };
        let renju = view.renju_colour.map(|colour| model::RENJU_BIAS.row(colour.index()));
        let board_bias = |threats| {
            let rows = [model::BOARD_BIAS.row(0), model::THREATS.row(threats)];
            quantised(&sum(model, Row::default(), rows.into_iter().chain(renju)), ONE)
        };
        let line = |(line, for_move)| {
            let line = sum(model, Row::default(), line);
            (quantised(&line, LINE_ONE), quantised(&sum(model, line, for_move), LINE_ONE))
        };
        let (lines, move_lines) =
            view.factors(model::LINE).zip(view.factors(model::MOVE)).map(line).unzip();
        Self {
            lines,
            move_lines,
            bearings: from_fn(|row| quantised(&model[model::BEARING][row], LINE_ONE)),
            region: [0, 1, 2].map(|kind| {
                let bias = quantised(&model[model::REGION_BIAS][kind], ONE);
                (bias, matrix(model::REGION, kind, REGION_SCALE))
            }),
            quarter: matrix(model::QUARTER, 0, BOARD_SCALE),
            quarter_bias: quantised(&model[model::QUARTER_BIAS][0], ONE),
            border_bias: quantised(&model[model::BORDER_BIAS][0], ONE),
            context: [0, 1].map(|number| matrix(model::CONTEXT, number, BOARD_SCALE)),
            board: Pool::ALL.map(|pool| {
                [pool.sum(), pool.max()].map(|input| Matrix::new(&model[input.matrix], input.scale))
            }),
            board_bias: (0..model::THREATS.rows).map(board_bias).collect(),
            hidden: matrix(model::HIDDEN, 0, 1.0),
            hidden_bias: quantised(&model[model::HIDDEN_BIAS][0], ONE),
            outputs: model::OUTPUTS
                .map(|rows| rows.map(|row| quantised(&model.rows[row], (1 << VALUE_SHIFT) as f32))),
            policy_bias: [0, SITUATIONS].map(|first| {
                from_fn(|row| quantised(&model[model::POLICY][first + row], LINE_ONE))
            }),
            policy_board: [0, 1].map(|row| matrix(model::POLICY_BOARD, row, LINE_ONE / ONE)),
            policy_region: [0, 1].map(|row| matrix(model::POLICY_REGION, row, LINE_ONE / ONE)),
        }
    }
}

impl Matrix {
    fn new(rows: &[Row], scale: f32) -> Self {
        let scale = scale * (1 << DENSE_SHIFT) as f32;
        Self(from_fn(|pair| {
            let [first, second] = [0, 1].map(|n| quantised(&rows[2 * pair + n], scale).0);
            from_fn(|output| [first[output], second[output]])
        }))
    }
}

fn sum(model: &Model, start: Row, rows: impl Iterator<Item = usize>) -> Row {
    rows.fold(start, |sum, row| Row(from_fn(|n| sum[n] + model.rows[row][n])))
}

fn quantised(row: &Row, scale: f32) -> Channels {
    // The cast saturates. `round` would be a library call for each of a million numbers.
    Channels(row.map(|value| (value * scale + 0.5_f32.copysign(value)) as i16))
}
