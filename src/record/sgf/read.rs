//! Reading SGF.

use std::collections::BTreeMap;

use super::REASONS;
use super::syntax::{Property, Scanner, Token};
use crate::game::{Colour, Move, Outcome, Point, Rule, Size};
use crate::record::draft::Draft;
use crate::record::{GameFile, NodeId, Overrides, ReadError};

/// Words in `RU` that are not the name of a rule. Most are opening rules of renju.
const RULE_WORDS: [(&str, Rule); 9] = [
    ("renju", Rule::Renju),
    ("rif", Rule::Renju),
    ("yamaguchi", Rule::Renju),
    ("soosyrv", Rule::Renju),
    ("tara", Rule::Renju),
    ("sakata", Rule::Renju),
    ("free", Rule::Freestyle),
    ("gomoku", Rule::Standard),
    ("swap", Rule::Standard),
];

pub(in crate::record) fn read(text: &str, overrides: Overrides) -> Result<GameFile, ReadError> {
    let mut scanner = Scanner::new(text);
    let mut file = GameFile::default();
    while scanner.seek_game() {
        let draft = read_game(&mut scanner, overrides);
        scanner.check_limits()?;
        file.push(draft)?;
        // After a fault the rest of the game is skipped, as far as its brackets make sense.
        while scanner.depth > 0 {
            if scanner.next_token().is_err() {
                return Ok(file);
            }
        }
    }
    Ok(file)
}

fn read_game(scanner: &mut Scanner, overrides: Overrides) -> Result<Draft, ReadError> {
    scanner.next_token()?;
    let mut token = scanner.next_token()?;
    let root = if let Token::Node(root) = &token { root.as_slice() } else { &[] };
    let mut builder = Builder::new(root, overrides)?;
    let mut forks = Vec::new();
    loop {
        match token {
            Token::Open => forks.push(builder.cursor),
            Token::Close => {
                let Some(fork) = forks.pop() else { break };
                builder.cursor = fork;
            }
            Token::Node(properties) => builder.node(properties, forks.is_empty(), scanner)?,
        }
        token = scanner.next_token()?;
    }
    if scanner.is_at_node() {
        return Err(ReadError::at_line(scanner.line, "moves follow the game's closing `)`"));
    }
    Ok(builder.finish())
}

/// A node, with the colour that moves after it. At the root that is still open.
#[derive(Clone, Copy)]
struct Cursor {
    node: NodeId,
    to_move: Option<Colour>,
}

struct Builder {
    draft: Draft,
    cursor: Cursor,
    setup: BTreeMap<Point, Colour>,
    first_mover: Option<Colour>,
    has_added_passes: bool,
}

impl Builder {
    fn new(root: &[Property], overrides: Overrides) -> Result<Self, ReadError> {
        let find =
            |name| root.iter().find(|found| found.name == name && !found.value.trim().is_empty());
        let size = find("SZ").filter(|_| overrides.size.is_none()).map(|size| {
            let parsed = size.value.replace(':', "x").parse::<Size>();
            parsed.map_err(|error| ReadError::at_line(size.line, error))
        });
        let rule = find("RU").and_then(|rule| parse_rule(&rule.value));
        Ok(Self {
            draft: Draft::new(rule, size.transpose()?, overrides),
            cursor: Cursor { node: NodeId::ROOT, to_move: None },
            setup: BTreeMap::new(),
            first_mover: None,
            has_added_passes: false,
        })
    }

    /// Takes in a node. One without a move adds what it says to the node before it.
    fn node(
        &mut self,
        properties: Vec<Property>,
        is_trunk: bool,
        scanner: &mut Scanner,
    ) -> Result<(), ReadError> {
        let is_start = is_trunk && self.cursor.node == NodeId::ROOT;
        for property in properties.iter().filter(|property| is_setup(property)) {
            let points = self.points(property)?;
            scanner.spend(points.len())?;
            self.set_up(property, points, is_start)?;
        }
        for property in properties.iter().filter(|property| is_move(property)) {
            self.play(property.name.parse()?, self.parse_move(property)?, property.line)?;
        }
        for property in properties {
            self.note(property, is_start);
        }
        Ok(())
    }

    fn set_up(
        &mut self,
        property: &Property,
        points: Vec<Point>,
        is_start: bool,
    ) -> Result<(), ReadError> {
        for point in points {
            match (property.name[1..].parse().ok(), is_start) {
                (Some(colour), true) => _ = self.setup.insert(point, colour),
                (None, true) => _ = self.setup.remove(&point),
                (Some(colour), false) => self.play(colour, Ok(point.into()), property.line)?,
                (None, false) => {
                    let fault = Err("stones cannot be taken off once there are moves");
                    self.cursor.node = self.draft.add(self.cursor.node, fault, property.line)?;
                }
            }
        }
        Ok(())
    }

