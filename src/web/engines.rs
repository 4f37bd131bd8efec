//! The few engines that all tabs share.
//!
//! A tab has one search at a time, and gets back the engine that it had, with what that remembers.

use std::ops::{Deref, DerefMut};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::engine::Engine;
use crate::search::Stop;

/// A further search waits until one of these is free.
const MAX_ENGINES: usize = 4;

/// A number that a page draws when it loads.
pub(super) type Tab = u32;

pub(super) struct Engines<'a> {
    make: &'a (dyn Fn() -> Engine + Sync),
    stock: Mutex<Stock>,
    returned: Condvar,
}

#[derive(Default)]
struct Stock {
    /// With the tab that last had each, the longest idle first.
    idle: Vec<(Tab, Engine)>,
    busy: Vec<Tab>,
}

/// An engine that goes back into stock when this is dropped.
pub(super) struct Loan<'a> {
    engines: &'a Engines<'a>,
    tab: Tab,
    engine: Option<Engine>,
}

impl<'a> Engines<'a> {
    pub(super) fn new(make: &'a (dyn Fn() -> Engine + Sync)) -> Self {
        Self { make, stock: Mutex::default(), returned: Condvar::new() }
    }

    /// Waits for an engine, unless `stop` comes first.
    pub(super) fn borrow(&self, tab: Tab, stop: &Stop) -> Option<Loan<'_>> {
        let mut stock = self.lock();
        while stock.busy.contains(&tab) || stock.busy.len() == MAX_ENGINES {
            if stop.is_stopped() {
                return None;
            }
            let woken = self.returned.wait_timeout(stock, Duration::from_millis(50));
            stock = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
        let own = stock.idle.iter().position(|idle| idle.0 == tab);
        let is_full = stock.idle.len() + stock.busy.len() == MAX_ENGINES;
        let engine = match own.or(is_full.then_some(0)) {
            Some(index) => stock.idle.remove(index).1,
            None => (self.make)(),
        };
        stock.busy.push(tab);
        Some(Loan { engines: self, tab, engine: Some(engine) })
    }

    fn lock(&self) -> MutexGuard<'_, Stock> {
        self.stock.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Deref for Loan<'_> {
    type Target = Engine;

    fn deref(&self) -> &Engine {
        self.engine.as_ref().expect("a loan holds its engine until it is dropped")
    }
}

impl DerefMut for Loan<'_> {
    fn deref_mut(&mut self) -> &mut Engine {
        self.engine.as_mut().expect("a loan holds its engine until it is dropped")
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        let mut stock = self.engines.lock();
        stock.busy.retain(|&tab| tab != self.tab);
        stock.idle.extend(self.engine.take().map(|engine| (self.tab, engine)));
        self.engines.returned.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicUsize;
    use std::sync::atomic::Ordering::Relaxed;

    use super::*;

    #[test]
    fn any_number_of_tabs_share_a_few_engines() {
        let made = AtomicUsize::new(0);
        let make = || {
            made.fetch_add(1, Relaxed);
            Engine::new()
        };
        let (engines, stopped) = (Engines::new(&make), Stop::new());
        stopped.stop();
        let first = engines.borrow(0, &stopped);
        assert!(first.is_some() && engines.borrow(0, &stopped).is_none());
        let others: Vec<_> = (1..10).filter_map(|tab| engines.borrow(tab, &stopped)).collect();
        assert_eq!(others.len(), MAX_ENGINES - 1);
        drop((first, others));
        assert!((10..20).all(|tab| engines.borrow(tab, &stopped).is_some()));
        assert_eq!(made.load(Relaxed), MAX_ENGINES);
    }
}
