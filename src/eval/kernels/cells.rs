//! From lines to cells, and from cells to the accumulator.

use super::vector::Vector;
use super::{Accumulator, Scene};
use crate::board::{Cell, Change};
use crate::eval::features;
use crate::eval::network::{Channels, LINE_ONE};
use crate::game::Colour;

pub(super) const CELL_CEILING: i16 = LINE_ONE as i16 - 1;

/// The sum of the four lines of `cell` in `table`.
#[inline(always)]
pub(super) fn line_sum<V: Vector>(table: &[Channels], cell: &Cell, mover: Colour) -> V {
    let [a, b, c, d] = features::lines(cell.packed_lines(), mover);
    V::load(&table[a]).add(V::load(&table[b])).add(V::load(&table[c]).add(V::load(&table[d])))
}

/// What `cell`, whose lines sum to `lines`, adds to its region: nothing until it sees a stone.
#[inline(always)]
fn share<V: Vector>(cell: &Cell, lines: V) -> V {
    static CEILINGS: [Channels; 2] = [Channels([0; _]), Channels([CELL_CEILING; _])];
    lines.clamp_to(V::load(&CEILINGS[usize::from(cell.sees_stone())])).square()
}

/// The accumulator worked out afresh.
pub(in crate::eval) fn refresh(scene: &Scene<'_>) -> Accumulator {
    let mut sums = Accumulator::default();
    for square in scene.board.empty().iter() {
        let (cell, sum) = (scene.board.cell(square), &mut sums[scene.region(square)]);
        if cell.sees_stone() {
            *sum = sum.add(share(cell, line_sum(&scene.network.lines, cell, scene.mover)));
        }
    }
    sums
}

#[inline(always)]
pub(super) fn update<V: Vector>(scene: &Scene<'_>, number: usize, sums: &mut Accumulator) {
    let (table, mover) = (scene.network.lines.as_slice(), scene.mover);
    let (covered, changes) = scene.board.effects(number);
    // The new lines are the ones that miss the cache, so all of them are asked for at once.
    for change in changes {
        V::prefetch(table.as_ptr().wrapping_add(features::lines(change.line.into(), mover)[0]));
    }
    let sum = &mut sums[scene.region(covered.square)];
    *sum = V::load(sum).sub(share(covered, line_sum(table, covered, mover))).store();
    for Change { before: cell, axis, line } in changes {
        // The line that changed comes first.
        let [old, b, c, d] =
            features::lines(cell.packed_lines().rotate_right(16 * u32::from(*axis)), mover);
        let [new, ..] = features::lines((*line).into(), mover);
        let others = V::load(&table[b]).add(V::load(&table[c])).add(V::load(&table[d]));
        let before = share(cell, others.add(V::load(&table[old])));
        let after = others.add(V::load(&table[new])).clamp(CELL_CEILING).square();
        let sum = &mut sums[scene.region(cell.square)];
        *sum = V::load(sum).add(after.sub(before)).store();
    }
}
