//! Swap2, Swap and Pro over the Gomocup protocol.

use std::collections::HashSet;

use crate::manager::{Manager, listing, points};

const LEVEL_STARTS: [&str; 4] = ["k11 n7 i8", "d12 g11 g8", "k9 j5 l5", "l9 m10 m7"];

#[test]
fn offers_vary_and_a_seed_repeats_them() {
    let mut manager = Manager::started(1);
    let offers: Vec<String> = (0..10).map(|_| manager.ask("SWAP2BOARD\nDONE")).collect();
    assert!(offers.iter().all(|offer| HashSet::<_>::from_iter(points(offer)).len() == 3));
    assert!(HashSet::<_>::from_iter(&offers).len() > 5, "{offers:?}");
    assert_eq!(Manager::started(1).ask("SWAP2BOARD\nDONE"), offers[0]);
}

#[test]
fn the_better_colour_is_taken_and_scored_for_the_taker() {
    let mut manager = Manager::started(1);
    assert_eq!(manager.ask("SWAP2BOARD\n7,7\n0,0\n8,7\nDONE"), "SWAP");
    assert!(!manager.reported("ev").starts_with('-'));
    for stones in ["a1 h8 o15", "a1 h8 o15 i8 a15"] {
        assert_eq!(points(&manager.ask(&listing("SWAP2BOARD", stones))).len(), 1);
        assert!(!manager.reported("ev").starts_with('-'));
    }
}

#[test]
fn after_a_swap_turn_is_whites_move() {
    let mut manager = Manager::started(1);
    assert_eq!(manager.ask(&listing("SWAP2BOARD", "h8 a1 i8 o1 j8")), "SWAP");
    manager.ask("TURN 14,14");
    assert_eq!(manager.reported("ev"), "+M3");
}

#[test]
fn swap2_implies_exact_five_until_a_rule_is_sent() {
    let mut manager = Manager::launch(&[]);
    manager.replies("START 15\nSWAP2BOARD\nDONE\nRESTART");
    let position = listing("BOARD", "c8 a1 d8 b1 e8 c1 g8 d1 h8 o15");
    assert_eq!(manager.ask(&position), "4,0");
    assert_eq!(manager.ask(&format!("INFO rule 0\n{position}")), "5,7");
}

#[test]
fn other_numbers_of_stones_are_refused() {
    let mut manager = Manager::started(1);
    let reply = manager.ask(&listing("SWAP2BOARD", "h8 i9"));
    assert_eq!(reply, "ERROR this step of swap2 needs 0 or 3 or 5 stones, not 2");
    manager.tell("INFO opening swap");
    let reply = manager.ask(&listing("SWAP2BOARD", "h8 i9 j7 a1 a2"));
    assert_eq!(reply, "ERROR this step of swap needs 0 or 3 stones, not 5");
}

#[test]
fn swap_never_adds_a_pair() {
    let mut manager = Manager::started(1);
    manager.tell("INFO opening swap");
    for stones in LEVEL_STARTS {
        let reply = manager.ask(&listing("SWAP2BOARD", stones));
        assert!(reply == "SWAP" || points(&reply).len() == 1, "{reply}");
    }
}

#[test]
fn pro_restricts_the_first_three_stones() {
    let mut manager = Manager::started(1);
    let from_centre = |reply: String| {
        let point = points(&reply)[0];
        point.x().abs_diff(7).max(point.y().abs_diff(7))
    };
    assert_eq!(manager.ask("INFO opening pro\nBEGIN"), "7,7");
    assert_eq!(
        manager.ask("TURN 9,9"),
        "ERROR move 2: under Pro the second stone touches the first"
    );
    assert!(from_centre(manager.ask("TURN 8,8")) > 2);
    assert_eq!(from_centre(manager.ask(&listing("BOARD", "h8"))), 1);
    assert!(manager.replies("START 5\nBEGIN")[1].contains("larger than 5x5"));
}

#[test]
fn bans_hold_in_openings() {
    let mut manager = Manager::started(1);
    for request in [
        "SWAP2BOARD\nDONE",
        "SWAP2BOARD\n0,0\n7,7\n14,14\nDONE",
        "INFO opening pro\nBOARD\n7,7,2\nDONE",
    ] {
        let mut banned = Vec::new();
        for _ in 0..3 {
            let reply = manager.ask(&format!("INFO seed 1\nyxhashclear\n{request}"));
            let stones: Vec<String> = reply.split(' ').map(str::to_owned).collect();
            assert!(!stones.iter().any(|stone| banned.contains(stone)), "{reply}");
            manager.tell(&format!("yxblock\n{}\ndone", stones.join("\n")));
            banned.extend(stones);
        }
        manager.tell("yxblockreset");
    }
}
