//! The network's parameters as they are trained and stored: named tensors of 32-channel rows.

use std::ops::{Deref, DerefMut, Index, IndexMut};

use super::features::SITUATIONS;
use crate::board::{Class, PLAIN_HALVES, Square};

/// The width of every layer.
pub(crate) const CHANNELS: usize = 32;

/// Aligned, because a vector that straddles two cache lines slows the trainer.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(64))]
pub(crate) struct Row(pub [f32; CHANNELS]);

impl Deref for Row {
    type Target = [f32; CHANNELS];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Row {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

pub(crate) fn values(rows: &[Row]) -> impl Iterator<Item = f32> {
    rows.iter().flat_map(|row| row.0)
}

pub(crate) fn values_mut(rows: &mut [Row]) -> impl Iterator<Item = &mut f32> {
    rows.iter_mut().flat_map(|row| &mut row.0)
}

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

    /// One of the square matrices that it is made of.
    pub(crate) const fn matrix(self, number: usize) -> Self {
        Self { start: self.row(number * CHANNELS), rows: CHANNELS, ..self }
    }

    /// Whether it holds pairs of halves, most of which are rare.
    pub(crate) fn is_pairs(self) -> bool {
        self == LINE.pair || self == MOVE.pair
    }

    /// The place of one of its rows in the model.
    pub(crate) const fn row(self, row: usize) -> usize {
        debug_assert!(row < self.rows);
        self.start + row
    }
}

/// A line's vector is the sum of one row of each of these. Rare shapes lean on the common factors.
#[derive(Clone, Copy)]
pub(crate) struct Factors {
    /// By the pair of halves.
    pub pair: Tensor,
    /// By straight or diagonal, then by half; taken once for each half.
    pub half: Tensor,
    /// By straight or diagonal, then by the mover's class; and the same for the opponent's.
    pub own: Tensor,
    pub enemy: Tensor,
    /// By the mover's class, then by the opponent's.
    pub classes: Tensor,
    /// In renju only: by the mover's colour, then by either side's class.
    pub renju_own: Tensor,
    pub renju_enemy: Tensor,
}

impl Factors {
    const fn after(before: Tensor, names: [&'static str; 7]) -> Self {
        let pair = before.then(names[0], PLAIN_HALVES * (PLAIN_HALVES + 1) / 2);
        let half = pair.then(names[1], 2 * PLAIN_HALVES);
        let own = half.then(names[2], 2 * Class::COUNT);
        let enemy = own.then(names[3], 2 * Class::COUNT);
        let classes = enemy.then(names[4], Class::COUNT * Class::COUNT);
        let renju_own = classes.then(names[5], 2 * Class::COUNT);
        let renju_enemy = renju_own.then(names[6], 2 * Class::COUNT);
        Self { pair, half, own, enemy, classes, renju_own, renju_enemy }
    }
}

pub(crate) const LINE: Factors = Factors::after(
    Tensor { name: "", start: 0, rows: 0 },
    [
        "line.pair",
        "line.half",
        "line.own",
        "line.enemy",
        "line.classes",
        "line.renju.own",
        "line.renju.enemy",
    ],
);
/// What the policy adds to a line. It works its cells out afresh anyway, so this costs little.
pub(crate) const MOVE: Factors = Factors::after(
    LINE.renju_enemy,
    [
        "move.pair",
        "move.half",
        "move.own",
        "move.enemy",
        "move.classes",
        "move.renju.own",
        "move.renju.enemy",
    ],
);
/// What it adds to a cell: by the latest stone or the one before, then by the cell's bearing.
pub(crate) const BEARING: Tensor = MOVE.renju_enemy.then("move.bearing", 2 * Square::BEARINGS);

// A dense layer has one row for each input.
/// From the sum of a region's cells to its summary, by corner, edge or centre.
pub(crate) const REGION: Tensor = BEARING.then("region.weights", 3 * CHANNELS);
pub(crate) const REGION_BIAS: Tensor = REGION.then("region.bias", 3);
/// The same for a quarter: four regions that meet.
pub(crate) const QUARTER: Tensor = REGION_BIAS.then("quarter.weights", CHANNELS);
pub(crate) const QUARTER_BIAS: Tensor = QUARTER.then("quarter.bias", 1);
/// A border's summary is made of its two regions' before they are clamped, and of this.
pub(crate) const BORDER_BIAS: Tensor = QUARTER_BIAS.then("border.bias", 1);
/// From the sum of all cells to more bias: for the regions, and for the quarters.
pub(crate) const CONTEXT: Tensor = BORDER_BIAS.then("context.weights", 2 * CHANNELS);
/// To the board's summary, from each [`Pool`].
pub(crate) const BOARD: Tensor = CONTEXT.then("board.weights", 2 * Pool::ALL.len() * CHANNELS);
pub(crate) const BOARD_BIAS: Tensor = BOARD.then("board.bias", 1);
/// More bias, by the threats that each side holds, and in renju by the mover's colour.
pub(crate) const THREATS: Tensor = BOARD_BIAS.then("board.threats", 256);
pub(crate) const RENJU_BIAS: Tensor = THREATS.then("board.renju", 2);
/// From the board's summary to a last layer.
pub(crate) const HIDDEN: Tensor = RENJU_BIAS.then("hidden.weights", CHANNELS);
pub(crate) const HIDDEN_BIAS: Tensor = HIDDEN.then("hidden.bias", 1);
/// To the value: from the board's summary, and from the last layer.
pub(crate) const VALUE: Tensor = HIDDEN_BIAS.then("value.weights", 2);
/// The same to its spread: how far a search is expected to raise it, and to lower it.
pub(crate) const SPREAD: Tensor = VALUE.then("spread.weights", 4);
/// The two rows of each output.
pub(crate) const OUTPUTS: [[usize; 2]; 3] =
    [[VALUE.row(0), VALUE.row(1)], [SPREAD.row(0), SPREAD.row(1)], [SPREAD.row(2), SPREAD.row(3)]];
/// Each region has two rows for its moves: one is added to a move's lines, and the other turns the
/// move into a logit. These hold the latter's weights and then the former's: by the threat that the
/// mover faces, from the board's summary, and from the region's.
pub(crate) const POLICY: Tensor = SPREAD.then("policy.bias", 2 * SITUATIONS);
pub(crate) const POLICY_BOARD: Tensor = POLICY.then("policy.board", 2 * CHANNELS);
pub(crate) const POLICY_REGION: Tensor = POLICY_BOARD.then("policy.region", 2 * CHANNELS);

/// The tensors that are made of square matrices.
pub(crate) const DENSE: [Tensor; 7] =
    [REGION, QUARTER, CONTEXT, BOARD, HIDDEN, POLICY_BOARD, POLICY_REGION];

pub(crate) const TENSORS: [Tensor; 32] = [
    LINE.pair,
    LINE.half,
    LINE.own,
    LINE.enemy,
    LINE.classes,
    LINE.renju_own,
    LINE.renju_enemy,
    MOVE.pair,
    MOVE.half,
    MOVE.own,
    MOVE.enemy,
    MOVE.classes,
    MOVE.renju_own,
    MOVE.renju_enemy,
    BEARING,
    REGION,
    REGION_BIAS,
    QUARTER,
    QUARTER_BIAS,
    BORDER_BIAS,
    CONTEXT,
    BOARD,
    BOARD_BIAS,
    THREATS,
    RENJU_BIAS,
    HIDDEN,
    HIDDEN_BIAS,
    VALUE,
    SPREAD,
    POLICY,
    POLICY_BOARD,
    POLICY_REGION,
];

/// In play, cells and summaries are scaled by this and rounded.
pub(crate) const ONE: f32 = 256.0;
/// The summaries are clamped to this; cells are clamped to 1.
pub(crate) const CEILING: f32 = 8.0;
/// Sums are scaled by these on their way into a dense layer, so that all inputs are about as large.
pub(crate) const REGION_SCALE: f32 = 0.5;
pub(crate) const BOARD_SCALE: f32 = 0.25;
/// A move's logit is its cell times its row, times this.
pub(crate) const POLICY_SCALE: f32 = 4.0;

/// What the board's layer reads, once by its sum and once by its maximum.
#[derive(Clone, Copy)]
pub(crate) enum Pool {
    Regions,
    /// The regions' sums of cells.
    Cells,
    Quarters,
    Borders,
}

/// A matrix of [`BOARD`], and the scale of what it reads.
#[derive(Clone, Copy)]
pub(crate) struct BoardInput {
    pub matrix: Tensor,
    pub scale: f32,
}

impl Pool {
    pub(crate) const ALL: [Self; 4] = [Self::Regions, Self::Cells, Self::Quarters, Self::Borders];

    pub(crate) const fn sum(self) -> BoardInput {
        let scale = match self {
            Self::Regions | Self::Cells => BOARD_SCALE,
            Self::Quarters => 0.5,
            Self::Borders => 0.125,
        };
        BoardInput { matrix: BOARD.matrix(self as usize), scale }
    }

    pub(crate) const fn max(self) -> BoardInput {
        let scale = match self {
            Self::Regions | Self::Quarters => 1.0,
            Self::Cells | Self::Borders => 0.5,
        };
        BoardInput { matrix: BOARD.matrix(Self::ALL.len() + self as usize), scale }
    }
}

/// Every parameter, or a number for each of them such as its gradient.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Model {
    pub rows: Vec<Row>,
}

impl Model {
    pub(crate) fn zero() -> Self {
        Self { rows: vec![Row::default(); TENSORS.iter().map(|tensor| tensor.rows).sum()] }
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
