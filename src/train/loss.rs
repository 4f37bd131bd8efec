//! How wrong the network is.

use super::head::Outputs;
use super::samples::{Sample, ValueTarget};

/// The swing, in logits, that a spread of zero stands for.
const USUAL_SWING: f32 = 0.25;
/// The policy's weight beside the value's. Its gradients are far larger.
const POLICY_WEIGHT: f32 = 0.08;
/// Most moves are already thought so unlikely that their gradient is below this, and is dropped.
const NEGLIGIBLE: f32 = 4e-5;

/// The spreads' weight. They must not take capacity from the value.
const SPREAD_WEIGHT: f32 = 0.004;
/// In logits: scores beyond this are all alike to the search, and so are swings beyond that.
const DECIDED: f32 = 5.0;
const WIDEST_SWING: f32 = 4.0;

/// How much a move's weight grows with the swing of its search, in units of the expected swing,
/// and with the win rate that the game went on to gain.
const OPTIMISM: f32 = 1.35;
const HINDSIGHT: f32 = 8.0;
/// The value, in logits, below which the best move is mostly a way to lose slowly, and its weight.
const LOST: f32 = -1.5;
const LOST_WEIGHT: f32 = 0.35;

/// Losses summed over samples.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Loss {
    value: f64,
    spread: f64,
    values: u64,
    policy: f64,
    weighted_policy: f64,
    hits: u64,
    policies: u64,
    samples: u64,
}

impl Loss {
    /// The mean cross-entropy of the value, less the entropy of its targets.
    pub(crate) fn value(&self) -> f64 {
        self.value / self.values.max(1) as f64
    }

    /// The mean cross-entropy of the policy.
    pub(crate) fn policy(&self) -> f64 {
        self.policy / self.policies.max(1) as f64
    }

    /// How often the policy's first move is the search's.
    pub(crate) fn accuracy(&self) -> f64 {
        self.hits as f64 / self.policies.max(1) as f64
    }

    /// The number of positions that were judged.
    pub(crate) fn samples(&self) -> u64 {
        self.samples
    }

    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            value: self.value + other.value,
            spread: self.spread + other.spread,
            values: self.values + other.values,
            samples: self.samples + other.samples,
            policy: self.policy + other.policy,
            weighted_policy: self.weighted_policy + other.weighted_policy,
            hits: self.hits + other.hits,
            policies: self.policies + other.policies,
        }
    }

    /// Counts the losses of one sample. It turns `logits` into their gradients, and returns those
    /// of `outputs`.
    pub(super) fn judge(
        &mut self,
        sample: &Sample,
        outputs: Outputs,
        logits: &mut [f32],
    ) -> Outputs {
        self.samples += 1;
        let ([value, rise, fall], Some(target)) = (outputs, sample.value) else {
            self.judge_policy(logits, 1.0);
            return Outputs::default();
        };
        let swing = swing(value, target);
        if !logits.is_empty() {
            self.judge_policy(logits, move_weight(outputs, target, swing));
        }
        [
            self.judge_value(value, target.result),
            self.judge_spread(rise, swing),
            self.judge_spread(fall, -swing),
        ]
    }

    /// A Poisson loss, whose best `output` is the logarithm of the mean swing in one direction.
    fn judge_spread(&mut self, output: f32, swing: f32) -> f32 {
        let target = swing.clamp(0.0, WIDEST_SWING) / USUAL_SWING;
        let predicted = output.min(4.0).exp();
        self.spread += f64::from(predicted - target * output);
        SPREAD_WEIGHT * (predicted - target)
    }

    /// Counts the loss of a `value` in logits, and returns its gradient.
    fn judge_value(&mut self, value: f32, target: f32) -> f32 {
        let predicted = win_rate(value);
        let excess = |target: f32, predicted: f32| {
            if target > 0.0 { target * (target / predicted).ln() } else { 0.0 }
        };
        self.value += f64::from(excess(target, predicted) + excess(1.0 - target, 1.0 - predicted));
        self.values += 1;
        predicted - target
    }

    /// Counts the loss of `logits`, whose first is the right move's, and turns them into gradients.
    fn judge_policy(&mut self, logits: &mut [f32], weight: f32) {
        let Some(&right) = logits.first() else { return };
        let most = logits.iter().fold(right, |most, &logit| most.max(logit));
        let mut total = 0.0;
        for logit in &mut *logits {
            // Tinier weights would only turn into slow subnormal numbers.
            *logit = (*logit - most).max(-16.0).exp();
            total += *logit;
        }
        for logit in &mut logits[1..] {
            let gradient = *logit * (weight * POLICY_WEIGHT / total);
            *logit = if gradient < NEGLIGIBLE { 0.0 } else { gradient };
        }
        // What is left must sum to zero, or all logits drift upwards until the policy breaks.
        logits[0] = -logits[1..].iter().sum::<f32>();
        let loss = total.ln() + most - right;
        self.policy += f64::from(loss);
        self.weighted_policy += f64::from(weight * loss);
        self.hits += u64::from(right >= most);
        self.policies += 1;
    }

    /// The sum whose gradient the methods above give.
    #[cfg(test)]
    pub(super) fn total(&self) -> f64 {
        self.value
            + f64::from(POLICY_WEIGHT) * self.weighted_policy
            + f64::from(SPREAD_WEIGHT) * self.spread
    }
}

fn win_rate(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit.clamp(-15.0, 15.0)).exp())
}

/// How far the search scored above the network's `value`, in logits.
fn swing(value: f32, target: ValueTarget) -> f32 {
    target.searched.clamp(-DECIDED, DECIDED) - value.clamp(-DECIDED, DECIDED)
}

/// How much a position's move teaches. A search needs the policy most where some move beats the
/// value, so such moves count more. So do those that the rest of the game bore out.
fn move_weight([value, rise, fall]: Outputs, target: ValueTarget, swing: f32) -> f32 {
    // Padded, since a quiet position expects next to none.
    let expected = 0.2 + USUAL_SWING * f32::midpoint(rise.min(3.0).exp(), fall.min(3.0).exp());
    let optimism = 1.0 + OPTIMISM * swing / expected;
    let hindsight = 1.0 + HINDSIGHT * (target.result - win_rate(target.searched));
    let stake = if value < LOST { LOST_WEIGHT } else { 1.0 };
    optimism.clamp(0.2, 6.0) * hindsight.clamp(0.1, 2.0) * stake
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_policys_gradients_sum_to_zero_though_the_least_are_dropped() {
        let mut logits = [0.0; 200];
        logits[..2].fill(7.5);
        Loss::default().judge_policy(&mut logits, 1.0);
        assert!(logits[1] > 0.03 && logits[2..].iter().all(|&gradient| gradient == 0.0));
        assert!(logits.iter().sum::<f32>().abs() < 1e-7);
    }

    #[test]
    fn a_move_counts_more_if_it_beat_the_value_and_if_the_game_bore_it_out() {
        let weight = |value, searched, gain: f32| {
            let target = ValueTarget { searched, result: win_rate(searched) + gain };
            move_weight([value, 0.0, 0.0], target, swing(value, target))
        };
        assert!((weight(0.5, 0.5, 0.0) - 1.0).abs() < 1e-6);
        assert!(weight(0.5, 1.0, 0.0) > 2.0 && weight(0.5, 0.25, 0.0) < 0.5);
        assert!(weight(0.5, 0.5, 0.1) > 1.5 && weight(0.5, 0.5, -0.1) < 0.5);
        assert!(weight(-3.0, -3.0, 0.0) < 0.5 && weight(-3.0, -80.0, -1.0) > 0.0);
    }
}
