//! The board that is searched: line patterns, threat tiers and a hash, all kept up by make and undo.

mod bitboard;
mod cell;
mod class;
mod forced;
mod foul;
mod half;
mod patterns;
mod square;
#[cfg(test)]
mod tests;
mod tier;
mod zobrist;

pub(crate) use bitboard::Bitboard;
pub(crate) use cell::{Cell, EACH_LINE};
pub(crate) use class::Class;
pub(crate) use forced::{Pressure, Win};
pub(crate) use patterns::{PLAIN_HALVES, Patterns, boxed};
pub(crate) use square::{SQUARES, Square};
pub(crate) use tier::Tier;

use crate::game::{Colour, Position, Rule, Size};

/// More stones than any board holds.
pub(crate) const MAX_STONES: usize = 512;
/// Two cells on a line change each other at most once, and a cell has 40 such neighbours.
const JOURNAL: usize = (MAX_STONES * 40 / 2).next_power_of_two();

/// One empty cell that a stone changed.
#[derive(Clone, Copy, Default)]
pub(crate) struct Change {
    pub before: Cell,
    /// The axis on which it changed, and its new line there.
    pub axis: u16,
    pub line: u16,
}

/// The state after a number of stones.
#[derive(Clone, Copy, Default)]
struct Ply {
    last: Square,
    key: u64,
    /// The squares near a stone, empty or not.
    near: Bitboard,
    /// How far the journal is filled.
    changes: usize,
    /// One bit for each of the last stone's changes that altered a tier, the last lowest.
    regraded: u64,
}

/// A position in the form that the search needs. Nothing in it allocates after it is made.
#[derive(Clone)]
pub(crate) struct Board {
    rule: Rule,
    size: Size,
    patterns: &'static Patterns,
    to_move: Colour,
    stones: usize,
    moves_made: u64,
    empty: Bitboard,
    black: Bitboard,
    tiers: [[Bitboard; Tier::COUNT]; 2],
    counts: [[u16; Tier::COUNT]; 2],
    cells: Box<[Cell; SQUARES]>,
    plies: Box<[Ply; MAX_STONES]>,
    changes: Box<[Change; JOURNAL]>,
}

impl Board {
    pub(crate) fn new(position: &Position) -> Self {
        let mut board = Self {
            rule: position.rule(),
            size: position.size(),
            patterns: Patterns::of(position.rule()),
            to_move: Colour::Black,
            stones: 0,
            moves_made: 0,
            empty: Bitboard::EMPTY,
            black: Bitboard::EMPTY,
            tiers: Default::default(),
            counts: Default::default(),
            cells: boxed(|_| Cell::default()),
            plies: boxed(|_| Ply::default()),
            changes: boxed(|_| Change::default()),
        };
        board.load(position);
        board
    }

    /// Sets up `position` in the memory that the board already has.
    pub(crate) fn load(&mut self, position: &Position) {
        (self.rule, self.size) = (position.rule(), position.size());
        self.patterns = Patterns::of(self.rule);
        (self.stones, self.moves_made) = (0, 0);
        (self.empty, self.black, self.tiers, self.counts) = Default::default();
        self.plies[0].key = zobrist::game(self.rule, self.size);
        for square in self.size.points().map(Square::from) {
            self.cells[square.index()] = Cell::bare(self.patterns, self.size, square);
            self.toggle_empty(square, 1);
        }
        for (point, colour) in position.stones() {
            self.place(point.into(), colour);
        }
        self.to_move = position.to_move();
    }

