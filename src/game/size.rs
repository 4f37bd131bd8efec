//! The dimensions of a board.

use std::fmt;
use std::str::FromStr;

use super::{Error, Point};

/// The dimensions of a board: 5 to 22 points each way, 15×15 by default.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

impl Size {
    pub(crate) const MIN: u8 = 5;
    pub(crate) const MAX: u8 = 22;

    /// A board of `width` columns and `height` rows.
    pub fn new(width: u8, height: u8) -> Result<Self, Error> {
        let fits = |side| (Self::MIN..=Self::MAX).contains(&side);
        if fits(width) && fits(height) { Ok(Self { width, height }) } else { Err(Error::BadSize) }
    }

    /// As [`Size::new`], for numbers that come from outside.
    pub(crate) fn checked(width: i64, height: i64) -> Result<Self, Error> {
        let narrow = |side| u8::try_from(side).map_err(|_| Error::BadSize);
        Self::new(narrow(width)?, narrow(height)?)
    }

    /// The number of columns.
    pub const fn width(self) -> u8 {
        self.width
    }

    /// The number of rows.
    pub const fn height(self) -> u8 {
        self.height
    }

    pub(crate) const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    pub(crate) const fn centre(self) -> Point {
        Point::new(self.width / 2, self.height / 2)
    }

    pub(crate) const fn contains(self, point: Point) -> bool {
        point.x() < self.width && point.y() < self.height
    }

    /// The point at these coordinates, if they are on the board.
    pub(crate) fn point(self, x: i64, y: i64) -> Option<Point> {
        let point = Point::new(u8::try_from(x).ok()?, u8::try_from(y).ok()?);
        self.contains(point).then_some(point)
    }

    /// The point `dx, dy` away from `point`, if it is on the board.
    pub(crate) fn offset(self, point: Point, dx: i64, dy: i64) -> Option<Point> {
        self.point(i64::from(point.x()).checked_add(dx)?, i64::from(point.y()).checked_add(dy)?)
    }

    /// The place of `point` in [`Size::points`].
    pub(crate) const fn index(self, point: Point) -> usize {
        point.y() as usize * self.width as usize + point.x() as usize
    }

    /// Every point, row by row.
    pub(crate) fn points(self) -> impl Iterator<Item = Point> + Clone {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Point::new(x, y)))
    }
}

impl Default for Size {
    fn default() -> Self {
        Self { width: 15, height: 15 }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let side = |side: &str| {
            side.trim().parse().map_err(|_| Error::unreadable(text, "a size such as 15 or 20x15"))
        };
        Self::checked(side(width)?, side(height)?)
    }
}
