//! One thread of the prover: it searches for moves, and refutes the easy defences.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use super::forcing::{Forcing, Lead};
use super::job::{Defences, Finding, Job, Step};
use super::nodes::Nodes;
use super::{cost, replay};
use crate::board::{Bitboard, Board, Pressure, Square, Tier};
use crate::eval::Weights;
use crate::game::{Move, Point, Position, Rule};
use crate::proof::Link;
use crate::search::{Budget, Line, Query, Searcher};
use crate::threat::{Answer, Solver, Threats, proof_nodes};

/// The solver's nodes for one defence: as a rule, where little is hoped for, and where much is.
const LOOK: u64 = 1500;
const SHORT_LOOK: u64 = 200;
const LONG_LOOK: u64 = 5000;
/// Writing a win out may take this many times the nodes allowed for finding it. One that takes
/// more is so large that a quiet move may well give a smaller proof.
const BUILD_FACTOR: u64 = 20;
/// A win of no more positions than this is not worth improving on.
const SMALL: u32 = 12;
/// How many of the latest wins by threats are tried against a new defence.
const RECENT: usize = 12;

/// What the forcing searches of all threads have found, by the hash of the position.
pub(super) type Leads = Mutex<HashMap<u64, Lead>>;

pub(super) struct Worker<'a> {
    nodes: &'a RwLock<Nodes>,
    leads: &'a Leads,
    budget: &'a Budget,
    forcing: Forcing,
    searcher: Searcher,
    solver: Solver,
    board: Board,
    /// The wins by threats that have served lately, the latest first.
    recent: Vec<Link>,
}

impl<'a> Worker<'a> {
    /// Its three tables share `bytes`.
    pub(super) fn new(
        position: &Position,
        nodes: &'a RwLock<Nodes>,
        leads: &'a Leads,
        budget: &'a Budget,
        weights: Option<Arc<Weights>>,
        bytes: usize,
    ) -> Self {
        let forcing = Forcing::new(weights.clone(), bytes / 2);
        let mut searcher = Searcher::new(weights);
        searcher.set_table_size(bytes / 4);
        let solver = Solver::new(Threats::FoursAndThrees, bytes / 4);
        let board = Board::new(position);
        Self { nodes, leads, budget, forcing, searcher, solver, board, recent: Vec::new() }
    }

    /// What `job` finds, and the nodes that it took.
    pub(super) fn run(&mut self, job: &Job) -> (Finding, u64) {
        self.board.load(&job.position);
        let mut searched = 0;
        let won = job.guides.iter().find_map(|&guide| self.follow(guide));
        let finding = match (won, &job.step) {
            (Some(win), _) => Finding::Won(win),
            (None, Step::Search { nodes, tried }) => self.search(job, *nodes, tried, &mut searched),
            (None, &Step::Expand(attack)) => self.expand(attack),
        };
        // A solver that was cut short says no, which must not be taken for an answer.
        let is_void = self.budget.is_out_of_time() && !matches!(finding, Finding::Won(_));
        (if is_void { Finding::Stopped } else { finding }, searched + self.board.moves_made())
    }

    fn search(&mut self, job: &Job, effort: u64, tried: &[Point], searched: &mut u64) -> Finding {
        if !job.is_loss {
            if let Some(win) = self.solve(effort) {
                return Finding::Won(win);
            }
            if !self.has_untried_move(tried) {
                return Finding::NoMoreMoves;
            }
        }
        let budget = Budget { nodes: Some(effort), is_playing: true, ..self.budget.clone() };
        let query = Query { position: &job.position, lines: 1, excluded: tried };
        self.searcher.begin_turn();
        let Ok(found) = self.searcher.search(&query, &budget, &mut |_| {}) else {
            return Finding::NoMoreMoves;
        };
        *searched = found.nodes;
        let best = found.best();
        if job.is_loss {
            let cost = cost::of_score(-best.score);
            Finding::Choice { attack: None, cost, effort, revived: None }
        } else {
            self.choose(&job.position, best, effort, tried)
        }
    }

