//! Reading SGF.

use std::collections::{BTreeMap, HashSet};
use std::mem;

use super::implied;
use super::syntax::{Node, Property, Scanner, Token};
use super::values::{REASON, is_game_info, parse_result, parse_rule, split_date};
use crate::game::{Colour, Move, Point, Rule, Size};
use crate::record::draft::{BadMove, Draft};
use crate::record::error::ReadError;
use crate::record::overrides::Overrides;
use crate::record::text::Section;
use crate::record::tree::{MOVE_NODE, NEW_NODE, NodeId};

pub(in crate::record) fn read(game: Section, overrides: Overrides) -> Result<Draft, ReadError> {
    let mut scanner = Scanner::new(game);
    scanner.next_token()?;
    let mut token = scanner.next_token()?;
    let root = if let Token::Node(root) = token { Some(root) } else { None };
    let mut builder = Builder::new(root, game.text.len(), overrides)?;
    let mut forks = Vec::new();
    loop {
        match token {
            Token::Open => {
                builder.end_waiting();
                forks.push(builder.cursor);
                builder.is_at_fork = true;
            }
            Token::Close => {
                builder.end_variation();
                let Some(fork) = forks.pop() else { break };
                builder.cursor = fork;
            }
            Token::Node(node) => builder.node(node, forks.is_empty())?,
        }
        token = scanner.next_token()?;
    }
    if scanner.peek() == Some(';') {
        return Err(ReadError::at_line(scanner.line, "moves follow the game's closing `)`"));
    }
    builder.draft.is_partial |= scanner.peek().is_some();
    Ok(builder.finish())
}

/// A node, with the colour that moves after it. At the root that is still open.
#[derive(Clone, Copy)]
struct Cursor {
    node: NodeId,
    to_move: Option<Colour>,
}

struct Builder<'a> {
    draft: Draft,
    cursor: Cursor,
    setup: BTreeMap<Point, Colour>,
    /// How many more stones may be set up. A rectangle names hundreds in a few bytes.
    setup_room: usize,
    first_mover: Option<Colour>,
    has_added_passes: bool,
    nodes_read: usize,
    /// The names of the game information that has been found.
    game_info: HashSet<String>,
    /// Whether a variation has begun and has no move yet, and its nodes until then.
    is_at_fork: bool,
    waiting: Vec<Node<'a>>,
}

impl<'a> Builder<'a> {
    fn new(root: Option<Node>, length: usize, overrides: Overrides) -> Result<Self, ReadError> {
        let find = |name| {
            root?.properties().find(|found| found.name == name && !found.value().trim().is_empty())
        };
        let size = find("SZ").filter(|_| overrides.size.is_none()).map(|size| {
            let parsed = size.value().replace(':', "x").parse::<Size>();
            parsed.map_err(|error| ReadError::at_line(size.line, error))
        });
        let named = find("RU").map(|rule| rule.value());
        let mut draft =
            Draft::new(named.as_deref().and_then(parse_rule), size.transpose()?, overrides);
        if let Some(named) = named.filter(|_| draft.record.rule_is_assumed) {
            let (shown, rule): (String, _) = (named.chars().take(24).collect(), draft.record.rule);
            draft.remarks.push(format!(
                "the rule {shown:?} is not understood, so it is taken as {rule}; --rule gives another"
            ));
        }
        Ok(Self {
            draft,
            cursor: Cursor { node: NodeId::ROOT, to_move: None },
            setup: BTreeMap::new(),
            setup_room: length / 4 + 2000,
            first_mover: None,
            has_added_passes: false,
            nodes_read: 0,
            game_info: HashSet::new(),
            is_at_fork: false,
            waiting: Vec::new(),
        })
    }

    /// Takes in a node. One without a move goes with the move before it or, at the start of a
    /// variation, with the move after it.
    fn node(&mut self, node: Node<'a>, is_trunk: bool) -> Result<(), ReadError> {
        let (before, is_first) = (self.cursor.node, self.nodes_read == 0 && is_trunk);
        let is_start = is_trunk && before == NodeId::ROOT;
        self.nodes_read += 1;
        for property in node.properties() {
            match &*property.name {
                "AB" | "AW" | "AE" => self.set_up(&property, is_start)?,
                "PL" if is_start => {
                    self.first_mover = self.first_mover.or(property.value().parse().ok());
                }
                _ => {}
            }
        }
        for property in node.properties().filter(|found| matches!(&*found.name, "B" | "W")) {
            self.play(property.name.parse()?, self.parse_move(&property)?, property.line);
        }
        if self.cursor.node != before {
            if self.end_waiting() {
                self.draft.record.add_property(self.cursor.node, MOVE_NODE, "");
            }
            self.keep(node, false);
        } else if self.is_at_fork {
            self.waiting.extend(node.properties().next().map(|_| node));
        } else {
            self.keep(node, !is_first);
        }
        Ok(())
    }

