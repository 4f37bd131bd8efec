//! The engine as its callers see it.

use super::*;
use crate::game::testing::{played, points};
use crate::game::{Action, Colour, Opening, Rule, Size, Step, join};
use crate::search::Stop;

fn engine(seed: u64) -> Engine {
    let mut engine = Engine::new();
    engine.set_table_size(1 << 20);
    engine.set_seed(seed);
    engine
}

fn decide(opening: Opening, stones: &str, seed: u64) -> Decision {
    let game =
        Game::after_stones(Rule::Standard, Size::default(), opening, &points(stones)).unwrap();
    engine(seed).decide(&game, &Limits::new().nodes(20_000), |_| {}).unwrap()
}

#[test]
fn every_procedure_rule_and_level_plays_a_legal_game() {
    for number in 0..45 {
        let opening = Opening::ALL[number % 9];
        let sizes = if opening.has_fifths() {
            [(9, 9), (10, 12), (15, 15)]
        } else {
            [(6, 5), (9, 9), (22, 7)]
        };
        let size = sizes[number / 9 % 3];
        let mut game =
            Game::new(Rule::ALL[number % 5], Size::new(size.0, size.1).unwrap(), opening).unwrap();
        let mut engine = engine(number as u64);
        engine.set_level(1 + number as u8 % TOP_LEVEL);
        while game.step() != Step::Over {
            for action in engine.decide(&game, &Limits::new().nodes(200), |_| {}).unwrap().actions {
                assert!(
                    !matches!(action, Action::Place(point) if game.position().is_forbidden(point))
                );
                game.apply(action).unwrap();
            }
        }
        assert_eq!(engine.decide(&game, &Limits::new(), |_| {}).unwrap_err(), Error::GameOver);
    }
}

#[test]
fn overlooking_the_stone_that_closes_a_caro_five_still_gives_a_move() {
    let game = Game::from(played(Rule::Caro, "d8c8e8i8f8a1g8a3h8i10"));
    for seed in 0..8 {
        let mut engine = engine(seed);
        engine.set_level(1);
        assert_eq!(engine.decide(&game, &Limits::new(), |_| {}).unwrap().stones().count(), 1);
    }
}

#[test]
fn a_forced_move_is_brief_but_has_a_searched_score() {
    let forced = |moves| {
        let game = Game::from(played(Rule::Standard, moves));
        engine(0).decide(&game, &Limits::new().nodes(10_000_000), |_| {}).unwrap()
    };
    let won = forced("h8a1i8a2h9a3j10o15i10a4");
    assert_eq!(won.stones().collect::<Vec<_>>(), points("a5"));
    assert!(won.score.mate().is_some_and(|plies| plies > 0), "{won:?}");
    let open = forced("a1h8b1o15c1a15d1");
    assert!(open.score.mate().is_none() && open.search.depth > 3, "{open:?}");
    assert!(open.search.nodes < 200_000, "{open:?}");
}

#[test]
fn the_better_colour_is_taken() {
    for stones in ["h8a1i8", "h8a1i8o1h9"] {
        assert_eq!(decide(Opening::Swap2, stones, 0).actions, [Action::Take(Colour::Black)]);
    }
    for stones in ["a1h8o15", "a1h8o15i8a15"] {
        let decision = decide(Opening::Swap2, stones, 0);
        assert!(matches!(decision.actions[..], [Action::Take(Colour::White), Action::Place(_)]));
        assert!(decision.score.win_rate() > 0.6 && decision.black_score == -decision.score);
    }
}

#[test]
fn two_stones_are_added_only_where_both_choices_are_too_close_to_call() {
    let mut added = 0;
    for seed in 0..60 {
        let offer: Vec<Point> = decide(Opening::Swap2, "", seed).stones().collect();
        let decision = decide(Opening::Swap2, &join(&offer, ""), seed);
        if decision.actions[0] == Action::AddTwo {
            let scores = [decision.judged.unwrap(), decision.black_score];
            assert!(scores.iter().all(|score| score.value().abs() <= 25), "{decision:?}");
            assert_eq!(decision.stones().count(), 2);
            added += 1;
        }
    }
    assert!((1..45).contains(&added), "{added}");
}

#[test]
fn offers_vary_unless_the_seed_is_the_same() {
    let [one, again, other] = [1, 1, 2].map(|seed| decide(Opening::Swap2, "", seed));
    assert_eq!((one.stones().count(), &one.actions), (3, &again.actions));
    assert_ne!(one.actions, other.actions);
    assert!((0.4..0.6).contains(&one.score.win_rate()));
}

#[test]
fn a_stop_before_the_start_still_gives_a_move() {
    let stop = Stop::new();
    stop.stop();
    let mut game = Game::new(Rule::Freestyle, Size::default(), Opening::Swap2).unwrap();
    while game.position().moves().len() < 8 {
        for action in engine(0).decide(&game, &Limits::new().stop(&stop), |_| {}).unwrap().actions {
            game.apply(action).unwrap();
        }
    }
    assert_eq!(game.step(), Step::Play);
}

#[test]
fn balancing_stones_bring_lopsided_starts_near_level() {
    let limits = Limits::new().nodes(300_000).lines(3);
    let lead = |found: &Progress| (found.best().score.win_rate() - 0.5).abs();
    let (mut before, mut after) = (0.0, 0.0);
    // One start alone may fail, since the last search can overturn any pair.
    let starts = ["h8i9j7", "h8h9h10", "h8i9i7", "h8h9i9", "h8i9g9", "h8h9j8"];
    for start in starts {
        let position = played(Rule::Standard, start);
        let found = engine(0).balance(&position, 2, &limits, |_| {}).unwrap();
        assert!(found.lines.len() == 3 && found.lines.iter().all(|line| line.moves.len() == 2));
        after += lead(&found);
        before += lead(&engine(0).analyse(&position, &limits, |_| {}).unwrap());
    }
    assert!(after < 0.6 * before, "{before} became {after}");
    assert!(after < 0.2 * starts.len() as f64, "{after} from level in all");
}

#[test]
fn excluding_every_move_is_an_error() {
    let limits = Limits::new().exclude(Size::default().points());
    assert_eq!(
        engine(0).analyse(&played(Rule::Standard, "h8"), &limits, |_| {}).unwrap_err(),
        Error::AllExcluded
    );
}
