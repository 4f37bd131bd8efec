//! Random starts, anywhere on the board.

use rand::Rng;

use crate::game::{Point, Position, Random, Rule, Size};
use crate::opening::random_stones;

/// An unfinished game of `stones` random stones: round the centre in a third of the cases, as
/// people play, and otherwise anywhere, as Swap2 offers are.
pub(super) fn random_start(rule: Rule, size: Size, stones: usize, random: &mut Random) -> Position {
    loop {
        let mut position = Position::new(rule, size);
        let central = random.random_ratio(1, 3).then(|| near_centre(size, random));
        let mut extend = || {
            central.into_iter().try_for_each(|point| position.play(point))?;
            let rest =
                random_stones(&position, stones.saturating_sub(position.moves().len()), random);
            rest.into_iter().try_for_each(|point| position.play(point))
        };
        if extend().is_ok() && position.outcome().is_none() {
            return position;
        }
    }
}

fn near_centre(size: Size, random: &mut Random) -> Point {
    let [dx, dy] = [(); 2].map(|()| random.random_range(-2..=2));
    size.offset(size.centre(), dx, dy).unwrap_or(size.centre())
}
