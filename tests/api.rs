//! `fivefold api`, as a script uses it.

use std::fs;
use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

const PROGRAM: &str = env!("CARGO_BIN_EXE_fivefold");
const WON: &str = "h8a1i9o1j8a15";
const GAME: &str = "h8i9j7i7i8g8j9k10j8k8j6j10j5";

/// What the program prints, given that it ends with status 0.
fn printed(arguments: &[&str], input: impl Into<Vec<u8>>) -> String {
    let run = assert_cmd::Command::new(PROGRAM).args(arguments).write_stdin(input).unwrap();
    String::from_utf8(run.stdout).unwrap()
}

/// The events that one job gives for these lines.
fn events(input: impl Into<Vec<u8>>) -> Vec<Value> {
    let lines = printed(&["api", "--jobs", "1"], input);
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn last_events(requests: &[Value]) -> Vec<Value> {
    let lines: Vec<String> = requests.iter().map(Value::to_string).collect();
    events(lines.join("\n")).into_iter().filter(|event| event["progress"].is_null()).collect()
}

fn without_time(mut result: Value) -> Value {
    result.as_object_mut().unwrap().remove("time_ms");
    result
}

struct Client {
    child: Child,
    input: ChildStdin,
    output: Lines<BufReader<ChildStdout>>,
}

impl Client {
    fn start(jobs: &str) -> Self {
        let mut command = Command::new(PROGRAM);
        command.args(["api", "--jobs", jobs]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap()).lines();
        Self { input: child.stdin.take().unwrap(), output, child }
    }

    fn send(&mut self, request: &Value) {
        writeln!(self.input, "{request}").unwrap();
    }

    /// The next event that has `key`.
    fn next(&mut self, key: &str) -> Value {
        let read = |line: std::io::Result<String>| serde_json::from_str(&line.unwrap()).unwrap();
        self.output.by_ref().map(read).find(|event: &Value| event.get(key).is_some()).unwrap()
    }

    fn finish(mut self) {
        drop(self.input);
        assert!(self.child.wait().unwrap().success());
    }
}

fn endless(id: u32) -> Value {
    json!({ "id": id, "op": "analyse", "position": "c3e4g3", "time": "9h", "lines": 9 })
}

#[test]
fn each_result_is_the_commands_whatever_came_before() {
    let requests = [
        json!({ "op": "analyse", "position": "h8i9j7", "nodes": "30k", "lines": 2 }),
        json!({ "op": "show", "position": GAME, "ply": 4, "to-move": "white", "size": 20 }),
        json!({ "op": "analyse", "position": "h8i9j7", "nodes": 2000, "exclude": "i8,i7" }),
        json!({ "op": "analyse", "position": "h8a1i8a3k8", "rule": 4, "depth": 5, "defences": true }),
        json!({ "op": "balance", "position": "h8h9", "nodes": 9000, "stones": 2, "lines": 3 }),
        json!({ "op": "review", "position": GAME, "nodes": 500, "opening_stones": 3 }),
        json!({ "op": "solve", "position": WON, "variations": 30 }),
        json!({ "op": "solve", "position": WON, "vcf": true, "nodes": 5000 }),
        json!({ "op": "opening", "nodes": 2000, "seed": 7 }),
        json!({ "op": "opening", "position": "h8i9j7", "opening": "swap", "nodes": 2000, "hash": 1 }),
    ];
    let answers = last_events(&requests);
    assert_eq!(answers.len(), requests.len());
    for (request, mut answer) in requests.iter().zip(answers) {
        let mut words = vec![request["op"].as_str().unwrap().to_owned(), "--json".to_owned()];
        for (key, value) in request.as_object().unwrap().iter().filter(|entry| entry.0 != "op") {
            words.extend((key != "position").then(|| format!("--{}", key.replace('_', "-"))));
            words.extend((value != true).then(|| value.to_string().replace('"', "")));
        }
        let by_command = printed(&words.iter().map(String::as_str).collect::<Vec<_>>(), "");
        let by_command = without_time(serde_json::from_str(&by_command).unwrap());
        assert_eq!(without_time(answer["result"].take()), by_command, "{request}");
    }
}

#[test]
fn every_flag_of_a_command_is_a_key() {
    let not_keys = ["help", "weights", "book"];
    let mut requests = Vec::new();
    for op in ["show", "analyse", "balance", "review", "solve", "opening"] {
        let help = printed(&[op, "-h"], "");
        let flags =
            help.lines().filter_map(|line| line.strip_prefix("      --")?.split(' ').next());
        let keys = flags.filter(|flag| !not_keys.contains(flag));
        requests.extend(keys.map(|key| json!({ "id": [op, key], "op": op, key: [[]] })));
    }
    assert!(requests.len() > 60, "{}", requests.len());
    for event in last_events(&requests).iter().filter(|event| event["id"][1] != "json") {
        let key = event["id"][1].as_str().unwrap().replace('-', "_");
        assert!(event["error"].as_str().unwrap().contains(&format!("{key}: ")), "{event}");
    }
}

#[test]
fn a_bad_line_gets_its_cause_and_the_next_is_served() {
    let too_long = format!(r#"{{"op": "{}"}}"#, "x".repeat(16 << 20));
    let cases = [
        ("h8i9", "line 1: this is not JSON: expected value"),
        ("[1, \"cancel\"]", "line 2: a request is a JSON object"),
        (r#"{"id": 3}"#, "op is missing; it is one of show, analyse,"),
        (r#"{"id": 4, "op": "turn"}"#, r#"op "turn" is not one of show,"#),
        (r#"{"op": "cancel"}"#, "cancel needs the id"),
        (r#"{"op": "show"}"#, "position is missing"),
        (r#"{"op": "show", "position": "h8h8"}"#, "move 2: h8 is occupied"),
        (r#"{"op": "show", "position": "-"}"#, "is not a move"),
        (r#"{"op": "show", "position": "lost.sgf"}"#, "cannot read lost.sgf: no such file"),
        (r#"{"op": "show", "position": "h8", "rule": "go"}"#, r#"rule: "go" is not a rule"#),
        (r#"{"op": "analyse", "position": "h8", "node": 5}"#, r#"no key "node""#),
        (r#"{"op": "analyse", "position": "h8", "time": 5}"#, "write 100ms"),
        (r#"{"op": "analyse", "position": "h8", "nodes": -1}"#, "nodes: write a count"),
        (r#"{"op": "analyse", "position": "h8", "lines": 0}"#, "lines: it must be from 1 to 500"),
        (r#"{"op": "balance", "position": "h8", "stones": 3}"#, "stones: it must be from 1 to 2"),
        (&too_long, "over the limit of 16 MiB"),
    ];
    let mut input = cases.map(|case| case.0).join("\n").into_bytes();
    input.extend(b"\n{\"op\": \"\xff\"}\n{\"id\": \"last\", \"op\": \"show\", \"position\": \"\"}");
    let events = events(input);
    assert_eq!(events.len(), cases.len() + 2);
    for (event, (_, cause)) in events.iter().zip(cases) {
        assert!(event["error"].as_str().unwrap().contains(cause), "{event}");
    }
    assert_eq!([&events[0]["id"], &events[3]["id"]], [&Value::Null, &json!(4)]);
    assert_eq!(events[cases.len() + 1]["id"], "last");
    assert_eq!(events[cases.len() + 1]["result"]["to_move"], "black");
}

#[test]
fn spellings_of_one_request_agree() {
    let request = r#"{"op":"analyse","position":"h8i9","nodes":1000,"progress":false}"#;
    let other =
        r#" {"op":"analyse","position":["H8","I9"],"nodes":1e3,"time":null,"progress":false}"#;
    let mut events = events(format!("\u{feff}{request}\r\n\r\n{other}"));
    assert_eq!(events.len(), 2);
    assert_eq!(without_time(events[0]["result"].take()), without_time(events[1]["result"].take()));
}

#[test]
fn files_are_read_and_written_as_by_the_commands() {
    let folder = tempfile::tempdir().unwrap();
    let [games, proof, sgf] = ["two.txt", "a.proof", "a.sgf"].map(|name| folder.path().join(name));
    fs::write(&games, format!("{WON}\n{GAME}\n")).unwrap();
    let events = last_events(&[
        json!({ "op": "solve", "position": games, "proof": proof }),
        json!({ "op": "review", "position": games, "game": 2, "nodes": 100, "sgf": sgf }),
    ]);
    assert_eq!(events[0]["notes"], json!(["this is game 1 of 2; --game chooses another"]));
    assert!(printed(&["verify", proof.to_str().unwrap()], "").contains("valid: Black wins"));
    assert!(fs::read_to_string(sgf).unwrap().contains("Fivefold: Black's win rate"));
}

#[test]
fn a_cancelled_request_gives_its_result_whether_it_runs_or_waits() {
    let mut client = Client::start("1");
    client.send(&endless(1));
    assert_eq!(client.next("progress")["id"], 1);
    client.send(&endless(2));
    for id in [2, 1] {
        client.send(&json!({ "id": 99, "op": "cancel" }));
        client.send(&json!({ "id": id, "op": "cancel" }));
        let event = client.next("result");
        assert_eq!(
            (&event["id"], event["result"]["lines"].as_array().unwrap().len()),
            (&json!(id), 9)
        );
    }
    client.finish();
}

#[test]
fn a_second_job_works_while_the_first_is_busy() {
    let mut client = Client::start("2");
    client.send(&endless(1));
    client.send(&json!({ "id": 2, "op": "solve", "position": WON }));
    assert_eq!(client.next("result")["id"], 2);
    client.send(&json!({ "id": 1, "op": "cancel" }));
    assert_eq!(client.next("result")["id"], 1);
    client.finish();
}

#[test]
fn it_ends_when_its_reader_has_gone() {
    let Client { mut child, mut input, output } = Client::start("1");
    drop(output);
    writeln!(input, "{}", endless(1)).unwrap();
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_reader_that_stalls_holds_back_the_writer_and_loses_nothing() {
    const REQUESTS: usize = 20_000;
    let Client { mut child, mut input, output } = Client::start("2");
    let sent = &AtomicUsize::new(0);
    thread::scope(|scope| {
        scope.spawn(move || {
            for id in 0..REQUESTS {
                let line = format!("{{\"id\": {id}, \"op\": \"show\", \"position\": \"h8\"}}\n");
                input.write_all(line.as_bytes()).unwrap();
                sent.fetch_add(1, Relaxed);
            }
        });
        let mut before = 0;
        while sent.load(Relaxed) < 10_000
            || std::mem::replace(&mut before, sent.load(Relaxed)) != before
        {
            thread::sleep(Duration::from_millis(200));
        }
        assert_eq!(
            output.filter(|line| line.as_ref().unwrap().contains("moves")).count(),
            REQUESTS
        );
        assert!(before < REQUESTS, "{before}");
    });
    assert!(child.wait().unwrap().success());
}

#[test]
fn the_manuals_python_client_runs() {
    let manual = fs::read_to_string("docs/api.md").unwrap();
    let script = manual.split("```python").nth(1).unwrap().split("```").next().unwrap();
    let own_folder = std::path::Path::new(PROGRAM).parent().unwrap().to_owned();
    let folders = std::env::var_os("PATH").unwrap_or_default();
    let path =
        std::env::join_paths([own_folder].into_iter().chain(std::env::split_paths(&folders)));
    let mut python = Command::new(if cfg!(windows) { "python" } else { "python3" });
    let run = match python.args(["-c", script]).env("PATH", path.unwrap()).output() {
        // The tests need only Rust. `.ci/run` makes sure of Python.
        Err(error) if std::env::var_os("CI").is_none() => return eprintln!("no Python: {error}"),
        run => run.unwrap(),
    };
    let printed = String::from_utf8(run.stdout).unwrap();
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
    let mut lines: Vec<&str> = printed.lines().collect();
    lines.sort_unstable();
    assert_eq!(lines.len(), 3, "{printed}");
    assert!(lines[0].starts_with("h8a1i8a3j8a5 ") && lines[0].ends_with(" 100%"), "{printed}");
    assert_eq!(lines[1], "h8h8 move 2: h8 is occupied");
}
