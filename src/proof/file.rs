//! The proof file: a header, then a line for each node. `docs/proofs.md` defines it.

use std::fmt;
use std::str::FromStr;

use super::{MAX_NODES, Node, Proof};
use crate::game::{Colour, Error, Point, Position, Size};

const MAGIC: &str = "fivefold-proof";
const VERSION: &str = "1";
/// The longest file that is read.
pub(crate) const MAX_BYTES: usize = 64 << 20;
/// No list of stones or defences is longer than the largest board.
const MAX_POINTS: usize = Size::MAX as usize * Size::MAX as usize;

/// Why a text is not a proof file.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ParseProofError {
    line: usize,
    cause: Cause,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
enum Cause {
    #[error("this is not a proof file, which starts with `{MAGIC} {VERSION}`")]
    NoProof,
    #[error("this release reads only version {VERSION} of the proof format")]
    Version,
    #[error("expected a line that starts with `{0}`")]
    Expected(String),
    #[error("a proof has from 1 to {MAX_NODES} nodes")]
    NodeCount,
    #[error("the file goes on after its last node")]
    Surplus,
    #[error("a line lists at most {MAX_POINTS} points")]
    TooManyPoints,
    #[error(transparent)]
    Rules(#[from] Error),
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let start = &self.start;
        writeln!(f, "{MAGIC} {VERSION}\nrule {}\nsize {}", start.rule(), start.size())?;
        for colour in Colour::BOTH {
            write!(f, "{colour}")?;
            for (point, _) in start.stones().filter(|&(_, owner)| owner == colour) {
                write!(f, " {point}")?;
            }
            writeln!(f)?;
        }
        writeln!(f, "attacker {}\nnodes {}", start.to_move(), self.nodes.len())?;
        for (number, node) in (1..).zip(&self.nodes) {
            write!(f, "{number} {}", node.attack)?;
            for (defence, next) in &node.defences {
                write!(f, " {defence}:{}", next + 1)?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

impl FromStr for Proof {
    type Err = ParseProofError;

    fn from_str(text: &str) -> Result<Self, ParseProofError> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let mut reader = Reader { lines: text.lines(), line: 0 };
        reader.proof().map_err(|cause| ParseProofError { line: reader.line, cause })
    }
}

struct Reader<'a> {
    lines: std::str::Lines<'a>,
    line: usize,
}

impl<'a> Reader<'a> {
    fn proof(&mut self) -> Result<Proof, Cause> {
        if self.field(MAGIC).map_err(|_| Cause::NoProof)? != VERSION {
            return Err(Cause::Version);
        }
        let start = self.start()?;
        let count = number_up_to(self.field("nodes")?, MAX_NODES).ok_or(Cause::NodeCount)?;
        let nodes = (1..=count).map(|number| read_node(self.field(&number.to_string())?, count));
        let nodes = nodes.collect::<Result<_, _>>()?;
        match self.next_line() {
            Some(_) => Err(Cause::Surplus),
            None => Ok(Proof::new(start, nodes)),
        }
    }

    fn start(&mut self) -> Result<Position, Cause> {
        let rule = self.field("rule")?.parse()?;
        let size = self.field("size")?.parse()?;
        let mut stones = Vec::new();
        for colour in Colour::BOTH {
            let stone = |word: &str| Ok((word.parse()?, colour));
            stones.extend(read_list(self.field(&colour.to_string())?, stone)?);
            // A misplaced stone is reported on its own line.
            Position::set_up(rule, size, stones.iter().copied(), colour)?;
        }
        Ok(Position::set_up(rule, size, stones, self.field("attacker")?.parse()?)?)
    }

    /// The rest of the next line, which must start with `name`.
    fn field(&mut self, name: &str) -> Result<&'a str, Cause> {
        let (word, rest) = first_word(self.next_line().unwrap_or_default());
        if word.eq_ignore_ascii_case(name) { Ok(rest) } else { Err(Cause::Expected(name.into())) }
    }

    /// The next line that is neither blank nor a comment.
    fn next_line(&mut self) -> Option<&'a str> {
        loop {
            self.line += 1;
            let line = self.lines.next()?.trim();
            if !line.is_empty() && !line.starts_with('#') {
                return Some(line);
            }
        }
    }
}

fn read_node(text: &str, count: usize) -> Result<Node, Cause> {
    let (attack, defences) = first_word(text);
    let defence = |word: &str| -> Result<(Point, usize), Error> {
        let read = |(point, next): (&str, &str)| {
            Some((point.parse().ok()?, number_up_to(next, count)? - 1))
        };
        let expected = "a defence and the number of one of the nodes, such as h8:2";
        word.split_once(':').and_then(read).ok_or_else(|| Error::unreadable(word, expected))
    };
    Ok(Node { attack: attack.parse()?, defences: read_list(defences, defence)? })
}

fn read_list<T>(text: &str, read: impl Fn(&str) -> Result<T, Error>) -> Result<Vec<T>, Cause> {
    if text.split_whitespace().nth(MAX_POINTS).is_some() {
        return Err(Cause::TooManyPoints);
    }
    Ok(text.split_whitespace().map(read).collect::<Result<_, _>>()?)
}

fn first_word(line: &str) -> (&str, &str) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word, rest.trim_start())
}

fn number_up_to(text: &str, highest: usize) -> Option<usize> {
    text.parse().ok().filter(|number| (1..=highest).contains(number))
}
