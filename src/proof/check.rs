//! The checker. It plays a proof out on a plain grid, against every legal defence.

use std::fmt;

use super::finish::{Finisher, can_move, completions, find_five, with_stone};
use super::{Node, Proof};
use crate::game::{Colour, Grid, Point, join};

/// Where and why a proof fails.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    /// The node, counted from 1 as in the file.
    pub(crate) node: usize,
    /// The moves from the start up to the fault.
    pub(crate) line: Vec<Point>,
    pub(crate) kind: FlawKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum FlawKind {
    #[error("the game is already over")]
    GameOver,
    #[error("{0} is not an empty point of the board")]
    NotEmpty(Point),
    #[error("{0} is a foul")]
    Foul(Point),
    #[error("the defender has no legal move, so the game is drawn")]
    Drawn,
    #[error("the defender wins with {0}")]
    DefenderWins(Point),
    #[error("the defence {0} is not listed, and does not lose at once")]
    Unanswered(Point),
    #[error("the defence {0} is listed twice")]
    Repeated(Point),
    #[error("another line reaches this node with different stones")]
    DifferentStones,
    #[error("the check was stopped")]
    Stopped,
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "node {}", self.node)?;
        if !self.line.is_empty() {
            write!(f, ", after {}", join(&self.line, " "))?;
        }
        write!(f, ": {}", self.kind)
    }
}

impl std::error::Error for Flaw {}

impl Flaw {
    /// Whether the check was cut short, so that nothing is known.
    pub(crate) fn is_stop(&self) -> bool {
        self.kind == FlawKind::Stopped
    }
}

impl Proof {
    /// Accepts the proof only if its attacker wins against every legal defence.
    pub fn check(&self) -> Result<(), Flaw> {
        self.check_until(|| false)
    }

    /// As [`Proof::check`], but gives up once `stop` says so.
    pub(crate) fn check_until(&self, mut stop: impl FnMut() -> bool) -> Result<(), Flaw> {
        let mut checker = Checker {
            nodes: &self.nodes,
            attacker: self.start.to_move(),
            line: Vec::new(),
            first_edges: vec![None; self.nodes.len()],
            stop: &mut stop,
        };
        if self.start.outcome().is_some() {
            return Err(checker.flaw(0, FlawKind::GameOver));
        }
        checker.attack(&mut self.start.grid().clone(), 0)
    }
}

/// The defence by which a node was first reached.
#[derive(Clone, Copy)]
struct Edge {
    parent: usize,
    defence: Point,
}

/// Each node is played once, and each level of recursion fills two points. So the time grows in
/// line with the file, and the depth is bounded by the board.
struct Checker<'a> {
    nodes: &'a [Node],
    attacker: Colour,
    line: Vec<Point>,
    first_edges: Vec<Option<Edge>>,
    stop: &'a mut dyn FnMut() -> bool,
}

impl Checker<'_> {
    fn attack(&mut self, grid: &mut Grid, node: usize) -> Result<(), Flaw> {
        if (self.stop)() {
            return Err(self.flaw(node, FlawKind::Stopped));
        }
        let Node { attack, ref defences } = self.nodes[node];
        self.require_legal(grid, node, attack, self.attacker)?;
        let wins = grid.wins(attack, self.attacker);
        self.after(grid, attack, self.attacker, |checker, grid| match wins {
            true if defences.is_empty() => Ok(()),
            true => Err(checker.flaw(node, FlawKind::GameOver)),
            false => checker.defend(grid, node),
        })
    }

    fn defend(&mut self, grid: &mut Grid, node: usize) -> Result<(), Flaw> {
        let (defender, defences) = (!self.attacker, &self.nodes[node].defences);
        if !can_move(grid, defender) {
            // With only fouls left, the defender must allow a five if there is one.
            let five = find_five(grid, self.attacker);
            return five.map(drop).ok_or_else(|| self.flaw(node, FlawKind::Drawn));
        }
        if let Some(five) = self.defenders_five(grid, node) {
            return Err(self.flaw(node, FlawKind::DefenderWins(five)));
        }
        let mut is_listed = vec![false; grid.size().area()];
        for &(defence, _) in defences {
            self.require_legal(grid, node, defence, defender)?;
            if std::mem::replace(&mut is_listed[grid.size().index(defence)], true) {
                return Err(self.flaw(node, FlawKind::Repeated(defence)));
            }
        }
        if let Some(escape) = self.escape(grid, node, &is_listed) {
            return Err(self.flaw(node, FlawKind::Unanswered(escape)));
        }
        defences.iter().try_for_each(|&(defence, next)| {
            let edge = Edge { parent: node, defence };
            self.after(grid, defence, defender, |checker, grid| checker.enter(grid, next, edge))
        })
    }

    /// The parent has shown that there was none before the last defence.
    fn defenders_five(&self, grid: &Grid, node: usize) -> Option<Point> {
        match self.first_edges[node] {
            Some(edge) => completions(grid, edge.defence, !self.attacker).first().copied(),
            None => find_five(grid, !self.attacker),
        }
    }

    /// A legal defence that is not listed and does not lose at once.
    fn escape(&self, grid: &mut Grid, node: usize, is_listed: &[bool]) -> Option<Point> {
        let (defender, size) = (!self.attacker, grid.size());
        let mut finisher = Finisher::new(grid, self.nodes[node].attack, self.attacker);
        size.points().filter(|&point| !is_listed[size.index(point)]).find(|&point| {
            grid.is_empty(point)
                && !finisher.loses_at_once(grid, point)
                && !grid.is_foul(point, defender)
        })
    }

    fn enter(&mut self, grid: &mut Grid, node: usize, edge: Edge) -> Result<(), Flaw> {
        if node != 0 && self.first_edges[node].is_none() {
            self.first_edges[node] = Some(edge);
            self.attack(grid, node)
        } else if self.has_stones_of(grid, node) {
            // A node that is still being checked has fewer stones, so this one has passed.
            Ok(())
        } else {
            Err(self.flaw(node, FlawKind::DifferentStones))
        }
    }

    /// Whether the present line has placed just the stones of the line that first reached `node`.
    fn has_stones_of(&self, grid: &Grid, mut node: usize) -> bool {
        let mut plies = 0;
        while let Some(Edge { parent, defence }) = self.first_edges[node] {
            if grid.get(defence) != Some(!self.attacker)
                || grid.get(self.nodes[parent].attack) != Some(self.attacker)
            {
                return false;
            }
            (node, plies) = (parent, plies + 2);
        }
        plies == self.line.len()
    }

    fn require_legal(
        &self,
        grid: &Grid,
        node: usize,
        point: Point,
        colour: Colour,
    ) -> Result<(), Flaw> {
        if !grid.is_empty(point) {
            Err(self.flaw(node, FlawKind::NotEmpty(point)))
        } else if grid.is_foul(point, colour) {
            Err(self.flaw(node, FlawKind::Foul(point)))
        } else {
            Ok(())
        }
    }

    fn after(
        &mut self,
        grid: &mut Grid,
        point: Point,
        colour: Colour,
        check: impl FnOnce(&mut Self, &mut Grid) -> Result<(), Flaw>,
    ) -> Result<(), Flaw> {
        self.line.push(point);
        let checked = with_stone(grid, point, colour, |grid| check(self, grid));
        self.line.pop();
        checked
    }

    fn flaw(&self, node: usize, kind: FlawKind) -> Flaw {
        Flaw { node: node + 1, line: self.line.clone(), kind }
    }
}
