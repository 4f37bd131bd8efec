//! `fivefold show` and `fivefold convert`, as people and scripts run them.

use std::fs;

use assert_cmd::Command;
use serde_json::{Value, json};
use tempfile::TempDir;

const GAMES: &str =
    "(;SZ[15]RU[renju]PB[Ann]PW[Bo]RE[W+R];B[hh]C[centre](;W[ig];B[ji];W[aa])(;W[hg]))
(;SZ[20]RU[0];B[aa];W[bb];B[cc])";

/// A folder to run the program in, with `games.sgf` in it.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("games.sgf", GAMES);
        folder
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// Standard output and standard error of a run that ends with `status`.
    fn run(&self, status: i32, arguments: &str, input: &str) -> (String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fivefold"));
        command.current_dir(self.0.path()).args(shell_words::split(arguments).unwrap());
        let run = command.env_remove("CLICOLOR_FORCE").write_stdin(input).assert().code(status);
        let text = |bytes: &[u8]| String::from_utf8(bytes.to_vec()).unwrap();
        (text(&run.get_output().stdout), text(&run.get_output().stderr))
    }

    fn show(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(0, &format!("show --json {arguments}"), "").0).unwrap()
    }

    fn refusal(&self, arguments: &str) -> String {
        let (output, error) = self.run(2, arguments, "");
        assert_eq!(output, "");
        error
    }
}

#[test]
fn json_has_the_promised_keys() {
    let expected = json!({
        "rule": "renju", "width": 15, "height": 15, "moves": ["h8", "i9", "j7", "a15"],
        "to_move": "black", "result": "white", "forbidden": [],
        "setup": {"black": [], "white": []}, "players": {"black": "Ann", "white": "Bo"},
    });
    assert_eq!(Folder::new().show("games.sgf"), expected);
}

#[test]
fn flags_outrank_the_file() {
    let folder = Folder::new();
    let early = folder.show("games.sgf --ply 1 --rule caro");
    assert_eq!(
        [&early["rule"], &early["result"], &early["to_move"]],
        ["caro", "unfinished", "white"]
    );
    assert_eq!(folder.show("games.sgf --ply 4")["result"], "white");
    assert_eq!(folder.show("games.sgf --game 2")["width"], 20);
    assert_eq!(folder.show("h8 --to-move black")["moves"], json!(["h8", "pass"]));
    let empty = folder.show("'' --size 20x10 --to-move white");
    assert_eq!((&empty["height"], &empty["moves"]), (&json!(10), &json!([])));
    assert_eq!(empty["to_move"], "white");
}

#[test]
fn the_rule_decides_fouls_and_overlines() {
    let folder = Folder::new();
    let fouls = folder.show("g4a1g5a3g6a5g7a7f8a9i8a11h9a13h7a15 --rule renju");
    assert_eq!(fouls["forbidden"], json!(["h6", "j7"]));
    for (rule, result) in [("standard", "unfinished"), ("freestyle", "black"), ("renju", "white")] {
        assert_eq!(folder.show(&format!("c8a1d8a3e8a5g8a7h8a9f8 --rule {rule}"))["result"], result);
    }
}

#[test]
fn white_stones_alone_come_from_standard_input() {
    let (output, _) = Folder::new().run(0, "show -", "(;AW[hh][ih][jh]PL[W])");
    assert!(output.starts_with("Rule standard, 15x15, White (O) to move\n"), "{output}");
    assert!(output.contains(" .  O  O  O  . "), "{output}");
}

#[test]
fn control_characters_are_not_printed() {
    let sgf = "(;PB[a\x1b\\]0;title\x07b\u{9b}c];B[hh]C[one\x08\ntwo])";
    let (output, _) = Folder::new().run(0, "show -", sgf);
    assert!(output.contains("Black: a]0;titlebc\n") && output.contains("Comment: one\n  two\n"));
}

#[test]
fn bad_input_is_named() {
    let folder = Folder::new();
    folder.write("bad.sav", "15\n15\n2\n7 7\n7 7\n");
    for (arguments, message) in [
        ("show gmaes.sgf", "cannot read gmaes.sgf: no such file"),
        ("show bad.sav", "cannot read bad.sav: line 5: move 2: h8 is occupied"),
        ("show h8i0", "move 2: \"i0\" is not a move such as h8"),
        ("show h8 --ply 2", "--ply 2 is past the end of the game, which is at 1"),
        ("show games.sgf --game 3", "cannot read games.sgf: there is no game 3; the last is 2"),
        ("convert h8 out.doc", "cannot write out.doc: end the name in"),
        ("convert h8 missing/out.sgf", "cannot write missing/out.sgf: "),
    ] {
        let error = folder.refusal(arguments);
        assert!(error.starts_with(&format!("error: {message}")), "{error}");
    }
}

#[test]
fn a_game_survives_every_format() {
    let folder = Folder::new();
    for step in ["h8i9j7 a.psq", "a.psq b.SAV", "b.SAV c.sgf", "c.sgf d.txt"] {
        assert_eq!(folder.run(0, &format!("convert {step}"), ""), (String::new(), String::new()));
    }
    assert_eq!(folder.read("d.txt"), "h8i9j7\n");
    assert_eq!(folder.run(0, "convert d.txt - --format sav", "").0, "15\n15\n3\n7 7\n6 8\n8 9\n");
}

#[test]
fn convert_keeps_what_it_can_and_names_the_rest() {
    let folder = Folder::new();
    assert_eq!(folder.run(0, "convert games.sgf all.sgf", "").1, "");
    assert!(folder.read("all.sgf").contains("C[centre]"));
    assert_eq!(folder.show("all.sgf --game 2"), folder.show("games.sgf --game 2"));

    let notes = folder.run(0, "convert games.sgf one.psq", "").1;
    assert!(notes.contains("game 1 of 2") && notes.contains("cannot hold variations"), "{notes}");
    assert_eq!(folder.show("one.psq"), folder.show("games.sgf"));
}

#[test]
fn a_refused_conversion_leaves_the_old_file() {
    let folder = Folder::new();
    folder.write("old.psq", "old");
    assert!(folder.refusal("convert h8passi9 old.psq").contains("cannot hold a pass"));
    assert_eq!(folder.read("old.psq"), "old");
}
