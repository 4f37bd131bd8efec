//! What a file says, and its check against the rules.

use super::error::ReadError;
use super::overrides::Overrides;
use super::tree::{NodeId, Record};
use crate::game::{Error, Move, Outcome, Position, Rule, Size};

/// The most moves in one line of play. Only passes can make one longer than the board.
pub(super) const MAX_LINE: usize = 100_000;

/// A game from a file.
#[derive(Debug)]
#[non_exhaustive]
pub struct LoadedGame {
    /// Every line of it is legal.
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
    /// Whether the file says something about this game that the record does not hold.
    pub is_partial: bool,
    /// The line of the file, at each node where it changes; 0 where there is none.
    lines: Vec<(NodeId, u32)>,
    /// In the order of the nodes.
    bad_moves: Vec<(NodeId, BadMove)>,
}

/// Why what a file gives as a move is none.
#[derive(Clone, Copy, Debug)]
pub(super) enum BadMove {
    OffBoard,
    Removal,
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
            is_partial: false,
            lines: Vec::new(),
            bad_moves: Vec::new(),
        }
    }

    /// Adds a move, or else the reason why the file's move is none, found on `line`.
    pub(super) fn add(
        &mut self,
        parent: NodeId,
        made: Result<Move, BadMove>,
        line: usize,
    ) -> NodeId {
        let node = self.record.add_move(parent, made.unwrap_or(Move::Pass));
        if self.lines.last().map_or(0, |last| last.1) != line as u32 {
            self.lines.push((node, line as u32));
        }
        if let Err(cause) = made {
            self.bad_moves.push((node, cause));
            self.is_partial = true;
        }
        node
    }

    /// The stone at a column and a row that count from 0 at the top left, as in most programs.
    pub(super) fn stone_from_top(&self, column: i64, row: i64) -> Result<Move, BadMove> {
        let size = self.record.size;
        let y = (i64::from(size.height()) - 1).saturating_sub(row);
        size.point(column, y).map(Move::Stone).ok_or(BadMove::OffBoard)
    }

    /// Plays every line, and cuts off what cannot be played.
    pub(super) fn check(mut self) -> Result<LoadedGame, ReadError> {
        let start = self.record.start();
        let mut position = start.map_err(|error| ReadError::new(format!("set-up: {error}")))?;
        let forgives_all = self.tolerance == Tolerance::Library && self.record.has_variations();
        let main_line: Vec<NodeId> = self.record.main_line().collect();
        let (mut first_cut, mut cuts) = (None, 0);
        // Each entry is a node still to be visited, with the number of moves before it.
        let mut pending = Vec::new();
        let mut node = NodeId::ROOT;
        loop {
            let (depth, mut main_cut) = (position.moves().len(), None);
            if depth > MAX_LINE {
                return Err(ReadError::over_limit(MAX_LINE, "moves in one line"));
            }
            self.record.retain_children(node, |node, made| {
                let Some(cause) = obstacle(&position, node, made, &self.bad_moves) else {
                    return true;
                };
                let cut = Cut { node, cause, number: depth + 1 };
                if !forgives_all && main_line.get(depth) == Some(&node) {
                    main_cut = Some(cut);
                } else {
                    cuts += 1;
                    first_cut.get_or_insert(cut);
                }
                false
            });
            if let Some(cut) = main_cut {
                self.cut_main_line(&cut, main_line.len())?;
            }
            pending.extend(self.record.first_child(node).map(|next| (next, depth)));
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
        Ok(LoadedGame { record: self.record, remarks: self.remarks })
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
        let error = cut.cause.clone().at_move(cut.number);
        let known = &self.lines[..self.lines.partition_point(|entry| entry.0 <= cut.node)];
        ReadError::at_line(known.last().map_or(0, |entry| entry.1 as usize), error)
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

/// Why the move of `node` cannot be played in `position`, if it cannot.
fn obstacle(
    position: &Position,
    node: NodeId,
    made: Move,
    bad_moves: &[(NodeId, BadMove)],
) -> Option<Error> {
    let bad = bad_moves.binary_search_by_key(&node, |bad| bad.0).ok().map(|at| bad_moves[at].1);
    Some(match (position.outcome(), bad, made.point()) {
        (Some(_), ..) => Error::GameOver,
        (_, Some(BadMove::OffBoard), _) => Error::NotAllowed("the point is off the board"),
        (_, Some(BadMove::Removal), _) => {
            Error::NotAllowed("stones cannot be taken off once there are moves")
        }
        (.., Some(at)) if !position.size().contains(at) => Error::OffBoard(at, position.size()),
        (.., Some(at)) if position.stone(at).is_some() => Error::Occupied(at),
        _ => return None,
    })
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
