//! Iterative deepening on the attacker's threats.
//!
//! Each threat takes a share of a budget, and blocks of counter-fours are free. The budget grows
//! until a line wins or no line is cut short.

use std::cmp::Reverse;
use std::ops::Range;

use super::table::{State, Table};
use super::{Answer, Threats, moves, win_by_fours};
use crate::board::{Bitboard, Board, Pressure, SQUARES, Square, Tier, Win, boxed};

/// What the quick search by fours may spend on each new position.
const QUICK_NODES: u64 = 100;
const NODES_BETWEEN_POLLS: u64 = 256;
/// Sets the defender's positions apart from those in which the same side attacks.
const DEFENDING: u64 = 0x5bd1_e995_9e37_79b9;

/// A search by threats, and what it has learnt. It may be kept from one position to the next.
pub(crate) struct Solver {
    pub(super) threats: Threats,
    table: Table,
    /// For each move, the reply that last beat it: the attacker's, then the defender's.
    replies: [Box<[Square; SQUARES]>; 2],
    /// The moves still to try, of every node on the present line.
    pending: Vec<(Reverse<i32>, Square)>,
}

impl Solver {
    /// A solver whose table grows to `bytes` at the most.
    pub(crate) fn new(threats: Threats, bytes: usize) -> Self {
        let replies = [(); 2].map(|()| boxed(|_| Square::NONE));
        Self { threats, table: Table::new(bytes), replies, pending: Vec::new() }
    }

    /// The first move and the length of a win, with no proof built or checked.
    ///
    /// `stop` is told [`Board::moves_made`] every few hundred moves. The board is left as it was.
    pub(crate) fn find(
        &mut self,
        board: &mut Board,
        stop: &mut dyn FnMut(u64) -> bool,
    ) -> Answer<Win> {
        let mut search = Search { next_poll: board.moves_made(), solver: self, board, stop };
        for budget in 0..u16::MAX {
            match search.attack(budget, Context::ROOT) {
                Ok(State::Won(win)) => return Answer::Win(win),
                Ok(State::Refuted) => return Answer::None,
                Ok(State::Open { .. }) => {}
                Err(Stopped) => break,
            }
        }
        self.pending.clear();
        Answer::Unknown
    }
}

struct Stopped;

/// How a position was reached. It guides the order and the cost of moves, never the result.
#[derive(Clone, Copy)]
struct Context {
    /// The last attack that was not a forced block.
    attack: Square,
    defence: Square,
    /// The move that beat the defence tried before this one.
    sibling: Square,
}

impl Context {
    const ROOT: Self = Self { attack: Square::NONE, defence: Square::NONE, sibling: Square::NONE };
}

struct Search<'a> {
    solver: &'a mut Solver,
    board: &'a mut Board,
    stop: &'a mut dyn FnMut(u64) -> bool,
    next_poll: u64,
}