    /// Adds a move, after a pass if it is the other colour's turn.
    fn play(
        &mut self,
        colour: Colour,
        made: Result<Move, &'static str>,
        line: usize,
    ) -> Result<(), ReadError> {
        // Who really moves first outranks `PL`.
        if self.draft.record.first_child(NodeId::ROOT).is_none() {
            self.first_mover = Some(colour);
        }
        let mut node = self.cursor.node;
        if self.cursor.to_move.or(self.first_mover) != Some(colour) {
            node = self.draft.add(node, Ok(Move::Pass), line)?;
            self.has_added_passes = true;
        }
        self.cursor = Cursor { node: self.draft.add(node, made, line)?, to_move: Some(!colour) };
        Ok(())
    }

    fn note(&mut self, property: Property, is_start: bool) {
        if is_move(&property) || is_setup(&property) {
            return;
        }
        let Property { name, value, .. } = property;
        let record = &mut self.draft.record;
        match name.as_str() {
            "PL" if is_start => self.first_mover = self.first_mover.or(value.parse().ok()),
            "PL" | "FF" | "GM" | "CA" | "AP" | "SZ" | "RU" => {}
            "C" => record.add_comment(self.cursor.node, &value),
            "PB" => record.set_name(Colour::Black, value.trim()),
            "PW" => record.set_name(Colour::White, value.trim()),
            "RE" => {
                let (result, reason) = parse_result(&value);
                match reason {
                    Some(reason) => record.set_result(result, reason),
                    None => record.result = result,
                }
            }
            "TE" if is_start => record.set_result(record.result, value),
            _ => record.add_property(self.cursor.node, &name, value),
        }
    }

    fn finish(mut self) -> Draft {
        let blacks = self.setup.values().filter(|&&colour| colour == Colour::Black).count();
        let by_count = if 2 * blacks > self.setup.len() { Colour::White } else { Colour::Black };
        self.draft.record.first_mover = self.first_mover.unwrap_or(by_count);
        self.draft.record.setup = self.setup.into_iter().collect();
        if self.has_added_passes {
            self.draft.remarks.push("a pass is added where one colour plays twice running".into());
        }
        self.draft
    }

    fn parse_move(&self, property: &Property) -> Result<Result<Move, &'static str>, ReadError> {
        if property.value.trim().is_empty() {
            return Ok(Ok(Move::Pass));
        }
        let (column, row) = coordinates(&property.value, property.line)?;
        let stone = self.draft.stone_from_top(column, row);
        Ok(if stone.is_err() && (column, row) == (19, 19) { Ok(Move::Pass) } else { stone })
    }

    /// A point, or the rectangle between two.
    fn points(&self, property: &Property) -> Result<Vec<Point>, ReadError> {
        let Property { value, line, .. } = property;
        if value.trim().is_empty() {
            return Ok(Vec::new());
        }
        let (from, to) = value.split_once(':').unwrap_or((value, value));
        let (from, to) = (coordinates(from, *line)?, coordinates(to, *line)?);
        let span = |a: i64, b: i64| a.min(b)..=a.max(b);
        span(from.0, to.0)
            .flat_map(|column| span(from.1, to.1).map(move |row| (column, row)))
            .map(|(column, row)| self.draft.stone_from_top(column, row).ok()?.point())
            .collect::<Option<_>>()
            .ok_or_else(|| ReadError::unreadable(*line, value, "on the board"))
    }
}

fn is_move(property: &Property) -> bool {
    matches!(property.name.as_str(), "B" | "W")
}

fn is_setup(property: &Property) -> bool {
    matches!(property.name.as_str(), "AB" | "AW" | "AE")
}

fn coordinates(text: &str, line: usize) -> Result<(i64, i64), ReadError> {
    match text.trim().to_ascii_lowercase().as_bytes() {
        &[column @ b'a'..=b'z', row @ b'a'..=b'z'] => {
            Ok(((column - b'a').into(), (row - b'a').into()))
        }
        _ => Err(ReadError::unreadable(line, text, "a point such as hh")),
    }
}

fn parse_rule(text: &str) -> Option<Rule> {
    let words = text.to_ascii_lowercase();
    let by_word = || RULE_WORDS.iter().find(|word| words.contains(word.0)).map(|word| word.1);
    text.parse().ok().or_else(by_word)
}

