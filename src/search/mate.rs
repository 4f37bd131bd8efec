//! The mate search, which turns a decisive score into a count of moves.
//!
//! The network can hardly tell one won position from another, so the main search wanders among
//! them. This one asks only whether every defence loses. Each move takes a share of an allowance,
//! which grows until a line wins. What it proves goes into the table, where the main search finds it.

use super::history::TriedMoves;
use super::root::RootMove;
use super::score::{INFINITE, is_mate, is_win};
use super::table::{Bound, Entry};
use super::tree::{MAX_PLY, Tree};
use super::tuning::PLY;
use crate::board::{Pressure, Square, Tier};
use crate::eval::{LOGIT, Spread};
use crate::threat::win_by_fours;

/// The score from which it runs: a win rate of 95%. Any sooner, and it costs games.
pub(super) const DECISIVE: i32 = 1200;
/// For each 200 beyond that it may match the main search's nodes once, up to this many times.
const MOST_SHARE: i32 = 5;
const FOURS_NODES: u64 = 60;

/// The step by which an allowance grows, and its limit.
const STEP: i32 = 110;
const MOST_ALLOWANCE: i32 = 10_000;
/// The least that a defence after the first starts with.
const LEAST_ALLOWANCE: i32 = 160;
/// What an attack is let off for making a four that builds on something, or an open three.
const FOUR_RELIEF: i32 = 90;
const THREE_RELIEF: i32 = 55;
/// Sets the failures in the table apart from the main search's entries.
const FAILED: u64 = 0x5bd1_e995_9e37_79b9;

/// How far it has come, from one iteration of the main search to the next.
#[derive(Default)]
pub(super) struct MateSearch {
    allowance: i32,
    nodes: u64,
}

/// A request to prove the position on the board.
#[derive(Clone, Copy)]
struct Task {
    allowance: i32,
    ply: usize,
    /// The count of nodes at which to give up.
    limit: u64,
}

impl Task {
    fn after(self, cost: i32) -> Self {
        Self { allowance: self.allowance - cost, ply: self.ply + 1, ..self }
    }
}

