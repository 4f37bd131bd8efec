//! Random games in every format and spelling that is read, whole and damaged.

mod damage;
mod procedures;
mod spellings;

use rand::SeedableRng;

use self::spellings::{Sample, encodings, files};
use super::testing::{loaded, main_line, steps};
use super::{Format, Overrides, export, holds_all, read, to_sgf};
use crate::game::{Colour, Random, Size};

#[test]
fn every_format_gives_back_what_it_holds() {
    let mut random = Random::seed_from_u64(1);
    for _ in 0..150 {
        let sample = Sample::random(Size::default(), &mut random);
        let game = &sample.record;
        for file in files(&sample) {
            let holds = |what| file.holds.contains(what);
            let overrides = Overrides {
                rule: (!holds("rule")).then_some(game.rule),
                size: (!holds("size")).then_some(game.size),
                numbers: file.numbers,
                encoding: None,
            };
            for bytes in encodings(&file) {
                let shown = bytes.escape_ascii();
                let back = read(&bytes, overrides).and_then(|file| file.game(1));
                let back = back.unwrap_or_else(|error| panic!("{error} in {shown}")).record;
                assert_eq!((back.rule, main_line(&back)), (game.rule, main_line(game)), "{shown}");
                for colour in Colour::BOTH.into_iter().filter(|_| holds("names")) {
                    assert_eq!(back.name(colour), game.name(colour), "{shown}");
                }
                assert_eq!(back.result, game.result.filter(|_| holds("result")), "{shown}");
                let expected = if holds("choices") { steps(game) } else { String::new() };
                assert_eq!(steps(&back), expected, "{shown}");
            }
        }
    }
}

#[test]
fn a_round_trip_loses_only_what_was_announced() {
    let mut random = Random::seed_from_u64(2);
    for round in 0..300 {
        let size = Size::new(8 + (round % 15) as u8, 8 + (round / 20) as u8).unwrap();
        let record = Sample::random(size, &mut random).annotated(&mut random);
        let sgf = to_sgf(&record);
        assert_eq!(to_sgf(&loaded(&sgf).record), sgf);
        for format in [Format::Psq, Format::Sav, Format::Sgf, Format::Text] {
            let written = export(&record, format).unwrap();
            let (text, lost) = (&written.text, |what| written.losses.contains(&what));
            let overrides = Overrides {
                rule: lost("the rule").then_some(record.rule),
                size: lost("the size of the board").then_some(size),
                ..Overrides::default()
            };
            let back = read(text.as_bytes(), overrides).unwrap().game(1).unwrap().record;
            assert_eq!(back.position(), record.position(), "{text}");
            assert_eq!(back.result != record.result, lost("the result"), "{text}");
            assert_eq!(back.has_variations() != record.has_variations(), lost("variations"));
            let has_names = Colour::BOTH.iter().all(|&side| back.name(side) == record.name(side));
            assert_eq!(!has_names, lost("the players' names"), "{text}");
            let has_choices = steps(&back) == steps(&record);
            assert_eq!(!has_choices, lost("the opening procedure and its choices"), "{text}");
            let is_whole = holds_all(text.as_bytes(), sgf.as_bytes(), Overrides::default());
            assert!(if format == Format::Sgf {
                is_whole
            } else {
                !is_whole || written.losses.is_empty()
            });
        }
    }
}
