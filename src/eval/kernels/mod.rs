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
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
mod portable;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;

use super::features::{self, BORDERS, QUARTERS, REGION_KINDS, REGIONS};
use super::model::{CEILING, POLICY_SCALE};
use super::network::{Channels, LINE_ONE, Matrix, Network, ONE, VALUE_SHIFT};
use super::{LOGIT, Spread};
use crate::board::{Bitboard, Board, Cell, Change, SQUARES, Square};
use crate::game::Colour;

/// The sum of the cell vectors of each region.
pub(super) type Accumulator = [Channels; REGIONS];

/// What the layers above the cells make of a position.
#[derive(Clone, Copy)]
pub(super) struct Summaries {
    sums: Accumulator,
    /// What the regions' dense layers make of those sums, which is kept while a sum stays.
    products: [Channels; REGIONS],
    regions: [Channels; REGIONS],
    board: Channels,
    pub spread: Spread,
}

impl Default for Summaries {
    /// No sum is negative, so the first value works out every region.
    fn default() -> Self {
        let zero = Channels::default();
        let sums = [Channels([-1; _]); REGIONS];
        Self {
            sums,
            products: [zero; REGIONS],
            regions: [zero; REGIONS],
            board: zero,
            spread: Spread::default(),
        }
    }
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
    pub update: fn(&Scene<'_>, usize, &mut Accumulator),
    /// The score, 400 to a logit.
    pub value: fn(&Scene<'_>, &Accumulator, &mut Summaries) -> i32,
    /// Returns the number of moves.
    pub policy: fn(&Scene<'_>, &Summaries, &Bitboard, Ranking<'_>) -> usize,
}

impl Kernels {
    pub(super) const PORTABLE: Self = Self::over::<Channels>();

    /// The loops over instructions that the target always has.
    const fn over<V: Vector>() -> Self {
        Self { update: update::<V>, value: value::<V>, policy: policy::<V> }
    }

    /// Those that this processor can run, the fastest first.
    pub(super) fn available() -> impl Iterator<Item = Self> {
        [
            #[cfg(target_arch = "x86_64")]
            avx512::kernels(),
            #[cfg(target_arch = "x86_64")]
            avx2::kernels(),
            #[cfg(all(
                target_arch = "aarch64",
                target_feature = "neon",
                target_endian = "little"
            ))]
            Some(neon::KERNELS),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Some(simd128::KERNELS),
            Some(Self::PORTABLE),
        ]
        .into_iter()
        .flatten()
    }

    pub(super) fn fastest() -> Self {
        Self::available().next().unwrap_or(Self::PORTABLE)
    }
}

/// Thirty-two 16-bit channels.
trait Vector: Copy {
    fn load(channels: &Channels) -> Self;
    fn store(self) -> Channels;
    /// Starts to load `channels`, where the instructions allow it.
    fn prefetch(_channels: *const Channels) {}
    /// Wraps round.
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn saturating_add(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    /// Each channel brought within 0 and `ceiling`.
    fn clamp_to(self, ceiling: Self) -> Self;
    #[inline(always)]
    fn clamp(self, ceiling: i16) -> Self {
        self.clamp_to(Self::load(&Channels([ceiling; _])))
    }
    fn differs(self, other: Self) -> bool;
    /// For channels from 0 to 1023: the square, over 4096, rounded.
    fn square(self) -> Self;
    fn dot(self, other: Self) -> i32;
    /// `input` times `matrix`, scaled back and rounded, saturating.
    fn dense(input: &Channels, matrix: &Matrix) -> Self;
}

const CELL_CEILING: i16 = LINE_ONE as i16 - 1;
const OUTPUT_ONE: i32 = (ONE as i32) << VALUE_SHIFT;
const SUMMARY_CEILING: i16 = (CEILING * ONE) as i16;

impl Scene<'_> {
    #[inline(always)]
    fn region(&self, square: Square) -> usize {
        usize::from(self.regions[square.index()])
    }
}

