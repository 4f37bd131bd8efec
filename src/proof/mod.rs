//! Proof trees, their file format and their checker. They rest on the rules alone.

mod check;
mod file;
mod finish;
mod flaw;
#[cfg(test)]
pub(crate) mod reference;
mod schedule;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod tests_of_sharing;
mod walk;
mod windows;

pub(crate) use file::MAX_BYTES;
pub use file::ParseProofError;
pub use flaw::Flaw;
pub(crate) use schedule::Checked;
pub(crate) use walk::Walk;

use crate::game::{Colour, Move, Point, Position, Symmetry};

/// The most nodes that a proof by threats may have, and that any proof may.
pub(crate) const MAX_THREAT_NODES: usize = 1_000_000;
pub(crate) const MAX_NODES: usize = 50_000_000;

/// The claim that one side wins by force, with the moves that do it.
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
    version: Version,
    start: Position,
    attacker: Colour,
    /// The root comes first.
    nodes: Vec<Node>,
}

/// The version of the file, which also says what a proof may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Version {
    /// Threats only. Each node stands for one position.
    One,
    /// Quiet moves, losses, and nodes that serve many positions.
    Two,
}

/// One move of the attacker, and the answers to the defences.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Node {
    /// Only the root of a loss has none.
    pub attack: Option<Point>,
    /// The longest comes first.
    pub defences: Vec<(Move, Link)>,
    /// The answer to the defences that are not listed. Without one, they must lose at once.
    pub default: Option<Link>,
}

/// The way on after a defence: the board is turned by `symmetry`, and `node` is played on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Link {
    pub node: u32,
    pub symmetry: Symmetry,
}

impl Link {
    pub(crate) fn to(node: usize) -> Self {
        Self { node: node as u32, symmetry: Symmetry::IDENTITY }
    }
}

impl Node {
    pub(crate) fn answer(&self, defence: Move) -> Option<Link> {
        let listed = self.defences.iter().find(|listed| listed.0 == defence);
        listed.map(|&(_, link)| link).or(self.default)
    }

    pub(crate) fn links_mut(&mut self) -> impl Iterator<Item = &mut Link> {
        self.defences.iter_mut().map(|(_, link)| link).chain(&mut self.default)
    }
}

impl Proof {
    /// A win by threats for the side to move.
    pub(crate) fn by_threats(start: Position, nodes: Vec<Node>) -> Self {
        Self { version: Version::One, attacker: start.to_move(), start, nodes }
    }

    /// A win for the side to move, or a loss if the root has no attack.
    pub(crate) fn full(start: Position, nodes: Vec<Node>) -> Self {
        let attacker = if nodes[0].attack.is_some() { start.to_move() } else { !start.to_move() };
        Self { version: Version::Two, start, attacker, nodes }
    }

    /// The position that the claim is about.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The side that is claimed to win. In the proof of a loss it is not the side to move.
    pub fn winner(&self) -> Colour {
        self.attacker
    }

    pub(crate) fn is_loss(&self) -> bool {
        self.attacker != self.start.to_move()
    }

    /// Whether each node stands for one position, and every attack is a threat.
    pub(crate) fn is_by_threats(&self) -> bool {
        self.version == Version::One
    }

    /// The winning move, unless it is a loss.
    pub(crate) fn first_move(&self) -> Option<Point> {
        self.nodes[0].attack
    }

    pub(crate) fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// The moves of both sides under the longest defence, up to and including the five.
    pub fn main_line(&self) -> Vec<Point> {
        let rest = self.walk().map(Walk::main_line).unwrap_or_default();
        self.first_move().into_iter().chain(rest).collect()
    }
}
