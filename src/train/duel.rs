//! A node-limited match within one process. It needs no idle machine, and repeats exactly.

use std::sync::Arc;

use rand::SeedableRng;
use rayon::prelude::*;

use super::games::Turn;
use super::play_out::play_out;
use super::player::{Conditions, Player};
use crate::eval::Weights;
use crate::game::{Position, Random};
use crate::search::Stop;
use crate::statistics::Pairs;

/// Nearly every start of a match is checked for being level.
const LOPSIDED_START_CHANCE: f64 = 0.001;

/// Plays `count` starts from both sides, and returns the results of the first of `weights`.
/// `report` is called after each pair of games.
pub(super) fn duel(
    weights: [&Arc<Weights>; 2],
    conditions: &Conditions,
    count: u64,
    stop: &Stop,
    report: &(dyn Fn() + Sync),
) -> Pairs {
    let players = || weights.map(|weights| Player::new(Some(Arc::clone(weights))));
    let pair = |players: &mut [Player; 2], number: u64| {
        // The complement keeps these starts apart from those of self-play.
        let mut random = Random::seed_from_u64(!conditions.seed.rotate_left(40) ^ number);
        let result = play_pair(players, conditions, &mut random);
        report();
        result
    };
    let numbers = (0..count).take_while(|_| !stop.is_stopped());
    let mut pairs = Pairs::default();
    for result in numbers.par_bridge().map_init(players, pair).collect::<Vec<_>>() {
        pairs.0[result] += 1;
    }
    pairs
}

/// The half points, from 0 to 4, that the first player gets from both sides of a level start.
pub(super) fn play_pair(
    [one, other]: &mut [Player; 2],
    conditions: &Conditions,
    random: &mut Random,
) -> usize {
    other.engine.clear();
    let start = other.start(conditions, LOPSIDED_START_CHANCE, random);
    half_points([one, other], &start, conditions.nodes) + 2
        - half_points([other, one], &start, conditions.nodes)
}

/// What the first of `players`, who moves first, gets from one game. A claimed win ends it.
fn half_points(mut players: [&mut Player; 2], start: &Position, nodes: u64) -> usize {
    for player in &mut players {
        player.engine.clear();
    }
    let mut result = 1;
    play_out(start.clone(), |position| {
        let seat = usize::from(position.to_move() != start.to_move());
        let (played, score) = players[seat].search(position, nodes)?;
        if let Some(plies) = score.mate() {
            result = if (plies > 0) == (seat == 0) { 2 } else { 0 };
            return None;
        }
        Some(Turn { played, searched: Some((played, score)) })
    });
    result
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::model::Model;
    use crate::game::{Rule, Size};

    #[test]
    fn equals_share_every_pair_and_a_blank_network_loses() {
        let [trained, blank] = [Weights::shipped(Rule::Standard).model().clone(), Model::zero()]
            .map(|model| Arc::new(Weights::new(model)));
        let conditions =
            Conditions { rule: Rule::Standard, sizes: vec![Size::default()], nodes: 100, seed: 1 };
        let play = |weights| duel(weights, &conditions, 6, &Stop::new(), &|| {});
        assert_eq!(play([&trained, &trained]), Pairs([0, 0, 6, 0, 0]));
        assert!(play([&blank, &trained]).0[0] >= 4);
    }
}
