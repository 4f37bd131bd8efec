//! An engine in a match: its name, its command and its limits.

use std::io::{self, Read};
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

/// The command for the engine that is installed beside this program.
pub(crate) const OWN_ENGINE: &str = "pbrain-fivefold";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Entrant {
    pub name: String,
    /// The program and its arguments.
    pub command: Vec<String>,
    pub limits: Limits,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Limits {
    pub turn_ms: Option<u64>,
    pub clock_ms: Option<u64>,
    pub increment_ms: Option<u64>,
    pub nodes: Option<u64>,
    pub depth: Option<u64>,
    pub threads: Option<u64>,
    pub memory_bytes: Option<u64>,
    /// Further `INFO` keys with their values.
    pub info: Vec<(String, String)>,
}

impl Limits {
    const DEFAULT_TURN_MS: u64 = 100;
    /// The turn of a search that is limited by nodes or depth: without one, no hang would end.
    const GUARD_TURN_MS: u64 = 60_000;

    pub(crate) fn is_fixed_effort(&self) -> bool {
        self.nodes.or(self.depth).is_some()
    }

    /// The time for one move, unless the clock alone decides.
    pub(super) fn turn(&self) -> Option<Duration> {
        let default =
            if self.is_fixed_effort() { Self::GUARD_TURN_MS } else { Self::DEFAULT_TURN_MS };
        self.turn_ms.or(self.clock_ms.is_none().then_some(default)).map(Duration::from_millis)
    }

    pub(super) fn info_lines(&self) -> Vec<String> {
        // Engines have a default turn of their own, which must not cut into a clock.
        let whole_clock = self.clock_ms.map(|clock| clock + self.increment_ms.unwrap_or(0));
        let known = [
            ("timeout_turn", self.turn().map(|turn| turn.as_millis() as u64).or(whole_clock)),
            ("timeout_match", self.clock_ms.or(Some(0))),
            ("time_increment", self.increment_ms),
            ("max_node", self.nodes),
            ("max_depth", self.depth),
            ("max_memory", self.memory_bytes),
            ("thread_num", self.threads),
        ];
        let known = known.iter().filter_map(|&(key, value)| Some(format!("INFO {key} {}", value?)));
        known.chain(self.info.iter().map(|(key, value)| format!("INFO {key} {value}"))).collect()
    }
}

impl Entrant {
    /// An engine that is named after its program. `text` is a path, or words as a shell splits them.
    pub(crate) fn new(text: &str, limits: Limits) -> Result<Self> {
        let command = if Path::new(text).is_file() {
            vec![text.to_owned()]
        } else {
            split(text, cfg!(windows)).with_context(|| format!("the engine command {text:?}"))?
        };
        ensure!(
            command.first().is_some_and(|program| !program.is_empty()),
            "an engine command is empty"
        );
        let stem = Path::new(&command[0]).file_stem().unwrap_or_default().to_string_lossy();
        let name = stem.strip_prefix("pbrain-").unwrap_or(&stem).replace(char::is_control, " ");
        Ok(Self { name, command, limits })
    }

    /// A lone program runs in its own folder, where engines look for their files. With arguments
    /// it runs here, so that relative paths among them hold.
    pub(super) fn launcher(&self) -> io::Result<Command> {
        let (program, arguments) = self.command.split_first().ok_or(io::ErrorKind::NotFound)?;
        let file = locate(program);
        let mut launcher = Command::new(file.as_deref().unwrap_or(Path::new(program)));
        launcher.args(arguments);
        if let Some(folder) = file.as_deref().and_then(Path::parent)
            && arguments.is_empty()
        {
            launcher.current_dir(folder);
        }
        Ok(launcher)
    }

    /// A checksum of the program and its `--weights` file, to notice that either was replaced.
    pub(super) fn fingerprint(&self) -> u32 {
        let program = self.command.first().and_then(|program| locate(program));
        let weights = self.command.iter().enumerate().filter_map(|(at, word)| match &**word {
            "--weights" => self.command.get(at + 1).map(String::as_str),
            word => word.strip_prefix("--weights="),
        });
        let files = program.into_iter().chain(weights.map(PathBuf::from));
        let mut checksum = crc32fast::Hasher::new();
        let mut block = [0; 1 << 14];
        for mut file in files.filter(|file| file.is_file()).flat_map(fs::File::open) {
            while let Ok(length @ 1..) = file.read(&mut block) {
                checksum.update(&block[..length]);
            }
        }
        checksum.finalize()
    }
}

/// The file of `program`, unless it is left to the search path.
fn locate(program: &str) -> Option<PathBuf> {
    let beside = (program == OWN_ENGINE).then(|| {
        let running = env::current_exe().ok()?;
        let running = fs::canonicalize(&running).unwrap_or(running);
        Some(running.with_file_name(format!("{OWN_ENGINE}{}", env::consts::EXE_SUFFIX)))
    });
    beside.flatten().into_iter().chain(path::absolute(program)).find(|file| file.is_file())
}

fn split(text: &str, literal_backslashes: bool) -> Result<Vec<String>> {
    // No argument can hold a NUL, so it can stand in for the separator of Windows paths.
    let text = if literal_backslashes { text.replace('\\', "\0") } else { text.to_owned() };
    Ok(shell_words::split(&text)?.iter().map(|word| word.replace('\0', "\\")).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_paths_keep_their_backslashes_and_spaces() {
        let words = split(r#""C:\My Engines\pbrain.exe" --weights nets\a.bin"#, true).unwrap();
        assert_eq!(words, [r"C:\My Engines\pbrain.exe", "--weights", r"nets\a.bin"]);
        assert_eq!(split(r"my\ engine $HOME;", false).unwrap(), ["my engine", "$HOME;"]);
    }

    #[test]
    fn a_clock_alone_is_not_cut_by_a_turn() {
        let limits = Limits { clock_ms: Some(9000), increment_ms: Some(50), ..Limits::default() };
        assert_eq!(limits.turn(), None);
        let lines = ["INFO timeout_turn 9050", "INFO timeout_match 9000", "INFO time_increment 50"];
        assert_eq!(limits.info_lines(), lines);
    }
}
