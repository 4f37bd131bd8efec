//! The operations that each set of instructions supplies.

use crate::eval::network::{Channels, Matrix};

/// Thirty-two 16-bit channels.
pub(super) trait Vector: Copy {
    fn load(channels: &Channels) -> Self;
    fn store(self) -> Channels;
    /// Starts to load `channels`, where the instructions allow it.
    fn prefetch(_channels: *const Channels) {}
    /// Wraps round.
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn saturating_add(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    #[inline(always)]
    fn splat(value: i16) -> Self {
        Self::load(&Channels([value; _]))
    }
    /// Each channel brought within 0 and `ceiling`.
    #[inline(always)]
    fn clamp_to(self, ceiling: Self) -> Self {
        self.min(ceiling).max(Self::splat(0))
    }
    #[inline(always)]
    fn clamp(self, ceiling: i16) -> Self {
        self.clamp_to(Self::splat(ceiling))
    }
    fn differs(self, other: Self) -> bool;
    /// For channels from 0 to 1023: the square, over 4096, rounded.
    fn square(self) -> Self;
    fn dot(self, other: Self) -> i32;
    /// `input` times `matrix`, scaled back and rounded, saturating.
    fn dense(input: &Channels, matrix: &Matrix) -> Self;
}
