//! `fivefold solve` and `fivefold verify`, as people and scripts run them.

use std::fs;

use assert_cmd::Command;
use serde_json::{Value, json};

/// Black wins by threes, and has no four.
const WON: &str = "h8a1i9o1j8a15";
/// Black wins under every rule.
const FOUR_THREE: &str = "h8g8i8a1j8o1k7a15k6o15";
/// Black makes two threes on j8, and White can delay the end with one four.
const PROOF: &str = "fivefold-proof 1\nrule standard\nsize 15x15\nblack h8 i8 j7 j6\n\
                     white a1 a2 a3\nattacker black\nnodes 3\n1 j8 a4:2 a5:3\n2 a5\n3 a4\n";

/// All that a run prints, given that it ends with `status`.
fn run(status: i32, arguments: &[&str], input: impl Into<Vec<u8>>) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fivefold"));
    let run = command.args(arguments).env("NO_COLOR", "1").write_stdin(input).assert().code(status);
    let output = run.get_output();
    String::from_utf8([&output.stdout[..], &output.stderr].concat()).unwrap()
}

fn object(arguments: &[&str]) -> Value {
    serde_json::from_str(&run(0, &[arguments, &["--json"]].concat(), "")).unwrap()
}

#[test]
fn a_win_is_written_as_a_proof_that_verifies() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("win.proof");
    let path = path.to_str().unwrap();
    for rule in ["standard", "freestyle", "renju", "caro", "caro-freestyle"] {
        let solved = object(&["solve", FOUR_THREE, "--rule", rule, "--proof", path]);
        assert_eq!((&solved["result"], &solved["move"]), (&json!("win"), &solved["line"][0]));
        assert!(solved["nodes"].is_u64() && solved["time_ms"].is_u64());
        assert_eq!(object(&["verify", path]), json!({"valid": true, "flaw": null}));
        assert!(run(0, &["verify", path], "").starts_with(&format!("Rule {rule},")));
    }
}

#[test]
fn the_main_line_of_the_sgf_is_the_winning_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("win.SGF");
    let path = path.to_str().unwrap();
    let solved = object(&["solve", WON, "--proof", path]);
    let shown = object(&["show", path]);
    assert_eq!(shown["moves"].as_array().unwrap()[6..], solved["line"].as_array().unwrap()[..]);
    assert!(run(2, &["verify", path], "").contains("SGF is for people"));
}

#[test]
fn the_line_is_drawn_as_numbered_stones() {
    let text = run(0, &["solve", "h8a1i8a3j8a5"], "");
    assert!(text.contains("2  1  X  X  X  3"), "{text}");
    assert!(text.contains("win: Black wins by force with g8\nMain line: g8 f8 k8\n"), "{text}");
}

#[test]
fn without_a_win_an_old_proof_file_is_kept() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "old").unwrap();
    let text = run(0, &["solve", WON, "--vcf", "--proof", file.path().to_str().unwrap()], "");
    assert!(text.contains("none: Black has no win by fours") && text.contains("is not written"));
    assert_eq!(fs::read_to_string(&file).unwrap(), "old");
}

#[test]
fn a_limit_gives_unknown() {
    for limit in [["--nodes", "0"], ["--time", "0s"]] {
        let solved = object(&["solve", WON, limit[0], limit[1]]);
        let answer = ["result", "move", "line"].map(|key| solved[key].clone());
        assert_eq!(answer, [json!("unknown"), json!(null), json!([])]);
    }
}

#[test]
fn a_finished_game_and_a_failed_write_are_errors() {
    assert!(run(2, &["solve", "h8a1i8a2j8a3k8a4l8"], "").contains("the game is over"));
    let text = run(2, &["solve", WON, "--proof", "no/such/folder/win.proof"], "");
    assert!(!text.contains("wins by force") && text.contains("cannot write no/such"), "{text}");
    if cfg!(target_os = "linux") {
        let text = run(2, &["solve", WON, "--proof", "/dev/full"], "");
        assert!(
            text.contains("wins by force") && text.contains("cannot write /dev/full"),
            "{text}"
        );
    }
}

