//! Games that go as they should.

use serde_json::json;

use crate::site::{CALM, STRONG, Site, WEAK, score};

#[test]
fn each_opening_is_played_from_both_sides_and_saved() {
    let site = Site::new();
    let line = format!("match {STRONG} {WEAK} {CALM} --name a,b --openings book -j 3 --out run");
    let result = site.json(&line);
    assert_eq!(score(&result), [6, 0, 0]);
    assert_eq!(result["pairs"], json!([0, 0, 0, 0, 3]));
    assert_eq!(result["engines"][0]["moves"], 30);
    for (index, game) in site.games("run").iter().enumerate() {
        assert!(
            game["moves"].as_str().unwrap().starts_with(["h8i9", "h8i10g11", "k10"][index / 2])
        );
        let sgf = site.read(&format!("run/games/00000{}.sgf", index + 1));
        let marks = [["PB[a]", "PW[b]", "RE[B+"], ["PB[b]", "PW[a]", "RE[W+"]][index % 2];
        assert!(marks.iter().all(|mark| sgf.contains(mark)), "{sgf}");
    }
    assert!(site.text("report run").contains("a against b: +6 -0 =0, Elo +417"));
}

#[test]
fn all_four_endings_of_swap2_credit_the_right_engine() {
    // The strong engine opens the only game, and wins it with either colour.
    for (choice, last, black, chooser, key) in [
        ("black", "white", 1, 1, "black"),
        ("white", "white", 0, 1, "white"),
        ("two", "black", 0, 0, "black-after-two"),
        ("two", "white", 1, 0, "white-after-two"),
    ] {
        let site = Site::new();
        let opener = format!("--engine 'sh mock.sh last={last}'");
        let other = format!("--engine 'sh mock.sh row=2 step=2 choice={choice}'");
        let result = site.json(&format!("match {opener} {other} {CALM} --games 1 --out run"));
        assert_eq!(score(&result), [1, 0, 0]);
        let expected = [[1, 0, 0], [0, 1, 0]][chooser];
        assert_eq!(score(&result["engines"][chooser]["choices"][key]), expected);
        let game = &site.games("run")[0];
        assert_eq!((&game["black"], &game["ending"]), (&json!(black), &json!("five")));
        assert!(site.read("run/games/000001.sgf").contains(["RE[B+", "RE[W+"][black]));
    }
}

