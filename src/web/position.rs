//! A position as the page names it, and what the rules say about it.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::http::Refusal;
use super::text::{Text, texts};
use crate::board::{Board, Tier};
use crate::game::{Colour, Error, Move, Point, Position, Rule, Size, parse_moves};
use crate::threat::win_by_fours;

/// The fours that are tried in looking for a threat, or for what is left of it after a defence.
const FOURS_TRIED: u64 = 300;

/// The board before the first move.
#[derive(Clone, Deserialize, Serialize)]
pub(super) struct Start {
    rule: Text<Rule>,
    size: Text<Size>,
    black: Vec<Text<Point>>,
    white: Vec<Text<Point>>,
    first: Text<Colour>,
}

#[derive(Deserialize)]
pub(super) struct Spot {
    start: Start,
    moves: Vec<String>,
}

impl Start {
    pub(super) fn of(position: &Position) -> Self {
        let stones = |colour| {
            texts(position.setup().iter().filter(|stone| stone.1 == colour).map(|stone| stone.0))
        };
        Self {
            rule: Text(position.rule()),
            size: Text(position.size()),
            black: stones(Colour::Black),
            white: stones(Colour::White),
            first: Text(position.first_mover()),
        }
    }

    pub(super) fn position(&self) -> Result<Position, Error> {
        let black = self.black.iter().map(|point| (point.0, Colour::Black));
        let white = self.white.iter().map(|point| (point.0, Colour::White));
        Position::set_up(self.rule.0, self.size.0, black.chain(white), self.first.0)
    }
}

impl Spot {
    pub(super) fn position(&self) -> Result<Position, Error> {
        let mut position = self.start.position()?;
        for (number, made) in (1..).zip(parse_moves(&self.moves.join(" "))?) {
            position.make(made).map_err(|error| error.at_move(number))?;
        }
        Ok(position)
    }
}

pub(super) fn facts(spot: &Spot) -> Result<Value, Refusal> {
    let position = spot.position()?;
    let threat = threat(&position)
        .map(|(plies, defences)| json!({ "plies": plies, "defences": texts(defences) }));
    Ok(json!({ "verdict": verdict(&position), "threat": threat }))
}

/// The result, the row that won, and the points that renju forbids.
pub(super) fn verdict(position: &Position) -> Value {
    let is_over = position.outcome().is_some();
    json!({
        "outcome": position.outcome().map(Text),
        "row": texts(position.winning_row()),
        "forbidden": texts(if is_over { Vec::new() } else { position.forbidden() }),
    })
}

/// If the opponent would win by fours after a pass: in how many plies, and every move that stops
/// that. A four of one's own counts, though it may only put the threat off.
pub(super) fn threat(position: &Position) -> Option<(u16, Vec<Point>)> {
    let mut passed = position.clone();
    passed.make(Move::Pass).ok().filter(|()| passed.outcome().is_none())?;
    let plies = win_by_fours(&mut Board::new(&passed), FOURS_TRIED)?.plies;
    let mut board = Board::new(position);
    if board.has(position.to_move(), Tier::Five) {
        return None;
    }
    let defends = |&point: &Point| {
        board.make(point.into());
        let is_safe = win_by_fours(&mut board, FOURS_TRIED).is_none();
        board.undo();
        is_safe
    };
    Some((plies, position.legal_points().filter(defends).collect()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::{played, points};

    #[test]
    fn every_defence_to_a_threat_is_listed() {
        let threat = |moves| threat(&played(Rule::Standard, moves));
        assert_eq!(threat("h8a1i8"), None);
        assert_eq!(threat("h8a1i8a3j8"), Some((3, points("g8k8"))));
        assert_eq!(threat("h8a1i8a3k8"), Some((3, points("g8j8l8"))));
        assert_eq!(threat("h8g8i8a3j8a5k8"), Some((1, points("l8"))));
        assert_eq!(threat("h8a1i8a3j8o5k8"), Some((1, Vec::new())));
    }
}
