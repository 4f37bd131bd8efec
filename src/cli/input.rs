//! What a POSITION argument means.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::console::note;
use super::show::printable;
use crate::game::{Colour, Position, Rule, Size};
use crate::record::{self, Loaded, MAX_BYTES, Numbers, Overrides, Record, TextEncoding};

/// A position or a game, to be flattened into a command's arguments.
///
/// With `PositionArgs<false>` POSITION may be left out, which means the empty board.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(super) struct PositionArgs<const REQUIRED: bool = true> {
    /// Moves such as h8i9j7, a link, a game file, or - for standard input
    #[arg(required = REQUIRED)]
    position: Option<OsString>,
    /// standard, freestyle, renju, caro or caro-freestyle [default: the file's, or standard]
    #[arg(long)]
    rule: Option<Rule>,
    /// The board, such as 20 or 20x15 [default: the file's, or 15]
    #[arg(long)]
    size: Option<Size>,
    /// Stop after this many moves
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
    /// black or white; if it is the other's turn, that side passes
    #[arg(long, value_name = "COLOUR")]
    to_move: Option<Colour>,
    /// Which game of a file that holds several, from 1 [default: 1]
    #[arg(long, value_name = "N")]
    game: Option<usize>,
    /// The encoding of the file's text, such as gbk or windows-1250 [default: the file's, or a guess]
    #[arg(long, value_name = "NAME")]
    encoding: Option<TextEncoding>,
    /// What pairs of numbers are: offsets from the centre, or points x,y from 0
    #[arg(long, value_name = "offsets|points")]
    numbers: Option<Numbers>,
}

impl<const REQUIRED: bool> PositionArgs<REQUIRED> {
    /// The position at the end of the main line. Standard input can be read only once.
    pub(super) fn position(&self) -> Result<Position> {
        Ok(self.record()?.position()?)
    }

    pub(super) fn overrides(&self) -> Overrides {
        let Self { rule, size, encoding, numbers, .. } = *self;
        Overrides { rule, size, encoding, numbers }
    }

    /// The file that is read, if POSITION names one.
    pub(super) fn path(&self) -> Option<&Path> {
        self.position.as_deref().map(Path::new)
    }

    /// The chosen game, with all that the file says about it.
    pub(super) fn record(&self) -> Result<Record> {
        Ok(self.load(false)?.swap_remove(0).record)
    }

    /// At least one game: the chosen one, or with `all` every game unless one was chosen.
    /// Remarks on the file go to standard error.
    pub(super) fn load(&self, all: bool) -> Result<Vec<Loaded>> {
        let argument = self.position.as_deref().unwrap_or_default();
        let mut games = if argument.to_string_lossy().trim().is_empty() {
            let record = Record::new(self.rule.unwrap_or_default(), self.size.unwrap_or_default());
            vec![Loaded { record, remarks: Vec::new() }]
        } else {
            self.load_argument(argument, all)?
        };
        let is_several = games.len() > 1;
        for (number, game) in (1..).zip(&mut games) {
            let place = if is_several { format!("game {number}: ") } else { String::new() };
            for remark in &game.remarks {
                note(format_args!("note: {place}{remark}"));
            }
            self.adjust(&mut game.record).map_err(|error| anyhow!("{place}{error}"))?;
        }
        Ok(games)
    }

    fn load_argument(&self, argument: &OsStr, all: bool) -> Result<Vec<Loaded>> {
        let text = argument.to_string_lossy();
        let name = if text == "-" { "standard input".to_owned() } else { printable(&text) };
        let cannot_read = || format!("cannot read {name}");
        let bytes = if text == "-" {
            read_limited(io::stdin().lock())
        } else if Path::new(argument).exists() {
            read_file(argument)
        } else {
            let typed = self.parse(text.as_bytes(), all);
            if typed.is_ok() || !looks_like_a_path(&text) {
                return typed;
            }
            read_file(argument)
        };
        self.parse(&bytes.with_context(cannot_read)?, all).with_context(cannot_read)
    }

    fn parse(&self, bytes: &[u8], all: bool) -> Result<Vec<Loaded>> {
        let file = record::read(bytes, self.overrides())?;
        let count = file.count();
        if all && self.game.is_none() {
            return Ok(file.games().collect::<Result<_, _>>()?);
        }
        let mut game = file.game(self.game.unwrap_or(1))?;
        if count > 1 && self.game.is_none() {
            game.remarks.push(format!("this is game 1 of {count}; --game chooses another"));
        }
        Ok(vec![game])
    }

    fn adjust(&self, record: &mut Record) -> Result<()> {
        if let Some(ply) = self.ply {
            let moves = record.main_line().count();
            ensure!(ply <= moves, "--ply {ply} is past the end of the game, which is at {moves}");
            record.truncate(ply);
        }
        if let Some(colour) = self.to_move {
            record.give_turn_to(colour);
            if record.position().is_err() {
                bail!("--to-move cannot change a game that is over; go back with --ply");
            }
        }
        Ok(())
    }
}

pub(super) fn read_file(path: &OsStr) -> io::Result<Vec<u8>> {
    let file = File::open(path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => io::Error::other("no such file"),
        _ => error,
    })?;
    read_limited(file)
}

/// Reads one byte more than is allowed, so that the excess is noticed and endless input ends.
fn read_limited(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Whether text that is neither a file nor a game was more likely meant as a file.
fn looks_like_a_path(text: &str) -> bool {
    if text.contains(['?', '[', '\n', '#']) || text.contains("://") {
        return false;
    }
    let is_word = |text: &str| !text.is_empty() && text.chars().all(char::is_alphabetic);
    let has_extension = text.rsplit_once('.').is_some_and(|(_, end)| is_word(end));
    let start = text.trim_start().split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    let starts_with_word = start.chars().count() > 2 && !start.to_lowercase().starts_with("pass");
    has_extension || starts_with_word || text.replace("1/2", "").contains(['/', '\\'])
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    #[derive(Parser)]
    struct Command<const REQUIRED: bool> {
        #[command(flatten)]
        input: PositionArgs<REQUIRED>,
    }

    #[test]
    fn an_optional_position_is_the_empty_board() {
        assert!(Command::<true>::try_parse_from(["test"]).is_err());
        let command = Command::<false>::parse_from(["test", "--rule", "renju"]);
        assert_eq!(command.input.position().unwrap(), Position::new(Rule::Renju, Size::default()));
    }

    #[test]
    fn a_mistyped_file_is_told_from_mistyped_moves() {
        for path in ["h8.psq", "games/a1", "C:\\a1", "game1", "my game.sgf", "1.lib"] {
            assert!(looks_like_a_path(path), "{path}");
        }
        for moves in ["h8 i0", "h8h8", "1. h8 zz", "hh8", "pass x", "playok.com/p/?g=gm1"] {
            assert!(!looks_like_a_path(moves), "{moves}");
        }
    }
}
