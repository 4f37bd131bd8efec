//! The text of games played on PlayOK, formerly Kurnik.
//!
//! Its turns, names and result belong to two seats, which may exchange colours in the opening.

use super::draft::Draft;
use super::{GameFile, NodeId, Overrides, ReadError, encoding};
use crate::game::{Colour, Move, Outcome, Rule, Size, parse_moves};

/// The results, each with the seat that won.
const RESULTS: [(&str, Option<usize>); 3] = [("1-0", Some(0)), ("0-1", Some(1)), ("1/2-1/2", None)];

/// One game's tags and turns, each with its line.
#[derive(Default)]
struct Text<'a> {
    tags: Vec<(usize, &'a str, &'a str)>,
    words: Vec<(usize, &'a str)>,
}

struct Stone {
    made: Move,
    seat: usize,
    line: usize,
}

#[derive(Default)]
struct Turns<'a> {
    stones: Vec<Stone>,
    /// The seat that has Black by the last choice of colour.
    chosen_black: Option<usize>,
    is_renju: bool,
    result: Option<&'a str>,
}

pub(super) fn has_tags(text: &str) -> bool {
    encoding::lines(text).next().is_some_and(|(_, line)| parse_tag(line).is_some())
}

/// Whether text without tags has the words that only PlayOK puts among moves.
pub(super) fn has_turns(text: &str) -> bool {
    let is_special = |word: &str| word == "--" || choice(word).is_some() || is_result(word);
    text.trim_start().starts_with("1.")
        && !text.contains('#')
        && text.split_whitespace().any(is_special)
}

pub(super) fn read(text: &str, overrides: Overrides) -> Result<GameFile, ReadError> {
    let mut file = GameFile::default();
    let mut game = Text::default();
    for (number, line) in encoding::lines(text) {
        if let Some((name, value)) = parse_tag(line) {
            if !game.words.is_empty() {
                file.push(std::mem::take(&mut game).draft(overrides))?;
            }
            game.tags.push((number, name, value));
        } else {
            game.words.extend(line.split_whitespace().map(|word| (number, word)));
        }
    }
    file.push(game.draft(overrides))?;
    Ok(file)
}

fn parse_tag(line: &str) -> Option<(&str, &str)> {
    let (name, value) =
        line.strip_prefix('[')?.strip_suffix(']')?.split_once(char::is_whitespace)?;
    Some((name, value.trim().strip_prefix('"')?.strip_suffix('"')?))
}

fn is_result(word: &str) -> bool {
    word == "*" || RESULTS.iter().any(|result| result.0 == word)
}

fn choice(word: &str) -> Option<Colour> {
    Colour::BOTH.into_iter().find(|colour| colour.title().eq_ignore_ascii_case(word))
}

impl<'a> Text<'a> {
    fn draft(&self, overrides: Overrides) -> Result<Draft, ReadError> {
        let mut turns = self.turns()?;
        if turns.is_renju {
            turns.drop_offers();
        }
        let mut draft = Draft::new(turns.is_renju.then_some(Rule::Renju), self.size()?, overrides);
        let mut node = NodeId::ROOT;
        for stone in &turns.stones {
            node = draft.add(node, Ok(stone.made), stone.line)?;
        }
        let black_seat = turns.black_seat();
        let colour = |seat| if seat == black_seat { Colour::Black } else { Colour::White };
        let stated = self.tag("result").map(|tag| tag.1).filter(|&tag| tag != "*").or(turns.result);
        let result = RESULTS.iter().find(|result| Some(result.0) == stated);
        let outcome = |winner: Option<_>| winner.map(colour).map_or(Outcome::Draw, Outcome::Win);
        draft.record.set_result(result.map(|result| outcome(result.1)), "");
        self.keep_tags(&mut draft, colour(0));
        Ok(draft)
    }

    fn tag(&self, name: &str) -> Option<(usize, &'a str)> {
        self.tags.iter().find(|tag| tag.1.eq_ignore_ascii_case(name)).map(|tag| (tag.0, tag.2))
    }

    fn size(&self) -> Result<Option<Size>, ReadError> {
        let Some((line, kind)) = self.tag("gametype") else { return Ok(None) };
        let size = kind.split(',').nth(1).map(str::parse).transpose();
        size.map_err(|error| ReadError::at_line(line, error))
    }

