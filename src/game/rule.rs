//! The five ways to decide what wins.

use std::fmt;
use std::str::FromStr;

use super::{Colour, Error};

/// What counts as a win. Text gives a rule by its name or its Gomocup number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// `standard`, 1: exactly five wins; a longer row is legal and wins nothing.
    #[default]
    Standard,
    /// `freestyle`, 0: five or more wins.
    Freestyle,
    /// `renju`, 4: Black needs exactly five, and loses by an overline, two fours or two threes.
    Renju,
    /// `caro`, 9: exactly five wins, unless enemy stones touch both of its ends.
    Caro,
    /// `caro-freestyle`, 8: as Caro, and six or more always wins.
    CaroFreestyle,
}

impl Rule {
    pub(crate) const ALL: [Self; 5] =
        [Self::Standard, Self::Freestyle, Self::Renju, Self::Caro, Self::CaroFreestyle];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::Freestyle => "freestyle",
            Self::Renju => "renju",
            Self::Caro => "caro",
            Self::CaroFreestyle => "caro-freestyle",
        }
    }

    /// The number that Gomocup's `INFO rule` gives it.
    pub(crate) const fn number(self) -> u8 {
        match self {
            Self::Standard => 1,
            Self::Freestyle => 0,
            Self::Renju => 4,
            Self::Caro => 9,
            Self::CaroFreestyle => 8,
        }
    }

    pub(crate) fn from_number(number: i64) -> Option<Self> {
        Self::ALL.into_iter().find(|rule| i64::from(rule.number()) == number)
    }

    pub(crate) const fn is_caro(self) -> bool {
        matches!(self, Self::Caro | Self::CaroFreestyle)
    }

    /// Whether six or more in a row wins for `colour`.
    pub(crate) const fn overline_wins(self, colour: Colour) -> bool {
        matches!(
            (self, colour),
            (Self::Freestyle | Self::CaroFreestyle, _) | (Self::Renju, Colour::White)
        )
    }

    /// Whether some moves are forbidden to `colour`.
    pub(crate) const fn has_fouls(self, colour: Colour) -> bool {
        matches!((self, colour), (Self::Renju, Colour::Black))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        const EXPECTED: &str =
            "a rule: standard (1), freestyle (0), renju (4), caro (9) or caro-freestyle (8)";
        let word = text.trim();
        let letters = |name: &str| name.replace([' ', '-', '_'], "").to_ascii_lowercase();
        let named = Self::ALL.into_iter().find(|rule| letters(rule.name()) == letters(word));
        named
            .or_else(|| Self::from_number(word.parse().ok()?))
            .ok_or_else(|| Error::unreadable(text, EXPECTED))
    }
}
