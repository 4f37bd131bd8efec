//! A game from move text, in which two seats take turns and may exchange colours in the opening.

use super::draft::{Draft, MAX_LINE};
use super::error::ReadError;
use super::procedure::{OpeningAction, Procedure};
use super::sgf::letters;
use super::tree::NodeId;
use crate::game::notation::{Ending, Lexer, Token, plain};
use crate::game::{Colour, Move, Outcome, Point, Seat};

struct Stone {
    made: Move,
    /// In whose turn it is written.
    seat: Seat,
    line: usize,
}

#[derive(Default)]
pub(super) struct Turns {
    lexer: Lexer,
    taken: usize,
    stones: Vec<Stone>,
    /// The last choice of a colour, with the number of stones before it.
    choice: Option<(Colour, usize)>,
    /// Whether the first seat placed the first three stones unanswered.
    opens_alone: bool,
    /// Each with the number of stones before it, and its end in `comment_text`.
    comments: Vec<(u32, u32)>,
    comment_text: String,
    pub ending: Option<Ending>,
}

impl Turns {
    /// Reads a line, and gives the number of moves on it.
    pub(super) fn read(&mut self, line: usize, text: &str) -> Result<usize, ReadError> {
        let (text, before) = (plain(text), self.stones.len());
        let mut rest = text.as_str();
        while let Some(token) =
            self.lexer.next(&mut rest).map_err(|error| ReadError::at_line(line, error))?
        {
            let seat = [Seat::First, Seat::Second][self.taken % 2];
            match token {
                Token::Move(_) if self.stones.len() == MAX_LINE => {
                    return Err(ReadError::over_limit(MAX_LINE, "moves in one line"));
                }
                Token::Move(made) => self.stones.push(Stone { made, seat, line }),
                Token::Gap => self.opens_alone |= self.taken == 3 && self.stones.len() == 2,
                Token::Choice(colour) => self.choice = Some((colour, self.stones.len())),
                Token::Ending(ending) => self.ending = Some(ending),
                Token::Comment(text) => self.comment(text),
            }
            self.taken += usize::from(!matches!(token, Token::Ending(_) | Token::Comment(_)));
        }
        Ok(self.stones.len() - before)
    }

    /// Comments on the last move so far.
    pub(super) fn comment(&mut self, text: &str) {
        self.comment_text.push_str(text.trim());
        self.comments.push((self.stones.len() as u32, self.comment_text.len() as u32));
    }

    /// Whether it has PlayOK's renju opening, where two fifth moves are offered and the one that
    /// White keeps is written again. Gomoku's opener may place three stones alone too.
    pub(super) fn is_renju(&self) -> bool {
        let is_repeated =
            |kept: &Stone| self.stones[4..6].iter().any(|offer| offer.made == kept.made);
        let has_numbers = self.choice.is_some() || self.stones.len() >= 7;
        self.opens_alone && has_numbers && self.stones.get(6).is_none_or(is_repeated)
    }

    /// Puts the game into `draft`, and gives the colour of the first seat. A server never leaves
    /// out a turn, so in its text the place of a stone outranks a choice.
    pub(super) fn fill(mut self, draft: &mut Draft, is_from_server: bool) -> Colour {
        let (is_renju, count) = (self.is_renju(), self.stones.len());
        let offers = if is_renju { count.min(4)..count.min(6) } else { 0..0 };
        let offered: Vec<Point> =
            self.stones.drain(offers.clone()).filter_map(|stone| stone.made.point()).collect();
        let mut nodes = vec![NodeId::ROOT];
        for stone in &self.stones {
            nodes.push(draft.add(nodes[nodes.len() - 1], Ok(stone.made), stone.line));
        }
        let (record, mut start) = (&mut draft.record, 0);
        for &(stones, end) in &self.comments {
            let dropped = offers.clone().filter(|&offer| offer < stones as usize).count();
            let text = &self.comment_text[start..end as usize];
            record.add_comment(nodes[stones as usize - dropped], text);
            start = end as usize;
        }

        let first_seat = self.first_seat(is_from_server);
        let points: Vec<Point> =
            self.stones.iter().map_while(|stone| stone.made.point()).take(5).collect();
        match self.choice {
            _ if is_renju => {
                record.set_procedure(&rif(&points, &offered, first_seat));
                for &offer in offered.iter().filter(|&offer| points.get(4) != Some(offer)) {
                    if record.size.contains(offer) {
                        record.add_property(NodeId::ROOT, "FA", letters(offer, record.size));
                    }
                }
            }
            Some((_, stones @ (3 | 5))) if stones <= points.len() => {
                record.set_procedure(&Procedure::swap(
                    "swap2",
                    &points[..stones],
                    Some(first_seat),
                ));
            }
            Some((colour, stones)) => {
                record.add_comment(nodes[stones], &format!("{} was chosen here.", colour.title()));
            }
            None => {}
        }
        record.result = match self.ending {
            Some(Ending::SeatWins(Seat::First)) => Some(Outcome::Win(first_seat)),
            Some(Ending::SeatWins(Seat::Second)) => Some(Outcome::Win(!first_seat)),
            Some(Ending::ColourWins(colour)) => Some(Outcome::Win(colour)),
            Some(Ending::Resigned) => Some(Outcome::Win(Colour::BOTH[nodes.len() % 2])),
            Some(Ending::Draw) => Some(Outcome::Draw),
            Some(Ending::Unfinished) | None => None,
        };
        first_seat
    }

    /// The sixth stone is the first that every procedure leaves to White.
    fn first_seat(&self, is_from_server: bool) -> Colour {
        let by_stone = self.stones.get(5).map(|sixth| match sixth.seat {
            Seat::First => Colour::White,
            Seat::Second => Colour::Black,
        });
        let by_choice =
            self.choice.map(|(colour, stones)| if stones == 5 { colour } else { !colour });
        if is_from_server { by_stone.or(by_choice) } else { by_choice }.unwrap_or(Colour::Black)
    }
}

/// The first seat places three stones, the second takes a colour, White plays, and Black offers.
fn rif(stones: &[Point], offered: &[Point], first_seat: Colour) -> Procedure {
    let (opening, rest) = stones.split_at(stones.len().min(3));
    let mut procedure = Procedure::swap("rif", opening, Some(first_seat));
    let black = if first_seat == Colour::Black { Seat::First } else { Seat::Second };
    if let Some(&fourth) = rest.first() {
        procedure.push(!black, OpeningAction::Place(fourth));
    }
    for &offer in offered {
        procedure.push(black, OpeningAction::OfferFifth(offer));
    }
    if let Some(&fifth) = rest.get(1) {
        procedure.push(!black, OpeningAction::KeepFifth(fifth));
    }
    procedure
}
