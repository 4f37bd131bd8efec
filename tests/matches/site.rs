//! A temporary folder to run matches in.

use std::path::PathBuf;
use std::process::{Command, Output};
use std::time::{Duration, Instant};
use std::{fs, thread};

use serde_json::Value;

/// Makes five in the top row as fast as it can.
pub const STRONG: &str = "--engine 'sh mock.sh'";
/// Never makes a row.
pub const WEAK: &str = "--engine 'sh mock.sh row=2 step=2'";
/// A turn that no mock overruns, however busy the machine is.
pub const CALM: &str = "--turn 60s";

pub struct Site(tempfile::TempDir);

impl Site {
    /// Holds the mock engine, and three openings in `book`.
    pub fn new() -> Self {
        let site = Self(tempfile::tempdir().unwrap());
        site.write("mock.sh", include_str!("mock.sh"));
        site.write("book", "h8i9\n0,0, 1,2, -1,3\nk10\n");
        site
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fivefold"));
        command.args(shell_words::split(line).unwrap()).current_dir(&self.0);
        command
    }

    pub fn text(&self, line: &str) -> String {
        String::from_utf8(self.run(line, 0).stdout).unwrap()
    }

    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{line} --json"))).unwrap()
    }

    #[track_caller]
    pub fn refuses(&self, line: &str, cause: &str) {
        let message = String::from_utf8(self.run(line, 2).stderr).unwrap();
        assert!(message.contains(cause), "{line}: {message}");
    }

    /// The games in a folder, by number, without their times.
    pub fn games(&self, folder: &str) -> Vec<Value> {
        let results = self.read(&format!("{folder}/results.jsonl"));
        let mut games: Vec<Value> = results.lines().flat_map(serde_json::from_str).collect();
        games.sort_by_key(|game| game["game"].as_u64());
        for game in &mut games {
            game["thinking"] = Value::Null;
        }
        games
    }

    /// Waits until the processes that are listed in a file have ended.
    pub fn await_deaths(&self, list: &str) {
        let pids = self.read(list);
        assert!(!pids.is_empty());
        for pid in pids.split_whitespace() {
            wait_until(|| !is_running(pid));
        }
    }

    #[track_caller]
    fn run(&self, line: &str, status: i32) -> Output {
        let output = self.command(line).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(status), "{line}: {errors}");
        output
    }
}

/// Wins, losses and draws.
pub fn score(standing: &Value) -> [u64; 3] {
    ["wins", "losses", "draws"].map(|key| standing[key].as_u64().unwrap())
}

#[track_caller]
pub fn wait_until(condition: impl Fn() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < Duration::from_secs(60), "it never happened");
        thread::sleep(Duration::from_millis(10));
    }
}

/// A zombie has ended, though its adoptive parent may never collect it.
fn is_running(pid: &str) -> bool {
    if cfg!(target_os = "linux") {
        return fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|s| !s.contains(") Z "));
    }
    Command::new("kill").args(["-0", pid]).output().unwrap().status.success()
}
