//! Playing below full strength.
//!
//! A weak level looks ahead less, picks among the moves that seem nearly best, and now and then
//! overlooks an enemy stone, as a person does. It never plays at random.

use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};

use crate::game::{Position, Random};
use crate::search::Progress;

/// The level of full strength. The weakest is 1.
pub(crate) const TOP_LEVEL: u8 = 10;

/// How one level falls short.
#[derive(Clone, Copy)]
pub(super) struct Handicap {
    pub nodes: u64,
    pub depth: u32,
    /// A move that scores this much below the best is e times less likely.
    vagueness: f64,
    /// The chance of overlooking a stone at each move.
    oversight: f64,
}

impl Handicap {
    /// The moves that are weighed.
    pub(super) const LINES: usize = 4;

    pub(super) fn of(level: u8) -> Option<Self> {
        let (nodes, depth, vagueness, oversight) = match level {
            ..=1 => (100, 1, 700.0, 0.75),
            2 => (100, 1, 400.0, 0.3),
            3 => (100, 1, 220.0, 0.09),
            4 => (200, 2, 150.0, 0.03),
            5 => (350, 3, 110.0, 0.003),
            6 => (1000, 99, 70.0, 0.0),
            7 => (3000, 99, 40.0, 0.0),
            8 => (11_000, 99, 25.0, 0.0),
            9 => (50_000, 99, 12.0, 0.0),
            _ => return None,
        };
        Some(Self { nodes, depth, vagueness, oversight })
    }

    /// The position as this player sees it: perhaps without one enemy stone other than the last.
    pub(super) fn glance(self, position: &Position, random: &mut Random) -> Option<Position> {
        let us = position.to_move();
        let last = position.stones().last().filter(|_| position.outcome().is_none())?.0;
        // The stones that matter, and so the ones that are overlooked, are those near the action.
        let hidden = position
            .stones()
            .filter(|&(point, colour)| colour != us && (2..=4).contains(&point.distance(last)))
            .choose(random)
            .filter(|_| random.random_bool(self.oversight))?;
        let seen = position.stones().filter(|&stone| stone != hidden);
        Position::set_up(position.rule(), position.size(), seen, us).ok()
    }

    /// Brings the line that this player picks to the front.
    pub(super) fn pick(self, search: &mut Progress, random: &mut Random) {
        let best = search.best().score;
        // A win that has been seen is played out by the shortest way.
        if best.mate().is_none() {
            let numbers: Vec<usize> = (0..search.lines.len()).collect();
            let weight = |&n: &usize| {
                (f64::from(search.lines[n].score.value() - best.value()) / self.vagueness).exp()
            };
            let picked = numbers.choose_weighted(random, weight).map_or(0, |&n| n);
            search.lines[..=picked].rotate_right(1);
        }
    }
}
