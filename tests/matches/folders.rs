//! Resuming, shards and reports.

use std::fs;
use std::process::{Command, Stdio};

use crate::site::{CALM, STRONG, Site, WEAK, score, wait_until};

/// Stops a match whose later games hang for as long as the file `hold` exists.
fn resumes_after(signal: &str, status: Option<i32>) {
    let site = Site::new();
    site.write("hold", "");
    let hang =
        "echo >>turns; test -f hold -a $(wc -l <turns) -gt 4 && echo $$ >pids && exec sleep 300";
    let engine = format!(r#"--engine 'sh mock.sh "turn={hang}"'"#);
    let line = format!("match {engine} {WEAK} {CALM} --games 8 -j 1 --draw-after 9 --out run");
    let mut command = site.command(&line);
    let mut running = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| site.games("run").len() >= 2 && !site.read("pids").is_empty());
    site.refuses(&format!("match {STRONG} {WEAK} --out run"), "another run is writing");
    Command::new("sh").arg("-c").arg(format!("kill -{signal} {}", running.id())).status().unwrap();
    assert_eq!(running.wait().unwrap().code(), status);
    if status.is_some() || cfg!(target_os = "linux") {
        site.await_deaths("pids");
    }
    let before = site.read("run/results.jsonl");
    site.write("run/results.jsonl", &format!("{before}{{\"game\":3,\"eng"));
    fs::remove_file(site.path("hold")).unwrap();
    assert_eq!(score(&site.json(&line)), [0, 0, 8]);
    let after = site.read("run/results.jsonl");
    assert!(after.starts_with(&before) && after.lines().count() == 8);
    assert!(site.games("run").iter().zip(1..).all(|(game, number)| game["game"] == number));
}

#[test]
fn a_match_resumes_after_ctrl_c() {
    resumes_after("INT", Some(130));
}

#[test]
fn a_match_resumes_after_a_kill() {
    resumes_after("KILL", None);
}

#[test]
fn three_shards_play_the_games_of_the_whole() {
    let site = Site::new();
    let other = "--engine 'sh mock.sh row=4'";
    let line = format!("match {STRONG} {other} {CALM} --openings book --seed 5 --games 9");
    let whole = site.json(&format!("{line} --out whole"));
    let mut games = Vec::new();
    for shard in ["1", "2", "3"] {
        site.json(&format!("{line} --shard {shard}/3 --out {shard}"));
        games.extend(site.games(shard));
    }
    games.sort_by_key(|game| game["game"].as_u64());
    assert_eq!(games, site.games("whole"));
    let joined = site.json("report 3 1 2 1");
    for key in ["games", "wins", "losses", "draws", "elo", "elo_error", "faults", "planned"] {
        assert_eq!(joined[key], whole[key], "{key}");
    }
    assert!(site.text("report 1 3").starts_with("6 of 9 games"));
}

#[test]
fn a_folder_takes_a_longer_match_but_no_other() {
    let site = Site::new();
    site.write("net", "old");
    let line = format!("match --engine 'sh mock.sh --weights=net' {WEAK} {CALM}");
    site.json(&format!("{line} --games 1 --out run"));
    assert_eq!(score(&site.json(&format!("{line} --games 4 --out run"))), [4, 0, 0]);
    let saved = || [site.read("run/match.json"), site.read("run/results.jsonl")];
    let before = saved();
    for (change, cause) in [
        ("--rule freestyle", "another rule"),
        ("--nodes 5", "another engine limit"),
        ("--shard 1/2", "another shard"),
        ("--games 2", "another length"),
    ] {
        site.refuses(&format!("{line} {change} --out run"), cause);
    }
    site.write("net", "new");
    site.refuses(&format!("{line} --out run"), "other weights");
    assert_eq!(saved(), before);
    site.json(&format!("{line} --games 1 --size 16 --out other"));
    site.refuses("report run other", "another size");
}

#[test]
fn a_damaged_folder_is_refused_by_name() {
    let site = Site::new();
    let line = format!("match {STRONG} {WEAK} {CALM} --games 2 -j 1 --out run");
    site.json(&line);
    let results = site.read("run/results.jsonl");
    site.write("run/results.jsonl", &results.replace("[1,0]", "[1,7]"));
    site.refuses(&line, "line 2 of run/results.jsonl");
    site.refuses("report run", "line 2 of run/results.jsonl");
    let plan = site.read("run/match.json");
    site.write("run/match.json", &plan.replace("\"version\": 1", "\"version\": 2"));
    site.refuses("report run", "version 2");
    fs::remove_file(site.path("run/match.json")).unwrap();
    site.refuses(&line, "no match.json");
    site.refuses("report run", "run/match.json");
}

#[test]
fn without_a_folder_each_finished_match_keeps_its_own() {
    let site = Site::new();
    let play = || site.json(&format!("match {STRONG} {WEAK} {CALM} --games 2"))["folder"].clone();
    let (first, second) = (play(), play());
    assert_ne!(first, second);
    let first = first.as_str().unwrap();
    assert_eq!(site.games(first).len(), 2);
    site.write(&format!("{first}/results.jsonl"), "");
    assert_eq!(play(), first);
}

#[test]
fn a_match_outlives_a_closed_pipe() {
    let site = Site::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    // Each crash is told on standard error while the match goes on.
    let line =
        format!("match --engine 'sh mock.sh turn=exit' {WEAK} {CALM} --openings book --out run");
    let status = site.command(&line).stdout(writer.try_clone().unwrap()).stderr(writer).status();
    assert!(status.unwrap().success());
    assert_eq!(site.games("run").len(), 6);
}

#[test]
fn under_nohup_a_match_outlives_a_hang_up() {
    let site = Site::new();
    // On each turn the engine hangs up on the match that started it.
    site.write("hang-up.sh", "exec sh mock.sh 'turn=kill -HUP $PPID'\n");
    let line = format!("match --engine 'sh hang-up.sh' {WEAK} {CALM} --openings book --out run");
    let mut command = std::process::Command::new("nohup");
    command.arg(env!("CARGO_BIN_EXE_fivefold")).args(shell_words::split(&line).unwrap());
    assert!(command.current_dir(site.path("")).output().unwrap().status.success());
    assert_eq!(site.games("run").len(), 6);
}
