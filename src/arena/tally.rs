//! Running totals of a match. They keep a bit for each game and a hash for each pair.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use super::fault::FaultKind;
use super::played::{Choice, ThinkingTime};
use super::{Conditions, Plan, Played};
use crate::game::{Point, Size, Symmetry, parse_points};
use crate::statistics::Pairs;

/// A set of game numbers.
#[derive(Clone, Default)]
pub(super) struct GameSet(HashMap<u64, u64>);

/// One engine's results against one opponent, or against all.
#[derive(Clone, Copy, Default)]
pub(super) struct Results {
    /// Losses, draws and wins.
    pub games: [u64; 3],
    pub pairs: Pairs,
    /// The pairs in which neither engine faulted.
    pub clean_pairs: Pairs,
    /// The pairs that only repeat an earlier one. They are no evidence, and are in neither count.
    pub repeated_pairs: u64,
}

#[derive(Clone, Default)]
pub(super) struct Totals {
    pub overall: Results,
    pub against: BTreeMap<usize, Results>,
    pub thinking: ThinkingTime,
    pub faults: BTreeMap<FaultKind, u64>,
    /// The losses, draws and wins that followed each choice.
    pub choices: BTreeMap<Choice, [u64; 3]>,
}

pub(crate) struct Tally {
    pub(super) engines: Vec<Totals>,
    counted: GameSet,
    games: u64,
    /// Games whose return game is still to come, by the number of their pair.
    unpaired: HashMap<u64, Played>,
    size: Size,
    seen_pairs: HashSet<u64>,
}

impl GameSet {
    pub(super) fn holds(&self, number: u64) -> bool {
        self.0.get(&(number / 64)).is_some_and(|bits| bits >> (number % 64) & 1 == 1)
    }

    fn insert(&mut self, number: u64) {
        *self.0.entry(number / 64).or_default() |= 1 << (number % 64);
    }
}

impl Tally {
    pub(super) fn new(conditions: &Conditions) -> Self {
        Self {
            engines: vec![Totals::default(); conditions.engines.len()],
            counted: GameSet::default(),
            games: 0,
            unpaired: HashMap::new(),
            size: conditions.size,
            seen_pairs: HashSet::new(),
        }
    }

    /// The pairs, between any engines, that only repeat an earlier one.
    pub(crate) fn repeated_pairs(&self) -> u64 {
        self.engines.iter().map(|totals| totals.overall.repeated_pairs).sum::<u64>() / 2
    }

    pub(crate) fn games(&self) -> u64 {
        self.games
    }

    pub(super) fn counted(&self) -> &GameSet {
        &self.counted
    }

    /// Counts a game, unless one with its number has been counted.
    pub(super) fn add(&mut self, played: &Played, plan: &Plan) {
        if self.counted.holds(played.game) {
            return;
        }
        self.counted.insert(played.game);
        self.games += 1;
        let pair = played.game.div_ceil(2);
        let partner = self.unpaired.remove(&pair);
        let is_repeat = partner.as_ref().is_some_and(|partner| {
            let hash = |game| game_hash(game, self.size);
            !self.seen_pairs.insert(hash(played).wrapping_add(hash(partner)))
        });
        for seat in 0..2 {
            let totals = &mut self.engines[played.engines[seat]];
            totals.add(played, seat, partner.as_ref(), is_repeat);
            // Two added stones that came from the list of openings were no engine's choice.
            let is_own = |&&choice: &&Choice| {
                choice != Choice::AddTwo || plan.given_stones(played.game) <= 3
            };
            if let Some(&choice) = played.choices.get(1 - seat).filter(is_own) {
                totals.choices.entry(choice).or_default()
                    [played.half_points(played.engines[seat])] += 1;
            }
        }
        if partner.is_none() {
            self.unpaired.insert(pair, played.clone());
        }
        if let Some((engine, fault)) = played.forfeiter() {
            *self.engines[engine].faults.entry(fault.kind).or_default() += 1;
        }
    }
}

impl Totals {
    fn add(&mut self, played: &Played, seat: usize, partner: Option<&Played>, is_repeat: bool) {
        let (engine, opponent) = (played.engines[seat], played.engines[1 - seat]);
        let half_points = played.half_points(engine);
        for results in [&mut self.overall, self.against.entry(opponent).or_default()] {
            results.games[half_points] += 1;
            results.repeated_pairs += u64::from(is_repeat);
            if let Some(partner) = partner.filter(|_| !is_repeat) {
                let of_pair = half_points + partner.half_points(engine);
                let clean = played.fault.is_none() && partner.fault.is_none();
                results.pairs.0[of_pair] += 1;
                results.clean_pairs.0[of_pair] += u64::from(clean);
            }
        }
        self.thinking.add(played.thinking[seat]);
    }
}

/// Equal for games in which the same engines did the same things, or their mirror image.
fn game_hash(played: &Played, size: Size) -> u64 {
    let points = parse_points(&played.moves).unwrap_or_default();
    let image = |symmetry: Symmetry| -> Vec<Point> {
        let on_board = points.iter().filter(|&&point| size.contains(point));
        on_board.map(|&point| symmetry.apply(point, size)).collect()
    };
    let mut hasher = DefaultHasher::new();
    (played.engines, played.black, played.winner, Symmetry::all(size).map(image).min())
        .hash(&mut hasher);
    hasher.finish()
}
