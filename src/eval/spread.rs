//! How far the network expects a search to move its value.

/// The mean rise and fall, as logarithms in eighths. Zero stands for [`Spread::USUAL`], which is
/// what weights that never learnt it give.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Spread([i8; 2]);

impl Spread {
    /// As a score.
    pub(crate) const USUAL: i32 = 100;
    /// The logarithms are scaled by this.
    pub(crate) const ONE: i32 = 8;

    /// The width of [`Spread::to_bits`].
    pub(crate) const BITS: u32 = 12;

    pub(super) fn new(logs: [i32; 2]) -> Self {
        Self(logs.map(|log| log.clamp(-32, 31) as i8))
    }

    pub(crate) fn logs(self) -> [i32; 2] {
        self.0.map(i32::from)
    }

    pub(crate) fn rise(self) -> i32 {
        SCORES[(self.0[0] + 32) as usize % 64]
    }

    pub(crate) fn fall(self) -> i32 {
        SCORES[(self.0[1] + 32) as usize % 64]
    }

    pub(crate) fn to_bits(self) -> u16 {
        (self.0[0] + 32) as u16 | ((self.0[1] + 32) as u16) << 6
    }

    pub(crate) fn from_bits(bits: u16) -> Self {
        Self([bits, bits >> 6].map(|bits| (bits % 64) as i8 - 32))
    }
}

/// The score that each logarithm stands for, from the least.
const SCORES: [i32; 64] = {
    const E_TO_AN_EIGHTH: f64 = 1.133_148_453;
    const E_TO_FOUR: f64 = 54.598_15;
    let (mut table, mut score, mut n) = ([0; 64], Spread::USUAL as f64 / E_TO_FOUR, 0);
    while n < table.len() {
        table[n] = (score + 0.5) as i32;
        score *= E_TO_AN_EIGHTH;
        n += 1;
    }
    table
};
