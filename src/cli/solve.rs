//! `fivefold solve`: the search for a forced win, and the files that hold its proof.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use bitvec::vec::BitVec;
use indicatif::{HumanCount, ProgressBar};
use serde::Serialize;

use super::console::{note, on_interrupt, parse_time, say, say_json};
use super::input::PositionArgs;
use super::show::{board, heading, printable};
use crate::game::{Error, Outcome, Point, Position, join};
use crate::proof::{MAX_BYTES, Proof, Walk};
use crate::record::{NodeId, Record, to_sgf};
use crate::store::write_atomically;
use crate::threat::{Answer, Solution, Threats, solve};

/// SGF cannot share lines. Past this many moves, a position that comes again is not written again.
const SGF_MOVES: usize = 100_000;

/// Look for a forced win by fours and threes, and prove it
///
/// The answer is for the side to move: win, none (no win by such threats, though a quiet move may
/// still win) or unknown (a limit or Ctrl-C came first). Every win is checked against every legal
/// defence before it is announced.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  fivefold solve h8a1i9o1j8a15 --proof win.proof\n  \
                        fivefold solve game.psq --ply 30 --vcf --proof win.sgf")]
pub(super) struct Args {
    #[command(flatten)]
    input: PositionArgs,
    /// Attack with fours only
    #[arg(long)]
    vcf: bool,
    /// Give up after this long [default: 10s, unless --nodes is given]
    #[arg(long, value_name = "T", value_parser = parse_time)]
    time: Option<Duration>,
    /// Give up after about this many nodes
    #[arg(long, value_name = "N", value_parser = super::console::parse_count::<u64>)]
    nodes: Option<u64>,
    /// Write the proof of a win: for `fivefold verify`, or as SGF if the name ends in .sgf
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Json {
    result: &'static str,
    r#move: Option<String>,
    line: Vec<String>,
    nodes: u64,
    time_ms: u128,
}

pub(super) fn run(args: &Args) -> Result<ExitCode> {
    let position = args.input.position()?;
    ensure!(position.outcome().is_none(), "{}; go back with --ply", Error::GameOver);
    let started = Instant::now();
    let solution = search(args, &position, started)?;
    let time = started.elapsed();
    // Neither a closed pipe nor a full disk may cost the other half of the result.
    let saved = args.proof.as_deref().map_or(Ok(()), |path| save(&solution.answer, path));
    let shown = if args.json {
        say_json(&json(&solution, time))
    } else {
        say(report(args, &position, &solution, time))
    };
    saved.and(shown).map(|()| ExitCode::SUCCESS)
}

fn search(args: &Args, position: &Position, started: Instant) -> Result<Solution> {
    let interrupted = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&interrupted);
    on_interrupt(move || flag.store(true, Ordering::Relaxed))?;
    let time = args.time.or(args.nodes.is_none().then_some(Duration::from_secs(10)));
    let threats = if args.vcf { Threats::Fours } else { Threats::FoursAndThrees };
    let (spinner, mut next_draw) = (ProgressBar::new_spinner(), Duration::from_millis(500));
    let solution = solve(position, threats, |nodes| {
        let elapsed = started.elapsed();
        if elapsed > next_draw {
            next_draw = elapsed + Duration::from_millis(100);
            spinner.set_message(format!("{} nodes; Ctrl-C stops", HumanCount(nodes)));
            spinner.tick();
        }
        interrupted.load(Ordering::Relaxed)
            || time.is_some_and(|time| elapsed >= time)
            || args.nodes.is_some_and(|limit| nodes >= limit)
    });
    spinner.finish_and_clear();
    Ok(solution)
}

