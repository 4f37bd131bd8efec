//! The opening procedures, as one state machine: who acts next, and what they may do.

use std::fmt;
use std::ops::Not;
use std::str::FromStr;

use super::{Colour, Error, Point, Position, Rule, Size};

/// How a game starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Opening {
    /// `swap2`: one player places three stones; the other takes a colour, or adds two stones and
    /// hands the choice back.
    #[default]
    Swap2,
    /// `swap`: as Swap2, without the extra pair.
    Swap,
    /// `pro`: the centre, then one of its neighbours, then a point outside the central 5×5.
    Pro,
    /// `none`: the first seat is Black and plays anywhere.
    Free,
}

/// One of the two players, who may end up with either colour. `!seat` is the other one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seat {
    /// Places the first stone.
    First,
    /// Answers it.
    Second,
}

/// What the game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// One of the three opening stones.
    Offer,
    /// Black, White, or two more stones.
    ChooseOrAdd,
    /// One of the two added stones.
    AddPair,
    /// Black or White.
    Choose,
    /// An ordinary move.
    Play,
    /// Nothing: the game is over.
    Over,
}

/// One thing that a player does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Places the next stone. Colours alternate from Black, whoever places them.
    Place(Point),
    /// Takes this colour for the rest of the game.
    Take(Colour),
    /// Declines to choose; two [`Action::Place`] follow.
    AddTwo,
}

/// A position together with the procedure that gives each seat its colour.
///
/// ```
/// use fivefold::{Action, Colour, Game, Opening, Rule, Seat, Size};
///
/// let mut game = Game::new(Rule::Standard, Size::default(), Opening::Swap2)?;
/// for stone in ["h8", "i9", "j7"] {
///     game.apply(Action::Place(stone.parse()?))?;
/// }
/// game.apply(Action::Take(Colour::Black))?;
/// assert_eq!(game.colour_of(Seat::First), Some(Colour::White));
/// assert_eq!(game.to_act(), Seat::First);
/// # Ok::<(), fivefold::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    opening: Opening,
    position: Position,
    actions: Vec<Action>,
}

/// The stones of an offer, and of an offer with its added pair.
const OFFERED: usize = 3;
const EXTENDED: usize = 5;

impl Game {
    /// A game on an empty board. Pro is refused where no point lies outside the central 5×5.
    pub fn new(rule: Rule, size: Size, opening: Opening) -> Result<Self, Error> {
        if opening == Opening::Pro && size.points().all(|point| point.distance(size.centre()) <= 2)
        {
            return Err(Error::NotAllowed("the Pro opening needs a board larger than 5x5"));
        }
        Ok(Self { opening, position: Position::new(rule, size), actions: Vec::new() })
    }

    /// The game after these opening stones. A fourth stone under Swap2 means that two were added.
    pub(crate) fn after_stones(
        rule: Rule,
        size: Size,
        opening: Opening,
        stones: &[Point],
    ) -> Result<Self, Error> {
        let mut game = Self::new(rule, size, opening)?;
        for (number, &stone) in (1..).zip(stones) {
            if game.step() == Step::ChooseOrAdd {
                game.apply(Action::AddTwo)?;
            }
            game.apply(Action::Place(stone)).map_err(|error| error.at_move(number))?;
        }
        Ok(game)
    }

    /// The game in which `opening` has led to the stones of `position`, played or set up.
    pub(crate) fn opened_by(position: &Position, opening: Opening) -> Result<Self, Error> {
        let stones = position.stones_by_turns().ok_or(Error::NotAllowed(
            "the stones of an opening are placed by turns, Black's first, with no pass",
        ))?;
        Self::after_stones(position.rule(), position.size(), opening, &stones)
    }

    /// The procedure that the game starts by.
    pub fn opening(&self) -> Opening {
        self.opening
    }

