//! Yixin-Board's extensions. Here a point of move text such as `l8` is row 11, column 7.

use crate::manager::{FOUR, Manager, QUIET, field, listing, points};

fn board(rule: u8, moves: &str) -> Manager {
    let mut manager = Manager::launch(&[]);
    assert_eq!(manager.ask(&format!("yxshowinfo\nstart 15 15\nINFO rule {rule}")), "OK");
    let limits = ["MESSAGE INFO MAX_THREAD_NUM 256", "MESSAGE INFO MAX_HASH_SIZE 24"];
    assert_eq!(manager.chatter, limits);
    manager.tell(&listing("yxboard", moves));
    manager
}

fn after<'a>(manager: &'a Manager, prefix: &str) -> Vec<&'a str> {
    manager.chatter.iter().filter_map(|line| line.strip_prefix(prefix)).collect()
}

/// The search lines of the result, best first.
fn ranking(manager: &Manager) -> Vec<&str> {
    let lines = after(manager, "MESSAGE depth ").into_iter().rev();
    let ranked =
        lines.zip(1..).take_while(|(line, rank)| field(line, "multipv") == rank.to_string());
    ranked.map(|(line, _)| line).collect()
}

#[test]
fn points_are_row_and_column_and_text_follows_the_labels() {
    let mut manager = board(1, "");
    assert_eq!(manager.ask("start 20 7"), "OK");
    assert_eq!(manager.ask("board\n1,15,1\n1,16,1\n1,17,1\n1,18,1\n1,14,2\ndone"), "1,19");
    assert_eq!(manager.reported("pv"), "t6");
    assert_eq!(manager.ask("turn 7,0"), "ERROR 7,0 is off the 20x7 board");
}

#[test]
fn fouls_are_listed_in_renju_alone() {
    let mut manager = board(2, "g4 a1 g5 a3 g6 a5 g7 a7 f8 a9 i8 a11 h9 a13 h7 a15");
    assert_eq!(manager.ask("yxshowforbid"), "FORBID 07050906.");
    assert_eq!(manager.ask("INFO rule 1\nyxshowforbid"), "FORBID .");
}

#[test]
fn several_lines_end_with_the_best_which_is_played() {
    let mut manager = board(1, QUIET);
    let reply = manager.ask("INFO max_node 5000\nyxnbest 3");
    let scores: Vec<i32> =
        ranking(&manager).iter().map(|line| field(line, "ev").parse().unwrap()).collect();
    assert!(scores.len() == 3 && scores.is_sorted_by(|a, b| a >= b), "{scores:?}");
    assert_eq!(manager.ask(&format!("turn {reply}")), format!("ERROR {reply} is occupied"));
}

#[test]
fn mirror_images_are_one_line() {
    let mut manager = board(2, "h8 h9 h7 h10");
    manager.ask("yxnbest 2");
    let firsts: Vec<fivefold::Point> =
        ranking(&manager).iter().map(|line| field(line, "pv").parse().unwrap()).collect();
    assert!(firsts[0].x() != firsts[1].x() || firsts[0].y() + firsts[1].y() != 14, "{firsts:?}");
}

#[test]
fn every_defence_is_scored() {
    let mut manager = board(1, "h8 a1 i8 c2 j8");
    manager.ask("yxsearchdefend");
    let firsts: Vec<&str> = ranking(&manager).iter().map(|line| field(line, "pv")).collect();
    assert!(firsts.contains(&"h9") && firsts.contains(&"h5"), "{firsts:?}");
}

#[test]
fn show_detail_chooses_the_displays() {
    let realtime = ["BEST 11,7", "VAL 29999", "PV h4"];
    let block =
        ["PV 0", "NUMPV 1", "DEPTH 1", "EVAL +M1", "WINRATE 1.0000", "BESTLINE 11,7", "PV DONE"];
    let mut manager = board(1, "");
    for detail in 0..4 {
        manager.ask(&format!("info show_detail {detail}\n{}", listing("board", FOUR)));
        assert_eq!(after(&manager, "MESSAGE REALTIME "), realtime[..3 * (detail & 1)]);
        assert_eq!(after(&manager, "INFO "), block[..7 * (detail >> 1)]);
        assert_eq!(manager.reported("pv"), "h4");
    }
}

#[test]
fn a_lost_move_is_marked_once() {
    let mut manager = board(1, "h8 a1 i8 c2 j8 e1 h9 g2 h10");
    manager.ask("info show_detail 1\nyxsearchdefend");
    let lost = after(&manager, "MESSAGE REALTIME LOSE ");
    assert!(!lost.is_empty());
    assert_eq!(std::collections::HashSet::<_>::from_iter(&lost).len(), lost.len());
}

