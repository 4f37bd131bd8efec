//! Lists of openings, one to a line.

use super::{ReadError, encoding, reading};
use crate::game::{Error, Move, Position, Rule, Size, parse_moves};

/// Reads one opening from each line: move text, or Gomocup's offsets from the centre.
/// Blank lines are skipped, and so is everything from a `#` on.
pub(crate) fn read_openings(
    bytes: &[u8],
    rule: Rule,
    size: Size,
) -> Result<Vec<Position>, ReadError> {
    reading::check_length(bytes)?;
    let text = encoding::decode(bytes);
    let read = |(number, line)| {
        parse_line(line, size)
            .and_then(|moves| Position::from_moves(rule, size, moves))
            .map_err(|error| ReadError::at_line(number, error))
    };
    lines(&text).map(read).collect()
}

/// The lines that hold more than a comment, without it, each with its number.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    encoding::lines(text)
        .map(|(number, line)| (number, line.split('#').next().unwrap_or(line).trim_end()))
        .filter(|(_, line)| !line.is_empty())
}

pub(super) fn parse_line(line: &str, size: Size) -> Result<Vec<Move>, Error> {
    if is_offsets(line) { parse_offsets(line, size) } else { parse_moves(line) }
}

/// Move text can start with a number too, but a full stop follows it.
pub(super) fn is_offsets(line: &str) -> bool {
    words(line).next().is_some_and(|word| word.parse::<i64>().is_ok())
        && words(line).nth(1).is_some()
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c == ',' || c == ';' || c.is_whitespace()).filter(|word| !word.is_empty())
}

fn parse_offsets(line: &str, size: Size) -> Result<Vec<Move>, Error> {
    let mut words = words(line);
    let mut moves = Vec::new();
    while let Some(dx) = words.next() {
        let dy = words.next().unwrap_or_default();
        let fault =
            |expected| Error::unreadable(&format!("{dx},{dy}"), expected).at_move(moves.len() + 1);
        let (Ok(x), Ok(y)) = (dx.parse(), dy.parse()) else {
            return Err(fault("a pair of offsets such as 1,-2"));
        };
        let point = size.offset(size.centre(), x, y).ok_or_else(|| fault("on the board"))?;
        moves.push(point.into());
    }
    Ok(moves)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::join;

    fn read(text: &str, side: u8) -> Result<Vec<String>, String> {
        let openings = read_openings(text.as_bytes(), Rule::Renju, Size::new(side, side).unwrap());
        let openings = openings.map_err(|error| error.to_string())?;
        Ok(openings.iter().map(|opening| join(opening.moves(), "")).collect())
    }

    #[test]
    fn offsets_and_move_text_mix() {
        let text = "# three openings\r\n0,0, 1,-1,2,1\r\n\r\nH8 i9 # even\r\n1. a1 b2\r\n";
        assert_eq!(read(text, 15).unwrap(), ["h8i7j9", "h8i9", "a1b2"]);
        assert_eq!(read("0,0, -10,9", 20).unwrap(), ["k11a20"]);
    }

    #[test]
    fn a_fault_has_its_line_and_move() {
        for (line, cause) in [
            ("0,0, 8,0", "\"8,0\" is not on the board"),
            ("0,0, 1", "\"1,\" is not a pair of offsets such as 1,-2"),
            ("h8h8", "h8 is occupied"),
        ] {
            assert_eq!(read(&format!("h8\n\n{line}"), 15), Err(format!("line 3: move 2: {cause}")));
        }
    }
}