/// The sum of the four lines of `cell` in `table`.
#[inline(always)]
fn line_sum<V: Vector>(table: &[Channels], cell: &Cell, mover: Colour) -> V {
    let [a, b, c, d] = features::lines(cell.packed_lines(), mover);
    V::load(&table[a]).add(V::load(&table[b])).add(V::load(&table[c]).add(V::load(&table[d])))
}

/// What `cell`, whose lines sum to `lines`, adds to its region: nothing until it sees a stone.
#[inline(always)]
fn share<V: Vector>(cell: &Cell, lines: V) -> V {
    static CEILINGS: [Channels; 2] = [Channels([0; _]), Channels([CELL_CEILING; _])];
    lines.clamp_to(V::load(&CEILINGS[usize::from(cell.sees_stone())])).square()
}

/// The accumulator worked out afresh.
pub(super) fn refresh(scene: &Scene<'_>) -> Accumulator {
    let mut sums = Accumulator::default();
    for square in scene.board.empty().iter() {
        let (cell, sum) = (scene.board.cell(square), &mut sums[scene.region(square)]);
        if cell.sees_stone() {
            *sum = sum.add(share(cell, line_sum(&scene.network.lines, cell, scene.mover)));
        }
    }
    sums
}

#[inline(always)]
fn update<V: Vector>(scene: &Scene<'_>, number: usize, sums: &mut Accumulator) {
    let (table, mover) = (scene.network.lines.as_slice(), scene.mover);
    let (covered, changes) = scene.board.effects(number);
    // The new lines are the ones that miss the cache, so all of them are asked for at once.
    for change in changes {
        V::prefetch(table.as_ptr().wrapping_add(features::lines(change.line.into(), mover)[0]));
    }
    let sum = &mut sums[scene.region(covered.square)];
    *sum = V::load(sum).sub(share(covered, line_sum(table, covered, mover))).store();
    for Change { before: cell, axis, line } in changes {
        // The line that changed comes first.
        let [old, b, c, d] =
            features::lines(cell.packed_lines().rotate_right(16 * u32::from(*axis)), mover);
        let [new, ..] = features::lines((*line).into(), mover);
        let others = V::load(&table[b]).add(V::load(&table[c])).add(V::load(&table[d]));
        let before = share(cell, others.add(V::load(&table[old])));
        let after = others.add(V::load(&table[new])).clamp(CELL_CEILING).square();
        let sum = &mut sums[scene.region(cell.square)];
        *sum = V::load(sum).add(after.sub(before)).store();
    }
}

#[inline(always)]
fn layer<V: Vector>(bias: V, input: &Channels, matrix: &Matrix) -> V {
    V::dense(input, matrix).saturating_add(bias).clamp(SUMMARY_CEILING)
}

/// The sum and the greatest of some vectors that are not negative.
#[derive(Clone, Copy)]
struct Pool<V> {
    sum: V,
    most: V,
}

impl<V: Vector> Pool<V> {
    #[inline(always)]
    fn new() -> Self {
        let zero = V::load(&Channels::default());
        Self { sum: zero, most: zero }
    }

    #[inline(always)]
    fn add(&mut self, vector: V) {
        *self = Self { sum: self.sum.saturating_add(vector), most: self.most.max(vector) };
    }
}

/// The board's inputs, before they are scaled. The regions' summaries are left in `summaries`.
#[inline(always)]
fn pools<V: Vector>(
    network: &Network,
    sums: &Accumulator,
    summaries: &mut Summaries,
) -> [Pool<V>; 4] {
    let [mut regions, mut cells, mut quarters, mut borders] = [Pool::<V>::new(); 4];
    // A few moves leave the far regions as they were.
    let mut changed = 0_u32;
    for (region, (sum, old)) in sums.iter().zip(&mut summaries.sums).enumerate() {
        changed |= u32::from(V::load(sum).differs(V::load(old))) << region;
        *old = *sum;
        cells.add(V::load(sum));
    }
    while changed != 0 {
        let region = changed.trailing_zeros() as usize;
        let (bias, matrix) = &network.region[REGION_KINDS[region]];
        summaries.products[region] =
            V::dense(&sums[region], matrix).saturating_add(V::load(bias)).store();
        changed &= changed - 1;
    }

    let total = cells.sum.store();
    let context = V::dense(&total, &network.context[0]);
    let mut unclamped = [context; REGIONS];
    for (region, unclamped) in unclamped.iter_mut().enumerate() {
        *unclamped = unclamped.saturating_add(V::load(&summaries.products[region]));
        let summary = unclamped.clamp(SUMMARY_CEILING);
        summaries.regions[region] = summary.store();
        regions.add(summary);
    }
    for [one, other] in BORDERS {
        let both = unclamped[one].saturating_add(unclamped[other]);
        borders.add(both.saturating_add(V::load(&network.border_bias)).clamp(SUMMARY_CEILING));
    }
    let bias = V::dense(&total, &network.context[1]).saturating_add(V::load(&network.quarter_bias));
    for members in QUARTERS {
        let mut sum = V::load(&Channels::default());
        for region in members {
            sum = sum.saturating_add(V::load(&sums[region]));
        }
        quarters.add(layer(bias, &sum.store(), &network.quarter));
    }
    [regions, cells, quarters, borders]
}

