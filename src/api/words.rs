//! Phrases that both results and files use.

use crate::search::Score;

/// A win rate. Only a forced result is 0% or 100%.
pub(crate) fn percent(score: Score) -> String {
    let percent = score.win_rate() * 100.0;
    format!("{:.1}%", if score.mate().is_some() { percent } else { percent.clamp(0.1, 99.9) })
}

/// Whether a terminal would obey `c`, or let it reorder the text around it.
pub(crate) fn steers_terminal(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text from a file or a program, on one line and with nothing that could steer a terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(['\t', '\n'], " ").replace(steers_terminal, "")
}
