//! Alpha-beta search with fours at the leaves, on any number of threads (Lazy SMP).

mod balance;
mod budget;
mod correction;
mod deepen;
mod history;
mod known;
mod line;
mod mate;
mod memory;
mod moves;
mod node;
mod order;
mod policies;
mod progress;
mod root;
mod score;
mod smp;
mod table;
#[cfg(test)]
mod tests;
mod tree;
mod tuning;

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

pub(crate) use balance::Balance;
pub(crate) use budget::Budget;
pub use budget::Stop;
use budget::{Shared, Watch};
pub(crate) use known::{Fact, Known};
pub use progress::{Line, Progress};
pub use score::Score;
use table::Table;
use tree::Worker;
#[cfg(feature = "tune")]
pub(crate) use tuning::Tuning;

use crate::eval::Weights;
use crate::game::{Error, Point, Position};

pub(crate) const DEFAULT_TABLE_BYTES: usize = 64 << 20;
/// The memory that each thread needs, apart from the table.
pub(crate) const THREAD_BYTES: usize = Worker::BYTES;
/// Below this many nodes, starting more threads costs more than they bring.
const WORTH_THREADS: u64 = 10_000;

/// What to look for.
pub(crate) struct Query<'a> {
    pub position: &'a Position,
    /// How many of the best moves get an exact score.
    pub lines: usize,
    pub excluded: &'a [Point],
}

impl<'a> Query<'a> {
    pub(crate) fn best(position: &'a Position) -> Self {
        Self { position, lines: 1, excluded: &[] }
    }
}

/// A table, and the memory of each thread.
pub(crate) struct Searcher {
    table: Table,
    workers: Vec<Worker>,
    /// Used under every rule, in place of the shipped weights.
    weights: Option<Arc<Weights>>,
    /// What [`Searcher::search`] starts from.
    pub known: Known,
}

impl Searcher {
    /// One thread, with a table of the default size.
    pub(crate) fn new(weights: Option<Arc<Weights>>) -> Self {
        let table = Table::new(DEFAULT_TABLE_BYTES);
        Self { table, workers: vec![Worker::new()], weights, known: Known::default() }
    }

    pub(crate) fn set_threads(&mut self, threads: usize) {
        self.workers.truncate(threads.max(1));
        while self.workers.len() < threads {
            self.workers.push(Worker::after(&self.workers));
        }
    }

    /// Goes on with an empty table that may grow to `bytes`.
    pub(crate) fn set_table_size(&mut self, bytes: usize) {
        self.table = Table::new(bytes);
    }

    pub(crate) fn weights(&self) -> Option<Arc<Weights>> {
        self.weights.clone()
    }

    /// Forgets every earlier search.
    pub(crate) fn clear(&mut self) {
        self.table.clear();
        for worker in &mut self.workers {
            worker.clear();
        }
    }

    /// Lets the table prefer what comes next to what it holds.
    pub(crate) fn begin_turn(&mut self) {
        self.table.age();
    }

    /// The sensible moves of an unfinished game, in the order in which a search would first try them.
    pub(crate) fn moves_by_policy(&mut self, position: &Position) -> Vec<Point> {
        let (budget, shared) = (Budget::of_nodes(0), Shared::default());
        let mut tree = self.workers[0].tree(
            position,
            self.weights.as_deref(),
            &self.table,
            Watch::new(&budget, &shared),
        );
        tree.root_moves(position, &[]).iter().map(|root| root.square.point()).collect()
    }

    /// Searches until `budget` is spent. `report` hears of each iteration but the last.
    ///
    /// This is Lazy SMP: the threads search the same tree, and help one another through the table.
    pub(crate) fn search(
        &mut self,
        query: &Query<'_>,
        budget: &Budget,
        report: &mut dyn FnMut(&Progress),
    ) -> Result<Progress, Error> {
        if query.position.outcome().is_some() {
            return Err(Error::GameOver);
        }
        let (table, weights, shared) = (&self.table, self.weights.as_deref(), &Shared::default());
        let (main, helpers) = self.workers.split_at_mut(1);
        let mut tree = main[0].tree(query.position, weights, table, Watch::new(budget, shared));
        let known = &self.known;
        tree.known = known;
        let moves = tree.root_moves(query.position, query.excluded);
        if moves.is_empty() {
            return Err(Error::AllExcluded);
        }
        let is_brief =
            budget.nodes.is_some_and(|nodes| nodes < WORTH_THREADS) || budget.is_out_of_time();
        let helpers = if is_brief { &mut [] } else { helpers };
        let open_ended = &Budget { target: None, depth: None, ..budget.clone() };
        let helpers = helpers.iter_mut().map(|helper| {
            let moves = moves.clone();
            move || {
                let mut tree =
                    helper.tree(query.position, weights, table, Watch::new(open_ended, shared));
                tree.known = known;
                tree.deepen(moves, query.lines, &mut |_| {})
            }
        });
        let (own, others) = smp::with_helpers(&shared.is_done, helpers, || {
            tree.deepen(moves.clone(), query.lines, &mut |progress| {
                report(progress);
                // The next iteration takes about as many nodes as all before it.
                table.make_room(3 * progress.nodes, budget);
            })
        });
        let best = others.into_iter().fold(own, |best, other| {
            if !is_surer(&other, &best, budget) {
                return best;
            }
            log::debug!(
                "a helper's result is surer: depth {}, {}",
                other.depth,
                other.best().score
            );
            other
        });
        let found =
            Progress { nodes: shared.nodes.load(Relaxed), time: budget.start.elapsed(), ..best };
        self.table.past_nodes += found.nodes;
        Ok(found)
    }
}

/// A shorter win is surer than anything; otherwise a deeper result is.
fn is_surer(one: &Progress, other: &Progress, budget: &Budget) -> bool {
    let rank = |progress: &Progress| {
        let score = progress.best().score;
        (score.mate().is_some_and(|plies| plies > 0).then_some(score), progress.depth)
    };
    budget.depth.is_none_or(|depth| one.depth <= depth) && rank(one) > rank(other)
}
