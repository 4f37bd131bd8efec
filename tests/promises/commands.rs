//! The files, flags and JSON keys of release 0.1.0.

use std::fs;
use std::mem::discriminant;
use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;

const RELEASE: &str = "tests/promises/0.1.0";

/// A copy of the release's files, to run commands in.
struct Files(tempfile::TempDir);

impl Files {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        copy(&Path::new(RELEASE).join("files"), folder.path());
        Self(folder)
    }

    fn run(&self, command: &str) -> String {
        let mut program = cargo_bin_cmd!("fivefold");
        let run = program.current_dir(&self.0).args(command.split(' ')).unwrap();
        String::from_utf8(run.stdout).unwrap()
    }

    fn json(&self, command: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{command} --json"))).unwrap()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() {
            copy(&from, &to);
        } else {
            fs::write(to, fs::read(from).unwrap()).unwrap();
        }
    }
}

/// Each command of a list, with what the release printed for it.
fn released(list: &str) -> Vec<(String, Value)> {
    let text = fs::read_to_string(Path::new(RELEASE).join(list)).unwrap();
    let entry =
        |mut line: Value| (line["command"].as_str().unwrap().into(), line["printed"].take());
    text.lines().map(|line| entry(serde_json::from_str(line).unwrap())).collect()
}

/// Keys may have been added, and the last digits of a fraction depend on the platform.
fn assert_same_values(old: &Value, new: &Value, place: &str) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            for (key, old) in old {
                assert!(new.contains_key(key), "{place}.{key} is gone");
                assert_same_values(old, &new[key], &format!("{place}.{key}"));
            }
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            old.iter().zip(new).for_each(|(old, new)| assert_same_values(old, new, place));
        }
        (Value::Number(old), Value::Number(new)) if old.is_f64() => {
            assert!((old.as_f64().unwrap() - new.as_f64().unwrap()).abs() < 1e-6, "{place}: {new}");
        }
        _ => assert_eq!(old, new, "{place}"),
    }
}

/// A search may find other values, but under the same keys and of the same types.
fn assert_same_keys(old: &Value, new: &Value, place: &str) {
    match (old, new) {
        // Their keys are the choices that the engines happened to make.
        _ if place.ends_with(".choices") => assert!(new.is_object(), "{place}"),
        (Value::Object(old), _) => {
            for (key, old) in old {
                assert!(new.get(key).is_some(), "{place}.{key} is gone");
                assert_same_keys(old, &new[key], &format!("{place}.{key}"));
            }
        }
        (Value::Array(old), Value::Array(new)) => {
            old.iter().zip(new).for_each(|(old, new)| assert_same_keys(old, new, place));
        }
        (Value::Null, _) | (_, Value::Null) => {}
        _ => assert_eq!(discriminant(old), discriminant(new), "{place}"),
    }
}

#[test]
fn games_proofs_and_matches_read_as_they_did() {
    let files = Files::new();
    for (command, printed) in released("read.jsonl") {
        assert_same_values(&printed, &files.json(&command), &command);
    }
}

#[test]
fn variations_comments_and_marks_survive_a_rewrite() {
    let files = Files::new();
    for name in ["study", "setup", "review", "win", "played", "match/games/000001"] {
        files.run(&format!("convert {name}.sgf new.sgf"));
        let [old, new] =
            [name, "new"].map(|name| files.read(&format!("{name}.sgf")).replace('\n', ""));
        assert_eq!(new.matches('(').count(), old.matches('(').count(), "{name}");
        for value in old.split_inclusive(']') {
            assert!(new.contains(value.trim_start_matches(['(', ')', ';'])), "{name}: {value}");
        }
    }
}

#[test]
fn every_key_is_still_printed_and_training_files_open_whole() {
    let files = Files::new();
    for (command, old) in released("searched.jsonl") {
        let new = files.json(&command);
        assert_same_keys(&old, &new, &command);
        if command.starts_with("train") {
            // Weights that were misread would not foresee the moves of their own games.
            let accuracy = |of: &Value| of["epochs"][0]["training"]["accuracy"].as_f64().unwrap();
            assert!((accuracy(&old) - accuracy(&new)).abs() < 0.1, "{new}");
            let all =
                |of: &Value| of["positions"].as_u64().unwrap() + of["held_out"].as_u64().unwrap();
            assert_eq!(all(&old), all(&new));
        } else if command.starts_with("book check") {
            assert_eq!(old["level"], new["level"]);
        }
    }
    let offer =
        files.json("opening --size 11 --nodes 500 --book book.txt --weights standard.weights");
    assert_eq!(offer["book"], true);
}

#[test]
fn every_command_still_has_its_flags() {
    let files = Files::new();
    for line in fs::read_to_string(Path::new(RELEASE).join("flags.txt")).unwrap().lines() {
        let (command, flags) = line.split_once(':').unwrap();
        let help = files.run(&format!("{command} -h"));
        let words = help.lines().flat_map(|line| line.split_whitespace().take(2));
        let offered: Vec<&str> = words.map(|word| word.trim_end_matches(',')).collect();
        for flag in flags.split_whitespace() {
            assert!(offered.contains(&flag), "{command} has lost {flag}");
        }
    }
}
