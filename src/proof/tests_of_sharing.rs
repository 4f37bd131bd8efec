//! Version 2: defaults, nodes that serve other stones, mirror images, losses and passes.

use rand::seq::{IndexedMutRandom, IndexedRandom};
use rand::{Rng, SeedableRng};

use super::flaw::FlawKind;
use super::reference::is_proof;
use super::*;
use crate::game::testing::{nearly_full, scaled};
use crate::game::{Outcome, Random, Rule};
use crate::prover::tests::proof_within;

/// Black attacks.
fn text(rule: &str, [black, white]: [&str; 2], to_move: &str, nodes: &[&str]) -> String {
    let lines: Vec<String> = (1..).zip(nodes).map(|(n, node)| format!("{n} {node}\n")).collect();
    let stones = format!("black {black}\nwhite {white}\nattacker black\nto-move {to_move}");
    format!(
        "fivefold-proof 2\nrule {rule}\nsize 15\n{stones}\nnodes {}\n{}",
        nodes.len(),
        lines.concat()
    )
}

fn flaw(rule: &str, stones: [&str; 2], to_move: &str, nodes: &[&str]) -> Option<String> {
    text(rule, stones, to_move, nodes)
        .parse::<Proof>()
        .unwrap()
        .check()
        .err()
        .map(|flaw| flaw.to_string())
}

/// Small proofs with a wide node, under every rule in turn.
fn proofs(seed: u64) -> impl Iterator<Item = Proof> {
    let mut random = Random::seed_from_u64(seed);
    Rule::ALL.into_iter().cycle().map(move |rule| {
        loop {
            let position = nearly_full(rule, random.random_range(12..17), &mut random);
            if let Ok(proof) = proof_within(&position, 3000)
                && proof.nodes.iter().any(|node| node.default.is_some())
            {
                return proof;
            }
        }
    })
}

/// Alters a link, a default or a move, takes out a defence, or adds a stone under the proof.
fn damaged(proof: &Proof, random: &mut Random) -> Proof {
    let mut proof = proof.clone();
    let start = proof.start.clone();
    let point = *start.grid().empty_points().collect::<Vec<_>>().choose(random).unwrap();
    let symmetry = *Symmetry::all(start.size()).collect::<Vec<_>>().choose(random).unwrap();
    let other = Link::to(random.random_range(0..proof.nodes.len()));
    let weight = |node: &Node| 1 + 4 * usize::from(node.default.is_some());
    let node = proof.nodes.choose_weighted_mut(random, weight).unwrap();
    let place = random.random_range(0..node.defences.len().max(1));
    match random.random_range(usize::from(node.defences.is_empty()) * 3..8) {
        0 => drop(node.defences.remove(place)),
        1 => node.defences[place].1 = other,
        2 => node.defences[place].1.symmetry = symmetry,
        3 => node.default = node.default.xor(Some(other)),
        4 => node.default = Some(Link { symmetry, ..node.default.unwrap_or(other) }),
        5 => node.attack = node.attack.and(Some(point)),
        _ => {
            let stones = start.stones().chain([(point, *Colour::BOTH.choose(random).unwrap())]);
            proof.start =
                Position::set_up(start.rule(), start.size(), stones, start.to_move()).unwrap();
        }
    }
    proof
}

#[test]
fn a_damaged_proof_passes_exactly_when_brute_force_says_that_it_is_one() {
    let (mut random, mut counts) = (Random::seed_from_u64(1), [0; 2]);
    for (case, proof) in proofs(2).take(scaled(15)).enumerate() {
        assert!(is_proof(&proof), "{proof}");
        for _ in 0..25 {
            let damaged = damaged(&proof, &mut random);
            let checked = damaged.check_until(1 + case % 2, |_| false);
            if !checked.as_ref().is_err_and(|flaw| flaw.kind == FlawKind::GameOver) {
                assert_eq!(checked.is_ok(), is_proof(&damaged), "{checked:?}\n{damaged}");
            }
            counts[usize::from(checked.is_ok())] += 1;
        }
    }
    assert!(counts[0] > 100 && counts[1] > 30, "{counts:?} rejected and accepted");
}

#[test]
fn a_walk_beats_any_defence_and_a_file_reads_back() {
    let mut random = Random::seed_from_u64(3);
    for proof in proofs(4).take(10) {
        let typed = proof.to_string().to_uppercase().replace('\n', " \r\n");
        assert_eq!(typed.parse::<Proof>().unwrap().nodes, proof.nodes);
        for _ in 0..20 {
            let mut walk = proof.walk().unwrap();
            while walk.position().outcome().is_none() {
                let legal: Vec<Point> = walk.position().legal_points().collect();
                walk = walk.defend(*legal.choose(&mut random).unwrap()).unwrap().1;
            }
            assert_eq!(walk.position().outcome(), Some(Outcome::Win(proof.winner())));
        }
    }
}

/// Two open threes that mirror one another about the middle column.
const THREES: [&str; 2] = ["c7 c8 c9 m7 m8 m9", ""];
const BLOCKS: &str = "c5:3 c6:3 c10:3 c11:3";

#[test]
fn a_default_is_played_against_each_defence() {
    assert_eq!(
        flaw("standard", THREES, "white", &[&format!("- {BLOCKS} *:2"), "c10", "m10"]),
        None
    );
    let flaw = flaw("standard", THREES, "white", &["- c5:3 c6:3 c11:3 *:2", "c10", "m10"]);
    assert_eq!(flaw.unwrap(), "node 2, after c10: c10 is not an empty point of the board");
}

#[test]
fn a_link_may_turn_the_board_and_a_flaw_is_named_on_the_real_one() {
    let mirrored = format!("- {} *:2", BLOCKS.replace(":3", ":2/1"));
    assert_eq!(flaw("standard", THREES, "white", &[&mirrored, "c10"]), None);
    let proof: Proof = text("standard", THREES, "white", &[&mirrored, "c10"]).parse().unwrap();
    assert_eq!(crate::game::join(&proof.main_line()[..2], " "), "c5 m10");
    let flaw = flaw("standard", [THREES[0], "m10"], "white", &["- c5:2/1 *:2/1", "c10"]);
    assert_eq!(flaw.unwrap(), "node 2, after c5: m10 is not an empty point of the board");
}

#[test]
fn a_pass_is_a_defence_in_renju_only() {
    let nodes = [&format!("- {BLOCKS} pass:4 *:2"), "c10", "m10", "a1 *:4"];
    assert_eq!(flaw("standard", THREES, "white", &nodes), None);
    assert!(flaw("renju", THREES, "white", &nodes).unwrap().starts_with("node 4, after pass a1"));
}

#[test]
fn a_bad_file_is_refused_with_its_line() {
    let good = text("renju", THREES, "white", &["- c5:2/1 pass:2 *:2", "c10"]);
    for (old, new, message) in [
        ("to-move white", "to-move black", "line 9: the first node has - for its move exactly"),
        ("2 c10", "2 -", "line 10: the first node has - for its move exactly"),
        ("pass:2", "*:2", "line 9: `*` is answered twice"),
        ("*:2", "pass:2", "line 9: `pass` is answered twice"),
        ("2/1", "2/8", "line 9: \"c5:2/8\" is not a defence"),
        ("*:2", "*:3", "line 9: \"*:3\" is not a defence"),
    ] {
        let error = good.replace(old, new).parse::<Proof>().unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
    let transposed = good.replace("size 15", "size 15x14").replace("2/1", "2/4");
    assert!(transposed.parse::<Proof>().is_err());
}
