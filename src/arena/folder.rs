//! A match on disk. A game counts once its line is in the results, and that is written last.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::referee::Finished;
use super::{Entrant, Plan, Played, Tally, Verdict, export};
use crate::store::{Journal, Shard, write_atomically};

const FORMAT: &str = "fivefold-match";
const VERSION: u32 = 1;
const PLAN: &str = "match.json";
const RESULTS: &str = "results.jsonl";
const GAMES: &str = "games";
const TRANSCRIPTS: &str = "transcripts";

#[derive(Serialize, Deserialize)]
struct Label {
    format: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct Manifest {
    #[serde(flatten)]
    label: Label,
    fingerprints: Vec<u32>,
    #[serde(flatten)]
    plan: Plan,
}

/// The folder of a match or of one shard, which no other run can write to meanwhile.
pub(crate) struct Folder {
    path: PathBuf,
    plan: Plan,
    length: u64,
    results: Journal,
    tally: Tally,
}

impl Folder {
    /// Starts `plan` in the folder, or resumes it. Only its length and its test may have changed.
    pub(crate) fn open(path: &Path, plan: &Plan) -> Result<Self> {
        let in_folder = || format!("cannot use the folder {}", path.display());
        let manifest = Manifest::new(plan);
        if !path.join(PLAN).exists() {
            let has_results = fs::metadata(path.join(RESULTS)).is_ok_and(|file| file.len() > 0);
            let foreign = has_results || path.join(GAMES).exists();
            ensure!(!foreign, "{} holds games, but no {PLAN}", path.display());
        }
        fs::create_dir_all(path).with_context(in_folder)?;
        let mut results = Journal::open(&path.join(RESULTS)).with_context(in_folder)?;
        let mut tally = Tally::new(&plan.conditions);
        if path.join(PLAN).exists() {
            let held = Manifest::read(path)?;
            if let Some(what) = held.difference(&manifest) {
                bail!("{} holds a different match: it has another {what}", path.display());
            }
            let reader = results.reader().with_context(in_folder)?;
            let whole = read_results(reader, path, &held.plan, &mut tally)?;
            results.keep(whole).with_context(in_folder)?;
        }
        write(&path.join(PLAN), &(serde_json::to_string_pretty(&manifest)? + "\n"))?;
        Ok(Self {
            path: path.to_owned(),
            plan: plan.clone(),
            length: plan.length(),
            results,
            tally,
        })
    }

