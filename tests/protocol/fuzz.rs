//! Random conversations, and random bytes.

use std::collections::HashSet;

use fivefold::Point;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::manager::{Manager, QUIET, is_chatter, listing, points};

/// A conversation, with the points that must be occupied if the engine has followed it.
struct Talk {
    manager: Manager,
    random: Pcg64Mcg,
    side: u8,
    stones: Vec<Point>,
    answers: usize,
}

impl Talk {
    fn step(&mut self) {
        match self.random.random_range(0..40) {
            0 => self.start(),
            1..=3 => self.board(),
            4..=6 => self.take_back(),
            7..=9 => self.setting(),
            10 => self.request("BEGIN", self.stones.is_empty().then(Vec::new)),
            11 => self.swap2(),
            12..=15 => {
                let studies = ["yxnbest 3", "yxsearchdefend", "yxbalanceone -99", "yxbalancetwo 0"];
                let study = self.pick(&studies);
                self.request(study, Some(self.stones.clone()));
            }
            _ => self.turn(),
        }
    }

    fn start(&mut self) {
        let side = self.random.random_range(4..9);
        assert_eq!(self.manager.ask(&format!("START {side}")) == "OK", side > 4);
        if side > 4 {
            (self.side, self.stones) = (side, Vec::new());
        }
    }

    fn turn(&mut self) {
        let point = self.any_point();
        let after = [&self.stones[..], &[point]].concat();
        self.request(&format!("TURN {}", wire(point)), self.is_free(point).then_some(after));
    }

    fn board(&mut self) {
        let count = self.random.random_range(0..=usize::from(self.side).pow(2));
        let stones = self.distinct_points(count);
        let lines: Vec<String> =
            stones.iter().map(|&stone| wire(stone) + self.pick(&[",1", ",2"])).collect();
        self.request(&format!("BOARD\n{}\nDONE", lines.join("\n")), Some(stones));
    }

    fn swap2(&mut self) {
        let count = self.pick(&[0, 2, 3, 3, 5]);
        let stones = self.distinct_points(count);
        let lines: Vec<String> = stones.iter().copied().map(wire).collect();
        let request = format!("SWAP2BOARD\n{}\nDONE", lines.join("\n"));
        self.request(&request, (count != 2).then_some(stones));
    }

    fn take_back(&mut self) {
        let point = self.any_point();
        let reply = self.manager.ask(&format!("TAKEBACK {}", wire(point)));
        assert_eq!(reply == "OK", self.stones.contains(&point), "{reply}");
        self.stones.retain(|&stone| stone != point);
    }

    fn setting(&mut self) {
        let settings = [
            format!("INFO rule {}", self.pick(&[0, 1, 4, 4, 8, 9])),
            format!("INFO strength {}", self.pick(&[0, 30, 100])),
            format!("INFO show_detail {}", self.pick(&[0, 3])),
            format!("yxblock\n{}\ndone", wire(self.any_point())),
            "yxblockreset\nyxstop\nyxhashclear".to_owned(),
        ];
        self.manager.tell(settings.choose(&mut self.random).unwrap());
    }

    /// `position` holds the stones that it asks about, or nothing if it must be refused.
    fn request(&mut self, request: &str, position: Option<Vec<Point>>) {
        let reply = self.manager.ask(request);
        let Some(position) = position else {
            return assert!(reply.starts_with("ERROR"), "{request} gave {reply}");
        };
        let reply = if reply == "-1,-1" { self.manager.chatter.concat() } else { reply };
        if reply.starts_with("ERROR") || reply.starts_with("MESSAGE") {
            let is_at_end = reply.contains("game is over") || reply.contains("ending the game");
            return assert!(is_at_end && position.len() >= 4, "{request} gave {reply}");
        }
        assert!(self.manager.chatter.last().unwrap().starts_with("MESSAGE depth "));
        self.stones = position;
        for point in if reply == "SWAP" { Vec::new() } else { points(&reply) } {
            assert!(self.is_free(point), "{request} gave {reply}");
            self.stones.push(point);
        }
        self.answers += 1;
    }

    fn is_free(&self, point: Point) -> bool {
        point.x().max(point.y()) < self.side && !self.stones.contains(&point)
    }

