//! Wins that the tiers show without search, and the moves that a threat leaves.

use super::{Bitboard, Board, Class, Square, Tier};
use crate::game::{Colour, Rule};

const FOURS: [Tier; 4] = [Tier::Four, Tier::FourPlus, Tier::FourThree, Tier::WinningFour];
/// With fewer empty points than this, renju may end in a draw because Black has only fouls left.
const ROOM_FOR_BLACK: usize = 12;

/// A forced win for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Win {
    pub first: Square,
    /// The moves of both sides, up to and including the five.
    pub plies: u16,
}

/// The most urgent threat against the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pressure {
    None,
    /// The opponent could make a four and an open three with one stone.
    FourThree,
    /// The opponent could make a winning four.
    Three,
    /// The opponent could make five.
    Four,
}

impl Board {
    pub(crate) fn pressure(&self) -> Pressure {
        let enemy = !self.to_move;
        if self.has(enemy, Tier::Five) {
            Pressure::Four
        } else if self.has(enemy, Tier::WinningFour) {
            Pressure::Three
        } else if self.has(enemy, Tier::FourThree) {
            Pressure::FourThree
        } else {
            Pressure::None
        }
    }

    /// The squares on which `colour` would make a four, fouls by two threes included.
    pub(crate) fn fours(&self, colour: Colour) -> Bitboard {
        self.union(colour, FOURS)
    }

    pub(crate) fn has_four(&self, colour: Colour) -> bool {
        FOURS.into_iter().map(|tier| self.count(colour, tier)).sum::<usize>() > 0
    }

    pub(crate) fn union<const N: usize>(&self, colour: Colour, tiers: [Tier; N]) -> Bitboard {
        tiers.into_iter().fold(Bitboard::EMPTY, |all, tier| all | self.squares(colour, tier))
    }

    /// A win in up to five plies that needs no search. `None` proves nothing.
    #[inline]
    pub(crate) fn static_win(&mut self) -> Option<Win> {
        let winners = [Tier::Five, Tier::WinningFour, Tier::FourThree, Tier::DoubleThree];
        let count: usize = winners.into_iter().map(|tier| self.count(self.to_move, tier)).sum();
        if count == 0 { None } else { self.find_static_win() }
    }

    /// Every legal move that does not lose at once to the present [`Pressure`], unless the side to
    /// move has a five; `None` if no threat is certain to win.
    pub(crate) fn forced_replies(&mut self) -> Option<Bitboard> {
        let moves = match self.pressure() {
            Pressure::Four => self.blocks(),
            Pressure::Three => self.defences()? | self.fours(self.to_move),
            Pressure::FourThree => self.preventions()? | self.fours(self.to_move),
            Pressure::None => return None,
        };
        Some(self.without_fouls(moves))
    }

    /// The forced replies, or else the legal moves near the stones.
    pub(crate) fn replies(&mut self) -> Bitboard {
        self.forced_replies().unwrap_or_else(|| {
            let near = self.without_fouls(self.ply().near & self.empty);
            if near.is_empty() { self.legal_moves() } else { near }
        })
    }

    pub(crate) fn legal_moves(&mut self) -> Bitboard {
        self.without_fouls(self.empty)
    }

    /// When [`Board::replies`] is empty: the plies until the opponent's five, or `None` for a draw
    /// because no legal move is left.
    pub(crate) fn plies_to_loss(&mut self) -> Option<u16> {
        let plies = match self.pressure() {
            // Passing would allow the five, so this loses even if only fouls are left.
            Pressure::Four => return Some(2),
            Pressure::Three => 4,
            Pressure::FourThree | Pressure::None => 6,
        };
        (!self.legal_moves().is_empty()).then_some(plies)
    }

