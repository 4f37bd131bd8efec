//! Elo and the sequential test (SPRT), by the pentanomial model. The unit is a pair of games,
//! because its two results are linked by their opening.

use std::f64::consts::LN_10;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

const Z_95: f64 = 1.959_964;
const ELO_PER_LOGIT: f64 = 400.0 / LN_10;
/// The chance of each wrong verdict.
const RISK: f64 = 0.05;

/// How many pairs gave an engine 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Pairs(pub [u64; 5]);

/// A difference in strength, and half the width of its 95% interval.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Estimate {
    pub elo: f64,
    pub error: f64,
}

impl Pairs {
    pub(crate) fn count(self) -> u64 {
        self.0.iter().sum()
    }

    /// The interval holds each mean that a likelihood ratio test would not reject. Unlike one from
    /// the variance, it stays honest when all the pairs end alike.
    pub(crate) fn estimate(self) -> Option<Estimate> {
        let count = Some(self.count() as f64).filter(|&count| count > 0.0)?;
        let mean = self.sum(|score| score) / count;
        let is_plausible = |mean| self.likelihood(mean) > -Z_95 * Z_95 / 2.0;
        let edge = |extreme| elo_of(bisect(mean, extreme, is_plausible));
        // A clean sweep counts as if one game had been drawn, and has a bound on one side only.
        let least = 0.25 / count;
        let elo = elo_of(mean.clamp(least, 1.0 - least));
        let error = match mean {
            ..=0.0 => edge(1.0) - elo,
            1.0.. => elo - edge(0.0),
            _ => (edge(1.0) - edge(0.0)) / 2.0,
        };
        Some(Estimate { elo, error })
    }

    /// The sum of `of` over the pairs, by their scores from 0 to 1.
    fn sum(self, of: impl Fn(f64) -> f64) -> f64 {
        let seen = (0..5).zip(self.0).filter(|&(_, count)| count > 0);
        seen.map(|(points, count)| count as f64 * of(f64::from(points) / 4.0)).sum()
    }

    /// The log-likelihood of the likeliest distribution that has this mean; 0 at the best mean.
    ///
    /// That distribution divides each frequency by `1 + tilt * (score - mean)`. The right tilt
    /// maximises a concave sum, over the range in which no divisor can be negative.
    fn likelihood(self, mean: f64) -> f64 {
        let slope = |tilt: f64| self.sum(|score| (score - mean) / (1.0 + tilt * (score - mean)));
        let tilt = bisect(-1.0 / (1.0 - mean), 1.0 / mean, |tilt| slope(tilt) > 0.0);
        -self.sum(|score| (tilt * (score - mean)).ln_1p())
    }
}

/// A generalised sequential probability ratio test of two Elo differences.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
}

/// The hypothesis that a test has accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Verdict {
    H0,
    H1,
    Undecided,
}

impl Sprt {
    /// The test ends when the log-likelihood ratio is this far from zero.
    pub(crate) fn bound() -> f64 {
        ((1.0 - RISK) / RISK).ln()
    }

    pub(crate) fn log_likelihood_ratio(self, pairs: Pairs) -> f64 {
        pairs.likelihood(expected_score(self.elo1)) - pairs.likelihood(expected_score(self.elo0))
    }

    pub(crate) fn verdict(self, pairs: Pairs) -> Verdict {
        match self.log_likelihood_ratio(pairs) {
            ratio if ratio >= Self::bound() => Verdict::H1,
            ratio if ratio <= -Self::bound() => Verdict::H0,
            _ => Verdict::Undecided,
        }
    }
}

impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let elo = |text: &str| text.trim().parse().ok().filter(|elo: &f64| elo.abs() <= 1000.0);
        let bounds = text.split_once(',').and_then(|(low, high)| elo(low).zip(elo(high)));
        let sprt = bounds.filter(|(low, high)| low < high).map(|(elo0, elo1)| Self { elo0, elo1 });
        sprt.ok_or("write two Elo differences from -1000 to 1000, the lower first, such as 0,10")
    }
}

