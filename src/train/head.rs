//! The layers above the cells, in floating point: from the regions' sums to the value and the
//! policy's rows, and back.

use super::rows::{ZERO, add, add_scaled, dot};
use super::tape::{Node, Tape};
use crate::eval::features::{BORDERS, QUARTERS, REGION_KINDS, REGIONS, SITUATIONS};
use crate::eval::model::{
    BOARD_SCALE, BORDER_BIAS, CONTEXT, HIDDEN, HIDDEN_BIAS, Model, OUTPUTS, POLICY, POLICY_BOARD,
    POLICY_REGION, Pool, QUARTER, QUARTER_BIAS, REGION, REGION_BIAS, REGION_SCALE, Row,
};

/// The value in logits, then the logarithms of its expected rise and fall under search.
pub(super) type Outputs = [f32; OUTPUTS.len()];
/// For each region, the row that turns a move into a logit, and the one added to a move's lines.
pub(super) type MoveRows = [[Row; 2]; REGIONS];

/// The last position that went forward.
pub(super) struct Head<'a> {
    model: &'a Model,
    tape: Tape<'a>,
    sums: [Node; REGIONS],
    /// The board's layer, and the one above it.
    last_layers: [Node; 2],
    move_nodes: [[Node; 2]; REGIONS],
    pub move_rows: MoveRows,
}

/// What a position adds to the head beside its cells.
pub(super) struct Setting {
    /// The model's rows that make the bias of the board's layer.
    pub board_biases: [Option<usize>; 3],
    pub situation: usize,
    /// Whether the policy is wanted.
    pub has_moves: bool,
}

impl<'a> Head<'a> {
    pub(super) fn new(model: &'a Model) -> Self {
        Self {
            model,
            tape: Tape::new(model),
            sums: [Node::ZERO; _],
            last_layers: [Node::ZERO; _],
            move_nodes: [[Node::ZERO; _]; _],
            move_rows: [[ZERO; _]; _],
        }
    }

    #[inline(always)]
    pub(super) fn forward(&mut self, sums: &[Row; REGIONS], setting: &Setting) -> Outputs {
        let tape = &mut self.tape;
        tape.clear();
        for (node, &sum) in self.sums.iter_mut().zip(sums) {
            *node = tape.input(sum);
        }
        let (regions, quarters, borders) = parts(tape, &self.sums);

        let mut board = Node::ZERO;
        for row in setting.board_biases.into_iter().flatten() {
            board = tape.bias(board, row);
        }
        for pool in Pool::ALL {
            let members: &[Node] = match pool {
                Pool::Regions => &regions,
                Pool::Cells => &self.sums,
                Pool::Quarters => &quarters,
                Pool::Borders => &borders,
            };
            let sum = tape.add(Node::ZERO, members, pool.sum().scale);
            board = tape.dense(board, sum, pool.sum().matrix);
            let most = tape.max(members);
            let most = tape.add(Node::ZERO, &[most], pool.max().scale);
            board = tape.dense(board, most, pool.max().matrix);
        }
        let board = tape.clamp(board);
        let bias = tape.bias(Node::ZERO, HIDDEN_BIAS.row(0));
        let hidden = tape.dense(bias, board, HIDDEN);
        self.last_layers = [board, tape.clamp(hidden)];

        self.move_nodes = [[Node::ZERO; _]; _];
        for row in (0..2).filter(|_| setting.has_moves) {
            let bias = tape.bias(Node::ZERO, POLICY.row(row * SITUATIONS + setting.situation));
            let shared = tape.dense(bias, board, POLICY_BOARD.matrix(row));
            for (region, &summary) in regions.iter().enumerate() {
                let node = tape.dense(shared, summary, POLICY_REGION.matrix(row));
                self.move_nodes[region][row] = node;
                self.move_rows[region][row] = *tape.value(node);
            }
        }
        let mut outputs = Outputs::default();
        for (output, rows) in outputs.iter_mut().zip(OUTPUTS) {
            for (layer, row) in self.last_layers.into_iter().zip(rows) {
                *output += dot(tape.value(layer), &self.model.rows[row]);
            }
        }
        outputs
    }

    /// Given the gradients of the outputs and of the moves' rows, returns those of the sums.
    #[inline(always)]
    pub(super) fn backward(
        &mut self,
        outputs: Outputs,
        move_rows: &MoveRows,
        gradients: &mut Model,
    ) -> [Row; REGIONS] {
        let tape = &mut self.tape;
        tape.rewind();
        for (&node, row) in self.move_nodes.as_flattened().iter().zip(move_rows.as_flattened()) {
            add(tape.gradient(node), row);
        }
        for (rows, error) in OUTPUTS.into_iter().zip(outputs) {
            for (layer, row) in self.last_layers.into_iter().zip(rows) {
                add_scaled(&mut gradients.rows[row], tape.value(layer), error);
                add_scaled(tape.gradient(layer), &self.model.rows[row], error);
            }
        }
        tape.backward(gradients);
        self.sums.map(|sum| *tape.gradient(sum))
    }
}

/// The summaries of the regions, of the quarters and of the borders.
#[inline(always)]
fn parts(tape: &mut Tape<'_>, sums: &[Node; REGIONS]) -> ([Node; REGIONS], [Node; 4], [Node; 12]) {
    let (mut regions, mut quarters, mut borders) =
        ([Node::ZERO; _], [Node::ZERO; _], [Node::ZERO; _]);
    let total = tape.add(Node::ZERO, sums, BOARD_SCALE);

    let context = tape.dense(Node::ZERO, total, CONTEXT.matrix(0));
    let mut unclamped = [Node::ZERO; REGIONS];
    for (region, kind) in REGION_KINDS.into_iter().enumerate() {
        let bias = tape.bias(context, REGION_BIAS.row(kind));
        let sum = tape.add(Node::ZERO, &[sums[region]], REGION_SCALE);
        unclamped[region] = tape.dense(bias, sum, REGION.matrix(kind));
        regions[region] = tape.clamp(unclamped[region]);
    }

    let bias = tape.bias(Node::ZERO, BORDER_BIAS.row(0));
    for (border, sides) in borders.iter_mut().zip(BORDERS) {
        let both = tape.add(bias, &sides.map(|region| unclamped[region]), 1.0);
        *border = tape.clamp(both);
    }

    let bias = tape.bias(Node::ZERO, QUARTER_BIAS.row(0));
    let bias = tape.dense(bias, total, CONTEXT.matrix(1));
    for (quarter, members) in quarters.iter_mut().zip(QUARTERS) {
        let sum = tape.add(Node::ZERO, &members.map(|region| sums[region]), BOARD_SCALE);
        let product = tape.dense(bias, sum, QUARTER);
        *quarter = tape.clamp(product);
    }
    (regions, quarters, borders)
}