    pub(crate) fn rule(&self) -> Rule {
        self.rule
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub(crate) fn to_move(&self) -> Colour {
        self.to_move
    }

    /// The number of stones on the board.
    pub(crate) fn stones(&self) -> usize {
        self.stones
    }

    /// The latest stone and the one before it; [`Square::NONE`] where there is none.
    pub(crate) fn latest(&self) -> [Square; 2] {
        [0, 1].map(|back| self.plies[self.stones.saturating_sub(back) % MAX_STONES].last)
    }

    /// The number of calls to [`Board::make`] since the position was set up: the nodes of a search.
    pub(crate) fn moves_made(&self) -> u64 {
        self.moves_made
    }

    /// The hash of the rule, the size, the stones and the side to move.
    pub(crate) fn key(&self) -> u64 {
        self.ply().key ^ zobrist::side(self.to_move)
    }

    /// What [`Board::key`] would be after a move on `square`.
    pub(crate) fn key_after(&self, square: Square) -> u64 {
        self.ply().key ^ zobrist::stone(square, self.to_move) ^ zobrist::side(!self.to_move)
    }

    /// The hash of the first `stones` stones, whoever was to move.
    pub(crate) fn key_at(&self, stones: usize) -> u64 {
        self.plies[stones % MAX_STONES].key
    }

    /// The cell that stone `number` (from 1) covered, and the cells that it changed.
    pub(crate) fn effects(&self, number: usize) -> (&Cell, &[Change]) {
        let (before, after) = (&self.plies[number - 1], &self.plies[number]);
        (self.cell(after.last), &self.changes[before.changes..after.changes])
    }

    pub(crate) fn cell(&self, square: Square) -> &Cell {
        &self.cells[square.index()]
    }

    pub(crate) fn empty(&self) -> Bitboard {
        self.empty
    }

    pub(crate) fn is_empty(&self, square: Square) -> bool {
        self.empty.contains(square)
    }

    /// The empty squares on which `colour` would make exactly `tier`.
    pub(crate) fn squares(&self, colour: Colour, tier: Tier) -> Bitboard {
        self.tiers[colour.index()][tier as usize]
    }

    pub(crate) fn has(&self, colour: Colour, tier: Tier) -> bool {
        self.count(colour, tier) > 0
    }

    pub(crate) fn count(&self, colour: Colour, tier: Tier) -> usize {
        usize::from(self.counts[colour.index()][tier as usize])
    }

    /// Whether some line still has room for a five of `colour`.
    pub(crate) fn can_win(&self, colour: Colour) -> bool {
        self.count(colour, Tier::Dead) < self.size.area() - self.stones
    }

    /// Plays the empty `square` for the side to move.
    pub(crate) fn make(&mut self, square: Square) {
        self.place(square, self.to_move);
        self.to_move = !self.to_move;
        self.moves_made += 1;
    }

    /// Hands the turn over without a stone. A second pass takes it back.
    pub(crate) fn pass(&mut self) {
        self.to_move = !self.to_move;
    }

    /// Takes back the last move.
    pub(crate) fn undo(&mut self) {
        self.lift();
        self.to_move = !self.to_move;
    }

    fn ply(&self) -> &Ply {
        &self.plies[self.stones % MAX_STONES]
    }

    fn place(&mut self, square: Square, colour: Colour) {
        debug_assert!(self.is_empty(square));
        let Ply { key, changes: first, .. } = *self.ply();
        let journal = &mut self.changes[first..];
        let (count, regraded) = cast(self.patterns, &mut self.cells, square, colour, journal);
        let end = first + count;
        self.regrade(end, regraded, 1);
        self.toggle_empty(square, -1);
        if colour == Colour::Black {
            self.black.insert(square);
        }
        let near = self.ply().near;
        self.stones += 1;
        let ply = &mut self.plies[self.stones % MAX_STONES];
        let key = key ^ zobrist::stone(square, colour);
        *ply = Ply { last: square, key, near, changes: end, regraded };
        ply.near.surround(square);
    }

    fn lift(&mut self) {
        let Ply { last, changes: end, regraded, .. } = *self.ply();
        self.stones -= 1;
        let first = self.ply().changes;
        self.regrade(end, regraded, -1);
        for change in &self.changes[first..end] {
            self.cells[change.before.square.index()] = change.before;
        }
        self.toggle_empty(last, 1);
        self.black.remove(last);
    }

    /// Moves the cells of the `marked` changes to their new tiers (`sign` 1), or back (-1).
    fn regrade(&mut self, end: usize, mut marked: u64, sign: i16) {
        while marked != 0 {
            let before =
                &self.changes[(end - 1 - marked.trailing_zeros() as usize) % JOURNAL].before;
            let (square, old, new) = (before.square, before.tiers, self.cell(before.square).tiers);
            self.tally(square, old, -sign);
            self.tally(square, new, sign);
            marked &= marked - 1;
        }
    }

    /// Enters `square` into the sets of empty squares (`change` 1) or takes it out of them (-1).
    fn toggle_empty(&mut self, square: Square, change: i16) {
        self.empty.toggle(square);
        self.tally(square, self.cell(square).tiers, change);
    }

    fn tally(&mut self, square: Square, tiers: [Tier; 2], change: i16) {
        for (side, tier) in tiers.into_iter().enumerate() {
            self.tiers[side][tier as usize].toggle(square);
            let count = &mut self.counts[side][tier as usize];
            *count = count.wrapping_add_signed(change);
        }
    }
}

/// Shows a stone on `square` to the cells in its sight, and writes their changes to `journal`.
/// Returns their number, and [`Ply::regraded`].
///
/// As a function of its own, it lets the compiler see that no store can touch the tables. Nothing in
/// the loop branches on what it looks up, or stores to a place that depends on it.
#[inline(never)]
fn cast(
    patterns: &Patterns,
    cells: &mut [Cell; SQUARES],
    square: Square,
    colour: Colour,
    journal: &mut [Change],
) -> (usize, u64) {
    let both = |[black, white]: [Tier; 2]| u16::from_le_bytes([black as u8, white as u8]);
    let (mut count, mut regraded) = (0, 0);
    for (ray, change) in cells[square.index()].sight(patterns).zip(journal) {
        let cell = &mut cells[ray.from(square).index()];
        change.before = *cell;
        let before = both(cell.tiers);
        let (line, after) = cell.add(patterns, ray.reversed(), colour);
        (change.axis, change.line) = (ray.axis() as u16, line);
        regraded = 2 * regraded + u64::from(before != both(after));
        count += 1;
    }
    (count, regraded)
}
