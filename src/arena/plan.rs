//! What a match consists of, and who plays each of its games.

use std::time::Duration;

use anyhow::{Result, ensure};
use rand::{RngCore, SeedableRng};
use serde::{Deserialize, Serialize};

use super::{Adjudication, Entrant, Sprt};
use crate::game::{Error, Game, Opening, Position, Random, Rule, Size};
use crate::store::Shard;

const MOST_ENGINES: usize = 64;
const MOST_GAMES: u64 = 10_000_000;

/// All that decides how a game goes. Games can be pooled only if this is equal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Conditions {
    pub engines: Vec<Entrant>,
    #[serde(with = "as_text")]
    pub rule: Rule,
    #[serde(with = "as_text")]
    pub size: Size,
    #[serde(with = "as_text")]
    pub opening: Opening,
    pub tolerance_ms: u64,
    pub adjudication: Adjudication,
    pub seed: Option<u64>,
    /// Move text in playing order; empty if games start on an empty board. `opening` goes on
    /// from them.
    pub openings: Vec<String>,
    /// Whether the first engine meets each of the others, and they do not meet.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub gauntlet: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Plan {
    /// For each two engines.
    pub games: u64,
    pub shard: Shard,
    pub sprt: Option<Sprt>,
    pub conditions: Conditions,
}

/// One game of a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ScheduledGame {
    /// Counted from 1. Games `2n - 1` and `2n` are a pair: one opening from both sides.
    pub number: u64,
    /// Counted from 0. In a round, each two engines play one pair.
    pub round: u64,
    /// The engine in each seat.
    pub engines: [usize; 2],
}

impl Conditions {
    pub(super) fn tolerance(&self) -> Duration {
        Duration::from_millis(self.tolerance_ms)
    }

    /// The game as it stands before the engines are asked.
    pub(super) fn start(&self, round: u64) -> Result<Game, Error> {
        if self.openings.is_empty() {
            return Game::new(self.rule, self.size, self.opening);
        }
        let text = &self.openings[round as usize % self.openings.len()];
        let position = Position::from_text(self.rule, self.size, text)?;
        if self.opening == Opening::Free {
            return Ok(position.into());
        }
        Game::opened_by(&position, self.opening)
    }

    /// The seed for the engines. The games of a pair share it, so equal engines offer alike.
    pub(super) fn seed_of(&self, round: u64) -> Option<u32> {
        let mixed = Random::seed_from_u64(self.seed?).next_u64().wrapping_add(round);
        Some(Random::seed_from_u64(mixed).next_u32() >> 1)
    }

    /// The first thing in which `other` differs.
    pub(super) fn difference(&self, other: &Self) -> Option<&'static str> {
        let engines = || self.engines.iter().zip(&other.engines);
        let checks = [
            ("number of engines", self.engines.len() == other.engines.len()),
            ("engine command", engines().all(|(a, b)| a.command == b.command)),
            ("engine limit", engines().all(|(a, b)| a.limits == b.limits)),
            ("engine name", self.engines == other.engines),
            ("rule", self.rule == other.rule),
            ("size", self.size == other.size),
            ("opening", self.opening == other.opening),
            ("pairing of engines", self.gauntlet == other.gauntlet),
            ("seed", self.seed == other.seed),
            ("list of openings", self.openings == other.openings),
            ("tolerance", self.tolerance_ms == other.tolerance_ms),
            ("adjudication", self == other),
        ];
        checks.into_iter().find(|&(_, same)| !same).map(|(what, _)| what)
    }

    /// Each two engines, in the order in which they meet.
    pub(super) fn pairings(&self) -> impl Iterator<Item = [usize; 2]> {
        let count = self.engines.len();
        let firsts = if self.gauntlet { 1 } else { count };
        (0..firsts).flat_map(move |first| (first + 1..count).map(move |second| [first, second]))
    }

    fn pairing_count(&self) -> u64 {
        let count = self.engines.len() as u64;
        let opponents = count.saturating_sub(1);
        if self.gauntlet { opponents } else { count * opponents / 2 }
    }
}

impl Plan {
    pub(crate) fn check(&self) -> Result<()> {
        let engines = self.conditions.engines.len();
        ensure!((2..=MOST_ENGINES).contains(&engines), "a match has 2 to {MOST_ENGINES} engines");
        ensure!(self.sprt.is_none() || engines == 2, "an SPRT compares two engines, not {engines}");
        for Entrant { name, .. } in &self.conditions.engines {
            ensure!(!name.is_empty() && !name.contains(char::is_control), "{name:?} is not a name");
        }
        let total = self.games.saturating_mul(self.conditions.pairing_count());
        ensure!((1..=MOST_GAMES).contains(&total), "a match has 1 to {MOST_GAMES} games in all");
        self.conditions.start(0)?;
        Ok(())
    }

    /// The number of stones that are on the board before the engines begin this game.
    pub(super) fn given_stones(&self, game: u64) -> usize {
        let openings = &self.conditions.openings;
        let round = self.scheduled_game(game).map_or(0, |scheduled| scheduled.round as usize);
        let text = openings.get(round % openings.len().max(1));
        text.map_or(0, |text| text.matches(char::is_alphabetic).count())
    }

    /// The number of games in this shard.
    pub(crate) fn length(&self) -> u64 {
        self.schedule().count() as u64
    }

    /// The games of this shard. A longer match has the same games under the same numbers.
    pub(super) fn schedule(&self) -> impl Iterator<Item = ScheduledGame> {
        let last = self.games.next_multiple_of(2) * self.conditions.pairing_count();
        (1..=last).filter_map(|number| self.scheduled_game(number))
    }

    /// The game with this number, if it belongs to this shard.
    pub(super) fn scheduled_game(&self, number: u64) -> Option<ScheduledGame> {
        let index = number.checked_sub(1)?;
        let (pair, leg) = (index / 2, index % 2);
        let pairings = self.conditions.pairing_count();
        let round = pair / pairings;
        let mut engines = self.conditions.pairings().nth((pair % pairings) as usize)?;
        engines.rotate_left(leg as usize);
        let planned = 2 * round + leg < self.games && self.shard.holds(round);
        planned.then_some(ScheduledGame { number, round, engines })
    }
}

/// Stores a value as the text that the command line takes for it.
mod as_text {
    use std::fmt::Display;
    use std::str::FromStr;

    use serde::{Deserialize, Deserializer, Serializer, de};

    pub(super) fn serialize<S: Serializer>(value: &impl Display, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(value)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
        from: D,
    ) -> Result<T, D::Error> {
        String::deserialize(from)?.parse().map_err(de::Error::custom)
    }
}
