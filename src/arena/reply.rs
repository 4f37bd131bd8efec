//! What an engine's lines mean, and what its answers do to a game.

use super::fault::{EngineError, FaultKind};
use super::search_line::SearchLine;
use crate::game::{Action, Colour, Game, Point, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LineKind {
    Ok,
    /// Stones or `SWAP`, well formed or not.
    Answer,
    Error,
    Unknown,
    /// A move that the engine plays only once it is told to.
    Suggestion,
    Message(SearchLine),
    About,
    Stray,
}

pub(super) fn classify(line: &str) -> LineKind {
    let word = line.split([' ', ':']).next().unwrap_or_default().to_ascii_uppercase();
    let is_number = |text: &str| text.trim().parse::<i128>().is_ok();
    match word.as_str() {
        "OK" => LineKind::Ok,
        "SWAP" => LineKind::Answer,
        "ERROR" => LineKind::Error,
        "UNKNOWN" => LineKind::Unknown,
        "MESSAGE" | "DEBUG" | "INFO" => LineKind::Message(SearchLine::parse(line)),
        "SUGGEST" => LineKind::Suggestion,
        _ if line.split_once(',').is_some_and(|(x, _)| is_number(x)) => LineKind::Answer,
        _ if line.to_ascii_lowercase().contains("name=") => LineKind::About,
        _ => LineKind::Stray,
    }
}

/// Does what `answer` says. An answer that is refused in any part changes nothing.
pub(super) fn apply(game: &mut Game, answer: &str) -> Result<(), EngineError> {
    let illegal = |why: String| FaultKind::Illegal.because(format!("answered {answer}, but {why}"));
    let before = game.actions().len();
    for action in actions(game, answer).map_err(illegal)? {
        if let Err(error) = game.apply(action) {
            while game.actions().len() > before {
                game.undo();
            }
            return Err(illegal(error.to_string()));
        }
    }
    Ok(())
}

fn actions(game: &Game, answer: &str) -> Result<Vec<Action>, String> {
    let step = game.step();
    let chooses = matches!(step, Step::ChooseOrAdd | Step::Choose);
    let swaps = answer.eq_ignore_ascii_case("SWAP");
    if swaps && chooses {
        return Ok(vec![Action::Take(Colour::Black)]);
    }
    let stones = if swaps { Vec::new() } else { points(game, answer)? };
    let choice = match (step, stones.len()) {
        (Step::Offer, 3) | (Step::Play, 1) => None,
        (_, 1) if chooses => Some(Action::Take(Colour::White)),
        (Step::ChooseOrAdd, 2) => Some(Action::AddTwo),
        (Step::Offer, _) => return Err("three stones are due".into()),
        (Step::ChooseOrAdd, _) => return Err("SWAP, one stone or two are due".into()),
        (Step::Choose, _) => return Err("SWAP or one stone is due".into()),
        _ => return Err("one stone is due".into()),
    };
    Ok(choice.into_iter().chain(stones.into_iter().map(Action::Place)).collect())
}

fn points(game: &Game, answer: &str) -> Result<Vec<Point>, String> {
    let size = game.position().size();
    let tight = answer.split(',').map(str::trim).collect::<Vec<_>>().join(",");
    let point = |word: &str| {
        let numbers = word.split_once(',').and_then(|(x, y)| x.parse().ok().zip(y.parse().ok()));
        let (x, y) = numbers.ok_or_else(|| format!("{word} is not a point"))?;
        size.point(x, y).ok_or_else(|| format!("{word} is off the {size} board"))
    };
    tight.split_whitespace().map(point).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Opening, Rule, Size};

    #[test]
    fn lines_are_told_apart() {
        for (line, expected) in [
            ("7 , 8", LineKind::Answer),
            ("-1,-1", LineKind::Answer),
            ("swap", LineKind::Answer),
            ("15 . . x o", LineKind::Stray),
            ("SUGGEST 7,7", LineKind::Suggestion),
            ("name=\"A\", version=\"1\"", LineKind::About),
            ("MESSAGE 7,7", LineKind::Message(SearchLine::default())),
        ] {
            assert_eq!(classify(line), expected, "{line}");
        }
    }

    #[test]
    fn a_refused_answer_leaves_the_game_as_it_was() {
        let mut game = Game::new(Rule::Standard, Size::default(), Opening::Swap).unwrap();
        let refuses = |game: &mut Game, answer| {
            let before = game.clone();
            assert!(
                apply(game, answer).is_err_and(|error| error.is(FaultKind::Illegal)),
                "{answer}"
            );
            assert_eq!(*game, before);
        };
        for answer in ["SWAP", "7,7", "7,7 8,8 7,7", "7,7 8,8 15,0", "7,7 8,8 9,9,1"] {
            refuses(&mut game, answer);
        }
        apply(&mut game, "7,7 8 , 8 9,9").unwrap();
        for answer in ["1,1 2,2", "7,7"] {
            refuses(&mut game, answer);
        }
    }
}
