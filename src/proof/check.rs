//! The checker. It plays a proof out on a plain grid, against every legal defence.
//!
//! A node is played afresh on each position that reaches it, so no sharing is taken on trust.

use std::collections::HashSet;

use super::finish::{Finisher, can_move};
use super::flaw::{Flaw, FlawKind};
use super::windows::{Hot, Points, Windows};
use super::{Link, Node, Proof, Version};
use crate::game::{Colour, Grid, Move, Point, Rule, Symmetry};

/// Past this many positions, those that have passed are forgotten.
const REMEMBERED: usize = 1 << 20;
/// The positions between two calls of `stop`.
const POLL: u64 = 64;

/// A node, and a position on which to play it.
pub(super) struct Task {
    pub node: usize,
    /// As the node sees it: turned by `frame`.
    pub grid: Grid,
    frame: Symmetry,
    /// The moves from the start, not turned.
    line: Vec<Move>,
}

impl Task {
    pub(super) fn root(proof: &Proof) -> Self {
        let grid = proof.start.grid().clone();
        Self { node: 0, grid, frame: Symmetry::IDENTITY, line: Vec::new() }
    }

    /// Plays out the forcing lines, and returns the wide nodes that they lead to, which must pass
    /// too. `stop` is told how many more positions have been played.
    pub(super) fn check(
        self,
        proof: &Proof,
        stop: &mut dyn FnMut(u64) -> bool,
    ) -> Result<Vec<Self>, Flaw> {
        let mut checker = Checker {
            proof,
            windows: Windows::of(&self.grid),
            task: self,
            moves: Vec::new(),
            seen: HashSet::new(),
            entered: HashSet::from([0]),
            further: Vec::new(),
            unreported: 0,
            stop,
        };
        let root = checker.task.node;
        if proof.start.outcome().is_some() {
            return Err(checker.flaw(root, FlawKind::GameOver));
        }
        if checker.task.line.is_empty() && proof.is_loss() {
            checker.defend(root)?;
        } else {
            checker.attack(root)?;
        }
        checker.poll(root)?;
        Ok(checker.further)
    }
}

/// Each level of recursion fills a point, so the depth is bounded by the board.
struct Checker<'a> {
    proof: &'a Proof,
    task: Task,
    /// Those of the task's grid.
    windows: Windows,
    /// The moves since the start of the task, as its node sees them.
    moves: Vec<Move>,
    /// Each node that has been entered, with the very stones that had been added.
    seen: HashSet<(usize, Vec<(Point, bool)>)>,
    /// The nodes alone. Version 1 allows one position for each.
    entered: HashSet<usize>,
    further: Vec<Task>,
    unreported: u64,
    stop: &'a mut dyn FnMut(u64) -> bool,
}