    fn find_static_win(&mut self) -> Option<Win> {
        let us = self.to_move;
        let win = |first: Option<Square>, plies| first.map(|first| Win { first, plies });
        if self.has(us, Tier::Five) {
            return win(self.squares(us, Tier::Five).iter().next(), 1);
        }
        if self.has(!us, Tier::Five) || self.may_run_out() {
            return None;
        }
        if self.has(us, Tier::WinningFour) {
            let legal =
                self.squares(us, Tier::WinningFour).iter().find(|&at| !self.is_foul(at, us));
            if legal.is_some() {
                return win(legal, 3);
            }
        }
        // Any of Black's follow-ups may be a foul, so those wins are played out.
        if self.rule.has_fouls(us) {
            return None;
        }
        if self.has(us, Tier::FourThree) {
            let safe =
                self.squares(us, Tier::FourThree).iter().find(|&at| self.is_safe_four(at, us));
            if safe.is_some() {
                return win(safe, 5);
            }
        }
        if self.has_four(!us) {
            return None;
        }
        win(self.squares(us, Tier::DoubleThree).iter().next(), 5)
    }

    fn may_run_out(&self) -> bool {
        self.rule == Rule::Renju && self.size.area() - self.stones < ROOM_FOR_BLACK
    }

    /// The enemy stones that would stop the one closed four that `attacker` can make on `square`.
    fn answers_to_four(&self, square: Square, attacker: Colour) -> impl Iterator<Item = Square> {
        self.spoilers(square, attacker, Class::Four, Tier::Four)
    }

    /// Whether no answer to the four on `square` makes a four in return.
    fn is_safe_four(&self, square: Square, attacker: Colour) -> bool {
        self.answers_to_four(square, attacker)
            .all(|block| self.cell(block).tier(!attacker) < Tier::Four)
    }

    /// The other squares on which an enemy stone would bring `attacker`'s `square` below `tier`.
    /// Only lines that hold at least `class` are tried.
    fn spoilers(
        &self,
        square: Square,
        attacker: Colour,
        class: Class,
        tier: Tier,
    ) -> impl Iterator<Item = Square> {
        let cell = *self.cell(square);
        cell.sight_along(self.patterns, attacker, class)
            .filter(move |&ray| cell.with(self.patterns, ray, !attacker).tier(attacker) < tier)
            .map(move |ray| ray.from(square))
    }

    /// The moves after which the opponent no longer has `tier` on `square`.
    fn stops(&self, square: Square, class: Class, tier: Tier) -> Bitboard {
        self.spoilers(square, !self.to_move, class, tier).chain([square]).collect()
    }

    /// The moves that stop every five.
    fn blocks(&self) -> Bitboard {
        let fives = self.squares(!self.to_move, Tier::Five);
        if self.rule.is_caro() {
            // A five is also stopped by closing its second end.
            fives
                .iter()
                .fold(self.empty, |all, five| all & self.stops(five, Class::Five, Tier::Five))
        } else if self.count(!self.to_move, Tier::Five) == 1 {
            fives
        } else {
            Bitboard::EMPTY
        }
    }

    /// The moves that stop every winning four; `None` if no such four is certain to win.
    fn defences(&self) -> Option<Bitboard> {
        let enemy = !self.to_move;
        // One of our stones could turn such a square into a foul, or out of one.
        let is_doubtful = |at| self.rule.has_fouls(enemy) && self.has_two_apparent_threes(at);
        self.squares(enemy, Tier::WinningFour)
            .iter()
            .filter(|&at| !is_doubtful(at) && !self.may_run_out())
            .map(|at| self.stops(at, Class::Four, Tier::WinningFour))
            .reduce(|all, stops| all & stops)
    }

    /// The moves that spoil every winning four-three, or prepare a counter-four on its block;
    /// `None` if no four-three is certain to win.
    fn preventions(&self) -> Option<Bitboard> {
        let us = self.to_move;
        if self.rule.is_caro() || self.rule.has_fouls(!us) || self.may_run_out() {
            return None;
        }
        let against = |threat: Square| {
            let block = *self.cell(self.answers_to_four(threat, !us).next()?);
            if block.tier(us) >= Tier::Four {
                return None;
            }
            let counters = block
                .sight(self.patterns)
                .filter(|&ray| block.with(self.patterns, ray, us).tier(us) >= Tier::Four)
                .map(|ray| ray.from(block.square));
            Some(self.stops(threat, Class::OpenThree, Tier::FourThree) | counters.collect())
        };
        self.squares(!us, Tier::FourThree)
            .iter()
            .filter_map(against)
            .reduce(|all, moves| all & moves)
    }
}
