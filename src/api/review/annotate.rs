//! A review written into the game's own record, as SGF.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::api::input::Input;
use crate::api::output::GameOutput;
use crate::api::request::{Context, cannot_write};
use crate::api::words::percent;
use crate::game::Position;
use crate::opening::for_black;
use crate::record::{self, MAX_BYTES, NodeId, Overrides, Record};
use crate::session::review::{Remark, ReviewedMove};

/// The file that a review goes to. Another copy of the game's file is guarded too, if it has more.
pub(super) fn output<'a>(
    context: &Context<'_>,
    path: &'a Path,
    input: &Input,
    record: &Record,
    force: bool,
) -> Result<GameOutput<'a>> {
    let end = record.position()?;
    ensure!(
        force || !context.host.has_files() || holds_more_than(path, &end) != Some(true),
        "{}: it holds more than the moves under review; choose another name, or give --force",
        cannot_write(path)
    );
    GameOutput::new(context, path, input, Some(record), force)
}

/// Whether the file has several games, or this game with more moves. `None` if it has no game.
fn holds_more_than(path: &Path, end: &Position) -> Option<bool> {
    fs::metadata(path).ok().filter(|file| file.is_file() && file.len() <= MAX_BYTES as u64)?;
    let overrides = Overrides { rule: Some(end.rule()), ..Overrides::default() };
    let file = record::read(&fs::read(path).ok()?, overrides).ok()?;
    if file.count() > 1 {
        return Some(true);
    }
    let held = file.game(1).ok()?.record.position().ok()?;
    Some(held.moves().strip_prefix(end.moves()).is_some_and(|rest| !rest.is_empty()))
}

pub(super) fn annotated(mut record: Record, moves: &[ReviewedMove]) -> Record {
    let nodes: Vec<NodeId> = [NodeId::ROOT].into_iter().chain(record.main_line()).collect();
    for made in moves {
        let rate = percent(for_black(made.score, made.mover));
        let comment = format!("Fivefold: Black's win rate {rate}; {}", verdict_in_words(made));
        // A file that is reviewed again gains only what is new.
        if record.comment(nodes[made.number]).lines().any(|line| line == comment) {
            continue;
        }
        record.add_comment(nodes[made.number], &comment);
        if let Some(line) = made.better.as_ref().filter(|_| made.verdict.blames()) {
            let first = record.add_move(nodes[made.number - 1], line.moves[0]);
            let rate = percent(for_black(line.score, made.mover));
            record.add_comment(first, &format!("Fivefold: Black's win rate {rate}; best"));
            record.add_line(first, line.moves[1..].iter().copied());
        }
    }
    record
}

/// The verdict as a person reads it, with the better move where it is worth knowing.
pub(crate) fn verdict_in_words(made: &ReviewedMove) -> String {
    let verdict = made.verdict.name().replace('-', " ");
    let verdict = match made.remark.map(|remark| (remark, remark.name().replace('-', " "))) {
        None => verdict,
        Some((Remark::OpeningStone | Remark::Forced | Remark::AlreadyLost, remark)) => {
            return remark;
        }
        Some((Remark::SlowerWin, remark)) => remark,
        Some((Remark::Foul, remark)) if made.verdict.blames() => format!("{verdict}, a {remark}"),
        Some((Remark::Foul, remark)) => return format!("{remark}, already lost"),
    };
    let Some(line) = &made.better else { return verdict };
    let outcome = match line.score.mate() {
        Some(plies) if plies > 0 => format!("wins ({})", line.score),
        _ => format!("gives {}", percent(for_black(line.score, made.mover))),
    };
    format!("{verdict}; {} {outcome}", line.moves[0])
}