impl Tree<'_> {
    /// Goes on with `search` if the first of `moves` is decisive. A move that wins comes to the front.
    pub(super) fn seek_mate(&mut self, moves: &mut [RootMove], search: &mut MateSearch) {
        let (score, began) = (moves[0].score, self.board.moves_made());
        if is_mate(score) {
            return;
        }
        let percent = ((score.abs() - DECISIVE) / 2).clamp(0, 100 * MOST_SHARE);
        let due = ((began - search.nodes) * percent as u64 / 100).saturating_sub(search.nodes);
        while due > 0 && search.allowance < MOST_ALLOWANCE {
            let task = Task { allowance: search.allowance, ply: 0, limit: began + due };
            let is_proved =
                if score > 0 { self.attack_root(moves, task) } else { self.defend(task).is_some() };
            if is_proved || self.is_spent(task) {
                break;
            }
            search.allowance += STEP;
        }
        search.nodes += self.board.moves_made() - began;
    }

    fn attack_root(&mut self, moves: &mut [RootMove], task: Task) -> bool {
        for index in 0..moves.len() {
            let cost = if index == 0 { 0 } else { attack_cost(moves[index].trail, index) };
            if cost <= task.allowance
                && let Some(score) = self.try_attack(moves[index].square, task.after(cost))
            {
                (moves[index].score, moves[index].depth) = (score, moves[0].depth);
                moves[index].line.truncate(1);
                moves[..=index].rotate_right(1);
                return true;
            }
        }
        false
    }

    /// The score of the side to move, if it wins.
    fn attack(&mut self, task: Task) -> Option<i32> {
        if let Some(win) = self.board.static_win() {
            return Some(self.win_score(task.ply, win.plies)).filter(|&score| is_win(score));
        }
        if self.is_spent(task) {
            return None;
        }
        if self.board.pressure() == Pressure::Four {
            // A counter-four only puts the defence off, so part of its cost is given back.
            let mut blocks = self.board.replies().iter();
            return blocks.find_map(|block| self.try_attack(block, task.after(-35)));
        }
        self.prove(task, Bound::Lower, |tree, failure| {
            let by_fours = failure.is_none().then(|| win_by_fours(tree.board, FOURS_NODES));
            let proved = match by_fours.flatten() {
                Some(win) => Some((tree.win_score(task.ply, win.plies), win.first)),
                None => tree.try_attacks(task),
            };
            proved.ok_or(Square::NONE)
        })
    }

    fn try_attacks(&mut self, task: Task) -> Option<(i32, Square)> {
        let left = task.allowance - need(self.static_value().0);
        if left < 0 {
            return None;
        }
        self.rank_replies(task.ply);
        let (mut count, mut failed) = (0, TriedMoves::default());
        while let Some((square, trail)) = self.frames[task.ply].moves.pick() {
            let cost = attack_cost(trail, count);
            count += 1;
            if cost - FOUR_RELIEF > left {
                break;
            }
            let cost = (cost - self.threat_relief(square)).max(0);
            if cost > left {
                continue;
            }
            if let Some(score) = self.try_attack(square, task.after(cost)) {
                let depth = 5 * PLY + task.allowance.max(0) * 3 / 4;
                self.history.reward(self.board, square, failed.first_few(), depth);
                return Some((score, square));
            }
            failed.push(square);
        }
        None
    }

    fn try_attack(&mut self, square: Square, task: Task) -> Option<i32> {
        self.board.make(square);
        let score = self.defend(task);
        self.board.undo();
        score
    }

    /// The opponent's score, if the side to move loses.
    fn defend(&mut self, task: Task) -> Option<i32> {
        if self.board.static_win().is_some() || self.is_spent(task) {
            return None;
        }
        let pressure = self.board.pressure();
        let next = task.after(defence_cost(pressure));
        if pressure == Pressure::Four {
            let longest = self.board.replies().iter().try_fold(INFINITE, |longest, block| {
                Some(longest.min(self.try_defence(block, next, next.allowance)?.0))
            })?;
            return Some(self.or_without_moves(task, longest)).filter(|&score| is_win(score));
        }
        self.prove(task, Bound::Upper, |tree, failure| {
            let held = failure.unwrap_or(Square::NONE);
            // The defender's value is less sure than the attacker's, and so has some slack.
            if next.allowance + 130 < need(-tree.static_value().0)
                || tree.is_legal(held) && tree.try_defence(held, next, next.allowance).is_none()
            {
                return Err(held);
            }
            tree.try_defences(task, next)
        })
    }

    /// The longest defence; or, as the error, one that holds.
    fn try_defences(&mut self, task: Task, mut next: Task) -> Result<(i32, Square), Square> {
        self.rank_replies(task.ply);
        let (mut longest, mut first, mut start) = ((INFINITE, Square::NONE), None, next.allowance);
        while let Some((square, _)) = self.frames[task.ply].moves.pick() {
            let Some((score, needed)) = self.try_defence(square, next, start) else {
                if let Some(first) = first {
                    self.history.reward(self.board, square, &[first], 4 * PLY);
                }
                return Err(square);
            };
            if score < longest.0 {
                longest = (score, square);
            }
            if first.is_some() {
                // Most later defences lose to something short, which a large allowance would pass by.
                start = (needed - STEP / 2).max(LEAST_ALLOWANCE);
            } else {
                (first, start) = (Some(square), LEAST_ALLOWANCE);
                // With the best defence beaten, the line is worth finishing.
                next.allowance += STEP / 2;
            }
        }
        Ok((self.or_without_moves(task, longest.0), longest.1))
    }

    /// The attacker's score after `square`, and the allowance, from `start` up, that found it.
    fn try_defence(&mut self, square: Square, task: Task, start: i32) -> Option<(i32, i32)> {
        self.board.make(square);
        let lesser = (start..task.allowance).step_by(STEP as usize);
        let found = lesser
            .chain([task.allowance])
            .find_map(|allowance| Some((self.attack(Task { allowance, ..task })?, allowance)));
        self.board.undo();
        found
    }

    fn or_without_moves(&mut self, task: Task, longest: i32) -> i32 {
        if longest == INFINITE { -self.score_without_moves(task.ply) } else { longest }
    }

    /// The attacker's score by the table, or else by `search`, whose result is then stored. `bound`
    /// is that of the side to move if the attacker wins. `search` hears of the move that an earlier
    /// failure named, and may name one as its error.
    fn prove(
        &mut self,
        task: Task,
        bound: Bound,
        search: impl FnOnce(&mut Self, Option<Square>) -> Result<(i32, Square), Square>,
    ) -> Option<i32> {
        let (key, sign) = (self.board.key(), if bound == Bound::Lower { 1 } else { -1 });
        if let Some(entry) = self.table.probe(key, task.ply).filter(Entry::is_proven) {
            return Some(sign * entry.score).filter(|&score| is_win(score));
        }
        let failure = self.table.probe(key ^ FAILED, 0);
        if failure.is_some_and(|failure| failure.score >= task.allowance) {
            return None;
        }
        let (value, spread, was_pv) = (0, Spread::default(), false);
        match search(self, failure.map(|failure| failure.best)) {
            Ok((score, best)) if is_win(score) => {
                let (value, spread) = self.static_value();
                let entry = Entry {
                    best,
                    score: sign * score,
                    bound,
                    depth: 3 * PLY,
                    value,
                    spread,
                    was_pv,
                };
                self.table.store(key, task.ply, entry);
                return Some(score);
            }
            Err(best) if !self.is_spent(task) => {
                let (score, bound) = (task.allowance, Bound::Exact);
                let entry = Entry { best, score, bound, depth: 0, value, spread, was_pv };
                self.table.store(key ^ FAILED, 0, entry);
            }
            _ => {}
        }
        None
    }

    fn is_spent(&mut self, task: Task) -> bool {
        let nodes = self.board.moves_made();
        nodes >= task.limit || task.ply + 1 >= MAX_PLY || self.watch.runs_out(nodes)
    }

    fn threat_relief(&self, square: Square) -> i32 {
        let (cell, us) = (self.board.cell(square), self.board.to_move());
        if cell.tier(us) >= Tier::FourPlus {
            FOUR_RELIEF
        } else {
            THREE_RELIEF * i32::from(cell.open_threes(us) > 0)
        }
    }
}

