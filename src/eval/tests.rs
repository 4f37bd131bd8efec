//! The incremental, vectorised evaluator against a fresh, portable one.

use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};

use super::model::{Model, values_mut};
use super::*;
use crate::board::Square;
use crate::game::testing::crowded;
use crate::game::{Position, Random, Rule, Size, Symmetry};

/// The value, its spread and every move's logit.
pub(crate) fn outputs(
    evaluator: &mut Evaluator,
    board: &Board,
) -> ((i32, Spread), Vec<(Square, i32)>) {
    let (mut squares, mut logits) = ([Square::NONE; MAX_STONES], [0; MAX_STONES]);
    let count = evaluator.policy(
        board,
        &board.empty(),
        Ranking { squares: &mut squares, logits: &mut logits },
    );
    (evaluator.value(board), squares.into_iter().zip(logits).take(count).collect())
}

fn walk_at_random(weights: &Weights, rule: Rule, random: &mut Random) {
    let size = Size::new(random.random_range(7..=22), random.random_range(7..=22)).unwrap();
    let mut board = Board::new(&crowded(rule, size, 8, random));
    let with = |kernels, board: &Board| Evaluator { kernels, ..Evaluator::new(board, weights) };
    let mut evaluators: Vec<_> = Kernels::available().map(|each| with(each, &board)).collect();
    let root = board.stones();
    for _ in 0..60 {
        if board.stones() > root && random.random_bool(0.35) {
            board.undo();
        } else {
            board.make(board.empty().iter().choose(random).unwrap());
        }
        if random.random_bool(0.3) {
            let expected = outputs(&mut with(Kernels::PORTABLE, &board), &board);
            for evaluator in &mut evaluators {
                assert_eq!(outputs(evaluator, &board), expected);
            }
        }
    }
}

#[test]
fn the_shipped_networks_agree_with_the_reference() {
    let mut random = Random::seed_from_u64(6);
    for rule in Rule::ALL.into_iter().cycle().take(15) {
        walk_at_random(Weights::shipped(rule), rule, &mut random);
    }
}

#[test]
fn weights_that_overflow_everything_agree_too() {
    let mut random = Random::seed_from_u64(7);
    for scale in [0.3, 5.0, 500.0] {
        let mut model = Model::zero();
        values_mut(&mut model.rows).for_each(|value| *value = random.random_range(-scale..scale));
        walk_at_random(&Weights::new(model), Rule::Renju, &mut random);
    }
}

#[test]
fn a_value_is_the_same_in_every_symmetry_and_for_either_colour() {
    let position = crowded(Rule::Standard, Size::default(), 14, &mut Random::seed_from_u64(8));
    let value = |position: &Position| {
        let board = Board::new(position);
        Evaluator::new(&board, Weights::shipped(Rule::Standard)).value(&board)
    };
    let size = position.size();
    for symmetry in Symmetry::all(size) {
        let stones =
            position.stones().map(|(point, colour)| (symmetry.apply(point, size), !colour));
        let image = Position::set_up(Rule::Standard, size, stones, !position.to_move()).unwrap();
        assert_eq!(value(&image), value(&position));
    }
}