impl Checker<'_> {
    fn attack(&mut self, node: usize) -> Result<(), Flaw> {
        self.unreported += 1;
        if self.unreported >= POLL {
            self.poll(node)?;
        }
        let (Node { attack, defences, .. }, attacker) =
            (&self.proof.nodes[node], self.proof.attacker);
        let attack = attack.ok_or_else(|| self.flaw(node, FlawKind::NoAttack))?;
        self.require_legal(node, attack, attacker)?;
        let wins = self.task.grid.wins(attack, attacker);
        self.after(attack.into(), attacker, |checker| match wins {
            true if defences.is_empty() || !checker.is_strict() => Ok(()),
            true => Err(checker.flaw(node, FlawKind::GameOver)),
            false => checker.defend(node),
        })
    }

    fn defend(&mut self, node: usize) -> Result<(), Flaw> {
        let (attacker, defender) = (self.proof.attacker, !self.proof.attacker);
        let (Node { defences, default, .. }, grid) = (&self.proof.nodes[node], &self.task.grid);
        let hot = [attacker, defender].map(|colour| self.windows.hot(colour));
        let five = |hot: &Hot, colour: Colour| hot.fives.iter().find(|&at| grid.wins(at, colour));
        if !can_move(grid, defender) {
            // With only fouls left, the defender must allow a five if there is one.
            return five(&hot[0], attacker)
                .map(drop)
                .ok_or_else(|| self.flaw(node, FlawKind::Drawn));
        }
        if let Some(five) = five(&hot[1], defender) {
            return Err(self.flaw(node, FlawKind::DefenderWins(self.unturned(five))));
        }
        let others = self.windows.empty().without(self.listed_points(node)?);
        let may_pass = self.task.grid.rule() == Rule::Renju && !self.is_strict();
        let lacks_pass = may_pass && defences.iter().all(|listed| listed.0 != Move::Pass);
        if default.is_none()
            && let Some(escape) =
                Finisher::escape(&mut self.task.grid, attacker, hot.each_ref(), others, lacks_pass)
        {
            return Err(self.flaw(node, FlawKind::Unanswered(self.unturned_move(escape))));
        }
        let mut answer = |(defence, link): (Move, Link)| {
            let grid = &self.task.grid;
            let is_legal = |point| grid.is_empty(point) && !grid.is_foul(point, defender);
            if !defence.point().map_or(may_pass, is_legal) {
                return Ok(());
            }
            self.after(defence, defender, |checker| checker.enter(link))
        };
        defences.iter().copied().try_for_each(&mut answer)?;
        let others = others.iter().map(Move::Stone).chain(lacks_pass.then_some(Move::Pass));
        default.map_or(Ok(()), |link| others.map(|defence| (defence, link)).try_for_each(answer))
    }

    fn listed_points(&self, node: usize) -> Result<Points, Flaw> {
        let mut listed = Points::default();
        for point in self.proof.nodes[node].defences.iter().filter_map(|listed| listed.0.point()) {
            if self.is_strict() || !self.task.grid.size().contains(point) {
                self.require_legal(node, point, !self.proof.attacker)?;
            }
            if listed.contains(point) {
                return Err(self.flaw(node, FlawKind::Repeated(self.unturned(point))));
            }
            listed.insert(point);
        }
        Ok(listed)
    }

    fn enter(&mut self, Link { node, symmetry }: Link) -> Result<(), Flaw> {
        let (node, nodes) = (node as usize, &self.proof.nodes);
        if nodes[node].default.is_some() || symmetry != Symmetry::IDENTITY {
            let (grid, frame) = (self.task.grid.turned(symmetry), self.task.frame.then(symmetry));
            self.further.push(Task { node, grid, frame, line: self.line() });
            return Ok(());
        }
        // Nothing is saved by remembering a node that leads nowhere.
        if self.is_strict() || !nodes[node].defences.is_empty() {
            if self.seen.len() >= REMEMBERED && !self.is_strict() {
                self.seen.clear();
            }
            // A position that is still being checked has fewer stones, so this one has passed.
            if !self.seen.insert((node, self.added_stones())) {
                return Ok(());
            }
        }
        if self.is_strict() && !self.entered.insert(node) {
            return Err(self.flaw(node, FlawKind::DifferentStones));
        }
        self.attack(node)
    }

    fn added_stones(&self) -> Vec<(Point, bool)> {
        let sides = self.moves.iter().zip([true, false].into_iter().cycle());
        let mut stones = Vec::with_capacity(self.moves.len());
        stones.extend(sides.filter_map(|(made, side)| Some((made.point()?, side))));
        stones.sort_unstable();
        stones
    }

    fn is_strict(&self) -> bool {
        self.proof.version == Version::One
    }

    fn require_legal(&self, node: usize, point: Point, colour: Colour) -> Result<(), Flaw> {
        if !self.task.grid.is_empty(point) {
            Err(self.flaw(node, FlawKind::NotEmpty(self.unturned(point))))
        } else if self.task.grid.is_foul(point, colour) {
            Err(self.flaw(node, FlawKind::Foul(self.unturned(point))))
        } else {
            Ok(())
        }
    }

    fn after(
        &mut self,
        made: Move,
        colour: Colour,
        check: impl FnOnce(&mut Self) -> Result<(), Flaw>,
    ) -> Result<(), Flaw> {
        let set = |checker: &mut Self, stone| {
            if let Some(point) = made.point() {
                checker.task.grid.set(point, stone);
                checker.windows.toggle(point, colour);
            }
        };
        self.moves.push(made);
        set(self, Some(colour));
        let checked = check(self);
        set(self, None);
        self.moves.pop();
        checked
    }

    fn poll(&mut self, node: usize) -> Result<(), Flaw> {
        let is_stopped = (self.stop)(std::mem::take(&mut self.unreported));
        if is_stopped { Err(self.flaw(node, FlawKind::Stopped)) } else { Ok(()) }
    }

    /// `point` as it lies on the board of the start.
    fn unturned(&self, point: Point) -> Point {
        let size = self.task.grid.size();
        if size.contains(point) { self.task.frame.inverse().apply(point, size) } else { point }
    }

    fn unturned_move(&self, made: Move) -> Move {
        made.point().map_or(made, |point| self.unturned(point).into())
    }

    fn line(&self) -> Vec<Move> {
        let since = self.moves.iter().map(|&made| self.unturned_move(made));
        self.task.line.iter().copied().chain(since).collect()
    }

    fn flaw(&self, node: usize, kind: FlawKind) -> Flaw {
        Flaw { node: node + 1, line: self.line(), kind }
    }
}
