//! Sets of squares.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub};

use super::square::{REACH, SQUARES, STRIDE, Square};

const WORDS: usize = SQUARES / 64;

/// A set of squares, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bitboard([u64; WORDS]);

impl Bitboard {
    pub(crate) const EMPTY: Self = Self([0; WORDS]);

    pub(crate) fn only(square: Square) -> Self {
        let mut set = Self::EMPTY;
        set.insert(square);
        set
    }

    pub(crate) fn contains(&self, square: Square) -> bool {
        self.0[square.index() / 64] >> (square.index() % 64) & 1 != 0
    }

    pub(crate) fn insert(&mut self, square: Square) {
        self.0[square.index() / 64] |= 1 << (square.index() % 64);
    }

    pub(crate) fn remove(&mut self, square: Square) {
        self.0[square.index() / 64] &= !(1 << (square.index() % 64));
    }

    pub(crate) fn toggle(&mut self, square: Square) {
        self.0[square.index() / 64] ^= 1 << (square.index() % 64);
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    /// Adds the 7×7 block round `centre`, and its eight lines out to four.
    pub(super) fn surround(&mut self, centre: Square) {
        const ROWS: [u64; 9] = [0x111, 0xfe, 0xfe, 0xfe, 0x1ff, 0xfe, 0xfe, 0xfe, 0x111];
        let corner = centre.index() - (REACH - 1) * (STRIDE + 1);
        for (row, bits) in ROWS.into_iter().enumerate() {
            let start = (corner + row * STRIDE) % SQUARES;
            self.0[start / 64] |= bits << (start % 64);
        }
    }

    /// The squares in rising order. The iterator holds a copy, so the board may change meanwhile.
    pub(crate) fn iter(self) -> Squares {
        let words = self.0;
        let filled = (0..WORDS).fold(0, |filled, n| filled | u32::from(words[n] != 0) << n);
        Squares { words, filled, word: 0, base: 0 }
    }

    fn zip(mut self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        for (word, other) in self.0.iter_mut().zip(other.0) {
            *word = combine(*word, other);
        }
        self
    }
}

/// The members of a [`Bitboard`].
pub(crate) struct Squares {
    words: [u64; WORDS],
    /// One bit for each word that has members and is still to come.
    filled: u32,
    /// What is left of the present word, and the index of its first square.
    word: u64,
    base: usize,
}

impl Iterator for Squares {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        if self.word == 0 {
            if self.filled == 0 {
                return None;
            }
            let index = self.filled.trailing_zeros() as usize % WORDS;
            (self.word, self.base) = (self.words[index], index * 64);
            self.filled &= self.filled - 1;
        }
        let square = Square::from_index(self.base + self.word.trailing_zeros() as usize);
        self.word &= self.word - 1;
        Some(square)
    }
}

impl FromIterator<Square> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        let mut set = Self::EMPTY;
        squares.into_iter().for_each(|square| set.insert(square));
        set
    }
}

impl BitOr for Bitboard {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl BitAnd for Bitboard {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl Sub for Bitboard {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}

impl BitOrAssign for Bitboard {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitAndAssign for Bitboard {
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}
