//! A place on the board.

use std::fmt;
use std::str::FromStr;

use super::Error;

/// An intersection, counted from 0. In text the letter is `x` and the number is `y + 1`.
///
/// ```
/// let point: fivefold::Point = "h8".parse()?;
/// assert_eq!((point.x(), point.y()), (7, 7));
/// # Ok::<(), fivefold::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    x: u8,
    y: u8,
}

impl Point {
    /// The point in column `x` and row `y`. Whether it is on the board is checked when it is played.
    pub const fn new(x: u8, y: u8) -> Self {
        Self { x, y }
    }

    /// The column, from 0.
    pub const fn x(self) -> u8 {
        self.x
    }

    /// The row, from 0.
    pub const fn y(self) -> u8 {
        self.y
    }

    /// The number of king's moves to `other`.
    pub(crate) fn distance(self, other: Self) -> u8 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.x < 26 {
            f.pad(&format!("{}{}", char::from(b'a' + self.x), u32::from(self.y) + 1))
        } else {
            f.pad(&format!("{},{}", self.x, self.y))
        }
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Point {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let read = || {
            let (letter, digits) = text.trim().split_at_checked(1)?;
            let letter = letter.as_bytes()[0].to_ascii_lowercase();
            if !letter.is_ascii_lowercase() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
                return None;
            }
            Some(Self::new(letter - b'a', digits.parse::<u8>().ok()?.checked_sub(1)?))
        };
        read().ok_or_else(|| Error::unreadable(text, "a point such as h8"))
    }
}
