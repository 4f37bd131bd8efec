//! Finding level openings: random starts that pass ever longer searches.

use std::collections::HashSet;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use rand::{Rng, SeedableRng};
use rayon::prelude::*;

use super::start::random_start;
use crate::eval::Weights;
use crate::game::{Point, Position, Random, Rule, Size, Symmetry, join, parse_points};
use crate::opening::{for_black, heading};
use crate::search::{Budget, Query, Score, Searcher, Stop};
use crate::store::Journal;

/// Candidates are tried this many at a time, and saved in their order.
const BATCH: u64 = 32;
/// After this many candidates in a row have failed, there are no more to find.
const PATIENCE: u64 = 20_000;
/// The searches that a candidate must pass: the divisor of the nodes, and what is added to the margin.
const SIEVES: [(u64, i32); 4] = [(512, 120), (64, 60), (8, 25), (1, 0)];

/// The settings of a search for openings.
pub(crate) struct Prospect {
    pub rule: Rule,
    pub size: Size,
    /// The fewest stones and the most.
    pub stones: [u8; 2],
    pub nodes: u64,
    /// The greatest score, for either side, that counts as level.
    pub margin: i32,
    pub seed: u64,
    pub weights: Option<Arc<Weights>>,
}

/// Black's score after a search of `nodes` from a clear table; `None` if the game is over.
pub(crate) fn black_score(
    searcher: &mut Searcher,
    position: &Position,
    nodes: u64,
    stop: &Stop,
) -> Option<Score> {
    searcher.clear();
    let budget = Budget { stop: stop.clone(), ..Budget::of_nodes(nodes) };
    let found = searcher.search(&Query::best(position), &budget, &mut |_| {}).ok()?;
    Some(for_black(found.best().score, position.to_move()))
}

impl Prospect {
    /// Adds openings to the list at `path` until it has `count`, and returns how many it has.
    pub(crate) fn run(
        &self,
        path: &Path,
        count: usize,
        stop: &Stop,
        report: &dyn Fn(usize),
    ) -> io::Result<usize> {
        let mut journal = Journal::open(path)?;
        let (mut known, mut last_found) = self.resume(&mut journal)?;
        let mut next = last_found + 1;
        while known.len() < count && next - last_found < PATIENCE {
            report(known.len());
            let numbers: Vec<u64> = (next..next + BATCH).collect();
            let sift =
                |searcher: &mut Searcher, &number: &u64| self.sift(searcher, number, &known, stop);
            let level: Vec<_> = numbers
                .par_iter()
                .map_init(|| Searcher::new(self.weights.clone()), sift)
                .flatten()
                .collect();
            if stop.is_stopped() {
                break;
            }
            for (number, stones, score) in level {
                if known.len() < count && known.insert(Symmetry::canonical(&stones, self.size)) {
                    journal.append(
                        format!("{} # score {score}, try {number}\n", join(&stones, "")).as_bytes(),
                    )?;
                    last_found = number;
                }
            }
            next += BATCH;
        }
        Ok(known.len())
    }

    fn sift(
        &self,
        searcher: &mut Searcher,
        number: u64,
        known: &Known,
        stop: &Stop,
    ) -> Option<(u64, Vec<Point>, Score)> {
        let mut random = Random::seed_from_u64(!self.seed.rotate_left(40) ^ number);
        let count = random.random_range(self.stones[0]..=self.stones[1]);
        let position = random_start(self.rule, self.size, count.into(), &mut random);
        let stones: Vec<Point> = position.stones().map(|(point, _)| point).collect();
        if known.contains(&Symmetry::canonical(&stones, self.size)) {
            return None;
        }
        let pass = |_, (divisor, slack): (u64, i32)| {
            black_score(searcher, &position, self.nodes / divisor, stop)
                .filter(|score| score.value().abs() <= self.margin + slack)
        };
        let score = SIEVES.into_iter().try_fold(Score::default(), pass)?;
        Some((number, stones, score))
    }

    /// The openings in the list, and the number of the last candidate that was saved.
    fn resume(&self, journal: &mut Journal) -> io::Result<(Known, u64)> {
        let Self { rule, size, stones: [fewest, most], nodes, margin, seed, .. } = *self;
        let header = format!(
            "{}\n# --stones {fewest}-{most} --nodes {nodes} --margin {margin} --seed {seed}\n",
            heading(rule, size)
        );
        if journal.len() == 0 {
            journal.append(header.as_bytes())?;
        }
        let mut text = String::new();
        journal.reader()?.take(crate::record::MAX_BYTES as u64).read_to_string(&mut text)?;
        let foreign = || io::Error::other("it is not a list that was begun with these settings");
        let whole = &text[..text.rfind('\n').map_or(0, |end| end + 1)];
        let (mut known, mut last) = (Known::new(), 0);
        for line in whole.strip_prefix(&header).ok_or_else(foreign)?.lines() {
            let read = || {
                Some((
                    parse_points(line.split_once('#')?.0).ok()?,
                    line.rsplit_once("try ")?.1.parse::<u32>().ok()?,
                ))
            };
            let (stones, number) = read()
                .filter(|(stones, _)| stones.iter().all(|&stone| size.contains(stone)))
                .ok_or_else(foreign)?;
            known.insert(Symmetry::canonical(&stones, size));
            last = number.into();
        }
        journal.keep(whole.len() as u64)?;
        Ok((known, last))
    }
}

/// Openings, each standing for all its reflections and move orders.
type Known = HashSet<Vec<(usize, Point)>>;
