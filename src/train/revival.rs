//! Starting dead units afresh. A unit that is clamped to zero in every position has no gradient,
//! and so never comes back by itself. Neither does a layer that an older weight file lacks.

use rand::Rng;

use super::rows::{self, ZERO};
use crate::eval::model::{
    BOARD, BOARD_BIAS, CHANNELS, CONTEXT, HIDDEN, HIDDEN_BIAS, Model, OUTPUTS, POLICY_BOARD,
    POLICY_REGION, Pool, QUARTER, QUARTER_BIAS, REGION, REGION_BIAS, RENJU_BIAS, Row, THREATS,
    Tensor,
};
use crate::game::Random;

/// A unit is dead if it is silent for this many samples in a row.
const PATIENCE: usize = 16_000;

struct Layer {
    bias: Tensor,
    weights: Tensor,
    /// The other rows that are added to it.
    addends: &'static [Tensor],
    /// The matrices that read it.
    readers: &'static [Tensor],
    /// Which row of each output reads it.
    output: Option<usize>,
}

const LAYERS: [Layer; 4] = [
    Layer {
        bias: REGION_BIAS,
        weights: REGION,
        addends: &[CONTEXT.matrix(0)],
        // The borders are made of the regions.
        readers: &[
            Pool::Regions.sum().matrix,
            Pool::Regions.max().matrix,
            Pool::Borders.sum().matrix,
            Pool::Borders.max().matrix,
            POLICY_REGION,
        ],
        output: None,
    },
    Layer {
        bias: QUARTER_BIAS,
        weights: QUARTER,
        addends: &[CONTEXT.matrix(1)],
        readers: &[Pool::Quarters.sum().matrix, Pool::Quarters.max().matrix],
        output: None,
    },
    Layer {
        bias: BOARD_BIAS,
        weights: BOARD,
        addends: &[THREATS, RENJU_BIAS],
        readers: &[HIDDEN, POLICY_BOARD],
        output: Some(0),
    },
    Layer { bias: HIDDEN_BIAS, weights: HIDDEN, addends: &[], readers: &[], output: Some(1) },
];

#[derive(Default)]
pub(super) struct Revival {
    /// The size of the gradients that each layer's bias has had in the last `samples`.
    activity: [Row; LAYERS.len()],
    samples: usize,
}

impl Revival {
    /// Takes in the `gradients` of some `samples`, and now and then restarts the dead units.
    pub(super) fn watch(
        &mut self,
        gradients: &Model,
        samples: usize,
        model: &mut Model,
        random: &mut Random,
    ) {
        for (activity, layer) in self.activity.iter_mut().zip(&LAYERS) {
            for row in &gradients[layer.bias] {
                *activity = rows::zip(*activity, row, |sum, gradient| sum + gradient.abs());
            }
        }
        self.samples += samples;
        if self.samples >= PATIENCE {
            for (activity, layer) in std::mem::take(self).activity.iter().zip(&LAYERS) {
                for unit in (0..CHANNELS).filter(|&unit| activity[unit] == 0.0) {
                    layer.restart(unit, model, random);
                }
            }
        }
    }
}

impl Layer {
    /// Nothing reads the new unit at first, so the outputs stay as they were.
    fn restart(&self, unit: usize, model: &mut Model, random: &mut Random) {
        model[self.bias].iter_mut().for_each(|row| row[unit] = 0.05);
        model[self.weights].iter_mut().for_each(|row| row[unit] = random.random_range(-0.15..0.15));
        for &tensor in self.addends {
            model[tensor].iter_mut().for_each(|row| row[unit] = 0.0);
        }
        for &tensor in self.readers {
            model[tensor].chunks_mut(CHANNELS).for_each(|matrix| matrix[unit] = ZERO);
        }
        if let Some(output) = self.output {
            for rows in OUTPUTS {
                model.rows[rows[output]][unit] = 0.0;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::board::Board;
    use crate::eval::model::values_mut;
    use crate::eval::tests::outputs;
    use crate::eval::{Evaluator, Weights};
    use crate::game::testing::crowded;
    use crate::game::{Rule, Size};

    #[test]
    fn a_dead_unit_of_any_layer_gets_new_weights_and_changes_no_output() {
        const UNIT: usize = 5;
        let mut random = Random::seed_from_u64(3);
        let board = Board::new(&crowded(Rule::Renju, Size::default(), 14, &mut random));
        let seen = |model: &Model| {
            outputs(&mut Evaluator::new(&board, &Weights::new(model.clone())), &board)
        };
        for layer in &LAYERS {
            let mut dead = Model::zero();
            values_mut(&mut dead.rows).for_each(|value| *value = random.random_range(-0.1..0.12));
            dead[layer.bias].iter_mut().for_each(|row| row[UNIT] = -100.0);
            let mut gradients = Model::zero();
            values_mut(&mut gradients.rows).for_each(|value| *value = 1.0);
            gradients[layer.bias].iter_mut().for_each(|row| row[UNIT] = 0.0);

            let (mut revival, mut model) = (Revival::default(), dead.clone());
            revival.watch(&gradients, PATIENCE - 1, &mut model, &mut random);
            assert!(model == dead, "it has not been silent for long enough");
            revival.watch(&gradients, 1, &mut model, &mut random);
            assert!(
                model[layer.bias][0][UNIT] > 0.0 && model[layer.weights] != dead[layer.weights]
            );
            assert_eq!(seen(&model), seen(&dead), "{}", layer.bias.name);
        }
    }
}
