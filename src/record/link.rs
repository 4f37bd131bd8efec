//! Links that carry a game: our own board's, PlayOK's and Gomocalc's. Nothing is fetched.

use std::borrow::Cow;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use super::draft::{Draft, Tolerance};
use super::error::ReadError;
use super::overrides::Overrides;
use super::playok;
use super::text::{self, Section};
use super::tree::NodeId;
use super::turns::Turns;
use crate::game::{Colour, Error, after, parse_moves};

pub(super) fn is_link(line: &str) -> bool {
    let line = unwrapped(line);
    let is_address = line.split_once("://").is_some_and(|(scheme, _)| !scheme.contains([' ', '#']));
    let has_game = line.contains("#/") || line.contains("#v=") || playok_game(line).is_some();
    (is_address || has_game) && !line.split(['?', '#']).next().unwrap_or(line).contains(' ')
}

pub(super) fn read(line: &str, overrides: Overrides) -> Result<Draft, ReadError> {
    let link = unwrapped(line);
    let fragment = link.split_once('#').map_or("", |(_, fragment)| fragment);
    if let Some(game) = playok_game(link) {
        read_playok(&game, overrides)
    } else if fragment.starts_with("v=") {
        read_own(fragment, overrides)
    } else if let Some(moves) = fragment.strip_prefix('/') {
        read_moves(moves.split('?').next().unwrap_or(moves), overrides)
    } else {
        Err(ReadError::new("this link holds no moves, and nothing is fetched; save the game first"))
    }
}

/// Mail and chat put brackets or quotes around a link.
fn unwrapped(line: &str) -> &str {
    line.trim_matches(['<', '>', '"', '\''])
}

/// What follows `?g=gm` in a link such as `playok.com/p/?g=gm+h8i9j7`.
fn playok_game(link: &str) -> Option<String> {
    let query = link.split('#').next()?.split_once('?')?.1;
    form_urlencoded::parse(query.as_bytes())
        .filter(|(key, _)| key.eq_ignore_ascii_case("g"))
        .find_map(|(_, value)| Some(after(&value, "gm")?.to_owned()))
}

fn read_playok(game: &str, overrides: Overrides) -> Result<Draft, ReadError> {
    if game.starts_with(|c: char| c.is_ascii_digit()) {
        let cause =
            "this link holds only the number of a game; save the game's text and give that file";
        return Err(ReadError::new(cause));
    }
    let Some(packed) = game.strip_prefix('.') else { return read_moves(game, overrides) };
    // A query's `+` has become a space, and some links use the alphabet that avoids it.
    let packed = packed.trim_end_matches('=').replace([' ', '-'], "+").replace('_', "/");
    let bytes = STANDARD_NO_PAD
        .decode(packed)
        .map_err(|_| ReadError::new("the game in this link is damaged or cut short"))?;
    playok::read(Section::whole(&text::decode(&bytes, None, overrides).text), overrides)
}

fn read_moves(moves: &str, overrides: Overrides) -> Result<Draft, ReadError> {
    let mut turns = Turns::default();
    turns.read(0, &moves.replace("%20", " ").replace('+', " "))?;
    let mut draft = Draft::new(None, None, overrides);
    draft.tolerance = Tolerance::Strict;
    turns.fill(&mut draft, false);
    Ok(draft)
}

fn read_own(fragment: &str, overrides: Overrides) -> Result<Draft, ReadError> {
    let field = |name: &str| -> Option<Cow<str>> {
        form_urlencoded::parse(fragment.as_bytes())
            .find(|field| field.0 == name)
            .map(|field| field.1)
    };
    if field("v").as_deref() != Some("1") {
        return Err(ReadError::new("this link is from a newer Fivefold"));
    }
    let rule = field("rule").map(|rule| rule.parse()).transpose()?;
    let size = field("size").map(|size| size.parse()).transpose()?;
    let mut draft = Draft::new(rule, size, overrides);
    for colour in Colour::BOTH {
        for stone in parse_moves(&field(&colour.to_string()).unwrap_or_default())? {
            let point = stone.point().ok_or_else(|| Error::unreadable("pass", "a point"))?;
            draft.record.setup.push((point, colour));
        }
    }
    draft.record.first_mover = field("first").map_or(Ok(Colour::Black), |first| first.parse())?;
    let moves = parse_moves(&field("moves").unwrap_or_default())?;
    let ply = field("ply").and_then(|ply| ply.parse::<usize>().ok());
    let mut node = NodeId::ROOT;
    for (before, &made) in moves.iter().enumerate() {
        if ply == Some(before) {
            draft.record.main_end = Some(node);
            let all = moves.len();
            draft
                .remarks
                .push(format!("the link shows the board after {before} of its {all} moves"));
        }
        node = draft.add(node, Ok(made), 0);
    }
    Ok(draft)
}

#[cfg(test)]
mod tests {
    use crate::game::{Colour, Rule};
    use crate::record::testing::{error, loaded, main_line, moves};

    #[test]
    fn links_give_their_moves() {
        for link in [
            "https://www.gomocalc.com/#/h8i9j7",
            "<gomocalc.com/#/H8I9J7>",
            "playok.com/p/?g=gm%2Bh8i9j7",
            "https://www.playok.com/p/?g=gm.MS4gaDggaTkgMi4gajc%3D",
            "http://127.0.0.1:5555/#v=1&rule=standard&size=15x15&moves=h8i9j7",
            "#v=1&moves=h8i9j7",
        ] {
            assert_eq!(moves(link), "h8 i9 j7", "{link}");
        }
    }

    #[test]
    fn our_own_link_gives_the_board_that_it_shows() {
        let link =
            "http://localhost/#v=1&rule=renju&size=20x15&black=t1&first=white&moves=h8i9&ply=1";
        let record = loaded(link).record;
        let position = record.position().unwrap();
        assert_eq!((position.rule(), position.to_move()), (Rule::Renju, Colour::Black));
        assert_eq!((position.stones().count(), main_line(&record).as_str()), (2, "h8"));
        assert!(record.has_variations());
    }

    #[test]
    fn a_link_without_a_game_says_why() {
        assert!(error("https://www.playok.com/p/?g=gm123456").contains("only the number"));
        assert!(error("https://example.org/game/5").contains("nothing is fetched"));
        assert!(error("#v=2&moves=h8").contains("newer Fivefold"));
    }
}
