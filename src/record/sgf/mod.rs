//! The Smart Game Format, the only one that holds all of a [`Record`](super::Record).

mod read;
mod syntax;
mod write;

pub(super) use read::read;
pub(super) use syntax::find_game;
pub(crate) use write::to_sgf;

use crate::game::{Point, Size};

/// The reasons for a win that `RE` can give, each with its mark.
const REASONS: [(&str, char); 3] = [("resignation", 'R'), ("time", 'T'), ("forfeit", 'F')];

/// The two letters of a point on the board. `aa` is at the top left.
pub(super) fn letters(point: Point, size: Size) -> String {
    [point.x(), size.height() - 1 - point.y()].map(|at| char::from(b'a' + at)).iter().collect()
}
