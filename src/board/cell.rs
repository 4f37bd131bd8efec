//! What the board knows about one empty cell, and how a stone nearby changes it.

use super::class::Class;
use super::patterns::{BARE_SHAPES, Patterns};
use super::square::{REACH, Square, step};
use super::tier::Tier;
use crate::game::{AXES, Colour, Size};

/// A one in each of [`Cell::packed_lines`].
pub(crate) const EACH_LINE: u64 = 0x0001_0001_0001_0001;

/// The four lines through a cell. Once a stone stands on it, it keeps what it last held.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C, align(8))]
pub(crate) struct Cell {
    /// On each axis: twice the number of its [`super::patterns::Shape`], plus one on a diagonal.
    pub lines: [u16; 4],
    /// For each axis, the code of the half behind and of the half ahead.
    halves: [u8; 8],
    /// A nibble for each axis: Black's classes in the low 16 bits, White's in the high.
    classes: u32,
    pub(super) tiers: [Tier; 2],
    pub square: Square,
}

/// One of the 40 places in reach of a cell: a byte for each direction, a bit for each distance.
#[derive(Clone, Copy)]
pub(super) struct Ray(u32);

impl Ray {
    #[inline]
    pub(super) fn axis(self) -> usize {
        self.0 as usize / 16 % 4
    }

    /// The square at this place, seen from `origin`.
    pub(super) fn from(self, origin: Square) -> Square {
        const OFFSETS: [i16; 64] = {
            let mut offsets = [0; 64];
            let mut ray = 0;
            while ray < 64 {
                let sign = if ray & 8 == 0 { -1 } else { 1 };
                offsets[ray] = sign * step(ray / 16) * (ray as i16 % 8 + 1);
                ray += 1;
            }
            offsets
        };
        origin.shifted(OFFSETS[self.0 as usize % 64])
    }

    /// The place from which the far cell sees the origin.
    pub(super) fn reversed(self) -> Self {
        Self(self.0 ^ 8)
    }
}

impl Cell {
    /// The cell as it is on an empty board.
    pub(super) fn bare(patterns: &Patterns, size: Size, square: Square) -> Self {
        let mut cell = Self { square, ..Self::default() };
        for (axis, (dx, dy)) in AXES.into_iter().enumerate() {
            let half = |sign: i64| {
                let on_board =
                    |&n: &i64| size.offset(square.point(), sign * n * dx, sign * n * dy).is_some();
                patterns.open[(1..=REACH as i64).take_while(on_board).count()]
            };
            let halves = [half(-1), half(1)];
            cell.halves[2 * axis..][..2].copy_from_slice(&halves);
            cell.set_line(patterns, axis, halves);
        }
        cell
    }

    /// Whether any stone is in sight.
    #[inline]
    pub(crate) fn sees_stone(&self) -> bool {
        // The top bit of a line is set by adding this, unless the line is bare.
        const LIFT: u64 = (0x8000 - 2 * BARE_SHAPES as u64) * EACH_LINE;
        (self.packed_lines() + LIFT) & (0x8000 * EACH_LINE) != 0
    }

    /// The four lines in one word, the first lowest.
    #[inline]
    pub(crate) fn packed_lines(&self) -> u64 {
        let [a, b, c, d] = self.lines.map(u64::from);
        a | b << 16 | c << 32 | d << 48
    }

    pub(crate) fn tier(&self, colour: Colour) -> Tier {
        self.tiers[colour.index()]
    }

    pub(crate) fn class(&self, colour: Colour, axis: usize) -> Class {
        Class::from_nibble(self.classes >> (16 * colour.index() + 4 * axis))
    }

    pub(crate) fn classes(&self, colour: Colour) -> [Class; 4] {
        [0, 1, 2, 3].map(|axis| self.class(colour, axis))
    }

    /// The classes of both sides in one word.
    pub(crate) fn packed_classes(&self) -> u32 {
        self.classes
    }

    pub(crate) fn open_threes(&self, colour: Colour) -> usize {
        self.classes(colour).into_iter().filter(|class| class.is_open_three()).count()
    }

    /// The empty cells in sight. They are exactly those that a stone here would change.
    pub(super) fn sight(&self, patterns: &Patterns) -> impl Iterator<Item = Ray> + use<> {
        rays((0..4).fold(0, |all, axis| all | self.gaps(patterns, axis)))
    }

    /// The empty cells in sight on the lines where `colour` would make at least `class`.
    pub(super) fn sight_along(
        &self,
        patterns: &Patterns,
        colour: Colour,
        class: Class,
    ) -> impl Iterator<Item = Ray> + use<> {
        let gaps = |axis| self.gaps(patterns, axis) * u64::from(self.class(colour, axis) >= class);
        rays((0..4).fold(0, |all, axis| all | gaps(axis)))
    }

    /// Takes in a stone of `colour` at `ray`. Returns the new line, and the new tiers.
    #[inline]
    pub(super) fn add(
        &mut self,
        patterns: &Patterns,
        ray: Ray,
        colour: Colour,
    ) -> (u16, [Tier; 2]) {
        let side = ray.0 as usize / 8 % 8;
        let grown =
            patterns.grown[colour.index()][ray.0 as usize % 8][usize::from(self.halves[side])];
        let halves = [grown, self.halves[side ^ 1]];
        self.halves[side] = grown;
        self.set_line(patterns, ray.axis(), halves)
    }

    /// The cell as it would be after a stone of `colour` at `ray`.
    pub(super) fn with(mut self, patterns: &Patterns, ray: Ray, colour: Colour) -> Self {
        self.add(patterns, ray, colour);
        self
    }

    #[inline]
    fn set_line(&mut self, patterns: &Patterns, axis: usize, halves: [u8; 2]) -> (u16, [Tier; 2]) {
        let pair = patterns.pairs[usize::from(u16::from_le_bytes(halves))];
        let mask = [0x000f_000f, 0x00f0_00f0, 0x0f00_0f00, 0xf000_f000][axis];
        let classes = self.classes ^ (self.classes ^ pair.classes) & mask;
        let line = pair.line | (axis / 2) as u16;
        let tiers = [
            patterns.tiers[0][classes as usize & 0xffff],
            patterns.tiers[1][classes as usize >> 16],
        ];
        self.lines[axis] = line;
        self.classes = classes;
        self.tiers = tiers;
        (line, tiers)
    }

    fn gaps(&self, patterns: &Patterns, axis: usize) -> u64 {
        let sides = [0, 1].map(|side| patterns.gaps[usize::from(self.halves[2 * axis + side])]);
        u64::from(u16::from_le_bytes(sides)) << (16 * axis)
    }
}

fn rays(mut bits: u64) -> impl Iterator<Item = Ray> {
    std::iter::from_fn(move || {
        let ray = (bits != 0).then(|| Ray(bits.trailing_zeros()));
        bits &= bits.wrapping_sub(1);
        ray
    })
}