#[test]
fn engines_with_quirks_play_the_same_games() {
    let site = Site::new();
    let play = |name: &str, settings: &str| {
        let engine = format!("--engine 'sh mock.sh {settings}'");
        site.json(&format!("match {engine} {WEAK} {CALM} --games 2 --out {name}"));
        site.games(name)
    };
    let plain = play("plain", "");
    assert!(plain.iter().all(|game| game["ending"] == "five"));
    for quirk in ["fields", "deaf", "mute", "suggests", "returns"] {
        assert_eq!(play(quirk, &format!("quirk={quirk}")), plain);
    }
    assert_eq!(play("noisy", r#""always=echo 15 . x; echo; echo 1,1 >&2""#), plain);
}

#[test]
fn each_engine_is_told_its_own_limits() {
    let site = Site::new();
    let engines = "--engine 'sh mock.sh log=one' --engine 'sh mock.sh row=2 log=two'";
    let limits = "--turn 61s,- --clock 5m --increment 2s --nodes -,20000 --depth 3 --threads 1,2";
    let more = "--memory 1MiB --info 2:strength=50 --info a=b --seed 1";
    let game = "--rule caro --size 20x16 --opening swap --games 1";
    site.json(&format!("match {engines} {limits} {more} {game}"));
    let (one, two) = (site.read("one"), site.read("two"));
    let shared = ["RECTSTART 20,16", "rule 9", "opening swap\n", "timeout_match 300000", "a b"];
    let more = ["time_increment 2000", "time_left 300000", "max_depth 3", "max_memory 1048576"];
    for line in shared.into_iter().chain(more).chain(["INFO seed "]) {
        assert!(one.contains(line) && two.contains(line), "{line}");
    }
    for line in ["timeout_turn 302000", "max_node 20000", "thread_num 2", "strength 50"] {
        assert!(!one.contains(line) && two.contains(line), "{line}");
    }
    assert!(one.contains("timeout_turn 61000"));
}

#[test]
fn a_round_robin_has_everyone_meet_everyone() {
    let site = Site::new();
    let other = "--engine 'sh mock.sh row=3 step=2'";
    let rules = "--opening none --games 2 --draw-after 10 --name a,b,c --out run";
    let result = site.json(&format!("match {WEAK} {other} {STRONG} {CALM} {rules}"));
    assert_eq!(
        [0, 1, 2].map(|at| score(&result["engines"][at])),
        [[0, 2, 2], [0, 2, 2], [4, 0, 0]]
    );
    assert_eq!(score(&result["engines"][0]["against"]["b"]), [0, 0, 2]);
    assert!(site.text("report run").contains("Faults\nc "));
}

#[test]
fn scores_end_a_game_only_when_both_engines_agree() {
    for (theirs, ending) in [("-M4", "scores"), ("2.5", "scores"), ("50.0", "five"), ("0", "five")]
    {
        let site = Site::new();
        let other = format!("--engine 'sh mock.sh row=2 step=2 score={theirs}'");
        let rules = "--opening none --games 1 --win-score 900 --win-moves 2 --out run";
        let result =
            site.json(&format!("match --engine 'sh mock.sh score=900' {other} {CALM} {rules}"));
        assert_eq!(score(&result), [1, 0, 0]);
        assert_eq!(site.games("run")[0]["ending"], ending);
    }
}

#[test]
fn an_sprt_ends_the_match_for_good() {
    let site = Site::new();
    site.write("six", "h8\nh9\nh10\nh11\nh12\nh13\n");
    for (engines, verdict) in [([STRONG, WEAK], "h1"), ([WEAK, STRONG], "h0")] {
        let engines = engines.join(" ");
        let line =
            format!("match {engines} {CALM} --openings six --sprt -100,100 -j 1 --out {verdict}");
        // Each pair moves the ratio by 200 ln(10) / 800, so the sixth takes it past ln(19).
        for _ in 0..2 {
            let result = site.json(&line);
            assert_eq!(
                (&result["sprt"]["verdict"], &result["games"]),
                (&json!(verdict), &json!(12))
            );
        }
    }
}

#[test]
fn bad_arguments_are_refused_by_name() {
    let site = Site::new();
    site.write("empty", "# nothing\n");
    site.write("twice", "h8\nh8h8\n");
    site.write("won", "h8\na1a2b1b2c1c2d1d2e1\n");
    for (arguments, cause) in [
        ("--openings empty", "no openings"),
        ("--openings twice", "line 2"),
        ("--openings won", "opening 2 is a finished game"),
        ("--openings /dev/zero", "limit of 4 MiB"),
        ("--openings book --opening swap2", "opening 1: an offer has 3 stones or 5, not 2"),
        ("--openings absent", "absent"),
        ("--turn 1s,2s,3s", "3 values for 2 engines"),
        ("--turn 0s", "1ms"),
        ("--info 3:a=b", "engine 3"),
        ("--info 'a=b\nEND'", "one line"),
        ("--games 0", "1 to 10000000 games"),
        ("--games 18446744073709551615", "1 to 10000000 games"),
        ("--sprt 5,0", "lower first"),
        ("--sprt 0,5 --engine a --engine b --engine c", "two engines"),
        ("--opening pro --size 5", "larger than 5x5"),
        ("--engine ''", "empty"),
        ("--name 'a\x1b[2J,b'", "not a name"),
    ] {
        site.refuses(&format!("match {arguments}"), cause);
    }
}

#[test]
fn fivefold_meets_itself_under_each_opening_and_a_seed_repeats_the_games() {
    let site = Site::new();
    for (opening, rule) in [("swap2", "standard"), ("swap", "caro"), ("pro", "renju")] {
        let line = format!("match --opening {opening} --rule {rule} --size 9 --nodes 100 --seed 3");
        let play = |folder: String| {
            site.json(&format!("{line} --games 2 --draw-after 20 --out {folder}"));
            site.games(&folder)
        };
        let games = play(format!("{opening}-1"));
        assert!(games.len() == 2 && games.iter().all(|game| game["fault"].is_null()));
        assert_eq!(play(format!("{opening}-2")), games);
    }
}

#[test]
fn a_repeated_pair_counts_once() {
    let site = Site::new();
    let line =
        format!("match {STRONG} {WEAK} {CALM} --opening none --sprt -100,100 --games 14 --out run");
    let result = site.json(&line);
    assert_eq!((&result["pairs"], &result["repeated_pairs"]), (&json!([0, 0, 0, 0, 1]), &json!(6)));
    assert_eq!((score(&result), &result["sprt"]["verdict"]), ([14, 0, 0], &json!("undecided")));
    assert!(site.text("report run").contains("6 of 7 pairs repeat an earlier one"));
}

#[test]
fn in_a_gauntlet_only_the_first_engine_meets_the_others() {
    let site = Site::new();
    let line = format!("match {STRONG} {WEAK} {WEAK} {CALM} --name a,b,c --games 2 --out run");
    let result = site.json(&format!("{line} --gauntlet"));
    assert_eq!(
        [0, 1, 2].map(|at| score(&result["engines"][at])),
        [[4, 0, 0], [0, 2, 0], [0, 2, 0]]
    );
    assert_eq!(result["planned"], 4);
    site.refuses(&line, "another pairing of engines");
}

#[test]
fn engines_answer_the_offers_of_a_list_under_its_own_rule() {
    let site = Site::new();
    site.write("offers", "# fivefold openings 1: freestyle 20x20\nh8i9j7\nh8i9j7t20t18\n");
    let chooser = "--engine 'sh mock.sh choice=black last=black log=heard'";
    let line =
        format!("match {chooser} {WEAK} {CALM} --openings offers --opening swap2 -j 1 --out run");
    let result = site.json(&line);
    let choices = result["engines"][0]["choices"].as_object().unwrap();
    assert_eq!(choices.keys().collect::<Vec<_>>(), ["black", "black-after-two"]);
    assert_eq!(result["engines"][1]["choices"].as_object().unwrap().len(), 2);
    assert!(site.read("run/games/000002.sgf").contains("XA[0:h8 0:i9 0:j7 2:black]"));
    assert!(site.text("report run").contains("freestyle, 20x20, swap2 from 2 set openings"));
    assert!(!site.read("heard").contains("SWAP2BOARD \nINFO"));
}

#[test]
fn a_saved_game_has_its_opening_and_each_move_its_score_depth_and_time() {
    let site = Site::new();
    let other = "--engine 'sh mock.sh row=2 step=2 choice=black score=-M4'";
    site.json(&format!(
        "match --engine 'sh mock.sh score=35' {other} {CALM} --games 1 --nodes 2M --out run"
    ));
    let sgf = site.read("run/games/000001.sgf");
    for part in [
        "XA[1:h8 1:j11 1:l8 2:black]XO[swap2]",
        "\nswap: score -M4, depth 1, ",
        "W[ao]C[score 35, depth 1, ",
    ] {
        assert!(sgf.contains(part), "{sgf}");
    }
    assert_eq!(
        sgf.matches("ms]").count(),
        sgf.matches(";B[").count() + sgf.matches(";W[").count() - 2
    );
    assert!(site.read("run/match.json").contains("\"nodes\": 2000000"));
}

#[test]
fn the_trial_can_be_lengthened() {
    let site = Site::new();
    let slow = "--engine 'sh mock.sh \"always=[ $command != BOARD ] || sleep 2\"'";
    let line = format!("match {slow} {WEAK} {CALM} --opening none --games 1 --tolerance 200ms");
    site.refuses(&format!("{line} --trial-time 100ms"), "--trial-time allows longer");
    assert_eq!(score(&site.json(&format!("{line} --trial-time 1m"))), [1, 0, 0]);
}
