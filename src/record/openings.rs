//! Lists of openings, one to a line.

use super::error::ReadError;
use super::link::{self, is_link};
use super::numbers::{self, is_numbers};
use super::overrides::{Numbers, Overrides};
use super::text::{self, Section};
use crate::game::{Colour, Error, Move, Position, Rule, Size, after, parse_moves};

const HEADING: &str = "# fivefold openings";

/// The first line of a list of openings, which names its rule and size.
pub(crate) fn openings_heading(rule: Rule, size: Size) -> String {
    format!("{HEADING} 1: {rule} {size}")
}

/// Legal openings under one rule and size. Only their moves are kept, so a long list stays small.
#[derive(Debug)]
pub(crate) struct OpeningList {
    pub rule: Rule,
    pub size: Size,
    /// What the user should know about how the list was read.
    pub remarks: Vec<String>,
    moves: Vec<Move>,
    ends: Vec<u32>,
}

impl OpeningList {
    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    /// The moves of the opening at `index`, counted from 0.
    pub(crate) fn moves(&self, index: usize) -> &[Move] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.moves[start as usize..self.ends[index] as usize]
    }

    pub(crate) fn positions(&self) -> impl Iterator<Item = Position> {
        (0..self.len()).map(|index| {
            let moves = self.moves(index).iter().copied();
            Position::from_moves(self.rule, self.size, moves).expect("each was played when read")
        })
    }
}

/// Reads one opening from each line: move text, a link, or Gomocup's offsets from the centre. Blank
/// lines and comments are skipped. The heading gives what `overrides` does not.
pub(crate) fn read_openings(bytes: &[u8], overrides: Overrides) -> Result<OpeningList, ReadError> {
    text::check_length(bytes)?;
    let text = text::decode(bytes, None, overrides).text;
    let file = Section::whole(&text);
    let (overrides, remark) = settle(file, overrides)?;
    let (rule, size) = (overrides.rule.unwrap_or_default(), overrides.size.unwrap_or_default());
    let remarks = remark.into_iter().map(str::to_owned).collect();
    let mut list = OpeningList { rule, size, remarks, moves: Vec::new(), ends: Vec::new() };
    for (number, line, _) in lines(file) {
        let position = if is_link(line) {
            linked_opening(line, overrides, rule, size)
        } else {
            let moves = parse_line(line, overrides);
            moves.and_then(|moves| Position::from_moves(rule, size, moves)).map_err(Into::into)
        };
        let position = position.map_err(|error| ReadError::at_line(number, error))?;
        list.moves.extend(position.moves());
        list.ends.push(list.moves.len() as u32);
    }
    Ok(list)
}

/// The position of a link, which must be one for a list of this `rule` and `size`.
fn linked_opening(
    line: &str,
    overrides: Overrides,
    rule: Rule,
    size: Size,
) -> Result<Position, ReadError> {
    let position = link::read(line, overrides)?.check()?.record.position()?;
    let (own_rule, own_size) = (position.rule(), position.size());
    if (own_rule, own_size) != (rule, size) {
        return Err(ReadError::new(format!(
            "the link is for {own_rule} on {own_size}, and the list for {rule} on {size}; \
             give --rule and --size"
        )));
    }
    if !position.setup().is_empty() || position.first_mover() != Colour::Black {
        return Err(ReadError::new("an opening is moves from Black's first, and no set-up stones"));
    }
    Ok(position)
}

pub(super) fn has_heading(file: Section) -> bool {
    heading(file).is_some()
}

/// What follows the words of the heading, however they are spaced.
fn heading(file: Section<'_>) -> Option<&str> {
    HEADING.split(' ').try_fold(file.first_line(), |rest, word| after(rest.trim_start(), word))
}

