//! A player's clock. It never reads the time; its owner says how much has passed.

use std::time::Duration;

/// One player's time for the rest of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Clock {
    pub remaining: Duration,
    /// Earned after each turn.
    pub increment: Duration,
}

impl Clock {
    /// Charges a finished turn, and says whether it was made in time.
    pub(crate) fn spend(&mut self, elapsed: Duration) -> bool {
        let in_time = elapsed <= self.remaining;
        self.remaining = self.remaining.saturating_sub(elapsed).saturating_add(self.increment);
        in_time
    }
}
