//! Whether one game file says all that another says, so that it may replace it.

use std::collections::HashSet;

use super::overrides::Overrides;
use super::reading::read;
use super::tree::{COMMENT, NodeId, Record};
use crate::game::Colour;

/// Whether `new`, which we wrote, holds every game, move, name, result, comment and property of
/// `old`, in whatever formats. In doubt it does not. Of `overrides`, only how to read text counts.
pub(crate) fn holds_all(new: &[u8], old: &[u8], overrides: Overrides) -> bool {
    let overrides = Overrides { rule: None, size: None, ..overrides };
    let (Ok(new), Ok(old)) = (read(new, Overrides::default()), read(old, overrides)) else {
        return false;
    };
    // Drafts, because the check against the rules drops what it finds illegal.
    new.count() >= old.count()
        && new.drafts(0).zip(old.drafts(0)).all(|pair| match pair {
            (Ok(new), Ok(old)) => !old.is_partial && holds_game(&new.record, &old.record),
            _ => false,
        })
}

fn holds_game(new: &Record, old: &Record) -> bool {
    let holds_text = |new: &str, old: &str| old.is_empty() || new == old;
    let setup: HashSet<_> = new.setup.iter().collect();
    (old.rule_is_assumed || (new.rule, new.rule_is_assumed) == (old.rule, false))
        && (new.size, new.first_mover) == (old.size, old.first_mover)
        && old.setup.iter().all(|stone| setup.contains(stone))
        && old.result.is_none_or(|result| new.result == Some(result))
        && holds_text(new.reason(), old.reason())
        && Colour::BOTH.iter().all(|&colour| holds_text(new.name(colour), old.name(colour)))
        && holds_tree(new, old)
}

/// Writers keep the order of variations, so each old one is sought after the one before it.
fn holds_tree(new: &Record, old: &Record) -> bool {
    let mut pending = vec![(NodeId::ROOT, NodeId::ROOT)];
    while let Some((new_node, old_node)) = pending.pop() {
        let held: HashSet<_> = facts(new, new_node).collect();
        if !facts(old, old_node).all(|fact| held.contains(&fact)) {
            return false;
        }
        let mut candidates = new.children(new_node);
        for child in old.children(old_node) {
            match candidates.find(|&found| new.move_at(found) == old.move_at(child)) {
                Some(found) => pending.push((found, child)),
                None => return false,
            }
        }
    }
    true
}

/// The properties of a node, and the lines of its comments.
fn facts(record: &Record, node: NodeId) -> impl Iterator<Item = (&str, &str)> {
    let comments = record.notes(node).filter(|note| note.0 == COMMENT);
    let lines = comments.flat_map(|(name, text)| text.lines().map(move |line| (name, line.trim())));
    record.properties(node).chain(lines.filter(|line| !line.1.is_empty()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn holds(new: &str, old: &str) -> bool {
        holds_all(new.as_bytes(), old.as_bytes(), Overrides::default())
    }

    #[test]
    fn more_holds_less_and_less_does_not_hold_more() {
        let less = "(;B[hh];W[ig])";
        assert!(holds(less, "h8 i9"));
        for more in [
            "(;B[hh];W[ig];B[aa])",
            "(;B[hh](;W[ig])(;W[aa]))",
            "(;B[hh];W[ig])(;B[aa])",
            "(;PB[A];B[hh];W[ig])",
            "(;RU[renju];B[hh];W[ig])",
            "(;RE[Void];B[hh];W[ig])",
            "(;RE[B+R];B[hh];W[ig])",
            "(;B[hh]C[note];W[ig])",
            "(;B[hh];W[ig];TR[aa])",
            "(;B[hh];W[ig];B[hh])",
            "h8 i9 # note",
        ] {
            assert!(holds(more, less) && !holds(less, more), "{more}");
        }
    }

    #[test]
    fn what_no_record_holds_is_never_held() {
        for text in
            ["Dear Bo,\n(;B[hh])", "(;B[hh]) Yours", "# mine\nh8", "(;B[hh](;W[aa])(;W[zz]))", "?"]
        {
            assert!(!holds(text, text), "{text}");
        }
    }
}
