//! Plain moves: one game, or a list with a game or a link on each line.

use std::collections::HashSet;

use super::draft::{Draft, Tolerance};
use super::error::ReadError;
use super::numbers::is_numbers;
use super::overrides::Overrides;
use super::text::Section;
use super::tree::NodeId;
use super::turns::Turns;
use super::{link, openings};
use crate::game::notation::{Lexer, Token, plain};
use crate::game::{Move, Rule};

/// Where each game starts.
pub(super) fn game_starts(file: Section) -> impl Iterator<Item = usize> {
    let games = if is_list(file) { usize::MAX } else { 1 };
    openings::lines(file).take(games).map(move |(_, line, _)| file.offset_of(line))
}

/// Whether each line is a game of its own, and not a part of one.
fn is_list(file: Section) -> bool {
    if openings::has_heading(file) {
        return true;
    }
    let (mut first_moves, mut starts_alike) = (HashSet::new(), false);
    let (mut all_joined, mut longest, mut has_ended) = (true, 0, false);
    for (_, line, _) in openings::lines(file) {
        if is_numbers(line) || link::is_link(line) {
            return true;
        }
        let (text, mut lexer, mut moves) = (plain(line), Lexer::default(), 0);
        let (mut rest, mut first) = (text.as_str(), None);
        let follows_result = has_ended;
        while let Ok(Some(token)) = lexer.next(&mut rest) {
            has_ended |= matches!(token, Token::Ending(_));
            if let Token::Move(made) = token {
                first.get_or_insert(made);
                moves += 1;
            }
        }
        if follows_result && moves > 0 {
            return true;
        }
        all_joined &= line.bytes().all(|byte| byte.is_ascii_alphanumeric());
        longest = longest.max(moves);
        if let Some(Move::Stone(first)) = first.filter(|_| moves > 1) {
            starts_alike |= !first_moves.insert(first);
        }
    }
    longest > 2 && (all_joined || starts_alike)
}

pub(super) fn read(game: Section, overrides: Overrides) -> Result<Draft, ReadError> {
    let (number, first, comment) = openings::lines(game).next().unwrap_or_default();
    let mut draft = if link::is_link(first) {
        link::read(first, overrides).map_err(|error| ReadError::at_line(number, error))?
    } else if is_numbers(first) {
        let moves = openings::parse_line(first, overrides);
        let mut draft = Draft::new(None, None, overrides);
        let moves = moves.map_err(|error| ReadError::at_line(number, error))?;
        let last = moves.iter().fold(NodeId::ROOT, |node, &made| draft.add(node, Ok(made), number));
        draft.record.add_comment(last, comment.trim());
        draft.tolerance = Tolerance::Strict;
        draft
    } else {
        read_typed(game, overrides)?
    };
    draft.is_partial |= game.lines().count() > openings::lines(game).count();
    Ok(draft)
}

fn read_typed(game: Section, overrides: Overrides) -> Result<Draft, ReadError> {
    let (mut turns, mut long_lines) = (Turns::default(), 0);
    for (number, line, comment) in openings::lines(game) {
        let is_numbered = line.contains(['.', ')']);
        long_lines += usize::from(turns.read(number, line)? > 2 && !is_numbered);
        if !comment.is_empty() {
            turns.comment(comment);
        }
    }
    let mut draft = Draft::new(turns.is_renju().then_some(Rule::Renju), None, overrides);
    // Text with a result was a game somewhere, perhaps under another rule than ours.
    if turns.ending.is_none() {
        draft.tolerance = Tolerance::Strict;
    }
    turns.fill(&mut draft, false);
    if draft.record.first_child(NodeId::ROOT).is_none() {
        let (number, line, _) = openings::lines(game).next().unwrap_or_default();
        return Err(ReadError::unreadable(number, line, "a move such as h8"));
    }
    if long_lines > 1 {
        let remark = "the lines are read as one game; in a list of openings, join each one's moves";
        draft.remarks.push(remark.to_owned());
    }
    Ok(draft)
}

#[cfg(test)]
mod tests {
    use crate::game::{Colour, Outcome, Rule};
    use crate::record::testing::{all_games, error, loaded, main_line, moves, steps};
    use crate::record::{Numbers, Overrides, read};

    #[test]
    fn a_list_is_told_from_a_game_on_several_lines() {
        for game in ["h8\ni9\nj7\nk6", "h8i9\nj7k6", "1. h8 i9\n2. j7 k6", "h8 i9 j7 # wrapped\nk6"]
        {
            assert_eq!(all_games(game), ["h8 i9 j7 k6"], "{game}");
        }
        for list in ["h8i9j7\nh8h9", "h8 i9 j7\nh8 h9", "0,0, 1,1, 2,-1\n0,0, 0,1"] {
            assert_eq!(all_games(list), ["h8 i9 j7", "h8 h9"], "{list}");
        }
        assert_eq!(all_games("h8 i9 1-0\na1 0-1"), ["h8 i9", "a1"]);
        assert_eq!(
            all_games("a1a1a2\nh8i9j7"),
            ["game 1: line 1: move 2: a1 is occupied", "h8 i9 j7"]
        );
        assert!(loaded("a1 a2 a3\nh8 i9 j7").remarks[0].contains("read as one game"));
    }

    #[test]
    fn our_own_heading_gives_the_rule_and_the_size() {
        let position = loaded("# fivefold openings 1: freestyle 20x20\nt20\na1").record.position();
        assert_eq!(position.map(|end| (end.rule(), end.moves().len())), Ok((Rule::Freestyle, 1)));
    }

    #[test]
    fn a_result_and_a_choice_may_be_typed() {
        for (text, winner) in [
            ("1. h8,i9 2. j7,g9 3. i8,g8 1-0", Colour::Black),
            ("h8 i9 j7 0:1", Colour::White),
            ("h8 i9 j7 resigns", Colour::Black),
            ("h8 i9 resign", Colour::White),
            ("h8 i9 j7 W+R", Colour::White),
            ("h8 i9 j7, White wins on time", Colour::White),
            ("h8 i9 j7 black g9 1-0", Colour::White),
            ("h8 i9 j7 black g9, Black wins", Colour::Black),
        ] {
            assert_eq!(loaded(text).record.result, Some(Outcome::Win(winner)), "{text}");
        }
        let record = loaded("h8 i9 j7 g9 a1 white a3").record;
        assert_eq!(steps(&record), "swap2 1:h8 1:i9 1:j7 2:add 2:g9 2:a1 1:white");
    }

    #[test]
    fn numbers_that_could_mean_two_things_get_a_remark() {
        let game = loaded("7,7 6,6 5,7");
        assert_eq!(main_line(&game.record), "o15 n14 m15");
        assert!(
            game.remarks[0].contains("as offsets") && game.remarks[0].contains("--numbers points")
        );
        let overrides = Overrides { numbers: Some(Numbers::Points), ..Overrides::default() };
        let game = read(b"7,7 6,6 5,7", overrides).unwrap().game(1).unwrap();
        assert_eq!((main_line(&game.record).as_str(), game.remarks.len()), ("h8 g7 f8", 0));
        assert_eq!(moves("(7,7) (8,8)"), "h8 i9");
        assert!(loaded("0,0 1,-1").remarks.is_empty());
    }

    #[test]
    fn typed_moves_must_all_be_legal() {
        assert_eq!(error("h8a1i8a2j8a3k8a4l8a5"), "move 10: the game is over");
        assert_eq!(error("h8 i9\n\nj7 oops"), "line 3: move 4: \"oops\" is not a move such as h8");
    }
}
