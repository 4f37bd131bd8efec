//! The search as a whole.

use rand::SeedableRng;

use super::*;
use crate::game::testing::{crowded, played, points};
use crate::game::{Colour, Outcome, Random, Rule, Size, Symmetry};

fn search(query: &Query<'_>, nodes: u64) -> Progress {
    Searcher::new(None).search(query, &Budget::of_nodes(nodes), &mut |_| {}).unwrap()
}

fn best_move(rule: Rule, moves: &str) -> (String, Option<i32>) {
    let found = search(&Query::best(&played(rule, moves)), 5000);
    (found.best().moves[0].to_string(), found.best().score.mate())
}

/// Whether the side to move can force five within `plies`, by the plain rules and every move.
fn wins_within(position: &mut Position, plies: i32) -> bool {
    let mover = position.to_move();
    let moves: Vec<Point> = position.legal_points().collect();
    moves.iter().any(|&point| position.grid().wins(point, mover))
        || plies > 1
            && moves
                .into_iter()
                .any(|point| after(position, point, |next| loses_within(next, plies - 1)))
}

fn loses_within(position: &mut Position, plies: i32) -> bool {
    let moves: Vec<Point> = position.legal_points().collect();
    moves.into_iter().all(|point| after(position, point, |next| wins_within(next, plies - 1)))
}

fn after(position: &mut Position, point: Point, holds: impl FnOnce(&mut Position) -> bool) -> bool {
    position.play(point).unwrap();
    let held = position.outcome().is_none() && holds(position);
    position.undo();
    held
}

#[test]
fn six_in_a_row_wins_only_where_the_rule_says_so() {
    let moves = "c8a1d8b1e8c1g8d1h8o15";
    assert_eq!(best_move(Rule::Freestyle, moves), ("f8".into(), Some(1)));
    for rule in [Rule::Standard, Rule::Renju, Rule::Caro] {
        assert_eq!(best_move(rule, moves).0, "e1", "{rule}");
    }
}

#[test]
fn a_three_is_answered() {
    assert!(["g8", "k8"].contains(&best_move(Rule::Standard, "h8a1i8a3j8").0.as_str()));
}

#[test]
fn black_loses_rather_than_block_with_a_foul() {
    let (point, mate) = best_move(Rule::Renju, "h8g6f6g5f7g4h7g3g2a1");
    assert_ne!(point, "g7");
    assert_eq!(mate, Some(-2));
}

#[test]
fn short_mates_agree_with_brute_force() {
    let (mut random, mut mates) = (Random::seed_from_u64(4), 0);
    for rule in Rule::ALL.into_iter().cycle().take(300) {
        let mut position = crowded(rule, Size::new(6, 6).unwrap(), 20, &mut random);
        let mate = search(&Query::best(&position), 3000).best().score.mate();
        match mate {
            Some(plies @ 1..=5) => assert!(wins_within(&mut position, plies), "{position:?}"),
            Some(plies @ -4..=-1) => assert!(loses_within(&mut position, -plies), "{position:?}"),
            _ => assert!(!wins_within(&mut position, 3), "{position:?}"),
        }
        mates += usize::from(mate.is_some());
    }
    assert!(mates > 40, "only {mates} mates");
}

#[test]
fn an_announced_win_is_carried_out() {
    let (mut random, mut long_wins) = (Random::seed_from_u64(5), 0);
    for rule in Rule::ALL.into_iter().cycle().take(40) {
        let mut position = crowded(rule, Size::default(), 12, &mut random);
        let (mut searcher, mut promised) = (Searcher::new(None), None);
        while position.outcome().is_none() && (promised.is_some() || position.moves().len() < 20) {
            let found = searcher
                .search(&Query::best(&position), &Budget::of_nodes(2000), &mut |_| {})
                .unwrap();
            let mut line = position.clone();
            assert!(
                found
                    .best()
                    .moves
                    .iter()
                    .all(|&point| !line.is_forbidden(point) && line.play(point).is_ok())
            );
            if found.best().score.mate().is_some_and(|plies| plies > 8) && promised.is_none() {
                promised = Some(Outcome::Win(position.to_move()));
                long_wins += 1;
            }
            position.play(found.best().moves[0]).unwrap();
        }
        assert!(promised.is_none() || promised == position.outcome(), "{position:?}");
    }
    assert!(long_wins > 10, "only {long_wins} wins");
}