    /// It may lie just off the board.
    fn any_point(&mut self) -> Point {
        Point::new(self.random.random_range(0..=self.side), self.random.random_range(0..self.side))
    }

    fn distinct_points(&mut self, count: usize) -> Vec<Point> {
        let side = self.side;
        let mut all: Vec<Point> =
            (0..side * side).map(|n| Point::new(n % side, n / side)).collect();
        all.shuffle(&mut self.random);
        all[..count].to_vec()
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        *choices.choose(&mut self.random).unwrap()
    }
}

fn wire(point: Point) -> String {
    format!("{},{}", point.x(), point.y())
}

#[test]
fn every_request_gets_one_answer_on_free_points() {
    for (seed, greeting) in (0..).zip(["", "yxshowinfo"]) {
        let mut manager = Manager::launch(&[]);
        manager.ask(&format!("{greeting}\nINFO max_node 100\nSTART 7"));
        let random = Pcg64Mcg::seed_from_u64(seed);
        let mut talk = Talk { manager, random, side: 7, stones: Vec::new(), answers: 0 };
        (0..2000).for_each(|_| talk.step());
        assert!(talk.answers > 300, "{}", talk.answers);
        assert_eq!(talk.manager.hang_up(), [""; 0]);
    }
}

const PIECES: &str = "START 6|RECTSTART 9,5|RESTART|BEGIN|TURN 2,2|TURN 3,|TURN |PLAY 1,|TAKEBACK 2,2|\
    BOARD|SWAP2BOARD|DONE|DONE|DONE|1,1,1|2,1,2|0,3|-1,-1,1|4,4,3|1|4|,| |\"|\\|\r|\u{feff}|é|\
    99999999999999999999|INFO rule |INFO rule 4|INFO opening pro|INFO opening swap|INFO strength |\
    INFO pondering 1|INFO show_detail 3|STOP|yxshowinfo|yxboard|yxnbest |yxsearchdefend|yxblock|\
    yxbalancetwo|yxshowforbid|yxswap2step1|yxswap2step2|yxswap2step3|yxedittextdatabase |yxhashload";

fn noise(random: &mut Pcg64Mcg) -> Vec<u8> {
    let pieces: Vec<&str> = PIECES.split('|').collect();
    let mut bytes = Vec::new();
    for _ in 0..3000 {
        bytes.extend(pieces.choose(random).unwrap().bytes());
        match random.random_range(0..10) {
            0 => bytes.push(random.random()),
            1..=2 => {}
            _ => bytes.push(b'\n'),
        }
    }
    bytes
}

#[test]
fn noise_gets_well_formed_replies_and_a_clean_exit() {
    let mut kinds = HashSet::new();
    for seed in 0..8 {
        let mut manager = Manager::launch(&[]);
        manager.send("INFO max_node 100");
        manager.send(noise(&mut Pcg64Mcg::seed_from_u64(seed)));
        for line in manager.hang_up() {
            assert!(line == line.trim() && !line.contains(char::is_control), "{line:?}");
            let words = ["OK", "SWAP", "ERROR ", "UNKNOWN ", "FORBID ", "-1,-1"];
            let kind = words.into_iter().find(|word| line.starts_with(word));
            assert!(kind.is_some() || is_chatter(&line) || points(&line).len() <= 3);
            kinds.extend(kind);
        }
    }
    assert!(kinds.len() >= 4, "{kinds:?}");
}

#[test]
fn no_value_of_a_setting_costs_the_move() {
    let keys = "timeout_turn timeout_match time_left time_increment max_node max_depth hash_size \
                max_memory thread_num strength seed pondering show_detail";
    let requests = [listing("BOARD", QUIET), "SWAP2BOARD\nDONE".into(), "yxbalanceone 0".into()];
    for value in [i64::MIN, -1, 0, 1, i64::from(i32::MAX), i64::MAX] {
        let mut manager = Manager::started(1);
        for (key, request) in keys.split(' ').zip(requests.iter().cycle()) {
            let reply = manager.ask(&format!("INFO {key} {value}\n{request}\nSTOP"));
            assert!(!points(&reply).is_empty());
        }
    }
}
