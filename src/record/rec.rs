//! The `.rec` of the early Gomocup: two names, then `x,y,ms` from 0, with no size and no result.

use super::draft::Draft;
use super::error::ReadError;
use super::overrides::Overrides;
use super::text::Section;
use super::tree::NodeId;
use crate::game::{Colour, Rule, Size};

pub(super) fn is_rec(file: Section) -> bool {
    let lines: Vec<&str> = file.lines().map(|(_, line)| line).take(3).collect();
    let is_name = |line: &str| !line.starts_with('#') && parse_move(line).is_none();
    matches!(lines[..], [black, white, first] if is_name(black) && is_name(white) && parse_move(first).is_some())
}

pub(super) fn read(file: Section, overrides: Overrides) -> Result<Draft, ReadError> {
    let mut draft = Draft::new(Some(Rule::Freestyle), Some(Size::new(20, 20)?), overrides);
    if overrides.rule.is_none() || overrides.size.is_none() {
        let (rule, size) = (draft.record.rule, draft.record.size);
        draft.remarks.push(format!("a .rec names no rule or size; it is read as {rule} on {size}"));
    }
    let mut lines = file.lines();
    for (colour, (_, name)) in Colour::BOTH.into_iter().zip(&mut lines) {
        draft.record.set_name(colour, name);
    }
    let mut node = NodeId::ROOT;
    for (number, line) in lines {
        let unreadable = || ReadError::unreadable(number, line, "a move such as 10,10,700");
        let [x, y, millis] = parse_move(line).ok_or_else(unreadable)?;
        node = draft.add(node, draft.stone_from_top(x, y), number);
        if millis > 0 {
            draft.record.add_comment(node, &format!("{millis}ms"));
        }
    }
    Ok(draft)
}

fn parse_move(line: &str) -> Option<[i64; 3]> {
    let mut fields = line.split(',').map(|field| field.trim().parse().ok());
    let made = [fields.next()??, fields.next()??, fields.next()??];
    fields.next().is_none().then_some(made)
}

#[cfg(test)]
mod tests {
    use crate::game::Colour;
    use crate::record::testing::{error, loaded, main_line};

    #[test]
    fn the_board_is_20_by_20_and_counted_from_0() {
        let game = loaded("One\nTwo\n0,0,5\n19,19,0\n10,9,40\n");
        assert_eq!(main_line(&game.record), "a20 t1 k11");
        assert_eq!(game.record.name(Colour::White), "Two");
        assert_eq!(
            game.remarks,
            ["a .rec names no rule or size; it is read as freestyle on 20x20"]
        );
        assert_eq!(error("A\nB\n1,1,0\n2,x"), "line 4: \"2,x\" is not a move such as 10,10,700");
    }
}
