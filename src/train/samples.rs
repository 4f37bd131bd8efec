//! From games to what the network learns from: positions with a value and a move to predict.

use super::games::{PlayedGame, Turn};
use crate::board::{Board, Pressure, Square};
use crate::eval::features;
use crate::game::{Colour, Position, Rule, Size};
use crate::threat::win_by_fours;

/// The share of a value target that comes from the rest of the game rather than from its own search.
/// A shallow game's bare result is too noisy, and a search's bare score teaches too little.
const HINDSIGHT: f64 = 0.7;

/// A game with its targets.
pub(super) struct Lesson {
    pub rule: Rule,
    size: Size,
    steps: Vec<Step>,
}

struct Step {
    played: Square,
    /// The expected result for the mover, unless the search never evaluates such a position.
    value: Option<f32>,
    /// The move to predict, unless there is no choice.
    best: Option<Square>,
}

/// One empty cell of a sample.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub lines: [u16; 4],
    pub bearings: [u8; 2],
    pub region: u8,
    pub sees_stone: bool,
}

/// A position as the network sees it.
pub(super) struct Sample {
    /// The moves to choose from, the right one first; then the other cells that see a stone.
    pub spots: Vec<Spot>,
    pub moves: usize,
    pub mover: Colour,
    pub threats: usize,
    pub situation: usize,
    pub value: Option<f32>,
}

impl Lesson {
    pub(super) fn new(game: &PlayedGame, board: &mut Board) -> Self {
        board.load(&Position::new(game.rule, game.size));
        for turn in &game.turns {
            board.make(turn.played.into());
        }
        let mut next_target = None;
        let step = |turn: &Turn| {
            board.undo();
            Step::new(turn, board, &mut next_target)
        };
        let mut steps: Vec<Step> = game.turns.iter().rev().map(step).collect();
        steps.reverse();
        Self { rule: game.rule, size: game.size, steps }
    }

    pub(super) fn len(&self) -> usize {
        self.steps.iter().filter(|step| step.teaches()).count()
    }

    pub(super) fn samples(&self, board: &mut Board) -> Vec<Sample> {
        board.load(&Position::new(self.rule, self.size));
        let regions = features::regions(self.size);
        let sample = |step: &Step| {
            let sample = step.teaches().then(|| step.sample(board, &regions));
            board.make(step.played);
            sample
        };
        self.steps.iter().filter_map(sample).collect()
    }
}

impl Step {
    /// `target` comes in as that of the next position, and goes out as this one's.
    fn new(turn: &Turn, board: &mut Board, target: &mut Option<f64>) -> Self {
        let played = turn.played.into();
        let Some((best, score)) = turn.searched else {
            return Self { played, value: None, best: None };
        };
        // A forced move is played without a real search.
        let is_forced = board.replies().iter().nth(1).is_none();
        let later =
            target.filter(|_| best == turn.played && score.mate().is_none()).map(|next| 1.0 - next);
        let hindsight = if is_forced { 1.0 } else { HINDSIGHT };
        let value = later.map_or(score.win_rate(), |later| {
            hindsight * later + (1.0 - hindsight) * score.win_rate()
        });
        *target = Some(value);

        let is_decided = board.pressure() == Pressure::Four || board.static_win().is_some();
        let is_lost = score.mate().is_some_and(|plies| plies < 0);
        Self {
            played,
            value: (!is_decided && win_by_fours(board, 40).is_none()).then_some(value as f32),
            best: (!is_decided && !is_forced && !is_lost).then_some(best.into()),
        }
    }

    fn teaches(&self) -> bool {
        self.value.is_some() || self.best.is_some()
    }

    fn sample(&self, board: &mut Board, regions: &[u8]) -> Sample {
        let mover = board.to_move();
        let mut others = self.best.map(|_| board.replies()).unwrap_or_default();
        let mut rest = board.empty() - others;
        if let Some(best) = self.best {
            others.remove(best);
            rest.remove(best);
        }
        let spot = |square: Square| Spot {
            lines: features::lines(board.cell(square), mover).map(|line| line as u16),
            bearings: features::bearings(square, board.latest()).map(|row| row as u8),
            region: regions[square.index()],
            sees_stone: board.cell(square).sees_stone(),
        };
        let mut spots = Vec::with_capacity(board.size().area() - board.stones());
        spots.extend(self.best.map(spot));
        spots.extend(others.iter().map(spot));
        let moves = spots.len();
        spots.extend(rest.iter().map(spot).filter(|spot| spot.sees_stone));
        let (threats, situation) = (features::threats(board), features::situation(board));
        Sample { spots, moves, mover, threats, situation, value: self.value }
    }
}