    /// Gives the waiting nodes to the present one, and says whether there were any.
    fn end_waiting(&mut self) -> bool {
        self.is_at_fork = false;
        let waiting = mem::take(&mut self.waiting);
        for &node in &waiting {
            self.keep(node, true);
        }
        !waiting.is_empty()
    }

    /// The first variation to end is the main line, even if it is empty.
    fn end_variation(&mut self) {
        self.end_waiting();
        self.draft.record.main_end.get_or_insert(self.cursor.node);
    }

    fn set_up(&mut self, property: &Property, is_start: bool) -> Result<(), ReadError> {
        let points = self.points(property)?;
        self.setup_room = self.setup_room.checked_sub(points.len()).ok_or_else(|| {
            ReadError::at_line(property.line, "the game sets up far more stones than a board holds")
        })?;
        for point in points {
            match (property.name[1..].parse().ok(), is_start) {
                (Some(colour), true) => _ = self.setup.insert(point, colour),
                (None, true) => _ = self.setup.remove(&point),
                (Some(colour), false) => self.play(colour, Ok(point.into()), property.line),
                (None, false) => {
                    let removal = Err(BadMove::Removal);
                    self.cursor.node = self.draft.add(self.cursor.node, removal, property.line);
                }
            }
        }
        Ok(())
    }

    /// Adds a move, after a pass if it is the other colour's turn.
    fn play(&mut self, colour: Colour, made: Result<Move, BadMove>, line: usize) {
        // Who really moves first outranks `PL`.
        if self.draft.record.first_child(NodeId::ROOT).is_none() {
            self.first_mover = Some(colour);
        }
        let mut node = self.cursor.node;
        if self.cursor.to_move.or(self.first_mover) != Some(colour) {
            node = self.draft.add(node, Ok(Move::Pass), line);
            self.has_added_passes = true;
        }
        self.cursor = Cursor { node: self.draft.add(node, made, line), to_move: Some(!colour) };
    }

    /// Keeps what a node says besides its stones. With `is_apart` it stays a node of its own.
    fn keep(&mut self, node: Node, mut is_apart: bool) {
        let at = self.cursor.node;
        for property in node.properties() {
            let value = property.value();
            let name = match &*property.name {
                "B" | "W" | "AB" | "AW" | "AE" | "PL" | "FF" | "GM" | "CA" | "AP" | "SZ" => {
                    continue;
                }
                // c-gomoku-cli and Fivefold 0.1 put the reason for the result here.
                "TE" if at == NodeId::ROOT && !matches!(value.trim(), "1" | "2") => REASON,
                // Both name renju's rejected fifth moves, but a digit is not allowed in a name.
                "5A" => "FA",
                name => name,
            };
            let is_info = is_game_info(name);
            if value.trim().is_empty() && (is_info || name == "C")
                || is_info && self.keep_game_info(name, value.trim())
            {
                continue;
            }
            let record = &mut self.draft.record;
            if mem::take(&mut is_apart) {
                record.add_property(at, NEW_NODE, "");
            }
            if is_info || name.contains(|c: char| c.is_ascii_digit()) {
                record.add_comment(at, &format!("{name}: {value}"));
            } else {
                record.add_property(at, name, value);
            }
        }
    }

