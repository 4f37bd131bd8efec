//! Input that arrives during a search, and the ends of a conversation.

use std::thread;
use std::time::Duration;

use crate::manager::{FOUR, Manager, NO_LIMITS, QUIET, field, is_chatter, listing, points};

#[test]
fn each_kind_of_stop_gives_one_move_and_none_when_idle() {
    let mut manager = Manager::started(1);
    for stop in ["STOP", "yxstop", "INFO timeout_turn 0", "yxboard\ndone"] {
        manager.start_thinking();
        assert_eq!(points(&manager.ask(stop)).len(), 1);
        manager.tell(stop);
    }
}

#[test]
fn a_new_game_gets_the_old_move_first() {
    let mut manager = Manager::started(1);
    for start in ["START 15", "RESTART"] {
        manager.start_thinking();
        let replies = manager.replies(format!("{start}\nyxshowforbid\nyxstop"));
        assert_eq!(points(&replies[0]).len(), 1);
        assert_eq!(replies[1..], ["OK", "FORBID ."]);
    }
}

#[test]
fn other_input_waits_for_the_search() {
    let mut manager = Manager::started(1);
    let noise = "INFO time_left 2147483647\nyxquerydatabaseallt\n7,7\ndone\nSTART 3\nnonsense";
    let replies =
        manager.replies(format!("INFO max_node 50000\n{}\n{noise}", listing("BOARD", QUIET)));
    assert!(manager.reported("n").parse::<u64>().unwrap() >= 50_000);
    assert!(replies[1].starts_with("ERROR") && replies[2].starts_with("UNKNOWN"), "{replies:?}");
}

#[test]
fn a_stop_is_heard_behind_a_flood() {
    let mut manager = Manager::started(1);
    manager.start_thinking();
    let flood = "INFO time_left 2147483647\n".repeat(3000);
    assert_eq!(points(&manager.ask(&format!("{flood}STOP"))).len(), 1);
}

#[test]
fn a_move_comes_when_the_only_defence_is_a_foul() {
    let mut manager = Manager::started(4);
    let moves = "h8 g6 f6 g5 f7 g4 h7 g3 g2 a1";
    for (before, after) in [("", ""), (NO_LIMITS, "STOP")] {
        let reply = manager.ask(&format!("{before}\n{}\n{after}", listing("BOARD", moves)));
        let played = points(&reply)[0].to_string();
        assert!(played != "g7" && !moves.split(' ').any(|made| made == played), "{played}");
    }
}

#[test]
fn end_stops_a_search_and_withholds_its_move() {
    let mut manager = Manager::started(1);
    manager.start_thinking();
    // Without a pause it would be the end of a script.
    thread::sleep(Duration::from_millis(50));
    manager.send("END");
    assert!(manager.last_words().iter().all(|line| is_chatter(line)));
}

#[test]
fn a_script_gets_every_answer_in_full() {
    let mut manager = Manager::started(1);
    let requests = [listing("BOARD", QUIET), listing("BOARD", FOUR)].join("\n");
    manager.send(requests);
    let lines = manager.hang_up();
    let searched = lines.iter().take_while(|line| is_chatter(line)).last().unwrap();
    assert!(field(searched, "n").parse::<u64>().unwrap() >= 1000);
    assert_eq!(lines.last().unwrap(), "11,7");
}

#[test]
fn the_end_of_input_ends_a_search_without_limits() {
    let mut manager = Manager::started(1);
    manager.start_thinking();
    assert_eq!(points(manager.hang_up().last().unwrap()).len(), 1);
}

#[cfg(target_os = "linux")]
mod process {
    use super::*;

    fn status(manager: &Manager, key: &str) -> String {
        let status = std::fs::read_to_string(format!("/proc/{}/status", manager.process.id()));
        let status = status.unwrap();
        let value = status.lines().find_map(|line| line.strip_prefix(key)).unwrap();
        value.split_whitespace().next().unwrap().to_owned()
    }

    /// Waits until the searching thread is running (`R`) or asleep (`S`), several times in a row.
    fn settles_in(manager: &Manager, state: &str) -> bool {
        let look = |_| {
            thread::sleep(Duration::from_millis(5));
            status(manager, "State:") == state
        };
        (0..2000).any(|_| (0..10).all(look))
    }

    #[test]
    fn pondering_lasts_until_the_game_is_left() {
        let mut manager = Manager::started(1);
        for leave in ["START 15", "yxboard\ndone", "TAKEBACK 10,10", "STOP", "INFO pondering 0"] {
            manager.ask(&format!("INFO pondering 1\n{}", listing("BOARD", QUIET)));
            assert!(settles_in(&manager, "R"));
            manager.replies(leave);
            assert!(settles_in(&manager, "S"), "{leave}");
        }
    }

    #[test]
    fn memory_stays_within_the_limit_after_every_rule() {
        let mut manager = Manager::started(1);
        manager.tell("INFO hash_size 500000\nINFO thread_num 64\nINFO max_memory 47185920");
        for (rule, nodes) in [(0, 1), (4, 1), (8, 1), (9, 1), (1, 200_000)] {
            let board = listing("BOARD", QUIET);
            manager.ask(&format!("INFO rule {rule}\nINFO max_node {nodes}\n{board}"));
        }
        let peak_kib: u64 = status(&manager, "VmHWM:").parse().unwrap();
        assert!(peak_kib <= 45 << 10, "{peak_kib}");
    }
}
