//! Moves as people type them: numbered, punctuated, labelled with colours, and ending in a result.

use super::text::after;
use super::{Colour, Error, Move, Point, Seat};

/// One thing that move text says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token<'a> {
    Move(Move),
    /// `--`: a turn in which nothing was done.
    Gap,
    Choice(Colour),
    Ending(Ending),
    Comment(&'a str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// `1-0` or `0-1`, which name the players in the order in which they began.
    SeatWins(Seat),
    ColourWins(Colour),
    /// The side to move gave up.
    Resigned,
    Draw,
    Unfinished,
}

const ENDINGS: [(&[&str], Ending); 7] = [
    (&["1-0", "1:0", "1 - 0"], Ending::SeatWins(Seat::First)),
    (&["0-1", "0:1", "0 - 1"], Ending::SeatWins(Seat::Second)),
    (&["black wins", "black won", "white resigns", "黑胜"], Ending::ColourWins(Colour::Black)),
    (&["white wins", "white won", "black resigns", "白胜"], Ending::ColourWins(Colour::White)),
    (&["1/2-1/2", "1/2:1/2", "1/2", "½-½", "½:½", "0.5-0.5", "0.5:0.5", "draw"], Ending::Draw),
    (&["resign", "resigns", "resigned"], Ending::Resigned),
    (&["*"], Ending::Unfinished),
];

/// SGF's results, which people type too. The first is Black's.
const SGF_WINS: [&str; 2] = ["b+", "w+"];

const COLOURS: [(&str, Colour); 6] = [
    ("black", Colour::Black),
    ("white", Colour::White),
    ("b", Colour::Black),
    ("w", Colour::White),
    ("黑", Colour::Black),
    ("白", Colour::White),
];

/// The line with the plain forms of what word processors and Asian keyboards produce.
pub(crate) fn plain(line: &str) -> String {
    let plain = |c: char| match c {
        '\u{ff01}'..='\u{ff5e}' => char::from((c as u32 - 0xfee0) as u8),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '、' | '。' | '…' | '→' | '⇒' | '·' | '•' => ',',
        '“' | '”' | '‘' | '’' | '«' | '»' | '„' => '"',
        '\u{200b}' | '\u{feff}' => ' ',
        _ if c.is_whitespace() => ' ',
        _ => c,
    };
    line.chars().map(plain).collect()
}

/// The result at the start of `text`, and what follows it.
pub(crate) fn split_ending(text: &str) -> Option<(Ending, &str)> {
    let spelled = ENDINGS.iter().find_map(|&(spellings, ending)| {
        let mut found = spellings.iter().filter_map(|spelling| after(text, spelling));
        found.find(|rest| !rest.starts_with(char::is_alphanumeric)).map(|rest| (ending, rest))
    });
    spelled.or_else(|| {
        SGF_WINS.into_iter().zip(Colour::BOTH).find_map(|(start, colour)| {
            Some((
                Ending::ColourWins(colour),
                after(text, start)?.trim_start_matches(char::is_alphabetic),
            ))
        })
    })
}

/// Reads one game, which may take several lines.
#[derive(Default)]
pub(crate) struct Lexer {
    moves: usize,
    /// The number that the last numbered move had.
    number: usize,
    /// Brackets elsewhere would hold variations, so they are skipped only if the text starts so.
    skips_brackets: bool,
    /// Whether the first move had its colour before it, so that a colour is no choice.
    has_labels: bool,
    has_ended: bool,
}