    /// The first value on the main line is the game's. Any other is turned down.
    fn keep_game_info(&mut self, name: &str, value: &str) -> bool {
        let record = &mut self.draft.record;
        if record.main_end.is_some() || !self.game_info.insert(name.to_owned()) {
            return false;
        }
        match name {
            "PB" => record.set_name(Colour::Black, value),
            "PW" => record.set_name(Colour::White, value),
            "RU" if value.parse::<Rule>().is_ok() => {}
            "RE" => {
                let (result, reason) = parse_result(value);
                let reason = if record.reason().is_empty() { reason } else { record.reason() };
                record.set_result(result, reason.to_owned());
            }
            "DT" => {
                let (date, time) = split_date(value).unwrap_or((value.to_owned(), ""));
                record.add_property(NodeId::ROOT, name, date);
                if !time.is_empty() {
                    record.add_comment(NodeId::ROOT, &format!("Time: {time}"));
                }
            }
            REASON => record.set_result(record.result, value),
            _ => record.add_property(NodeId::ROOT, name, value),
        }
        true
    }

    fn finish(mut self) -> Draft {
        let blacks = self.setup.values().filter(|&&colour| colour == Colour::Black).count();
        let by_count = if 2 * blacks > self.setup.len() { Colour::White } else { Colour::Black };
        let record = &mut self.draft.record;
        record.first_mover = self.first_mover.unwrap_or(by_count);
        record.setup = self.setup.into_iter().collect();
        record.main_end = record.main_end.filter(|&end| record.first_child(end).is_some());
        if record.procedure().is_none()
            && record.setup.is_empty()
            && let Some(procedure) = implied::procedure(record)
        {
            record.set_procedure(&procedure);
        }
        if self.has_added_passes {
            self.draft.remarks.push("a pass is added where one colour plays twice running".into());
        }
        self.draft
    }

    fn parse_move(&self, property: &Property) -> Result<Result<Move, BadMove>, ReadError> {
        let value = property.value();
        if value.trim().is_empty() {
            return Ok(Ok(Move::Pass));
        }
        let (column, row) = coordinates(&value, property.line)?;
        let stone = self.draft.stone_from_top(column, row);
        Ok(if stone.is_err() && (column, row) == (19, 19) { Ok(Move::Pass) } else { stone })
    }

    /// A point, or the rectangle between two.
    fn points(&self, property: &Property) -> Result<Vec<Point>, ReadError> {
        let (value, line) = (&*property.value(), property.line);
        if value.trim().is_empty() {
            return Ok(Vec::new());
        }
        let (from, to) = value.split_once(':').unwrap_or((value, value));
        let (from, to) = (coordinates(from, line)?, coordinates(to, line)?);
        let span = |a: i64, b: i64| a.min(b)..=a.max(b);
        span(from.0, to.0)
            .flat_map(|column| span(from.1, to.1).map(move |row| (column, row)))
            .map(|(column, row)| self.draft.stone_from_top(column, row).ok()?.point())
            .collect::<Option<_>>()
            .ok_or_else(|| ReadError::unreadable(line, value, "on the board"))
    }
}

fn coordinates(text: &str, line: usize) -> Result<(i64, i64), ReadError> {
    match text.trim().to_ascii_lowercase().as_bytes() {
        &[column @ b'a'..=b'z', row @ b'a'..=b'z'] => {
            Ok(((column - b'a').into(), (row - b'a').into()))
        }
        _ => Err(ReadError::unreadable(line, text, "a point such as hh")),
    }
}

#[cfg(test)]
mod tests {
    use crate::game::Colour::{Black, White};
    use crate::record::testing::{all_games, error, loaded, main_line, moves};
    use crate::record::to_sgf;

    /// What is written back, after the properties that every game has.
    fn rewritten(text: &str) -> String {
        let written = to_sgf(&loaded(text).record);
        assert_eq!(to_sgf(&loaded(&written).record), written);
        written.replace('\n', "").replace("FF[4]GM[4]CA[UTF-8]SZ[15]", "").replace(";;", ";")
    }

    #[test]
    fn set_up_stones_may_leave_either_side_to_move() {
        for (text, stones, to_move) in [
            ("(;AW[hh][ih][jh]PL[W])", 3, White),
            ("(;AW[hh:jh])", 3, Black),
            ("(;SZ[15];AB[aa:bb]AW[cc];AE[aa])", 4, White),
            ("(;AB[aa]PL[B];W[bb])", 2, Black),
        ] {
            let position = loaded(text).record.position().unwrap();
            let found = (position.stones().count(), position.to_move());
            assert_eq!(found, (stones, to_move), "{text}");
        }
    }

