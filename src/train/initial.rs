//! The weights that training starts from.

use rand::Rng;

use crate::eval::model::{self, Model};
use crate::game::Random;

/// Small random weights. The rare factors start at zero.
pub(super) fn initial_model(random: &mut Random) -> Model {
    let mut weights = Model::zero();
    let ranges = [
        (model::LINE.own, -0.08..0.12),
        (model::LINE.enemy, -0.08..0.12),
        (model::REGION, -0.2..0.2),
        (model::REGION_BIAS, 0.0..0.2),
        (model::QUARTER, -0.2..0.2),
        (model::HIDDEN, -0.3..0.3),
        (model::BOARD, -0.15..0.15),
        (model::BOARD_BIAS, 0.1..0.4),
        (model::VALUE, -0.3..0.3),
        (model::POLICY, -0.3..0.3),
    ];
    for (tensor, range) in ranges {
        model::values_mut(&mut weights[tensor])
            .for_each(|value| *value = random.random_range(range.clone()));
    }
    weights
}
