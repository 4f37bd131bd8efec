//! The records of China's computer games contest, which is played with renju's fouls:
//! `{[C5][Black][White][result][date and place][event];B(H,8);W(H,9)}`.

use super::draft::Draft;
use super::error::ReadError;
use super::overrides::Overrides;
use super::text::Section;
use super::tree::NodeId;
use crate::game::{Colour, Move, Outcome, Point, Rule, after};

const START: &str = "{[C5]";

pub(super) fn is_c5(file: Section) -> bool {
    after(file.first_line(), START).is_some()
}

/// Where each game starts.
pub(super) fn game_starts(file: Section) -> impl Iterator<Item = usize> {
    let braces = file.text.match_indices('{').map(|(at, _)| at);
    braces.filter(move |&at| after(&file.text[at..], START).is_some())
}

pub(super) fn read(game: Section, overrides: Overrides) -> Result<Draft, ReadError> {
    let mut draft = Draft::new(Some(Rule::Renju), None, overrides);
    let mut rest = game.text[START.len()..].trim_start();
    let mut index = 0;
    while let Some((field, after)) = rest.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
        keep_field(&mut draft, index, field.trim());
        (rest, index) = (after.trim_start(), index + 1);
    }
    let mut line = game.line + game.text[..game.offset_of(rest)].matches('\n').count();
    let (moves, outside) = rest
        .split_once('}')
        .ok_or_else(|| ReadError::at_line(line, "the game has no closing `}`"))?;
    draft.is_partial |= !outside.trim().is_empty();
    let (mut node, mut to_move) = (NodeId::ROOT, Colour::Black);
    for item in moves.split([';', '；']) {
        let word = item.trim();
        line += item[..item.len() - item.trim_start().len()].matches('\n').count();
        if !word.is_empty() {
            let unreadable = || ReadError::unreadable(line, word, "a move such as B(H,8)");
            let (colour, point, mark) = parse_move(word).ok_or_else(unreadable)?;
            if colour != to_move {
                node = draft.add(node, Ok(Move::Pass), line);
            }
            (node, to_move) = (draft.add(node, Ok(point.into()), line), !colour);
            draft.record.add_comment(node, mark);
        }
        line += item.trim_start().matches('\n').count();
    }
    Ok(draft)
}

fn keep_field(draft: &mut Draft, index: usize, field: &str) {
    let record = &mut draft.record;
    let has = |words: [&str; 2]| words.iter().any(|word| field.contains(word));
    match index {
        _ if field.is_empty() => {}
        0 | 1 => record.set_name(Colour::BOTH[index], field),
        2 if has(["先手胜", "黑胜"]) => record.result = Some(Outcome::Win(Colour::Black)),
        2 if has(["后手胜", "白胜"]) => record.result = Some(Outcome::Win(Colour::White)),
        2 if has(["平局", "和棋"]) => record.result = Some(Outcome::Draw),
        4 => record.add_property(NodeId::ROOT, "EV", field),
        _ => record.add_comment(NodeId::ROOT, field),
    }
}

/// The colour, the point, and any mark after it.
fn parse_move(word: &str) -> Option<(Colour, Point, &str)> {
    let (colour, rest) = word.split_once(['(', '（'])?;
    let (point, mark) = rest.split_once([')', '）'])?;
    let (column, row) = point.split_once([',', '，'])?;
    let point = format!("{}{}", column.trim(), row.trim()).parse().ok()?;
    // A move here would be one whose `;` is missing.
    let is_mark = !mark.contains(['(', '（']);
    is_mark.then_some((colour.parse().ok()?, point, mark.trim()))
}

#[cfg(test)]
mod tests {
    use crate::game::{Colour, Outcome};
    use crate::record::testing::{all_games, error, loaded};

    #[test]
    fn names_result_and_moves_are_read() {
        let text = "{[C5][甲队][乙队][后手胜][2020-08-01 北京][全国计算机博弈大赛];B(H,8)MARK[1];\nW(A,15);}";
        for bytes in [text.as_bytes(), &encoding_rs::GBK.encode(text).0] {
            let record = loaded(bytes).record;
            assert_eq!(record.name(Colour::White), "乙队");
            assert_eq!(record.result, Some(Outcome::Win(Colour::White)));
        }
        assert_eq!(all_games(&format!("{text}\n{{[C5];B(O,1)}}")), ["h8 a15", "o1"]);
        assert_eq!(error("{[C5];\nB(H8)}"), "line 2: \"B(H8)\" is not a move such as B(H,8)");
    }
}
