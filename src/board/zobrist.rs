//! Fixed hash keys, the same on every machine.

use super::square::{SQUARES, Square};
use crate::game::{Colour, Rule, Size};

static STONES: [[u64; SQUARES]; 2] = {
    let mut keys = [[0; SQUARES]; 2];
    let mut n = 0;
    while n < 2 * SQUARES {
        keys[n / SQUARES][n % SQUARES] = scramble(n as u64 + 1);
        n += 1;
    }
    keys
};

pub(super) fn stone(square: Square, colour: Colour) -> u64 {
    STONES[colour.index()][square.index()]
}

/// No stone ever stands on [`Square::NONE`], so its keys are free.
pub(super) fn side(to_move: Colour) -> u64 {
    stone(Square::NONE, to_move)
}

/// With the rule and size in the key, a table entry never outlives a change of either.
pub(super) fn game(rule: Rule, size: Size) -> u64 {
    scramble(u64::from_le_bytes([0, 0, 1, rule.number(), size.width(), size.height(), 0, 0]))
}

/// The `SplitMix64` generator's output for step `n`.
const fn scramble(n: u64) -> u64 {
    let mut bits = n.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
