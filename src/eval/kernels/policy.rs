//! From the summaries and a move's lines to its logit.

use super::cells::{CELL_CEILING, line_sum};
use super::vector::Vector;
use super::{Ranking, Scene, Summaries};
use crate::board::Bitboard;
use crate::eval::LOGIT;
use crate::eval::features::{self, REGIONS};
use crate::eval::model::{ONE, POLICY_SCALE};
use crate::eval::network::{Channels, LINE_ONE, Matrix};

#[inline(always)]
fn two_rows<V: Vector>(
    [first, second]: [V; 2],
    input: &Channels,
    matrices: &[Matrix; 2],
) -> [V; 2] {
    [
        first.saturating_add(V::dense(input, &matrices[0])),
        second.saturating_add(V::dense(input, &matrices[1])),
    ]
}

#[inline(always)]
pub(super) fn policy<V: Vector>(
    scene: &Scene<'_>,
    summaries: &Summaries,
    moves: &Bitboard,
    Ranking { squares, logits }: Ranking<'_>,
) -> usize {
    const DIVISOR: i32 = (ONE * LINE_ONE / POLICY_SCALE) as i32 / LOGIT;
    let network = scene.network;
    let situation = features::situation(scene.board);
    let biases = network.policy_bias.each_ref().map(|biases| &biases[situation]);
    let shared =
        two_rows([V::load(biases[0]), V::load(biases[1])], &summaries.board, &network.policy_board);
    // Few moves touch few regions, so each region's rows are made when they are first needed.
    let mut rows: [Option<[V; 2]>; REGIONS] = [None; REGIONS];
    let (latest, table, mut count) = (scene.board.latest(), network.move_lines.as_slice(), 0);
    for square in moves.iter() {
        let region = scene.region(square);
        let [row, shift] = if let Some(rows) = rows[region] {
            rows
        } else {
            *rows[region].insert(two_rows(
                shared,
                &summaries.regions[region],
                &network.policy_region,
            ))
        };
        let [near, far] = features::bearings(square, latest);
        let bearings = V::load(&network.bearings[near]).add(V::load(&network.bearings[far]));
        let lines = line_sum(table, scene.board.cell(square), scene.mover);
        let cell = bearings.add(lines).saturating_add(shift).clamp(CELL_CEILING).square();
        squares[count] = square;
        logits[count] = cell.dot(row) >> DIVISOR.ilog2();
        count += 1;
    }
    count
}
