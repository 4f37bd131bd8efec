//! What the network is told about a board. The engine and the trainer both read it from here.

use super::model::{CLASSES, ENEMY, HALF, OWN, PAIR, RENJU_ENEMY, RENJU_OWN};
use crate::board::{Board, Cell, Class, Patterns, Pressure, SQUARES, Square, Tier};
use crate::game::{Colour, Rule, Size};

/// The board is cut in three both ways.
pub(crate) const REGIONS: usize = 9;
/// Whether a region is a corner (0), an edge (1) or the centre (2).
pub(crate) const REGION_KINDS: [usize; REGIONS] = [0, 1, 0, 1, 2, 1, 0, 1, 0];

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

/// The line of `shape` on `axis` in the table of a [`View`], as `mover` sees it.
#[inline]
pub(crate) fn line(shape: u16, axis: usize, mover: Colour) -> usize {
    usize::from(shape ^ mover as u16) * 2 + axis / 2
}

/// The four lines of `cell`.
#[inline]
pub(crate) fn lines(cell: &Cell, mover: Colour) -> [usize; 4] {
    std::array::from_fn(|axis| line(cell.shapes[axis], axis, mover))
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

/// What the mover must answer, as a number below 3.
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

    /// For each [`line()`], the rows of the model whose sum is its vector.
    pub(crate) fn factors(self) -> impl Iterator<Item = impl Iterator<Item = usize>> {
        let shapes = Patterns::of(self.rule).shapes();
        let mover = self.renju_colour.unwrap_or(Colour::Black);
        (0..2 * shapes.len()).map(move |line| {
            let (seen, diagonal) = (line / 2, line % 2);
            let mut halves = shapes[seen].halves.map(usize::from);
            halves.sort_unstable();
            let classes = shapes[seen ^ mover.index()].classes;
            let [own, enemy] = [mover, !mover].map(|colour| classes[colour.index()] as usize);
            let shared = [
                PAIR.row(halves[1] * (halves[1] + 1) / 2 + halves[0]),
                HALF.row(diagonal * HALF.rows / 2 + halves[0]),
                HALF.row(diagonal * HALF.rows / 2 + halves[1]),
                OWN.row(diagonal * Class::COUNT + own),
                ENEMY.row(diagonal * Class::COUNT + enemy),
                CLASSES.row(own * Class::COUNT + enemy),
            ];
            let side = mover.index() * Class::COUNT;
            let renju = self
                .renju_colour
                .map(|_| [RENJU_OWN.row(side + own), RENJU_ENEMY.row(side + enemy)]);
            shared.into_iter().chain(renju.into_iter().flatten())
        })
    }
}
