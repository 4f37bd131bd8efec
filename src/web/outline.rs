//! The nodes of a record, variations included, as a flat list.

use std::str::Chars;

use super::files::Node;
use crate::game::{Move, Size};
use crate::record::{Record, to_sgf};

/// What a study holds in fields of its own.
const HEADER: [&str; 12] = ["FF", "GM", "CA", "SZ", "RU", "PB", "PW", "RE", "TE", "AB", "AW", "PL"];

/// A record shows its variations only as SGF, which is regular as we write it. `None` if there are
/// more than `most` moves.
pub(super) fn outline(record: &Record, size: Size, most: usize) -> Option<Vec<Node>> {
    let sgf = to_sgf(record);
    let (mut nodes, mut forks) = (Vec::<Node>::new(), Vec::new());
    let (mut current, mut name, mut is_after_value) = (0, String::new(), false);
    let mut chars = sgf.chars();
    while let Some(c) = chars.next() {
        match c {
            '(' => forks.push(current),
            ')' => current = forks.pop()?,
            ';' if nodes.len() > most => return None,
            ';' => {
                nodes.push(Node { parent: current, ..Node::default() });
                current = nodes.len() - 1;
            }
            '[' => {
                let (node, value) = (&mut nodes[current], value(&mut chars));
                is_after_value = true;
                match name.as_str() {
                    "B" | "W" => node.made = made(&value, size).to_string(),
                    "C" => node.comment = value,
                    name if current == 0 && HEADER.contains(&name) => {}
                    name => node.properties.push((name.to_owned(), value)),
                }
            }
            'A'..='Z' if std::mem::take(&mut is_after_value) => name = c.into(),
            'A'..='Z' => name.push(c),
            _ => {}
        }
    }
    Some(nodes)
}

fn value(chars: &mut Chars<'_>) -> String {
    let unescaped = || match chars.next()? {
        ']' => None,
        '\\' => chars.next(),
        c => Some(c),
    };
    std::iter::from_fn(unescaped).collect()
}

fn made(letters: &str, size: Size) -> Move {
    let [x, y] = letters.as_bytes()[..] else { return Move::Pass };
    let from_top = i64::from(size.height()) - 1 - i64::from(y - b'a');
    size.point(i64::from(x - b'a'), from_top).map_or(Move::Pass, Move::Stone)
}