    /// The move of a lead, unless the search's `best` wins as soon.
    fn choose(
        &mut self,
        position: &Position,
        best: &Line,
        effort: u64,
        tried: &[Point],
    ) -> Finding {
        let (mut attack, mut cost, mut revived) = (best.moves[0], cost::of_score(best.score), None);
        if let Some(Lead { first, plies, quiet }) = self.lead(cost::forcing_effort(effort, cost)) {
            if tried.contains(&first.point()) {
                revived = Some(first.point());
            } else if best.score.mate().is_some_and(|mate| (1..=plies.into()).contains(&mate)) {
                cost = cost.min(cost::of_lead(quiet));
            } else {
                (attack, cost) = (first.point(), cost::of_lead(quiet));
            }
        }
        if let Some(&first) = tried.first() {
            cost *= cost::of_lost_symmetry(position, first, attack);
        }
        Finding::Choice { attack: Some(attack), cost, effort, revived }
    }

    /// The lead that is known here, or else one that is found within `nodes`.
    fn lead(&mut self, nodes: Option<u64>) -> Option<Lead> {
        let (key, budget, leads) = (self.board.key(), self.budget, self.leads);
        let leads = || leads.lock().unwrap_or_else(PoisonError::into_inner);
        let known = leads().get(&key).copied();
        if let (None, Some(nodes)) = (known, nodes) {
            let end = self.board.moves_made() + nodes;
            let stop = |made| made >= end || budget.is_out_of_time();
            let found = self.forcing.find(&mut self.board, &stop);
            leads().extend(found);
        }
        leads().get(&key).copied()
    }

    fn has_untried_move(&mut self, tried: &[Point]) -> bool {
        let tried: Bitboard = tried.iter().map(|&point| point.into()).collect();
        let moves = self.board.forced_replies().unwrap_or_else(|| self.board.legal_moves());
        self.board.can_win(self.board.to_move()) && !(moves - tried).is_empty()
    }

    fn expand(&mut self, attack: Option<Point>) -> Finding {
        // A wide node costs as much as a long look for a win by threats.
        let is_quiet = attack.is_some() && self.after(attack, |worker| worker.replies().is_none());
        if is_quiet && let Some(win) = self.solve(LONG_LOOK) {
            return Finding::Won(win);
        }
        Finding::Expanded(attack, self.after(attack, |worker| worker.refute_defences(None)))
    }

    /// The win that makes the move of `guide`, if every defence to it is easy.
    fn follow(&mut self, guide: Link) -> Option<Link> {
        let attack = self.read().get(guide).node.attack?;
        let square = Square::from(attack);
        if !self.board.is_empty(square) || self.board.is_foul(square, self.board.to_move()) {
            return None;
        }
        let defences = self.after(Some(attack), |worker| worker.refute_defences(Some(guide)))?;
        Some(self.write().add(Some(attack), defences.refuted, defences.is_wide))
    }

    /// The replies to a four or a three. Any other move loses at once.
    fn replies(&mut self) -> Option<Bitboard> {
        let is_pressed = matches!(self.board.pressure(), Pressure::Four | Pressure::Three);
        is_pressed.then(|| self.board.forced_replies()).flatten()
    }

