//! Renju games in `.bdt`, one to a line: `event=[black,white,result,moves,fifth,swap,comment]`.
//! A move is two hexadecimal digits, its column and its row from 1 at the bottom left.

use super::draft::{BadMove, Draft};
use super::error::ReadError;
use super::overrides::Overrides;
use super::sgf::letters;
use super::text::Section;
use super::tree::NodeId;
use crate::game::{Colour, Move, Outcome, Point, Rule};

pub(super) fn is_bdt(file: Section) -> bool {
    split(file.first_line()).is_some_and(|(event, _)| !event.starts_with(['(', '#']))
}

/// Where each game starts.
pub(super) fn game_starts(file: Section) -> impl Iterator<Item = usize> {
    file.lines().map(move |(_, line)| file.offset_of(line))
}

pub(super) fn read(game: Section, overrides: Overrides) -> Result<Draft, ReadError> {
    let (line, text) = (game.line, game.first_line());
    let unreadable = |text, expected| ReadError::unreadable(line, text, expected);
    let (event, [black, white, result, moves, fifth, swap, comment]) =
        split(text).ok_or_else(|| unreadable(text, "a game such as Cup=[A,B,+,8899,,,]"))?;
    let mut draft = Draft::new(Some(Rule::Renju), None, overrides);
    let mut node = NodeId::ROOT;
    for pair in moves.as_bytes().chunks(2) {
        let digit = |at: usize| pair.get(at).and_then(|&byte| char::from(byte).to_digit(16));
        let made = match (digit(0), digit(1)) {
            (Some(0), Some(0)) => Ok(Move::Pass),
            (Some(x @ 1..), Some(y @ 1..)) => Ok(Point::new(x as u8 - 1, y as u8 - 1).into()),
            (Some(_), Some(_)) => Err(BadMove::OffBoard),
            _ => return Err(unreadable(moves, "moves in pairs of hexadecimal digits")),
        };
        node = draft.add(node, made, line);
    }

    let record = &mut draft.record;
    record.set_name(Colour::Black, black);
    record.set_name(Colour::White, white);
    let event = event.trim_matches([',', ' ']);
    if !event.is_empty() {
        record.add_property(NodeId::ROOT, "EV", event);
    }
    record.result = match result {
        "+" => Some(Outcome::Win(Colour::Black)),
        "-" => Some(Outcome::Win(Colour::White)),
        "=" => Some(Outcome::Draw),
        _ => None,
    };
    let rejected = rejected_fifth(fifth).filter(|&point| record.size.contains(point));
    if let Some(point) = rejected {
        record.add_property(NodeId::ROOT, "FA", letters(point, record.size));
    }
    let unknown = [
        ("Result", if record.result.is_none() { result } else { "" }),
        ("Other fifth move", if rejected.is_none() { fifth } else { "" }),
        ("Swap", swap),
    ];
    for (label, text) in unknown.into_iter().filter(|field| !field.1.is_empty()) {
        record.add_comment(NodeId::ROOT, &format!("{label}: {text}"));
    }
    record.add_comment(NodeId::ROOT, comment);
    Ok(draft)
}

/// The event and the seven fields, of which the last three may be missing.
fn split(line: &str) -> Option<(&str, [&str; 7])> {
    let (event, fields) = line.split_once("=[")?;
    let mut fields = fields.strip_suffix(']')?.splitn(7, ',').map(str::trim);
    let needed = fields.clone().count() >= 4;
    needed.then(|| (event, [(); 7].map(|()| fields.next().unwrap_or_default())))
}

/// This field alone is a letter and a number, and its letters skip `I`.
fn rejected_fifth(field: &str) -> Option<Point> {
    let point: Point = field.parse().ok()?;
    Some(Point::new(point.x() - u8::from(point.x() > b'i' - b'a'), point.y()))
}

#[cfg(test)]
mod tests {
    use crate::record::testing::{all_games, loaded};
    use crate::record::to_sgf;

    #[test]
    fn every_field_is_kept() {
        let record = loaded("1999,Cup=[Ann,Bo,-,8800f1,K9,R,close, at the end]").record;
        let expected = "RU[renju]PB[Ann]PW[Bo]RE[W+]EV[1999,Cup]FA[jg]\
                        C[Swap: R\nclose, at the end]\n;B[hh];W[];B[oo])\n";
        assert!(to_sgf(&record).ends_with(expected), "{}", to_sgf(&record));
    }

    #[test]
    fn a_bad_line_does_not_spoil_the_others() {
        let bad = "game 2: line 2: \"889\" is not moves in pairs of hexadecimal digits";
        assert_eq!(all_games(",=[,,,88,,,]\n=[,,,889]\n=[,,,11]"), ["h8", bad, "a1"]);
    }
}
