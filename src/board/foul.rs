//! Renju fouls. The tiers know overlines and double fours; double threes are resolved here.

use super::{Bitboard, Board, Class, Square, Tier};
use crate::game::Colour::{self, Black};

impl Board {
    /// Whether `colour` loses by playing the empty `square`.
    ///
    /// The answer depends on distant stones, so it is never kept.
    #[inline]
    pub(crate) fn is_foul(&mut self, square: Square, colour: Colour) -> bool {
        self.rule.has_fouls(colour)
            && (self.cell(square).tier(Black) == Tier::Foul
                || self.has_two_apparent_threes(square) && self.has_two_real_threes(square))
    }

    /// The squares that `colour` may not play.
    pub(crate) fn fouls(&mut self, colour: Colour) -> Bitboard {
        if !self.rule.has_fouls(colour) {
            return Bitboard::EMPTY;
        }
        let suspects = self.union(Black, [Tier::DoubleThree, Tier::FourThree, Tier::WinningFour]);
        self.squares(Black, Tier::Foul)
            | suspects.iter().filter(|&square| self.is_foul(square, Black)).collect()
    }

    /// `moves` without the fouls of the side to move.
    #[inline]
    pub(crate) fn without_fouls(&mut self, moves: Bitboard) -> Bitboard {
        if self.rule.has_fouls(self.to_move) { moves - self.fouls(Black) } else { moves }
    }

    /// Looks at the board with a stone of `colour` on the empty `square`, whoever is to move.
    pub(crate) fn with_stone<T>(
        &mut self,
        square: Square,
        colour: Colour,
        look: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.place(square, colour);
        let seen = look(self);
        self.lift();
        seen
    }

    pub(crate) fn has_two_apparent_threes(&self, square: Square) -> bool {
        let cell = self.cell(square);
        cell.tier(Black) != Tier::Five && cell.open_threes(Black) >= 2
    }

    fn has_two_real_threes(&mut self, square: Square) -> bool {
        let classes = self.cell(square).classes(Black);
        self.place(square, Black);
        let is_real = |&axis: &usize| {
            classes[axis].is_open_three()
                && [-1, 1].into_iter().any(|sign| self.grows_into_four(square, axis, sign))
        };
        let real = (0..4).filter(is_real).take(2).count();
        self.lift();
        real == 2
    }

    /// Whether Black may make a straight four at one end of the row through `stone`.
    fn grows_into_four(&mut self, stone: Square, axis: usize, sign: i32) -> bool {
        let mut end = stone;
        while self.black.contains(end) {
            end = end.along(axis, sign);
        }
        self.is_empty(end)
            && self.cell(end).class(Black, axis) == Class::OpenFour
            && self.cell(end).tier(Black) != Tier::Five
            && !self.is_foul(end, Black)
    }
}
