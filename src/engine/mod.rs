//! The one way in to the engine: a game and limits in, progress and a decision out.

mod level;
mod limits;
mod memory;
mod quick_win;
#[cfg(test)]
mod tests;
mod threats;

use std::sync::Arc;

use level::Handicap;
pub(crate) use level::TOP_LEVEL;
pub use limits::Limits;
pub(crate) use memory::{Memory, STORE_EVERY};
use quick_win::QuickWin;
use rand::SeedableRng;
pub(crate) use threats::threat;

use crate::eval::Weights;
use crate::game::{Error, Game, Point, Position, Random, Rule};
use crate::opening::{self, Book, Decision, Planner};
use crate::search::{
    Balance, Budget, DEFAULT_TABLE_BYTES, Known, Progress, Query, Searcher, THREAD_BYTES,
};

/// The most threads that one engine runs.
pub(crate) const MAX_THREADS: usize = 256;
/// The program, and the tables of every rule.
const BASE_BYTES: usize = 36 << 20;

/// A player and analyst. It remembers earlier searches, and shares nothing with other engines.
///
/// ```
/// use fivefold::{Engine, Game, Limits, Opening, Rule, Size, Step};
///
/// let mut engine = Engine::new();
/// let mut game = Game::new(Rule::Standard, Size::default(), Opening::Swap2)?;
/// while game.step() != Step::Over {
///     for action in engine.decide(&game, &Limits::new().nodes(500), |_| {})?.actions {
///         game.apply(action)?;
///     }
/// }
/// assert!(game.position().outcome().is_some());
/// # Ok::<(), fivefold::Error>(())
/// ```
pub struct Engine {
    searcher: Searcher,
    book: Option<Arc<Book>>,
    random: Random,
    level: u8,
    threads: usize,
    /// `None` for the usual size, which is larger for the prover than for a search.
    table_bytes: Option<usize>,
    memory_limit: Option<usize>,
    /// The size of the table that the searcher has, which the memory limit may have cut.
    granted_bytes: usize,
}

impl Engine {
    /// An engine at full strength, with one thread and a table of 64 MiB.
    pub fn new() -> Self {
        Self::equipped(None, None)
    }

    /// As [`Engine::new`], with other weights or another book than the shipped ones.
    pub(crate) fn equipped(weights: Option<Arc<Weights>>, book: Option<Arc<Book>>) -> Self {
        Self {
            searcher: Searcher::new(weights),
            book,
            random: Random::from_os_rng(),
            level: TOP_LEVEL,
            threads: 1,
            table_bytes: None,
            memory_limit: None,
            granted_bytes: DEFAULT_TABLE_BYTES,
        }
    }

