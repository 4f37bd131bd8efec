//! A review written into the game's own record, as SGF.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::words;
use crate::cli::analyse::study::percent;
use crate::cli::show::printable;
use crate::game::Position;
use crate::opening::for_black;
use crate::record::{self, MAX_BYTES, NodeId, Overrides, Record, to_sgf};
use crate::session::review::Reviewed;
use crate::store::write_atomically;

/// Refuses, before the search, a file that cannot be made or whose games would be lost.
pub(super) fn check_target(path: &Path, end: &Position) -> Result<()> {
    let check = || {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        ensure!(folder.is_none_or(Path::is_dir), "no such folder");
        ensure!(!path.is_dir(), "it is a folder");
        ensure!(
            holds_more_than(path, end) != Some(true),
            "it holds more than the moves under review; choose another name"
        );
        Ok(())
    };
    check().with_context(|| cannot_write(path))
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

pub(super) fn write(path: &Path, mut record: Record, moves: &[Reviewed]) -> Result<()> {
    let nodes: Vec<NodeId> = [NodeId::ROOT].into_iter().chain(record.main_line()).collect();
    for made in moves {
        let rate = percent(for_black(made.score, made.mover));
        let comment = format!("Fivefold: Black's win rate {rate}; {}", words(made));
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
    write_atomically(path, to_sgf(&record).as_bytes()).with_context(|| cannot_write(path))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", printable(&path.to_string_lossy()))
}
