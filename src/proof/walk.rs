//! Playing through a proof: the caller defends, and the proof answers.

use super::finish::{find_five, find_four};
use super::{Link, Node, Proof};
use crate::game::{Move, Point, Position, Rule, Symmetry};

/// A place in a checked proof. The defender is to move, unless the attacker has won.
#[derive(Clone, Debug)]
pub(crate) struct Walk<'a> {
    proof: &'a Proof,
    position: Position,
    /// The node whose attack was played last, with the turn from the board to its view of it.
    link: Option<Link>,
}

impl Proof {
    /// The first place at which the defender is to move; `None` if the first move cannot be played.
    pub(crate) fn walk(&self) -> Option<Walk<'_>> {
        let mut position = self.start.clone();
        self.nodes[0].attack.into_iter().try_for_each(|attack| position.play(attack)).ok()?;
        Some(Walk { proof: self, position, link: Some(Link::to(0)) })
    }
}

impl Walk<'_> {
    #[cfg(test)]
    pub(super) fn position(&self) -> &Position {
        &self.position
    }

    /// The index of the node whose attack was played last; `None` after a defence that lost at once.
    pub(crate) fn index(&self) -> Option<usize> {
        self.link.map(|link| link.node as usize)
    }

    /// Whether a defence that is not among [`Walk::defences`] may last more than two more moves.
    pub(crate) fn is_wide(&self) -> bool {
        self.node().is_some_and(|(node, _)| node.default.is_some())
    }

    /// The defences worth a look, the longest first. Where the proof lists none it is one natural
    /// try, so the list is empty only when the attacker has won.
    pub(crate) fn defences(&self) -> Vec<Point> {
        let position = &self.position;
        if position.outcome().is_some() {
            return Vec::new();
        }
        let listed = self.node().into_iter().flat_map(|(node, frame)| {
            let points = node.defences.iter().filter_map(|listed| listed.0.point());
            let points = points.filter(|&point| position.size().contains(point));
            points.map(move |point| frame.inverse().apply(point, position.size()))
        });
        let is_legal =
            |&point: &Point| position.stone(point).is_none() && !position.is_forbidden(point);
        let listed: Vec<Point> = listed.filter(is_legal).collect();
        if listed.is_empty() { self.last_try().into_iter().collect() } else { listed }
    }

    /// Plays any legal `defence` and the attacker's answer. Gives that answer and the place after it.
    pub(crate) fn defend(&self, defence: impl Into<Move>) -> Option<(Point, Self)> {
        let (defence, mut position) = (defence.into(), self.position.clone());
        let (size, is_allowed) =
            (position.size(), defence != Move::Pass || position.rule() == Rule::Renju);
        position.make(defence).ok().filter(|()| is_allowed && position.outcome().is_none())?;
        let link = self.node().and_then(|(node, frame)| {
            let link =
                node.answer(defence.point().map_or(defence, |at| frame.apply(at, size).into()))?;
            Some(Link { symmetry: frame.then(link.symmetry), ..link })
        });
        let attack = match link {
            Some(Link { node, symmetry }) => {
                let attack = self.proof.nodes[node as usize].attack;
                symmetry.inverse().apply(attack.filter(|&attack| size.contains(attack))?, size)
            }
            None => self.win_at_once(&position, defence.point())?,
        };
        position.play(attack).ok()?;
        Some((attack, Self { proof: self.proof, position, link }))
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

    fn node(&self) -> Option<(&Node, Symmetry)> {
        self.link.map(|link| (&self.proof.nodes[link.node as usize], link.symmetry))
    }

    /// The point that the attacker wants next or, if that is a foul, the nearest legal one.
    fn last_try(&self) -> Option<Point> {
        let position = &self.position;
        let wanted = self.win_at_once(position, None).unwrap_or(position.size().centre());
        position.legal_points().min_by_key(|point| point.distance(wanted))
    }

    fn win_at_once(&self, position: &Position, defence: Option<Point>) -> Option<Point> {
        let (grid, attacker) = (position.grid(), self.proof.attacker);
        find_five(grid, attacker).or_else(|| find_four(&mut grid.clone(), attacker, defence))
    }
}