impl Search<'_> {
    fn attack(&mut self, budget: u16, context: Context) -> Result<State, Stopped> {
        if let Some(win) = self.static_win() {
            return Ok(State::Won(win));
        }
        let key = self.board.key();
        let known = self.solver.table.get(key);
        if let Some(state) = known.filter(|&state| settles(state, budget)) {
            return Ok(state);
        }
        self.poll()?;
        // The quick search may end in two threes, so it is of no use to a search by fours.
        let tries_fours = known.is_none() && self.solver.threats == Threats::FoursAndThrees;
        let by_fours = tries_fours.then(|| win_by_fours(self.board, QUICK_NODES)).flatten();
        let state = match by_fours {
            Some(win) => State::Won(win),
            None => self.try_attacks(budget, context)?,
        };
        if let State::Won(win) = state {
            self.solver.replies[0][context.defence.index()] = win.first;
        }
        self.solver.table.put(key, state);
        Ok(state)
    }

    fn static_win(&mut self) -> Option<Win> {
        self.board.static_win().filter(|win| {
            self.solver.threats == Threats::FoursAndThrees
                || self.board.cell(win.first).tier(self.board.to_move()) >= Tier::Four
        })
    }

    fn try_attacks(&mut self, budget: u16, context: Context) -> Result<State, Stopped> {
        let open = State::Open { budget, holds: Square::NONE };
        let is_forced = self.board.pressure() == Pressure::Four;
        if budget == 0 && !is_forced {
            return Ok(open);
        }
        let (mut state, queue) = (State::Refuted, self.queue_attacks(context));
        for index in queue.clone() {
            let first = self.solver.pending[index].1;
            let (cost, attack) = if is_forced {
                (0, context.attack)
            } else {
                (moves::cost(self.board, first, context.attack), first)
            };
            let Some(left) = budget.checked_sub(cost) else {
                state = open;
                continue;
            };
            match self.threaten(first, left, Context { attack, ..context })? {
                State::Won(win) => {
                    state = State::Won(Win { first, plies: win.plies + 1 });
                    break;
                }
                State::Open { .. } => state = open,
                State::Refuted => {}
            }
        }
        self.solver.pending.truncate(queue.start);
        Ok(state)
    }

    /// Plays `attack` and tries the defences, unless the table knows how that ends.
    fn threaten(
        &mut self,
        attack: Square,
        budget: u16,
        context: Context,
    ) -> Result<State, Stopped> {
        let key = self.board.key_after(attack) ^ DEFENDING;
        let hint = match self.solver.table.get(key) {
            Some(state) if settles(state, budget) => return Ok(state),
            Some(State::Open { holds, .. }) => holds,
            _ => self.solver.replies[1][attack.index()],
        };
        let state = self.after(attack, |search| search.defend(budget, context, hint))?;
        if let State::Open { holds, .. } = state {
            self.solver.replies[1][attack.index()] = holds;
        }
        self.solver.table.put(key, state);
        Ok(state)
    }

    fn defend(
        &mut self,
        budget: u16,
        mut context: Context,
        hint: Square,
    ) -> Result<State, Stopped> {
        let Some(queue) = self.queue_defences(hint) else { return Ok(State::Refuted) };
        let mut longest = 0;
        for index in queue.clone() {
            let defence = self.solver.pending[index].1;
            context.defence = defence;
            let failure = match self.after(defence, |search| search.attack(budget, context))? {
                State::Won(win) => {
                    (longest, context.sibling) = (longest.max(win.plies + 1), win.first);
                    continue;
                }
                State::Open { .. } => State::Open { budget, holds: defence },
                State::Refuted => State::Refuted,
            };
            self.solver.pending.truncate(queue.start);
            return Ok(failure);
        }
        self.solver.pending.truncate(queue.start);
        let plies = if queue.is_empty() { self.board.plies_to_loss() } else { Some(longest) };
        Ok(plies.map_or(State::Refuted, |plies| State::Won(Win { first: Square::NONE, plies })))
    }

    fn queue_attacks(&mut self, context: Context) -> Range<usize> {
        let attacks = moves::attacks(self.board, self.solver.threats);
        let hint = self.solver.replies[0][context.defence.index()];
        self.queue(attacks, |board, attack| {
            moves::ordering_score(board, attack, board.to_move())
                + 200 * i32::from(attack == hint)
                + 100 * i32::from(attack == context.sibling)
        })
    }

    /// `None` if nothing is threatened, or the defender wins first.
    fn queue_defences(&mut self, hint: Square) -> Option<Range<usize>> {
        let defences = moves::defences(self.board, self.solver.threats)?;
        if win_by_fours(self.board, QUICK_NODES).is_some() {
            return None;
        }
        Some(self.queue(defences, |board, defence| {
            let us = board.to_move();
            moves::ordering_score(board, defence, !us)
                + moves::ordering_score(board, defence, us)
                + 200 * i32::from(defence == hint)
        }))
    }

    /// Puts `moves` on top of the pending ones, the best first, and says where they are.
    fn queue(&mut self, moves: Bitboard, rank: impl Fn(&Board, Square) -> i32) -> Range<usize> {
        let pending = &mut self.solver.pending;
        let start = pending.len();
        pending.extend(moves.iter().map(|square| (Reverse(rank(self.board, square)), square)));
        pending[start..].sort_unstable();
        start..pending.len()
    }

    fn after<T>(&mut self, square: Square, look: impl FnOnce(&mut Self) -> T) -> T {
        self.board.make(square);
        let seen = look(self);
        self.board.undo();
        seen
    }

    fn poll(&mut self) -> Result<(), Stopped> {
        let nodes = self.board.moves_made();
        if nodes < self.next_poll {
            return Ok(());
        }
        self.next_poll = nodes + NODES_BETWEEN_POLLS;
        if (self.stop)(nodes) { Err(Stopped) } else { Ok(()) }
    }
}

/// Whether a search with `budget` could add nothing to `state`.
fn settles(state: State, budget: u16) -> bool {
    !matches!(state, State::Open { budget: spent, .. } if spent < budget)
}