    /// `None` if the defender wins or draws at once, or with a `guide`, if any defence holds.
    fn refute_defences(&mut self, guide: Option<Link>) -> Option<Defences> {
        let replies = self.replies();
        let squares = replies.unwrap_or_else(|| self.board.legal_moves());
        if self.board.has(self.board.to_move(), Tier::Five)
            || squares.is_empty() && self.board.plies_to_loss().is_none()
        {
            return None;
        }
        let is_wide = replies.is_none();
        let guide = guide.map(|guide| self.read().get(guide).node.clone());
        // What beats a pass beats most defences, so it is tried in every rule.
        let mut moves: Vec<Move> = squares.iter().map(|square| square.point().into()).collect();
        let mut usual = guide.as_ref().and_then(|guide| guide.default);
        let pass_counts = is_wide && self.board.rule() == Rule::Renju;
        let mut defences = Defences { is_wide, refuted: Vec::new(), holding: Vec::new() };
        if is_wide {
            usual = self.refute_pass(usual);
            moves.extend(pass_counts.then_some(Move::Pass));
        }
        if let Some(guide) = &guide {
            // Those that were hardest there are the likeliest to hold here.
            let place = |defence| guide.defences.iter().position(|listed| listed.0 == defence);
            moves.sort_by_cached_key(|&defence| place(defence).unwrap_or(usize::MAX));
        }
        // Where not even a pass is easy, few defences are.
        let nodes = if is_wide && usual.is_none() { SHORT_LOOK } else { LOOK };
        for defence in moves {
            let guided = guide.as_ref().and_then(|guide| guide.answer(defence));
            match self.refute(defence, [usual, guided.filter(|&link| Some(link) != usual)], nodes) {
                Some(win) => defences.refuted.push((defence, win)),
                None if guide.is_some() => return None,
                None => defences.holding.push(defence),
            }
        }
        Some(defences)
    }

    /// The smallest win by threats that can be had after a pass. The checker plays it against
    /// nearly every defence, so its size counts two hundred times.
    fn refute_pass(&mut self, hint: Option<Link>) -> Option<Link> {
        self.board.pass();
        let size = |worker: &Self, win: Link| worker.read().get(win).positions;
        let mut best = self.replay([hint, None]);
        if best.is_none_or(|win| size(self, win) > SMALL) {
            best = best.into_iter().chain(self.solve(LONG_LOOK)).min_by_key(|&win| size(self, win));
        }
        self.board.pass();
        best
    }

    /// A win by threats after `defence`: one of `hints`, a recent one, or a new one within `nodes`.
    fn refute(&mut self, defence: Move, hints: [Option<Link>; 2], nodes: u64) -> Option<Link> {
        match defence.point() {
            Some(point) => self.board.make(point.into()),
            None => self.board.pass(),
        }
        let win = self.replay(hints).or_else(|| {
            let win = self.solve(nodes)?;
            self.recent.truncate(RECENT - 1);
            self.recent.insert(0, win);
            Some(win)
        });
        if defence == Move::Pass {
            self.board.pass();
        } else {
            self.board.undo();
        }
        win
    }

    fn replay(&mut self, hints: [Option<Link>; 2]) -> Option<Link> {
        let nodes = self.read();
        let mut holds = |&win: &Link| replay::holds(&nodes, &mut self.board, win);
        hints.into_iter().flatten().find(&mut holds).or_else(|| {
            let place =
                self.recent.iter().position(|win| !hints.contains(&Some(*win)) && holds(win))?;
            self.recent[..=place].rotate_right(1);
            Some(self.recent[0])
        })
    }

    fn solve(&mut self, nodes: u64) -> Option<Link> {
        let (budget, start) = (self.budget, self.board.moves_made());
        let within = |most: u64| move |made: u64| made - start >= most || budget.is_out_of_time();
        let Answer::Win(_) = self.solver.find(&mut self.board, &mut within(nodes)) else {
            return None;
        };
        let win =
            proof_nodes(&mut self.solver, &mut self.board, &mut within(BUILD_FACTOR * nodes))?;
        Some(self.write().add_all(&win))
    }

    fn after<T>(&mut self, attack: Option<Point>, look: impl FnOnce(&mut Self) -> T) -> T {
        let Some(attack) = attack else { return look(self) };
        self.board.make(attack.into());
        let seen = look(self);
        self.board.undo();
        seen
    }

    fn read(&self) -> RwLockReadGuard<'a, Nodes> {
        self.nodes.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn write(&self) -> RwLockWriteGuard<'a, Nodes> {
        self.nodes.write().unwrap_or_else(PoisonError::into_inner)
    }
}
