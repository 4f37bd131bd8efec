//! Random games through every writer and reader, whole and damaged.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

use super::testing::{loaded, main_line};
use super::{NodeId, Overrides, Record, Target, export, read, to_sgf};
use crate::game::testing::crowded;
use crate::game::{Colour, Outcome, Point, Random, Rule, Size, join};

const TARGETS: [Target; 4] = [Target::Psq, Target::Sav, Target::Sgf, Target::Text];

fn awkward_text(random: &mut Random) -> String {
    let pieces = ["]", "\\", "[", "(;", ")", "é", "棋", "3,4", "-1", "a\nb", "x y", ":"];
    (0..random.random_range(1..4)).map(|_| *pieces.choose(random).unwrap()).collect()
}

fn random_record(size: Size, random: &mut Random) -> Record {
    let rule = *Rule::ALL.choose(random).unwrap();
    let position = crowded(rule, size, random.random_range(1..60), random);
    let mut record = Record::from_position(&position);
    let results = [None, Some(Outcome::Draw), Some(Outcome::Win(Colour::Black))];
    record.set_result(*results.choose(random).unwrap(), "");
    record.set_name(*Colour::BOTH.choose(random).unwrap(), awkward_text(random));
    let nodes: Vec<NodeId> = record.main_line().collect();
    for &node in &nodes[..nodes.len() - 1] {
        if let Some(point) = position.legal_points().next().filter(|_| random.random_bool(0.1)) {
            let variation = record.add_move(node, point);
            record.add_comment(variation, &awkward_text(random));
        }
    }
    record
}

/// One game in every format, with the formats that are only read made by hand.
fn files(record: &Record) -> Vec<Vec<u8>> {
    let points: Vec<Point> =
        record.main_line().filter_map(|node| record.move_at(node).point()).collect();
    let mut pos = vec![points.len() as u8];
    pos.extend(points.iter().map(|point| 15 * point.x() + 14 - point.y()));
    let mut library = b"\xffRenLib\xff\x03\x04\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff".to_vec();
    library.extend(points.iter().flat_map(|at| [16 * (14 - at.y()) + at.x() + 1, 8, b'c', 0]));
    let offsets =
        points.iter().map(|at| format!("{},{}", i32::from(at.x()) - 7, i32::from(at.y()) - 7));
    let texts = [
        format!("[Black \"A\"]\n[GameType \"61,15\"]\n\n1. {} 0-1", join(&points, " ")),
        format!("playok.com/p/?g=gm+{}#1", join(&points, "")),
        join(offsets, ", "),
    ];
    let written = TARGETS.map(|target| export(record, target).unwrap().text);
    texts.into_iter().chain(written).map(String::into_bytes).chain([pos, library]).collect()
}

fn damage(bytes: &mut Vec<u8>, random: &mut Random) {
    let at = random.random_range(0..=bytes.len());
    let end = random.random_range(at..=bytes.len().min(at + 12));
    let pieces = [
        "(",
        ")",
        ";",
        "[",
        "]",
        "\\",
        "\n",
        ",",
        "-",
        " -- ",
        " black ",
        "AB[aa:cc]",
        "AE[hh]",
        "é",
        "9223372036854775807",
        "-9223372036854775808",
        "\0",
    ];
    match random.random_range(0..5) {
        0 => bytes.truncate(at),
        1 => _ = bytes.drain(at..end),
        2 => _ = bytes.splice(at..at, bytes[at..end].to_vec()),
        3 => _ = bytes.splice(at..end.min(at + 1), [random.random()]),
        _ => _ = bytes.splice(at..at, pieces.choose(random).unwrap().bytes()),
    }
}

#[test]
fn every_reader_finds_the_same_game() {
    let mut random = Random::seed_from_u64(1);
    for _ in 0..500 {
        let record = random_record(Size::default(), &mut random);
        for file in files(&record) {
            let overrides = Overrides { rule: Some(record.rule), size: None };
            let game = read(&file, overrides).and_then(|file| file.game(1));
            let moves = game.map(|game| main_line(&game.record));
            assert_eq!(moves, Ok(main_line(&record)), "{}", file.escape_ascii());
        }
    }
}

#[test]
fn a_round_trip_loses_only_what_was_announced() {
    let mut random = Random::seed_from_u64(2);
    for _ in 0..300 {
        let size = Size::new(random.random_range(8..=22), random.random_range(8..=22)).unwrap();
        let record = random_record(size, &mut random);
        assert_eq!(to_sgf(&loaded(to_sgf(&record)).record), to_sgf(&record));
        for target in TARGETS {
            let written = export(&record, target).unwrap();
            let lost = |what| written.losses.contains(&what);
            let overrides = Overrides {
                rule: lost("the rule").then_some(record.rule),
                size: lost("the size of the board").then_some(size),
            };
            let back = read(written.text.as_bytes(), overrides).unwrap().game(1).unwrap().record;
            assert_eq!(back.position(), record.position(), "{}", written.text);
            assert_eq!(back.result != record.result, lost("the result"), "{}", written.text);
            assert_eq!(back.has_variations() != record.has_variations(), lost("variations"));
        }
    }
}

#[test]
fn a_damaged_file_gives_an_error_or_a_legal_tree() {
    let mut random = Random::seed_from_u64(3);
    let (mut refused, mut accepted) = (0, 0);
    for _ in 0..100 {
        let files = files(&random_record(Size::default(), &mut random));
        for file in files.iter().cycle().take(20 * files.len()) {
            let mut bytes = file.clone();
            for _ in 0..random.random_range(1..4) {
                damage(&mut bytes, &mut random);
            }
            let Ok(game) = read(&bytes, Overrides::default()).and_then(|file| file.game(1)) else {
                refused += 1;
                continue;
            };
            accepted += 1;
            let again = loaded(to_sgf(&game.record));
            assert_eq!(again.record.position().unwrap(), game.record.position().unwrap());
            assert_eq!(again.remarks, [""; 0], "{}", bytes.escape_ascii());
        }
    }
    assert!(refused > 1000 && accepted > 1000, "{refused} refused, {accepted} accepted");
}
