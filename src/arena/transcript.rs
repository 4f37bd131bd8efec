//! The lines that went to and from an engine, kept in case it faults.

use std::collections::VecDeque;
use std::fmt::Write;
use std::time::Instant;

const LINES_KEPT: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stream {
    Input,
    Output,
    Errors,
}

#[derive(Clone, Debug)]
pub(super) struct Line {
    pub at: Instant,
    pub stream: Stream,
    pub text: String,
}

#[derive(Default)]
pub(super) struct Transcript(VecDeque<Line>);

impl Transcript {
    pub(super) fn push(&mut self, line: Line) {
        if self.0.len() == LINES_KEPT {
            // The older half stays, or a flood would wash away the request that set it off.
            self.0.remove(LINES_KEPT / 2);
        }
        self.0.push_back(line);
    }

    /// The last thing that the engine wrote to standard error.
    pub(super) fn last_error(&self) -> Option<&str> {
        let mut errors = self.0.iter().rev().filter(|line| line.stream == Stream::Errors);
        errors.find(|line| !line.text.is_empty()).map(|line| line.text.as_str())
    }

    pub(super) fn render(&self) -> String {
        let mut text = String::new();
        for (index, line) in self.0.iter().enumerate() {
            if self.0.len() == LINES_KEPT && index == LINES_KEPT / 2 {
                text.push_str("(lines left out)\n");
            }
            let seconds = line.at.saturating_duration_since(self.0[0].at).as_secs_f64();
            let mark = match line.stream {
                Stream::Input => '>',
                Stream::Output => '<',
                Stream::Errors => '!',
            };
            let _ = writeln!(text, "{seconds:8.3} {mark} {}", line.text);
        }
        text
    }
}