#[test]
fn bans_outlast_a_game_and_can_be_lifted() {
    let mut manager = board(1, "");
    let three = format!("start 15\n{}", listing("board", "h8 a1 i8 c1 j8"));
    let mut defence = |change: &str| manager.replies(format!("{change}\n{three}")).remove(1);
    assert_eq!(defence("yxblock\n6,7\n21,21\ndone"), "10,7");
    assert_eq!(defence("yxblock\n10,7\ndone\nyxblockundo\n6,7\ndone"), "6,7");
    assert_eq!(defence("yxblockreset\nyxblock\n6,7\ndone"), "10,7");
    let all: Vec<String> = (0..225).map(|n| format!("{},{}", n / 15, n % 15)).collect();
    assert_eq!(points(&defence(&format!("yxblock\n{}\ndone", all.join("\n")))).len(), 1);
}

#[test]
fn balance_stones_are_played_and_follow_the_bias() {
    let mut manager = board(1, QUIET);
    let pair = manager.ask("yxbalancetwo 0");
    assert_eq!(points(&pair).len(), 2);
    for stone in pair.split(' ') {
        assert_eq!(manager.ask(&format!("takeback {stone}")), "OK");
    }
    let [low, high] = [-400, 400].map(|bias| {
        let reply = manager.ask(&format!("{}\nyxbalanceone {bias}", listing("yxboard", QUIET)));
        assert_eq!(points(&reply).len(), 1);
        manager.reported("ev").parse::<i32>().unwrap()
    });
    assert!(low < high, "{low} {high}");
}

#[test]
fn swap2_steps_are_answered_by_messages() {
    let mut manager = board(1, QUIET);
    manager.tell("yxswap2step1");
    let offer: Vec<String> =
        after(&manager, "MESSAGE SWAP2 ").into_iter().map(Into::into).collect();
    assert_eq!(offer.len(), 3);
    for (number, line) in (1..).zip(offer) {
        let stone = line.strip_prefix(&format!("MOVE{number} ")).unwrap().replace(' ', ",");
        assert_eq!(manager.ask(&format!("takeback {stone}")), "OK");
    }
    for (stones, step, answer) in [
        ("h8 a1 i8", 2, "SWAP1 YES"),
        ("a1 h8 o15", 2, "SWAP1 NO"),
        ("a1 h8 o15 i8 a15", 3, "SWAP2 NO"),
        ("h8 a1 i8 o1 j8", 3, "SWAP2 YES"),
    ] {
        manager.tell(&format!("{}\nyxswap2step{step}", listing("yxboard", stones)));
        assert_eq!(after(&manager, "MESSAGE SWAP2 "), [answer]);
    }
    manager.ask("turn 14,14");
    assert_eq!(manager.reported("ev"), "+M3");
}

#[test]
fn a_cleared_table_repeats_the_search() {
    let mut manager = board(1, "");
    let [first, second] = [(); 2].map(|()| {
        manager.ask(&format!("yxhashclear\nINFO hash_size 0\n{}", listing("board", QUIET)));
        ["depth", "ev", "n", "pv"].map(|key| manager.reported(key).to_owned())
    });
    assert_eq!(first, second);
}

#[test]
fn database_commands_are_swallowed_with_their_payload() {
    let mut manager = board(1, FOUR);
    for command in [
        "yxquerydatabaseone\n7,7\n8,8\ndone",
        "yxeditlabeldatabase 7,7 a\n7,7\ndone",
        "yxedittextdatabase \"one \\\"\nend\n\ndone\nlast\\\\\"7,7\n8,8\ndone",
        "yxedittextdatabase \"\"done",
        "yxsetdatabase\nend",
        "yxhashload\n",
        "yxforbid add\nyxsavedatabase\ninfo usedatabase 1",
    ] {
        manager.tell(command);
        assert!(manager.chatter.is_empty());
    }
    assert_eq!(manager.ask("yxnbest 1"), "11,7");
}

#[test]
fn a_database_query_clears_the_marks() {
    let mut manager = board(1, FOUR);
    manager.tell("yxquerydatabaseallt\n7,7\n8,8\ndone");
    assert_eq!(manager.chatter, ["MESSAGE DATABASE REFRESH", "MESSAGE DATABASE DONE"]);
}

#[test]
fn a_finished_game_does_not_leave_the_board_waiting() {
    let mut manager = board(1, &format!("{FOUR} l8"));
    for request in ["yxnbest 3", "yxsearchdefend", "yxbalanceone 0", "yxbalancetwo 0", "turn 0,14"]
    {
        assert_eq!(manager.ask(request), "-1,-1");
        assert_eq!(manager.chatter, ["MESSAGE the game is over: a winning row is on the board"]);
    }
}
