//! Writing SGF.

use super::{REASONS, letters};
use crate::game::{Colour, Outcome};
use crate::record::{NodeId, Record};

/// A line is broken before the next node once it is this long.
const LINE: usize = 72;

/// The record as one SGF game that ends in a line break. Games may be appended to one another.
pub(crate) fn to_sgf(record: &Record) -> String {
    let mut writer = Writer { record, text: "(;".to_owned(), line_start: 0 };
    writer.root();
    writer.moves();
    writer.text + ")\n"
}

struct Writer<'a> {
    record: &'a Record,
    text: String,
    line_start: usize,
}

impl Writer<'_> {
    fn root(&mut self) {
        let record = self.record;
        let (width, height) = (record.size.width(), record.size.height());
        self.text.push_str("FF[4]GM[4]CA[UTF-8]");
        self.value(
            "SZ",
            &if width == height { width.to_string() } else { format!("{width}:{height}") },
        );
        if !record.rule_is_assumed {
            self.value("RU", record.rule.name());
        }
        for (name, colour) in [("PB", Colour::Black), ("PW", Colour::White)] {
            if !record.name(colour).is_empty() {
                self.value(name, record.name(colour));
            }
        }
        self.result();
        for (name, colour) in [("AB", Colour::Black), ("AW", Colour::White)] {
            let stones = record.setup.iter().filter(|stone| stone.1 == colour);
            for (index, &(point, _)) in stones.enumerate() {
                self.value(if index == 0 { name } else { "" }, &letters(point, record.size));
            }
        }
        if !record.setup.is_empty() || record.first_mover == Colour::White {
            self.value("PL", initial(record.first_mover));
        }
        self.notes(NodeId::ROOT);
    }

    fn result(&mut self) {
        let reason = self.record.reason();
        let mut mark = None;
        match self.record.result() {
            Some(Outcome::Win(winner)) => {
                mark = REASONS.iter().find(|known| known.0 == reason).map(|known| known.1);
                self.value("RE", &format!("{}+{}", initial(winner), String::from_iter(mark)));
            }
            Some(Outcome::Draw) => self.value("RE", "0"),
            None => {}
        }
        // This is where c-gomoku-cli puts the reason.
        if mark.is_none() && !reason.is_empty() {
            self.value("TE", reason);
        }
    }

    fn moves(&mut self) {
        let record = self.record;
        // For each open bracket, the variation that follows it and the colour that starts both.
        let mut forks = Vec::new();
        let mut next = record.first_child(NodeId::ROOT);
        let mut colour = record.first_mover;
        let mut is_variation = false;
        loop {
            while let Some(node) = next {
                let sibling = record.next_sibling(node);
                if is_variation || sibling.is_some() {
                    self.break_line();
                    self.text.push('(');
                    forks.push((sibling, colour));
                }
                self.node(node, colour);
                (next, colour, is_variation) = (record.first_child(node), !colour, false);
            }
            let Some(fork) = forks.pop() else { return };
            self.text.push(')');
            (next, colour, is_variation) = (fork.0, fork.1, true);
        }
    }

    fn node(&mut self, node: NodeId, colour: Colour) {
        if self.text.len() - self.line_start >= LINE {
            self.break_line();
        }
        self.text.push(';');
        let point = self.record.move_at(node).point();
        let value = point.map(|point| letters(point, self.record.size));
        self.value(initial(colour), &value.unwrap_or_default());
        self.notes(node);
    }

    fn notes(&mut self, node: NodeId) {
        // A name may appear only once in a node, with all its values after it.
        let mut properties: Vec<_> = self.record.properties(node).iter().collect();
        properties.sort_by_key(|property| &property.0);
        let mut previous = "";
        for (name, value) in properties {
            self.value(if name == previous { "" } else { name }, value);
            previous = name;
        }
        if !self.record.comment(node).is_empty() {
            self.value("C", self.record.comment(node));
        }
    }

    fn value(&mut self, name: &str, value: &str) {
        self.text.push_str(name);
        self.text.push('[');
        for c in value.chars().filter(|&c| !c.is_control() || matches!(c, '\n' | '\t')) {
            if matches!(c, ']' | '\\') {
                self.text.push('\\');
            }
            self.text.push(c);
        }
        self.text.push(']');
    }

    fn break_line(&mut self) {
        self.text.push('\n');
        self.line_start = self.text.len();
    }
}

fn initial(colour: Colour) -> &'static str {
    &colour.title()[..1]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;
    use crate::game::testing::{played, points};

    #[test]
    fn a_commented_tree_is_written_in_full() {
        let mut record = Record::from_position(&played(Rule::Renju, "h8 i9 pass"));
        record.set_name(Colour::White, "A [b] \\");
        record.set_result(Some(Outcome::Win(Colour::White)), "time");
        let first = record.main_line().next().unwrap();
        record.add_comment(first, "centre");
        record.add_line(first, points("a1 o15"));
        let expected = "(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[renju]PW[A [b\\] \\\\]RE[W+T]\
            ;B[hh]C[centre]\n(;W[ig];B[])\n(;W[ao];B[oa]))\n";
        assert_eq!(to_sgf(&record), expected);
    }
}
