//! What a stone on an empty cell would make along one line.

use super::half::{Half, Sight};
use super::square::REACH;
use crate::game::{Colour, Rule};

/// The row that a stone would make on one line. A row is open if one more stone makes the next
/// longer open row; a four is open if no single enemy stone stops it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Class {
    /// No five can ever pass through the cell.
    Dead,
    /// For Black in renju: an overline, or two fours on the one line.
    Foul,
    One,
    OpenOne,
    Two,
    /// Open twos are graded by the cells that promote them: up to two, three, or more.
    OpenTwo,
    WideTwo,
    WidestTwo,
    Three,
    OpenThree,
    /// An open three with more than one way to an open four.
    WideThree,
    Four,
    OpenFour,
    Five,
}

impl Class {
    pub(crate) const COUNT: usize = 16;

    pub(super) fn from_nibble(nibble: u32) -> Self {
        use Class::{
            Dead, Five, Foul, Four, One, OpenFour, OpenOne, OpenThree, OpenTwo, Three, Two,
            WideThree, WideTwo, WidestTwo,
        };
        const ALL: [Class; Class::COUNT] = [
            Dead, Foul, One, OpenOne, Two, OpenTwo, WideTwo, WidestTwo, Three, OpenThree,
            WideThree, Four, OpenFour, Five, Dead, Dead,
        ];
        ALL[nibble as usize % Self::COUNT]
    }

    pub(crate) fn is_open_three(self) -> bool {
        matches!(self, Self::OpenThree | Self::WideThree)
    }

    fn is_open_two(self) -> bool {
        matches!(self, Self::OpenTwo | Self::WideTwo | Self::WidestTwo)
    }
}

/// Eleven cells as one colour sees them, one bit each. The cell in question is the middle one.
#[derive(Clone, Copy)]
struct Line {
    own: u16,
    empty: u16,
    enemy: u16,
}

const MIDDLE: u16 = 1 << REACH;

/// Works out the classes of one colour under one rule.
pub(super) struct Classifier {
    rule: Rule,
    colour: Colour,
    known: Vec<Option<Class>>,
}

impl Classifier {
    pub(super) fn new(rule: Rule, colour: Colour) -> Self {
        Self { rule, colour, known: vec![None; 1 << 14] }
    }

    pub(super) fn classify(&mut self, before: Half, after: Half) -> Class {
        let bits = |sight| {
            u16::from(before.mask(sight).reverse_bits() >> (8 - REACH))
                | u16::from(after.mask(sight)) << (REACH + 1)
        };
        self.class_of(Line {
            own: bits(Sight::Stone(self.colour)) | MIDDLE,
            empty: bits(Sight::Empty),
            enemy: bits(Sight::Stone(!self.colour)),
        })
    }

    fn class_of(&mut self, line: Line) -> Class {
        let key = line.key();
        self.known[key].unwrap_or_else(|| {
            let class = self.work_out(line);
            self.known[key] = Some(class);
            class
        })
    }

    fn work_out(&mut self, line: Line) -> Class {
        let has_six = (0..=REACH).any(|start| line.own >> start & 0x3f == 0x3f);
        if has_six && self.rule.has_fouls(self.colour) {
            return Class::Foul;
        }
        match self.spans(line).map(|span| (span & line.own).count_ones()).max() {
            None => Class::Dead,
            Some(5) => Class::Five,
            Some(4) => self.kind_of_four(line),
            Some(3) => match self.promotions(line, |class| class == Class::OpenFour) {
                0 => Class::Three,
                1 => Class::OpenThree,
                _ => Class::WideThree,
            },
            Some(2) => match self.promotions(line, Class::is_open_three) {
                0 => Class::Two,
                1 | 2 => Class::OpenTwo,
                3 => Class::WideTwo,
                _ => Class::WidestTwo,
            },
            _ if self.promotions(line, Class::is_open_two) > 0 => Class::OpenOne,
            _ => Class::One,
        }
    }

    fn kind_of_four(&self, line: Line) -> Class {
        let blocked = |cell| Line { empty: line.empty ^ cell, enemy: line.enemy | cell, ..line };
        if cells(line.empty).any(|cell| self.completions(blocked(cell)) == 0) {
            return Class::Four;
        }
        let completions = self.completions(line);
        let is_straight = completions & completions >> REACH != 0;
        if is_straight || !self.rule.has_fouls(self.colour) { Class::OpenFour } else { Class::Foul }
    }

    /// The number of empty cells on which a second stone makes a class that is `wanted`.
    fn promotions(&mut self, line: Line, wanted: impl Fn(Class) -> bool) -> usize {
        let useful = self.spans(line).fold(0, |all, span| all | span) & line.empty;
        let filled = |cell| Line { own: line.own | cell, empty: line.empty ^ cell, ..line };
        cells(useful).filter(|&cell| wanted(self.class_of(filled(cell)))).count()
    }

    /// The empty cells that would complete a five through the middle.
    fn completions(&self, line: Line) -> u16 {
        let gaps = self.spans(line).map(|span| span & line.empty);
        gaps.filter(|gaps| gaps.is_power_of_two()).fold(0, |all, gap| all | gap)
    }

    /// The runs of five cells through the middle that would win once they were filled.
    fn spans(&self, line: Line) -> impl Iterator<Item = u16> + use<> {
        let (exact, caro) = (!self.rule.overline_wins(self.colour), self.rule.is_caro());
        (1..=REACH).map(|start| 0x1f_u16 << start).filter(move |&span| {
            let neighbours = (span << 1 | span >> 1) & !span;
            let is_free = span & (line.own | line.empty) == span;
            let runs_over = exact && neighbours & line.own != 0;
            let is_closed = caro && neighbours & line.enemy == neighbours;
            is_free && !runs_over && !is_closed
        })
    }
}

impl Line {
    /// Seven bits a side: its own stones up to the first obstacle, a marker, and the obstacle's kind.
    fn key(self) -> usize {
        let side = |bits: fn(u16) -> u16| {
            let room = bits(self.own | self.empty).trailing_ones();
            let own = bits(self.own) & ((1 << room) - 1);
            usize::from(own | 1 << room | (bits(self.enemy) >> room & 1) << 6)
        };
        side(|bits| bits >> (REACH + 1)) << 7
            | side(|bits| bits.reverse_bits() >> (16 - REACH) & 0x1f)
    }
}

fn cells(mask: u16) -> impl Iterator<Item = u16> {
    (0..=2 * REACH).map(|n| 1 << n).filter(move |cell| mask & cell != 0)
}
