//! SGF's brackets, nodes and properties, without their meaning.

use std::borrow::Cow;
use std::iter;

use encoding_rs::Encoding;

use crate::record::error::ReadError;
use crate::record::text::Section;

const LONGEST_NAME: usize = 32;

pub(super) enum Token<'a> {
    Open,
    Close,
    Node(Node<'a>),
}

/// The text of a node whose syntax is sound. It is taken apart anew each time, which needs no room.
#[derive(Clone, Copy)]
pub(super) struct Node<'a>(Section<'a>);

/// One value, with the name that it stands under.
pub(super) struct Property<'a> {
    pub name: Cow<'a, str>,
    escaped: &'a str,
    pub line: usize,
}

/// The encoding that `CA` names.
pub(in crate::record) fn encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = bytes.windows(3).position(|name| name.eq_ignore_ascii_case(b"CA["))? + 3;
    let label = bytes[start..].split(|&byte| byte == b']').next()?;
    // A label that can be read as ASCII is not in UTF-16, whatever it says.
    Encoding::for_label_no_replacement(label).map(Encoding::output_encoding)
}

/// Where each game starts. Mail and web pages put other words around them.
pub(in crate::record) fn game_starts(file: Section) -> impl Iterator<Item = usize> {
    iter::successors(find_game(file.text), move |&start| {
        let end = start + game_length(&file.text[start..]);
        Some(end + find_game(&file.text[end..])?)
    })
}

fn find_game(text: &str) -> Option<usize> {
    let first = text.len() - text.trim_start().len();
    text.match_indices('(').map(|(at, _)| at).find(|&at| {
        let Some(node) = text[at + 1..].trim_start().strip_prefix(';') else {
            return at == first && starts_with_property(&text[at + 1..]);
        };
        at == first || starts_with_property(node)
    })
}

/// The length up to the bracket that closes the first one, or else of all the text.
fn game_length(text: &str) -> usize {
    let (mut at, mut depth) = (0, 0_usize);
    while let Some(&byte) = text.as_bytes().get(at) {
        match byte {
            b'(' => depth += 1,
            b')' if depth == 1 => return at + 1,
            b')' => depth -= 1,
            b'[' => at += value_length(&text[at..]).unwrap_or(text.len()) - 1,
            _ => {}
        }
        at += 1;
    }
    text.len()
}

/// The length of the value at the start of `text`, with its brackets.
fn value_length(text: &str) -> Option<usize> {
    let mut is_escaped = false;
    let last = text.bytes().position(|byte| {
        let ends = byte == b']' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        ends
    });
    Some(last? + 1)
}

fn starts_with_property(text: &str) -> bool {
    let name = text.trim_start();
    let rest = name.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
    rest.len() < name.len() && rest.starts_with('[')
}

pub(super) struct Scanner<'a> {
    rest: &'a str,
    pub line: usize,
    /// The name of the property whose values are being read.
    name: &'a str,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(section: Section<'a>) -> Self {
        Self { rest: section.text, line: section.line, name: "" }
    }

    /// The next character that is not white space.
    pub(super) fn peek(&mut self) -> Option<char> {
        self.take(self.rest.len() - self.rest.trim_start().len());
        self.rest.chars().next()
    }

    pub(super) fn next_token(&mut self) -> Result<Token<'a>, ReadError> {
        match self.peek() {
            Some(bracket @ ('(' | ')')) => {
                self.take(1);
                Ok(if bracket == '(' { Token::Open } else { Token::Close })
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

    fn node(&mut self) -> Result<Token<'a>, ReadError> {
        let (text, line) = (self.rest, self.line);
        self.name = "";
        while self.next_value()?.is_some() {}
        Ok(Token::Node(Node(Section { text: &text[..text.len() - self.rest.len()], line })))
    }

    /// The line and the text of the node's next value.
    fn next_value(&mut self) -> Result<Option<(usize, &'a str)>, ReadError> {
        match self.peek() {
            None | Some('(' | ')' | ';') => return Ok(None),
            Some('[') if !self.name.is_empty() => {}
            Some(_) => {
                let length = self.rest.bytes().take_while(u8::is_ascii_alphanumeric).count();
                if !(1..=LONGEST_NAME).contains(&length)
                    || !self.rest[length..].trim_start().starts_with('[')
                {
                    return Err(self.unexpected("a property such as B[hh]"));
                }
                self.name = self.take(length);
                self.peek();
            }
        }
        let line = self.line;
        let length = value_length(self.rest)
            .ok_or_else(|| ReadError::at_line(line, "a value has no closing `]`"))?;
        Ok(Some((line, &self.take(length)[1..length - 1])))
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

impl<'a> Node<'a> {
    pub(super) fn properties(self) -> impl Iterator<Item = Property<'a>> {
        let mut scanner = Scanner::new(self.0);
        iter::from_fn(move || {
            let (line, escaped) = scanner.next_value().ok()??;
            Some(Property { name: plain_name(scanner.name), escaped, line })
        })
    }
}

impl<'a> Property<'a> {
    pub(super) fn value(&self) -> Cow<'a, str> {
        if !self.escaped.contains('\\') {
            return self.escaped.into();
        }
        let (mut value, mut chars) = (String::new(), self.escaped.chars());
        while let Some(c) = chars.next() {
            // An escaped line break only wraps a long line.
            value.extend(if c == '\\' { chars.next().filter(|&c| c != '\n') } else { Some(c) });
        }
        value.into()
    }
}

/// Old files spell `AB` as `AddBlack`, and files that people edited as `ab`.
fn plain_name(name: &str) -> Cow<'_, str> {
    if !name.contains(|c: char| c.is_ascii_lowercase()) {
        name.into()
    } else if name.len() > 2 && name.contains(|c: char| c.is_ascii_uppercase()) {
        name.replace(|c: char| c.is_ascii_lowercase(), "").into()
    } else {
        name.to_ascii_uppercase().into()
    }
}
