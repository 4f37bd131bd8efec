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
mod cells;
#[cfg(target_arch = "x86_64")]
mod dispatch;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
mod policy;
mod portable;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
mod value;
mod vector;

pub(super) use cells::refresh;
use vector::Vector;

use super::Spread;
use super::features::REGIONS;
use super::network::{Channels, Network};
use crate::board::{Bitboard, Board, SQUARES, Square};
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

impl Scene<'_> {
    #[inline(always)]
    fn region(&self, square: Square) -> usize {
        usize::from(self.regions[square.index()])
    }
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
        Self { update: cells::update::<V>, value: value::value::<V>, policy: policy::policy::<V> }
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
