//! From the accumulator to the summaries, the value and its spread.

use super::vector::Vector;
use super::{Accumulator, Scene, Summaries};
use crate::eval::Spread;
use crate::eval::features::{self, BORDERS, QUARTERS, REGION_KINDS, REGIONS};
use crate::eval::model::{CEILING, ONE, Pool};
use crate::eval::network::{Channels, Matrix, Network, VALUE_SHIFT};

const OUTPUT_ONE: i32 = (ONE as i32) << VALUE_SHIFT;
const SUMMARY_CEILING: i16 = (CEILING * ONE) as i16;

#[inline(always)]
fn layer<V: Vector>(bias: V, input: &Channels, matrix: &Matrix) -> V {
    V::dense(input, matrix).saturating_add(bias).clamp(SUMMARY_CEILING)
}

/// The sum and the greatest of some vectors that are not negative.
#[derive(Clone, Copy)]
struct Pooled<V> {
    sum: V,
    most: V,
}

impl<V: Vector> Pooled<V> {
    #[inline(always)]
    fn new() -> Self {
        let zero = V::splat(0);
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
) -> [Pooled<V>; Pool::ALL.len()] {
    let [mut regions, mut cells, mut quarters, mut borders] = [Pooled::<V>::new(); 4];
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
        let mut sum = V::splat(0);
        for region in members {
            sum = sum.saturating_add(V::load(&sums[region]));
        }
        quarters.add(layer(bias, &sum.store(), &network.quarter));
    }
    Pool::ALL.map(|pool| match pool {
        Pool::Regions => regions,
        Pool::Cells => cells,
        Pool::Quarters => quarters,
        Pool::Borders => borders,
    })
}

#[inline(always)]
pub(super) fn value<V: Vector>(
    scene: &Scene<'_>,
    sums: &Accumulator,
    summaries: &mut Summaries,
) -> i32 {
    let network = scene.network;
    let mut board = V::load(&network.board_bias[features::threats(scene.board)]);
    let pools = pools::<V>(network, sums, summaries);
    for (pool, [of_sum, of_most]) in pools.iter().zip(&network.board) {
        board = board
            .saturating_add(V::dense(&pool.sum.store(), of_sum))
            .saturating_add(V::dense(&pool.most.store(), of_most));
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
