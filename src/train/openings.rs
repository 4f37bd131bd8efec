//! Building a list of openings from random starts that pass a [`Sieve`].

use std::collections::{BTreeMap, HashSet};
use std::io::{self, Read};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use rand::{Rng, SeedableRng};
use rayon::prelude::*;

use super::sieve::{Judge, Sieve};
use super::start::random_start;
use crate::eval::Weights;
use crate::game::{Point, Position, Random, Rule, Size, Symmetry, join};
use crate::record::openings_heading as heading;
use crate::search::{Score, Stop};
use crate::store::Journal;

/// After this many candidates in a row have failed, there are no more to find.
const PATIENCE: u64 = 50_000;

/// The settings of a search for openings.
pub(crate) struct BookBuilder {
    pub rule: Rule,
    pub size: Size,
    /// The fewest stones and the most.
    pub stones: [u8; 2],
    pub sieve: Sieve,
    pub seed: u64,
    pub weights: Option<Arc<Weights>>,
}

/// The file. It takes candidates in their order, so it does not depend on threads or interruptions.
struct List {
    journal: Journal,
    known: Known,
    /// The numbers of the last candidate that was saved, and of the last that was taken in.
    last_saved: u64,
    last_taken: u64,
    /// Verdicts that wait for an earlier one.
    waiting: BTreeMap<u64, Option<(Vec<Point>, Score)>>,
}

impl List {
    fn wants_more(&self, count: usize) -> bool {
        self.known.len() < count && self.last_taken - self.last_saved < PATIENCE
    }

    fn catch_up(&mut self, count: usize, size: Size) -> io::Result<()> {
        while self.wants_more(count)
            && let Some(verdict) = self.waiting.remove(&(self.last_taken + 1))
        {
            let number = self.last_taken + 1;
            if let Some((stones, score)) = verdict
                && self.known.insert(Symmetry::canonical(&stones, size))
            {
                let line = format!("{} # score {score}, try {number}\n", join(&stones, ""));
                self.journal.append(line.as_bytes())?;
                self.last_saved = number;
            }
            self.last_taken = number;
        }
        Ok(())
    }
}

impl BookBuilder {
    /// Adds openings to the list at `path` until it has `count`, and returns how many it has.
    pub(crate) fn run(
        &self,
        path: &Path,
        count: usize,
        stop: &Stop,
        report: &(dyn Fn(usize) + Sync),
    ) -> io::Result<usize> {
        let mut journal = Journal::open(path)?;
        let (known, last) = self.resume(&mut journal)?;
        let waiting = BTreeMap::new();
        let list = Mutex::new(List { journal, known, last_saved: last, last_taken: last, waiting });
        let list = || list.lock().unwrap_or_else(PoisonError::into_inner);
        let numbers = (last + 1..).take_while(|_| !stop.is_stopped() && list().wants_more(count));
        let judge = || Judge::new(self.weights.clone(), stop);
        numbers.par_bridge().try_for_each_init(judge, |judge, number| {
            let position = self.candidate(number);
            let stones: Vec<Point> = position.stones().map(|(point, _)| point).collect();
            let is_new = !list().known.contains(&Symmetry::canonical(&stones, self.size));
            let score = is_new.then(|| self.sieve.pass(&position, judge)).flatten();
            // A search that was cut short has judged nothing.
            if stop.is_stopped() {
                return Ok(());
            }
            let mut list = list();
            list.waiting.insert(number, score.map(|score| (stones, score)));
            report(list.known.len());
            list.catch_up(count, self.size)
        })?;
        Ok(list().known.len())
    }

    fn candidate(&self, number: u64) -> Position {
        let mut random = Random::seed_from_u64(!self.seed.rotate_left(40) ^ number);
        let count = random.random_range(self.stones[0]..=self.stones[1]);
        random_start(self.rule, self.size, count.into(), &mut random)
    }

    /// The openings in the list, and the number of the last candidate that was saved.
    fn resume(&self, journal: &mut Journal) -> io::Result<(Known, u64)> {
        let Self { rule, size, stones: [fewest, most], sieve, seed, .. } = *self;
        let header =
            format!("{}\n# --stones {fewest}-{most} {sieve} --seed {seed}\n", heading(rule, size));
        if journal.len() == 0 {
            journal.append(header.as_bytes())?;
        }
        let mut text = String::new();
        journal.reader()?.take(crate::record::MAX_BYTES as u64).read_to_string(&mut text)?;
        let foreign = || io::Error::other("it is not a list that was begun with these settings");
        let mut lines = text.trim_start_matches('\u{feff}').lines();
        if !header.lines().all(|line| lines.next().map(str::trim_end) == Some(line)) {
            return Err(foreign());
        }
        let (mut known, mut last) = (Known::new(), 0);
        // People add lines of their own, which have no number.
        for (number, line) in (3..).zip(lines) {
            let (stones, remark) = line.split_once('#').unwrap_or((line, ""));
            let opening = Position::from_text(rule, size, stones)
                .map_err(|error| io::Error::other(format!("line {number}: {error}")))?;
            let stones: Vec<Point> = opening.stones().map(|(point, _)| point).collect();
            if !stones.is_empty() {
                known.insert(Symmetry::canonical(&stones, size));
            }
            let tried = remark.rsplit_once("try ").and_then(|(_, tried)| tried.parse::<u32>().ok());
            last = last.max(tried.unwrap_or(0).into());
        }
        if !text.ends_with('\n') {
            journal.append(b"\n")?;
        }
        Ok((known, last))
    }
}

/// Openings, each standing for all its reflections and move orders.
type Known = HashSet<Vec<(usize, Point)>>;
