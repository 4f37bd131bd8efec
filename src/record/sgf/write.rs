//! Writing SGF, as `FF[4]` defines it.

use std::collections::BTreeMap;
use std::mem;

use super::values::{REASON, initial, is_game_info, is_single, letters, parse_rule, result_value};
use crate::game::Colour;
use crate::record::tree::{COMMENT, MOVE_NODE, NEW_NODE, NodeId, Record};

/// A line is broken before the next node once it is this long.
const LINE: usize = 72;

/// The record as one SGF game that ends in a line break. Games may be appended to one another.
pub(crate) fn to_sgf(record: &Record) -> String {
    let mut writer = Writer {
        record,
        text: "(;".to_owned(),
        line_start: 0,
        properties: BTreeMap::new(),
        comment: String::new(),
    };
    writer.root();
    writer.moves();
    writer.text + ")\n"
}

struct Writer<'a> {
    record: &'a Record,
    text: String,
    line_start: usize,
    /// The written values of the present node, which wait because a name may appear only once.
    properties: BTreeMap<&'a str, String>,
    comment: String,
}

impl<'a> Writer<'a> {
    fn root(&mut self) {
        let record = self.record;
        let (width, height) = (record.size.width(), record.size.height());
        self.text.push_str("FF[4]GM[4]CA[UTF-8]");
        let size = if width == height { width.to_string() } else { format!("{width}:{height}") };
        self.value("SZ", &size);
        self.rule();
        let (result, reason) = result_value(record.result(), record.reason());
        let [black, white] = Colour::BOTH.map(|colour| record.name(colour));
        for (name, value) in [("PB", black), ("PW", white), ("RE", &result), (REASON, reason)] {
            if !value.is_empty() {
                self.value(name, value);
            }
        }
        for (name, colour) in [("AB", Colour::Black), ("AW", Colour::White)] {
            let stones = record.setup.iter().filter(|stone| stone.1 == colour);
            for (index, &(point, _)) in stones.enumerate() {
                self.value(if index == 0 { name } else { "" }, &letters(point, record.size));
            }
        }
        if !record.setup.is_empty() || record.first_mover == Colour::White {
            self.value("PL", initial(record.first_mover));
        }
        let (notes, is_info) =
            (record.notes(NodeId::ROOT), |note: &(&str, &str)| is_game_info(note.0));
        let info = notes.clone().filter(is_info).filter(|note| note.0 != "RU");
        self.notes(info.chain(notes.filter(|note| !is_info(note))));
    }

    /// The file's own words for the rule stay, as long as they lead to this rule.
    fn rule(&mut self) {
        let record = self.record;
        match record.property(NodeId::ROOT, "RU").map(|words| words.replace(is_left_out, "")) {
            Some(words) if parse_rule(&words).unwrap_or_default() == record.rule => {
                self.value("RU", &words);
            }
            None if record.rule_is_assumed => {}
            words => {
                self.value("RU", record.rule.name());
                self.comment.extend(words.map(|words| format!("RU: {words}")));
            }
        }
    }

    fn moves(&mut self) {
        let record = self.record;
        // For each open bracket, the variation that follows it and the colour that starts both.
        let mut forks = Vec::new();
        let mut next = record.first_child(NodeId::ROOT);
        let mut colour = record.first_mover;
        let mut is_variation = self.end_main_line(NodeId::ROOT);
        loop {
            while let Some(node) = next {
                let sibling = record.next_sibling(node);
                if is_variation || sibling.is_some() {
                    self.break_line();
                    self.text.push('(');
                    forks.push((sibling, colour));
                }
                self.node(node, colour);
                (next, colour) = (record.first_child(node), !colour);
                is_variation = self.end_main_line(node);
            }
            let Some(fork) = forks.pop() else { return };
            self.text.push(')');
            (next, colour, is_variation) = (fork.0, fork.1, true);
        }
    }

    /// Where only variations follow the main line, an empty one goes before them.
    fn end_main_line(&mut self, node: NodeId) -> bool {
        let ends = self.record.main_end == Some(node) && self.record.first_child(node).is_some();
        if ends {
            self.text.push_str("(;)");
        }
        ends
    }

    fn node(&mut self, node: NodeId, colour: Colour) {
        if self.text.len() - self.line_start >= LINE {
            self.break_line();
        }
        let notes = self.record.notes(node);
        let before = notes.clone().position(|note| note.0 == MOVE_NODE);
        self.notes(notes.clone().take(before.unwrap_or(0)));
        self.text.push(';');
        let point = self.record.move_at(node).point();
        let value = point.map(|point| letters(point, self.record.size));
        self.value(initial(colour), &value.unwrap_or_default());
        self.notes(notes.skip(before.map_or(0, |before| before + 1)));
    }

    fn notes(&mut self, notes: impl Iterator<Item = (&'a str, &'a str)>) {
        for (name, value) in notes {
            if name == NEW_NODE || is_single(name) && self.properties.contains_key(name) {
                self.end_node();
                self.text.push(';');
            }
            match name {
                NEW_NODE => {}
                COMMENT if self.comment.is_empty() => self.comment.push_str(value),
                COMMENT => self.comment.extend(["\n", value]),
                _ => push_value(self.properties.entry(name).or_default(), name, value),
            }
        }
        self.end_node();
    }

    fn end_node(&mut self) {
        for (name, values) in mem::take(&mut self.properties) {
            self.text.extend([name, &values]);
        }
        if !self.comment.is_empty() {
            let comment = mem::take(&mut self.comment);
            self.value(COMMENT, &comment);
        }
    }

    fn value(&mut self, name: &str, value: &str) {
        self.text.push_str(name);
        push_value(&mut self.text, name, value);
    }

    fn break_line(&mut self) {
        self.text.push('\n');
        self.line_start = self.text.len();
    }
}

fn is_left_out(c: char) -> bool {
    c.is_control() && !matches!(c, '\n' | '\t')
}

fn push_value(text: &mut String, name: &str, value: &str) {
    // In a value of two parts, only the colon between them is bare.
    let between = value.find(':').filter(|_| matches!(name, "LB" | "FG"));
    text.push('[');
    for (at, c) in value.char_indices().filter(|&(_, c)| !is_left_out(c)) {
        if matches!(c, ']' | '\\') || c == ':' && between.is_some_and(|between| at > between) {
            text.push('\\');
        }
        text.push(c);
    }
    text.push(']');
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::{played, points};
    use crate::game::{Outcome, Rule};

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
