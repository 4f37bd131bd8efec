//! The moves at the root, and one iteration over them.

use std::cmp::Reverse;

use super::node::{Kind, Node};
use super::score::{INFINITE, MAX_VALUE, is_loss, is_mate, win_in};
use super::tree::Tree;
use super::tuning::{PLY, tuning};
use crate::board::{Bitboard, Pressure, Square, Tier};
use crate::game::{Point, Position, Symmetry};

/// With fewer stones than this, a move far from all of them may well be best.
const FEW_STONES: usize = 6;

#[derive(Clone)]
pub(super) struct RootMove {
    pub square: Square,
    /// Its latest score: a bound, unless it is among the best. `-INFINITE` until it is searched.
    pub score: i32,
    /// The iteration that gave that score.
    pub depth: u32,
    pub line: Vec<Square>,
    pub is_refuted: bool,
    /// How far its logit trails the best.
    pub trail: i32,
}

impl Tree<'_> {
    /// The moves to choose from, best guess first, with one of each set of mirror images. It is
    /// empty only if every legal move is excluded.
    pub(super) fn root_moves(&mut self, position: &Position, excluded: &[Point]) -> Vec<RootMove> {
        let on_board = excluded.iter().filter(|&&point| position.size().contains(point));
        let allowed = self.board.legal_moves() - on_board.map(|&point| point.into()).collect();
        let moves = without_mirror_images(self.sensible_moves(allowed), position);
        let list = &mut self.frames[0].moves;
        list.fill(self.board, &moves, self.evaluator, self.history);
        let mut moves: Vec<RootMove> = std::iter::from_fn(|| list.pick())
            .map(|(square, trail)| RootMove {
                square,
                score: -INFINITE,
                depth: 0,
                line: vec![square],
                is_refuted: false,
                trail,
            })
            .collect();
        let win = self.board.static_win().map(|win| win.first);
        let known = self.table.probe(self.board.key(), 0).map(|entry| entry.best);
        // The policy is never taught positions that are already won.
        let is_decisive =
            |square| self.board.cell(square).tier(self.board.to_move()) >= Tier::WinningFour;
        moves.sort_by_key(|root| {
            let recalled = Reverse(self.recall_move(root.square).filter(|score| !is_loss(score.0)));
            let square = Some(root.square);
            (square != win, !is_decisive(root.square), recalled, square != known)
        });
        moves
    }

    /// The first of these that holds an allowed move: the replies, the points of the threats that
    /// cannot be stopped, and anything.
    pub(super) fn sensible_moves(&mut self, allowed: Bitboard) -> Bitboard {
        let board = &mut *self.board;
        let us = board.to_move();
        let replies = match board.pressure() {
            Pressure::None if board.stones() == 0 => Bitboard::only(board.size().centre().into()),
            Pressure::None if board.stones() < FEW_STONES => allowed,
            _ => board.replies() | board.squares(us, Tier::Five),
        };
        [replies, board.squares(!us, Tier::Five), board.squares(!us, Tier::WinningFour)]
            .into_iter()
            .map(|moves| moves & allowed)
            .find(|moves| !moves.is_empty())
            .unwrap_or(allowed)
    }

    /// Finds the best of `moves` at `depth` and brings it to the front, in a window that starts
    /// narrow and widens until the score is inside it.
    pub(super) fn find_best(&mut self, moves: &mut [RootMove], depth: u32) {
        let guess = moves[0].score;
        let mut width = if depth < 6 || is_mate(guess) {
            2 * INFINITE
        } else {
            tuning().aspiration_width(guess)
        };
        let (mut alpha, mut beta) = ((guess - width).max(-INFINITE), (guess + width).min(INFINITE));
        loop {
            let node = Node { alpha, beta, depth: depth as i32 * PLY, ply: 0, kind: Kind::Pv };
            let score = self.search_root(moves, node);
            if self.watch.has_run_out {
                return avoid_refuted(moves);
            }
            if alpha < score && score < beta {
                return;
            }
            width += if is_mate(score) { 2 * INFINITE } else { width };
            if score <= alpha {
                alpha = (score - width).max(-INFINITE);
            } else {
                beta = (score + width).min(INFINITE);
            }
        }
    }

    fn search_root(&mut self, moves: &mut [RootMove], mut node: Node) -> i32 {
        self.frames[0].value = self.evaluate();
        self.frames[0].is_block = self.board.pressure() == Pressure::Four;
        let limit = tuning().root_move_limit(node.depth);
        let (mut best, mut tried) = (-INFINITE, 0);
        for index in 0..moves.len() {
            if !is_loss(best) && (tried >= limit || moves[index].is_refuted) {
                continue;
            }
            let score = self.score_root_move(node, &moves[index], tried);
            if self.watch.has_run_out {
                break;
            }
            best = best.max(score);
            let root = &mut moves[index];
            root.is_refuted = is_loss(score) && score < node.beta;
            tried += usize::from(!root.is_refuted || index == 0);
            if score > node.alpha {
                self.adopt_line(0, root.square);
                root.line.clone_from(&self.frames[0].line);
                (root.score, root.depth) = (score, (node.depth / PLY) as u32);
                moves[..=index].rotate_right(1);
                node.alpha = score;
            } else if index > 0 {
                // An upper bound that is a win says only that another move wins sooner.
                root.score = score.min(MAX_VALUE);
                root.line.truncate(1);
            }
            if score >= node.beta {
                break;
            }
        }
        best
    }

    fn score_root_move(&mut self, node: Node, root: &RootMove, tried: usize) -> i32 {
        self.frames[1].line.clear();
        if self.board.cell(root.square).tier(self.board.to_move()) == Tier::Five {
            return win_in(1);
        }
        if let Some(win) = self.board.static_win().filter(|win| win.first == root.square) {
            return self.win_score(0, win.plies);
        }
        let reduction =
            tuning().late_reduction(node.depth, tried + 1, root.trail) - tuning().root_relief;
        let score = self.try_move(node, root.square, 0, reduction, tried == 0);
        self.capped(root.square, node.depth, score)
    }
}

/// When time ends just after the best move was refuted, any move that has held so far is better.
fn avoid_refuted(moves: &mut [RootMove]) {
    if moves[0].is_refuted
        && let Some(index) = moves.iter().position(|root| !root.is_refuted && !is_loss(root.score))
    {
        moves[index].depth = moves[0].depth;
        moves[..=index].rotate_right(1);
    }
}

fn without_mirror_images(moves: Bitboard, position: &Position) -> Bitboard {
    let symmetries = Symmetry::fixing(position.grid());
    let has_earlier_image = |square: Square| {
        let images =
            symmetries.iter().map(|symmetry| symmetry.apply(square.point(), position.size()));
        images.map(Square::from).any(|image| image < square && moves.contains(image))
    };
    moves.iter().filter(|&square| !has_earlier_image(square)).collect()
}
