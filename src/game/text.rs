//! Moves, and lists of them as people write them.

use std::fmt;

use super::{Error, Point};

/// One turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// A stone on this point.
    Stone(Point),
    /// No stone. Only move text and study files hold passes; the engine never makes one.
    Pass,
}

impl Move {
    /// The point of the stone, unless it is a pass.
    pub fn point(self) -> Option<Point> {
        match self {
            Self::Stone(point) => Some(point),
            Self::Pass => None,
        }
    }
}

impl From<Point> for Move {
    fn from(point: Point) -> Self {
        Self::Stone(point)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stone(point) => point.fmt(f),
            Self::Pass => f.pad("pass"),
        }
    }
}

/// Reads moves in either case, joined or separated, with or without move numbers such as `12.`.
pub(crate) fn parse_moves(text: &str) -> Result<Vec<Move>, Error> {
    let separates = |c: char| c.is_whitespace() || matches!(c, ',' | '_' | ';' | '\u{feff}');
    let mut moves = Vec::new();
    for word in text.split(separates) {
        let mut rest = without_number(word);
        while !rest.is_empty() {
            let (next, after) = split_move(rest).map_err(|error| error.at_move(moves.len() + 1))?;
            moves.push(next);
            rest = after;
        }
    }
    Ok(moves)
}

/// As [`parse_moves`], where a pass makes no sense.
pub(crate) fn parse_points(text: &str) -> Result<Vec<Point>, Error> {
    let point = |made: Move| made.point().ok_or_else(|| Error::unreadable("pass", "a point"));
    parse_moves(text)?.into_iter().map(point).collect()
}

/// Writes moves or points with `separator` between them.
pub(crate) fn join(items: impl IntoIterator<Item = impl fmt::Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

fn without_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.len() < word.len() && rest.starts_with('.') {
        rest.trim_start_matches('.')
    } else {
        word
    }
}

fn split_move(text: &str) -> Result<(Move, &str), Error> {
    if let Some((word, rest)) = text.split_at_checked(4)
        && word.eq_ignore_ascii_case("pass")
    {
        return Ok((Move::Pass, rest));
    }
    let end = text.char_indices().skip(1).find(|(_, c)| !c.is_ascii_digit());
    let (word, rest) = text.split_at(end.map_or(text.len(), |(at, _)| at));
    let point = word.parse().map_err(|_| Error::unreadable(text, "a move such as h8"))?;
    Ok((Move::Stone(point), rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_game_agree() {
        for text in ["h8i9j10", "H8 I9 J10", "h8,i9_j10\r\n", "\u{feff}1. h8 i9 2.j10"] {
            assert_eq!(join(parse_moves(text).unwrap(), " "), "h8 i9 j10", "{text}");
        }
        assert_eq!(join(parse_moves("h8passp4").unwrap(), " "), "h8 pass p4");
    }

    #[test]
    fn a_bad_move_is_named_with_its_number() {
        for (text, bad) in
            [("h8 i0", "i0"), ("h8 é9", "é9"), ("h8i", "i"), ("h8 77", "77"), ("h8 a999", "a999")]
        {
            let expected = format!("move 2: {bad:?} is not a move such as h8");
            assert_eq!(parse_moves(text).unwrap_err().to_string(), expected);
        }
    }
}
