//! `selfplay`, `train`, `book` and `bench`, as their users run them.

use std::fs;
use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;

fn run(folder: &Path, arguments: &str) -> assert_cmd::assert::Assert {
    cargo_bin_cmd!("fivefold").current_dir(folder).args(arguments.split(' ')).assert()
}

fn json(folder: &Path, arguments: &str) -> Value {
    serde_json::from_slice(
        &run(folder, &format!("{arguments} --json")).success().get_output().stdout,
    )
    .unwrap()
}

fn refused(folder: &Path, arguments: &str, cause: &str) {
    let error =
        String::from_utf8(run(folder, arguments).code(2).get_output().stderr.clone()).unwrap();
    assert!(error.contains(cause), "{error}");
}

const PLAY: &str = "selfplay --nodes 100 --size 9,11x8 --jobs 1";

#[test]
fn self_play_resumes_after_a_cut_and_splits_into_shards() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let whole = json(folder, &format!("{PLAY} --games 6 --out whole"));
    let bytes = fs::read(folder.join("whole")).unwrap();
    fs::write(folder.join("cut"), &bytes[..bytes.len() / 2]).unwrap();
    run(folder, &format!("{PLAY} --games 6 --out cut")).success();
    assert_eq!(fs::read(folder.join("cut")).unwrap(), bytes);

    let positions = |shard| {
        json(folder, &format!("{PLAY} --games 6 --shard {shard}/2 --out {shard}"))["positions"]
            .as_u64()
            .unwrap()
    };
    assert_eq!(whole["positions"], positions(1) + positions(2));

    refused(folder, &format!("{PLAY} --seed 5 --out whole"), "other settings");
    fs::write(folder.join("notes"), "my own notes, which must survive").unwrap();
    refused(folder, &format!("{PLAY} --out notes"), "notes: it is not a file of Fivefold's");
    refused(folder, "train whole --out notes", "would replace a file");
    assert_eq!(fs::read(folder.join("whole")).unwrap(), bytes);
    assert_eq!(fs::read(folder.join("notes")).unwrap(), b"my own notes, which must survive");
}

#[test]
fn trained_weights_are_used_and_damaged_ones_refused() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    run(folder, &format!("{PLAY} --games 40 --out games")).success();
    let loss = |from| {
        json(
            folder,
            &format!("train games --epochs 1 --rate 0.0001 --from {from} --out {from}.weights"),
        )["epochs"][0]["training"]["policy"]
            .as_f64()
            .unwrap()
    };
    assert!(loss("shipped") < loss("random"));

    let lines = |flags| json(folder, &format!("analyse h8i9 --nodes 500{flags}"))["lines"].clone();
    assert_ne!(lines(""), lines(" --weights random.weights"));

    let bytes = fs::read(folder.join("random.weights")).unwrap();
    fs::write(folder.join("short"), &bytes[..9999]).unwrap();
    refused(folder, "analyse h8 --weights short", "short: it is damaged");
    refused(folder, "analyse h8 --weights games", "games: it is not a Fivefold weight file");
    refused(folder, "train short --out new", "short: it is not a file of Fivefold's");
    run(folder, &format!("{PLAY} --games 1 --rule renju --out renju")).success();
    refused(folder, "train games renju --out new", "it holds renju games");
}

#[test]
fn a_book_is_built_resumed_checked_and_offered() {
    const BUILD: &str = "--size 11 --nodes 2000 --margin 100";
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    run(folder, &format!("book build whole --count 4 {BUILD}")).success();
    let text = fs::read_to_string(folder.join("whole")).unwrap();
    fs::write(folder.join("cut"), &text[..text.len() - 40]).unwrap();
    run(folder, &format!("book build cut --count 4 {BUILD}")).success();
    assert_eq!(fs::read_to_string(folder.join("cut")).unwrap(), text);
    refused(folder, "book build whole", "not a list that was begun with these settings");

    assert_eq!(json(folder, "book check whole --nodes 2000 --margin 100")["level"], 4);
    fs::write(folder.join("lopsided"), "h8a1i8").unwrap();
    run(folder, "book check lopsided --nodes 2000").code(1);

    let is_from_book =
        |flags| json(folder, &format!("opening --nodes 500 {flags}"))["book"] == true;
    assert!(is_from_book("--size 11 --book whole") && is_from_book("--size 15"));
    assert!(!is_from_book("--size 11"));
}

#[test]
fn the_bench_counts_the_same_nodes_every_time() {
    let [one, two] =
        [(); 2].map(|()| json(Path::new("."), "bench --depth 6")["nodes"].as_u64().unwrap());
    assert!(one == two && one > 1000);
}
