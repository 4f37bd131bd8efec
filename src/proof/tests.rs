use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

use super::flaw::FlawKind;
use super::reference::is_proof;
use super::*;
use crate::game::testing::{crowded, points};
use crate::game::{Outcome, Random, Rule, Size};
use crate::threat::{Answer, Threats, solve};

fn read(rule: &str, size: &str, [black, white]: [&str; 2], nodes: &[&str]) -> Proof {
    let lines: Vec<String> = (1..).zip(nodes).map(|(n, node)| format!("{n} {node}")).collect();
    let header = format!("rule {rule}\nsize {size}\nblack {black}\nwhite {white}\nattacker black");
    format!("fivefold-proof 1\n{header}\nnodes {}\n{}", nodes.len(), lines.join("\n"))
        .parse()
        .unwrap()
}

fn fault(rule: &str, stones: [&str; 2], nodes: &[&str]) -> Option<FlawKind> {
    read(rule, "15", stones, nodes).check().err().map(|flaw| flaw.kind)
}

fn at(text: &str) -> Point {
    text.parse().unwrap()
}

/// Small proofs under every rule in turn.
fn proofs(seed: u64) -> impl Iterator<Item = Proof> {
    let mut random = Random::seed_from_u64(seed);
    Rule::ALL.into_iter().cycle().map(move |rule| {
        loop {
            let stones = random.random_range(18..32);
            let position = crowded(rule, Size::new(8, 7).unwrap(), stones, &mut random);
            let answer = solve(&position, Threats::FoursAndThrees, |nodes| nodes > 500).answer;
            if let Answer::Win(proof) = answer
                && (3..20).contains(&proof.node_count())
            {
                return proof;
            }
        }
    })
}

/// Takes out a defence, alters a move or a link, or changes the stones under the proof.
fn damaged(proof: &Proof, random: &mut Random) -> Proof {
    let Proof { mut start, mut nodes, .. } = proof.clone();
    let empty: Vec<Point> = start.grid().empty_points().collect();
    let (point, count) = (*empty.choose(random).unwrap(), nodes.len());
    let node = &mut nodes[random.random_range(0..count)];
    let defence = random.random_range(0..node.defences.len().max(1));
    match random.random_range(usize::from(node.defences.is_empty()) * 3..7) {
        0 => drop(node.defences.remove(defence)),
        1 => node.defences[defence].0 = point.into(),
        2 => node.defences[defence].1 = Link::to(random.random_range(0..count)),
        3 => node.attack = Some(point),
        kind => {
            let colour = if kind == 4 { start.to_move() } else { !start.to_move() };
            let rule = if kind == 6 { *Rule::ALL.choose(random).unwrap() } else { start.rule() };
            let stones = start.stones().chain([(point, colour)]);
            start = Position::set_up(rule, start.size(), stones, start.to_move()).unwrap();
        }
    }
    Proof::by_threats(start, nodes)
}

#[test]
fn a_damaged_proof_is_rejected_when_brute_force_rejects_it() {
    let (mut random, mut tally) = (Random::seed_from_u64(1), [0; 2]);
    for proof in proofs(2).take(25) {
        assert!(is_proof(&proof), "{proof}");
        for _ in 0..12 {
            let damaged = damaged(&proof, &mut random);
            match damaged.check().map_err(|flaw| flaw.kind) {
                Ok(()) => assert!(is_proof(&damaged), "accepted\n{damaged}"),
                // The checker also refuses some harmless nonsense, but it invents no defence.
                Err(FlawKind::Unanswered(_) | FlawKind::DefenderWins(_) | FlawKind::Drawn) => {
                    assert!(!is_proof(&damaged), "rejected\n{damaged}");
                }
                Err(_) => {}
            }
            tally[usize::from(damaged.check().is_ok())] += 1;
        }
    }
    assert!(tally[0] > 100 && tally[1] > 30, "{tally:?} rejected and accepted");
}

#[test]
fn a_counter_four_must_be_answered() {
    let stones = ["h8 i8 j7 j6", "a1 a2 a3"];
    assert_eq!(fault("standard", stones, &["j8"]), Some(FlawKind::Unanswered(at("a4").into())));
    assert_eq!(fault("standard", stones, &["j8 a4:2 a5:3", "a5", "a4"]), None);
    let ignored = fault("standard", stones, &["j8 a4:2 a5:3", "k8", "a4"]);
    assert_eq!(ignored, Some(FlawKind::DefenderWins(at("a5"))));
}

#[test]
fn a_foul_is_no_attack() {
    let two_threes = ["h8 i8 j7 j6", ""];
    assert_eq!(fault("standard", two_threes, &["j8"]), None);
    assert_eq!(fault("renju", two_threes, &["j8"]), Some(FlawKind::Foul(at("j8"))));
    let six = ["c8 d8 e8 g8 h8", ""];
    assert_eq!(fault("freestyle", six, &["f8"]), None);
    assert_eq!(fault("renju", six, &["f8"]), Some(FlawKind::Foul(at("f8"))));
}

#[test]
fn a_foul_is_no_win_at_once() {
    // After any reply, only two fours at e5 would win.
    let stones = ["b5 c5 d5 e2 e3 e4", "a5 e1"];
    assert_eq!(fault("standard", stones, &["o15"]), Some(FlawKind::Unanswered(at("e5").into())));
    assert_eq!(fault("renju", stones, &["o15"]), Some(FlawKind::Unanswered(at("a1").into())));
}

