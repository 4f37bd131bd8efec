//! The folder of a learning run: its log, games and networks. `docs/training.md` gives the layout.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::eval::Weights;
use crate::eval::model::Model;
use crate::game::Rule;
use crate::store::{Journal, write_atomically};
use crate::train::dataset::Dataset;
use crate::train::games::{GameReader, GamesError};

const VERSION: u32 = 1;
const LOG: &str = "learn.jsonl";
const GAMES: &str = "games";
const NETWORKS: &str = "networks";

/// One round of self-play, training and a match against the best network so far.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Generation {
    pub number: u32,
    /// The games that it played itself.
    pub games: u64,
    /// The positions in the window that it was trained on.
    pub positions: u64,
    pub hours: f64,
    pub match_games: u64,
    pub elo: f64,
    /// Half the width of the 95% interval.
    pub elo_error: f64,
    pub accepted: bool,
}

/// A line of the log.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Entry {
    FivefoldLearn {
        version: u32,
        rule: String,
        seed: u64,
    },
    /// Work on the generation in hand, noted as it goes so that a kill loses little of the count.
    Seconds(f64),
    Generation(Generation),
}

/// An open folder. Only one run can have it.
pub(crate) struct Folder {
    path: PathBuf,
    log: Journal,
    pub rule: Rule,
    pub(super) seed: u64,
    pub generations: Vec<Generation>,
    /// The time spent on the generation in hand.
    pub(super) seconds: f64,
}

impl Folder {
    /// Opens the run at `path`, or begins one with `rule`, `seed` and the weights that `start` gives.
    pub(crate) fn open(
        path: &Path,
        rule: Option<Rule>,
        seed: u64,
        start: impl FnOnce(Rule) -> Model,
    ) -> Result<Self> {
        fs::create_dir_all(path)?;
        if !path.join(LOG).exists() {
            for entry in fs::read_dir(path)? {
                let name = entry?.file_name();
                let is_expected = name == GAMES || name.as_encoded_bytes().starts_with(b".");
                ensure!(is_expected, "it holds other files, and no {LOG}; choose a new folder");
            }
        }
        let mut folder = Self {
            path: path.to_owned(),
            log: Journal::open(&path.join(LOG))?,
            rule: rule.unwrap_or_default(),
            seed,
            generations: Vec::new(),
            seconds: 0.0,
        };
        folder.read_log()?;
        if folder.log.len() == 0 {
            for name in [GAMES, NETWORKS] {
                fs::create_dir_all(path.join(name))?;
            }
            folder.save_network(0, &start(folder.rule))?;
            let rule = folder.rule.to_string();
            folder.append(&Entry::FivefoldLearn { version: VERSION, rule, seed })?;
        }
        if let Some(rule) = rule.filter(|&rule| rule != folder.rule) {
            bail!("it is learning {}, not {rule}", folder.rule);
        }
        folder.publish_best()?;
        Ok(folder)
    }

    fn read_log(&mut self) -> Result<()> {
        let mut bytes = Vec::new();
        io::copy(&mut self.log.reader()?, &mut bytes)?;
        let whole = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        for (number, line) in (1..).zip(bytes[..whole].lines()) {
            let entry = serde_json::from_str(&line?);
            match entry.with_context(|| format!("line {number} of {LOG} is damaged"))? {
                Entry::FivefoldLearn { version: VERSION, rule, seed } => {
                    (self.rule, self.seed) = (rule.parse()?, seed);
                }
                Entry::FivefoldLearn { version, .. } => {
                    bail!("it has format version {version}, and this program reads only {VERSION}")
                }
                Entry::Seconds(seconds) => self.seconds += seconds,
                Entry::Generation(generation) => {
                    self.generations.push(generation);
                    self.seconds = 0.0;
                }
            }
        }
        Ok(self.log.keep(whole as u64)?)
    }

    fn append(&mut self, entry: &Entry) -> Result<()> {
        let line = serde_json::to_string(entry)? + "\n";
        self.log.append(line.as_bytes()).with_context(|| format!("cannot write to {LOG}"))
    }

    pub(super) fn spend(&mut self, seconds: f64) -> Result<()> {
        self.seconds += seconds;
        self.append(&Entry::Seconds(seconds))
    }

    pub(super) fn finish(&mut self, generation: Generation) -> Result<()> {
        self.append(&Entry::Generation(generation.clone()))?;
        self.generations.push(generation);
        self.seconds = 0.0;
        self.publish_best()
    }

    /// The number of the generation in hand.
    pub(super) fn next(&self) -> u32 {
        self.generations.last().map_or(0, |last| last.number) + 1
    }

    /// The number of the best network.
    pub(super) fn best(&self) -> u32 {
        self.generations.iter().rfind(|past| past.accepted).map_or(0, |past| past.number)
    }

    /// A copy of the best network, under a name that stays.
    pub(crate) fn best_path(&self) -> PathBuf {
        self.path.join("best.weights")
    }

    fn publish_best(&self) -> Result<()> {
        let (from, to) = (self.network_path(self.best()), self.best_path());
        let bytes = fs::read(&from).with_context(|| format!("cannot read {}", from.display()))?;
        write_atomically(&to, &bytes).with_context(|| format!("cannot write {}", to.display()))
    }

    pub(super) fn network_path(&self, number: u32) -> PathBuf {
        self.path.join(NETWORKS).join(format!("{number:04}.weights"))
    }

    pub(super) fn network(&self, number: u32) -> Result<Arc<Weights>> {
        let path = self.network_path(number);
        let read = || anyhow::Ok(Model::from_bytes(&fs::read(&path)?)?);
        let model = read().with_context(|| format!("cannot use {}", path.display()))?;
        Ok(Arc::new(Weights::new(model)))
    }

    pub(super) fn save_network(&self, number: u32, model: &Model) -> Result<()> {
        let path = self.network_path(number);
        write_atomically(&path, &model.to_bytes())
            .with_context(|| format!("cannot write {}", path.display()))
    }

    /// The seed is in the name, so that the games of two runs can share a folder.
    pub(super) fn games_path(&self, number: u32) -> PathBuf {
        self.path.join(GAMES).join(format!("{number:04}-{}.games", self.seed))
    }

    /// The newest files of games, until they hold `positions`. A file that cannot be used must not
    /// end a night's work, so `skip` hears of it.
    pub(super) fn window(
        &self,
        positions: u64,
        skip: &dyn Fn(&Path, GamesError),
    ) -> Result<Dataset> {
        let mut files = Vec::new();
        for entry in fs::read_dir(self.path.join(GAMES))? {
            let entry = entry?;
            // Copying programs work on hidden drafts, which may be gone by now.
            if !entry.file_name().as_encoded_bytes().starts_with(b".") {
                files.push((entry.metadata()?.modified()?, entry.path()));
            }
        }
        files.sort();
        let (mut dataset, mut plans) = (Dataset::of(self.rule), HashSet::new());
        while dataset.positions() < positions
            && let Some((_, path)) = files.pop()
        {
            let mut add = || {
                let reader = GameReader::new(BufReader::new(File::open(&path)?))?;
                // The same settings give the same games, so a second copy adds nothing.
                if plans.insert(reader.plan.clone()) { dataset.add_all(reader) } else { Ok(()) }
            };
            add().unwrap_or_else(|error| skip(&path, error));
        }
        Ok(dataset)
    }
}
