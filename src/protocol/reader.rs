//! Bytes in, commands out, in bounded memory whatever the bytes are.

use std::io::{self, BufRead, Read};

use anyhow::{Result, anyhow, bail};

use super::command::{Block, Command, FirstLine, Payload, split_word};

pub(super) const MAX_LINE_BYTES: usize = 1 << 16;
/// Twice the points of the largest board, and a little more.
pub(super) const MAX_BLOCK_LINES: usize = 1000;

struct Line {
    text: String,
    /// It was too long, and `text` is only its start.
    is_cut: bool,
}

pub(super) struct Reader<R> {
    input: R,
    /// A line that has been read and belongs to what comes next.
    held: Option<Line>,
}

impl<R: BufRead> Reader<R> {
    pub(super) fn new(input: R) -> Self {
        Self { input, held: None }
    }

    /// The next command that needs anything done, or none at the end of input.
    pub(super) fn command(&mut self) -> io::Result<Option<Command>> {
        while let Some(line) = self.filled_line()? {
            match FirstLine::parse(&line.text) {
                FirstLine::Ignored(payload) => self.skip(&payload, &line)?,
                FirstLine::WithoutBlock(command) => {
                    self.skip(&Payload::Block, &line)?;
                    return Ok(Some(command));
                }
                FirstLine::Whole(info @ Command::Info(_)) => return Ok(Some(info)),
                _ if line.is_cut => return Ok(Some(Command::Malformed(too_long()))),
                FirstLine::Whole(command) => return Ok(Some(command)),
                FirstLine::Block(block) => {
                    let name = split_word(&line.text).0.to_ascii_uppercase();
                    let malformed = |error: anyhow::Error| Command::Malformed(error.context(name));
                    return Ok(Some(self.block(block)?.unwrap_or_else(malformed)));
                }
            }
        }
        Ok(None)
    }

    /// Reads to the end of the block even after a fault, so that it gets one answer.
    fn block(&mut self, block: Block) -> io::Result<Result<Command>> {
        let mut entries = Ok(Vec::new());
        let is_closed = self.each_line_of_block(|line| {
            let Ok(read) = &mut entries else { return };
            let number = read.len() + 1;
            let entry = || match line {
                _ if number > MAX_BLOCK_LINES => {
                    bail!("a block has at most {MAX_BLOCK_LINES} lines")
                }
                Line { is_cut: true, .. } => Err(too_long()),
                Line { text, .. } => block.entry(text),
            };
            match entry() {
                Ok(entry) => read.push(entry),
                Err(error) => entries = Err(error.context(format!("line {number}"))),
            }
        })?;
        Ok(entries.and_then(|entries| {
            is_closed.then(|| block.command(entries)).ok_or_else(|| anyhow!("DONE is missing"))
        }))
    }

    /// Says whether `DONE` ended it. Any command does too, or a lost `DONE` would swallow `END`.
    fn each_line_of_block(&mut self, mut take: impl FnMut(&Line)) -> io::Result<bool> {
        while let Some(line) = self.filled_line()? {
            if line.text.eq_ignore_ascii_case("done") {
                return Ok(true);
            }
            let is_word = line.text.starts_with(|c: char| c.is_ascii_alphabetic());
            if is_word
                && !matches!(FirstLine::parse(&line.text), FirstLine::Whole(Command::Unknown(_)))
            {
                self.held = Some(line);
                break;
            }
            take(&line);
        }
        Ok(false)
    }

    fn skip(&mut self, payload: &Payload, head: &Line) -> io::Result<()> {
        match payload {
            Payload::Nothing => return Ok(()),
            Payload::Path => return self.line().map(drop),
            Payload::TextAndBlock => self.skip_quotation(head)?,
            Payload::Block => {}
        }
        self.each_line_of_block(|_| {}).map(drop)
    }

    /// What follows the closing quote on its line is kept as the next line.
    fn skip_quotation(&mut self, head: &Line) -> io::Result<()> {
        let Some((_, text)) = head.text.split_once('"') else { return Ok(()) };
        let mut line = Line { text: text.to_owned(), is_cut: head.is_cut };
        for _ in 0..MAX_BLOCK_LINES {
            if let Some(rest) = after_closing_quote(&line.text) {
                self.held = Some(Line { text: rest.trim().to_owned(), ..line });
                break;
            }
            // The quote may have been in the part that was cut off.
            let Some(next) = (if line.is_cut { None } else { self.line()? }) else { break };
            line = next;
        }
        Ok(())
    }

    fn filled_line(&mut self) -> io::Result<Option<Line>> {
        loop {
            match self.line()? {
                Some(line) if line.text.is_empty() && !line.is_cut => {}
                line => return Ok(line),
            }
        }
    }

    fn line(&mut self) -> io::Result<Option<Line>> {
        if self.held.is_some() {
            return Ok(self.held.take());
        }
        let mut bytes = Vec::new();
        if (&mut self.input).take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        }
        let is_cut = bytes.len() > MAX_LINE_BYTES && !bytes.ends_with(b"\n");
        if is_cut {
            self.input.skip_until(b'\n')?;
        }
        let text = String::from_utf8_lossy(&bytes);
        let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        log::debug!("< {}", text.replace(char::is_control, "\u{fffd}"));
        Ok(Some(Line { text: text.to_owned(), is_cut }))
    }
}

fn too_long() -> anyhow::Error {
    anyhow!("a line has at most {MAX_LINE_BYTES} bytes")
}

fn after_closing_quote(text: &str) -> Option<&str> {
    let mut rest = text.chars();
    loop {
        match rest.next()? {
            '"' => return Some(rest.as_str()),
            '\\' => _ = rest.next(),
            _ => {}
        }
    }
}
