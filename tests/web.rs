//! The server of `fivefold ui`, asked over a socket. The page itself is tested in `browser/`.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

const PROGRAM: &str = env!("CARGO_BIN_EXE_fivefold");

struct Server {
    child: Child,
    host: String,
}

impl Server {
    fn start() -> Self {
        Self::with(&["--port", "0"])
    }

    fn with(flags: &[&str]) -> Self {
        let mut command = Command::new(PROGRAM);
        command.args(["ui", "--no-open", "--hash", "1"]).args(flags);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        Self { child, host: line.split('/').nth(2).unwrap().to_owned() }
    }

    fn open(&self, request: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    /// The status and the body.
    fn send(&self, request: &str) -> (u16, String) {
        let mut response = String::new();
        self.open(request).read_to_string(&mut response).unwrap();
        let (head, body) = response.split_once("\r\n\r\n").unwrap();
        (head[9..12].parse().unwrap(), body.to_owned())
    }

    fn get(&self, path: &str, more_headers: &str) -> (u16, String) {
        self.send(&format!("GET {path} HTTP/1.1\r\nHost: {}\r\n{more_headers}\r\n", self.host))
    }

    fn posting(&self, path: &str, body: &impl ToString) -> String {
        let (host, body) = (&self.host, body.to_string());
        format!(
            "POST {path} HTTP/1.1\r\nHost: {host}\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        )
    }

    fn post(&self, path: &str, body: &impl ToString) -> (u16, String) {
        self.send(&self.posting(path, body))
    }

    fn ask(&self, path: &str, body: &impl ToString) -> Value {
        let (status, reply) = self.post(path, body);
        assert_eq!(status, 200, "{reply}");
        serde_json::from_str(&reply).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

fn start() -> Value {
    json!({ "rule": "standard", "size": "15x15", "black": [], "white": [], "first": "black" })
}

fn analysis(tab: u32, ms: u32) -> Value {
    let spot = json!({ "start": start(), "moves": ["c3", "e4", "g3"] });
    json!({ "tab": tab, "job": { "kind": "analyse", "spot": spot, "ms": ms, "lines": 50 } })
}

#[test]
fn every_file_of_the_page_is_served_and_nothing_else() {
    let server = Server::start();
    assert!(server.get("/", "").1.contains("<title>Fivefold</title>"));
    for folder in ["scripts", "styles"] {
        let files = fs::read_dir(format!("src/web/assets/{folder}")).unwrap();
        for file in files.map(Result::unwrap).filter(|file| file.file_name() != "types.js") {
            let path = format!("/{folder}/{}", file.file_name().display());
            assert_eq!(server.get(&path, ""), (200, fs::read_to_string(file.path()).unwrap()));
        }
    }
    assert_eq!(server.get("/../Cargo.toml", "").0, 404);
}

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let server = Server::start();
    let with_host = |host: &str| server.send(&format!("GET / HTTP/1.1\r\n{host}\r\n")).0;
    assert_eq!(with_host("Host: localhost:1\r\n"), 200);
    for host in ["example.test", "localhost.example.test", "127.0.0.1:1@example.test"] {
        assert_eq!(with_host(&format!("Host: {host}\r\n")), 403, "{host}");
    }
    assert_eq!(with_host(""), 403);
    let from = |origin: &str| server.get("/", &format!("Origin: {origin}\r\n")).0;
    assert_eq!(from(&format!("http://{}", server.host)), 200);
    for origin in ["http://example.test", "null", "http://127.0.0.1:1"] {
        assert_eq!(from(origin), 403, "{origin}");
    }
}

#[test]
fn an_oversized_or_malformed_request_is_refused_and_the_server_lives_on() {
    let server = Server::start();
    let cases = [
        ("Content-Length: 16777217".to_owned(), 413),
        (format!("Content-Length: {}", "9".repeat(30)), 413),
        ("Content-Length: -1".to_owned(), 400),
        ("Transfer-Encoding: chunked".to_owned(), 411),
        (format!("Cookie: {}", "a".repeat(70_000)), 431),
    ];
    for (header, status) in cases {
        assert_eq!(server.get("/", &format!("{header}\r\n")).0, status);
    }
    assert_eq!(server.send("hello\r\n\r\n").0, 400);
    for path in ["/game", "/position", "/think", "/read", "/write"] {
        assert_eq!(server.post(path, &"{\"tab\": [").0, 400, "{path}");
    }
    assert_eq!(server.get("/", "").0, 200);
}

#[test]
fn a_closed_connection_stops_its_search() {
    let server = Server::start();
    let endless = BufReader::new(server.open(&server.posting("/think", &analysis(1, u32::MAX))));
    let mut lines = endless.lines();
    assert!(lines.any(|line| line.unwrap().contains("news")));
    assert!(server.post("/think", &analysis(2, 1)).1.ends_with("{\"done\":true}\n"));
    drop(lines);
    // A tab's search waits for the one before it to end.
    assert!(server.post("/think", &analysis(1, 1)).1.ends_with("{\"done\":true}\n"));
}

#[test]
fn a_busy_port_is_passed_over_unless_it_was_asked_for() {
    let [one, other] = [(); 2].map(|()| Server::with(&[]));
    assert_ne!(one.host, other.host);
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let output = Command::new(PROGRAM).args(["ui", "--no-open", "--port", &port]).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains(&format!("port {port} is in use")));
}

#[test]
fn a_game_that_was_kept_in_version_1_is_taken_up() {
    let server = Server::start();
    let mut game = json!({
        "version": 1, "start": start(), "opening": "swap2", "levels": [null, 3],
        "clock_ms": 60_000, "increment_ms": 1000, "thinking_ms": 100,
        "log": [
            ["h8", 0], ["a1", 500], ["undo", 1000], ["i9", 2000], ["j7", 3000], ["start", 9000],
            ["add", 11_000], ["c3", 11_000], ["d4", 11_000], ["black", 12_000], ["draw", 12_500],
            ["start", 13_000], ["decline", 13_000], ["resign", 14_000],
        ],
    });
    let table = server.ask("/game", &json!({ "game": game, "command": "time" }));
    assert_eq!((&table["game"], &table["prompt"]["title"]), (&game, &json!("Fivefold won")));
    assert_eq!([&table["seats"][0]["ms"], &table["seats"][1]["ms"]], [59_000, 59_000]);
    game["version"] = json!(2);
    assert!(server.post("/game", &json!({ "game": game, "command": "time" })).1.contains("newer"));
}

#[test]
fn a_study_is_written_as_it_was_read() {
    let server = Server::start();
    let sgf = "(;FF[4]GM[4]CA[UTF-8]SZ[9:7]RU[caro]PB[(;]RE[0]XR[agreement]AB[aa][ba]PL[W]C[a\\]B[b]\
        (;W[ig]LB[aa:1][bb:2];B[](;W[cc])(;W[dd]C[\\\\]))(;W[ag]))";
    let mut study = server.ask("/read", &sgf)["study"].take();
    assert_eq!(server.ask("/write", &study).as_str().unwrap().replace('\n', ""), sgf);
    study["nodes"][1]["move"] = json!("z26");
    assert_eq!(server.post("/write", &study), (400, "node 1 is not a move".to_owned()));
}
