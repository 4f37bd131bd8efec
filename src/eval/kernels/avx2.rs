//! The vector operations in AVX2.
#![expect(unsafe_code, reason = "a vector kernel")]

#[allow(
    clippy::wildcard_imports,
    reason = "the intrinsics are named for where they come from"
)]
use std::arch::x86_64::*;
use std::mem::transmute;

use super::Kernels;
use super::dispatch::kernels_with;
use super::vector::Vector;
use crate::eval::network::{Channels, DENSE_SHIFT, Matrix};

/// The kernels, if the processor can run them.
pub(super) fn kernels() -> Option<Kernels> {
    kernels_with!(Avx2, "avx2", "bmi1")
}

/// Private to this file, and used only by the functions that [`kernels`] hands out. That is what
/// makes the instructions below safe to run.
#[derive(Clone, Copy)]
struct Avx2([__m256i; 2]);

/// Applies an instruction to both halves of two vectors.
macro_rules! both {
    ($instruction:ident, $a:expr, $b:expr) => {{
        let (Avx2(a), Avx2(b)) = ($a, $b);
        // SAFETY: see `Avx2`.
        unsafe { Avx2([$instruction(a[0], b[0]), $instruction(a[1], b[1])]) }
    }};
}

impl Vector for Avx2 {
    #[inline(always)]
    fn load(channels: &Channels) -> Self {
        // SAFETY: both are 64 plain bytes.
        Self(unsafe { transmute::<Channels, [__m256i; 2]>(*channels) })
    }

    #[inline(always)]
    fn store(self) -> Channels {
        // SAFETY: both are 64 plain bytes.
        unsafe { transmute::<[__m256i; 2], Channels>(self.0) }
    }

    #[inline(always)]
    fn prefetch(channels: *const Channels) {
        // SAFETY: a prefetch has no effect that a program can see, at any address.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(channels.cast()) }
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        both!(_mm256_add_epi16, self, other)
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        both!(_mm256_sub_epi16, self, other)
    }

    #[inline(always)]
    fn saturating_add(self, other: Self) -> Self {
        both!(_mm256_adds_epi16, self, other)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        both!(_mm256_max_epi16, self, other)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        both!(_mm256_min_epi16, self, other)
    }

    #[inline(always)]
    fn differs(self, other: Self) -> bool {
        let Self([low, high]) = both!(_mm256_cmpeq_epi16, self, other);
        // SAFETY: see `Avx2`.
        unsafe { _mm256_movemask_epi8(_mm256_and_si256(low, high)) != -1 }
    }

    #[inline(always)]
    fn square(self) -> Self {
        // This multiplication rounds and divides by 32768.
        both!(_mm256_mulhrs_epi16, both!(_mm256_mullo_epi16, self, Self::splat(8)), self)
    }

    #[inline(always)]
    fn dot(self, other: Self) -> i32 {
        let Self([low, high]) = both!(_mm256_madd_epi16, self, other);
        // SAFETY: see `Avx2`.
        unsafe {
            let eight = _mm256_add_epi32(low, high);
            let four =
                _mm_add_epi32(_mm256_castsi256_si128(eight), _mm256_extracti128_si256::<1>(eight));
            let two = _mm_add_epi32(four, _mm_shuffle_epi32::<0b1110>(four));
            _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<0b01>(two)))
        }
    }

    #[inline(always)]
    fn dense(input: &Channels, matrix: &Matrix) -> Self {
        // SAFETY: see `Avx2`. Each cast is between plain bytes of one size, aligned to 64.
        unsafe {
            let pairs = &*std::ptr::from_ref(input).cast::<[i32; 16]>();
            let weights = &*std::ptr::from_ref(matrix).cast::<[[__m256i; 4]; 16]>();
            let mut sums = [_mm256_set1_epi32(1 << (DENSE_SHIFT - 1)); 4];
            for (&pair, weights) in pairs.iter().zip(weights) {
                let pair = _mm256_set1_epi32(pair);
                for n in 0..4 {
                    sums[n] = _mm256_add_epi32(sums[n], _mm256_madd_epi16(pair, weights[n]));
                }
            }
            for sum in &mut sums {
                *sum = _mm256_srai_epi32::<DENSE_SHIFT>(*sum);
            }
            // Packing interleaves the 128-bit lanes of its two arguments.
            Self([
                _mm256_permute4x64_epi64::<0b1101_1000>(_mm256_packs_epi32(sums[0], sums[1])),
                _mm256_permute4x64_epi64::<0b1101_1000>(_mm256_packs_epi32(sums[2], sums[3])),
            ])
        }
    }
}
