//! The fast board against the plain rules, on seeded random positions under every rule.

use rand::{Rng, SeedableRng};

use super::*;
use crate::game::testing::{crowded, played};
use crate::game::{AXES, Grid, Point, Random};

fn positions(count: usize, most_stones: usize) -> impl Iterator<Item = Position> {
    let mut random = Random::seed_from_u64(1);
    Rule::ALL.into_iter().cycle().take(count * Rule::ALL.len()).map(move |rule| {
        let (width, height) = [(15, 15), (9, 11), (22, 22), (7, 5)][random.random_range(0..4)];
        let stones = random.random_range(6..most_stones);
        crowded(rule, Size::new(width, height).unwrap(), stones, &mut random)
    })
}

fn with_stone<T>(
    grid: &mut Grid,
    at: Point,
    colour: Colour,
    look: impl FnOnce(&mut Grid) -> T,
) -> T {
    grid.set(at, Some(colour));
    let seen = look(grid);
    grid.set(at, None);
    seen
}

/// The empty points on the lines through `centre`, out to five.
fn star(grid: &Grid, centre: Point) -> Vec<Point> {
    let line = |(dx, dy)| (-5..=5).filter_map(move |n| grid.size().offset(centre, n * dx, n * dy));
    AXES.into_iter().flat_map(line).filter(|&point| grid.is_empty(point)).collect()
}

fn has_five(grid: &Grid, colour: Colour) -> bool {
    grid.empty_points().any(|point| grid.wins(point, colour))
}

/// Whether `colour`, with no five yet, makes on `at` a four that no one stone stops.
fn is_winning_four(grid: &mut Grid, at: Point, colour: Colour) -> bool {
    !grid.is_foul(at, colour)
        && with_stone(grid, at, colour, |grid| {
            let near = star(grid, at);
            let completes =
                |grid: &mut Grid| near.iter().any(|&p| grid.is_empty(p) && grid.wins(p, colour));
            completes(grid) && near.iter().all(|&block| with_stone(grid, block, !colour, completes))
        })
}

fn has_winning_four(grid: &mut Grid, colour: Colour) -> bool {
    grid.empty_points().collect::<Vec<_>>().into_iter().any(|at| is_winning_four(grid, at, colour))
}

/// Plays out a static win against every legal reply.
fn wins_within(board: &mut Board, plies: u16) -> bool {
    let Some(win) = board.static_win().filter(|win| win.plies <= plies) else { return false };
    if win.plies == 1 {
        return true;
    }
    board.make(win.first);
    let holds =
        !board.has(board.to_move, Tier::Five) && loses_after(board, board.empty, win.plies - 2);
    board.undo();
    holds
}

fn loses_after(board: &mut Board, moves: Bitboard, plies: u16) -> bool {
    board.without_fouls(moves).iter().all(|square| {
        board.make(square);
        let lost = wins_within(board, plies);
        board.undo();
        lost
    })
}

#[test]
fn the_views_along_half_a_line_are_few() {
    assert_eq!([false, true].map(|caro| half::Half::all(caro).len()), [PLAIN_HALVES, 172]);
}

#[test]
fn fives_fouls_and_winning_fours_match_the_rules() {
    let (mut fouls, mut fours) = (0, 0);
    for position in positions(120, 70) {
        let (mut board, mut grid) = (Board::new(&position), position.grid().clone());
        for colour in Colour::BOTH {
            let five = has_five(&grid, colour);
            for point in position.grid().empty_points() {
                let (tier, foul) =
                    (board.cell(point.into()).tier(colour), board.is_foul(point.into(), colour));
                assert_eq!(tier == Tier::Five, grid.wins(point, colour), "{point} in {position:?}");
                assert_eq!(foul, grid.is_foul(point, colour), "{point} in {position:?}");
                fouls += usize::from(foul);
                if !five && !foul {
                    let winning = is_winning_four(&mut grid, point, colour);
                    assert_eq!(tier == Tier::WinningFour, winning, "{point} in {position:?}");
                    assert_eq!(
                        tier >= Tier::Four,
                        with_stone(&mut grid, point, colour, |grid| {
                            star(grid, point).into_iter().any(|next| grid.wins(next, colour))
                        })
                    );
                    fours += usize::from(winning);
                }
            }
        }
    }
    assert!(fouls > 20 && fours > 100, "{fouls} fouls and {fours} winning fours prove little");
}

