//! Points as indices into an array with a wall five cells thick on every side.

use crate::game::{AXES, Point};

/// How far along a line a stone can matter.
pub(crate) const REACH: usize = 5;
/// The length of a row of the padded array: the widest board and two walls.
pub(super) const STRIDE: usize = 32;
/// The number of squares in the padded array.
pub(crate) const SQUARES: usize = STRIDE * STRIDE;

/// A point of the padded array.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Square(u16);

impl Square {
    /// A square inside the wall, which stands for "no move".
    pub(crate) const NONE: Self = Self(0);

    /// The number of values of [`Square::bearing`].
    pub(crate) const BEARINGS: usize = 22;

    pub(crate) const fn from_index(index: usize) -> Self {
        Self((index % SQUARES) as u16)
    }

    /// The remainder lets the compiler drop bounds checks.
    pub(crate) const fn index(self) -> usize {
        self.0 as usize % SQUARES
    }

    pub(crate) const fn point(self) -> Point {
        Point::new((self.index() % STRIDE - REACH) as u8, (self.index() / STRIDE - REACH) as u8)
    }

    /// The square `steps` along one of the four [`AXES`].
    pub(crate) const fn along(self, axis: usize, steps: i32) -> Self {
        self.shifted(step(axis) * steps as i16)
    }

    /// Whether `other` shares a line with this square and is close enough to join it in a five.
    pub(crate) fn can_join(self, other: Self) -> bool {
        let dx = (self.index() % STRIDE).abs_diff(other.index() % STRIDE);
        let dy = (self.index() / STRIDE).abs_diff(other.index() / STRIDE);
        (dx.max(dy) < REACH) & ((dx == 0) | (dy == 0) | (dx == dy))
    }

    /// Where this square lies from `other`, whatever the symmetry: 0 if `other` is out of reach or
    /// no square at all.
    #[inline]
    pub(crate) fn bearing(self, other: Self) -> usize {
        static BY_DIFFERENCE: [u8; 2 * SQUARES] = {
            let (mut table, side, mut n) = ([0; 2 * SQUARES], 2 * REACH + 1, 0);
            while n < side * side {
                let (dx, dy) = ((n % side).abs_diff(REACH), (n / side).abs_diff(REACH));
                let (long, short) = if dx > dy { (dx, dy) } else { (dy, dx) };
                table[SQUARES + n / side * STRIDE + n % side - REACH * (STRIDE + 1)] =
                    (1 + long * (long + 1) / 2 + short) as u8;
                n += 1;
            }
            table
        };
        let from = if other == Self::NONE { SQUARES } else { other.index() };
        usize::from(BY_DIFFERENCE[SQUARES + self.index() - from])
    }

    pub(super) const fn shifted(self, offset: i16) -> Self {
        Self(self.0.wrapping_add_signed(offset))
    }
}

impl From<Point> for Square {
    fn from(point: Point) -> Self {
        Self::from_index((point.y() as usize + REACH) * STRIDE + point.x() as usize + REACH)
    }
}

/// The difference between the indices of neighbours on `axis`.
pub(super) const fn step(axis: usize) -> i16 {
    (AXES[axis].0 + AXES[axis].1 * STRIDE as i64) as i16
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Size;

    #[test]
    fn a_bearing_is_the_two_distances_within_reach() {
        let size = Size::new(22, 22).unwrap();
        for (a, b) in size.points().flat_map(|a| size.points().map(move |b| (a, b))) {
            let long = usize::from(a.distance(b));
            let short = usize::from(a.x().abs_diff(b.x()).min(a.y().abs_diff(b.y())));
            let expected = if long > REACH { 0 } else { 1 + (0..=long).sum::<usize>() + short };
            assert_eq!(Square::from(a).bearing(b.into()), expected);
            assert_eq!(Square::from(a).bearing(Square::NONE), 0);
            assert!(expected < Square::BEARINGS);
        }
    }
}
