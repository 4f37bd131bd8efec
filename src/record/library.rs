//! Game files, as a program that embeds the library reads and writes them.

use super::draft::LoadedGame;
use super::error::ReadError;
use super::export::{CannotHold, Format, export};
use super::overrides::Overrides;
use super::reading::read;
use super::tree::Record;

impl Record {
    /// Reads the games of a file in any format that `fivefold show` reads. There is at least one,
    /// and a bad game does not spoil the others.
    ///
    /// ```
    /// use fivefold::{Colour, Overrides, Record, Rule};
    ///
    /// let file = b"(;RU[renju]PB[Ann];B[hh];W[ig]) (;B[hh];W[hh])";
    /// let mut games = Record::read(file, Overrides::default())?;
    /// let first = games.next().unwrap()?.record;
    /// assert_eq!((first.name(Colour::Black), first.position()?.rule()), ("Ann", Rule::Renju));
    /// assert!(games.next().unwrap().unwrap_err().to_string().contains("h8 is occupied"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read(
        bytes: &[u8],
        overrides: Overrides,
    ) -> Result<impl Iterator<Item = Result<LoadedGame, ReadError>> + use<>, ReadError> {
        Ok(read(bytes, overrides)?.games())
    }

    /// The contents of a file in `format`. Only SGF keeps everything; the others keep the main line.
    ///
    /// ```
    /// use fivefold::{Colour, Format, Position, Record, Rule, Size};
    ///
    /// let position = Position::from_text(Rule::Standard, Size::default(), "h8 pass")?;
    /// let mut record = Record::from_position(&position);
    /// record.set_name(Colour::Black, "Ann");
    /// assert!(String::from_utf8(record.write(Format::Sgf)?)?.contains("PB[Ann]"));
    /// let refused = record.write(Format::Psq).unwrap_err();
    /// assert_eq!(refused.to_string(), "this format cannot hold a pass; SGF can");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write(&self, format: Format) -> Result<Vec<u8>, CannotHold> {
        Ok(export(self, format)?.text.into_bytes())
    }
}
