use super::Verdict::{Best, Blunder, Good, Inaccuracy, MissedWin, Mistake};
use super::*;
use crate::game::testing::played;
use crate::game::{Rule, Size};

fn settings() -> Settings {
    Settings { limits: Limits::new().nodes(2000), opening_stones: 0, stop: Stop::new() }
}

fn reviewed(end: &Position, settings: &Settings) -> Vec<ReviewedMove> {
    review(&mut Engine::new(), end, settings, |_| {}).unwrap()
}

fn game(rule: Rule, moves: &str) -> Vec<ReviewedMove> {
    reviewed(&played(rule, moves), &settings())
}

fn last(rule: Rule, moves: &str) -> (Verdict, Option<Remark>) {
    game(rule, moves).pop().map(|last| (last.verdict, last.remark)).unwrap()
}

#[test]
fn verdicts_follow_the_loss_of_win_rate() {
    let verdicts = [10, -50, -200, -400, -900].map(|played| Verdict::of(Score(played), Score(0)));
    assert_eq!(verdicts, [Best, Good, Inaccuracy, Mistake, Blunder]);
    assert_eq!(Verdict::of(-Score::FIVE, Score(-1500)), Good);
    assert_eq!(Verdict::of(Score(1500), Score::FIVE.earlier(10)), Good);
    assert_eq!(Verdict::of(Score(500), Score::FIVE.earlier(10)), MissedWin);
    assert_eq!(Verdict::of(Score(1500), Score::FIVE), MissedWin);
}

#[test]
fn a_five_that_is_passed_up_is_a_missed_win() {
    let moves = game(Rule::Standard, "h8g8i8a1j8a3k8a5o15l8");
    assert_eq!((moves[8].verdict, moves[8].best().to_string()), (MissedWin, "l8".into()));
    assert_eq!((moves[9].verdict, moves[9].remark), (Best, Some(Remark::Forced)));
    assert!(moves[7].win_rate() > 0.999);
}

#[test]
fn neither_a_slower_win_nor_a_hopeless_defence_is_blamed() {
    let moves = game(Rule::Standard, "h8a1i8a4j8a7k8o1o15o4l8");
    assert_eq!((moves[8].verdict, moves[8].remark), (Good, Some(Remark::SlowerWin)));
    for hopeless in [&moves[7], &moves[9]] {
        assert_eq!(
            (hopeless.verdict.blames(), hopeless.remark),
            (false, Some(Remark::AlreadyLost))
        );
    }
    assert_eq!((moves[10].verdict, moves[10].score), (Best, Score::FIVE));
}

#[test]
fn a_foul_is_a_blunder_unless_all_was_lost() {
    assert_eq!(last(Rule::Renju, "g8a1i8a4h7a7h9a10h8"), (Blunder, Some(Remark::Foul)));
    assert_eq!(last(Rule::Renju, "h8g6f6g5f7g4h7g3g2a1g7").1, Some(Remark::Foul));
    assert_eq!(last(Rule::Renju, "g8b2i8b3h7b4h9b5h8"), (Good, Some(Remark::Foul)));
}

#[test]
fn a_mirror_image_of_the_best_move_is_best() {
    for five in ["f8", "k8"] {
        assert_eq!(last(Rule::Standard, &format!("g8a1h8a4i8a7j8a10{five}")), (Best, None));
    }
    for four in ["f8", "j8"] {
        assert_eq!(last(Rule::Standard, &format!("h8h1g8a1i8o1{four}")), (Best, None));
    }
}

#[test]
fn set_up_stones_passes_and_a_full_board_are_reviewed() {
    let stones = ["h8", "i8", "j8"].map(|point| (point.parse().unwrap(), Colour::White));
    let mut end = Position::set_up(Rule::Standard, Size::default(), stones, Colour::White).unwrap();
    end.make(Move::Pass).unwrap();
    end.play("g8".parse().unwrap()).unwrap();
    let moves = reviewed(&end, &settings());
    assert_eq!((moves.len(), moves[0].mover, moves[0].played), (2, Colour::White, Move::Pass));
    assert!(moves[0].better.is_some());

    let full = "c4c3b3b2d2d3c2c1b5b4d4d1e3a2a3a4a1e4e1e2b1c5a5d5e5";
    let end = Position::from_text(Rule::Standard, Size::new(5, 5).unwrap(), full).unwrap();
    let last = reviewed(&end, &settings()).pop().unwrap();
    assert_eq!((last.verdict, last.score), (Best, Score(0)));
}

#[test]
fn opening_stones_are_not_judged() {
    let settings = Settings { opening_stones: 3, ..settings() };
    let moves = reviewed(&played(Rule::Standard, "a1h8o15h9"), &settings);
    let is_spared = |made: &ReviewedMove| {
        (made.verdict, made.remark, made.best()) == (Good, Some(Remark::OpeningStone), made.played)
    };
    assert_eq!(moves.iter().map(is_spared).collect::<Vec<_>>(), [true, true, true, false]);
}

#[test]
fn a_stop_keeps_the_moves_that_were_judged() {
    let settings = settings();
    let stop_at_three = |made: &ReviewedMove| {
        if made.number == 3 {
            settings.stop.stop();
        }
    };
    let end = played(Rule::Standard, "h8i9j7h9");
    let moves = review(&mut Engine::new(), &end, &settings, stop_at_three).unwrap();
    assert_eq!(moves.iter().map(|made| made.number).collect::<Vec<_>>(), [3, 4]);
}
