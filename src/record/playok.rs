//! The text of games played on PlayOK, formerly Kurnik.
//!
//! Its turns, names and result belong to two seats, which may exchange colours in the opening.

use super::draft::Draft;
use super::error::ReadError;
use super::overrides::Overrides;
use super::text::Section;
use super::tree::{NodeId, Record};
use super::turns::Turns;
use crate::game::notation::{Ending, split_ending};
use crate::game::{Colour, Rule};

pub(super) fn has_tags(file: Section) -> bool {
    parse_tag(file.first_line()).is_some()
}

/// Where each game starts: at a tag that follows moves.
pub(super) fn game_starts(file: Section) -> impl Iterator<Item = usize> {
    let mut was_tag = false;
    file.lines().filter_map(move |(_, line)| {
        let is_tag = parse_tag(line).is_some();
        (!std::mem::replace(&mut was_tag, is_tag) && is_tag).then(|| file.offset_of(line))
    })
}

pub(super) fn read(game: Section, overrides: Overrides) -> Result<Draft, ReadError> {
    let tags = || game.lines().filter_map(|(number, line)| Some((number, parse_tag(line)?)));
    let tag = |name| tags().find(|(_, tag)| tag.0.eq_ignore_ascii_case(name));
    let mut turns = Turns::default();
    for (number, line) in game.lines().filter(|(_, line)| parse_tag(line).is_none()) {
        turns.read(number, line)?;
    }
    let stated = tag("result").and_then(|(_, tag)| split_ending(tag.1)).map(|found| found.0);
    turns.ending = stated.filter(|&ending| ending != Ending::Unfinished).or(turns.ending);
    let size = tag("gametype").and_then(|(line, (_, kind))| {
        Some(kind.split(',').nth(1)?.parse().map_err(|error| ReadError::at_line(line, error)))
    });
    let rule = turns.is_renju().then_some(Rule::Renju);
    let mut draft = Draft::new(rule, size.transpose()?, overrides);
    let first_seat = turns.fill(&mut draft, true);
    for (_, (name, value)) in tags().filter(|(_, tag)| !matches!(tag.1, "" | "?" | "-")) {
        keep_tag(&mut draft.record, name, value, first_seat);
    }
    Ok(draft)
}

fn parse_tag(line: &str) -> Option<(&str, &str)> {
    const QUOTES: [char; 3] = ['"', '“', '”'];
    let (name, value) =
        line.strip_prefix('[')?.strip_suffix(']')?.split_once(char::is_whitespace)?;
    let value = value.trim().strip_prefix(QUOTES)?.strip_suffix(QUOTES)?;
    name.chars().all(|c| c.is_alphanumeric() || c == '_').then_some((name, value))
}

fn keep_tag(record: &mut Record, name: &str, value: &str, first_seat: Colour) {
    let rank = |colour| if colour == Colour::Black { "BR" } else { "WR" };
    let mut keep = |name| record.add_property(NodeId::ROOT, name, value);
    match name.to_ascii_lowercase().as_str() {
        "event" => keep("EV"),
        "site" => keep("PC"),
        "round" => keep("RO"),
        "timecontrol" => keep(if value.parse::<u32>().is_ok() { "TM" } else { "OT" }),
        "blackelo" | "blackrank" => keep(rank(first_seat)),
        "whiteelo" | "whiterank" => keep(rank(!first_seat)),
        "date" => record.add_property(NodeId::ROOT, "DT", value.replace('.', "-")),
        "black" => record.set_name(first_seat, value),
        "white" => record.set_name(!first_seat, value),
        "result" | "gametype" => {}
        _ => record.add_comment(NodeId::ROOT, &format!("{name}: {value}")),
    }
}

#[cfg(test)]
mod tests {
    use crate::game::Colour::{Black, White};
    use crate::game::{Outcome, Rule};
    use crate::record::testing::{all_games, loaded, main_line, steps};

    fn game(turns: &str) -> String {
        format!("[Black \"First\"]\n[White \"Second\"]\n[Result \"1-0\"]\n\n{turns} 1-0\n\n")
    }

    #[test]
    fn names_and_result_follow_the_colours() {
        for (turns, first_seat) in [
            ("1. h8 i9 2. j7 white 3. -- g9", Black),
            ("1. h8 i9 2. j7 black 3. g9", White),
            ("1. h8 i9 2. j7 g9 3. a1 -- 4. white -- 5. a3 a5", White),
            ("1. h8 i9 2. j7 g9 3. a1 a3 4. a5", Black),
            ("1. h8 i9 2. j7 g9 3. a1 -- 4. white -- 5. a3 a5 6. -- a7 7. a9", White),
            ("1. h8,i9 2. j7,g9 3. i8,g8", Black),
        ] {
            let record = loaded(game(turns)).record;
            assert_eq!(record.name(first_seat), "First", "{turns}");
            assert_eq!(record.result, Some(Outcome::Win(first_seat)), "{turns}");
        }
    }

    #[test]
    fn offered_fifth_moves_are_no_stones() {
        let record =
            loaded("1. h8 -- 2. h9 -- 3. g7 white 4. -- i9 5. f6 -- 6. g9 g9 7. -- f6").record;
        assert_eq!((record.rule, main_line(&record).as_str()), (Rule::Renju, "h8 h9 g7 i9 g9 f6"));
        let expected = "rif 1:h8 1:h9 1:g7 2:white 2:i9 1:offer-f6 1:offer-g9 2:keep-g9";
        assert_eq!(steps(&record), expected);
    }

    #[test]
    fn tags_start_a_new_game() {
        let text = [game("1. h8 i9"), game("1. a1 what"), game("1. b2")].concat();
        let bad = "game 2: line 11: move 2: \"what\" is not a move such as h8";
        assert_eq!(all_games(&text), ["h8 i9", bad, "b2"]);
    }
}