    /// Sets the number of threads, from 1 to 256.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = threads.clamp(1, MAX_THREADS);
    }

    /// Sets the most that the transposition table may grow to. A change empties it.
    pub fn set_table_size(&mut self, bytes: usize) {
        self.set_hash(Some(bytes));
    }

    /// As [`Engine::set_table_size`], which also bounds the prover; `None` for the usual sizes.
    pub(crate) fn set_hash(&mut self, bytes: Option<usize>) {
        self.table_bytes = bytes;
    }

    /// Sets the strength of [`Engine::decide`], from 1, which a beginner can beat, to 10, the full one.
    pub fn set_level(&mut self, level: u8) {
        self.level = level.clamp(1, TOP_LEVEL);
    }

    /// Makes opening offers and the play of the lower levels repeat.
    pub fn set_seed(&mut self, seed: u64) {
        self.random = Random::seed_from_u64(seed);
    }

    /// Forgets every earlier search.
    pub fn clear(&mut self) {
        self.searcher.clear();
    }

    /// An engine with one thread for each thread of this one, and a share of its table.
    pub(crate) fn crew(&self) -> Vec<Self> {
        let share = self.table_bytes.map_or(DEFAULT_TABLE_BYTES, |bytes| bytes / self.threads);
        let member = |_| Self {
            table_bytes: Some(share),
            ..Self::equipped(self.searcher.weights(), self.book.clone())
        };
        (0..self.threads).map(member).collect()
    }

    /// Tells the weights that evaluate under `rule` from any others.
    pub(crate) fn network(&self, rule: Rule) -> u32 {
        let own = self.searcher.weights();
        own.as_deref().unwrap_or_else(|| Weights::shipped(rule)).checksum()
    }

    /// Limits the memory of a process that holds only this engine. Threads and table shrink to fit.
    pub(crate) fn set_memory_limit(&mut self, bytes: Option<usize>) {
        self.memory_limit = bytes;
    }

    /// Decides the whole turn of the seat that is to act. `progress` hears of each iteration.
    pub fn decide(
        &mut self,
        game: &Game,
        limits: &Limits,
        mut progress: impl FnMut(&Progress),
    ) -> Result<Decision, Error> {
        let decision = self.decide_with(game, limits, &mut progress)?;
        log::debug!(
            "decides {:?} with a score of {}{}",
            decision.actions,
            decision.score,
            if decision.is_from_book { ", from the book" } else { "" }
        );
        Ok(decision)
    }

    /// Finds the best lines at full strength, and goes on even where the move is forced.
    pub fn analyse(
        &mut self,
        position: &Position,
        limits: &Limits,
        mut progress: impl FnMut(&Progress),
    ) -> Result<Progress, Error> {
        let budget = limits.for_study(&position.clone().into());
        self.prepare();
        let mut quick = QuickWin::new(position, &limits.excluded, &budget);
        let memory = limits.memory.as_ref().filter(|_| limits.excluded.is_empty());
        let memory = memory.map(|memory| (memory, self.network(position.rule())));
        let store = |now: &Progress| {
            if let Some((memory, network)) = memory {
                memory.store(position, now, network);
            }
        };
        let mut due = STORE_EVERY;
        let report = &mut |now: &Progress| {
            let now = quick.during(now);
            progress(&now);
            if now.time >= due {
                due = now.time + STORE_EVERY;
                store(&now);
            }
        };
        let found = self.search(position, limits, &budget, report)?;
        let found = quick.after(found);
        store(&found);
        Ok(found)
    }

    /// Finds the stones (1) or pairs of stones (2) that leave the game nearest to level.
    ///
    /// Each line holds just those stones, with the score after them for the side now to move. The
    /// limits are shared among all candidates.
    ///
    /// ```
    /// use fivefold::{Engine, Limits, Position, Rule, Size};
    ///
    /// let position = Position::from_text(Rule::Standard, Size::default(), "h8 i9")?;
    /// let found = Engine::new().balance(&position, 1, &Limits::new().nodes(50_000), |_| {})?;
    /// println!("{} makes a fair Swap2 offer", found.best().moves[0]);
    /// assert!((0.3..0.7).contains(&found.best().score.win_rate()));
    /// # Ok::<(), fivefold::Error>(())
    /// ```
    pub fn balance(
        &mut self,
        position: &Position,
        stones: usize,
        limits: &Limits,
        mut progress: impl FnMut(&Progress),
    ) -> Result<Progress, Error> {
        if !matches!(stones, 1 | 2) {
            return Err(Error::NotAllowed("a position is balanced with one stone or two"));
        }
        self.balance_to(position, stones, 0, limits, &mut progress)
    }

    /// As [`Engine::balance`], but nearest to the score `aim`.
    pub(crate) fn balance_to(
        &mut self,
        position: &Position,
        stones: usize,
        aim: i32,
        limits: &Limits,
        progress: &mut dyn FnMut(&Progress),
    ) -> Result<Progress, Error> {
        if position.outcome().is_some() {
            return Err(Error::GameOver);
        }
        let budget = limits.for_turn(&position.clone().into());
        self.prepare();
        let mut candidates = opening::continuations(position, stones);
        candidates.retain(|stones| !stones.iter().any(|stone| limits.excluded.contains(stone)));
        let aim = aim.clamp(-30_000, 30_000);
        self.searcher.balance(
            Balance { position, candidates, aim, lines: limits.lines, confirms: true },
            &budget,
            progress,
        )
    }

    /// The sensible moves of an unfinished game, as the policy ranks them.
    #[cfg(feature = "cli")]
    pub(crate) fn moves_by_policy(&mut self, position: &Position) -> Vec<Point> {
        self.searcher.moves_by_policy(position)
    }

    fn decide_with(
        &mut self,
        game: &Game,
        limits: &Limits,
        report: &mut dyn FnMut(&Progress),
    ) -> Result<Decision, Error> {
        let mut budget = limits.for_turn(game);
        self.prepare();
        let handicap = Handicap::of(self.level);
        if let Some(handicap) = handicap {
            // What a hint or an analysis left in the table would lend it their strength.
            self.clear();
            budget.nodes = Some(budget.nodes.unwrap_or(u64::MAX).min(handicap.nodes));
            budget.depth = Some(budget.depth.unwrap_or(u32::MAX).min(handicap.depth));
        }
        let Budget { time, target, nodes, depth, .. } = budget;
        log::debug!(
            "{:?} at level {}: time {time:?}, aiming at {target:?}, nodes {nodes:?}, depth {depth:?}",
            game.step(),
            self.level
        );
        if opening::is_opening(game) {
            let book = self.book.as_deref().unwrap_or_else(|| Book::shipped());
            return Planner {
                searcher: &mut self.searcher,
                random: &mut self.random,
                book,
                excluded: &limits.excluded,
                lines: limits.lines,
                report,
            }
            .decide(game, &budget);
        }
        let position = game.position();
        let search = match handicap {
            Some(handicap) => self.search_weakly(&query(position, limits), &budget, handicap)?,
            None => self.search(position, limits, &budget, report)?,
        };
        Ok(Decision::playing(position.to_move(), search).or_drawing_pass(game))
    }

    /// One search at full strength, from what the memory of `limits` knows.
    fn search(
        &mut self,
        position: &Position,
        limits: &Limits,
        budget: &Budget,
        report: &mut dyn FnMut(&Progress),
    ) -> Result<Progress, Error> {
        if let Some(memory) = &limits.memory {
            self.searcher.known = memory.recall(position, budget.time.map(|time| time / 20));
        }
        let found = self.searcher.search(&query(position, limits), budget, report);
        self.searcher.known = Known::default();
        found
    }

    fn search_weakly(
        &mut self,
        query: &Query<'_>,
        budget: &Budget,
        handicap: Handicap,
    ) -> Result<Progress, Error> {
        let query = Query { lines: query.lines.max(Handicap::LINES), ..*query };
        let seen = handicap.glance(query.position, &mut self.random);
        let mut search = match seen.and_then(|seen| self.search_as_seen(&query, &seen, budget)) {
            Some(search) => search,
            None => self.searcher.search(&query, budget, &mut |_| {})?,
        };
        handicap.pick(&mut search, &mut self.random);
        Ok(search)
    }

    /// Searches `seen` for moves that are legal in the real position. Without the stone that was
    /// overlooked there may be none, or a Caro five may stand open.
    fn search_as_seen(
        &mut self,
        real: &Query<'_>,
        seen: &Position,
        budget: &Budget,
    ) -> Option<Progress> {
        let is_illegal = |&point: &Point| {
            real.position.stone(point).is_some() || real.position.is_forbidden(point)
        };
        let mut excluded = real.excluded.to_vec();
        excluded.extend(seen.grid().empty_points().filter(is_illegal));
        let query = Query { position: seen, lines: real.lines, excluded: &excluded };
        let mut search = self.searcher.search(&query, budget, &mut |_| {}).ok()?;
        // What follows, and any mate, may rest on the stone that was not seen.
        for line in &mut search.lines {
            line.moves.truncate(1);
            line.score = line.score.without_mate();
        }
        search.refuted.clear();
        Some(search)
    }

    /// Brings threads and table in line with the settings, which often arrive one by one.
    fn prepare(&mut self) {
        let room = self.memory_limit.map_or(usize::MAX, |limit| limit.saturating_sub(BASE_BYTES));
        let threads = self.threads.min(room / 2 / THREAD_BYTES).max(1);
        let bytes = self
            .table_bytes
            .unwrap_or(DEFAULT_TABLE_BYTES)
            .min(room.saturating_sub(threads * THREAD_BYTES));
        self.searcher.set_threads(threads);
        if bytes != self.granted_bytes {
            log::debug!("the table may grow to {} MiB, for {threads} threads", bytes >> 20);
            self.granted_bytes = bytes;
            self.searcher.set_table_size(bytes);
        }
        self.searcher.begin_turn();
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Engine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Engine")
            .field("level", &self.level)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}

fn query<'a>(position: &'a Position, limits: &'a Limits) -> Query<'a> {
    Query { position, lines: limits.lines, excluded: &limits.excluded }
}
