//! `selfplay`, `train`, `learn` and `book`, as their users run them.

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
    let positions = |files| {
        json(folder, &format!("train {files} --epochs 1 --out new"))["positions"].as_u64().unwrap()
    };
    assert_eq!(positions("games renju --mix-rules"), positions("games") + positions("renju"));
    refused(folder, &format!("{PLAY} --out games --weights random.weights"), "weights shipped");
}

#[test]
fn games_whose_file_names_no_weights_are_resumed() {
    let folder = tempfile::tempdir().unwrap();
    let plan = b"--rule standard --size 9x9,11x8 --nodes 100 --seed 0 --shard 1/1";
    let length = plan.len() as u16;
    let frame = [length.to_le_bytes(), (!length).to_le_bytes()].concat();
    let checksum = crc32fast::hash(plan).to_le_bytes();
    let header = [b"fivefold games\x01\0".as_slice(), &frame, &checksum, plan].concat();
    fs::write(folder.path().join("games"), header).unwrap();
    assert_eq!(json(folder.path(), &format!("{PLAY} --games 2 --out games"))["games"], 2);
}

#[test]
fn training_finishes_when_its_reader_has_gone() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    run(folder, &format!("{PLAY} --games 3 --out games")).success();
    run(folder, "train games --jobs 1 --epochs 3 --out read").success();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut train = std::process::Command::new(env!("CARGO_BIN_EXE_fivefold"));
    train.args("train games --jobs 1 --epochs 3 --out unread".split(' '));
    assert!(train.current_dir(folder).stdout(writer).status().unwrap().success());
    assert!(fs::read(folder.join("unread")).unwrap() == fs::read(folder.join("read")).unwrap());
}

const LEARN: &str = "learn --games 6 --nodes 100 --size 9 --seed 7 --jobs 1";

#[test]
fn learning_resumes_wherever_it_was_killed() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let learn = || {
        let mut generations =
            json(folder, &format!("{LEARN} --out run --generations 2"))["generations"].take();
        for generation in generations.as_array_mut().unwrap() {
            assert!(generation["hours"].take().as_f64().unwrap() > 0.0);
        }
        generations
    };
    let read = |name: &str| fs::read(folder.join("run").join(name)).unwrap();
    let whole = learn();
    assert!(whole[1]["positions"].as_u64() > whole[0]["positions"].as_u64());
    let is_accepted = |n: usize| whole[n]["accepted"] == true;
    assert!((0..2).all(|n| is_accepted(n) == (whole[n]["elo"].as_f64().unwrap() > 0.0)));
    let best = (1..=2).rfind(|&number| is_accepted(number - 1)).unwrap_or(0);
    assert!(read("best.weights") == read(&format!("networks/000{best}.weights")));

    let (log, games) = (read("learn.jsonl"), read("games/0002-7.games"));
    let network = read("networks/0002.weights");
    let kill_in_last_line = || fs::write(folder.join("run/learn.jsonl"), &log[..log.len() - 9]);
    kill_in_last_line().unwrap();
    assert_eq!(learn(), whole);
    kill_in_last_line().unwrap();
    fs::remove_file(folder.join("run/networks/0002.weights")).unwrap();
    fs::write(folder.join("run/games/0002-7.games"), &games[..games.len() / 2]).unwrap();
    assert_eq!(learn(), whole);
    assert!(read("networks/0002.weights") == network);

    refused(folder, "learn --out run --rule renju", "it is learning standard, not renju");
    refused(folder, "learn --out .", "it holds other files");
}

#[test]
fn learning_takes_in_each_shard_once_and_skips_what_it_cannot_use() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let learn = |out: &str| format!("{LEARN} --out {out} --generations 1");
    let own = json(folder, &learn("alone"))["generations"][0]["positions"].as_u64().unwrap();
    fs::create_dir_all(folder.join("run/games")).unwrap();
    let shard = json(folder, &format!("{PLAY} --games 4 --shard 2/2 --out run/games/shard"));
    fs::copy(folder.join("run/games/shard"), folder.join("run/games/copy")).unwrap();
    run(folder, &format!("{PLAY} --games 1 --rule renju --out run/games/renju")).success();
    let output = run(folder, &format!("{} --json", learn("run"))).success().get_output().clone();
    let printed: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(printed["generations"][0]["positions"], own + shard["positions"].as_u64().unwrap());
    assert!(String::from_utf8(output.stderr).unwrap().contains("renju games, not standard"));
}

#[cfg(feature = "tune")]
#[test]
fn tuning_resumes_and_moves_only_what_is_free() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    run(folder, "selfplay --nodes 300 --games 6 --out games").success();
    let tune = |steps| {
        json(
            folder,
            &format!("tune games --out tuned --nodes 200 --freeze aspiration --steps {steps}"),
        )
    };
    let (first, second) = (tune(1), tune(60));
    assert_eq!(second["steps"], 60);
    assert_eq!(first["parameters"]["aspiration"], second["parameters"]["aspiration"]);
    assert_ne!(first["parameters"]["pv_relief"], second["parameters"]["pv_relief"]);
    refused(folder, "tune games --out games", "holds no tuned parameters");

    let played = json(folder, "tune --play renju --out tuned --nodes 200 --steps 80");
    assert_eq!(played["steps"], 80);
    assert_ne!(played["parameters"], second["parameters"]);
}

#[test]
fn a_book_is_built_resumed_checked_and_offered() {
    const BUILD: &str = "--size 11 --nodes 2000 --margin 100";
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    run(folder, &format!("book build whole --count 4 {BUILD}")).success();
    let text = fs::read_to_string(folder.join("whole")).unwrap();
    let last_line = text.trim_end().rfind('\n').unwrap();
    fs::write(folder.join("cut"), &text[..=last_line]).unwrap();
    run(folder, &format!("book build cut --count 4 {BUILD}")).success();
    assert_eq!(fs::read_to_string(folder.join("cut")).unwrap(), text);
    let typed =
        format!("{}\n\n# mine\nf6 G7 h5 # my own", &text[..last_line]).replace('\n', "\r\n");
    fs::write(folder.join("typed"), &typed).unwrap();
    assert_eq!(json(folder, &format!("book build typed --count 5 {BUILD}"))["openings"], 5);
    assert_eq!(fs::read_to_string(folder.join("typed")).unwrap(), typed + &text[last_line..]);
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
