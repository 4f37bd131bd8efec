//! Renju's opening procedures: `OPENING`, and Yixin-Board's Soosõrv steps.

use crate::manager::{Manager, points};

/// h8 i9 j10 i8 as Yixin-Board numbers them.
const FOUR: &str = "7,7\n6,8\n5,9\n7,8";

/// The words of each reply to a step.
fn step(manager: &mut Manager, request: &str) -> Vec<Vec<String>> {
    manager.tell(&format!("yxsoosorvstep{request}"));
    let replies = manager.chatter.iter().filter_map(|line| line.strip_prefix("MESSAGE SOOSORV "));
    replies.map(|reply| reply.split(' ').map(str::to_owned).collect()).collect()
}

fn yixin() -> Manager {
    let mut manager = Manager::launch(&[]);
    manager.ask("yxshowinfo\nSTART 15\nINFO rule 2\nINFO max_node 20000");
    manager
}

#[test]
fn opening_gives_whole_turns_and_turn_goes_on_from_them() {
    for opening in ["swap1", "rif", "yamaguchi", "soosorv-8", "taraguchi-10"] {
        let mut manager = Manager::launch(&[]);
        let mut line = "OPENING".to_owned();
        manager.ask(&format!("START 15\nINFO opening {opening}"));
        for _ in 0..12 {
            line += manager.ask(&line).strip_prefix("OPENING").expect(&line);
        }
        assert!(line.contains(" BLACK") || line.contains(" WHITE"), "{line}");
        let last = line.rsplit(' ').next().unwrap();
        assert_eq!(manager.ask(&format!("TURN {last}")), format!("ERROR {last} is occupied"));
        assert_eq!(points(&manager.ask("TURN 0,0")).len(), 1);
    }
}

#[test]
fn opening_names_the_word_that_breaks_the_procedure() {
    let mut manager = Manager::started(4);
    assert_eq!(manager.ask("OPENING"), "ERROR OPENING needs a procedure from INFO opening");
    manager.tell("INFO opening rif");
    for (words, cause) in [
        ("7,7 9,9", "word 2: the second stone touches the first"),
        ("7,7 7,8 7,6 7,5", "word 4: take Black or White now"),
        ("7,7 7,8 7,6 white 7,5 6,7 8,6", "word 7: by symmetry"),
        ("7,7 soon", "\"soon\" is not a point"),
    ] {
        let reply = manager.ask(&format!("OPENING {words}"));
        assert!(reply.starts_with(&format!("ERROR OPENING: {cause}")), "{reply}");
    }
}

#[test]
fn each_soosorv_step_is_answered() {
    let mut manager = yixin();
    let opening = step(&mut manager, "1");
    assert_eq!(
        (opening.len(), &opening[0].join(" ")[..], &opening[2][0][..]),
        (3, "MOVE1 7 7", "MOVE3")
    );
    assert_eq!(step(&mut manager, "2\n7,7\n6,8\n5,9\ndone")[0][0], "SWAP1");
    let fourth = &step(&mut manager, "3\n7,7\n6,8\n5,9\ndone")[0];
    assert!(fourth[0] == "MOVE4" && (1..=8).contains(&fourth[3].parse().unwrap()), "{fourth:?}");
    // After h8 i9 j10 g10, Black's best fifth move is clearly good and the eighth clearly bad.
    for (count, swaps) in [(1, "NO"), (8, "YES")] {
        let request = format!("4 {count}\n7,7\n6,8\n5,9\n5,6\ndone");
        assert_eq!(step(&mut manager, &request), [["SWAP2", swaps]]);
    }
    let offers = step(&mut manager, &format!("5 3\n{FOUR}\ndone"));
    assert_eq!((offers.len(), &offers[0][1][..], &offers[4][1][..]), (5, "REFRESH", "DONE"));
    let refusal = manager.ask(&format!("yxsoosorvstep5 9\n{FOUR}\ndone"));
    assert!(refusal.starts_with("ERROR this opening does not allow"), "{refusal}");
}

#[test]
fn the_board_that_follows_the_offers_does_not_cut_the_choice_short() {
    let mut manager = yixin();
    // g8 and i7 are one move, which the board does not check.
    let offers = "yxsoosorvstep6\n7,7\n6,7\n8,7\n9,7\n7,6\n0,0\n8,8\ndone";
    assert_eq!(manager.ask(&format!("{offers}\nstart 15\nyxboard\ndone")), "OK");
    assert_eq!(manager.chatter.pop().unwrap(), "MESSAGE SOOSORV MOVE5C 0 0");
    assert!(manager.reported("n").parse::<u64>().unwrap() > 15_000);
}
