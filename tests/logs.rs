//! At debug level the program says what it decides and why. Otherwise it is silent.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};

fn program(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fivefold"));
    command.args(arguments.split(' ')).env("FIVEFOLD_LOG", "debug");
    command
}

fn log_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_search_says_why_it_ends() {
    let log = log_of(&mut program("analyse h8i9 --depth 3"));
    assert!(log.contains("at depth 3") && log.contains("the depth limit is reached"), "{log}");
    assert_eq!(log_of(program("analyse h8i9 --depth 3").env_remove("FIVEFOLD_LOG")), "");
}

#[test]
fn a_match_says_how_it_judges() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = program("match --nodes 50 --games 2 --opening none --draw-after 4");
    let log = log_of(command.current_dir(&folder));
    assert!(log.contains("game 2: a draw, because the stones reached --draw-after"), "{log}");
    assert!(log.contains("the match ends, because every game is played"), "{log}");
}

#[test]
fn the_server_says_why_it_refuses() {
    let mut command = program("ui --no-open --port 0");
    let mut server = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut line = String::new();
    BufReader::new(server.stdout.take().unwrap()).read_line(&mut line).unwrap();
    let asked = TcpStream::connect(line.split('/').nth(2).unwrap()).and_then(|mut stream| {
        stream.write_all(b"GET / HTTP/1.0\r\n\r\n")?;
        stream.read_to_end(&mut Vec::new())
    });
    server.kill().unwrap();
    let log = String::from_utf8(server.wait_with_output().unwrap().stderr).unwrap();
    assert!(asked.is_ok() && log.contains("refuses GET / with 403 Forbidden: the Host"), "{log}");
}
