//! The POSITION argument, and the flags that go with it.

use std::ffi::OsString;
use std::io;

use anyhow::{Context, Result};

use crate::api::values::Text;
use crate::api::{Input, Source, read_limited};
use crate::game::{Colour, Rule, Size};
use crate::record::{Numbers, TextEncoding};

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
    /// These arguments as part of a request. Standard input is read now, and can be only once.
    pub(super) fn input(&self) -> Result<Input> {
        let source = match self.position.clone().unwrap_or_default() {
            dash if dash == "-" => Source::Piped(
                read_limited(io::stdin().lock()).context("cannot read standard input")?,
            ),
            text => Source::Text(text),
        };
        Ok(Input {
            position: Some(source),
            rule: self.rule.map(Text),
            size: self.size.map(Text),
            ply: self.ply,
            to_move: self.to_move.map(Text),
            game: self.game,
            encoding: self.encoding.map(Text),
            numbers: self.numbers.map(Text),
        })
    }
}
