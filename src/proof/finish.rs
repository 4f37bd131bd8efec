//! Wins at once, which a proof need not spell out: a five, or a four that cannot be stopped.
//!
//! Two facts of every rule keep this quick. A stone gives its owner a new way to win only at an end
//! of one of its own rows. A five is stopped only on its last point or, in Caro, at an end.

use super::windows::{Hot, Points, Windows};
use crate::game::{AXES, Colour, Grid, Move, Point};

/// Tells which defences lose at once in one position, where the defender has no five to play.
pub(super) struct Finisher {
    attacker: Colour,
    /// The wins that have worked so far. They are tried before the whole board is.
    five: Option<Point>,
    fours: Vec<Point>,
}

impl Finisher {
    /// A legal defence among `points`, or a pass if it `may_pass`, that does not lose at once.
    /// `hot` is the attacker's and the defender's.
    pub(super) fn escape(
        grid: &mut Grid,
        attacker: Colour,
        [own, other]: [&Hot; 2],
        mut points: Points,
        may_pass: bool,
    ) -> Option<Move> {
        let five = own.fives.iter().find(|&five| grid.wins(five, attacker));
        let mut finisher = Self { attacker, five, fours: Vec::new() };
        let spoilers = match five {
            Some(five) => Some(stoppers(grid, five, attacker).collect()),
            None => own
                .double_fours
                .iter()
                .find_map(|four| spoilers(grid, four, attacker))
                .map(|spoilers| spoilers.with(other.fours)),
        };
        if let Some(spoilers) = spoilers {
            // After a stone anywhere else, that win still stands.
            points = points.without(points.without(spoilers));
        } else if may_pass && !finisher.finds_win(grid, None) {
            return Some(Move::Pass);
        }
        let escapes = |&point: &Point| {
            !with_stone(grid, point, !attacker, |grid| finisher.finds_win(grid, Some(point)))
                && !grid.is_foul(point, !attacker)
        };
        points.iter().find(escapes).map(Move::Stone)
    }

    fn finds_win(&mut self, grid: &mut Grid, defence: Option<Point>) -> bool {
        let attacker = self.attacker;
        self.five.is_some_and(|five| makes_five(grid, five, attacker))
            || self.fours.iter().any(|&four| is_unstoppable(grid, four, attacker, defence))
            || find_five(grid, attacker).is_some()
            || find_four(grid, attacker, defence).map(|four| self.fours.push(four)).is_some()
    }
}

/// If `four` cannot be stopped, whatever is a foul: the points where a stone could spoil it, apart
/// from those of the defender's own fours.
fn spoilers(grid: &mut Grid, four: Point, attacker: Colour) -> Option<Points> {
    let fives = with_stone(grid, four, attacker, |grid| completions(grid, four, attacker));
    let is_sure = fives.len() >= 2 && !may_become_a_foul(grid, four, attacker);
    (is_sure && is_unstoppable(grid, four, attacker, None)).then(|| {
        with_stone(grid, four, attacker, |grid| {
            fives.iter().flat_map(|&five| stoppers(grid, five, attacker)).chain([four]).collect()
        })
    })
}

/// Whether a far stone might turn a legal `four` into a foul. That takes two threes beside the four,
/// and each of them two more stones within three steps.
fn may_become_a_foul(grid: &Grid, four: Point, attacker: Colour) -> bool {
    let stones = |(dx, dy): (i64, i64)| {
        let points = (1..=3).map_while(|n| grid.size().offset(four, n * dx, n * dy));
        points
            .map(|point| grid.get(point))
            .take_while(|&stone| stone != Some(!attacker))
            .flatten()
            .count()
    };
    let is_busy = |&(dx, dy): &(i64, i64)| stones((dx, dy)) + stones((-dx, -dy)) >= 2;
    grid.rule().has_fouls(attacker) && AXES.iter().filter(|axis| is_busy(axis)).count() > 2
}

pub(super) fn find_five(grid: &Grid, colour: Colour) -> Option<Point> {
    Windows::of(grid).hot(colour).fives.iter().find(|&point| grid.wins(point, colour))
}

/// A four that cannot be stopped. The defender has no five to play, unless by the stone `defence`.
pub(super) fn find_four(
    grid: &mut Grid,
    attacker: Colour,
    defence: Option<Point>,
) -> Option<Point> {
    let fours = Windows::of(grid).hot(attacker).fours;
    fours.iter().find(|&four| is_unstoppable(grid, four, attacker, defence))
}

pub(super) fn with_stone<T>(
    grid: &mut Grid,
    point: Point,
    colour: Colour,
    look: impl FnOnce(&mut Grid) -> T,
) -> T {
    grid.set(point, Some(colour));
    let seen = look(grid);
    grid.set(point, None);
    seen
}

pub(super) fn can_move(grid: &Grid, colour: Colour) -> bool {
    grid.empty_points().any(|point| !grid.is_foul(point, colour))
}

fn makes_five(grid: &Grid, point: Point, colour: Colour) -> bool {
    grid.is_empty(point) && grid.wins(point, colour)
}

/// Whether `four` is legal, and every legal reply to it leaves the attacker a five.
fn is_unstoppable(grid: &mut Grid, four: Point, attacker: Colour, defence: Option<Point>) -> bool {
    let defender = !attacker;
    let holds = |grid: &mut Grid| {
        let fives = completions(grid, four, attacker);
        let Some(&five) = fives.first() else { return false };
        let is_left = |grid: &mut Grid| fives.iter().any(|&five| makes_five(grid, five, attacker));
        stoppers(grid, five, attacker).all(|stop| {
            !grid.is_empty(stop)
                || with_stone(grid, stop, defender, is_left)
                || grid.is_foul(stop, defender)
        }) && defence.is_none_or(|defence| completions(grid, defence, defender).is_empty())
    };
    grid.is_empty(four) && with_stone(grid, four, attacker, holds) && !grid.is_foul(four, attacker)
}

/// The points that would complete a winning row through `stone`.
fn completions(grid: &Grid, stone: Point, colour: Colour) -> Vec<Point> {
    let mut fives = Vec::new();
    for (dx, dy) in AXES {
        let sides = [(dx, dy), (-dx, -dy)].map(|step| (step, run(grid, stone, step, colour)));
        let length = 1 + sides[0].1.0 + sides[1].1.0;
        for (step, (_, end)) in sides {
            let is_long = |&end: &Point| length + 1 + run(grid, end, step, colour).0 >= 5;
            fives.extend(end.filter(is_long).filter(|&end| makes_five(grid, end, colour)));
        }
    }
    fives
}

/// The points on which an enemy stone could keep `colour` from winning on `five`.
fn stoppers(grid: &Grid, five: Point, colour: Colour) -> impl Iterator<Item = Point> + use<> {
    let ends =
        |(dx, dy): (i64, i64)| [(dx, dy), (-dx, -dy)].map(|step| run(grid, five, step, colour).1);
    let ends = grid.rule().is_caro().then(|| AXES.map(ends));
    ends.into_iter().flatten().flatten().flatten().chain([five])
}

/// The number of stones of `colour` that follow `from` without a gap, and the point after them.
fn run(grid: &Grid, from: Point, (dx, dy): (i64, i64), colour: Colour) -> (usize, Option<Point>) {
    let (mut stones, mut next) = (0, grid.size().offset(from, dx, dy));
    while let Some(point) = next.filter(|&point| grid.get(point) == Some(colour)) {
        stones += 1;
        next = grid.size().offset(point, dx, dy);
    }
    (stones, next)
}