#[test]
fn in_caro_a_five_is_also_stopped_at_its_end() {
    let stones = ["h8 i8 j8", "f8"];
    assert_eq!(fault("standard", stones, &["k8"]), None);
    assert_eq!(fault("caro", stones, &["k8"]), Some(FlawKind::Unanswered(at("l8").into())));
}

#[test]
fn a_full_board_is_no_win() {
    let black = "a1 b1 e1 c2 d2 a3 b3 e3 c4 d4 a5 b5";
    let white = "c1 d1 a2 b2 e2 c3 d3 a4 b4 e4 c5 d5";
    let flaw = read("freestyle", "5", [black, white], &["e5"]).check().unwrap_err();
    assert_eq!(flaw.kind, FlawKind::Drawn);
}

#[test]
fn a_node_is_shared_only_by_lines_with_the_same_stones() {
    let stones = ["h8 i8 j7 j6", ""];
    let different = Some(FlawKind::DifferentStones);
    assert_eq!(fault("standard", stones, &["j8 a1:2 a2:2", "k8"]), different);
    assert_eq!(fault("standard", stones, &["j8 a1:1"]), different);
    assert_eq!(fault("standard", stones, &["j8 a1:2", "k8 a2:2"]), different);
    let fours = ["h8 i8 j7 j6", "a1 a2 a3 o1 o2 o3 a15 b15 c15"];
    let start = read("standard", "15", fours, &["j8"]).start;
    let Answer::Win(proof) = solve(&start, Threats::FoursAndThrees, |_| false).answer else {
        panic!("two threes win")
    };
    let links: usize = proof.nodes.iter().map(|node| node.defences.len()).sum();
    assert!(links >= proof.node_count(), "nothing is shared in\n{proof}");
}

#[test]
fn a_flaw_names_its_place() {
    let proof = read("standard", "15", ["h8 i8 j7 j6", ""], &["j8 a1:2", "h8"]);
    let message = "node 2, after j8 a1: h8 is not an empty point of the board";
    assert_eq!(proof.check().unwrap_err().to_string(), message);
    let proof = read("standard", "15", ["h8 i8 j7 j6", ""], &["j8"]);
    assert!(proof.check_until(1, |_| true).unwrap_err().is_stop());
}

#[test]
fn a_walk_beats_any_defence() {
    let mut random = Random::seed_from_u64(3);
    for proof in proofs(4).take(25) {
        let (mut walk, mut position) = (proof.walk().unwrap(), proof.start.clone());
        position.play(proof.first_move().unwrap()).unwrap();
        while position.outcome().is_none() {
            let legal: Vec<Point> = position.legal_points().collect();
            let choices = if random.random_bool(0.8) { walk.defences() } else { legal };
            let defence = *choices.choose(&mut random).unwrap();
            let (attack, next) = walk.defend(defence).unwrap();
            position.play(defence).unwrap();
            position.play(attack).unwrap();
            walk = next;
        }
        assert_eq!(position.outcome(), Some(Outcome::Win(proof.start.to_move())));
        assert_eq!(walk.defences(), points(""));
    }
}

#[test]
fn a_file_reads_back_whatever_its_case_and_line_ends() {
    for proof in proofs(5).take(5) {
        let text = proof.to_string();
        let other = format!("# A note\n{}", text.to_uppercase().replace('\n', " \r\n\r\n"));
        assert_eq!(other.parse::<Proof>().unwrap().to_string(), text);
    }
}

#[test]
fn a_bad_file_is_refused_with_its_line() {
    let good = read("standard", "15", ["h8 i8 j7 j6", "a1"], &["j8 a2:2", "k8"]).to_string();
    let long_list = format!("black{}", " a2".repeat(500));
    for (old, new, message) in [
        ("fivefold-proof", "h8", "line 1: this is not a proof file"),
        ("proof 1", "proof 3", "line 1: this release reads only versions 1 and 2"),
        ("proof 1", "proof 2", "line 7: expected a line that starts with `to-move`"),
        ("a2:2", "*:2", "line 8: \"*:2\" is not a defence"),
        ("a2:2", "a2:2/1", "line 8: \"a2:2/1\" is not a defence"),
        ("15x15", "23", "line 3: each side of the board"),
        ("black h8", "black z8", "line 4: z8 is off the 15x15 board"),
        ("black h8", &long_list, "line 4: a line lists at most 484 points"),
        ("white a1", "white h8", "line 5: h8 is occupied"),
        ("nodes 2", "nodes 1000001", "line 7: a proof has from 1 to 1000000 nodes"),
        ("nodes 2", "nodes 3", "line 10: expected a line that starts with `3`"),
        ("a2:2", "a2:3", "line 8: \"a2:3\" is not a defence"),
        ("a2:2", "a2:0", "line 8: \"a2:0\" is not a defence"),
        ("2 k8\n", "2 k8\n3 l8\n", "line 10: the file goes on"),
    ] {
        let error = good.replace(old, new).parse::<Proof>().unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn a_garbled_file_is_read_and_checked_without_a_panic() {
    let (mut random, mut readable) = (Random::seed_from_u64(6), 0);
    for proof in proofs(7).take(10) {
        for _ in 0..200 {
            let mut bytes = proof.to_string().into_bytes();
            let index = random.random_range(0..bytes.len());
            bytes[index] = *b"0123459abcz :\n#\xc3".choose(&mut random).unwrap();
            if let Ok(garbled) = String::from_utf8_lossy(&bytes).parse::<Proof>() {
                assert!(garbled.check().is_err() || garbled.main_line().len() % 2 == 1);
                readable += 1;
            }
        }
    }
    assert!(readable > 100, "only {readable} were readable");
}
