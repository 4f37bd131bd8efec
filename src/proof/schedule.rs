//! The check of a whole proof, shared among threads.
//!
//! Every task must pass, and each has more stones than the one that it came from. So none waits for
//! another, and one that comes twice is done once.

use std::collections::HashSet;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::check::Task;
use super::{Flaw, Proof};
use crate::game::Grid;

/// Past this many tasks, those that have been handed out are forgotten.
const REMEMBERED: usize = 1 << 19;
/// How often the calling thread reports while it has nothing to do.
const IDLE: Duration = Duration::from_millis(20);

/// How far a check has come.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Checked {
    pub positions: u64,
    /// From 0 to 1, counting the branches of a node as equals.
    pub part: f64,
}

impl Proof {
    /// Accepts the proof only if its attacker wins against every legal defence.
    pub fn check(&self) -> Result<(), Flaw> {
        self.check_until(1, |_| false).map(drop)
    }

    /// As [`Proof::check`] on `threads`. It gives up once `stop`, which hears how far it is, says so.
    pub(crate) fn check_until(
        &self,
        threads: usize,
        mut stop: impl FnMut(Checked) -> bool,
    ) -> Result<Checked, Flaw> {
        let queue = Queue { waiting: vec![(Task::root(self), 1.0)], ..Queue::default() };
        let schedule = Schedule { queue: Mutex::new(queue), ..Schedule::default() };
        let is_wide = self.nodes.iter().any(|node| node.default.is_some());
        thread::scope(|scope| {
            for _ in 1..if is_wide { threads } else { 1 } {
                // A thread that the system refuses is simply not there.
                let _ =
                    thread::Builder::new().spawn_scoped(scope, || schedule.work(self, &mut || {}));
            }
            schedule.work(self, &mut || {
                schedule.is_stopped.fetch_or(stop(schedule.checked()), Relaxed);
            });
        });
        let flaw = schedule.lock().flaw.take();
        flaw.map_or_else(|| Ok(schedule.checked()), Err)
    }
}

#[derive(Default)]
struct Queue {
    /// Each with its part of the whole. The last is taken first, which keeps them few.
    waiting: Vec<(Task, f64)>,
    running: usize,
    seen: HashSet<(usize, Grid)>,
    part_done: f64,
    flaw: Option<Flaw>,
}

#[derive(Default)]
struct Schedule {
    queue: Mutex<Queue>,
    has_changed: Condvar,
    positions: AtomicU64,
    is_stopped: AtomicBool,
}

impl Schedule {
    fn work(&self, proof: &Proof, report: &mut dyn FnMut()) {
        let _guard = EndOnPanic(self);
        loop {
            let mut queue = self.lock();
            if queue.flaw.is_some() || queue.waiting.is_empty() && queue.running == 0 {
                return;
            }
            let Some((task, part)) = queue.waiting.pop() else {
                drop(self.has_changed.wait_timeout(queue, IDLE));
                report();
                continue;
            };
            queue.running += 1;
            drop(queue);
            let checked = task.check(proof, &mut |positions| {
                self.positions.fetch_add(positions, Relaxed);
                report();
                self.is_stopped.load(Relaxed)
            });
            self.finish(checked, part);
        }
    }

    fn finish(&self, checked: Result<Vec<Task>, Flaw>, part: f64) {
        let mut queue = self.lock();
        queue.running -= 1;
        match checked {
            Ok(mut further) => {
                if queue.seen.len() >= REMEMBERED {
                    queue.seen.clear();
                }
                further.retain(|task| queue.seen.insert((task.node, task.grid.clone())));
                queue.part_done += if further.is_empty() { part } else { 0.0 };
                let each = part / further.len() as f64;
                queue.waiting.extend(further.into_iter().rev().map(|task| (task, each)));
            }
            Err(flaw) => {
                queue.flaw.get_or_insert(flaw);
                self.is_stopped.store(true, Relaxed);
            }
        }
        self.has_changed.notify_all();
    }

    fn checked(&self) -> Checked {
        Checked { positions: self.positions.load(Relaxed), part: self.lock().part_done }
    }

    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Lets the other threads end when one panics, so that the panic reaches the caller.
struct EndOnPanic<'a>(&'a Schedule);

impl Drop for EndOnPanic<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.lock().flaw.get_or_insert_with(Flaw::stopped);
            self.0.is_stopped.store(true, Relaxed);
        }
    }
}