fn parse_result(text: &str) -> (Option<Outcome>, Option<&'static str>) {
    let text = text.trim().to_ascii_uppercase();
    let (winner, how) = text.split_once('+').unwrap_or((&text, ""));
    if matches!(winner, "0" | "D" | "DRAW" | "JIGO") || how == "DRAW" {
        return (Some(Outcome::Draw), None);
    }
    let is_meant = |&&(reason, _): &&(&str, char)| {
        !how.is_empty() && reason.starts_with(&how.to_ascii_lowercase())
    };
    (winner.parse().ok().map(Outcome::Win), REASONS.iter().find(is_meant).map(|known| known.0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Colour::{Black, White};
    use crate::record::testing::{all_games, error, loaded, moves};
    use crate::record::to_sgf;

    #[test]
    fn set_up_stones_may_leave_either_side_to_move() {
        for (text, stones, to_move) in [
            ("(;AW[hh][ih][jh]PL[W])", 3, White),
            ("(;AW[hh:jh])", 3, Black),
            ("(;SZ[15];AB[aa:bb]AW[cc];AE[aa])", 4, White),
            ("(;AB[aa]PL[B];W[bb])", 2, Black),
        ] {
            let position = loaded(text).record.position().unwrap();
            assert_eq!(
                (position.stones().count(), position.to_move()),
                (stones, to_move),
                "{text}"
            );
        }
    }

    #[test]
    fn passes_are_read_and_added() {
        assert_eq!(moves("(;B[hh];W[tt];B[];W[aa];)"), "h8 pass pass a15");
        assert_eq!(moves("(;B[tt]SZ[20:21])"), "t2");
        assert_eq!(moves("(;B[hh];B[ih];AW[aa][bb])"), "h8 pass i8 a15 pass b14");
    }

    #[test]
    fn results_and_rules_have_many_spellings() {
        for (text, result) in [
            ("B+", Some(Outcome::Win(Black))),
            ("w+Resign", Some(Outcome::Win(White))),
            ("B+Draw", Some(Outcome::Draw)),
            ("0", Some(Outcome::Draw)),
            ("Void", None),
            ("", None),
        ] {
            assert_eq!(parse_result(text).0, result, "{text}");
        }
        let rules = ["4", "Yamaguchi", "Gomoku", "Freestyle gomoku", "Japanese"].map(parse_rule);
        let (renju, standard) = (Some(Rule::Renju), Some(Rule::Standard));
        assert_eq!(rules, [renju, renju, standard, Some(Rule::Freestyle), None]);
    }

    #[test]
    fn what_people_wrote_is_written_back() {
        let text = "From a mail (see below):\n(;EV[Cup]C[a \\] b\\\nc];B[hh]LB[aa:1]5A[bb]LB[cc:2];C[more])";
        let written = to_sgf(&loaded(text).record);
        assert!(
            written.ends_with("EV[Cup]C[a \\] bc];B[hh]5A[bb]LB[aa:1][cc:2]C[more])\n"),
            "{written}"
        );
    }

    #[test]
    fn an_assumed_rule_is_not_written_as_a_fact() {
        assert_eq!(to_sgf(&loaded("h8").record), "(;FF[4]GM[4]CA[UTF-8]SZ[15];B[hh])\n");
    }

    #[test]
    fn a_bad_game_does_not_spoil_the_others() {
        let expected = [
            "h8",
            "game 2: line 2: \"h8\" is not a point such as hh",
            "a15",
            "game 4: line 4: the file ends before the closing `)`",
        ];
        assert_eq!(all_games("(;B[hh])\n(;B[h8](;W[aa])(;W[bb]))\n(;B[aa])\n(;B[hh]"), expected);
    }

    #[test]
    fn a_fault_has_its_line() {
        assert_eq!(
            error("(;\nSZ[30])"),
            "line 2: each side of the board must have from 5 to 22 points"
        );
        assert_eq!(error("(;B[hh]\nC[open)"), "line 2: a value has no closing `]`");
        assert_eq!(error("(;B[hh]);W[aa])"), "line 1: moves follow the game's closing `)`");
        assert_eq!(error("(;B[hh];W)"), "line 1: \"W)\" is not a property such as B[hh]");
    }

    #[test]
    fn depth_needs_no_stack_and_has_a_limit() {
        let deep = "(;B[](;W[]".repeat(50_000) + &")".repeat(100_000);
        let record = loaded(deep).record;
        assert_eq!(loaded(to_sgf(&record)).record.main_line().count(), 100_000);
        let refusal = error(format!("(;{}", "(".repeat(2_000_000)));
        assert_eq!(refusal, "the file is over the limit of 2000000 nested variations");
    }
}
