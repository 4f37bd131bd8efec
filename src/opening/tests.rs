//! The decisions of the procedures with fifth moves, and of Swap1.

use std::collections::HashSet;

use rand::SeedableRng;
use rand::seq::IndexedRandom;

use super::*;
use crate::engine::{Engine, Limits};
use crate::game::testing::{played, points};
use crate::game::{Opening, Outcome, Rule, Seat, Size, distinct, opening_name};
use crate::search::Stop;

fn engine(seed: u64) -> Engine {
    let mut engine = Engine::new();
    engine.set_table_size(4 << 20);
    engine.set_seed(seed);
    engine
}

fn fresh(opening: Opening) -> Game {
    Game::new(opening.table().rule.unwrap_or_default(), Size::default(), opening).unwrap()
}

fn after(opening: Opening, stones: &str, fifths: Option<u8>) -> Game {
    Game::opened_with(&played(Rule::Renju, stones), opening, fifths).unwrap()
}

fn decide(game: &Game, seed: u64) -> Decision {
    engine(seed).decide(game, &Limits::new().nodes(20_000), |_| {}).unwrap()
}

fn play(game: &mut Game, actions: Vec<Action>) {
    for action in actions {
        game.apply(action).unwrap();
    }
}

#[test]
fn from_any_step_a_decision_is_one_whole_turn_even_with_no_time() {
    let (mut random, stop) = (Random::seed_from_u64(1), Stop::new());
    stop.stop();
    let limits = [Limits::new().stop(&stop), Limits::new().nodes(1), Limits::new().depth(1)];
    for (number, opening) in Opening::ALL.repeat(3).into_iter().enumerate() {
        let (mut game, mut engine) = (fresh(opening), engine(number as u64));
        while is_opening(&game) {
            let mut turn = game.clone();
            let limits = &limits[number / Opening::ALL.len()];
            for action in engine.decide(&game, limits, |_| {}).unwrap().actions {
                assert_eq!(turn.to_act(), game.to_act(), "{:?}", turn.actions());
                turn.apply(action).unwrap();
            }
            assert_ne!(turn.to_act(), game.to_act(), "{:?}", turn.actions());
            game.apply(*game.legal_actions().choose(&mut random).unwrap()).unwrap();
        }
    }
}

#[test]
fn the_number_decides_which_colour_is_better() {
    let first_action =
        |count| decide(&after(Opening::Soosorv8, "h8i9j10g10", Some(count)), 0).actions[0];
    assert_eq!([1, 8].map(first_action), Colour::BOTH.map(Action::Take));
}

#[test]
fn ten_fifths_are_offered_after_a_poor_fourth_stone_only() {
    let offer = decide(&after(Opening::Taraguchi10, "h8h9i9e5", None), 0);
    assert_eq!((offer.actions[0], offer.actions.len()), (Action::Declare(10), 11));
    assert!(offer.score.win_rate() > 0.6);
    let swap = decide(&after(Opening::Taraguchi10, "h8i9j10i8", None), 0);
    assert_eq!(swap.actions, [Action::Take(Colour::White)]);
}

#[test]
fn the_listed_fifths_differ_and_the_worst_offer_is_kept() {
    let mut game = after(Opening::Yamaguchi, "h8h9h7h6", Some(20));
    let lines = decide(&game, 0).search.lines;
    assert_eq!(distinct(game.position().grid(), lines.iter().map(|line| line.moves[0])).len(), 20);
    game = after(Opening::Yamaguchi, "h8h9h7h6", Some(3));
    play(&mut game, points("g8a1f7").into_iter().map(Action::Offer).collect());
    let kept = decide(&game, 0);
    assert_eq!((kept.stones().next(), kept.stones().count()), (Some(Point::new(0, 0)), 2));
    assert!(kept.score.win_rate() > 0.7 && kept.black_score == -kept.score);
}

#[test]
fn openings_vary_and_a_seed_repeats_them() {
    let start = |opening, seed| {
        let mut game = fresh(opening);
        let actions =
            engine(seed).decide(&game, &Limits::new().nodes(4000), |_| {}).unwrap().actions;
        play(&mut game, actions);
        game
    };
    let names = (0..8).map(|seed| opening_name(start(Opening::Soosorv8, seed).position()).unwrap());
    assert!(names.collect::<HashSet<_>>().len() > 3);
    assert_eq!(start(Opening::Yamaguchi, 1), start(Opening::Yamaguchi, 1));
    let stones = (0..6).map(|seed| start(Opening::Swap1, seed).position().moves()[0]);
    assert!(stones.collect::<HashSet<_>>().len() > 2);
}

#[test]
fn a_pass_is_answered_with_a_pass_only_when_that_saves_the_game() {
    for (moves, passes) in [("h8a1i8o1h9o15i9a15", true), ("a1h8o1i8o15h9a15i9", false)] {
        let mut game = Game::from(played(Rule::Renju, moves));
        game.apply(Action::Pass).unwrap();
        assert_eq!(decide(&game, 0).actions == [Action::Pass], passes, "{moves}");
    }
}

/// A game between equal engines, of which one may make its opening decisions at random.
fn contest(opening: Opening, seed: u64, nodes: u64, at_random: Option<Seat>) -> Game {
    const DRAWN_AT: usize = 120;
    let (mut game, mut random) = (fresh(opening), Random::seed_from_u64(seed));
    let mut engines = [2 * seed, 2 * seed + 1].map(engine);
    while game.step() != Step::Over && game.position().moves().len() < DRAWN_AT {
        let actions = if is_opening(&game) && at_random == Some(game.to_act()) {
            vec![*game.legal_actions().choose(&mut random).unwrap()]
        } else {
            let engine = &mut engines[game.to_act().index()];
            engine.decide(&game, &Limits::new().nodes(nodes), |_| {}).unwrap().actions
        };
        play(&mut game, actions);
    }
    game
}

/// The percentages of a player against random decisions, and of Black between equals.
fn measure(opening: Opening) {
    let setting = |name, usual| std::env::var(name).map_or(usual, |text| text.parse().unwrap());
    let (games, nodes) = (setting("FIVEFOLD_GAMES", 100), setting("FIVEFOLD_NODES", 15_000));
    let result = |game: &Game, seat| match game.position().outcome() {
        Some(Outcome::Win(colour)) => usize::from(game.seat_of(colour) != Some(seat)),
        _ => 2,
    };
    let (mut careful, mut black, mut names) = ([0; 3], [0; 3], HashSet::new());
    for seed in 0..games {
        let seat = [Seat::First, Seat::Second][seed as usize % 2];
        careful[result(&contest(opening, seed, nodes, Some(!seat)), seat)] += 1;
        let game = contest(opening, games + seed, nodes, None);
        black[result(&game, game.seat_of(Colour::Black).unwrap())] += 1;
        names.extend(opening_name(game.position()));
    }
    let percent = |[wins, _, draws]: [u64; 3]| (100 * wins + 50 * draws) as f64 / games as f64;
    println!("{opening}, wins, losses and draws at {nodes} nodes:");
    println!("against random decisions {careful:?}, {}%", percent(careful));
    println!("Black {black:?}, {}%, in {} of the 26 openings", percent(black), names.len());
    assert!(percent(careful) >= 75.0 && (35.0..=65.0).contains(&percent(black)));
}

#[test]
#[ignore = "it plays 200 games"]
fn strength_under_taraguchi() {
    measure(Opening::Taraguchi10);
}

#[test]
#[ignore = "it plays 200 games"]
fn strength_under_soosorv() {
    measure(Opening::Soosorv8);
}
