//! From games to what the network learns from: positions with a value and a move to predict.

use super::games::{PlayedGame, Turn};
use crate::board::{Board, Pressure, Square};
use crate::eval::features;
use crate::game::{Colour, Position, Rule};
use crate::threat::win_by_fours;

/// The share of a value target that comes from the rest of the game rather than from its own
/// search, as in TD(λ). A shallow game's bare result is too noisy, and a search's bare score
/// teaches too little.
const LAMBDA: f64 = 0.85;

/// One empty cell of a sample.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub lines: [u16; 4],
    pub bearings: [u8; 2],
    pub region: u8,
    pub sees_stone: bool,
}

/// What the value head should have foreseen.
#[derive(Clone, Copy)]
pub(super) struct ValueTarget {
    /// The expected result for the mover.
    pub result: f32,
    /// The score of this position's own search, in logits.
    pub searched: f32,
}

/// A position as the network sees it.
pub(super) struct Sample {
    /// The moves to choose from, the right one first; then the other cells that see a stone.
    pub spots: Vec<Spot>,
    pub moves: usize,
    pub rule: Rule,
    pub mover: Colour,
    pub threats: usize,
    pub situation: usize,
    /// `None` where the search never evaluates such a position.
    pub value: Option<ValueTarget>,
}

/// The samples of `game`, last first.
pub(super) fn samples(game: &PlayedGame, board: &mut Board) -> Vec<Sample> {
    board.load(&Position::new(game.rule, game.size));
    for turn in &game.turns {
        board.make(turn.played.into());
    }
    let regions = features::regions(game.size);
    let mut next_result = None;
    let sample = |turn: &Turn| {
        board.undo();
        let (value, best) = targets(turn, board, &mut next_result)?;
        (value.is_some() || best.is_some()).then(|| Sample::new(board, &regions, value, best))
    };
    game.turns.iter().rev().filter_map(sample).collect()
}

/// The value, and the move to predict unless there is no choice. `result` comes in as the expected
/// result of the next position, and goes out as this one's.
fn targets(
    turn: &Turn,
    board: &mut Board,
    result: &mut Option<f64>,
) -> Option<(Option<ValueTarget>, Option<Square>)> {
    let (best, score) = turn.searched?;
    // A forced move is played without a real search.
    let is_forced = board.replies().iter().nth(1).is_none();
    let later = result.filter(|_| best == turn.played && score.mate().is_none());
    let lambda = if is_forced { 1.0 } else { LAMBDA };
    let expected = later
        .map_or(score.win_rate(), |next| lambda * (1.0 - next) + (1.0 - lambda) * score.win_rate());
    *result = Some(expected);

    if board.pressure() == Pressure::Four || board.static_win().is_some() {
        return None;
    }
    let value = ValueTarget { result: expected as f32, searched: score.value() as f32 / 400.0 };
    let is_lost = score.mate().is_some_and(|plies| plies < 0);
    Some((
        win_by_fours(board, 40).is_none().then_some(value),
        (!is_forced && !is_lost).then_some(best.into()),
    ))
}

impl Sample {
    fn new(
        board: &mut Board,
        regions: &[u8],
        value: Option<ValueTarget>,
        best: Option<Square>,
    ) -> Self {
        let mover = board.to_move();
        let mut others = best.map(|_| board.replies()).unwrap_or_default();
        let mut rest = board.empty() - others;
        if let Some(best) = best {
            others.remove(best);
            rest.remove(best);
        }
        let latest = board.latest();
        let spot = |square: Square| Spot {
            lines: features::lines(board.cell(square).packed_lines(), mover)
                .map(|line| line as u16),
            bearings: features::bearings(square, latest).map(|row| row as u8),
            region: regions[square.index()],
            sees_stone: board.cell(square).sees_stone(),
        };
        let mut spots = Vec::with_capacity(board.size().area() - board.stones());
        spots.extend(best.map(spot));
        spots.extend(others.iter().map(spot));
        let moves = spots.len();
        spots.extend(rest.iter().map(spot).filter(|spot| spot.sees_stone));
        let (threats, situation) = (features::threats(board), features::situation(board));
        Self { spots, moves, rule: board.rule(), mover, threats, situation, value }
    }
}
