//! The network's parameters as they are trained and stored: named tensors of 32-channel rows.

use std::ops::{Index, IndexMut};

use crate::board::{Class, PLAIN_HALVES};

/// The width of every layer.
pub(crate) const CHANNELS: usize = 32;

pub(crate) type Row = [f32; CHANNELS];

/// A run of rows in a [`Model`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tensor {
    pub name: &'static str,
    pub start: usize,
    pub rows: usize,
}

impl Tensor {
    const fn then(self, name: &'static str, rows: usize) -> Self {
        Self { name, start: self.start + self.rows, rows }
    }

    /// The place of one of its rows in the model.
    pub(crate) const fn row(self, row: usize) -> usize {
        debug_assert!(row < self.rows);
        self.start + row
    }
}

// A line's vector is the sum of one row of each of these. Rare shapes lean on the common factors.
/// By the pair of halves.
pub(crate) const PAIR: Tensor =
    Tensor { name: "line.pair", start: 0, rows: PLAIN_HALVES * (PLAIN_HALVES + 1) / 2 };
/// By straight or diagonal, then by half; taken once for each half.
pub(crate) const HALF: Tensor = PAIR.then("line.half", 2 * PLAIN_HALVES);
/// By straight or diagonal, then by the mover's class; and the same for the opponent's.
pub(crate) const OWN: Tensor = HALF.then("line.own", 2 * Class::COUNT);
pub(crate) const ENEMY: Tensor = OWN.then("line.enemy", 2 * Class::COUNT);
/// By the mover's class, then by the opponent's.
pub(crate) const CLASSES: Tensor = ENEMY.then("line.classes", Class::COUNT * Class::COUNT);
/// In renju only: the same again, first by the mover's colour.
pub(crate) const RENJU_OWN: Tensor = CLASSES.then("line.renju.own", 2 * Class::COUNT);
pub(crate) const RENJU_ENEMY: Tensor = RENJU_OWN.then("line.renju.enemy", 2 * Class::COUNT);

// A dense layer has one row for each input.
/// From the sum of a region's cells to its summary, by corner, edge or centre.
pub(crate) const REGION: Tensor = RENJU_ENEMY.then("region.weights", 3 * CHANNELS);
pub(crate) const REGION_BIAS: Tensor = REGION.then("region.bias", 3);
/// From the sum of the summaries, then the sum of all cells, to the board's summary.
pub(crate) const BOARD: Tensor = REGION_BIAS.then("board.weights", 2 * CHANNELS);
pub(crate) const BOARD_BIAS: Tensor = BOARD.then("board.bias", 1);
/// More bias, by the threats that each side holds, and in renju by the mover's colour.
pub(crate) const THREATS: Tensor = BOARD_BIAS.then("board.threats", 256);
pub(crate) const RENJU_BIAS: Tensor = THREATS.then("board.renju", 2);
/// From the board's summary to the value.
pub(crate) const VALUE: Tensor = RENJU_BIAS.then("value.weights", 1);
/// A move's logit is its cell times a row made of these: by the threat that the mover faces, from
/// the board's summary, and from the summary of the move's region.
pub(crate) const POLICY: Tensor = VALUE.then("policy.bias", 3);
pub(crate) const POLICY_BOARD: Tensor = POLICY.then("policy.board", CHANNELS);
pub(crate) const POLICY_REGION: Tensor = POLICY_BOARD.then("policy.region", CHANNELS);

pub(crate) const TENSORS: [Tensor; 17] = [
    PAIR,
    HALF,
    OWN,
    ENEMY,
    CLASSES,
    RENJU_OWN,
    RENJU_ENEMY,
    REGION,
    REGION_BIAS,
    BOARD,
    BOARD_BIAS,
    THREATS,
    RENJU_BIAS,
    VALUE,
    POLICY,
    POLICY_BOARD,
    POLICY_REGION,
];

/// The summaries are clamped to this; cells are clamped to 1.
pub(crate) const CEILING: f32 = 8.0;
/// Sums are scaled by these on their way into a dense layer, so that all inputs are about as large.
pub(crate) const REGION_SCALE: f32 = 0.5;
pub(crate) const BOARD_SCALE: f32 = 0.25;
/// A move's logit is its cell times its row, times this.
pub(crate) const POLICY_SCALE: f32 = 4.0;

/// Every parameter, or a number for each of them such as its gradient.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Model {
    pub rows: Vec<Row>,
}

impl Model {
    pub(crate) fn zero() -> Self {
        Self { rows: vec![[0.0; CHANNELS]; TENSORS.iter().map(|tensor| tensor.rows).sum()] }
    }
}

impl Index<Tensor> for Model {
    type Output = [Row];

    fn index(&self, tensor: Tensor) -> &[Row] {
        &self.rows[tensor.start..][..tensor.rows]
    }
}

impl IndexMut<Tensor> for Model {
    fn index_mut(&mut self, tensor: Tensor) -> &mut [Row] {
        &mut self.rows[tensor.start..][..tensor.rows]
    }
}
