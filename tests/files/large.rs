//! Every reader on a large file, and on one ten times as large.
//!
//! `FIVEFOLD_FUZZ_SCALE` multiplies the sizes, and `--nocapture` shows the time and the memory.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

const MOST_TIMES_THE_FILE: usize = 20;
const LIBRARY_HEADER: &[u8] = b"\xffRenLib\xff\x03\x04\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";

/// A name, the start of the file, what is repeated, the end, and the error if it is to be refused.
type Shape = (&'static str, &'static [u8], &'static [u8], &'static [u8], &'static str);

/// Each is about as dense as its format can be. Those that hold one game overflow the board.
const SHAPES: [Shape; 17] = [
    ("SGF games", b"", b"(;B[hh])", b"", ""),
    ("SGF variations", b"(;", b"(;B[hh];W[ig])", b")", ""),
    ("SGF values", b"(;TR", b"[]", b")", ""),
    ("SGF nodes", b"(;", b"(;N[])", b")", ""),
    ("RenLib moves", LIBRARY_HEADER, b"\x78\x80\x69\xc0\x79\x40", b"\x78\x40", ""),
    ("RenLib marks", LIBRARY_HEADER, b"\x78\xd0", b"\x78\x40", ""),
    ("list of moves", b"", b"h8i9j7\n", b"", ""),
    ("list of offsets", b"", b"0,0,1,-1\n", b"", ""),
    ("list of links", b"", b"#v=1&moves=h8\n", b"", ""),
    ("PlayOK", b"", b"[Black \"A\"]\n1. h8 i9\n", b"", ""),
    ("bdt", b"", b"=[,,,88]\n", b"", ""),
    ("C5", b"", b"{[C5];B(H,8)}", b"", ""),
    ("psq", b"Piskvorky 15x15, 0:0, 0\n", b"1,1,5\n", b"", "is occupied"),
    ("rec", b"A\nB\n", b"1,1,5\n", b"", "is occupied"),
    ("sav", b"15\n15\n3\n", b"1 1\n", b"", "the number of moves"),
    ("one line", b"", b"a1", b"", "move"),
    ("one link", b"#v=1&moves=", b"a1", b"", "is occupied"),
];

/// What it took `fivefold api` to answer one request.
struct Cost {
    error: String,
    peak_bytes: usize,
    cpu_ms: usize,
}

/// The program waits for its next request meanwhile, so Linux still knows what it has used.
fn cost(arguments: &[&str], request: &Value) -> Cost {
    let mut api = Command::new(env!("CARGO_BIN_EXE_fivefold"));
    api.args(["api", "--jobs", "1"]).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut api = api.spawn().unwrap();
    writeln!(api.stdin.as_ref().unwrap(), "{request}").unwrap();
    let lines = BufReader::new(api.stdout.as_mut().unwrap()).lines();
    let mut events = lines.map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());
    let answer = events.find(|event| event["result"].is_object() || event["error"].is_string());
    let [status, stat] = ["status", "stat"]
        .map(|name| fs::read_to_string(format!("/proc/{}/{name}", api.id())).unwrap());
    api.wait().unwrap();
    let peak_kib = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1);
    let ticks = stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<usize>().unwrap());
    Cost {
        error: answer.unwrap()["error"].as_str().unwrap_or_default().to_owned(),
        peak_bytes: peak_kib.unwrap().parse::<usize>().unwrap() << 10,
        cpu_ms: 10 * ticks.sum::<usize>(),
    }
}

/// Judges the growth from one size to the next, which leaves out what the program needs anyway.
fn assert_in_line((name, start, repeated, end, error): Shape, read: impl Fn(&str) -> Cost) {
    let scale = std::env::var("FIVEFOLD_FUZZ_SCALE").map_or(1, |scale| scale.parse().unwrap());
    let file = tempfile::NamedTempFile::new().unwrap();
    let sizes = [100_000 * scale, 1_000_000 * scale];
    let [small, large] = sizes.map(|size| {
        fs::write(&file, [start, &repeated.repeat(size / repeated.len()), end].concat()).unwrap();
        let cost = read(file.path().to_str().unwrap());
        let is_expected = cost.error.contains(error) && cost.error.is_empty() == error.is_empty();
        assert!(is_expected, "{name}: {}", cost.error);
        cost
    });
    let growth =
        large.peak_bytes.saturating_sub(small.peak_bytes) as f64 / (sizes[1] - sizes[0]) as f64;
    println!(
        "{name:16} {:5} and {:5} ms, {:4} and {:4} MB, {growth:4.1} bytes for each of the file",
        small.cpu_ms,
        large.cpu_ms,
        small.peak_bytes / 1_000_000,
        large.peak_bytes / 1_000_000
    );
    assert!(growth <= MOST_TIMES_THE_FILE as f64, "{name}: {growth}");
}

#[test]
fn memory_grows_in_line_with_a_game_file() {
    for shape in SHAPES {
        assert_in_line(shape, |path| cost(&[], &json!({"op": "show", "position": path})));
    }
}

#[test]
fn memory_grows_in_line_with_a_book() {
    let request = json!({"op": "show", "position": "h8"});
    assert_in_line(("book", b"", b"h8i9j7\n", b"", ""), |path| cost(&["--book", path], &request));
}
