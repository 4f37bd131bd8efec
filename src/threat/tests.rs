use std::collections::HashMap;

use rand::{Rng, SeedableRng};

use super::Threats::{Fours, FoursAndThrees};
use super::*;
use crate::game::testing::{crowded, played, points, set_up};
use crate::game::{Colour, Outcome, Random, Rule, Size};
use crate::proof::reference::{wins_by_threats, wins_within};

/// Black has one open two across and one up, which only threes can use.
const BY_THREES: &str = "h8a1i8o1j7a15j6o15";

fn answer(position: &Position, threats: Threats) -> Answer<Proof> {
    solve(position, threats, |nodes| nodes > 20_000).answer
}

fn proof(position: &Position, threats: Threats) -> Proof {
    match answer(position, threats) {
        Answer::Win(proof) => proof,
        other => panic!("{other:?} for {position:?}"),
    }
}

/// Unfinished games under each rule in turn, in which nobody has a four.
fn positions(seed: u64, width: u8, stones: usize) -> impl Iterator<Item = Position> {
    let (mut random, size) = (Random::seed_from_u64(seed), Size::new(width, width).unwrap());
    let has_four = |position: &Position| {
        let grid = position.grid();
        grid.empty_points().any(|at| Colour::BOTH.into_iter().any(|colour| grid.wins(at, colour)))
    };
    Rule::ALL.into_iter().cycle().filter_map(move |rule| {
        let stones = stones + random.random_range(0..4);
        Some(crowded(rule, size, stones, &mut random)).filter(|position| !has_four(position))
    })
}

#[test]
fn every_short_win_of_brute_force_is_found() {
    let mut wins = 0;
    for position in positions(1, 7, 24).take(120) {
        if wins_within(&mut position.grid().clone(), position.to_move(), 5) {
            proof(&position, FoursAndThrees);
            wins += 1;
        }
    }
    assert!(wins > 20, "only {wins} wins");
}

#[test]
fn win_and_none_agree_with_brute_force() {
    for (threats, plies, width, stones, count) in
        [(Fours, 1, 8, 26, 200), (FoursAndThrees, 3, 7, 30, 60)]
    {
        let mut wins = 0;
        for position in positions(2, width, stones).take(count) {
            let (mut grid, attacker) = (position.grid().clone(), position.to_move());
            let expected = wins_by_threats(&mut grid, attacker, plies, &mut HashMap::new());
            match answer(&position, threats) {
                Answer::Win(_) if expected => wins += 1,
                Answer::None if !expected => {}
                other => panic!("{threats:?} gave {other:?} for {position:?}"),
            }
        }
        assert!(wins > count / 10 && wins < count / 10 * 9, "{wins} wins by {threats:?}");
    }
}

#[test]
fn every_win_that_is_found_has_a_proof_whose_main_line_ends_in_a_five() {
    let mut long_wins = 0;
    for position in positions(3, 11, 16).take(400) {
        let mut solver = Solver::new(FoursAndThrees, 1 << 20);
        let found = solver.find(&mut Board::new(&position), &mut |nodes| nodes > 3000);
        let Answer::Win(win) = found else { continue };
        let (line, mut end) = (proof(&position, FoursAndThrees).main_line(), position.clone());
        assert_eq!(line[0], win.first.point());
        for &point in &line {
            end.play(point).unwrap();
        }
        assert_eq!(end.outcome(), Some(Outcome::Win(position.to_move())));
        long_wins += usize::from(line.len() > 7);
    }
    assert!(long_wins > 30, "only {long_wins} long wins");
}

#[test]
fn threes_are_no_part_of_a_win_by_fours() {
    let position = played(Rule::Standard, BY_THREES);
    assert_eq!(answer(&position, Fours), Answer::None);
    assert_eq!(proof(&position, FoursAndThrees).main_line().len(), 5);
}

#[test]
fn black_finds_no_win_by_a_foul() {
    let (renju, standard) = (played(Rule::Renju, BY_THREES), played(Rule::Standard, BY_THREES));
    assert_eq!(proof(&standard, FoursAndThrees).first_move(), points("j8")[0]);
    assert!(
        !matches!(answer(&renju, FoursAndThrees), Answer::Win(proof) if proof.first_move() == points("j8")[0])
    );
}

#[test]
fn white_wins_by_a_four_that_black_may_not_block() {
    let position = played(Rule::Renju, "h8g3f6g5f7g4h7o15g2");
    let line = proof(&position, Fours).main_line();
    assert_eq!([line[0], line[2]], *points("g6g7"));
}

#[test]
fn a_closed_three_is_a_threat_if_the_block_of_its_four_is_a_foul() {
    let three = points("g4")[0].into();
    for (rule, is_threat) in [(Rule::Renju, true), (Rule::Standard, false)] {
        let mut board = Board::new(&played(rule, "h8g3f6g5f7o1h7o15g2"));
        assert_eq!(moves::attacks(&mut board, FoursAndThrees).contains(three), is_threat);
        board.make(three);
        let every_move = is_threat.then(|| board.legal_moves());
        assert_eq!(moves::defences(&mut board, FoursAndThrees), every_move);
    }
}

#[test]
fn a_three_whose_four_may_become_a_foul_is_met_by_every_move() {
    // Only k8 makes the straight four, and it makes two apparent threes, of which one is false.
    let position = set_up(Rule::Renju, "h8 i8 k6 k7 l9 m10 n9 n10 n12 n13 n14", "f8 i6");
    let mut board = Board::new(&position);
    board.make(points("j8")[0].into());
    assert_eq!(moves::defences(&mut board, FoursAndThrees), Some(board.legal_moves()));
}

#[test]
fn six_in_a_row_wins_only_where_the_rule_says_so() {
    let moves = "c8a1d8a3e8a5g8a7h8a9";
    assert_eq!(proof(&played(Rule::Freestyle, moves), Fours).main_line(), points("f8"));
    assert_eq!(answer(&played(Rule::Standard, moves), Fours), Answer::None);
}

#[test]
fn a_stopped_search_knows_nothing_and_leaves_the_board_as_it_was() {
    let position = played(Rule::Standard, "h8a1i9o1j8a15");
    let (mut board, mut solver) = (Board::new(&position), Solver::new(FoursAndThrees, 1 << 20));
    let key = board.key();
    assert_eq!(solver.find(&mut board, &mut |_| true), Answer::Unknown);
    assert_eq!(board.key(), key);
    assert!(matches!(solver.find(&mut board, &mut |_| false), Answer::Win(_)));
}

#[test]
fn a_table_that_forgets_still_yields_a_proof() {
    let position = played(Rule::Standard, "h8a1i9o1j8a15");
    let (mut board, mut solver) = (Board::new(&position), Solver::new(FoursAndThrees, 0));
    let nodes = build::nodes(&mut solver, &mut board, &mut |_| false).unwrap();
    assert_eq!(Proof::new(position, nodes).check(), Ok(()));
}

#[test]
fn a_finished_game_has_no_win_to_find() {
    assert_eq!(answer(&played(Rule::Standard, "h8a1i8a2j8a3k8a4l8"), Fours), Answer::None);
}
