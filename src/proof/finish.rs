//! Wins at once, which a proof need not spell out: a five, or a four that cannot be stopped.
//!
//! Two facts of every rule keep this quick. A stone gives its owner a new way to win only at an end
//! of one of its own rows. A five is stopped only on its last point or, in Caro, at an end.

use crate::game::{AXES, Colour, Grid, Point, Rule};

/// Tells which defences lose at once in one position, where the defender has no five to play.
pub(super) struct Finisher {
    attacker: Colour,
    /// The wins that have worked so far. They are tried before the whole board is.
    fives: Vec<Point>,
    fours: Vec<Point>,
    threat: Option<Threat>,
}

/// A win that the attacker would have if the defender did not move.
struct Threat {
    is_five: bool,
    /// The only points on which a stone can spoil it.
    stoppers: Vec<Point>,
}

impl Finisher {
    /// `attack` is the attacker's last stone.
    pub(super) fn new(grid: &mut Grid, attack: Point, attacker: Colour) -> Self {
        let fives = completions(grid, attack, attacker);
        let mut finisher = Self { attacker, fives, fours: Vec::new(), threat: None };
        if let Some(&five) = finisher.fives.first() {
            let stoppers = stoppers(grid, five, attacker).collect();
            finisher.threat = Some(Threat { is_five: true, stoppers });
        // In renju a far stone can decide a foul, and with it a four.
        } else if grid.rule() != Rule::Renju
            && let Some(four) = find_four(grid, attacker, None)
        {
            let stoppers = with_stone(grid, four, attacker, |grid| {
                let fives = completions(grid, four, attacker).into_iter();
                fives.flat_map(|five| stoppers(grid, five, attacker)).chain([four]).collect()
            });
            finisher.fours.push(four);
            finisher.threat = Some(Threat { is_five: false, stoppers });
        }
        finisher
    }

    /// Whether the attacker wins at once after a defence on the empty point `defence`.
    pub(super) fn loses_at_once(&mut self, grid: &mut Grid, defence: Point) -> bool {
        let defender = !self.attacker;
        with_stone(grid, defence, defender, |grid| {
            let is_ignored = |threat: &Threat| {
                !threat.stoppers.contains(&defence)
                    && (threat.is_five || completions(grid, defence, defender).is_empty())
            };
            self.threat.as_ref().is_some_and(is_ignored) || self.finds_win(grid, defence)
        })
    }

    fn finds_win(&mut self, grid: &mut Grid, defence: Point) -> bool {
        let (attacker, defence) = (self.attacker, Some(defence));
        self.fives.iter().any(|&five| makes_five(grid, five, attacker))
            || self.fours.iter().any(|&four| is_unstoppable(grid, four, attacker, defence))
            || find_four(grid, attacker, defence).map(|four| self.fours.push(four)).is_some()
            || find_five(grid, attacker).map(|five| self.fives.push(five)).is_some()
    }
}

pub(super) fn find_five(grid: &Grid, colour: Colour) -> Option<Point> {
    grid.empty_points().find(|&point| grid.wins(point, colour))
}

/// A four that cannot be stopped. The defender has no five to play, unless by the stone `defence`.
pub(super) fn find_four(
    grid: &mut Grid,
    attacker: Colour,
    defence: Option<Point>,
) -> Option<Point> {
    grid.size().points().find(|&four| is_unstoppable(grid, four, attacker, defence))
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
pub(super) fn completions(grid: &Grid, stone: Point, colour: Colour) -> Vec<Point> {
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
