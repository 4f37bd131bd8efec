//! Playing through a proof: the caller defends, and the proof answers.

use super::Proof;
use super::finish::{find_five, find_four};
use crate::game::{Point, Position};

/// A place in a checked proof. The defender is to move, unless the attacker has won.
#[derive(Clone, Debug)]
pub(crate) struct Walk<'a> {
    proof: &'a Proof,
    position: Position,
    node: Option<usize>,
}

impl Proof {
    /// The place after the first move; `None` if that move cannot be played.
    pub(crate) fn walk(&self) -> Option<Walk<'_>> {
        let mut position = self.start.clone();
        position.play(self.first_move()).ok()?;
        Some(Walk { proof: self, position, node: Some(0) })
    }
}

impl Walk<'_> {
    /// The index of the node whose attack was played last; `None` after a defence that is not listed.
    pub(crate) fn node(&self) -> Option<usize> {
        self.node
    }

    /// The defences worth a look, the longest first. Where all lose at once it is one natural try,
    /// so the list is empty only when the attacker has won.
    pub(crate) fn defences(&self) -> Vec<Point> {
        match self.listed() {
            _ if self.position.outcome().is_some() => Vec::new(),
            [] => self.last_try().into_iter().collect(),
            listed => listed.iter().map(|&(defence, _)| defence).collect(),
        }
    }

    /// Plays any legal `defence` and the attacker's answer. Gives that answer and the place after it.
    pub(crate) fn defend(&self, defence: Point) -> Option<(Point, Self)> {
        let mut position = self.position.clone();
        position.play(defence).ok().filter(|()| position.outcome().is_none())?;
        let node = self.listed().iter().find(|listed| listed.0 == defence).map(|&(_, next)| next);
        let attack = match node {
            Some(node) => self.proof.nodes[node].attack,
            None => self.win_at_once(&position, Some(defence))?,
        };
        position.play(attack).ok()?;
        Some((attack, Self { proof: self.proof, position, node }))
    }

    /// The moves from here to the five, under the longest defence.
    pub(crate) fn main_line(mut self) -> Vec<Point> {
        let mut line = Vec::new();
        while let Some(&defence) = self.defences().first()
            && let Some((attack, next)) = self.defend(defence)
        {
            line.extend([defence, attack]);
            self = next;
        }
        line
    }

    fn listed(&self) -> &[(Point, usize)] {
        self.node.map_or(&[], |node| &self.proof.nodes[node].defences)
    }

    /// The point that the attacker wants next or, if that is a foul, the nearest legal one.
    fn last_try(&self) -> Option<Point> {
        let position = &self.position;
        let wanted = self.win_at_once(position, None).unwrap_or(position.size().centre());
        position.legal_points().min_by_key(|point| point.distance(wanted))
    }

    fn win_at_once(&self, position: &Position, defence: Option<Point>) -> Option<Point> {
        let (grid, attacker) = (position.grid(), self.proof.start.to_move());
        find_five(grid, attacker).or_else(|| find_four(&mut grid.clone(), attacker, defence))
    }
}
