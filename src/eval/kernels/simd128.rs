//! The vector operations in WebAssembly's 128-bit SIMD.
#![expect(unsafe_code, reason = "a vector kernel")]

#[allow(
    clippy::wildcard_imports,
    reason = "the intrinsics are named for where they come from"
)]
use std::arch::wasm32::*;
use std::mem::transmute;

use super::Kernels;
use super::vector::Vector;
use crate::eval::network::{Channels, DENSE_SHIFT, Matrix};

pub(super) const KERNELS: Kernels = Kernels::over::<Simd128>();

#[derive(Clone, Copy)]
struct Simd128([v128; 4]);

/// Applies an instruction to each quarter of two vectors.
macro_rules! each {
    ($instruction:ident, $a:expr, $b:expr) => {{
        let (Simd128(a), Simd128(b)) = ($a, $b);
        Simd128(std::array::from_fn(|n| $instruction(a[n], b[n])))
    }};
}

impl Vector for Simd128 {
    #[inline(always)]
    fn load(channels: &Channels) -> Self {
        // SAFETY: both are 64 plain bytes.
        Self(unsafe { transmute::<Channels, [v128; 4]>(*channels) })
    }

    #[inline(always)]
    fn store(self) -> Channels {
        // SAFETY: both are 64 plain bytes.
        unsafe { transmute::<[v128; 4], Channels>(self.0) }
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        each!(i16x8_add, self, other)
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        each!(i16x8_sub, self, other)
    }

    #[inline(always)]
    fn saturating_add(self, other: Self) -> Self {
        each!(i16x8_add_sat, self, other)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        each!(i16x8_max, self, other)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        each!(i16x8_min, self, other)
    }

    #[inline(always)]
    fn differs(self, other: Self) -> bool {
        let Self([a, b, c, d]) = each!(v128_xor, self, other);
        v128_any_true(v128_or(v128_or(a, b), v128_or(c, d)))
    }

    #[inline(always)]
    fn square(self) -> Self {
        // This multiplication rounds and divides by 32768.
        each!(i16x8_q15mulr_sat, each!(i16x8_mul, self, Self::splat(8)), self)
    }

    #[inline(always)]
    fn dot(self, other: Self) -> i32 {
        let Self([a, b, c, d]) = each!(i32x4_dot_i16x8, self, other);
        let four = i32x4_add(i32x4_add(a, b), i32x4_add(c, d));
        let two = i32x4_add(four, i32x4_shuffle::<2, 3, 0, 1>(four, four));
        i32x4_extract_lane::<0>(i32x4_add(two, i32x4_shuffle::<1, 0, 3, 2>(two, two)))
    }

    #[inline(always)]
    fn dense(input: &Channels, matrix: &Matrix) -> Self {
        // SAFETY: the cast is between plain bytes of one size, aligned to 64.
        let pairs = unsafe { &*std::ptr::from_ref(input).cast::<[i32; 16]>() };
        // SAFETY: as above.
        let weights = unsafe { &*std::ptr::from_ref(matrix).cast::<[[v128; 8]; 16]>() };
        let mut sums = [i32x4_splat(1 << (DENSE_SHIFT - 1)); 8];
        for (&pair, weights) in pairs.iter().zip(weights) {
            let pair = i32x4_splat(pair);
            for (sum, &four) in sums.iter_mut().zip(weights) {
                *sum = i32x4_add(*sum, i32x4_dot_i16x8(pair, four));
            }
        }
        let scaled = |n: usize| i32x4_shr(sums[n], DENSE_SHIFT as u32);
        Self(std::array::from_fn(|n| i16x8_narrow_i32x4(scaled(2 * n), scaled(2 * n + 1))))
    }
}
