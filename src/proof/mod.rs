//! Proof trees, their file format and their checker. They rest on the rules alone.

mod check;
mod file;
mod finish;
#[cfg(test)]
pub(crate) mod reference;
#[cfg(test)]
mod tests;
mod walk;

pub use check::Flaw;
pub(crate) use file::MAX_BYTES;
pub use file::ParseProofError;
pub(crate) use walk::Walk;

use crate::game::{Point, Position};

/// The most nodes that a proof may have.
pub(crate) const MAX_NODES: usize = 1_000_000;

/// The claim that the side to move wins by force, with the moves that do it.
///
/// It is only a claim until [`Proof::check`] has accepted it. Its text is the proof file.
///
/// ```
/// use fivefold::Proof;
///
/// let file = "fivefold-proof 1\nrule standard\nsize 15\nblack h8 i8 j8\nwhite a1 a3 a5\n\
///             attacker black\nnodes 1\n1 k8\n";
/// assert_eq!(file.parse::<Proof>()?.check(), Ok(()));
/// let flaw = file.replace("k8", "o1").parse::<Proof>()?.check().unwrap_err();
/// assert!(flaw.to_string().contains("is not listed, and does not lose at once"));
/// # Ok::<(), fivefold::ParseProofError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    start: Position,
    /// The root comes first. Lines that reach the same stones share a node.
    nodes: Vec<Node>,
}

/// One move of the attacker. A defence that it does not list must lose at once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Node {
    pub attack: Point,
    /// Each defence with the index of the node that answers it, the longest first.
    pub defences: Vec<(Point, usize)>,
}

impl Proof {
    /// # Panics
    /// If there is no root, or a defence leads to a node that is not there.
    pub(crate) fn new(start: Position, nodes: Vec<Node>) -> Self {
        let highest = nodes.iter().flat_map(|node| &node.defences).map(|&(_, next)| next).max();
        assert!(highest.unwrap_or(0) < nodes.len(), "a node of the proof is missing");
        Self { start, nodes }
    }

    /// The position that is claimed to be won. The attacker is to move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    pub(crate) fn first_move(&self) -> Point {
        self.nodes[0].attack
    }

    pub(crate) fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// The moves of both sides under the longest defence, up to and including the five.
    pub fn main_line(&self) -> Vec<Point> {
        let mut line = vec![self.first_move()];
        line.extend(self.walk().map(Walk::main_line).unwrap_or_default());
        line
    }
}