    /// Resumes `plan` in a folder under `parent` if it was cut short there, or starts a new one.
    pub(crate) fn open_under(parent: &Path, plan: &Plan) -> Result<Self> {
        let checksum = crc32fast::hash(&serde_json::to_vec(&Manifest::new(plan))?);
        let mut attempt = 0;
        loop {
            attempt += 1;
            let path = parent.join(format!("{checksum:08x}-{attempt}"));
            if !path.exists() {
                return Self::open(&path, plan);
            }
            // A folder that is busy or damaged is left alone, like one that is finished.
            if let Some(folder) = Self::open(&path, plan).ok().filter(|folder| !folder.is_over()) {
                return Ok(folder);
            }
        }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn tally(&self) -> &Tally {
        &self.tally
    }

    /// Whether every game is played, or the test has ended. One shard cannot end the test.
    pub(crate) fn is_over(&self) -> bool {
        let sprt = self.plan.sprt.filter(|_| self.plan.shard == Shard::WHOLE);
        let pairs = self.tally.engines[0].overall.pairs;
        self.tally.games() == self.length
            || sprt.is_some_and(|sprt| sprt.verdict(pairs) != Verdict::Undecided)
    }

    pub(super) fn save(&mut self, finished: &Finished) -> Result<()> {
        let Finished { played, transcript, .. } = finished;
        let engines = &self.plan.conditions.engines;
        let file = |kind: &str, ending: &str| {
            self.path.join(kind).join(format!("{:06}.{ending}", played.game))
        };
        write(
            &file(GAMES, "sgf"),
            &export::sgf(finished, self.plan.given_stones(played.game), engines),
        )?;
        if let Some(lines) = transcript {
            write(&file(TRANSCRIPTS, "txt"), &export::transcript(played, lines, engines))?;
        }
        let line = serde_json::to_string(played)? + "\n";
        let appended = self.results.append(line.as_bytes());
        appended.with_context(|| format!("cannot write {}", self.path.join(RESULTS).display()))?;
        self.tally.add(played, &self.plan);
        Ok(())
    }
}

/// Pools the shards of one match. A game that is in several of them counts once.
pub(crate) fn join_folders(paths: &[PathBuf]) -> Result<(Plan, Tally)> {
    let first = paths.first().context("no folder is given")?;
    let mut whole = Plan { shard: Shard::WHOLE, ..Manifest::read(first)?.plan };
    let mut tally = Tally::new(&whole.conditions);
    for path in paths {
        let plan = Manifest::read(path)?.plan;
        if let Some(what) = whole.conditions.difference(&plan.conditions) {
            let (path, first) = (path.display(), first.display());
            bail!("{path} holds a different match from {first}: it has another {what}");
        }
        whole.games = whole.games.max(plan.games);
        let results = path.join(RESULTS);
        let file = File::open(&results).with_context(|| cannot_read(&results))?;
        read_results(BufReader::new(file), path, &plan, &mut tally)?;
    }
    Ok((whole, tally))
}

impl Manifest {
    fn new(plan: &Plan) -> Self {
        let fingerprints = plan.conditions.engines.iter().map(Entrant::fingerprint).collect();
        let label = Label { format: FORMAT.to_owned(), version: VERSION };
        Self { label, fingerprints, plan: plan.clone() }
    }

    fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(PLAN);
        let read = || {
            let text = fs::read(&path)?;
            let Label { format, version } = serde_json::from_slice(&text)?;
            ensure!(format == FORMAT, "it does not describe a match");
            ensure!(version == VERSION, "it has version {version}; this program reads {VERSION}");
            let manifest: Self = serde_json::from_slice(&text)?;
            manifest.plan.check()?;
            Ok(manifest)
        };
        read().with_context(|| cannot_read(&path))
    }

    /// What keeps `wanted` from going on where this one stopped.
    fn difference(&self, wanted: &Self) -> Option<String> {
        let (held, plan) = (&self.plan, &wanted.plan);
        if let Some(what) = held.conditions.difference(&plan.conditions) {
            Some(what.to_owned())
        } else if self.fingerprints != wanted.fingerprints {
            Some("build of an engine, or other weights".to_owned())
        } else if held.shard != plan.shard {
            Some(format!("shard, {}", held.shard))
        } else {
            (held.games > plan.games).then(|| format!("length, {} games", held.games))
        }
    }
}

/// Counts the games of a results file, and returns the length of its whole lines.
fn read_results(
    mut from: impl BufRead,
    folder: &Path,
    plan: &Plan,
    into: &mut Tally,
) -> Result<u64> {
    let path = folder.join(RESULTS);
    let (mut line, mut length) = (Vec::new(), 0);
    for number in 1_u64.. {
        line.clear();
        from.read_until(b'\n', &mut line).with_context(|| cannot_read(&path))?;
        if !line.ends_with(b"\n") {
            break;
        }
        let fits = |played: &Played| {
            plan.scheduled_game(played.game)
                .is_some_and(|scheduled| scheduled.engines == played.engines)
                && played.winner.is_none_or(|winner| played.engines.contains(&winner))
        };
        let played = serde_json::from_slice(&line).ok().filter(fits);
        let damaged = || format!("line {number} of {} is no game of this match", path.display());
        into.add(&played.with_context(damaged)?, plan);
        length += line.len() as u64;
    }
    Ok(length)
}

fn write(path: &Path, text: &str) -> Result<()> {
    let write = || -> io::Result<()> {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        write_atomically(path, text.as_bytes())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}
