//! The requests that have been read and are not yet answered.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use serde_json::Value;

use crate::search::Stop;

/// Past either limit no more is read, so a slow reader of the events holds back their writer.
const MAX_WAITING: usize = 10_000;
const MAX_WAITING_BYTES: usize = 32 << 20;

/// One line of input.
pub(super) struct Task {
    pub id: Value,
    /// The number of the line, from 1.
    pub number: u64,
    /// The request, or why there is none.
    pub line: Result<Vec<u8>>,
}

impl Task {
    fn bytes(&self) -> usize {
        self.line.as_ref().map_or(0, Vec::len)
    }
}

#[derive(Default)]
pub(super) struct Queue {
    state: Mutex<State>,
    has_task: Condvar,
    has_room: Condvar,
}

#[derive(Default)]
struct State {
    waiting: VecDeque<Task>,
    waiting_bytes: usize,
    /// The number, the id and the stop of each.
    running: Vec<(u64, Value, Stop)>,
    is_closed: bool,
    failure: Option<anyhow::Error>,
}

impl Queue {
    /// Waits until there is room for `task`.
    pub(super) fn push(&self, task: Task) {
        let is_full = |state: &mut State| {
            state.waiting.len() >= MAX_WAITING || state.waiting_bytes >= MAX_WAITING_BYTES
        };
        let state = self.has_room.wait_while(self.lock(), is_full);
        let mut state = state.unwrap_or_else(PoisonError::into_inner);
        if !state.is_closed {
            state.waiting_bytes += task.bytes();
            state.waiting.push_back(task);
            self.has_task.notify_one();
        }
    }

    /// Gives one task after another to `answer`, until the queue is closed and empty.
    pub(super) fn serve(&self, mut answer: impl FnMut(Task, &Stop) -> Result<()>) {
        while let Some((task, stop)) = self.next() {
            let number = task.number;
            let answered = answer(task, &stop);
            self.lock().running.retain(|running| running.0 != number);
            if answered.is_err() {
                self.close(answered);
            }
        }
    }

    /// Stops the running tasks with this `id`, and gives the waiting ones to `answer`, stopped.
    pub(super) fn cancel(
        &self,
        id: &Value,
        mut answer: impl FnMut(Task, &Stop) -> Result<()>,
    ) -> Result<()> {
        let stopped = Stop::new();
        stopped.stop();
        let mut state = self.lock();
        loop {
            state.running.iter().filter(|task| task.1 == *id).for_each(|task| task.2.stop());
            let place = state.waiting.iter().position(|task| task.id == *id);
            let Some(task) = place.and_then(|place| state.take(place)) else { return Ok(()) };
            drop(state);
            answer(task, &stopped)?;
            state = self.lock();
        }
    }

    /// Takes no more tasks. After a failure it also ends those in hand.
    pub(super) fn close(&self, outcome: Result<()>) {
        let mut state = self.lock();
        state.is_closed = true;
        if let Err(error) = outcome {
            state.failure.get_or_insert(error);
            state.waiting.clear();
            state.running.iter().for_each(|task| task.2.stop());
        }
        self.has_task.notify_all();
    }

    /// The first failure that closed it.
    pub(super) fn outcome(&self) -> Result<()> {
        self.lock().failure.take().map_or(Ok(()), Err)
    }

    fn next(&self) -> Option<(Task, Stop)> {
        let is_idle = |state: &mut State| state.waiting.is_empty() && !state.is_closed;
        let state = self.has_task.wait_while(self.lock(), is_idle);
        let mut state = state.unwrap_or_else(PoisonError::into_inner);
        let (task, stop) = (state.take(0)?, Stop::new());
        state.running.push((task.number, task.id.clone(), stop.clone()));
        self.has_room.notify_one();
        Some((task, stop))
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn take(&mut self, place: usize) -> Option<Task> {
        self.waiting.remove(place).inspect(|task| self.waiting_bytes -= task.bytes())
    }
}
