//! What a move deserves, given its score and that of the best move.

use crate::search::Score;

/// The losses of win rate from which a move is blamed.
const SCALE: [(f64, Verdict); 3] =
    [(0.30, Verdict::Blunder), (0.15, Verdict::Mistake), (0.08, Verdict::Inaccuracy)];
/// From this win rate on, a win that the search cannot prove is probably only a slower one.
const STILL_WINNING: f64 = 0.9;
/// A five, or a four that cannot be blocked. Passing it up needs a proof that the win remains.
const PLAIN_WIN: i32 = 3;

/// How good a move was, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Verdict {
    /// No better move was found.
    Best,
    /// It costs under 8 points of win rate.
    Good,
    /// It costs 8 points or more.
    Inaccuracy,
    /// It costs 15 points or more.
    Mistake,
    /// It costs 30 points or more.
    Blunder,
    /// It lets a forced win go.
    MissedWin,
}

/// What a verdict alone does not tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Remark {
    OpeningStone,
    Forced,
    AlreadyLost,
    SlowerWin,
    Foul,
}

impl Verdict {
    /// Both scores are the mover's.
    pub(super) fn of(played: Score, best: Score) -> Self {
        if played >= best {
            return Self::Best;
        }
        if let Some(plies) = best.mate().filter(|_| is_won(best) && !is_won(played))
            && (plies <= PLAIN_WIN || played.win_rate() < STILL_WINNING)
        {
            return Self::MissedWin;
        }
        let loss = best.win_rate() - played.win_rate();
        SCALE.into_iter().find(|step| loss >= step.0).map_or(Self::Good, |step| step.1)
    }

    /// Whether it finds fault with the move.
    pub(crate) fn blames(self) -> bool {
        self > Self::Good
    }

    /// The name that scripts read.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Best => "best",
            Self::Good => "good",
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
            Self::MissedWin => "missed-win",
        }
    }
}

impl Remark {
    /// The name that scripts read.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::OpeningStone => "opening-stone",
            Self::Forced => "forced",
            Self::AlreadyLost => "already-lost",
            Self::SlowerWin => "slower-win",
            Self::Foul => "foul",
        }
    }
}

pub(super) fn is_won(score: Score) -> bool {
    score.mate().is_some_and(|plies| plies > 0)
}

pub(super) fn is_lost(score: Score) -> bool {
    is_won(-score)
}
