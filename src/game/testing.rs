//! Positions for tests.

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::{Colour, Grid, Point, Position, Random, Rule, Size, parse_points};

pub(crate) fn points(text: &str) -> Vec<Point> {
    parse_points(text).unwrap()
}

/// The 15×15 position after `moves`.
pub(crate) fn played(rule: Rule, moves: &str) -> Position {
    Position::from_text(rule, Size::default(), moves).unwrap()
}

/// A 15×15 position with these stones and Black to move.
pub(crate) fn set_up(rule: Rule, black: &str, white: &str) -> Position {
    let stones = |text, colour| points(text).into_iter().map(move |point| (point, colour));
    let all = stones(black, Colour::Black).chain(stones(white, Colour::White));
    Position::set_up(rule, Size::default(), all, Colour::Black).unwrap()
}

/// The position in these rows of `X`, `O` and `.`, from row 1 up.
pub(crate) fn drawn(rule: Rule, rows: &[&str], to_move: Colour) -> Position {
    let size = Size::new(rows[0].len() as u8, rows.len() as u8).unwrap();
    let stones = size.points().filter_map(|point| {
        let mark = rows[usize::from(point.y())].as_bytes()[usize::from(point.x())];
        Some((point, Colour::BOTH[b"XO".iter().position(|&known| known == mark)?]))
    });
    Position::set_up(rule, size, stones, to_move).unwrap()
}

/// An unfinished game of up to `stones` random moves. They are crowded into a window that may touch
/// the edges, so that threats are common.
pub(crate) fn crowded(rule: Rule, size: Size, stones: usize, random: &mut Random) -> Position {
    let centre =
        Point::new(random.random_range(0..size.width()), random.random_range(0..size.height()));
    let reach = random.random_range(3..=5);
    let window: Vec<Point> =
        size.points().filter(|point| point.distance(centre) <= reach).collect();
    let mut position = Position::new(rule, size);
    for _ in 0..stones * 2 {
        let accepted = position.moves().len() < stones
            && position.play(*window.choose(random).unwrap()).is_ok();
        if accepted && position.outcome().is_some() {
            position.undo();
        }
    }
    position
}

/// How many cases a test tries: `usual`, times `FIVEFOLD_FUZZ_SCALE` for a longer run.
pub(crate) fn scaled(usual: usize) -> usize {
    usual * std::env::var("FIVEFOLD_FUZZ_SCALE").map_or(1, |scale| scale.parse().unwrap())
}

/// An unfinished game on a small board with only `empty` points left, where no five can be made at
/// once. One side has more than its share of the stones, so that wins are common.
pub(crate) fn nearly_full(rule: Rule, empty: usize, random: &mut Random) -> Position {
    loop {
        let size = Size::new(random.random_range(5..=7), random.random_range(5..=6)).unwrap();
        let (strong, share) =
            (*Colour::BOTH.choose(random).unwrap(), random.random_range(0.75..1.0));
        let mut points: Vec<Point> = size.points().collect();
        points.shuffle(random);
        let mut grid = Grid::new(rule, size);
        let has_five =
            |grid: &Grid, colour| grid.empty_points().any(|point| grid.wins(point, colour));
        for &point in &points[empty..] {
            let colour = if random.random_bool(share) { strong } else { !strong };
            grid.set(point, Some(colour));
            if has_five(&grid, colour) {
                grid.set(point, Some(!colour));
            }
        }
        let position =
            Position::set_up(rule, size, grid.stones(), *Colour::BOTH.choose(random).unwrap());
        if let Some(position) = position.ok().filter(|position| position.outcome().is_none())
            && !Colour::BOTH.into_iter().any(|colour| has_five(&grid, colour))
        {
            return position;
        }
    }
}