fn json(solution: &Solution, time: Duration) -> Json {
    let (result, line) = match &solution.answer {
        Answer::Win(proof) => ("win", proof.main_line()),
        Answer::None => ("none", Vec::new()),
        Answer::Unknown => ("unknown", Vec::new()),
    };
    let line: Vec<String> = line.iter().map(Point::to_string).collect();
    let (nodes, time_ms) = (solution.nodes, time.as_millis());
    Json { result, r#move: line.first().cloned(), line, nodes, time_ms }
}

fn report(args: &Args, position: &Position, solution: &Solution, time: Duration) -> String {
    let side = position.to_move().title();
    let means = if args.vcf { "fours" } else { "fours and threes" };
    let undecided = |verdict| format!("{}\n{}\n{verdict}", heading(position), board(position, &[]));
    let text = match &solution.answer {
        Answer::Win(proof) => describe(proof, "win"),
        Answer::None => undecided(format!("none: {side} has no win by {means} alone")),
        Answer::Unknown => {
            undecided(format!("unknown: the search for {side}'s win by {means} was cut short"))
        }
    };
    format!("{text}\nSearched {} nodes in {} ms", HumanCount(solution.nodes), time.as_millis())
}

/// The position of a checked proof, its main line as numbered stones, and what it shows.
pub(super) fn describe(proof: &Proof, verdict: &str) -> String {
    let (start, line) = (proof.start(), proof.main_line());
    format!(
        "{}\n{}\n{verdict}: {} wins by force with {}\nMain line: {}",
        heading(start),
        board(start, &line),
        start.to_move().title(),
        proof.first_move(),
        join(&line, " ")
    )
}

fn save(answer: &Answer<Proof>, path: &Path) -> Result<()> {
    let name = printable(&path.to_string_lossy());
    let Answer::Win(proof) = answer else {
        note(format_args!("note: no win was found, so {name} is not written"));
        return Ok(());
    };
    let is_sgf = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("sgf"));
    let text = if is_sgf { to_sgf(&variations(proof, SGF_MOVES)) } else { proof.to_string() };
    ensure!(is_sgf || text.len() <= MAX_BYTES, "cannot write {name}: the proof is too large");
    write_atomically(path, text.as_bytes()).with_context(|| format!("cannot write {name}"))
}

/// The game so far, and then the proof as variations that each end in a five.
fn variations(proof: &Proof, room: usize) -> Record {
    let attacker = proof.start().to_move();
    let mut record = Record::from_position(proof.start());
    record.set_result(Some(Outcome::Win(attacker)), "");
    let last = record.main_line().last().unwrap_or(NodeId::ROOT);
    let first = record.add_move(last, proof.first_move());
    let remark = "wins by force from here. A defence that is not shown loses at once.";
    record.add_comment(first, &format!("{} {remark}", attacker.title()));
    let mut tree = Tree { record, room, written: BitVec::repeat(false, proof.node_count()) };
    if let Some(walk) = proof.walk() {
        tree.grow(first, &walk);
    }
    tree.record
}

struct Tree {
    record: Record,
    room: usize,
    written: BitVec,
}

impl Tree {
    fn grow(&mut self, parent: NodeId, walk: &Walk) {
        let is_repeated = walk.node().is_some_and(|node| self.written.replace(node, true));
        if is_repeated && self.room == 0 {
            self.record.add_comment(parent, "An earlier variation reaches these stones too.");
            return;
        }
        for defence in walk.defences() {
            if let Some((attack, next)) = walk.defend(defence) {
                self.room = self.room.saturating_sub(2);
                let node = self.record.add_line(parent, [defence, attack]);
                self.grow(node, &next);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;
    use crate::game::testing::set_up;

    #[test]
    fn a_full_sgf_repeats_no_line() {
        let position = set_up(Rule::Standard, "h8 i8 j7 j6", "a1 a2 a3 o1 o2 o3 a15 b15 c15");
        let Answer::Win(proof) = solve(&position, Threats::FoursAndThrees, |_| false).answer else {
            panic!("two threes win")
        };
        let [whole, cut] = [SGF_MOVES, 0].map(|room| variations(&proof, room));
        assert_eq!(cut.position().unwrap(), whole.position().unwrap());
        let [whole, cut] = [whole, cut].map(|record| to_sgf(&record));
        assert!(cut.contains("An earlier") && !whole.contains("An earlier"));
        assert!(cut.matches(";B[").count() < whole.matches(";B[").count());
    }
}
