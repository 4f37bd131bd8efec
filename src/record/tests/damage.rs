//! Every reader, given files with random damage.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

use super::spellings::{Sample, files};
use crate::game::{Random, Size};
use crate::record::testing::loaded;
use crate::record::{Overrides, read, read_openings, to_sgf};

fn damage(bytes: &mut Vec<u8>, random: &mut Random) {
    let at = random.random_range(0..=bytes.len());
    let end = random.random_range(at..=bytes.len().min(at + 12));
    let pieces = "( ) ; [ ] { } \\ \n , - -- black 1-0 =[ # & % . 0 AB[aa:cc] AE[hh] N[] (;) XA[2:add] é \
                  9223372036854775807 -9223372036854775808 \0";
    let pieces: Vec<&str> = pieces.split(' ').collect();
    match random.random_range(0..5) {
        0 => bytes.truncate(at),
        1 => _ = bytes.drain(at..end),
        2 => _ = bytes.splice(at..at, bytes[at..end].to_vec()),
        3 => _ = bytes.splice(at..end.min(at + 1), [random.random()]),
        _ => _ = bytes.splice(at..at, pieces.choose(random).unwrap().bytes()),
    }
}

#[test]
fn a_damaged_file_gives_an_error_or_a_legal_tree() {
    let mut random = Random::seed_from_u64(3);
    let (mut refused, mut accepted) = (0, 0);
    let rounds = crate::game::testing::scaled(40);
    for _ in 0..rounds {
        let files = files(&Sample::random(Size::default(), &mut random));
        for file in files.iter().cycle().take(20 * files.len()) {
            let mut bytes = file.bytes.clone();
            for _ in 0..random.random_range(1..4) {
                damage(&mut bytes, &mut random);
            }
            if let Ok(list) = read_openings(&bytes, Overrides::default()) {
                assert_eq!(list.positions().count(), list.len());
            }
            let Ok(game) = read(&bytes, Overrides::default()).and_then(|file| file.game(1)) else {
                refused += 1;
                continue;
            };
            accepted += 1;
            let (again, shown) = (loaded(to_sgf(&game.record)), bytes.escape_ascii());
            assert_eq!(
                again.record.position().unwrap(),
                game.record.position().unwrap(),
                "{shown}"
            );
            let written = to_sgf(&again.record);
            assert_eq!(to_sgf(&loaded(&written).record), written, "{shown}");
            assert!(
                again.remarks.iter().all(|remark| remark.contains("not understood")),
                "{shown}"
            );
        }
    }
    assert!(refused > 1000 && accepted > 1000, "{refused} refused, {accepted} accepted");
}
