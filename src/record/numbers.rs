//! Moves written as pairs of numbers: offsets from the centre, or the protocol's points.

use super::overrides::Numbers;
use crate::game::{Error, Move, Size};

fn words(line: &str) -> impl Iterator<Item = &str> {
    let separates = |c: char| c.is_whitespace() || ",;()[]\"，".contains(c);
    line.split(separates).filter(|word| !word.is_empty())
}

fn number(word: &str) -> Option<i64> {
    word.replace(['\u{2212}', '\u{2013}'], "-").parse().ok()
}

/// Move text can start with a number too, but no second one follows it.
pub(super) fn is_numbers(line: &str) -> bool {
    words(line).take(2).filter_map(number).count() == 2
}

/// How to read the lines of numbers in a file, and a remark if they could be read the other way.
pub(super) fn reading<'a>(
    lines: impl Iterator<Item = &'a str> + Clone,
    size: Size,
) -> (Numbers, Option<&'static str>) {
    let mut lines = lines.filter(|line| is_numbers(line)).peekable();
    if lines.peek().is_none()
        || lines.clone().flat_map(words).filter_map(number).any(i64::is_negative)
    {
        return (Numbers::Offsets, None);
    }
    let fit = |numbers| lines.clone().all(|line| parse(line, numbers, size).is_ok());
    if !fit(Numbers::Offsets) && fit(Numbers::Points) {
        let remark = "the numbers are read as x,y from 0, because as offsets they leave the board";
        return (Numbers::Points, Some(remark));
    }
    let remark = "the numbers are read as offsets from the centre; \
                  --numbers points reads them as x,y from 0";
    (Numbers::Offsets, Some(remark))
}

pub(super) fn parse(line: &str, numbers: Numbers, size: Size) -> Result<Vec<Move>, Error> {
    let mut words = words(line);
    let mut moves = Vec::new();
    while let Some(first) = words.next() {
        let second = words.next().unwrap_or_default();
        let error = |expected| {
            Error::unreadable(&format!("{first},{second}"), expected).at_move(moves.len() + 1)
        };
        let (Some(x), Some(y)) = (number(first), number(second)) else {
            return Err(error("a pair of numbers such as 1,-2"));
        };
        let point = match numbers {
            Numbers::Offsets => size.offset(size.centre(), x, y),
            Numbers::Points => size.point(x, y),
        };
        moves.push(point.ok_or_else(|| error("on the board"))?.into());
    }
    Ok(moves)
}