impl Lexer {
    /// Takes the next token from `rest`, which has been through [`plain`].
    pub(crate) fn next<'a>(&mut self, rest: &mut &'a str) -> Result<Option<Token<'a>>, Error> {
        while !rest.is_empty() {
            let number = self.moves + 1;
            let (token, after) = self.split(rest).map_err(|error| error.at_move(number))?;
            *rest = after;
            if token.is_some() {
                return Ok(token);
            }
        }
        Ok(None)
    }

    fn split<'a>(&mut self, text: &'a str) -> Result<(Option<Token<'a>>, &'a str), Error> {
        let ends_word = |rest: &&str| rest.is_empty() || rest.starts_with([' ', ',', ';']);
        if let Some(rest) = text.strip_prefix("--").filter(ends_word) {
            return Ok((Some(Token::Gap), rest));
        }
        if let Some((comment, rest)) = text.strip_prefix('{').and_then(|rest| rest.split_once('}'))
        {
            return Ok((Some(Token::Comment(comment)), rest));
        }
        self.skips_brackets |= self.moves == 0 && text.starts_with(['(', '[']);
        let separates =
            |c| " ,;:_-+./|>!?\"'`)]".contains(c) || self.skips_brackets && "([".contains(c);
        let title = || after(text, "moves:").filter(|_| self.moves == 0);
        if let Some(rest) = text.strip_prefix(separates).or_else(title) {
            return Ok((None, rest));
        }
        if let Some((ending, rest)) = split_ending(text.strip_prefix('(').unwrap_or(text)) {
            self.has_ended = true;
            return Ok((Some(Token::Ending(ending)), rest));
        }
        if self.has_ended {
            if text.contains(|c: char| c.is_ascii_digit()) {
                return Err(Error::NotAllowed("it comes after the result"));
            }
            // How it was won, as in `White wins on time`.
            return Ok((Some(Token::Comment(text)), ""));
        }
        if let Some(rest) = self.skip_number(text) {
            return Ok((None, rest));
        }
        if let Some((made, rest)) = self.split_move(text) {
            self.moves += 1;
            return Ok((Some(Token::Move(made)), rest));
        }
        self.split_colour(text)?.ok_or_else(|| {
            let word = text.split([' ', ',', ';', '_']).next().unwrap_or(text);
            Error::unreadable(word, "a move such as h8")
        })
    }

    /// A number with a mark after it, or a bare one that counts the moves or the pairs.
    fn skip_number<'a>(&mut self, text: &'a str) -> Option<&'a str> {
        let (digits, rest) = split_digits(text);
        let number = usize::from(digits.parse::<u16>().ok()?);
        let is_due = number == self.moves + 1 || 2 * number == self.moves + 2;
        let rest =
            rest.strip_prefix(['.', ')', ':']).or((is_due && !rest.is_empty()).then_some(rest))?;
        self.number = number;
        Some(rest)
    }

    fn split_move<'a>(&self, text: &'a str) -> Option<(Move, &'a str)> {
        if let Some(rest) = after(text, "pass") {
            return Some((Move::Pass, rest));
        }
        let letter = text.bytes().next().filter(u8::is_ascii_alphabetic)?.to_ascii_lowercase();
        let row = text[1..].strip_prefix([' ', ',', '-']).map_or(&text[1..], str::trim_start);
        let (mut digits, rest) = split_digits(row);
        // Text copied from a page can run a row into the next number: `1.h82.i9`.
        if self.number > 0
            && rest.strip_prefix('.').is_some_and(|rest| !rest.trim().is_empty())
            && let Some(own) = digits.strip_suffix(&(self.number + 1).to_string())
            && !own.is_empty()
            && !rest[1..].trim_start().starts_with(|c: char| c.is_ascii_digit())
        {
            digits = own;
        }
        let y = digits.parse::<u8>().ok()?.checked_sub(1)?;
        Some((Point::new(letter - b'a', y).into(), &row[digits.len()..]))
    }

    /// A colour is the label of the next move, or else a player's choice.
    #[allow(clippy::type_complexity, reason = "it is what `split` returns, if there is a colour")]
    fn split_colour<'a>(
        &mut self,
        text: &'a str,
    ) -> Result<Option<(Option<Token<'a>>, &'a str)>, Error> {
        if let Some(rest) = after(text, "swap").filter(|_| self.moves == 3) {
            return Ok(Some((Some(Token::Choice(Colour::Black)), rest)));
        }
        if let Some(rest) = after(text, "add").filter(|_| self.moves == 3) {
            return Ok(Some((None, rest)));
        }
        let found =
            COLOURS.iter().find_map(|&(word, colour)| Some((word, colour, after(text, word)?)));
        let Some((word, colour, rest)) = found else { return Ok(None) };
        let next = rest.trim_start_matches([' ', ':', '=', '.', '(', '[']);
        let precedes_move = self.split_move(next).is_some();
        if precedes_move && (self.moves == 0 || self.has_labels || rest.starts_with(':')) {
            if colour.index() != self.moves % 2 {
                return Err(Error::NotAllowed("it is the other colour's turn"));
            }
            self.has_labels = true;
            return Ok(Some((None, next)));
        }
        let is_choice = word.len() == "black".len() && !rest.starts_with(char::is_alphanumeric);
        Ok(is_choice.then_some((Some(Token::Choice(colour)), rest)))
    }
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// The moves of a game, without whatever else its text says.
pub(crate) fn parse_moves(text: &str) -> Result<Vec<Move>, Error> {
    let (text, mut lexer, mut moves) = (plain(text), Lexer::default(), Vec::new());
    let mut rest = text.as_str();
    while let Some(token) = lexer.next(&mut rest)? {
        if let Token::Move(made) = token {
            moves.push(made);
        }
    }
    Ok(moves)
}

