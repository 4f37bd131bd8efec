//! One thread's working memory, and its view of a running search.

use std::sync::Arc;

use super::budget::Watch;
use super::correction::Corrections;
use super::history::History;
use super::known::Known;
use super::order::MoveList;
use super::policies::Policies;
use super::score::MAX_VALUE;
use super::table::Table;
use crate::board::{Board, Square, boxed};
use crate::eval::{Evaluator, Weights};
use crate::game::{Position, Rule, Size};

/// Lines are cut off at this length.
pub(super) const MAX_PLY: usize = 128;

/// What a node leaves for the nodes above and below it.
#[derive(Clone)]
pub(super) struct Frame {
    /// The static value; at a node that faces a four, the parent's, negated.
    pub value: i32,
    /// Whether the move that is being searched answers a four.
    pub is_block: bool,
    /// The move by which the latest node at this ply reached beta, if it did.
    pub cutoff_move: Square,
    /// How many of the parent's moves have been refuted by a search of this ply.
    pub cutoffs: i32,
    pub moves: MoveList,
    /// The best line from here.
    pub line: Vec<Square>,
}

/// All that a thread allocates. It is kept between searches.
pub(super) struct Worker {
    board: Board,
    /// Made for the first position, since it needs the network of a rule.
    evaluator: Option<Evaluator>,
    policies: Policies,
    history: Arc<History>,
    corrections: Corrections,
    frames: Box<[Frame; MAX_PLY]>,
}

impl Worker {
    /// A little more than the memory of one.
    pub(super) const BYTES: usize = 4 << 20;

    pub(super) fn new() -> Self {
        Self::after(&[])
    }

    /// The next thread after `others`. Threads share their history in pairs, since more would fight
    /// over its cache lines, and each but the first orders its moves a little differently.
    pub(super) fn after(others: &[Self]) -> Self {
        let partner = others.last().filter(|_| others.len() % 2 == 1);
        let frame = |_| Frame {
            value: 0,
            is_block: false,
            cutoff_move: Square::NONE,
            cutoffs: 0,
            moves: MoveList::new(others.len() as u32),
            line: Vec::with_capacity(MAX_PLY),
        };
        Self {
            board: Board::new(&Position::new(Rule::default(), Size::default())),
            evaluator: None,
            policies: Policies::new(),
            history: partner.map_or_else(|| Arc::new(History::new()), |it| Arc::clone(&it.history)),
            corrections: Corrections::new(),
            frames: boxed(frame),
        }
    }

    /// The moves that it made in its last search.
    #[cfg(test)]
    pub(super) fn nodes(&self) -> u64 {
        self.board.moves_made()
    }

    /// Forgets what earlier searches taught it.
    pub(super) fn clear(&mut self) {
        self.history.clear();
        self.corrections.clear();
        self.policies.clear();
    }

    /// Sets up `position`, and lends the memory to one search.
    pub(super) fn tree<'a>(
        &'a mut self,
        position: &Position,
        weights: Option<&Weights>,
        table: &'a Table,
        watch: Watch<'a>,
    ) -> Tree<'a> {
        let Self { board, evaluator, policies, history, corrections, frames } = self;
        let weights = weights.unwrap_or_else(|| Weights::shipped(position.rule()));
        board.load(position);
        corrections.start(board);
        let evaluator = evaluator.get_or_insert_with(|| Evaluator::new(board, weights));
        evaluator.reset(board, weights);
        let known = Known::NOTHING;
        Tree {
            board,
            evaluator,
            policies,
            history,
            corrections,
            frames,
            table,
            known,
            watch,
            deepest: 0,
        }
    }
}

/// One thread's search of one position.
pub(super) struct Tree<'a> {
    pub board: &'a mut Board,
    pub evaluator: &'a mut Evaluator,
    pub policies: &'a mut Policies,
    pub history: &'a History,
    pub corrections: &'a mut Corrections,
    pub frames: &'a mut [Frame; MAX_PLY],
    pub table: &'a Table,
    pub known: &'a Known,
    pub watch: Watch<'a>,
    /// The greatest ply reached.
    pub deepest: usize,
}

impl Tree<'_> {
    pub(super) fn make(&mut self, square: Square) {
        self.table.prefetch(self.board.key_after(square));
        self.board.make(square);
        self.corrections.follow(self.board);
    }

    /// The network's value, as far as it is possible.
    pub(super) fn evaluate(&mut self) -> i32 {
        let (value, _) = self.evaluator.value(self.board);
        self.possible(value)
    }

    /// A side with no room for a five can hope for a draw at best.
    pub(super) fn possible(&self, value: i32) -> i32 {
        let us = self.board.to_move();
        let most = |colour| if self.board.can_win(colour) { MAX_VALUE } else { 0 };
        value.clamp(-most(!us), most(us))
    }

    /// Makes `square`, followed by the line of the next ply, the best line of `ply`.
    pub(super) fn adopt_line(&mut self, ply: usize, square: Square) {
        let (above, below) = self.frames.split_at_mut(ply + 1);
        let line = &mut above[ply].line;
        line.clear();
        line.push(square);
        line.extend_from_slice(&below[0].line);
    }
}
