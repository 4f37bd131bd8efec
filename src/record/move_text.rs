//! Plain moves: one game, a PlayOK link, or a list with an opening on each line.

use std::collections::HashSet;

use super::draft::{Draft, Tolerance};
use super::{GameFile, NodeId, Overrides, ReadError, openings};
use crate::game::{Error, Move, Size, parse_moves};

pub(super) fn read(text: &str, overrides: Overrides) -> Result<GameFile, ReadError> {
    let lines = openings::lines(text);
    // Where there is one line, its number would only be noise.
    let has_lines = text.trim_end().contains('\n');
    let numbered = lines.clone().map(|(number, line)| (if has_lines { number } else { 0 }, line));
    let count = lines.clone().count();
    if count == 0 {
        return Err(ReadError::new("there are no moves in it"));
    }
    if count == 1 || !is_list(lines.map(|(_, line)| line)) {
        return read_game(numbered, overrides).map(GameFile::from);
    }
    let mut file = GameFile::default();
    for line in numbered {
        file.push(read_game([line], overrides))?;
    }
    Ok(file)
}

/// Whether each line is a game of its own, and not a part of one.
fn is_list<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let (mut first_moves, mut starts_alike) = (HashSet::new(), false);
    let (mut all_joined, mut longest) = (true, 0);
    for line in lines {
        if openings::is_offsets(line) || link_moves(line).is_some() {
            return true;
        }
        let moves = parse_moves(line).unwrap_or_default();
        all_joined &= line.bytes().all(|byte| byte.is_ascii_alphanumeric());
        longest = longest.max(moves.len());
        if let [Move::Stone(first), _, ..] = moves[..] {
            starts_alike |= !first_moves.insert(first);
        }
    }
    longest > 2 && (all_joined || starts_alike)
}

fn read_game<'a>(
    lines: impl IntoIterator<Item = (usize, &'a str)>,
    overrides: Overrides,
) -> Result<Draft, ReadError> {
    let mut draft = Draft::new(None, None, overrides);
    draft.tolerance = Tolerance::Strict;
    let (mut node, mut count, mut long_lines) = (NodeId::ROOT, 0, 0);
    for (number, line) in lines {
        let moves = parse_line(line, draft.record.size).map_err(|error| {
            let error = match error {
                Error::AtMove(at, cause) => cause.at_move(count + at),
                other => other,
            };
            if number == 0 { error.into() } else { ReadError::at_line(number, error) }
        })?;
        count += moves.len();
        long_lines += usize::from(moves.len() > 2 && !line.contains('.'));
        for made in moves {
            node = draft.add(node, Ok(made), number)?;
        }
    }
    if long_lines > 1 {
        let remark = "the lines are read as one game; in a list of openings, join each one's moves";
        draft.remarks.push(remark.to_owned());
    }
    Ok(draft)
}

fn parse_line(line: &str, size: Size) -> Result<Vec<Move>, Error> {
    match link_moves(line) {
        Some(moves) if moves.starts_with(|c: char| c.is_ascii_digit()) => Err(Error::NotAllowed(
            "this link holds only the number of a game; save the game's text and give that file",
        )),
        Some(moves) => parse_moves(&moves),
        None => openings::parse_line(line, size),
    }
}

/// What follows `?g=gm` in a link such as `playok.com/p/?g=gm+h8i9j7`.
fn link_moves(line: &str) -> Option<String> {
    let query = line.split_once('?')?.1.to_ascii_lowercase();
    let game = query.split('&').find_map(|field| field.strip_prefix("g=gm"))?;
    Some(game.replace("%2b", " ").replace("%20", " ").replace('+', " "))
}

#[cfg(test)]
mod tests {
    use crate::record::testing::{all_games, error, loaded};

    #[test]
    fn a_list_is_told_from_a_game_on_several_lines() {
        for game in ["h8\ni9\nj7\nk6", "h8i9\nj7k6", "1. h8 i9\n2. j7 k6", "h8 i9 j7 # wrapped\nk6"]
        {
            assert_eq!(all_games(game), ["h8 i9 j7 k6"], "{game}");
        }
        for list in ["h8i9j7\nh8h9", "h8 i9 j7\nh8 h9", "0,0, 1,1, 2,-1\n0,0, 0,1"] {
            assert_eq!(all_games(list), ["h8 i9 j7", "h8 h9"], "{list}");
        }
        assert_eq!(
            all_games("a1a1a2\nh8i9j7"),
            ["game 1: line 1: move 2: a1 is occupied", "h8 i9 j7"]
        );
        assert!(loaded("a1 a2 a3\nh8 i9 j7").remarks[0].contains("read as one game"));
    }

    #[test]
    fn typed_moves_must_all_be_legal() {
        assert_eq!(error("h8a1i8a2j8a3k8a4l8a5"), "move 10: the game is over");
        assert_eq!(error("h8 i9\n\nj7 oops"), "line 3: move 4: \"oops\" is not a move such as h8");
        assert!(error("https://www.playok.com/p/?g=gm123456").contains("only the number"));
    }
}
