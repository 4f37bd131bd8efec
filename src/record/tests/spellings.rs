//! Random games, and the ways in which people and other programs write them.

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::game::testing::crowded;
use crate::game::{Colour, Outcome, Point, Random, Rule, Seat, Size, join};
use crate::record::{Format, NodeId, Numbers, Procedure, Record, export, openings_heading};

pub(super) struct Sample {
    pub record: Record,
    points: Vec<Point>,
    /// The number of stones before the choice of a colour, and the first seat's colour.
    choice: Option<(usize, Colour)>,
}

pub(super) struct File {
    pub bytes: Vec<u8>,
    /// Which of rule, size, names, result and choices it gives.
    pub holds: &'static str,
    pub numbers: Option<Numbers>,
    is_text: bool,
}

impl Sample {
    pub(super) fn random(size: Size, random: &mut Random) -> Self {
        let rule = *Rule::ALL.choose(random).unwrap();
        let position = crowded(rule, size, random.random_range(1..60), random);
        let points: Vec<Point> = position.stones().map(|stone| stone.0).collect();
        let mut record = Record::from_position(&position);
        let results = [Colour::Black, Colour::White].map(|colour| Some(Outcome::Win(colour)));
        record.result =
            *[None, Some(Outcome::Draw), results[0], results[1]].choose(random).unwrap();
        for colour in Colour::BOTH {
            record.set_name(colour, *["Ann", "Bo Åberg", "李明", "x-1"].choose(random).unwrap());
        }
        let stones = *[3, 5, usize::MAX].choose(random).unwrap();
        let choice =
            (stones <= points.len()).then(|| (stones, *Colour::BOTH.choose(random).unwrap()));
        if let Some((stones, first)) = choice {
            record.set_procedure(&Procedure::swap("swap2", &points[..stones], Some(first)));
        }
        Self { record, points, choice }
    }

    /// The game with variations, and comments that look like syntax.
    pub(super) fn annotated(mut self, random: &mut Random) -> Record {
        let pieces = ["]", "\\", "[", "(;", ")", "é", "棋", "3,4", "-1", "a\nb", "x y", ":"];
        let free = self.record.position().unwrap().legal_points().next().unwrap();
        let nodes: Vec<NodeId> = self.record.main_line().collect();
        for &node in &nodes[..nodes.len() - 1] {
            if random.random_bool(0.1) {
                let variation = self.record.add_move(node, free);
                let text: String = pieces.choose_multiple(random, 3).copied().collect();
                self.record.add_comment(variation, &text);
            }
        }
        self.record
    }

    fn each(&self, separator: &str, write: impl Fn(usize, Point) -> String) -> String {
        join(self.points.iter().enumerate().map(|(index, &point)| write(index, point)), separator)
    }