/// The cost of the attack with `count` before it, whose logit trails the best by `trail`.
fn attack_cost(trail: i32, count: usize) -> i32 {
    110 * trail / LOGIT + 30 * count.min(15) as i32
}

/// The cost of beating every defence, of which there are more under a lesser threat.
fn defence_cost(pressure: Pressure) -> i32 {
    match pressure {
        Pressure::Four => 35,
        Pressure::Three => 75,
        Pressure::FourThree => 160,
        Pressure::None => 385,
    }
}

/// The allowance without which a position of this `value` for the attacker is not worth a try.
fn need(value: i32) -> i32 {
    ((3000 - value) * 7 / 100).max(-40) + (250 - value).max(0) * 15 / 100
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::super::budget::{Budget, Shared, Watch};
    use super::super::table::Table;
    use super::super::tree::Worker;
    use super::*;
    use crate::game::testing::crowded;
    use crate::game::{Position, Random, Rule, Size};
    use crate::threat::{Threats, solve};

    /// Whether it proves a win for the side to move, and a loss, with no main search to help.
    fn verdicts(worker: &mut Worker, position: &Position) -> (bool, bool) {
        let (table, budget, shared) =
            (Table::new(0), Budget::of_nodes(u64::MAX), Shared::default());
        let mut tree = worker.tree(position, None, &table, Watch::new(&budget, &shared));
        let mut tasks = (0..12).map(|n| Task { allowance: n * STEP, ply: 0, limit: 10_000 });
        let wins = tasks.clone().any(|task| tree.attack(task).is_some());
        (wins, !wins && tasks.any(|task| tree.defend(task).is_some()))
    }

    #[test]
    fn it_finds_the_solvers_wins_and_calls_none_of_them_lost() {
        let (mut random, mut worker) = (Random::seed_from_u64(6), Worker::new());
        let (mut solved, mut found, mut lost) = (0, 0, 0);
        for rule in Rule::ALL.into_iter().cycle().take(100) {
            let position = crowded(rule, Size::default(), 12, &mut random);
            let (wins, loses) = verdicts(&mut worker, &position);
            let solution = solve(&position, Threats::FoursAndThrees, |nodes| nodes > 10_000);
            if solution.proof().is_some() {
                assert!(!loses, "{position:?}");
                (solved, found) = (solved + 1, found + usize::from(wins));
            }
            lost += usize::from(loses);
        }
        assert!(solved > 20 && 10 * found >= 9 * solved && lost > 0, "{found} of {solved}, {lost}");
    }
}
