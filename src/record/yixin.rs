//! Yixin-Board's `.sav` and `.pos`.

use super::draft::Draft;
use super::error::ReadError;
use super::overrides::Overrides;
use super::text::Section;
use super::tree::NodeId;
use crate::game::{Move, Point, Size, join};

/// Column -1 and row -1.
const PASS: u8 = 240;

pub(super) fn is_sav(file: Section) -> bool {
    file.first_line().parse::<i64>().is_ok()
}

pub(super) fn read_sav(file: Section, overrides: Overrides) -> Result<Draft, ReadError> {
    let mut lines = file.lines();
    let mut header = |expected| {
        let cut_short = || ReadError::new(format!("the file ends before {expected}"));
        let (number, line) = lines.next().ok_or_else(cut_short)?;
        let value = line.parse::<i64>().map_err(|_| ReadError::unreadable(number, line, expected));
        value.map(|value| (number, value))
    };
    let ((size_line, height), (_, width)) = (header("the height")?, header("the width")?);
    let (count_line, promised) = header("the number of moves")?;
    let size =
        Size::checked(width, height).map_err(|error| ReadError::at_line(size_line, error))?;
    let mut draft = Draft::new(None, Some(size), overrides);
    let (mut node, mut count) = (NodeId::ROOT, 0);
    for (number, line) in lines {
        let mut fields = line.split_whitespace().map(str::parse);
        let (Some(Ok(row)), Some(Ok(column)), None) = (fields.next(), fields.next(), fields.next())
        else {
            return Err(ReadError::unreadable(number, line, "a row and a column such as 7 7"));
        };
        node = draft.add(node, draft.stone_from_top(column, row), number);
        count += 1;
    }
    if count != promised {
        let cause = format!("the number of moves is given as {promised}, but is {count}");
        return Err(ReadError::at_line(count_line, cause));
    }
    Ok(draft)
}

pub(super) fn write_sav(size: Size, moves: &[Point]) -> String {
    let (height, width) = (size.height(), size.width());
    let lines = moves.iter().map(|point| format!("{} {}\n", height - 1 - point.y(), point.x()));
    format!("{height}\n{width}\n{}\n{}", moves.len(), join(lines, ""))
}

/// Whether the first byte counts the rest, which are points and not plain text.
pub(super) fn is_pos(bytes: &[u8]) -> bool {
    let Some((&count, points)) = bytes.split_first() else { return false };
    let is_text = |byte: &u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    let repeats = || (0..points.len()).any(|at| points[..at].contains(&points[at]));
    usize::from(count) == points.len() && !(repeats() && bytes.iter().all(is_text))
}

pub(super) fn read_pos(bytes: &[u8], overrides: Overrides) -> Draft {
    let mut draft = Draft::new(None, None, overrides);
    let mut node = NodeId::ROOT;
    for &byte in &bytes[1..] {
        let stone = draft.stone_from_top((byte / 15).into(), (byte % 15).into());
        node = draft.add(node, if byte == PASS { Ok(Move::Pass) } else { stone }, 0);
    }
    draft
}

#[cfg(test)]
mod tests {
    use crate::record::testing::{error, moves};

    #[test]
    fn the_height_comes_first() {
        assert_eq!(moves("10\n20\n2\n0 19\n9 0\n"), "t10 a1");
    }

    #[test]
    fn a_pos_can_hold_a_pass() {
        assert_eq!(moves([4, 112, 0, 240, 224]), "h8 a15 pass o1");
    }

    #[test]
    fn a_fault_has_its_place() {
        assert_eq!(
            error("15\n15\n2\n7 7\n"),
            "line 3: the number of moves is given as 2, but is 1"
        );
        assert_eq!(error("15\n15\n1\n7 15\n"), "line 4: move 1: the point is off the board");
        assert_eq!(error("15\n15\n"), "the file ends before the number of moves");
        assert_eq!(error([2, 112, 112]), "move 2: h8 is occupied");
    }
}
