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
