//! What a stone on an empty cell would make over all four lines.

use super::class::Class;

/// The threat that a stone would make. The board keeps a set of squares for each colour and tier.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Tier {
    /// No five can ever pass through the cell.
    #[default]
    Dead,
    /// An overline or two fours, for Black in renju. Two threes need [`super::Board::is_foul`].
    Foul,
    /// Anything up to one open three.
    Quiet,
    DoubleThree,
    Four,
    /// A four that also builds an open two or a three on another line.
    FourPlus,
    FourThree,
    /// An open four, or two fours.
    WinningFour,
    Five,
}

impl Tier {
    pub(super) const COUNT: usize = Self::Five as usize + 1;

    fn of(mut classes: [Class; 4], has_fouls: bool) -> Self {
        classes.sort_unstable();
        let [.., second, best] = classes;
        match best {
            Class::Five => Self::Five,
            _ if classes.contains(&Class::Foul) => Self::Foul,
            _ if second >= Class::Four && has_fouls => Self::Foul,
            Class::OpenFour => Self::WinningFour,
            Class::Four if second == Class::Four => Self::WinningFour,
            Class::Four if second.is_open_three() => Self::FourThree,
            Class::Four if second >= Class::OpenTwo => Self::FourPlus,
            Class::Four => Self::Four,
            Class::Dead => Self::Dead,
            _ if second.is_open_three() => Self::DoubleThree,
            _ => Self::Quiet,
        }
    }
}

/// The tier of any four classes, in two steps, so that the tables fit the fastest cache.
pub(super) struct TierTable {
    /// From two classes, one in each nibble, to two ranks of three bits.
    ranks: [u8; 256],
    tiers: [Tier; 1 << 12],
}

impl TierTable {
    /// The least class of each rank. Tiers make no finer distinction.
    const RANKS: [Class; 8] = [
        Class::Dead,
        Class::Foul,
        Class::One,
        Class::OpenTwo,
        Class::OpenThree,
        Class::Four,
        Class::OpenFour,
        Class::Five,
    ];

    pub(super) fn new(has_fouls: bool) -> Self {
        let rank = |nibble: usize| {
            let class = Class::from_nibble(nibble as u32);
            Self::RANKS.partition_point(|&least| least <= class) as u8 - 1
        };
        let classes = |ranks: usize| [0, 3, 6, 9].map(|shift| Self::RANKS[ranks >> shift & 7]);
        Self {
            ranks: std::array::from_fn(|byte| rank(byte) | rank(byte >> 4) << 3),
            tiers: std::array::from_fn(|ranks| Tier::of(classes(ranks), has_fouls)),
        }
    }

    /// The tier of four classes, one in each nibble.
    #[inline]
    pub(super) fn of(&self, classes: u16) -> Tier {
        let [low, high] =
            classes.to_le_bytes().map(|byte| usize::from(self.ranks[usize::from(byte)]));
        self.tiers[(low | high << 6) % self.tiers.len()]
    }
}
