//! Writing out a win that the solver has found, with every defence that does not lose at once.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::{Answer, Solver, moves};
use crate::board::{Board, Pressure, Square, Tier, Win};
use crate::proof::{Link, MAX_THREAT_NODES, Node};

/// The nodes of the proof for a won `board`; `None` if it is stopped, or they are too many.
pub(crate) fn nodes(
    solver: &mut Solver,
    board: &mut Board,
    stop: &mut dyn FnMut(u64) -> bool,
) -> Option<Vec<Node>> {
    let mut builder = Builder { solver, board, stop, nodes: Vec::new(), built: HashMap::new() };
    let win = builder.find()?;
    builder.attack(win.first)?;
    Some(builder.nodes)
}

#[derive(Clone, Copy)]
struct Subtree {
    node: usize,
    /// The length of its longest line.
    plies: u16,
}

struct Builder<'a> {
    solver: &'a mut Solver,
    board: &'a mut Board,
    stop: &'a mut dyn FnMut(u64) -> bool,
    nodes: Vec<Node>,
    /// By hash. The checker compares the stones themselves.
    built: HashMap<u64, Subtree>,
}

impl Builder<'_> {
    /// Most wins are still in the table; the others are found again.
    fn find(&mut self) -> Option<Win> {
        match self.solver.find(self.board, self.stop) {
            Answer::Win(win) => Some(win),
            answer => {
                debug_assert_eq!(answer, Answer::Unknown, "a defence was overlooked");
                None
            }
        }
    }

    fn attack(&mut self, attack: Square) -> Option<Subtree> {
        let (key, node) = (self.board.key(), self.nodes.len());
        if let Some(&built) = self.built.get(&key) {
            return Some(built);
        }
        if node == MAX_THREAT_NODES || (self.stop)(self.board.moves_made()) {
            return None;
        }
        self.nodes.push(Node { attack: Some(attack.point()), defences: Vec::new(), default: None });
        let mut plies = 1;
        if self.board.cell(attack).tier(self.board.to_move()) != Tier::Five {
            self.board.make(attack);
            let rest = self.defend(node);
            self.board.undo();
            plies += rest?;
        }
        self.built.insert(key, Subtree { node, plies });
        Some(Subtree { node, plies })
    }

    /// Lists the defences of `node`, and gives the length of the longest.
    fn defend(&mut self, node: usize) -> Option<u16> {
        let faces_four = self.board.pressure() == Pressure::Four;
        let mut listed = Vec::new();
        for defence in moves::defences(self.board, self.solver.threats)?.iter() {
            self.board.make(defence);
            // The block of a four is always shown, for the sake of those who read the proof.
            let answer = self.find().and_then(|win| {
                if faces_four || win.plies > 3 {
                    listed.push((defence, self.attack(win.first)?));
                }
                Some(())
            });
            self.board.undo();
            answer?;
        }
        listed.sort_by_key(|(_, answer)| Reverse(answer.plies));
        self.nodes[node].defences = listed
            .iter()
            .map(|(defence, answer)| (defence.point().into(), Link::to(answer.node)))
            .collect();
        let at_once = if faces_four { 2 } else { 4 };
        Some(listed.first().map_or(at_once, |(_, longest)| longest.plies + 1))
    }
}
