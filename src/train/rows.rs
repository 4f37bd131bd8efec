//! Arithmetic on rows, in loops that the compiler vectorises.

use crate::eval::model::{CHANNELS, Row};

pub(super) const ZERO: Row = Row([0.0; CHANNELS]);

#[inline(always)]
pub(super) fn zip(mut a: Row, b: &Row, combine: impl Fn(f32, f32) -> f32) -> Row {
    for channel in 0..CHANNELS {
        a[channel] = combine(a[channel], b[channel]);
    }
    a
}

#[inline(always)]
pub(super) fn map(row: Row, change: impl Fn(f32) -> f32) -> Row {
    zip(row, &row, |value, _| change(value))
}

#[inline(always)]
pub(super) fn add(sum: &mut Row, row: &Row) {
    *sum = zip(*sum, row, |a, b| a + b);
}

#[inline(always)]
pub(super) fn add_scaled(sum: &mut Row, row: &Row, scale: f32) {
    *sum = zip(*sum, row, |a, b| a + b * scale);
}

/// Summed by halves, since the compiler may not reorder a plain sum of floats.
#[inline(always)]
pub(super) fn dot(a: &Row, b: &Row) -> f32 {
    let mut terms = zip(*a, b, |a, b| a * b);
    for half in [16, 8, 4, 2, 1] {
        for channel in 0..half {
            terms[channel] += terms[channel + half];
        }
    }
    terms[0]
}

#[inline(always)]
pub(super) fn clamped(row: Row, ceiling: f32) -> Row {
    map(row, |value| {
        if value > ceiling {
            ceiling
        } else if value > 0.0 {
            value
        } else {
            0.0
        }
    })
}

/// `gradient` where `output` was not clamped, and zero elsewhere.
#[inline(always)]
pub(super) fn unclamped(gradient: Row, output: &Row, ceiling: f32) -> Row {
    zip(
        gradient,
        output,
        |gradient, output| if (output > 0.0) & (output < ceiling) { gradient } else { 0.0 },
    )
}

/// `bias` plus `input` times the matrix that starts at `weights`.
#[inline(always)]
pub(super) fn dense(mut bias: Row, input: &Row, weights: &[Row]) -> Row {
    for (row, &scale) in weights[..CHANNELS].iter().zip(&input.0) {
        add_scaled(&mut bias, row, scale);
    }
    bias
}

/// Adds the gradient of a dense layer's weights, given its `input` and the gradient of its output.
#[inline(always)]
pub(super) fn add_outer(weights: &mut [Row], input: &Row, gradient: &Row) {
    for (row, &scale) in weights[..CHANNELS].iter_mut().zip(&input.0) {
        // Otherwise the compiler vectorises across the rows, with scatters, which is far slower.
        add_scaled(std::hint::black_box(row), gradient, scale);
    }
}

/// Does `work` with the widest vector instructions that the processor has. Only the code that is
/// inlined into `work` gains.
#[allow(unsafe_code, reason = "a vector kernel")]
pub(super) fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx512f")]
        fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        #[target_feature(enable = "avx2")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        if is_x86_feature_detected!("avx512f") {
            // SAFETY: the processor has AVX-512.
            return unsafe { with_avx512(work) };
        }
        if is_x86_feature_detected!("avx2") {
            // SAFETY: the processor has AVX2.
            return unsafe { with_avx2(work) };
        }
    }
    work()
}
