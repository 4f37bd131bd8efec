//! The trainer's arithmetic, against differences and against the engine's.

use rand::SeedableRng;

use super::folding::Folding;
use super::games::{PlayedGame, Turn};
use super::pass::Pass;
use super::samples::{Lesson, Sample};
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
    Lesson::new(&game(rule, 0), &mut board).samples(&mut board)
}

/// Each tensor is moved a little along its own gradient, which must change the loss as much as
/// that gradient's length says.
#[test]
fn gradients_match_finite_differences() {
    const STEP: f32 = 0.0005;
    let (folding, samples) = (Folding::new(Rule::Renju), samples(Rule::Renju));
    let model = adam::initial_model(&mut Random::seed_from_u64(9));
    let mut gradients = folding.unfolded(Model::zero());
    Pass::new(&folding, &folding.unfolded(model.clone())).run(&samples, Some(&mut gradients));
    folding.spread_lines(&mut gradients);
    for tensor in TENSORS {
        let gradient = &gradients.model[tensor];
        let length = values(gradient).map(|g| g * g).sum::<f32>().sqrt();
        let loss = |step: f32| {
            let mut moved = model.clone();
            for (weight, g) in values_mut(&mut moved[tensor]).zip(values(gradient)) {
                *weight += step * g / length;
            }
            let weights = folding.unfolded(moved);
            let mut pass = Pass::new(&folding, &weights);
            pass.run(&samples, None);
            pass.loss.total()
        };
        let ratio = (loss(STEP) - loss(-STEP)) / f64::from(2.0 * STEP * length);
        assert!((ratio - 1.0).abs() < 0.03, "{}: {ratio}", tensor.name);
    }
}

#[test]
fn the_engine_computes_what_was_trained() {
    for rule in Rule::ALL {
        let (weights, folding) = (Weights::shipped(rule), Folding::new(rule));
        let mut unfolded = folding.unfolded(weights.model().clone());
        // The engine rounds its lines, and the error of a common one adds up over many cells.
        values_mut(&mut unfolded.lines).for_each(|value| *value = (*value * 256.0).round() / 256.0);
        let mut pass = Pass::new(&folding, &unfolded);
        let mut position = Position::new(rule, crate::Size::default());
        let (game, samples) = (game(rule, 0), samples(rule));
        assert_eq!(samples.len(), game.turns.len() - 1);
        for (sample, turns) in samples.iter().zip(game.turns.windows(2)) {
            position.play(turns[0].played).unwrap();
            let board = Board::new(&position);
            let (value, logits) = outputs(&mut Evaluator::new(&board, weights), &board);
            let expected = 400.0 * pass.forward(sample);
            // Every layer rounds too, and the error grows where the value is steep.
            let slack = 25.0 + expected.abs() / 25.0;
            assert!((value as f32 - expected).abs() < slack, "{rule}: {value} for {expected}");
            let (_, logit) =
                logits.into_iter().find(|(at, _)| at.point() == turns[1].played).unwrap();
            assert!((logit as f32 / LOGIT as f32 - pass.logits[0]).abs() < 0.2, "{rule}: {logit}");
        }
    }
}

#[test]
fn a_game_that_is_repeated_is_learnt() {
    let mut course = Course::default();
    course.add(&(0..40).map(|number| game(Rule::Standard, number)).collect::<Vec<_>>());
    assert_eq!(course.positions(), [39 * 9, 9]);
    let mut trainer = Trainer::new(course, None, 30, 0.01, 0);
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
