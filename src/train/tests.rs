//! The trainer's arithmetic, against differences and against the engine's.

use rand::{Rng, SeedableRng};

use super::folding::{Folding, Unfolded};
use super::games::{PlayedGame, Turn};
use super::pass::Pass;
use super::samples::Sample;
use super::*;
use crate::board::Board;
use crate::eval::model::{Model, TENSORS, values, values_mut};
use crate::eval::tests::outputs;
use crate::eval::{Evaluator, LOGIT, Weights};
use crate::game::testing::played;
use crate::game::{Position, Random, Rule};
use crate::search::{Score, Stop};

const GAME: &str = "h8i9f6g9h9h10g11i11j12i8";

fn game(rule: Rule, number: u64) -> PlayedGame {
    let position = played(rule, GAME);
    let turn = |(n, (played, _))| Turn {
        played,
        searched: (n > 0).then_some((played, Score(90 * n - 400))),
    };
    PlayedGame {
        number,
        rule,
        size: position.size(),
        turns: (0..).zip(position.stones()).map(turn).collect(),
    }
}

fn samples(rule: Rule) -> Vec<Sample> {
    let mut board = Board::new(&played(rule, ""));
    samples::samples(&game(rule, 0), &mut board)
}

/// Each tensor is moved a little along its own gradient, which must change the loss as much as
/// that gradient's length says.
#[test]
fn gradients_match_finite_differences() {
    let (folding, mut samples) = (Folding::of(Rule::Renju), samples(Rule::Renju));
    // The spread's targets and the moves' weights follow the value, but not in the gradient. So far
    // off, they stand still.
    samples.iter_mut().flat_map(|sample| &mut sample.value).for_each(|value| value.searched = 9.0);
    let model = initial::initial_model(&mut Random::seed_from_u64(9));
    let mut gradients = folding.unfolded(Model::zero());
    let run = |model: Model, gradients: Option<&mut Unfolded>| {
        let weights = folding.unfolded(model);
        let mut pass = Pass::<false>::new(folding, &weights);
        pass.run(&samples, gradients);
        pass.loss.total()
    };
    run(model.clone(), Some(&mut gradients));
    folding.spread_lines(&mut gradients);
    for tensor in TENSORS {
        let gradient = &gradients.model[tensor];
        let length = values(gradient).map(|g| g * g).sum::<f32>().sqrt();
        let loss = |step: f32| {
            let mut moved = model.clone();
            for (weight, g) in values_mut(&mut moved[tensor]).zip(values(gradient)) {
                *weight += step * g / length;
            }
            run(moved, None)
        };
        // A long step may cross the corner of a clamp, and a short one drown in rounding.
        let ratio = |step: f32| (loss(step) - loss(-step)) / f64::from(2.0 * step * length);
        let agrees = [0.0005, 0.0001].into_iter().any(|step| (ratio(step) - 1.0).abs() < 0.03);
        assert!(agrees, "{}: {}", tensor.name, ratio(0.0001));
    }
}

/// Asserts that the engine's values are within `value_slack` of the trainer's, and returns the
/// errors of its logits, the least first.
fn compare(weights: &Weights, rule: Rule, value_slack: f32) -> Vec<f32> {
    let folding = Folding::of(rule);
    let mut unfolded = folding.unfolded(weights.model().clone());
    // The engine rounds its lines, and the error of a common one adds up over many cells.
    values_mut(&mut unfolded.lines).for_each(|value| *value = (*value * 1024.0).round() / 1024.0);
    let mut pass: Pass<'_> = Pass::new(folding, &unfolded);
    let mut position = Position::new(rule, crate::Size::default());
    let (game, samples) = (game(rule, 0), samples(rule));
    assert_eq!(samples.len(), game.turns.len() - 1);
    let mut errors = Vec::new();
    for (sample, turns) in samples.iter().rev().zip(game.turns.windows(2)) {
        position.play(turns[0].played).unwrap();
        let board = Board::new(&position);
        let ((value, spread), logits) = outputs(&mut Evaluator::new(&board, weights), &board);
        let [expected, rise, fall] = pass.forward(sample);
        for (log, expected) in spread.logs().into_iter().zip([rise, fall]) {
            assert!((log as f32 - (8.0 * expected).clamp(-32.0, 31.0)).abs() < 2.0, "{rule}");
        }
        let expected = 400.0 * expected;
        // Every layer rounds too, and the error grows where the value is steep.
        let slack = value_slack * (1.0 + expected.abs() / 1000.0);
        assert!((value as f32 - expected).abs() < slack, "{rule}: {value} for {expected}");
        let (_, logit) = logits.into_iter().find(|(at, _)| at.point() == turns[1].played).unwrap();
        errors.push((logit as f32 / LOGIT as f32 - pass.logits[0]).abs());
    }
    errors.sort_by(f32::total_cmp);
    errors
}

#[test]
fn the_engine_computes_what_was_trained() {
    let mut random = Random::seed_from_u64(4);
    for rule in Rule::ALL {
        // Small weights hardly magnify the engine's rounding, so any other difference stands out.
        let mut model = Model::zero();
        values_mut(&mut model.rows).for_each(|value| *value = random.random_range(-0.06..0.07));
        let errors = compare(&Weights::new(model), rule, 8.0);
        assert!(errors.iter().all(|&error| error < 0.3), "{rule}: {errors:?}");
    }
}

#[test]
fn rounding_changes_the_shipped_networks_little() {
    for rule in Rule::ALL {
        let errors = compare(Weights::shipped(rule), rule, 25.0);
        // Rounding throws a rare logit far off, but a wrong formula would move most of them.
        let (median, worst) = (errors[errors.len() / 2], errors[errors.len() - 1]);
        assert!(median < 0.1 && worst < 0.6, "{rule}: {errors:?}");
    }
}

#[test]
fn a_game_that_is_repeated_is_learnt() {
    let mut dataset = Dataset::default();
    (0..40).for_each(|number| dataset.add(&game(Rule::Standard, number)).unwrap());
    assert_eq!((dataset.games(), dataset.positions()), (39, 40 * 9));
    let mut trainer = Trainer::new(dataset, None, 30, 0.01, 0);
    let before = trainer.held_out_loss();
    for _ in 0..30 {
        trainer.epoch(&Stop::new(), &|_| {});
    }
    let after = trainer.held_out_loss();
    assert!(
        after.value() < before.value() / 2.0 && after.policy() < before.policy() / 2.0,
        "{before:?} {after:?}"
    );
}

#[test]
fn a_mixed_set_is_judged_as_its_rules_are_apart() {
    let trainer = |rules: &[Rule]| {
        let mut dataset = Dataset::mixed();
        for (&rule, number) in rules.iter().flat_map(|rule| [(rule, 0), (rule, 39)]) {
            dataset.add(&game(rule, number)).unwrap();
        }
        Trainer::new(dataset, None, 20, 0.01, 0)
    };
    let mut mixed = trainer(&Rule::ALL);
    let apart = Rule::ALL.map(|rule| trainer(&[rule]).held_out_loss());
    let (before, apart) = (mixed.held_out_loss(), apart.into_iter().reduce(Loss::plus).unwrap());
    assert!((before.total() - apart.total()).abs() < 1e-9, "{before:?} {apart:?}");
    for _ in 0..20 {
        mixed.epoch(&Stop::new(), &|_| {});
    }
    assert!(mixed.held_out_loss().policy() < before.policy() / 2.0);
}
