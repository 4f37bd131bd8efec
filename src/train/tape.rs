//! Automatic differentiation in reverse mode, over rows: each step is recorded as it is taken.

use super::rows::{self, ZERO, add, add_outer, add_scaled, clamped, dense, unclamped};
use crate::eval::model::{CEILING, CHANNELS, DENSE, Model, Row, Tensor};

/// The rows before this are the lines', which are far more.
const FIRST_DENSE: usize = DENSE[0].start;

/// The result of a step.
#[derive(Clone, Copy)]
pub(super) struct Node(usize);

impl Node {
    pub(super) const ZERO: Self = Self(0);
}

/// A `usize` is a row of the model, or the first row of a matrix.
#[derive(Clone, Copy)]
enum Step {
    Input,
    Bias(Node, usize),
    Dense(Node, Node, usize),
    Add(Node, Node, f32),
    Max(Node, Node),
    Clamp(Node),
}

pub(super) struct Tape<'a> {
    model: &'a Model,
    /// The rows from [`FIRST_DENSE`] on, with each matrix transposed, for the way back.
    back: Vec<Row>,
    steps: Vec<Step>,
    values: Vec<Row>,
    gradients: Vec<Row>,
}

impl<'a> Tape<'a> {
    pub(super) fn new(model: &'a Model) -> Self {
        let mut back = vec![ZERO; model.rows.len() - FIRST_DENSE];
        for tensor in DENSE {
            for (row, values) in model[tensor].iter().enumerate() {
                for (channel, &value) in values.iter().enumerate() {
                    let to = tensor.row(row - row % CHANNELS + channel);
                    back[to - FIRST_DENSE][row % CHANNELS] = value;
                }
            }
        }
        Self { model, back, steps: vec![Step::Input], values: vec![ZERO], gradients: Vec::new() }
    }

    /// Forgets every node but [`Node::ZERO`].
    pub(super) fn clear(&mut self) {
        self.steps.truncate(1);
        self.values.truncate(1);
    }

    #[inline(always)]
    pub(super) fn value(&self, node: Node) -> &Row {
        &self.values[node.0]
    }

    #[inline(always)]
    fn record(&mut self, step: Step, value: Row) -> Node {
        self.steps.push(step);
        self.values.push(value);
        Node(self.values.len() - 1)
    }

    #[inline(always)]
    pub(super) fn input(&mut self, value: Row) -> Node {
        self.record(Step::Input, value)
    }

    /// `start` plus a `row` of the model.
    #[inline(always)]
    pub(super) fn bias(&mut self, start: Node, row: usize) -> Node {
        let value = rows::zip(*self.value(start), &self.model.rows[row], |a, b| a + b);
        self.record(Step::Bias(start, row), value)
    }

    /// `start` plus `input` times `matrix`.
    #[inline(always)]
    pub(super) fn dense(&mut self, start: Node, input: Node, matrix: Tensor) -> Node {
        let value = dense(*self.value(start), self.value(input), &self.model[matrix]);
        self.record(Step::Dense(start, input, matrix.start), value)
    }

    /// `start` plus `scale` times the sum of `terms`.
    #[inline(always)]
    pub(super) fn add(&mut self, mut start: Node, terms: &[Node], scale: f32) -> Node {
        for &term in terms {
            let value = rows::zip(*self.value(start), self.value(term), |a, b| a + scale * b);
            start = self.record(Step::Add(start, term, scale), value);
        }
        start
    }

    /// The greatest of `nodes` in each channel.
    #[inline(always)]
    pub(super) fn max(&mut self, nodes: &[Node]) -> Node {
        let mut most = nodes[0];
        for &node in &nodes[1..] {
            let value =
                rows::zip(*self.value(most), self.value(node), |a, b| if a > b { a } else { b });
            most = self.record(Step::Max(most, node), value);
        }
        most
    }

    #[inline(always)]
    pub(super) fn clamp(&mut self, node: Node) -> Node {
        self.record(Step::Clamp(node), clamped(*self.value(node), CEILING))
    }

    /// Sets every node's gradient to zero.
    pub(super) fn rewind(&mut self) {
        self.gradients.clear();
        self.gradients.resize(self.values.len(), ZERO);
    }

    #[inline(always)]
    pub(super) fn gradient(&mut self, node: Node) -> &mut Row {
        &mut self.gradients[node.0]
    }

    /// Carries the nodes' gradients back to the inputs, and adds the model's to `of_model`.
    #[inline(always)]
    pub(super) fn backward(&mut self, of_model: &mut Model) {
        let (values, gradients) = (&self.values, &mut self.gradients);
        for (number, &step) in self.steps.iter().enumerate().rev() {
            let gradient = gradients[number];
            match step {
                Step::Input => {}
                Step::Bias(start, row) => {
                    add(&mut gradients[start.0], &gradient);
                    add(&mut of_model.rows[row], &gradient);
                }
                // Most regions hold no likely move.
                Step::Dense(..) if gradient == ZERO => {}
                Step::Dense(start, input, first) => {
                    add(&mut gradients[start.0], &gradient);
                    add_outer(&mut of_model.rows[first..], &values[input.0], &gradient);
                    gradients[input.0] =
                        dense(gradients[input.0], &gradient, &self.back[first - FIRST_DENSE..]);
                }
                Step::Add(start, term, scale) => {
                    add(&mut gradients[start.0], &gradient);
                    add_scaled(&mut gradients[term.0], &gradient, scale);
                }
                Step::Max(one, other) => {
                    let wins = rows::zip(values[one.0], &values[other.0], |a, b| f32::from(a > b));
                    let share = rows::zip(gradient, &wins, |gradient, wins| gradient * wins);
                    add(&mut gradients[one.0], &share);
                    add(
                        &mut gradients[other.0],
                        &rows::zip(gradient, &share, |all, share| all - share),
                    );
                }
                Step::Clamp(node) => {
                    add(&mut gradients[node.0], &unclamped(gradient, &values[number], CEILING));
                }
            }
        }
    }
}
