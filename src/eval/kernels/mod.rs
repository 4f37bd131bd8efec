//! The network's three hot loops, written once over a few vector operations.
//!
//! Everything is integer arithmetic that wraps or saturates in a defined way, so the vector and
//! the portable operations agree bit for bit on any weights.
#![expect(
    clippy::inline_always,
    reason = "only inlined code gets the caller's vector instructions"
)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "x86_64")]
mod dispatch;
mod portable;

use super::LOGIT;
use super::features::{self, QUARTERS, REGION_KINDS, REGIONS};
use super::model::{CEILING, POLICY_SCALE};
use super::network::{Channels, Matrix, Network, ONE, POLICY_ONE, VALUE_SHIFT};
use crate::board::{Bitboard, Board, Cell, SQUARES, Square};
use crate::game::Colour;

/// The sum of the cell vectors of each region.
pub(super) type Sums = [Channels; REGIONS];

/// What the layers above the cells make of a position.
#[derive(Clone, Copy, Default)]
pub(super) struct Summaries {
    regions: [Channels; REGIONS],
    board: Channels,
}

/// A position as one side sees it.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub network: &'a Network,
    pub board: &'a Board,
    pub regions: &'a [u8; SQUARES],
    pub mover: Colour,
}

/// Where the policy writes each move and its logit.
pub(crate) struct Ranking<'a> {
    pub squares: &'a mut [Square],
    pub logits: &'a mut [i32],
}

/// One implementation of the loops, chosen once for each engine.
#[derive(Clone, Copy)]
pub(super) struct Kernels {
    /// Takes stone `number` into the sums.
    pub update: fn(&Scene<'_>, usize, &mut Sums),
    /// The score, 400 to a logit.
    pub value: fn(&Scene<'_>, &Sums, &mut Summaries) -> i32,
    /// Returns the number of moves.
    pub policy: fn(&Scene<'_>, &Summaries, &Bitboard, Ranking<'_>) -> usize,
}

impl Kernels {
    pub(super) const PORTABLE: Self =
        Self { update: update::<Channels>, value: value::<Channels>, policy: policy::<Channels> };

    /// Those that this processor can run, the fastest first.
    pub(super) fn available() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let vector = [avx512::kernels(), avx2::kernels()];
        #[cfg(not(target_arch = "x86_64"))]
        let vector = [None];
        vector.into_iter().flatten().chain([Self::PORTABLE])
    }

    pub(super) fn fastest() -> Self {
        Self::available().next().unwrap_or(Self::PORTABLE)
    }
}

/// Thirty-two 16-bit channels.
trait Vector: Copy {
    fn load(channels: &Channels) -> Self;
    fn store(self) -> Channels;
    /// Wraps round.
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn saturating_add(self, other: Self) -> Self;
    /// Each channel brought within 0 and `ceiling`.
    fn clamp(self, ceiling: i16) -> Self;
    /// For channels from 0 to 255: the square, over 256, rounded.
    fn square(self) -> Self;
    fn dot(self, other: Self) -> i32;
    /// `input` times `matrix`, scaled back and rounded, saturating.
    fn dense(input: &Channels, matrix: &Matrix) -> Self;
}

const CELL_CEILING: i16 = ONE as i16 - 1;
const SUMMARY_CEILING: i16 = (CEILING * ONE) as i16;

impl Scene<'_> {
    #[inline(always)]
    fn line<V: Vector>(&self, shape: u16, axis: usize) -> V {
        V::load(&self.network.lines[features::line(shape, axis, self.mover)])
    }

    #[inline(always)]
    fn lines<V: Vector>(&self, cell: &Cell) -> V {
        let [a, b, c, d] = cell.shapes;
        self.line::<V>(a, 0).add(self.line(b, 1)).add(self.line::<V>(c, 2).add(self.line(d, 3)))
    }

    /// The cell of a move, as the policy sees it.
    #[inline(always)]
    fn move_cell<V: Vector>(&self, square: Square, latest: [Square; 2]) -> V {
        let [near, far] = features::bearings(square, latest);
        let mut sum =
            V::load(&self.network.bearings[near]).add(V::load(&self.network.bearings[far]));
        for line in features::lines(self.board.cell(square), self.mover) {
            sum = sum.add(V::load(&self.network.move_lines[line]));
        }
        sum.clamp(CELL_CEILING).square()
    }

