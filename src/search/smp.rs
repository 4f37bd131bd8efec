//! The threads of Lazy SMP: starting the helpers, and ending them whatever happens.

use std::panic::resume_unwind;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

/// Runs `main` here and each helper on a thread, and gives their results, that of `main` first.
///
/// `is_done` tells them all to end. It is set when `main` returns and when any of them panics, and
/// the panic then goes on in the caller. A thread that the system refuses is simply not there.
pub(super) fn with_helpers<T: Send>(
    is_done: &AtomicBool,
    helpers: impl Iterator<Item = impl FnOnce() -> T + Send>,
    main: impl FnOnce() -> T,
) -> (T, Vec<T>) {
    thread::scope(|scope| {
        let _guard = EndOnPanic(is_done);
        let running = helpers.filter_map(|helper| {
            let work = || {
                let _guard = EndOnPanic(is_done);
                helper()
            };
            let spawned = thread::Builder::new().spawn_scoped(scope, work);
            spawned.inspect_err(|error| log::warn!("cannot start a search thread: {error}")).ok()
        });
        let running: Vec<_> = running.collect();
        let own = main();
        is_done.store(true, Relaxed);
        let joined = running.into_iter().map(thread::ScopedJoinHandle::join);
        (own, joined.map(|result| result.unwrap_or_else(|panic| resume_unwind(panic))).collect())
    })
}

struct EndOnPanic<'a>(&'a AtomicBool);

impl Drop for EndOnPanic<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.store(true, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[should_panic(expected = "a helper's own message")]
    fn a_helpers_panic_ends_the_search_and_reaches_the_caller() {
        let is_done = AtomicBool::new(false);
        let helper = || resume_unwind(Box::new("a helper's own message"));
        with_helpers(&is_done, [helper].into_iter(), || {
            while !is_done.load(Relaxed) {
                thread::yield_now();
            }
        });
    }
}