#[test]
fn an_invalid_proof_has_status_1_and_names_its_flaw() {
    let text = run(1, &["verify", "-"], PROOF.replace(" a5:3", ""));
    assert!(text.contains("invalid: node 1, after j8: the defence a5 is not listed"), "{text}");
    let text = run(1, &["verify", "-", "--json"], PROOF.replace("standard", "renju"));
    assert_eq!(text, "{\"valid\":false,\"flaw\":\"node 1: j8 is a foul\"}\n");
}

#[test]
fn an_unreadable_file_has_status_2() {
    assert!(run(2, &["verify", "no-such.proof"], "").contains("cannot read no-such.proof"));
    assert!(run(2, &["verify", "-"], PROOF.replace("3 a4\n", "")).contains("line 10"));
    let huge = tempfile::NamedTempFile::new().unwrap();
    huge.as_file().set_len((1 << 30) + 1).unwrap();
    assert!(run(2, &["verify", huge.path().to_str().unwrap()], "").contains("at most 1024 MiB"));
}

#[test]
fn a_byte_order_mark_names_the_encoding() {
    let marked = format!("\u{feff}{PROOF}");
    let wide: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [marked.into_bytes(), wide] {
        assert!(run(0, &["verify", "-"], bytes).contains("valid: Black wins by force with j8"));
    }
}

#[test]
fn a_proof_may_end_its_lines_in_any_way() {
    let proof = "fivefold-proof 1\nrule standard\nsize 15x15\nblack h8 i8 j8\nwhite\nattacker black\nnodes 1\n1 k8\n";
    for end in ["\r", "\r\n"] {
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_fivefold"));
        command.args(["verify", "-"]).write_stdin(proof.replace('\n', end)).assert().success();
    }
}

#[test]
fn the_full_prover_writes_wins_and_losses_that_verify() {
    let folder = tempfile::tempdir().unwrap();
    let [proof, sgf] = ["full.proof", "full.sgf"].map(|name| folder.path().join(name));
    let [proof, sgf] = [&proof, &sgf].map(|path| path.to_str().unwrap());
    for (moves, result) in [("h8a1i9a15", "win"), ("h8a1i8a15h9o1i9", "loss")] {
        assert!(run(0, &["solve", moves], "").contains("--full tries quiet moves too"));
        let solved = object(&["solve", moves, "--full", "--threads", "2", "--proof", proof]);
        assert_eq!(
            (&solved["result"], solved["move"].is_null()),
            (&json!(result), result == "loss")
        );
        assert_eq!(object(&["verify", proof]), json!({"valid": true, "flaw": null}));
        let damaged = fs::read_to_string(proof).unwrap().replacen(" *:", " a1:", 1);
        assert!(run(1, &["verify", "-"], damaged).contains("is not listed"));

        let line = object(&["solve", moves, "--full", "--proof", sgf])["line"].clone();
        let shown = object(&["show", sgf]);
        assert!(shown["moves"].as_array().unwrap().ends_with(line.as_array().unwrap()));
    }
}

#[test]
fn at_a_limit_the_full_prover_says_which_defences_hold() {
    let arguments = ["solve", "h8a1h9", "--full", "--nodes", "100k"];
    let solved = object(&arguments);
    assert_eq!([&solved["result"], &solved["reason"]], ["unknown", "limit"]);
    let (refuted, holding) = (&solved["claim"]["refuted"], &solved["claim"]["holding"]);
    assert_eq!(refuted.as_u64().unwrap() + holding.as_array().unwrap().len() as u64, 222);
    assert!(
        run(0, &arguments, "").contains(&format!("A loss: {refuted} of 222 defences are refuted"))
    );
}