/// The place between `inside` and `outside` where `holds` stops being true.
fn bisect(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..40 {
        let middle = f64::midpoint(inside, outside);
        *(if holds(middle) { &mut inside } else { &mut outside }) = middle;
    }
    f64::midpoint(inside, outside)
}

fn elo_of(score: f64) -> f64 {
    ELO_PER_LOGIT * (score / (1.0 - score)).ln()
}

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + (-elo / ELO_PER_LOGIT).exp())
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;
    use crate::game::Random;

    /// Adds a pair between engines `elo` apart. A tenth of the games are drawn, and the opening
    /// moves the expected score by `bias`, up in one game and down in the other.
    fn simulate_pair(pairs: &mut Pairs, elo: f64, bias: f64, random: &mut Random) {
        let mut half_points = |score: f64| match random.random::<f64>() {
            luck if luck < score - 0.05 => 2,
            luck => usize::from(luck < score + 0.05),
        };
        let score = expected_score(elo);
        pairs.0[half_points(score + bias) + half_points(score - bias)] += 1;
    }

    #[test]
    fn the_interval_holds_the_true_strength_95_times_in_100() {
        let mut random = Random::seed_from_u64(1);
        for (elo, bias, length) in [(0.0, 0.0, 200), (60.0, 0.3, 200), (-250.0, 0.1, 50)] {
            let covers = |_: &u32| {
                let mut pairs = Pairs::default();
                (0..length).for_each(|_| simulate_pair(&mut pairs, elo, bias, &mut random));
                let estimate = pairs.estimate().unwrap();
                (estimate.elo - elo).abs() <= estimate.error
            };
            let covered = (0..2000).filter(covers).count();
            assert!((1870..=1950).contains(&covered), "{covered} of 2000 at {elo} Elo");
        }
    }

    #[test]
    fn the_test_errs_about_once_in_twenty_at_either_bound() {
        let mut random = Random::seed_from_u64(2);
        let sprt = Sprt { elo0: 0.0, elo1: 40.0 };
        for (elo, wrong) in [(sprt.elo0, Verdict::H1), (sprt.elo1, Verdict::H0)] {
            let errs = |_: &u32| {
                let mut pairs = Pairs::default();
                while sprt.verdict(pairs) == Verdict::Undecided {
                    simulate_pair(&mut pairs, elo, 0.25, &mut random);
                }
                sprt.verdict(pairs) == wrong
            };
            let errors = (0..1000).filter(errs).count();
            assert!((30..=65).contains(&errors), "{errors} of 1000 at {elo} Elo");
        }
    }

    #[test]
    fn with_only_two_results_the_ratio_is_that_of_a_coin() {
        let sprt = Sprt { elo0: -20.0, elo1: 100.0 };
        let (low, high) = (expected_score(sprt.elo0), expected_score(sprt.elo1));
        for (lost, won) in [(0, 0), (0, 9), (7, 0), (30, 50)] {
            let coin =
                won as f64 * (high / low).ln() + lost as f64 * ((1.0 - high) / (1.0 - low)).ln();
            assert!((sprt.log_likelihood_ratio(Pairs([lost, 0, 0, 0, won])) - coin).abs() < 1e-6);
        }
    }

    #[test]
    fn three_points_in_four_are_191_elo_and_a_sweep_is_finite() {
        assert!((Pairs([0, 0, 5, 0, 5]).estimate().unwrap().elo - 190.85).abs() < 0.01);
        let sweep = Pairs([0, 0, 0, 0, 10]).estimate().unwrap();
        let lowest = elo_of((-Z_95 * Z_95 / 20.0).exp());
        assert!((sweep.elo - 636.43).abs() < 0.01);
        assert!((sweep.elo - sweep.error - lowest).abs() < 0.01);
        assert!((Pairs([10, 0, 0, 0, 0]).estimate().unwrap().error - sweep.error).abs() < 0.01);
        assert!(Pairs([0, 0, 10, 0, 0]).estimate().unwrap().error > 50.0);
        assert!(Pairs::default().estimate().is_none());
    }
}