    fn keep_tags(&self, draft: &mut Draft, first_seat: Colour) {
        let rank = |colour| if colour == Colour::Black { "BR" } else { "WR" };
        for &(_, name, value) in self.tags.iter().filter(|tag| !matches!(tag.2, "" | "?" | "-")) {
            let record = &mut draft.record;
            let mut keep = |name| record.add_property(NodeId::ROOT, name, value);
            match name.to_ascii_lowercase().as_str() {
                "event" => keep("EV"),
                "site" => keep("PC"),
                "round" => keep("RO"),
                "timecontrol" => keep("TM"),
                "blackelo" | "blackrank" => keep(rank(first_seat)),
                "whiteelo" | "whiterank" => keep(rank(!first_seat)),
                "date" => record.add_property(NodeId::ROOT, "DT", value.replace('.', "-")),
                "black" => record.set_name(first_seat, value),
                "white" => record.set_name(!first_seat, value),
                "result" | "gametype" => {}
                _ => record.add_comment(NodeId::ROOT, &format!("{name}: {value}")),
            }
        }
    }

    fn turns(&self) -> Result<Turns<'a>, ReadError> {
        let mut turns = Turns::default();
        let mut turn = 0;
        for &(line, word) in &self.words {
            let numbered = word.split_once('.').filter(|(number, _)| number.parse::<u32>().is_ok());
            let word = numbered.map_or(word, |(_, turn)| turn.trim_start_matches('.'));
            if is_result(word) {
                turns.result = Some(word);
                continue;
            }
            let seat = turn % 2;
            turn += usize::from(!word.is_empty());
            if let Some(colour) = choice(word) {
                turns.chosen_black = Some(seat ^ colour.index());
            } else if word == "--" {
                // Only in renju does the first seat place the second and third stones unanswered.
                turns.is_renju |= turn == 4 && turns.stones.len() == 2;
            } else {
                let fault = |_| ReadError::unreadable(line, word, "a move such as h8");
                let moves = parse_moves(word).map_err(fault)?;
                turns.stones.extend(moves.into_iter().map(|made| Stone { made, seat, line }));
            }
        }
        // Gomoku's opener may place three stones so too, but then no fifth move is repeated.
        turns.is_renju &= turns.stones.len() < 7 || turns.repeats_an_offer();
        Ok(turns)
    }
}

impl Turns<'_> {
    fn repeats_an_offer(&self) -> bool {
        self.stones[4..6].iter().any(|offer| offer.made == self.stones[6].made)
    }

    /// Black offers two fifth moves, and then the one that White chose is written again.
    fn drop_offers(&mut self) {
        let count = self.stones.len();
        self.stones.drain(count.min(4)..count.min(6));
    }

    /// Once the opening is over, each seat places stones of its own colour.
    fn black_seat(&self) -> usize {
        let count = self.stones.len();
        match (self.stones.last(), self.chosen_black) {
            (Some(last), _) if count > 5 => last.seat ^ ((count - 1) % 2),
            (_, chosen) => chosen.unwrap_or(0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Colour::{Black, White};
    use crate::record::testing::{all_games, loaded, main_line};

    fn game(turns: &str) -> String {
        format!("[Black \"First\"]\n[White \"Second\"]\n[Result \"1-0\"]\n\n{turns} 1-0\n\n")
    }

    #[test]
    fn names_and_result_follow_the_colours() {
        for (turns, first_seat) in [
            ("1. h8 i9 2. j7 white 3. -- g9", Black),
            ("1. h8 i9 2. j7 black 3. g9", White),
            ("1. h8 i9 2. j7 g9 3. a1 -- 4. white -- 5. a3 a5", White),
            ("1. h8 i9 2. j7 g9 3. a1 a3 4. a5", Black),
        ] {
            let record = loaded(game(turns)).record;
            assert_eq!(record.name(first_seat), "First", "{turns}");
            assert_eq!(record.result, Some(Outcome::Win(first_seat)), "{turns}");
        }
    }

    #[test]
    fn offered_fifth_moves_are_no_stones() {
        let record =
            loaded("1. h8 -- 2. h9 -- 3. g7 white 4. -- i9 5. f6 -- 6. g9 g9 7. -- f6").record;
        assert_eq!((record.rule, main_line(&record).as_str()), (Rule::Renju, "h8 h9 g7 i9 g9 f6"));
    }

    #[test]
    fn tags_start_a_new_game() {
        let text = [game("1. h8 i9"), game("1. a1 what"), game("1. b2")].concat();
        let bad = "game 2: line 11: \"what\" is not a move such as h8";
        assert_eq!(all_games(&text), ["h8 i9", bad, "b2"]);
    }
}