#[test]
fn idle_fours_are_not_tried_in_every_order() {
    let rows = (0..22).step_by(5).flat_map(|y| [0, 1, 2, 19, 20, 21].map(|x| Point::new(x, y)));
    let threes = points("k7k8k9j13k13l13").into_iter().map(|point| (point, Colour::White));
    let stones = rows.map(|point| (point, Colour::Black)).chain(threes);
    let size = Size::new(22, 22).unwrap();
    let position = Position::set_up(Rule::Standard, size, stones, Colour::Black).unwrap();
    let nodes = search(&Query::best(&position), 1).nodes;
    assert!(nodes < 6000, "{nodes}");
}

#[test]
fn even_a_first_iteration_ends_at_the_limit() {
    let mut position = Position::new(Rule::Standard, Size::new(22, 22).unwrap());
    position.play(Point::new(9, 11)).unwrap();
    let found = search(&Query { lines: 400, ..Query::best(&position) }, 1);
    assert!(found.nodes < 11_000, "{}", found.nodes);
    assert!(found.lines.len() == 400 && found.lines.iter().all(|line| line.score.mate().is_none()));
}

#[test]
fn a_node_limit_repeats_exactly() {
    let position = played(Rule::Standard, "k11n7i8j13o6l11");
    let [one, two] = [(); 2].map(|()| search(&Query::best(&position), 20_000));
    assert_eq!((one.nodes, one.lines), (two.nodes, two.lines));
}

#[test]
fn several_lines_are_ranked_and_skip_mirror_images_and_exclusions() {
    let position = played(Rule::Renju, "h8h9h7h10");
    let excluded = points("g8i8");
    let found = search(&Query { position: &position, lines: 6, excluded: &excluded }, 20_000);
    let firsts: Vec<Point> = found.lines.iter().map(|line| line.moves[0]).collect();
    let mirror = Symmetry { mirror_x: true, mirror_y: false, transpose: false };
    assert_eq!(firsts.len(), 6);
    assert!(found.lines.is_sorted_by_key(|line| -line.score));
    for &point in &firsts {
        let image = mirror.apply(point, position.size());
        assert!(!excluded.contains(&point) && (image == point || !firsts.contains(&image)));
    }
}

#[test]
fn threads_share_a_search() {
    let mut searcher = Searcher::new(None);
    searcher.set_threads(3);
    let position = played(Rule::Standard, "h8a1i8o1h9");
    let found =
        searcher.search(&Query::best(&position), &Budget::of_nodes(30_000), &mut |_| {}).unwrap();
    assert!(found.best().score.win_rate() < 0.3 && position.grid().is_empty(found.best().moves[0]));
    let nodes: Vec<u64> = searcher.workers.iter().map(Worker::nodes).collect();
    assert!(nodes.len() == 3 && nodes.iter().all(|&own| own > 0), "{nodes:?}");
    assert_eq!(nodes.iter().sum::<u64>(), found.nodes);
}

#[test]
#[should_panic(expected = "the caller's own message")]
fn a_panic_in_the_progress_callback_ends_the_helpers() {
    let mut searcher = Searcher::new(None);
    searcher.set_threads(2);
    let position = played(Rule::Standard, "h8h9h12g8");
    // Without a limit, a helper that went on would keep this call from ever returning.
    let _ = searcher.search(&Query::best(&position), &Budget::of_nodes(u64::MAX), &mut |_| {
        std::panic::resume_unwind(Box::new("the caller's own message"))
    });
}
