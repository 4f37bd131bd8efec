//! The vector operations in AVX-512, where one register holds all the channels.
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
    kernels_with!(Avx512, "avx512bw", "bmi1", "bmi2")
}

/// Private to this file, and used only by the functions that [`kernels`] hands out. That is what
/// makes the instructions below safe to run.
#[derive(Clone, Copy)]
struct Avx512(__m512i);

impl Vector for Avx512 {
    #[inline(always)]
    fn load(channels: &Channels) -> Self {
        // SAFETY: both are 64 plain bytes.
        Self(unsafe { transmute::<Channels, __m512i>(*channels) })
    }

    #[inline(always)]
    fn store(self) -> Channels {
        // SAFETY: both are 64 plain bytes.
        unsafe { transmute::<__m512i, Channels>(self.0) }
    }

    #[inline(always)]
    fn prefetch(channels: *const Channels) {
        // SAFETY: a prefetch has no effect that a program can see, at any address.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(channels.cast()) }
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        // SAFETY: see `Avx512`.
        Self(unsafe { _mm512_add_epi16(self.0, other.0) })
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        // SAFETY: see `Avx512`.
        Self(unsafe { _mm512_sub_epi16(self.0, other.0) })
    }

    #[inline(always)]
    fn saturating_add(self, other: Self) -> Self {
        // SAFETY: see `Avx512`.
        Self(unsafe { _mm512_adds_epi16(self.0, other.0) })
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        // SAFETY: see `Avx512`.
        Self(unsafe { _mm512_max_epi16(self.0, other.0) })
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        // SAFETY: see `Avx512`.
        Self(unsafe { _mm512_min_epi16(self.0, other.0) })
    }

    #[inline(always)]
    fn differs(self, other: Self) -> bool {
        // SAFETY: see `Avx512`.
        unsafe { _mm512_cmpneq_epi16_mask(self.0, other.0) != 0 }
    }

    #[inline(always)]
    fn square(self) -> Self {
        // SAFETY: see `Avx512`.
        Self(unsafe { _mm512_mulhrs_epi16(_mm512_slli_epi16::<3>(self.0), self.0) })
    }

    #[inline(always)]
    fn dot(self, other: Self) -> i32 {
        // SAFETY: see `Avx512`.
        unsafe { _mm512_reduce_add_epi32(_mm512_madd_epi16(self.0, other.0)) }
    }

    #[inline(always)]
    fn dense(input: &Channels, matrix: &Matrix) -> Self {
        // SAFETY: see `Avx512`. Each cast is between plain bytes of one size, aligned to 64.
        unsafe {
            let pairs = &*std::ptr::from_ref(input).cast::<[i32; 16]>();
            let weights = &*std::ptr::from_ref(matrix).cast::<[[__m512i; 2]; 16]>();
            let [mut low, mut high] = [_mm512_set1_epi32(1 << (DENSE_SHIFT - 1)); 2];
            for (&pair, weights) in pairs.iter().zip(weights) {
                let pair = _mm512_set1_epi32(pair);
                low = _mm512_add_epi32(low, _mm512_madd_epi16(pair, weights[0]));
                high = _mm512_add_epi32(high, _mm512_madd_epi16(pair, weights[1]));
            }
            let packed = _mm512_packs_epi32(
                _mm512_srai_epi32::<{ DENSE_SHIFT as u32 }>(low),
                _mm512_srai_epi32::<{ DENSE_SHIFT as u32 }>(high),
            );
            // Packing interleaves the 128-bit lanes of its two arguments.
            Self(_mm512_permutexvar_epi64(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7), packed))
        }
    }
}