    /// The word for Black's win, White's, a draw or no result.
    fn result(&self, words: [&'static str; 4]) -> &'static str {
        match self.record.result {
            Some(Outcome::Win(colour)) => words[colour.index()],
            Some(Outcome::Draw) => words[2],
            None => words[3],
        }
    }

    /// As PlayOK writes it: by seats, with an empty turn wherever the other must act.
    fn playok(&self) -> String {
        let (stones, first) = self.choice.unwrap_or((0, Colour::Black));
        let mut turns: Vec<String> = self.points[..stones].iter().map(Point::to_string).collect();
        let mut take_turn = |seat: Seat, word: String| {
            turns.extend((turns.len() % 2 != seat.index()).then(|| "--".to_owned()));
            turns.push(word);
        };
        match stones {
            3 => take_turn(Seat::Second, (!first).to_string()),
            5 => take_turn(Seat::First, first.to_string()),
            _ => {}
        }
        for (index, point) in self.points.iter().enumerate().skip(stones) {
            let seat = if index % 2 == first.index() { Seat::First } else { Seat::Second };
            take_turn(seat, point.to_string());
        }
        let pairs = (1..).zip(turns.chunks(2)).map(|(n, pair)| format!("{n}. {}", pair.join(" ")));
        let mut words = ["1-0", "0-1", "1/2-1/2", "*"];
        words.swap(0, first.index());
        let (names, result) =
            ([first, !first].map(|own| self.record.name(own)), self.result(words));
        format!(
            "[Black \"{}\"]\n[White \"{}\"]\n[Result \"{result}\"]\n[GameType \"61,15\"]\n\n{} {result}\n",
            names[0],
            names[1],
            join(pairs, "\n")
        )
    }

    fn typed(&self) -> Vec<(String, &'static str)> {
        let plain = |separator| join(&self.points, separator);
        let numbered = |mark: &str, inside: &str| {
            let pairs = (1..).zip(self.points.chunks(2));
            join(pairs.map(|(n, pair)| format!("{n}{mark}{}", join(pair, inside))), " ")
        };
        let labelled =
            self.each(", ", |index, at| format!("{} {at}", Colour::BOTH[index % 2].title()));
        let mut texts =
            Vec::from(["", " ", "-", ", ", ";", "\n", " → "].map(|mark| (plain(mark), "")));
        texts.extend([
            (self.each(" ", |index, at| format!("{}:{at}", index + 1)).to_uppercase(), ""),
            (self.each(" ", |_, at| format!("({},{})", &at.to_string()[..1], at.y() + 1)), ""),
            (
                format!("{} {}", numbered(") ", " "), self.result(["1:0", "0:1", "½-½", ""])),
                "result",
            ),
            (
                format!("{} {}", numbered(". ", ","), self.result(["1-0", "0-1", "1/2-1/2", "*"])),
                "result",
            ),
            (
                format!("{labelled}. {}", self.result(["Black wins", "Black resigns", "Draw", ""])),
                "result",
            ),
        ]);
        texts
    }

    fn foreign(&self) -> Vec<(String, &'static str)> {
        let (rule, moves) = (self.record.rule, join(&self.points, ""));
        let [black, white] = Colour::BOTH.map(|colour| self.record.name(colour));
        let c5 = self.each(";", |index, at| {
            format!("{}({},{})", ["B", "W"][index % 2], char::from(b'A' + at.x()), at.y() + 1)
        });
        let c5_result = self.result(["先手胜", "后手胜", "平局", ""]);
        let bdt = self.each("", |_, at| format!("{:X}{:X}", at.x() + 1, at.y() + 1));
        let rec = self.each("\n", |index, at| format!("{},{},{index}", at.x(), 14 - at.y()));
        let by_seats = "size names result choices";
        vec![
            (self.playok(), by_seats),
            (
                format!("https://www.playok.com/p/?g=gm.{}", STANDARD.encode(self.playok())),
                by_seats,
            ),
            (format!("playok.com/p/?g=gm.{}", URL_SAFE_NO_PAD.encode(self.playok())), by_seats),
            (format!("playok.com/p/?g=gm+{moves}#1"), ""),
            (format!("https://www.gomocalc.com/#/{moves}"), ""),
            (format!("http://127.0.0.1:80/#v=1&rule={rule}&size=15x15&moves={moves}"), "rule size"),
            (
                format!("{}\n{moves} # level\n", openings_heading(rule, Size::default())),
                "rule size",
            ),
            (format!("{{[C5][{black}][{white}][{c5_result}][][];{c5}}}"), "names result"),
            (
                format!("Cup=[{black},{white},{},{bdt},,,]\n", self.result(["+", "-", "=", ""])),
                "names result",
            ),
            (format!("{black}\n{white}\n{rec}\n"), "names"),
        ]
    }
}

/// One game on 15×15 in every format and spelling.
pub(super) fn files(sample: &Sample) -> Vec<File> {
    let text = |(text, holds): (String, _)| File {
        bytes: text.into(),
        holds,
        numbers: None,
        is_text: true,
    };
    let written = |format, holds| {
        let written = export(&sample.record, format).unwrap();
        let has_result = !written.losses.contains(&"the result");
        (
            written.text,
            if format == Format::Psq && has_result { "size names result" } else { holds },
        )
    };
    let ours = [
        written(Format::Sgf, "rule size names result choices"),
        written(Format::Psq, "size names"),
        written(Format::Sav, "size"),
        written(Format::Text, ""),
    ];
    let mut files: Vec<File> =
        sample.typed().into_iter().chain(sample.foreign()).chain(ours).map(text).collect();
    for (numbers, origin) in [(Numbers::Offsets, 7), (Numbers::Points, 0)] {
        let pair =
            |_, at: Point| format!("{},{}", i32::from(at.x()) - origin, i32::from(at.y()) - origin);
        files.push(File { numbers: Some(numbers), ..text((sample.each(", ", pair), "")) });
    }
    let points = &sample.points;
    let mut pos = vec![points.len() as u8];
    pos.extend(points.iter().map(|point| 15 * point.x() + 14 - point.y()));
    let mut library = b"\xffRenLib\xff\x03\x04\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff".to_vec();
    library.extend(points.iter().flat_map(|at| [16 * (14 - at.y()) + at.x() + 1, 8, b'c', 0]));
    files.extend([pos, library].map(|bytes| File {
        bytes,
        holds: "",
        numbers: None,
        is_text: false,
    }));
    files
}

/// The file as it is, and as editors on other systems save it.
pub(super) fn encodings(file: &File) -> Vec<Vec<u8>> {
    let mut all = vec![file.bytes.clone()];
    if file.is_text {
        let text = String::from_utf8_lossy(&file.bytes);
        let windows = format!("\u{feff}\r\n{}", text.replace("\r\n", "\n").replace('\n', " \r\n"));
        all.push(windows.encode_utf16().flat_map(u16::to_le_bytes).collect());
        all.extend([windows.into_bytes(), text.replace('\n', "\r").into_bytes()]);
    }
    all
}
