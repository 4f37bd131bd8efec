//! What an engine's lines mean, and what its answers do to a game.

use super::fault::{FaultKind, Halt};
use crate::game::{Action, Colour, Game, Point, Step};

/// The score that stands for a proven win.
const MATE: i32 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Ok,
    /// Stones or `SWAP`, well formed or not.
    Answer,
    Error,
    Unknown,
    /// A message, with the score if it holds one.
    Chatter(Option<i32>),
    About,
    Stray,
}

pub(super) fn meaning(line: &str) -> Meaning {
    let word = line.split([' ', ':']).next().unwrap_or_default().to_ascii_uppercase();
    let is_number = |text: &str| text.trim().parse::<i128>().is_ok();
    match word.as_str() {
        "OK" => Meaning::Ok,
        "SWAP" => Meaning::Answer,
        "ERROR" => Meaning::Error,
        "UNKNOWN" => Meaning::Unknown,
        "MESSAGE" | "DEBUG" | "INFO" => Meaning::Chatter(score(line)),
        _ if line.split_once(',').is_some_and(|(x, _)| is_number(x)) => Meaning::Answer,
        _ if line.to_ascii_lowercase().contains("name=") => Meaning::About,
        _ => Meaning::Stray,
    }
}

/// The score after `ev` or `eval` in a search line, unless the line is about a lesser variation.
fn score(line: &str) -> Option<i32> {
    let after = |keys: &[&str]| {
        let is_key = |word: &str| keys.iter().any(|key| word.eq_ignore_ascii_case(key));
        line.split([' ', ':', '=', '|', ','])
            .skip_while(|word| !is_key(word))
            .skip(1)
            .find(|word| !word.is_empty())
    };
    if after(&["multipv"]).is_some_and(|rank| rank != "1") {
        return None;
    }
    let value = after(&["ev", "eval"])?;
    if value.trim_start_matches(['+', '-']).starts_with(['M', 'm']) {
        return Some(if value.starts_with('-') { -MATE } else { MATE });
    }
    value.parse().ok().map(|score: i32| score.clamp(-MATE, MATE))
}

/// Does what `answer` says. An answer that is refused in any part changes nothing.
pub(super) fn apply(game: &mut Game, answer: &str) -> Result<(), Halt> {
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
            ("7 , 8", Meaning::Answer),
            ("-1,-1", Meaning::Answer),
            ("swap", Meaning::Answer),
            ("15 . . x o", Meaning::Stray),
            ("SUGGEST 7,7", Meaning::Stray),
            ("name=\"A\", version=\"1\"", Meaning::About),
            ("MESSAGE depth 12-20 ev -123 n 1.5M pv h8", Meaning::Chatter(Some(-123))),
            ("MESSAGE Depth 9-12 | Eval +M7 | Time 3ms", Meaning::Chatter(Some(MATE))),
            ("MESSAGE depth 3-4 multipv 2 ev -M4 pv h8", Meaning::Chatter(None)),
        ] {
            assert_eq!(meaning(line), expected, "{line}");
        }
    }

    #[test]
    fn a_refused_answer_leaves_the_game_as_it_was() {
        let mut game = Game::new(Rule::Standard, Size::default(), Opening::Swap).unwrap();
        let refuses = |game: &mut Game, answer| {
            let before = game.clone();
            assert!(apply(game, answer).is_err_and(|halt| halt.is(FaultKind::Illegal)), "{answer}");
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