/// Completes `overrides` with what holds for the whole file: the rule and size of its heading, and
/// the meaning of its numbers, on which there may be a remark.
pub(super) fn settle(
    file: Section,
    mut overrides: Overrides,
) -> Result<(Overrides, Option<&'static str>), ReadError> {
    if let Some(heading) = heading(file) {
        let named = || {
            let mut words = heading.trim_start().strip_prefix("1:")?.split_whitespace();
            Some((words.next()?.parse().ok()?, words.next()?.parse().ok()?))
        };
        let (rule, size) = named().ok_or_else(|| {
            ReadError::new(format!(
                "its first line is not `{HEADING} 1: RULE SIZE`; a later version may have written it"
            ))
        })?;
        overrides.rule.get_or_insert(rule);
        overrides.size.get_or_insert(size);
    }
    if overrides.numbers.is_some() {
        return Ok((overrides, None));
    }
    let size = overrides.size.unwrap_or_default();
    let (numbers, remark) = numbers::reading(lines(file).map(|line| line.1), size);
    Ok((Overrides { numbers: Some(numbers), ..overrides }, remark))
}

/// The lines that hold more than a comment: the number, the moves and the comment of each.
pub(super) fn lines(file: Section<'_>) -> impl Iterator<Item = (usize, &str, &str)> + Clone {
    let parts = file.lines().map(|(number, line)| {
        let mark = if is_link(line) { " #" } else { "#" };
        let (moves, comment) = line.split_once(mark).unwrap_or((line, ""));
        (number, moves.trim_end(), comment)
    });
    parts.filter(|(_, moves, _)| !moves.is_empty())
}

pub(super) fn parse_line(line: &str, overrides: Overrides) -> Result<Vec<Move>, Error> {
    if is_numbers(line) {
        let reading = overrides.numbers.unwrap_or(Numbers::Offsets);
        numbers::parse(line, reading, overrides.size.unwrap_or_default())
    } else {
        parse_moves(line)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::join;

    fn read(text: &str, side: Option<u8>) -> Result<Vec<String>, String> {
        let size = side.map(|side| Size::new(side, side).unwrap());
        let list = read_openings(text.as_bytes(), Overrides { size, ..Overrides::default() });
        let list = list.map_err(|error| error.to_string())?;
        Ok(list.positions().map(|opening| join(opening.moves(), "")).collect())
    }

    #[test]
    fn offsets_and_move_text_mix() {
        let text = "# three openings\r\n0,0, 1,-1,2,1\r\n\r\nH8 i9 # even\r\n1. a1 b2\r\n";
        assert_eq!(read(text, None).unwrap(), ["h8i7j9", "h8i9", "a1b2"]);
        assert_eq!(read("0,0, -10,9", Some(20)).unwrap(), ["k11a20"]);
    }

    #[test]
    fn the_heading_is_heeded_and_the_user_outranks_it() {
        let text = "#Fivefold\u{a0}openings  1: renju 20x20\n0,0, -1,0";
        assert_eq!(read_openings(text.as_bytes(), Overrides::default()).unwrap().rule, Rule::Renju);
        assert_eq!(read(text, None).unwrap(), ["k11j11"]);
        assert_eq!(read(text, Some(15)).unwrap(), ["h8g8"]);
        assert!(read("# fivefold openings 2: x\nh8", None).unwrap_err().contains("later version"));
    }

    #[test]
    fn a_link_is_an_opening_if_it_fits_the_list() {
        let text = "gomocalc.com/#/h8i9 # mine\nhttp://localhost/#v=1&moves=h8h9j7&ply=2";
        assert_eq!(read(text, None).unwrap(), ["h8i9", "h8h9"]);
        let refusal = |fields| read(&format!("http://localhost/#v=1&{fields}"), None).unwrap_err();
        assert!(refusal("rule=renju&moves=h8").starts_with("line 1: the link is for renju"));
        assert!(refusal("black=a1&moves=h8").contains("no set-up stones"));
    }

    #[test]
    fn an_error_has_its_line_and_move() {
        for (line, cause) in [
            ("0,0, -8,0", "\"-8,0\" is not on the board"),
            ("0,0, 1", "\"1,\" is not a pair of numbers such as 1,-2"),
            ("h8h8", "h8 is occupied"),
        ] {
            let expected = Err(format!("line 3: move 2: {cause}"));
            assert_eq!(read(&format!("h8\n\n{line}"), None), expected);
        }
    }
}
