//! What an empty cell sees along one side of a line.
//!
//! Nothing matters beyond the wall or the first stone of a second colour, so the five cells in
//! reach have only 120 distinct views. Caro has 172, because there a wall is unlike an enemy stone.

use super::square::REACH;
use crate::game::Colour;

/// What stands on one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sight {
    Empty,
    Stone(Colour),
    /// The wall, or a cell that is hidden.
    Wall,
}

/// The five cells on one side, nearest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Half(pub [Sight; REACH]);

impl Half {
    /// Every distinct view, sorted. Weight files rely on this order.
    pub(super) fn all(distinct_walls: bool) -> Vec<Self> {
        const SIGHTS: [Sight; 4] =
            [Sight::Empty, Sight::Stone(Colour::Black), Sight::Stone(Colour::White), Sight::Wall];
        let raw = |digits: usize| Self(std::array::from_fn(|n| SIGHTS[digits >> (2 * n) & 3]));
        let mut all: Vec<Self> =
            (0..1 << (2 * REACH)).map(|digits| raw(digits).visible(distinct_walls)).collect();
        all.sort_unstable();
        all.dedup();
        all
    }

    /// The view of a cell with `room` empty cells before the wall.
    pub(super) fn open(room: usize) -> Self {
        Self(std::array::from_fn(|n| if n < room { Sight::Empty } else { Sight::Wall }))
    }

    /// The view with all that cannot matter walled off.
    pub(super) fn visible(self, distinct_walls: bool) -> Self {
        let mut seen = Self::open(0);
        let mut first: Option<Colour> = None;
        for (slot, sight) in seen.0.iter_mut().zip(self.0) {
            *slot = match (sight, first) {
                (Sight::Wall, Some(first)) if !distinct_walls => Sight::Stone(!first),
                _ => sight,
            };
            match *slot {
                Sight::Empty => {}
                Sight::Stone(colour) if *first.get_or_insert(colour) == colour => {}
                _ => break,
            }
        }
        seen
    }

    /// The view after a stone comes to the cell at `index`, if that cell is in sight.
    pub(super) fn with(mut self, index: usize, colour: Colour, distinct_walls: bool) -> Self {
        if self.0[index] == Sight::Empty {
            self.0[index] = Sight::Stone(colour);
        }
        self.visible(distinct_walls)
    }

    pub(super) fn colours_swapped(self) -> Self {
        Self(self.0.map(|sight| match sight {
            Sight::Stone(colour) => Sight::Stone(!colour),
            other => other,
        }))
    }

    /// One bit for each cell that shows `sight`, nearest lowest.
    pub(super) fn mask(self, sight: Sight) -> u8 {
        (0..REACH).fold(0, |mask, n| mask | u8::from(self.0[n] == sight) << n)
    }
}
