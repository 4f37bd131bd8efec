//! The score and the depth in an engine's messages. Each engine has its own words for them.

use std::fmt;

/// The score that stands for a proven win.
const MATE: i32 = 1_000_000;
/// Yixin's value for a proven win.
const YIXIN_MATE: i32 = 10_000;

/// What an engine has said of its search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct SearchLine {
    /// From the engine's own side. A win rate is turned into 400 to a logit.
    pub score: Option<i32>,
    /// The plies to a proven end, if it gave them.
    pub mate_plies: Option<u16>,
    pub depth: Option<u16>,
}

impl SearchLine {
    /// Nothing is taken from a line about a lesser variation, or from the moves of a variation.
    pub(super) fn parse(line: &str) -> Self {
        let line = line.to_ascii_lowercase();
        let words = || line.split([' ', ':', '=', '|', ',']).filter(|word| !word.is_empty());
        let after = |keys: &[&str]| words().skip_while(|word| !keys.contains(word)).nth(1);
        if after(&["multipv"]).is_some_and(|rank| rank != "1") {
            return Self::default();
        }
        let evaluation = after(&["ev", "eval"]);
        // Our own `REALTIME VAL` is on another scale than Yixin's `VAL:`.
        let yixin = || after(&["val"]).filter(|_| line.contains("val:"))?.parse().ok();
        let of_yixin = |value: i32| {
            if value.unsigned_abs() >= YIXIN_MATE as u32 { MATE * value.signum() } else { value }
        };
        let rate =
            || after(&["winrate"]).filter(|_| !line.starts_with("info")).and_then(of_win_rate);
        let score =
            evaluation.and_then(of_evaluation).or_else(|| yixin().map(of_yixin)).or_else(rate);
        let plies = |word: &str| word.split_once(['m', 'w', 'l'])?.1.parse().ok();
        let depth = after(&["depth"]).and_then(|depth| depth.split('-').next()?.parse().ok());
        Self { score, mate_plies: evaluation.and_then(plies), depth }
    }

    /// Takes in a later line.
    pub(super) fn update(&mut self, later: Self) {
        self.depth = later.depth.or(self.depth);
        if later.score.is_some() {
            (self.score, self.mate_plies) = (later.score, later.mate_plies);
        }
    }
}

/// A score, a mate such as `-M4`, or AlphaGomoku's `55.3`, `W7`, `L6` and `D`.
#[allow(clippy::doc_markdown, reason = "AlphaGomoku is a name, not code")]
fn of_evaluation(word: &str) -> Option<i32> {
    match word.trim_start_matches(['+', '-']).chars().next()? {
        'm' if word.starts_with('-') => Some(-MATE),
        'm' | 'w' => Some(MATE),
        'l' => Some(-MATE),
        'd' => Some(0),
        _ if word.split_once('.').is_some_and(|(_, tenths)| tenths.len() == 1) => of_win_rate(word),
        _ => word.parse().ok().map(|score: i32| score.clamp(-MATE, MATE)),
    }
}

/// A percentage or, with three decimals or more, a share of 1.
fn of_win_rate(word: &str) -> Option<i32> {
    let digits = word.trim_end_matches('%');
    let number: f64 =
        digits.parse().ok().filter(|_| digits.starts_with(|c: char| c.is_ascii_digit()))?;
    let is_share = number <= 1.0
        && word.split_once('.').is_some_and(|(_, rest)| rest.len() > 2 && !rest.ends_with('%'));
    let rate = Some(if is_share { number } else { number / 100.0 }).filter(|&rate| rate <= 1.0)?;
    let rate = rate.clamp(0.0001, 0.9999);
    Some((400.0 * (rate / (1.0 - rate)).ln()).round() as i32)
}

/// What is known, each part followed by a comma and a space.
impl fmt::Display for SearchLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.score {
            Some(score) if score.abs() == MATE => {
                let plies = self.mate_plies.map(|plies| plies.to_string()).unwrap_or_default();
                write!(f, "score {}M{plies}, ", if score > 0 { '+' } else { '-' })?;
            }
            Some(score) => write!(f, "score {score}, ")?,
            None => {}
        }
        self.depth.map_or(Ok(()), |depth| write!(f, "depth {depth}, "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_engine_is_understood() {
        for (line, expected) in [
            ("MESSAGE depth 12-20 ev -123 n 1.5M pv h8", "score -123, depth 12, "),
            ("MESSAGE Depth 9-12 | Eval +M7 | Time 3ms", "score +M7, depth 9, "),
            ("MESSAGE depth 3-4 multipv 2 ev -M4 pv h8", ""),
            ("MESSAGE depth 1-9 ev 73.1 winrate 60.0 drawrate 26.2", "score 400, depth 1, "),
            ("MESSAGE depth 1-9 ev W7 winrate 100.0", "score +M7, depth 1, "),
            ("MESSAGE ev L", "score -M, "),
            ("MESSAGE ev D12", "score 0, "),
            ("MESSAGE DETAIL DEPTH:14-30 VAL:-85 TIME:120MS", "score -85, depth 14, "),
            ("MESSAGE DETAIL DEPTH:5-8 VAL:10000", "score +M, depth 5, "),
            ("MESSAGE Visits 800 Winrate 26.89% Drawrate 1.20%", "score -400, "),
            ("MESSAGE winrate: 0.7311, visits: 9", "score 400, "),
            ("MESSAGE eval -0.5", ""),
            ("INFO WINRATE 0.61", ""),
        ] {
            assert_eq!(SearchLine::parse(line).to_string(), expected, "{line}");
        }
    }
}
