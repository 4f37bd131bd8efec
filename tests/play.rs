//! `fivefold play`, typed at through a pipe.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

const PROGRAM: &str = env!("CARGO_BIN_EXE_fivefold");

fn play(flags: &str, typed: &str) -> String {
    let mut command = assert_cmd::Command::new(PROGRAM);
    command.arg("play").args(flags.split_whitespace()).write_stdin(typed);
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

fn assert_in_order(output: &str, parts: &[&str]) {
    let mut rest = output;
    for part in parts {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in:\n{output}")).1;
    }
}

#[test]
fn friends_are_led_through_swap2() {
    let output = play("--friend", "h8\ni9 j7\nadd\na1b2\nwhite\n");
    assert_in_order(
        &output,
        &[
            "Player 1: Place stone 1 of 3, a black one",
            "Player 1: Place stone 2 of 3, a white one",
            "Type black, white or add.",
            "Player 2: Place stone 4 of 5, a white one",
            "Player 1: Take a colour",
            "Player 1 (White, O)",
            "Player 1: White to move",
        ],
    );
}

#[test]
fn a_mistyped_move_is_explained_and_asked_for_again() {
    let output = play("--friend --opening pro", "hh\u{1b}[2J\nz9\nh8\nh8\nblack\nundo\nundo\n");
    assert!(!output.contains('\u{1b}'));
    assert_in_order(
        &output,
        &[
            "is neither a point",
            "Black to move",
            "goes on the centre",
            "h8 is occupied",
            "White to move",
            "place a stone now",
            "nothing to take back",
        ],
    );
}

#[test]
fn a_won_game_is_saved_and_a_failed_save_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    let (good, bad) = (folder.path().join("my game.sgf"), folder.path().join("no/game.sgf"));
    let moves = "h8 a1 i8 a2 j8 a3 k8 a4 l8".replace(' ', "\n");
    let typed = format!("{moves}\nsave {}\nsave {}\n", bad.display(), good.display());
    let output = play("--friend --opening none", &typed);
    assert_in_order(&output, &["[X][X][X][X](X)", "Player 1 won", "cannot write", "Saved"]);
    assert!(fs::read_to_string(good).unwrap().contains("PB[Player 1]PW[Player 2]RE[B+]"));
}

#[test]
fn the_engine_answers_hints_and_accepts_a_resignation() {
    let output = play("--opening none --level 1 --time 20ms --clock none", "h8\nhint\nresign\n");
    assert_in_order(&output, &["is thinking", "(O)", "Hint: Try ", "Fivefold won", "You resigned"]);
}

#[test]
fn the_engine_plays_itself_to_the_end() {
    let output = play("--watch --level 2 --size 7 --seed 1", "");
    assert!(output.ends_with("in a row.\n") || output.ends_with("left to play.\n"), "{output}");
}

#[test]
fn time_runs_out_while_nothing_is_typed() {
    let mut child = Command::new(PROGRAM)
        .args(["play", "--clock", "50ms"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap() == "You lost on time."));
    assert!(child.wait().unwrap().success());
}

#[test]
fn saving_over_other_work_is_asked_about() {
    let folder = tempfile::tempdir().unwrap();
    let (path, old) = (folder.path().join("study.sgf"), "(;B[hh]C[notes])(;B[aa])");
    let save = format!("save {}", path.display());
    fs::write(&path, old).unwrap();
    let output = play("--friend --opening none", &format!("h8\n{save}\nno\n{save}\ni9\nyes\n"));
    assert_in_order(
        &output,
        &["Replace it?", "Not saved.", "Replace it?", "Moves: h8 i9", "neither"],
    );
    assert_eq!(fs::read_to_string(&path).unwrap(), old);
    let output = play("--friend --opening none", &format!("h8\ni9\n{save}\nyes\nundo\n{save}\n"));
    assert_eq!((output.matches("Replace it?").count(), output.matches("Saved").count()), (1, 2));
    assert!(fs::read_to_string(&path).unwrap().ends_with(";B[hh])\n"));
}

#[test]
fn a_game_starts_from_a_position() {
    let four = "h8a1i8a3j8a5k8 --level 10 --time 100ms --clock none";
    assert_in_order(&play(four, "l8\n"), &["opening none", "You (White, O)", "k8 l8 g8\n"]);
    assert_in_order(
        &play(&format!("{four} --second"), "undo\n"),
        &["You (Black, X)", "nothing to take back"],
    );
    let output = play("h8i9j7 --opening swap2 --friend", "black\n");
    assert_in_order(&output, &["Type black, white or add.", "Player 1: White to move"]);
}