    /// The board as it stands.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Everything done so far, in order.
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// What must be done next.
    pub fn step(&self) -> Step {
        if self.position.outcome().is_some() {
            return Step::Over;
        }
        if self.black().is_some() {
            return Step::Play;
        }
        match self.position.moves().len() {
            ..OFFERED => Step::Offer,
            ..EXTENDED if self.has_added() => Step::AddPair,
            OFFERED if self.opening == Opening::Swap2 => Step::ChooseOrAdd,
            _ => Step::Choose,
        }
    }

    /// Who must do it.
    pub fn to_act(&self) -> Seat {
        self.seat_of(self.position.to_move()).unwrap_or(match self.position.moves().len() {
            OFFERED..EXTENDED => Seat::Second,
            _ => Seat::First,
        })
    }

    /// The colour of `seat`, once it is settled.
    pub fn colour_of(&self, seat: Seat) -> Option<Colour> {
        self.black().map(|black| if black == seat { Colour::Black } else { Colour::White })
    }

    /// All that the seat to act may do. A renju foul is left out, since it loses.
    ///
    /// ```
    /// use fivefold::{Action, Colour, Game, Opening, Rule, Size};
    ///
    /// let mut game = Game::new(Rule::Standard, Size::default(), Opening::Swap2)?;
    /// for _ in 0..3 {
    ///     game.apply(game.legal_actions()[100])?;
    /// }
    /// let choices = [Action::Take(Colour::Black), Action::Take(Colour::White), Action::AddTwo];
    /// assert_eq!(game.legal_actions(), choices);
    /// # Ok::<(), fivefold::Error>(())
    /// ```
    pub fn legal_actions(&self) -> Vec<Action> {
        let colours = Colour::BOTH.map(Action::Take).into_iter();
        match self.step() {
            Step::ChooseOrAdd => colours.chain([Action::AddTwo]).collect(),
            Step::Choose => colours.collect(),
            Step::Offer | Step::AddPair | Step::Play | Step::Over => {
                let points = self.position.legal_points();
                points.filter(|&point| self.barred(point).is_none()).map(Action::Place).collect()
            }
        }
    }

    /// Does `action` for the seat that is to act.
    pub fn apply(&mut self, action: Action) -> Result<(), Error> {
        match (self.step(), action) {
            (Step::Over, _) => return Err(Error::GameOver),
            (Step::Offer | Step::AddPair | Step::Play, Action::Place(point)) => {
                if let Some(reason) = self.barred(point) {
                    return Err(Error::NotAllowed(reason));
                }
                self.position.play(point)?;
            }
            (Step::ChooseOrAdd, Action::AddTwo)
            | (Step::ChooseOrAdd | Step::Choose, Action::Take(_)) => {}
            (Step::Choose, _) => return Err(Error::NotAllowed("take Black or White now")),
            (Step::ChooseOrAdd, _) => {
                return Err(Error::NotAllowed("take Black, take White or add two stones now"));
            }
            _ => return Err(Error::NotAllowed("place a stone now")),
        }
        self.actions.push(action);
        Ok(())
    }

    /// Takes back the last action, and returns it.
    pub fn undo(&mut self) -> Option<Action> {
        let action = self.actions.pop()?;
        if matches!(action, Action::Place(_)) {
            self.position.undo();
        }
        Some(action)
    }

    /// The seat that holds `colour`, once it is settled.
    pub(crate) fn seat_of(&self, colour: Colour) -> Option<Seat> {
        self.black().map(|black| if colour == Colour::Black { black } else { !black })
    }

    /// Why the procedure bars the next stone from `point`, if it does.
    pub(crate) fn barred(&self, point: Point) -> Option<&'static str> {
        if self.opening != Opening::Pro {
            return None;
        }
        match (self.position.moves().len(), point.distance(self.position.size().centre())) {
            (0, 1..) => Some("under Pro the first stone goes on the centre"),
            (1, 2..) => Some("under Pro the second stone touches the first"),
            (2, ..=2) => Some("under Pro the third stone lies outside the central 5x5"),
            _ => None,
        }
    }

    fn has_added(&self) -> bool {
        self.actions.get(OFFERED) == Some(&Action::AddTwo)
    }

    fn black(&self) -> Option<Seat> {
        if matches!(self.opening, Opening::Pro | Opening::Free) {
            return Some(Seat::First);
        }
        let (chooser, at) =
            if self.has_added() { (Seat::First, EXTENDED + 1) } else { (Seat::Second, OFFERED) };
        let taken_black = *self.actions.get(at)? == Action::Take(Colour::Black);
        Some(if taken_black { chooser } else { !chooser })
    }
}

