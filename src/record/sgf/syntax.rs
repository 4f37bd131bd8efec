//! SGF's brackets, nodes and properties, without their meaning.

use crate::record::ReadError;
use crate::record::draft::MAX_NODES;

const MAX_NESTING: usize = 2_000_000;

pub(super) enum Token {
    Open,
    Close,
    Node(Vec<Property>),
}

/// One value, with the name that it stands under.
pub(super) struct Property {
    pub name: String,
    pub value: String,
    pub line: usize,
}

/// Where the first game in `text` starts. Mail and web pages put other words before it.
pub(in crate::record) fn find_game(text: &str) -> Option<usize> {
    let first = text.len() - text.trim_start().len();
    text.match_indices('(').map(|(at, _)| at).find(|&at| {
        let Some(node) = text[at + 1..].trim_start().strip_prefix(';') else {
            return at == first && starts_with_property(&text[at + 1..]);
        };
        at == first || starts_with_property(node)
    })
}

fn starts_with_property(text: &str) -> bool {
    let rest = text.trim_start().trim_start_matches(|c: char| c.is_ascii_alphanumeric());
    rest.starts_with('[')
}

pub(super) struct Scanner<'a> {
    rest: &'a str,
    pub line: usize,
    /// How many brackets are open.
    pub depth: usize,
    /// How many values and stones the file has held so far.
    spent: usize,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1, depth: 0, spent: 0 }
    }

    /// Goes to the start of the next game, and says whether there is one.
    pub(super) fn seek_game(&mut self) -> bool {
        find_game(self.rest).map(|at| self.take(at)).is_some()
    }

    /// Whether a node follows, as it does after a closing bracket too many.
    pub(super) fn is_at_node(&self) -> bool {
        self.rest.trim_start().starts_with(';')
    }

    pub(super) fn next_token(&mut self) -> Result<Token, ReadError> {
        match self.peek() {
            Some('(') => {
                self.take(1);
                self.depth += 1;
                self.check_limits().map(|()| Token::Open)
            }
            Some(')') => {
                self.take(1);
                self.depth -= 1;
                Ok(Token::Close)
            }
            Some(';') => {
                self.take(1);
                self.node()
            }
            Some(_) if starts_with_property(self.rest) => self.node(),
            Some(_) => Err(self.unexpected("a node such as ;B[hh]")),
            None => Err(ReadError::at_line(self.line, "the file ends before the closing `)`")),
        }
    }

    /// Counts `items` against the limit for the file.
    pub(super) fn spend(&mut self, items: usize) -> Result<(), ReadError> {
        self.spent += items;
        self.check_limits()
    }

    pub(super) fn check_limits(&self) -> Result<(), ReadError> {
        if self.spent > MAX_NODES {
            Err(ReadError::over_limit(MAX_NODES, "values"))
        } else if self.depth > MAX_NESTING {
            Err(ReadError::over_limit(MAX_NESTING, "nested variations"))
        } else {
            Ok(())
        }
    }

    fn node(&mut self) -> Result<Token, ReadError> {
        const LONGEST_NAME: usize = 32;
        let mut properties = Vec::new();
        while self.peek().is_some_and(|c| !matches!(c, '(' | ')' | ';')) {
            let length = self.rest.bytes().take_while(u8::is_ascii_alphanumeric).count();
            if !(1..=LONGEST_NAME).contains(&length)
                || !self.rest[length..].trim_start().starts_with('[')
            {
                return Err(self.unexpected("a property such as B[hh]"));
            }
            let name = plain_name(self.take(length));
            while self.peek() == Some('[') {
                self.spend(1)?;
                properties.push(Property {
                    name: name.clone(),
                    line: self.line,
                    value: self.value()?,
                });
            }
        }
        Ok(Token::Node(properties))
    }

    fn value(&mut self) -> Result<String, ReadError> {
        let mut value = String::new();
        let mut chars = self.rest.char_indices().skip(1);
        while let Some((at, c)) = chars.next() {
            match c {
                ']' => {
                    self.take(at + 1);
                    return Ok(value);
                }
                // An escaped line break only wraps a long line.
                '\\' => value.extend(chars.next().map(|(_, c)| c).filter(|&c| c != '\n')),
                _ => value.push(c),
            }
        }
        let error = ReadError::at_line(self.line, "a value has no closing `]`");
        self.rest = "";
        Err(error)
    }

    fn peek(&mut self) -> Option<char> {
        self.take(self.rest.len() - self.rest.trim_start().len());
        self.rest.chars().next()
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.line += taken.matches('\n').count();
        self.rest = rest;
        taken
    }

    fn unexpected(&self, expected: &'static str) -> ReadError {
        let word: String = self.rest.chars().take_while(|&c| c != '\n').take(12).collect();
        ReadError::unreadable(self.line, &word, expected)
    }
}

/// Old files spell `AB` as `AddBlack`, and files that people edited as `ab`.
fn plain_name(name: &str) -> String {
    if name.len() > 2 && name.contains(|c: char| c.is_ascii_uppercase()) {
        name.replace(|c: char| c.is_ascii_lowercase(), "")
    } else {
        name.to_ascii_uppercase()
    }
}
