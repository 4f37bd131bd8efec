//! Yixin-Board's database, and its banned lines.

use std::fs;
use std::path::Path;

use crate::manager::Manager;

/// Rows and columns, as the board sends them.
const LINE: &str = "7,7\n6,8\n8,9";
const SET_UP: &str = "yxboard\n7,7,2\n6,8,1\n8,9,2\ndone";

fn board(file: &Path) -> Manager {
    let mut manager = Manager::launch(&["--db", file.to_str().unwrap()]);
    manager.ask("yxshowinfo\ninfo usedatabase 1\ninfo rule 1\nSTART 15");
    manager
}

/// What the engine says to a command about the position after `moves`.
fn said(manager: &mut Manager, command: &str, moves: &str) -> String {
    manager.tell(&format!("{command}\n{moves}\ndone"));
    manager.chatter.join("\n").replace("MESSAGE DATABASE ", "")
}

fn best(manager: &mut Manager) -> String {
    manager.ask(&format!("{SET_UP}\nyxnbest 1"))
}

#[test]
fn no_file_is_touched_until_the_database_is_turned_on() {
    let mut manager = Manager::started(1);
    manager.ask("TURN 7,7");
    manager.tell("yxeditlabeldatabase 1,1 a\n7,7\ndone\nyxsavedatabase");
    assert_eq!(fs::read_dir(&manager.folder).unwrap().count(), 0);
    manager.ask("INFO usedatabase 1\nTURN 0,0");
    assert!(manager.folder.path().join("d").exists());
}

#[test]
fn searches_comments_and_labels_outlast_the_engine_in_every_orientation() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = board(&folder.path().join("d"));
    let reply = best(&mut first).replace(',', " ");
    first.tell(&format!("yxedittextdatabase \" 花月 \\\"a\\\\\"{LINE}\ndone"));
    said(&mut first, "yxeditlabeldatabase 1,2 A", LINE);
    first.hang_up();

    let mut second = board(&folder.path().join("d"));
    let marks = said(&mut second, "yxquerydatabaseallt", LINE);
    assert!(marks.contains(&format!("\n{reply} ")), "{marks}");
    assert!(marks.contains("\n1 2 -1 0 0 0 0 A\n"), "{marks}");
    assert!(marks.ends_with("TEXT \" 花月 \\\"a\\\\\""), "{marks}");
    assert!(said(&mut second, "yxquerydatabaseall", "8,9\n6,8\n7,7").contains("\n1 2 "));
    assert!(said(&mut second, "yxquerydatabaseall", "7,7\n8,6\n9,8").contains("\n2 1 "));
}

#[test]
fn a_typed_verdict_steers_the_search_until_it_is_deleted() {
    let folder = tempfile::tempdir().unwrap();
    let mut manager = board(&folder.path().join("d"));
    let corner = format!("{LINE}\n3,3");
    let win = format!("yxedittvddatabase 1 {} 0 0", u32::from('W'));
    assert!(said(&mut manager, &win, &corner).contains("ONE 119 "));
    assert_eq!(best(&mut manager), "3,3");
    said(&mut manager, "yxdeletedatabaseall w", LINE);
    assert_ne!(best(&mut manager), "3,3");
    assert_eq!(said(&mut manager, "yxquerydatabaseone", &corner), "ONE 0 0 0 0");

    said(&mut manager, "yxsetbestmovedatabase", &corner);
    assert_eq!(manager.ask("BOARD\n7,7,2\n6,8,1\n8,9,2\nDONE"), "3,3");
}

#[test]
fn read_only_mode_changes_nothing_and_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let mut manager = board(&folder.path().join("d"));
    manager.tell("info database_readonly 1");
    best(&mut manager);
    assert!(said(&mut manager, "yxeditlabeldatabase 1,2 A", LINE).contains("read-only"));
    assert_eq!(said(&mut manager, "yxquerydatabaseall", LINE), "REFRESH\nDONE");
}

#[test]
fn a_line_is_split_off_and_opened_without_changing_the_other_programs_file() {
    let folder = tempfile::tempdir().unwrap();
    let (mut manager, part) = (board(&folder.path().join("d")), folder.path().join("part.db"));
    said(&mut manager, "yxeditlabeldatabase 1,2 A", LINE);
    said(&mut manager, "yxeditlabeldatabase 1,2 B", "0,0");
    manager.tell(&format!("{SET_UP}\nyxdbsplit\n{}", part.display()));
    let bytes = fs::read(&part).unwrap();
    manager.tell(&format!("yxsetdatabase\n{}", part.display()));
    assert!(said(&mut manager, "yxquerydatabaseall", LINE).contains(" A\n"));
    assert!(!said(&mut manager, "yxquerydatabaseall", "0,0").contains(" B\n"));
    manager.tell(&format!("yxdbmerge\n{}", folder.path().join("d").display()));
    assert!(said(&mut manager, "yxquerydatabaseall", "0,0").contains(" B\n"));
    assert_eq!(fs::read(&part).unwrap(), bytes);
}

#[test]
fn the_engine_plays_on_when_the_file_is_damaged_or_locked() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("d");
    fs::write(&file, "no database at all").unwrap();
    let mut manager = board(&file);
    best(&mut manager);
    assert!(manager.chatter.concat().contains("damaged"));

    fs::remove_file(&file).unwrap();
    let mut manager = board(&file);
    best(&mut manager);
    let other = rusqlite::Connection::open(&file).unwrap();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    best(&mut manager);
    assert!(manager.chatter.concat().contains("locked"));
    drop(other);
    best(&mut manager);
    assert!(!manager.chatter.concat().contains("locked"));
}

#[test]
fn a_banned_line_is_avoided_at_the_root_and_below_it() {
    let mut manager = Manager::launch(&[]);
    manager.ask("yxshowinfo\ninfo rule 1\ninfo max_node 20000\nSTART 15");
    let free = best(&mut manager);
    said(&mut manager, "yxblockpath", &format!("{LINE}\n{free}"));
    assert_ne!(best(&mut manager), free);
    said(&mut manager, "yxblockpathundo", &format!("{LINE}\n{free}"));
    assert_eq!(best(&mut manager), free);

    // Black's only way to stop the four at 0,4 is banned. Black's three leaves White so few moves
    // that the four is tried whatever the policy thinks of it.
    let stones = "3,12\n0,0\n7,7\n0,1\n7,8\n0,2\n7,9";
    let set_up = "yxboard\n3,12,2\n0,0,1\n7,7,2\n0,1,1\n7,8,2\n0,2,1\n7,9,2\ndone\nyxnbest 1";
    let winning_move = |manager: &mut Manager| {
        let reply = manager.ask(set_up);
        (manager.reported("ev") == "20000").then_some(reply)
    };
    assert_eq!(winning_move(&mut manager), None);
    said(&mut manager, "yxblockpath", &format!("{stones}\n0,3\n0,4"));
    assert_eq!(winning_move(&mut manager).as_deref(), Some("0,3"));
    manager.tell("yxblockpathreset");
    assert_eq!(winning_move(&mut manager), None);
}
