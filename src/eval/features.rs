//! What the network is told about a board. The engine and the trainer both read it from here.

use super::model::Factors;
use crate::board::{Board, Class, EACH_LINE, Patterns, Pressure, SQUARES, Square, Tier};
use crate::game::{Colour, Rule, Size};

/// The board is cut in three both ways.
pub(crate) const REGIONS: usize = 9;
/// Whether a region is a corner (0), an edge (1) or the centre (2).
pub(crate) const REGION_KINDS: [usize; REGIONS] = [0, 1, 0, 1, 2, 1, 0, 1, 0];

/// The regions round each inner corner. They overlap, so a shape that a border cuts is whole in one.
pub(crate) const QUARTERS: [[usize; 4]; 4] =
    [[0, 1, 3, 4], [1, 2, 4, 5], [3, 4, 6, 7], [4, 5, 7, 8]];

/// The regions on the two sides of each border.
pub(crate) const BORDERS: [[usize; 2]; 12] = [
    [0, 1],
    [1, 2],
    [3, 4],
    [4, 5],
    [6, 7],
    [7, 8],
    [0, 3],
    [3, 6],
    [1, 4],
    [4, 7],
    [2, 5],
    [5, 8],
];

/// The region of each square.
pub(crate) fn regions(size: Size) -> [u8; SQUARES] {
    let third = |at: u8, side: u8| {
        let outer = (side + 1) / 3;
        u8::from(at >= outer) + u8::from(at >= side - outer)
    };
    let mut regions = [0; SQUARES];
    for point in size.points() {
        regions[Square::from(point).index()] =
            3 * third(point.y(), size.height()) + third(point.x(), size.width());
    }
    regions
}

/// Four packed lines as `mover` sees them: their places in the table of a [`View`].
#[inline]
pub(crate) fn lines(packed: u64, mover: Colour) -> [usize; 4] {
    let seen = packed ^ (2 * EACH_LINE * mover as u64);
    [0, 16, 32, 48].map(|shift| usize::from((seen >> shift) as u16))
}

/// The rows of [`super::model::BEARING`] for a move, given the latest stone and the one before.
#[inline]
pub(crate) fn bearings(square: Square, [latest, before]: [Square; 2]) -> [usize; 2] {
    [square.bearing(latest), Square::BEARINGS + square.bearing(before)]
}

/// Which strong moves each side has, as a number below 256.
pub(crate) fn threats(board: &Board) -> usize {
    let us = board.to_move();
    let held = [
        board.has(us, Tier::DoubleThree),
        board.has(us, Tier::Four),
        board.has(us, Tier::FourPlus),
        board.has(us, Tier::FourThree),
        board.has(!us, Tier::DoubleThree),
        board.has(!us, Tier::FourPlus),
        board.has(!us, Tier::FourThree),
        board.has(!us, Tier::WinningFour),
    ];
    held.into_iter().fold(0, |bits, bit| bits << 1 | usize::from(bit))
}

pub(crate) const SITUATIONS: usize = 3;

/// What the mover must answer, as a number below [`SITUATIONS`].
pub(crate) fn situation(board: &Board) -> usize {
    match board.pressure() {
        Pressure::None => 0,
        Pressure::FourThree => 1,
        Pressure::Three | Pressure::Four => 2,
    }
}

/// A rule as one side sees it. Only in renju do the two sides differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct View {
    pub rule: Rule,
    pub renju_colour: Option<Colour>,
}

impl View {
    pub(crate) fn new(rule: Rule, mover: Colour) -> Self {
        Self { rule, renju_colour: (rule == Rule::Renju).then_some(mover) }
    }

    /// For each of the [`lines`], the rows of `of` whose sum is its vector.
    pub(crate) fn factors(self, of: Factors) -> impl Iterator<Item = impl Iterator<Item = usize>> {
        let shapes = Patterns::of(self.rule).shapes();
        let mover = self.renju_colour.unwrap_or(Colour::Black);
        (0..2 * shapes.len()).map(move |line| {
            let (seen, diagonal) = (line / 2, line % 2);
            let mut halves = shapes[seen].halves.map(usize::from);
            halves.sort_unstable();
            let classes = shapes[seen ^ mover.index()].classes;
            let [own, enemy] = [mover, !mover].map(|colour| classes[colour.index()] as usize);
            let shared = [
                of.pair.row(halves[1] * (halves[1] + 1) / 2 + halves[0]),
                of.half.row(diagonal * of.half.rows / 2 + halves[0]),
                of.half.row(diagonal * of.half.rows / 2 + halves[1]),
                of.own.row(diagonal * Class::COUNT + own),
                of.enemy.row(diagonal * Class::COUNT + enemy),
                of.classes.row(own * Class::COUNT + enemy),
            ];
            let side = mover.index() * Class::COUNT;
            let renju = self
                .renju_colour
                .map(|_| [of.renju_own.row(side + own), of.renju_enemy.row(side + enemy)]);
            shared.into_iter().chain(renju.into_iter().flatten())
        })
    }
}
