//! Termination a game before the board decides it.

use serde::{Deserialize, Serialize};

use crate::game::Seat;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Adjudication {
    /// The number of stones at which a game is drawn.
    pub draw_after: Option<usize>,
    pub win: Option<WinAdjudication>,
}

/// A game is won once both engines have seen one side ahead by `score` for `moves` moves each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct WinAdjudication {
    pub score: i32,
    pub moves: usize,
}

impl WinAdjudication {
    /// `reports` holds who moved, and the score that it gave itself, for each move so far.
    pub(super) fn winner(self, reports: &[(Seat, Option<i32>)]) -> Option<Seat> {
        let recent = &reports[reports.len().checked_sub(2 * self.moves)?..];
        let favours = |leader: Seat, (mover, score): (Seat, Option<i32>)| {
            score.is_some_and(|score| self.score <= if mover == leader { score } else { -score })
        };
        let leads = |&seat: &Seat| recent.iter().all(|&report| favours(seat, report));
        [Seat::First, Seat::Second].into_iter().find(leads)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_engines_must_agree_for_long_enough() {
        let winner = |scores: &[Option<i32>]| {
            let seats = [Seat::First, Seat::Second].into_iter().cycle();
            let reports: Vec<_> = seats.zip(scores.iter().copied()).collect();
            WinAdjudication { score: 500, moves: 2 }.winner(&reports)
        };
        assert_eq!(winner(&[0, 500, -500, 900, -900].map(Some)), Some(Seat::Second));
        assert_eq!(winner(&[900, -900, 900].map(Some)), None);
        assert_eq!(winner(&[900, 900, 900, 900].map(Some)), None);
        assert_eq!(winner(&[Some(900), None, Some(900), None]), None);
    }
}
