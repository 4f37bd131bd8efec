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

    pub(super) fn of(mut classes: [Class; 4], has_fouls: bool) -> Self {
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