    #[test]
    fn passes_are_read_and_added() {
        assert_eq!(moves("(;B[hh];W[tt];B[];W[aa];)"), "h8 pass pass a15");
        assert_eq!(moves("(;B[tt]SZ[20:21])"), "t2");
        assert_eq!(moves("(;B[hh];B[ih];AW[aa][bb])"), "h8 pass i8 a15 pass b14");
    }

    #[test]
    fn valid_sgf_is_written_back_as_it_was() {
        for text in [
            "(;B[hh])",
            "(;RE[Void];B[hh]TE[1])",
            "(;RE[0]XR[agreement];B[hh]N[one];N[two]C[more];W[ig])",
            "(;RU[Soosõrv-8]XA[1:h8]XO[soosorv];B[hh]LB[aa:a\\:b])",
            "(;RU[Japanese];B[hh](;N[one];W[ig]C[a])(;N[two];W[aa]))",
            "(;B[hh](;)(;W[ig]))",
        ] {
            assert_eq!(rewritten(text), text);
        }
    }

    #[test]
    fn the_rest_is_made_valid() {
        for (text, valid) in [
            ("Hi (see below):\n(;C[a \\] b\\\nc];B[hh])", "(;C[a \\] bc];B[hh])"),
            ("(;B[hh]LB[aa:1]5A[bb]LB[cc:2])", "(;B[hh]FA[bb]LB[aa:1][cc:2])"),
            ("(;RU[ren\x0bju];B[hh])", "(;RU[standard]C[RU: renju];B[hh])"),
            ("(;B[hh]N[one]N[two])", "(;B[hh]N[one];N[two])"),
            ("(;RE[W+1]TE[five in a row];B[hh])", "(;RE[W+]XR[five in a row];B[hh])"),
            ("(;B[hh];W[ig]PB[A]DT[2020])", "(;PB[A]DT[2020];B[hh];W[ig])"),
            ("(;DT[2026.1.31 12:00:00];B[hh])", "(;DT[2026-01-31]C[Time: 12:00:00];B[hh])"),
            ("(;RE[B+R](;B[hh])(;B[aa]RE[W+R]))", "(;RE[B+R](;B[hh])(;B[aa]C[RE: W+R]))"),
        ] {
            assert_eq!(rewritten(text), valid);
        }
    }

    #[test]
    fn a_rule_that_is_not_understood_gets_a_remark() {
        let remarks = loaded("(;RU[Connect6];B[hh])").remarks;
        assert!(remarks[0].starts_with("the rule \"Connect6\" is not understood"));
    }

    #[test]
    fn an_empty_first_variation_ends_the_main_line() {
        let game = loaded("(;B[hh](;)(;W[ig];B[hh]))");
        assert_eq!(main_line(&game.record), "h8");
        assert!(game.remarks[0].starts_with("branches left out"));
    }

    #[test]
    fn a_bad_game_does_not_spoil_the_others() {
        let expected = [
            "h8",
            "game 2: line 2: \"h8\" is not a point such as hh",
            "game 3: line 3: \"?)\" is not a property such as B[hh]",
            "a15",
            "game 5: line 5: the file ends before the closing `)`",
        ];
        let text = "(;B[hh])\n(;B[h8](;W[aa])(;W[bb]))\n(;B[aa]?)\n(;B[aa])\n(;B[hh]";
        assert_eq!(all_games(text), expected);
    }

    #[test]
    fn an_error_has_its_line() {
        let bad_size = "line 2: each side of the board must have from 5 to 22 points";
        assert_eq!(error("(;\nSZ[30])"), bad_size);
        assert_eq!(error("(;B[hh]\nC[open)"), "line 2: a value has no closing `]`");
        assert_eq!(error("(;B[hh]);W[aa])"), "line 1: moves follow the game's closing `)`");
        assert_eq!(error("(;B[hh];W)"), "line 1: \"W)\" is not a property such as B[hh]");
    }

    #[test]
    fn depth_needs_no_stack_and_has_a_limit() {
        let deep = |pairs| "(;B[](;W[]".repeat(pairs) + &"))".repeat(pairs);
        let record = loaded(deep(50_000)).record;
        assert_eq!(loaded(to_sgf(&record)).record.main_line().count(), 100_000);
        assert_eq!(error(deep(50_001)), "the file is over the limit of 100000 moves in one line");
        assert!(error(format!("(;B[hh];AB{})", "[aa:oo]".repeat(99))).contains("far more stones"));
    }
}