#[test]
fn fouls_match_the_rules_among_many_black_stones() {
    let mut random = Random::seed_from_u64(2);
    let (size, mut false_threes) = (Size::new(11, 11).unwrap(), 0);
    for _ in 0..400 {
        let black =
            size.points().filter(|_| random.random_bool(0.22)).map(|point| (point, Colour::Black));
        let position = Position::set_up(Rule::Renju, size, black, Colour::Black).unwrap();
        let mut board = Board::new(&position);
        for point in position.grid().empty_points().filter(|_| position.outcome().is_none()) {
            let foul = board.is_foul(point.into(), Colour::Black);
            assert_eq!(foul, position.is_forbidden(point), "{point} in {position:?}");
            false_threes += usize::from(!foul && board.has_two_apparent_threes(point.into()));
        }
    }
    assert!(false_threes > 20);
}

#[test]
fn make_and_undo_agree_with_a_rebuild_in_another_order() {
    let same = |board: &Board, position: &Position| {
        let (rule, size) = (position.rule(), position.size());
        let rebuilt = Board::new(
            &Position::set_up(rule, size, position.grid().stones(), position.to_move()).unwrap(),
        );
        assert_eq!(
            (board.key(), board.empty, board.black),
            (rebuilt.key(), rebuilt.empty, rebuilt.black)
        );
        assert_eq!((board.tiers, board.counts), (rebuilt.tiers, rebuilt.counts));
        assert_eq!(board.ply().near, rebuilt.ply().near);
        assert!(board.empty.iter().all(|square| board.cell(square) == rebuilt.cell(square)));
    };
    for mut position in positions(6, 90) {
        let mut board = Board::new(&Position::new(position.rule(), position.size()));
        for (point, _) in position.stones() {
            let expected = board.key_after(point.into());
            board.make(point.into());
            assert_eq!(board.key(), expected);
        }
        same(&board, &position);
        for _ in 0..position.moves().len() / 2 {
            position.undo();
            board.undo();
        }
        same(&board, &position);
    }
}

#[test]
fn replies_to_fours_and_threes_are_exactly_those_that_hold() {
    let mut tried = 0;
    for position in positions(300, 40).filter(|position| position.size().area() < 100) {
        let (mut board, mut grid, us) =
            (Board::new(&position), position.grid().clone(), position.to_move());
        let pressure = board.pressure();
        if !matches!(pressure, Pressure::Four | Pressure::Three) || board.has(us, Tier::Five) {
            continue;
        }
        let holds = |grid: &mut Grid| match pressure {
            Pressure::Four => !has_five(grid, !us),
            _ => has_five(grid, us) || !has_winning_four(grid, !us),
        };
        let held = position.legal_points().filter(|&point| with_stone(&mut grid, point, us, holds));
        let (held, replies): (Bitboard, _) = (held.map(Square::from).collect(), board.replies());
        assert!(
            (held - replies).is_empty() || board.replies() == board.ply().near & board.empty,
            "{position:?}"
        );
        // A stone anywhere may make or unmake a foul, so renju keeps some moves that fail.
        assert!(held == replies || position.rule() == Rule::Renju, "{position:?}");
        tried += 1;
    }
    assert!(tried > 100, "only {tried} positions");
}

#[test]
fn static_wins_and_pruned_replies_hold_against_every_move() {
    let (mut wins, mut narrowed) = (0, 0);
    for position in positions(900, 36).filter(|position| position.size().area() > 60) {
        let mut board = Board::new(&position);
        if let Some(win) = board.static_win() {
            assert!(wins_within(&mut board, win.plies), "{position:?}");
            wins += usize::from(win.plies == 5);
        } else if board.pressure() == Pressure::FourThree {
            let pruned = (board.ply().near & board.empty) - board.replies();
            assert!(loses_after(&mut board, pruned, 5), "{position:?}");
            narrowed += usize::from(!pruned.is_empty());
        }
    }
    assert!(
        wins > 50 && narrowed > 10,
        "{wins} wins and {narrowed} narrowed positions prove little"
    );
}

#[test]
fn a_caro_four_has_two_answers_when_one_end_is_closed() {
    let mut board = Board::new(&played(Rule::Caro, "d8c8e8a1f8a3g8"));
    let replies: Vec<String> =
        board.replies().iter().map(|square| square.point().to_string()).collect();
    assert_eq!(replies, ["h8", "i8"]);
}

#[test]
fn a_side_with_no_line_left_cannot_win() {
    let moves = "c4c3b3b2d2d3c2c1b5b4d4d1e3a2a3a4a1e4e1e2b1c5a5";
    let board =
        Board::new(&Position::from_text(Rule::Standard, Size::new(5, 5).unwrap(), moves).unwrap());
    assert_eq!(Colour::BOTH.map(|colour| board.can_win(colour)), [false, false]);
    assert!(Board::new(&played(Rule::Standard, "h8")).can_win(Colour::White));
}
