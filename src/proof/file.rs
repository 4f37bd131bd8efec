//! The proof file: a header, then a line for each node. `docs/proofs.md` defines it.

use std::fmt;
use std::str::FromStr;

use super::{Link, MAX_NODES, MAX_THREAT_NODES, Node, Proof, Version};
use crate::game::{Colour, Error, Move, Position, Size, Symmetry};

const MAGIC: &str = "fivefold-proof";
/// The longest file that is read.
pub(crate) const MAX_BYTES: usize = 1 << 30;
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
    #[error("this is not a proof file, which starts with `{MAGIC}` and a version")]
    NoProof,
    #[error("this release reads only versions 1 and 2 of the proof format")]
    Version,
    #[error("expected a line that starts with `{0}`")]
    Expected(String),
    #[error("a proof has from 1 to {0} nodes")]
    NodeCount(usize),
    #[error("the first node has - for its move exactly when the attacker is not to move")]
    Turn,
    #[error("`{0}` is answered twice")]
    Twice(&'static str),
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
        let version = if self.is_by_threats() { 1 } else { 2 };
        writeln!(f, "{MAGIC} {version}\nrule {}\nsize {}", start.rule(), start.size())?;
        for colour in Colour::BOTH {
            write!(f, "{colour}")?;
            for (point, _) in start.stones().filter(|&(_, owner)| owner == colour) {
                write!(f, " {point}")?;
            }
            writeln!(f)?;
        }
        writeln!(f, "attacker {}", self.attacker)?;
        if !self.is_by_threats() {
            writeln!(f, "to-move {}", start.to_move())?;
        }
        writeln!(f, "nodes {}", self.nodes.len())?;
        for (number, node) in (1..).zip(&self.nodes) {
            match node.attack {
                Some(attack) => write!(f, "{number} {attack}")?,
                None => write!(f, "{number} -")?,
            }
            for (defence, link) in &node.defences {
                write!(f, " {defence}:{link}")?;
            }
            node.default.into_iter().try_for_each(|link| write!(f, " *:{link}"))?;
            writeln!(f)?;
        }
        Ok(())
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.symmetry.number() {
            0 => write!(f, "{}", self.node + 1),
            symmetry => write!(f, "{}/{symmetry}", self.node + 1),
        }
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
        let (version, most) = match self.field(MAGIC).map_err(|_| Cause::NoProof)? {
            "1" => (Version::One, MAX_THREAT_NODES),
            "2" => (Version::Two, MAX_NODES),
            _ => return Err(Cause::Version),
        };
        let (start, attacker) = self.start(version)?;
        let count = number_up_to(self.field("nodes")?, most).ok_or(Cause::NodeCount(most))?;
        let syntax = Syntax { version, count, size: start.size() };
        let nodes = (1..=count).map(|number| {
            let node = syntax.node(self.field(&number.to_string())?)?;
            let must_wait = number == 1 && attacker != start.to_move();
            if node.attack.is_none() == must_wait { Ok(node) } else { Err(Cause::Turn) }
        });
        let nodes = nodes.collect::<Result<_, _>>()?;
        match self.next_line() {
            Some(_) => Err(Cause::Surplus),
            None => Ok(Proof { version, start, attacker, nodes }),
        }
    }

    /// The position, and the attacker.
    fn start(&mut self, version: Version) -> Result<(Position, Colour), Cause> {
        let rule = self.field("rule")?.parse()?;
        let size = self.field("size")?.parse()?;
        let mut stones = Vec::new();
        for colour in Colour::BOTH {
            let stone = |word: &str| Ok((word.parse()?, colour));
            stones.extend(read_list(self.field(&colour.to_string())?, stone)?);
            // A misplaced stone is reported on its own line.
            Position::set_up(rule, size, stones.iter().copied(), colour)?;
        }
        let attacker = self.field("attacker")?.parse()?;
        let to_move =
            if version == Version::One { attacker } else { self.field("to-move")?.parse()? };
        Ok((Position::set_up(rule, size, stones, to_move)?, attacker))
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

/// What the line of a node may hold.
struct Syntax {
    version: Version,
    count: usize,
    size: Size,
}

impl Syntax {
    fn node(&self, text: &str) -> Result<Node, Cause> {
        let (attack, answers) = first_word(text);
        let expected = "a defence and the number of one of the nodes, such as h8:2";
        let answers = read_list(answers, |word| {
            self.answer(word).ok_or_else(|| Error::unreadable(word, expected))
        })?;
        for (name, defence) in [("*", None), ("pass", Some(Move::Pass))] {
            if answers.iter().filter(|answer| answer.0 == defence).count() > 1 {
                return Err(Cause::Twice(name));
            }
        }
        let mut defences = Vec::with_capacity(answers.len());
        defences.extend(answers.iter().filter_map(|&(defence, link)| Some((defence?, link))));
        Ok(Node {
            attack: (attack != "-").then(|| attack.parse()).transpose()?,
            defences,
            default: answers.iter().find(|answer| answer.0.is_none()).map(|&(_, link)| link),
        })
    }

    /// The defence, which is `None` for the default, and its link.
    fn answer(&self, word: &str) -> Option<(Option<Move>, Link)> {
        let (defence, link) = word.split_once(':')?;
        let is_full = self.version == Version::Two;
        let defence = match defence {
            "*" if is_full => None,
            _ if is_full && defence.eq_ignore_ascii_case("pass") => Some(Move::Pass),
            _ => Some(Move::Stone(defence.parse().ok()?)),
        };
        let (node, symmetry) = link.split_once('/').filter(|_| is_full).unwrap_or((link, "0"));
        let symmetry = Symmetry::all(self.size).nth(symmetry.parse().ok()?)?;
        Some((defence, Link { node: number_up_to(node, self.count)? as u32 - 1, symmetry }))
    }
}

fn read_list<T>(text: &str, read: impl Fn(&str) -> Result<T, Error>) -> Result<Vec<T>, Cause> {
    if text.split_whitespace().nth(MAX_POINTS + 2).is_some() {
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
