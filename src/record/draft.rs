//! What a file says, and its check against the rules.

use std::collections::HashMap;

use super::{NodeId, Overrides, ReadError, Record};
use crate::game::{Error, Move, Outcome, Position, Rule, Size};

/// The most moves and SGF values that are read. It keeps a tree within a gigabyte or two.
pub(super) const MAX_NODES: usize = 32_000_000;

/// A game whose every line is legal.
#[derive(Debug)]
pub(crate) struct Loaded {
    pub record: Record,
    /// What was left out or changed on the way, for the user to see.
    pub remarks: Vec<String>,
}

/// Which faults on the main line are left out with a remark. In a variation, all are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tolerance {
    /// None: someone typed these moves.
    Strict,
    /// Moves after the end of the game, which programs save and which a wrong rule causes.
    PlayedOn,
    /// All, if there are other lines: in a library the first is one among many.
    Library,
}

/// A game as a reader found it.
#[derive(Debug)]
pub(super) struct Draft {
    pub record: Record,
    pub remarks: Vec<String>,
    pub tolerance: Tolerance,
    /// The line of the file for each node; 0 where there is none.
    lines: Vec<u32>,
    faults: HashMap<NodeId, &'static str>,
}

/// A move that cannot be played.
struct Cut {
    node: NodeId,
    cause: Error,
    /// The number of the move, counted from 1.
    number: usize,
}

impl Draft {
    /// An empty game with the rule and the size that the file gives, if it does.
    pub(super) fn new(rule: Option<Rule>, size: Option<Size>, overrides: Overrides) -> Self {
        let rule = overrides.rule.or(rule);
        let size = overrides.size.or(size).unwrap_or_default();
        let mut record = Record::new(rule.unwrap_or_default(), size);
        record.rule_is_assumed = rule.is_none();
        Self {
            record,
            remarks: Vec::new(),
            tolerance: Tolerance::PlayedOn,
            lines: vec![0],
            faults: HashMap::new(),
        }
    }

    /// Adds a move, or else the reason why the file's move is none, found on `line`.
    pub(super) fn add(
        &mut self,
        parent: NodeId,
        made: Result<Move, &'static str>,
        line: usize,
    ) -> Result<NodeId, ReadError> {
        if self.lines.len() > MAX_NODES {
            return Err(ReadError::over_limit(MAX_NODES, "moves"));
        }
        let node = self.record.add_move(parent, made.unwrap_or(Move::Pass));
        self.lines.push(line as u32);
        if let Err(cause) = made {
            self.faults.insert(node, cause);
        }
        Ok(node)
    }

