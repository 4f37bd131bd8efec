//! The win rate over a game, drawn in text.

use crate::game::join;
use crate::session::review::ReviewedMove;

/// The columns of the plot, which with its scale fits an 80-column terminal.
const WIDTH: usize = 70;
/// The row of a level game. Each row is ten percent.
const LEVEL: usize = 5;

/// Bars from the level line: X where Black leads and O where White does. A long game takes several
/// panels, so that every move has a column.
pub(super) fn draw(moves: &[ReviewedMove]) -> String {
    let step = (WIDTH / moves.len().max(1)).clamp(1, 3);
    join(moves.chunks(WIDTH).map(|part| panel(part, step)), "\n\n")
}

fn panel(moves: &[ReviewedMove], step: usize) -> String {
    let across = |cell: &dyn Fn(&ReviewedMove) -> char| {
        join(moves.iter().map(|made| format!("{:<step$}", cell(made))), "")
    };
    let mut rows = Vec::new();
    for row in (0..=2 * LEVEL).rev() {
        let scale = if row % LEVEL == 0 { format!("{}%", row * 10) } else { String::new() };
        rows.push(format!("{scale:>4} |{}", across(&|made| cell(made.win_rate(), row))));
    }
    let faults = across(&|made| if made.verdict.blames() { '?' } else { ' ' });
    rows.push(format!("      {faults}"));
    rows.push(format!("move  {}", numbers(moves, step)));
    join(rows.iter().map(|row| row.trim_end()), "\n")
}

fn cell(win_rate: f64, row: usize) -> char {
    let height = (win_rate * 10.0).round() as usize;
    match row {
        LEVEL => '-',
        ..LEVEL if height <= row => 'O',
        _ if row > LEVEL && height >= row => 'X',
        _ => ' ',
    }
}

/// The first move's number and every fifth, each starting in its move's column.
fn numbers(moves: &[ReviewedMove], step: usize) -> String {
    let mut axis = String::new();
    for (index, made) in moves.iter().enumerate() {
        let column = index * step;
        if index == 0 || made.number % 5 == 0 && axis.len() < column {
            axis = format!("{axis:<column$}{}", made.number);
        }
    }
    axis
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Colour, Move};
    use crate::search::Score;
    use crate::session::review::Verdict;

    fn game(scores: impl IntoIterator<Item = i32>) -> Vec<ReviewedMove> {
        let reviewed = |(number, score)| ReviewedMove {
            number,
            mover: Colour::Black,
            played: Move::Pass,
            score: Score(score),
            better: None,
            verdict: if score < -1000 { Verdict::Blunder } else { Verdict::Best },
            remark: None,
        };
        (1..).zip(scores).map(reviewed).collect()
    }

    #[test]
    fn bars_grow_from_the_level_line() {
        let expected = [
            "100% |      X",
            "     |      X",
            "     |      X",
            "     |   X  X",
            "     |   X  X",
            " 50% |-  -  -  -  -",
            "     |         O  O",
            "     |            O",
            "     |            O",
            "     |            O",
            "  0% |            O",
            "                  ?",
            "move  1           5",
        ];
        assert_eq!(draw(&game([0, 340, 3000, -160, -3000])), expected.join("\n"));
    }

    #[test]
    fn a_long_game_fits_the_terminal_and_loses_no_move() {
        let graph = draw(&game([-3000; 225]));
        assert!(graph.lines().all(|line| line.len() < 80));
        assert_eq!(graph.matches('?').count(), 225);
    }
}