/// A game with no opening procedure that goes on from the position. The first seat is Black.
impl From<Position> for Game {
    fn from(position: Position) -> Self {
        Self { opening: Opening::Free, position, actions: Vec::new() }
    }
}

impl Seat {
    pub(crate) const fn index(self) -> usize {
        self as usize
    }
}

impl Not for Seat {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Swap2 => "swap2",
            Self::Swap => "swap",
            Self::Pro => "pro",
            Self::Free => "none",
        })
    }
}

impl FromStr for Opening {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        [Self::Swap2, Self::Swap, Self::Pro, Self::Free]
            .into_iter()
            .find(|opening| opening.to_string().eq_ignore_ascii_case(text.trim()))
            .ok_or_else(|| Error::unreadable(text, "an opening: swap2, swap, pro or none"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Colour::{Black, White};
    use crate::game::testing::points;

    fn after(opening: Opening, stones: &str) -> Result<Game, Error> {
        Game::after_stones(Rule::Standard, Size::default(), opening, &points(stones))
    }

    #[test]
    fn swap2_has_four_endings_and_white_moves_next_in_each() {
        for (stones, chooser) in [("h8i9j7", Seat::Second), ("h8i9j7a1b2", Seat::First)] {
            for colour in [Black, White] {
                let mut game = after(Opening::Swap2, stones).unwrap();
                assert_eq!((game.to_act(), game.colour_of(chooser)), (chooser, None));
                let before = game.clone();
                game.apply(Action::Take(colour)).unwrap();
                assert_eq!(game.colour_of(chooser), Some(colour));
                assert_eq!((game.step(), game.colour_of(game.to_act())), (Step::Play, Some(White)));
                game.undo();
                assert_eq!(game, before);
            }
        }
    }

    #[test]
    fn a_pair_is_added_once_and_only_under_swap2() {
        let adding = after(Opening::Swap2, "h8i9j7a1").unwrap();
        assert_eq!((adding.step(), adding.to_act()), (Step::AddPair, Seat::Second));
        assert!(after(Opening::Swap2, "h8i9j7a1b2").unwrap().apply(Action::AddTwo).is_err());
        assert!(after(Opening::Swap, "h8i9j7").unwrap().apply(Action::AddTwo).is_err());
        assert!(after(Opening::Swap, "h8i9j7a1").is_err());
    }

    #[test]
    fn the_legal_actions_are_those_that_are_accepted() {
        let size = Size::new(7, 7).unwrap();
        let others = [Action::Take(Black), Action::Take(White), Action::AddTwo];
        let all: Vec<Action> = size.points().map(Action::Place).chain(others).collect();
        for opening in [Opening::Swap2, Opening::Swap, Opening::Pro, Opening::Free] {
            let mut game = Game::new(Rule::Standard, size, opening).unwrap();
            loop {
                let accepted = all.iter().filter(|&&action| game.clone().apply(action).is_ok());
                assert_eq!(game.legal_actions(), accepted.copied().collect::<Vec<_>>());
                let Some(action) = game.legal_actions().pop() else { break };
                game.apply(action).unwrap();
            }
        }
    }

    #[test]
    fn pro_restricts_three_stones() {
        assert!(after(Opening::Pro, "h8i9k8h9").is_ok());
        for stones in ["h9", "h8h10", "h8i9j10"] {
            assert!(after(Opening::Pro, stones).is_err(), "{stones}");
        }
        assert!(Game::new(Rule::Standard, Size::new(5, 5).unwrap(), Opening::Pro).is_err());
        assert!(Game::new(Rule::Standard, Size::new(6, 5).unwrap(), Opening::Pro).is_ok());
    }
}