    #[inline(always)]
    fn region(&self, square: Square) -> usize {
        usize::from(self.regions[square.index()])
    }
}

/// What `cell`, whose lines sum to `lines`, adds to its region: nothing until it sees a stone.
#[inline(always)]
fn share<V: Vector>(cell: &Cell, lines: V) -> V {
    lines.clamp(CELL_CEILING * i16::from(cell.sees_stone())).square()
}

/// The sums worked out afresh.
pub(super) fn sums(scene: &Scene<'_>) -> Sums {
    let mut sums = Sums::default();
    for square in scene.board.empty().iter() {
        let (cell, sum) = (scene.board.cell(square), &mut sums[scene.region(square)]);
        *sum = sum.add(share(cell, scene.lines(cell)));
    }
    sums
}

#[inline(always)]
fn update<V: Vector>(scene: &Scene<'_>, number: usize, sums: &mut Sums) {
    let (covered, changes) = scene.board.effects(number);
    let sum = &mut sums[scene.region(covered.square)];
    *sum = V::load(sum).sub(share(covered, scene.lines(covered))).store();
    for change in changes {
        let (cell, axis) = (&change.before, usize::from(change.axis) % 4);
        let before: V = scene.lines(cell);
        let after =
            before.sub(scene.line(cell.shapes[axis], axis)).add(scene.line(change.shape, axis));
        let sum = &mut sums[scene.region(cell.square)];
        *sum =
            V::load(sum).add(after.clamp(CELL_CEILING).square().sub(share(cell, before))).store();
    }
}

#[inline(always)]
fn layer<V: Vector>(bias: &Channels, input: &Channels, matrix: &Matrix) -> V {
    V::dense(input, matrix).saturating_add(V::load(bias)).clamp(SUMMARY_CEILING)
}

#[inline(always)]
fn value<V: Vector>(scene: &Scene<'_>, sums: &Sums, summaries: &mut Summaries) -> i32 {
    let (network, zero) = (scene.network, V::load(&Channels::default()));
    let mut inputs = [zero; 3];
    for (region, kind) in REGION_KINDS.into_iter().enumerate() {
        let summary: V = layer(&network.region_bias[kind], &sums[region], &network.region[kind]);
        summaries.regions[region] = summary.store();
        inputs[0] = inputs[0].add(summary);
        inputs[1] = inputs[1].saturating_add(V::load(&sums[region]));
    }
    for regions in QUARTERS {
        let mut sum = zero;
        for region in regions {
            sum = sum.saturating_add(V::load(&sums[region]));
        }
        inputs[2] = inputs[2].add(layer(&network.quarter_bias, &sum.store(), &network.quarter));
    }
    let mut board = V::load(&network.board_bias[features::threats(scene.board)]);
    for (input, matrix) in inputs.into_iter().zip(&network.board) {
        board = board.saturating_add(V::dense(&input.store(), matrix));
    }
    let board = board.clamp(SUMMARY_CEILING);
    summaries.board = board.store();
    let hidden: V = layer(&network.hidden_bias, &summaries.board, &network.hidden);
    let value =
        board.dot(V::load(&network.value[0])).wrapping_add(hidden.dot(V::load(&network.value[1])));
    value / (((ONE as i32) << VALUE_SHIFT) / 400)
}

#[inline(always)]
fn policy<V: Vector>(
    scene: &Scene<'_>,
    summaries: &Summaries,
    moves: &Bitboard,
    Ranking { squares, logits }: Ranking<'_>,
) -> usize {
    const DIVISOR: i32 = (ONE * POLICY_ONE / POLICY_SCALE) as i32 / LOGIT;
    let network = scene.network;
    let shared = V::load(&network.policy_bias[features::situation(scene.board)])
        .saturating_add(V::dense(&summaries.board, &network.policy_board));
    // Few moves touch few regions, so each region's row is made when it is first needed.
    let mut rows: [Option<V>; REGIONS] = [None; REGIONS];
    let (latest, mut count) = (scene.board.latest(), 0);
    for square in moves.iter() {
        let region = scene.region(square);
        let row = if let Some(row) = rows[region] {
            row
        } else {
            *rows[region].insert(
                shared.saturating_add(V::dense(&summaries.regions[region], &network.policy_region)),
            )
        };
        let cell: V = scene.move_cell(square, latest);
        squares[count] = square;
        logits[count] = cell.dot(row) >> DIVISOR.ilog2();
        count += 1;
    }
    count
}
