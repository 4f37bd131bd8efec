//! Playing a start out for as long as the result is open.

use super::games::Turn;
use crate::game::{Position, Size};
use crate::search::Score;

/// A game is called a draw after this many moves in a row that score within [`DRAWISH`].
const DRAWISH_MOVES: usize = 12;
const DRAWISH: i32 = 40;

/// The stones of `position`, then the turns that `next` gives until it stops or the game is settled.
pub(super) fn play_out(
    mut position: Position,
    mut next: impl FnMut(&Position) -> Option<Turn>,
) -> Vec<Turn> {
    let mut turns = Turn::placed(&position);
    while let Some(turn) = next(&position) {
        turns.push(turn);
        if position.play(turn.played).is_err() || is_settled(&turns, position.size()) {
            break;
        }
    }
    turns
}

fn is_settled(turns: &[Turn], size: Size) -> bool {
    let scores = turns.iter().rev().map(|turn| turn.searched.map(|(_, score)| score));
    let mate = scores.clone().next().flatten().and_then(Score::mate);
    let is_drawish =
        |score: Option<Score>| score.is_some_and(|score| score.value().abs() < DRAWISH);
    mate.is_some_and(|plies| plies.abs() <= 5)
        || turns.len() > size.area() / 3 && scores.take(DRAWISH_MOVES).all(is_drawish)
}
