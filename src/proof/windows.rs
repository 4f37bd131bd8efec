//! The few points on which a stone can make a four or a five, found for the whole board at once.
//!
//! Under every rule a win fills a window of five points in a row. So a four or a five can be made
//! only in a window that holds three stones of one colour, or more, and none of the other.

use crate::game::{Colour, Grid, Point, Size};

/// Room for a window that starts on the board and runs off it.
const MARGIN: usize = 4;
const ROWS: usize = (Size::MAX as usize).next_multiple_of(4) + MARGIN;

/// A set of points, a row to a word.
#[derive(Clone, Copy, Default)]
pub(super) struct Points([u32; ROWS]);

impl Points {
    pub(super) fn contains(&self, point: Point) -> bool {
        self.0[usize::from(point.y())] & bit(point) != 0
    }

    pub(super) fn insert(&mut self, point: Point) {
        self.0[usize::from(point.y())] |= bit(point);
    }

    pub(super) fn with(self, other: Self) -> Self {
        Self(std::array::from_fn(|y| self.0[y] | other.0[y]))
    }

    pub(super) fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|y| self.0[y] & !other.0[y]))
    }

    /// Row by row, as [`Size::points`] gives them.
    pub(super) fn iter(&self) -> impl Iterator<Item = Point> {
        let (mut y, mut row) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while row == 0 {
                y += 1;
                row = *self.0.get(y)?;
            }
            let x = row.trailing_zeros() as usize - MARGIN;
            row &= row - 1;
            Some(Point::new(x as u8, y as u8))
        })
    }
}

impl FromIterator<Point> for Points {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let mut all = Self::default();
        for point in points {
            all.insert(point);
        }
        all
    }
}

fn bit(point: Point) -> u32 {
    1 << (usize::from(point.x()) + MARGIN)
}

/// The stones of each colour, and the empty points.
#[derive(Clone)]
pub(super) struct Windows {
    stones: [Points; 2],
    empty: Points,
    height: usize,
}

/// The empty points of the windows that hold the stones of one colour only.
#[derive(Clone, Copy, Default)]
pub(super) struct Hot {
    /// In a window with three of them or more, and in two such windows.
    pub fours: Points,
    pub double_fours: Points,
    /// In a window with four.
    pub fives: Points,
}

impl Windows {
    pub(super) fn of(grid: &Grid) -> Self {
        let (empty, height) = (grid.size().points().collect(), grid.size().height().into());
        let mut windows = Self { stones: Default::default(), empty, height };
        grid.stones().for_each(|(point, colour)| windows.toggle(point, colour));
        windows
    }

    /// Places a stone, or takes it off.
    pub(super) fn toggle(&mut self, point: Point, colour: Colour) {
        self.stones[colour.index()].0[usize::from(point.y())] ^= bit(point);
        self.empty.0[usize::from(point.y())] ^= bit(point);
    }

    pub(super) fn empty(&self) -> Points {
        self.empty
    }

    pub(super) fn hot(&self, colour: Colour) -> Hot {
        let (own, mut hot) = (&self.stones[colour.index()], Hot::default());
        self.mark::<1, 0>(own, &mut hot);
        self.mark::<0, 1>(own, &mut hot);
        self.mark::<1, 1>(own, &mut hot);
        self.mark::<-1, 1>(own, &mut hot);
        hot
    }

    /// Adds to `hot` from the windows that run in one direction.
    fn mark<const DX: i32, const DY: usize>(&self, own: &Points, hot: &mut Hot) {
        // Bit x of a row stands for the window that starts there.
        let shifted = |row: u32, by: i32| if by < 0 { row << -by } else { row >> by };
        let nth = |set: &Points, y: usize, n: usize| shifted(set.0[y + n * DY], n as i32 * DX);
        let (mut with_three, mut with_four) = ([0; ROWS], [0; ROWS]);
        for y in 0..self.height.next_multiple_of(4).min(ROWS - MARGIN) {
            let clear =
                (0..5).fold(u32::MAX, |all, n| all & (nth(own, y, n) | nth(&self.empty, y, n)));
            let [.., three, four] = (0..5).fold([0; 4], |[one, two, three, four], n| {
                let stone = nth(own, y, n);
                [one | stone, two | one & stone, three | two & stone, four | three & stone]
            });
            (with_three[y], with_four[y]) = (clear & three, clear & four);
        }
        for y in (0..self.height.min(ROWS - MARGIN)).filter(|&y| with_three[y] != 0) {
            for n in 0..5 {
                let row = y + n * DY;
                let gaps = |starts: u32| shifted(starts, -DX * n as i32) & self.empty.0[row];
                hot.double_fours.0[row] |= hot.fours.0[row] & gaps(with_three[y]);
                hot.fours.0[row] |= gaps(with_three[y]);
                hot.fives.0[row] |= gaps(with_four[y]);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;
    use crate::game::testing::crowded;
    use crate::game::{AXES, Random, Rule};

    /// The windows through `point` with `least` stones of `colour`, and none of the other.
    fn count(grid: &Grid, point: Point, colour: Colour, least: usize) -> usize {
        let is_hot = |(dx, dy): (i64, i64), first: i64| {
            let window = (first..first + 5).map(|n| grid.size().offset(point, n * dx, n * dy));
            let stones: Vec<_> = window.flatten().map(|point| grid.get(point)).collect();
            stones.len() == 5
                && !stones.contains(&Some(!colour))
                && stones.iter().flatten().count() >= least
        };
        AXES.into_iter().map(|axis| (-4..=0).filter(|&first| is_hot(axis, first)).count()).sum()
    }

    #[test]
    fn the_hot_points_are_those_that_a_plain_look_finds() {
        let (mut random, mut found) = (Random::seed_from_u64(1), 0);
        for _ in 0..100 {
            let size = Size::new(random.random_range(5..=22), random.random_range(5..=22)).unwrap();
            let position = crowded(Rule::Standard, size, 40, &mut random);
            let grid = position.grid();
            for colour in Colour::BOTH {
                let Hot { fours, double_fours, fives } = Windows::of(grid).hot(colour);
                for (hot, stones, windows) in [(fours, 3, 1), (double_fours, 3, 2), (fives, 4, 1)] {
                    let is_hot = |&point: &Point| count(grid, point, colour, stones) >= windows;
                    assert!(hot.iter().eq(grid.empty_points().filter(is_hot)), "{position:?}");
                }
                found += fives.iter().count();
            }
        }
        assert!(found > 10, "only {found} points");
    }
}
