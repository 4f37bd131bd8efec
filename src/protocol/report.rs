//! What the manager hears of a search: search lines, and Yixin-Board's live displays.

use std::time::Duration;

use super::numbering::Numbering;
use super::output::Output;
use super::settings::Detail;
use crate::game::{Point, join};
use crate::search::{Line, Progress, Score, Stop};

/// Iterations that end sooner pass too quickly to be read.
const QUIET: Duration = Duration::from_millis(500);
/// The most search lines of one iteration.
const LINES_UNDER_WAY: usize = 8;
/// The most search lines of a result whose scores are on the board. Hundreds stall a board's log.
const LINES_BESIDE_DISPLAY: usize = 24;

/// Reports one search.
pub(super) struct Reporter<'a, 'b> {
    output: &'a mut Output<'b>,
    numbering: Numbering,
    detail: Detail,
    stop: &'a Stop,
    /// The moves that have been marked as lost.
    marked: Vec<Point>,
}

impl<'a, 'b> Reporter<'a, 'b> {
    pub(super) fn new(
        output: &'a mut Output<'b>,
        numbering: Numbering,
        detail: Detail,
        stop: &'a Stop,
    ) -> Self {
        Self { output, numbering, detail, stop, marked: Vec::new() }
    }

    /// Tells of an iteration, and ends the search if nobody is there to hear.
    pub(super) fn iteration(&mut self, progress: &Progress) {
        self.displays(progress);
        if progress.time >= QUIET {
            self.search_lines(progress, progress.best().score, LINES_UNDER_WAY);
        }
        if !self.output.send() {
            self.stop.stop();
        }
    }

    pub(super) fn remark(&mut self, text: &str) {
        self.output.say(format_args!("MESSAGE {text}"));
    }

    /// Tells of the result, in which the best line has `score`. It goes out with the answer.
    pub(super) fn result(&mut self, search: &Progress, score: Score) {
        self.displays(search);
        let most = if self.detail.variations { LINES_BESIDE_DISPLAY } else { usize::MAX };
        self.search_lines(search, score, most);
    }

    /// The best comes last, since clients take the last message for the result.
    fn search_lines(&mut self, progress: &Progress, best: Score, most: usize) {
        let Progress { depth, selective_depth, nodes, time, lines, .. } = progress;
        let (ms, speed) = (time.as_millis(), u128::from(*nodes) * 1000 / time.as_micros().max(1));
        for (index, line) in lines.iter().enumerate().take(most).rev() {
            let rank =
                if lines.len() > 1 { format!(" multipv {}", index + 1) } else { String::new() };
            let score = if index == 0 { best } else { line.score };
            self.output.say(format_args!(
                "MESSAGE depth {depth}-{selective_depth}{rank} ev {score} \
                 n {nodes} n/ms {speed} tm {ms} pv {}",
                join(&line.moves, " ")
            ));
        }
    }

    fn displays(&mut self, progress: &Progress) {
        // After a stop the board may show another position, where the marks would be wrong.
        if self.stop.is_stopped() {
            return;
        }
        if self.detail.variations {
            for (index, line) in progress.lines.iter().enumerate() {
                self.variation(index, line, progress);
            }
        }
        if self.detail.realtime {
            self.realtime(progress);
        }
    }

    fn variation(&mut self, index: usize, line: &Line, progress: &Progress) {
        let output = &mut *self.output;
        output.say(format_args!("INFO PV {index}"));
        output.say(format_args!("INFO NUMPV {}", progress.lines.len()));
        output.say(format_args!("INFO DEPTH {}", progress.depth));
        output.say(format_args!("INFO EVAL {}", line.score));
        output.say(format_args!("INFO WINRATE {:.4}", line.score.win_rate()));
        output.say(format_args!("INFO BESTLINE {}", self.numbering.list(&line.moves)));
        output.say("INFO PV DONE");
    }

    fn realtime(&mut self, progress: &Progress) {
        let (output, numbering) = (&mut *self.output, self.numbering);
        for &point in &progress.refuted {
            if !self.marked.contains(&point) {
                self.marked.push(point);
                output.say(format_args!("MESSAGE REALTIME LOSE {}", numbering.coordinates(point)));
            }
        }
        let Line { score, moves } = progress.best();
        output.say(format_args!("MESSAGE REALTIME BEST {}", numbering.coordinates(moves[0])));
        output.say(format_args!("MESSAGE REALTIME VAL {}", score.value()));
        output.say(format_args!("MESSAGE REALTIME PV {}", join(moves, " ")));
    }
}
