//! Running totals of a match. They keep one bit for each game, so memory stays flat.

use std::collections::{BTreeMap, HashMap};

use super::Played;
use super::fault::FaultKind;
use super::played::{Choice, Thinking};
use super::statistics::Pairs;

/// A set of game numbers.
#[derive(Clone, Default)]
pub(super) struct Numbers(HashMap<u64, u64>);

/// One engine's results against one opponent, or against all.
#[derive(Clone, Copy, Default)]
pub(super) struct Results {
    /// Losses, draws and wins.
    pub games: [u64; 3],
    pub pairs: Pairs,
    /// The pairs in which neither engine faulted.
    pub clean_pairs: Pairs,
}

#[derive(Clone, Default)]
pub(super) struct Totals {
    pub overall: Results,
    pub against: BTreeMap<usize, Results>,
    pub thinking: Thinking,
    pub faults: BTreeMap<FaultKind, u64>,
    /// The losses, draws and wins that followed each choice.
    pub choices: BTreeMap<Choice, [u64; 3]>,
}

pub(crate) struct Tally {
    pub(super) engines: Vec<Totals>,
    counted: Numbers,
    games: u64,
    /// Games whose return game is still to come, by the number of their pair.
    unpaired: HashMap<u64, Played>,
}

impl Numbers {
    pub(super) fn holds(&self, number: u64) -> bool {
        self.0.get(&(number / 64)).is_some_and(|bits| bits >> (number % 64) & 1 == 1)
    }

    fn insert(&mut self, number: u64) {
        *self.0.entry(number / 64).or_default() |= 1 << (number % 64);
    }
}

impl Tally {
    pub(super) fn new(engines: usize) -> Self {
        let engines = vec![Totals::default(); engines];
        Self { engines, counted: Numbers::default(), games: 0, unpaired: HashMap::new() }
    }

    pub(crate) fn games(&self) -> u64 {
        self.games
    }

    pub(super) fn counted(&self) -> &Numbers {
        &self.counted
    }

    /// Counts a game, unless one with its number has been counted.
    pub(super) fn add(&mut self, played: &Played) {
        if self.counted.holds(played.game) {
            return;
        }
        self.counted.insert(played.game);
        self.games += 1;
        let pair = played.game.div_ceil(2);
        let partner = self.unpaired.remove(&pair);
        for seat in 0..2 {
            self.engines[played.engines[seat]].add(played, seat, partner.as_ref());
        }
        if partner.is_none() {
            self.unpaired.insert(pair, played.clone());
        }
        if let Some((engine, fault)) = played.culprit() {
            *self.engines[engine].faults.entry(fault.kind).or_default() += 1;
        }
    }
}

impl Totals {
    fn add(&mut self, played: &Played, seat: usize, partner: Option<&Played>) {
        let (engine, opponent) = (played.engines[seat], played.engines[1 - seat]);
        let half_points = played.half_points(engine);
        for results in [&mut self.overall, self.against.entry(opponent).or_default()] {
            results.games[half_points] += 1;
            if let Some(partner) = partner {
                let of_pair = half_points + partner.half_points(engine);
                let clean = played.fault.is_none() && partner.fault.is_none();
                results.pairs.0[of_pair] += 1;
                results.clean_pairs.0[of_pair] += u64::from(clean);
            }
        }
        self.thinking.add(played.thinking[seat]);
        if let Some(&choice) = played.choices.get(1 - seat) {
            self.choices.entry(choice).or_default()[half_points] += 1;
        }
    }
}
