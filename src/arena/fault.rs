//! The ways in which an engine forfeits a game.

use std::fmt;
use std::io;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum FaultKind {
    Crash,
    Hang,
    Late,
    Illegal,
    Flood,
}

impl FaultKind {
    pub(super) const ALL: [Self; 5] =
        [Self::Crash, Self::Hang, Self::Late, Self::Illegal, Self::Flood];

    pub(super) fn because(self, detail: impl Into<String>) -> EngineError {
        EngineError::Fault(Fault { kind: self, detail: detail.into() })
    }
}

impl fmt::Display for FaultKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Crash => "crash",
            Self::Hang => "hang",
            Self::Late => "late",
            Self::Illegal => "illegal",
            Self::Flood => "flood",
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Fault {
    pub kind: FaultKind,
    /// What the engine did, as the rest of a sentence that starts with its name.
    pub detail: String,
}

/// Why the exchange with an engine cannot go on.
#[derive(Debug, thiserror::Error)]
pub(super) enum EngineError {
    #[error("{}", .0.detail)]
    Fault(Fault),
    /// The system's failure, which must not count against the engine.
    #[error("cannot be started: {0}")]
    Launch(#[from] io::Error),
    #[error("was interrupted")]
    Stopped,
}

impl EngineError {
    pub(super) fn is(&self, kind: FaultKind) -> bool {
        matches!(self, Self::Fault(fault) if fault.kind == kind)
    }
}