/// As [`parse_moves`], where a pass makes no sense.
pub(crate) fn parse_points(text: &str) -> Result<Vec<Point>, Error> {
    let point = |made: Move| made.point().ok_or_else(|| Error::unreadable("pass", "a point"));
    parse_moves(text)?.into_iter().map(point).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::join;

    #[test]
    fn spellings_of_one_game_agree() {
        for text in [
            "h8i9j10",
            "\u{feff}H8,I9_J10\r\n",
            "1) h8 i9 2) j10",
            "h8-i9-j10",
            "h8 i9 j10 1-0",
            "1. h8,i9 2. j10 ½–½",
            "1: H8 2: I9 3: J10.",
            "1 h8 i9 2 j10",
            "1-h8, 2-i9, 3-j10",
            "1.h82.i93.j10",
            "1. h8 1... i9 2. j10 *",
            "(1) h8 (2) i9 (3) j10",
            "h8! → i9?! -> j10 {the best}",
            "['h8', 'i9', 'j10']",
            "(h,8) (i,9) (j,10)",
            "H-8 I 9 J-10",
            "Black h8, White i9, Black j10. Black wins",
            "B:h8/W:i9|B:j10",
            "Ｈ８，Ｉ９、Ｊ１０",
            "黑H8 白I9 黑J10",
            "Moves: h8 i9 j10",
            "h8+i9:j10 (1-0)",
        ] {
            assert_eq!(
                parse_moves(text).map(|moves| join(moves, " ")),
                Ok("h8 i9 j10".into()),
                "{text}"
            );
        }
    }

    #[test]
    fn a_bad_move_is_named_with_its_number() {
        assert_eq!(join(parse_moves("h8passp4").unwrap(), " "), "h8 pass p4");
        for (text, bad) in [("h8 i0", "i0"), ("h8 é9", "é9"), ("h8i", "i"), ("h8 a999", "a999")] {
            let expected = format!("move 2: {bad:?} is not a move such as h8");
            assert_eq!(parse_moves(text).unwrap_err().to_string(), expected);
        }
    }

    #[test]
    fn what_could_mean_something_else_is_refused() {
        for (text, cause) in [
            ("h8 (i9 j7) g9", "\"(i9\" is not a move such as h8"),
            ("h8 77 i9", "\"77\" is not a move such as h8"),
            ("h8 b", "\"b\" is not a move such as h8"),
            ("B h8 B i9", "it is the other colour's turn"),
            ("h8 1-0 i9", "it comes after the result"),
            ("h8 1-0 then i9", "it comes after the result"),
        ] {
            assert_eq!(parse_moves(text).unwrap_err().to_string(), format!("move 2: {cause}"));
        }
    }
}