#[inline(always)]
fn value<V: Vector>(scene: &Scene<'_>, sums: &Accumulator, summaries: &mut Summaries) -> i32 {
    let network = scene.network;
    let mut board = V::load(&network.board_bias[features::threats(scene.board)]);
    let pools = pools::<V>(network, sums, summaries);
    for (number, pool) in pools.iter().enumerate() {
        board = board
            .saturating_add(V::dense(&pool.sum.store(), &network.board[number]))
            .saturating_add(V::dense(&pool.most.store(), &network.board[pools.len() + number]));
    }
    let board = board.clamp(SUMMARY_CEILING);
    summaries.board = board.store();
    let hidden = layer(V::load(&network.hidden_bias), &summaries.board, &network.hidden);
    let mut outputs = [0; _];
    for (output, [of_board, of_hidden]) in outputs.iter_mut().zip(&network.outputs) {
        *output = board.dot(V::load(of_board)).wrapping_add(hidden.dot(V::load(of_hidden)));
    }
    let [value, rise, fall] = outputs;
    summaries.spread = Spread::new([rise, fall].map(|log| log / (OUTPUT_ONE / Spread::ONE)));
    value / (OUTPUT_ONE / 400)
}

#[inline(always)]
fn two_rows<V: Vector>(
    [first, second]: [V; 2],
    input: &Channels,
    matrices: &[Matrix; 2],
) -> [V; 2] {
    [
        first.saturating_add(V::dense(input, &matrices[0])),
        second.saturating_add(V::dense(input, &matrices[1])),
    ]
}

#[inline(always)]
fn policy<V: Vector>(
    scene: &Scene<'_>,
    summaries: &Summaries,
    moves: &Bitboard,
    Ranking { squares, logits }: Ranking<'_>,
) -> usize {
    const DIVISOR: i32 = (ONE * LINE_ONE / POLICY_SCALE) as i32 / LOGIT;
    let network = scene.network;
    let situation = features::situation(scene.board);
    let biases = network.policy_bias.each_ref().map(|biases| &biases[situation]);
    let shared =
        two_rows([V::load(biases[0]), V::load(biases[1])], &summaries.board, &network.policy_board);
    // Few moves touch few regions, so each region's rows are made when they are first needed.
    let mut rows: [Option<[V; 2]>; REGIONS] = [None; REGIONS];
    let (latest, table, mut count) = (scene.board.latest(), network.move_lines.as_slice(), 0);
    for square in moves.iter() {
        let region = scene.region(square);
        let [row, shift] = if let Some(rows) = rows[region] {
            rows
        } else {
            *rows[region].insert(two_rows(
                shared,
                &summaries.regions[region],
                &network.policy_region,
            ))
        };
        let [near, far] = features::bearings(square, latest);
        let bearings = V::load(&network.bearings[near]).add(V::load(&network.bearings[far]));
        let lines = line_sum(table, scene.board.cell(square), scene.mover);
        let cell = bearings.add(lines).saturating_add(shift).clamp(CELL_CEILING).square();
        squares[count] = square;
        logits[count] = cell.dot(row) >> DIVISOR.ilog2();
        count += 1;
    }
    count
}
