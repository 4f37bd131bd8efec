//! Engines that misbehave, in a game or in the trial before the match.

use serde_json::json;

use crate::site::{CALM, STRONG, Site, WEAK, score};

/// Plays an engine that would win, but for what it does on `TURN`. Returns the transcript.
fn forfeits(misdeed: &str, limits: &str, kind: &str) -> String {
    let site = Site::new();
    let children = "sleep 300 >/dev/null 2>&1 & echo $$ $! >>pids";
    let engine = format!(r#"--engine 'sh mock.sh "turn={children}; {misdeed}"'"#);
    let result = site.json(&format!("match {engine} {WEAK} {limits} --games 2 -j 2 --out run"));
    assert_eq!(score(&result), [0, 2, 0]);
    let mut faults = json!({"crash": 0, "hang": 0, "late": 0, "illegal": 0, "flood": 0});
    assert_eq!(result["engines"][1]["faults"], faults);
    faults[kind] = json!(2);
    assert_eq!(result["faults"], faults);
    site.await_deaths("pids");
    let transcript = site.read("run/transcripts/000002.txt");
    assert!(transcript.starts_with(&format!("Game 2, {kind}: ")), "{transcript}");
    assert!(transcript.contains("> TURN "), "{transcript}");
    transcript
}

#[test]
fn a_crash_loses_and_its_last_words_are_kept() {
    let transcript = forfeits("echo it broke >&2; exit 3", CALM, "crash");
    assert!(transcript.contains("exit status: 3") && transcript.contains("! it broke"));
}

#[test]
fn a_hang_loses() {
    forfeits("wait", "--turn 10ms,60s", "hang");
}

#[test]
fn a_late_move_loses() {
    forfeits("sleep 1.1", "--turn 10ms,60s", "late");
}

#[test]
fn a_clock_runs_down() {
    forfeits("sleep 0.4", "--clock 1s,60s --tolerance 0s", "late");
}

#[test]
fn an_illegal_move_loses() {
    for answer in ["7,7", "15,0", "-1,-1", "SWAP", "1,9 2,9", "1,x", "ERROR"] {
        forfeits(&format!("answer=$(echo {answer})"), CALM, "illegal");
    }
}

#[test]
fn a_flood_loses_on_either_stream_and_without_line_ends() {
    for flood in ["yes MESSAGE", "yes >&2", "cat /dev/zero"] {
        assert!(forfeits(flood, CALM, "flood").len() < 3 << 20);
    }
}

#[test]
fn a_renju_foul_is_illegal_and_its_pair_is_left_out_of_the_second_elo() {
    let site = Site::new();
    // Black's d1 makes six in a row.
    site.write("book", "a1h8b1j9c1h12e1l8f1m11\nh8\n");
    let line = format!("match {STRONG} {WEAK} {CALM} --rule renju --openings book --out run");
    let result = site.json(&line);
    assert_eq!((score(&result), &result["faults"]["illegal"]), ([3, 1, 0], &json!(1)));
    assert_eq!(result["pairs_without_faults"], json!([0, 0, 0, 0, 1]));
    assert!(site.read("run/transcripts/000001.txt").contains("d1, a renju foul"));
    assert!(site.text("report run").contains("in the 1 of 2 pairs without a fault: Elo +191"));
}

#[test]
fn an_engine_that_fails_its_trial_stops_the_match() {
    let site = Site::new();
    for (engine, arguments, cause) in [
        ("./absent", "", "cannot be started"),
        ("sh mock.sh always=exit", "", "ended"),
        ("sh mock.sh quirk=standard-only", "--rule renju", "the renju rule: ERROR no renju here"),
        ("sh mock.sh always=answer=UNKNOWN", "", "refused SWAP2BOARD"),
        ("sh mock.sh always=answer=7,7", "", "three stones are due"),
        ("sh mock.sh choice=two", "--opening swap", "SWAP or one stone is due"),
        ("sh mock.sh", "--opening pro", "under Pro the first stone"),
        ("sh mock.sh always=answer=", "--tolerance 0s", "no answer to SWAP2BOARD"),
    ] {
        site.refuses(&format!("match --engine '{engine}' {WEAK} {arguments} --out run"), cause);
        assert!(!site.path("run").exists());
    }
}
