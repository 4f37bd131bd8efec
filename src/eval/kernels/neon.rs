//! The vector operations in NEON, which every 64-bit ARM processor has.
#![expect(unsafe_code, reason = "a vector kernel")]

#[allow(
    clippy::wildcard_imports,
    reason = "the intrinsics are named for where they come from"
)]
use std::arch::aarch64::*;
use std::mem::transmute;

use super::Kernels;
use super::vector::Vector;
use crate::eval::network::{Channels, DENSE_SHIFT, Matrix};

pub(super) const KERNELS: Kernels = Kernels::over::<Neon>();

/// This file is compiled only for targets that have NEON. That is what makes the instructions
/// below safe to run.
#[derive(Clone, Copy)]
struct Neon([int16x8_t; 4]);

/// Applies an instruction to each quarter of two vectors.
macro_rules! each {
    ($instruction:ident, $a:expr, $b:expr) => {{
        let (Neon(a), Neon(b)) = ($a, $b);
        // SAFETY: see `Neon`.
        Neon(std::array::from_fn(|n| unsafe { $instruction(a[n], b[n]) }))
    }};
}

impl Vector for Neon {
    #[inline(always)]
    fn load(channels: &Channels) -> Self {
        // SAFETY: both are 64 plain bytes.
        Self(unsafe { transmute::<Channels, [int16x8_t; 4]>(*channels) })
    }

    #[inline(always)]
    fn store(self) -> Channels {
        // SAFETY: both are 64 plain bytes.
        unsafe { transmute::<[int16x8_t; 4], Channels>(self.0) }
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        each!(vaddq_s16, self, other)
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        each!(vsubq_s16, self, other)
    }

    #[inline(always)]
    fn saturating_add(self, other: Self) -> Self {
        each!(vqaddq_s16, self, other)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        each!(vmaxq_s16, self, other)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        each!(vminq_s16, self, other)
    }

    #[inline(always)]
    fn differs(self, other: Self) -> bool {
        let Self([a, b, c, d]) = each!(veorq_s16, self, other);
        // SAFETY: see `Neon`.
        unsafe {
            vmaxvq_u32(vreinterpretq_u32_s16(vorrq_s16(vorrq_s16(a, b), vorrq_s16(c, d)))) != 0
        }
    }

    #[inline(always)]
    fn square(self) -> Self {
        // This multiplication rounds and divides by 32768.
        each!(vqrdmulhq_s16, each!(vmulq_s16, self, Self::splat(8)), self)
    }

    #[inline(always)]
    fn dot(self, other: Self) -> i32 {
        // SAFETY: see `Neon`.
        unsafe {
            let mut sum = vdupq_n_s32(0);
            for (a, b) in self.0.into_iter().zip(other.0) {
                sum = vmlal_high_s16(vmlal_s16(sum, vget_low_s16(a), vget_low_s16(b)), a, b);
            }
            vaddvq_s32(sum)
        }
    }

    #[inline(always)]
    fn dense(input: &Channels, matrix: &Matrix) -> Self {
        // SAFETY: see `Neon`. Each cast is between plain bytes of one size, aligned to 64.
        unsafe {
            let pairs = &*std::ptr::from_ref(input).cast::<[i32; 16]>();
            let weights = &*std::ptr::from_ref(matrix).cast::<[[int16x8_t; 8]; 16]>();
            // The two products of a pair have a lane each, and are added only at the end.
            let mut sums = [[vdupq_n_s32(0); 2]; 8];
            for (&pair, weights) in pairs.iter().zip(weights) {
                let pair = vreinterpretq_s16_s32(vdupq_n_s32(pair));
                for ([low, high], &four) in sums.iter_mut().zip(weights) {
                    *low = vmlal_s16(*low, vget_low_s16(four), vget_low_s16(pair));
                    *high = vmlal_high_s16(*high, four, pair);
                }
            }
            // The rounding shift of NEON would not wrap round as the other kernels do.
            let half = vdupq_n_s32(1 << (DENSE_SHIFT - 1));
            let narrow = |[low, high]: [int32x4_t; 2]| {
                vqshrn_n_s32::<DENSE_SHIFT>(vaddq_s32(vpaddq_s32(low, high), half))
            };
            Self(std::array::from_fn(|n| {
                vcombine_s16(narrow(sums[2 * n]), narrow(sums[2 * n + 1]))
            }))
        }
    }
}
