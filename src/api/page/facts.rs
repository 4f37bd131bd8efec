//! What the rules say about a position, and what is threatened in it.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::proved::Proved;
use crate::api::request::{Context, Request};
use crate::api::show::forbidden;
use crate::api::start::BoardPosition;
use crate::api::values::{Text, texts};
use crate::engine::threat;
use crate::game::{Outcome, Point, Position};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct FindFacts {
    position: BoardPosition,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Facts {
    status: Status,
    threat: Option<Threatened>,
    proved: Option<Proved>,
}

/// The result, the row that won, and the points that renju forbids.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Status {
    outcome: Option<Text<Outcome>>,
    row: Vec<Text<Point>>,
    forbidden: Vec<Text<Point>>,
}

/// The opponent's win by fours after a pass, and the moves that stop it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Threatened {
    plies: u16,
    defences: Vec<Text<Point>>,
}

impl Request for FindFacts {
    type Progress = ();
    type Output = Facts;

    fn run(self, context: &mut Context<'_>, _: &mut dyn FnMut(())) -> Result<Facts> {
        let position = self.position.position()?;
        let threat = threat(&position)
            .map(|threat| Threatened { plies: threat.plies, defences: texts(threat.defences) });
        let proved = context.host.proofs().iter().find_map(|proof| Proved::find(proof, &position));
        Ok(Facts { status: Status::of(&position), threat, proved })
    }
}

impl Status {
    pub(super) fn of(position: &Position) -> Self {
        Self {
            outcome: position.outcome().map(Text),
            row: texts(position.winning_row()),
            forbidden: forbidden(position),
        }
    }
}
