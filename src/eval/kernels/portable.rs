//! The vector operations in plain Rust. They define what every other version must give.

use super::vector::Vector;
use crate::eval::model::CHANNELS;
use crate::eval::network::{Channels, DENSE_SHIFT, Matrix};

impl Channels {
    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(i16, i16) -> i16) -> Self {
        Self(std::array::from_fn(|n| combine(self.0[n], other.0[n])))
    }
}

impl Vector for Channels {
    #[inline(always)]
    fn load(channels: &Channels) -> Self {
        *channels
    }

    #[inline(always)]
    fn store(self) -> Channels {
        self
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, i16::wrapping_add)
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, i16::wrapping_sub)
    }

    #[inline(always)]
    fn saturating_add(self, other: Self) -> Self {
        self.zip(other, i16::saturating_add)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        self.zip(other, i16::max)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.zip(other, i16::min)
    }

    #[inline(always)]
    fn differs(self, other: Self) -> bool {
        self != other
    }

    #[inline(always)]
    fn square(self) -> Self {
        self.zip(self, |value, _| ((i32::from(value).pow(2) + 2048) >> 12) as i16)
    }

    #[inline(always)]
    fn dot(self, other: Self) -> i32 {
        (0..CHANNELS)
            .fold(0, |sum, n| sum.wrapping_add(i32::from(self.0[n]) * i32::from(other.0[n])))
    }

    #[inline(always)]
    fn dense(input: &Channels, matrix: &Matrix) -> Self {
        let mut sums = [1_i32 << (DENSE_SHIFT - 1); CHANNELS];
        for (&[a, b], weights) in input.0.as_chunks().0.iter().zip(&matrix.0) {
            for (sum, &[for_a, for_b]) in sums.iter_mut().zip(weights) {
                let pair =
                    (i32::from(a) * i32::from(for_a)).wrapping_add(i32::from(b) * i32::from(for_b));
                *sum = sum.wrapping_add(pair);
            }
        }
        Self(sums.map(|sum| (sum >> DENSE_SHIFT).clamp(i16::MIN.into(), i16::MAX.into()) as i16))
    }
}