    /// The stone at a column and a row that count from 0 at the top left, as in most programs.
    pub(super) fn stone_from_top(&self, column: i64, row: i64) -> Result<Move, &'static str> {
        let size = self.record.size;
        let y = (i64::from(size.height()) - 1).saturating_sub(row);
        size.point(column, y).map(Move::Stone).ok_or("the point is off the board")
    }

    /// Plays every line, and cuts off what cannot be played.
    pub(super) fn check(mut self) -> Result<Loaded, ReadError> {
        let start = self.record.start();
        let mut position = start.map_err(|error| ReadError::new(format!("set-up: {error}")))?;
        let forgives_all = self.tolerance == Tolerance::Library && self.record.has_variations();
        let main_line: Vec<NodeId> = self.record.main_line().collect();
        let (mut first_cut, mut cuts) = (None, 0);
        // Each entry is a node still to be visited, with the number of moves before it.
        let mut pending = Vec::new();
        let mut node = NodeId::ROOT;
        loop {
            for cut in self.cut_bad_moves(node, &position) {
                if !forgives_all && main_line.get(cut.number - 1) == Some(&cut.node) {
                    self.cut_main_line(&cut, main_line.len())?;
                } else {
                    cuts += 1;
                    first_cut.get_or_insert(cut);
                }
            }
            pending
                .extend(self.record.first_child(node).map(|next| (next, position.moves().len())));
            let Some((next, depth)) = pending.pop() else { break };
            pending.extend(self.record.next_sibling(next).map(|sibling| (sibling, depth)));
            while position.moves().len() > depth {
                position.undo();
            }
            position.make(self.record.move_at(next))?;
            node = next;
        }
        if let Some(first) = first_cut {
            let (rule, first) = (self.record.rule, self.describe(&first));
            self.remarks.push(format!(
                "branches left out as illegal under the {rule} rule: {cuts} (the first is at {first})"
            ));
        }
        self.settle_result()?;
        Ok(Loaded { record: self.record, remarks: self.remarks })
    }

    fn cut_bad_moves(&mut self, parent: NodeId, position: &Position) -> Vec<Cut> {
        let mut cuts = Vec::new();
        self.record.retain_children(parent, |node, made| {
            let cause = match (position.outcome(), self.faults.get(&node), made.point()) {
                (Some(_), ..) => Error::GameOver,
                (_, Some(cause), _) => Error::NotAllowed(cause),
                (.., Some(at)) if !position.size().contains(at) => {
                    Error::OffBoard(at, position.size())
                }
                (.., Some(at)) if position.stone(at).is_some() => Error::Occupied(at),
                _ => return true,
            };
            cuts.push(Cut { node, cause, number: position.moves().len() + 1 });
            false
        });
        cuts
    }

    fn cut_main_line(&mut self, cut: &Cut, length: usize) -> Result<(), ReadError> {
        if cut.cause != Error::GameOver || self.tolerance == Tolerance::Strict {
            return Err(ReadError::new(self.describe(cut)));
        }
        let (rule, last) = (self.record.rule, cut.number - 1);
        self.remarks.push(format!(
            "under the {rule} rule the game ends at move {last} of {length}; the rest is left out"
        ));
        Ok(())
    }

    fn describe(&self, cut: &Cut) -> ReadError {
        let fault = cut.cause.clone().at_move(cut.number);
        match self.lines[cut.node.index()] {
            0 => fault.into(),
            line => ReadError::at_line(line as usize, fault),
        }
    }

    /// What happened on the board outranks what the file says.
    fn settle_result(&mut self) -> Result<(), ReadError> {
        let end = self.record.position()?;
        let on_board = end.outcome();
        // A library shows a foul in order to study it, and nobody has claimed a win by it.
        if self.tolerance == Tolerance::Library && end.winning_row().is_empty() {
            let is_foul = matches!(on_board, Some(Outcome::Win(_)));
            self.remarks.extend(is_foul.then(|| "the main line ends on a forbidden move".into()));
            return Ok(());
        }
        let Some(outcome) = on_board.filter(|_| on_board != self.record.result) else {
            return Ok(());
        };
        if let Some(stated) = self.record.result {
            let rule = self.record.rule;
            self.remarks.push(format!(
                "the file gives the result as {stated}, but under the {rule} rule it is {outcome}"
            ));
        }
        self.record.set_result(on_board, "");
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use crate::game::{Colour, Outcome};
    use crate::record::testing::{error, loaded, main_line};

    const FIVE: &str = ";B[aa];W[ab];B[ba];W[bb];B[ca];W[cb];B[da];W[db];B[ea]";

    #[test]
    fn the_board_ends_a_game_that_the_file_plays_on() {
        let game = loaded(format!("(;RE[W+R]{FIVE};W[eb];B[oo])"));
        assert_eq!(game.record.main_line().count(), 9);
        assert_eq!(game.record.result(), Some(Outcome::Win(Colour::Black)));
        let expected = [
            "under the standard rule the game ends at move 9 of 11; the rest is left out",
            "the file gives the result as white, but under the standard rule it is black",
        ];
        assert_eq!(game.remarks, expected);
    }

    #[test]
    fn a_bad_variation_is_cut_and_a_bad_main_line_is_refused() {
        let game = loaded("(;B[hh](;W[ig])\n(;W[hh];B[aa])(;W[zz])(;W[aa]))");
        assert_eq!(main_line(&game.record), "h8 i9");
        assert!(game.record.has_variations());
        assert!(game.remarks[0].ends_with("2 (the first is at line 2: move 2: h8 is occupied)"));
        assert_eq!(error("(;B[hh]\n(;W[hh])(;W[aa]))"), "line 2: move 2: h8 is occupied");
    }
}
