//! The search's margins, and the formulas that use them.
//!
//! Scores are 400 to a logit. Depths are in hundredths of a ply.

use crate::eval::LOGIT;

/// One ply of depth.
pub(super) const PLY: i32 = 100;

pub(super) struct Tuning {
    /// Half the width of the first window at the root.
    pub aspiration: i32,
    /// The most moves that the search by fours may make at a leaf.
    pub leaf_nodes: i32,
    /// The depth that the forced reply to a four gets back.
    pub block_extension: i32,
    /// The depth that the side facing a three gets back.
    pub three_extension: i32,
    pub table_move_extension: i32,
    /// How much shallower than a node its table entry may be, and still answer it.
    pub table_slack: i32,
    /// Taken off a principal node whose table entry is far shallower.
    pub stale_reduction: i32,
    /// The percentage of a score's excess over beta that is believed: from a value, and from moves.
    pub value_trust: i32,
    pub search_trust: i32,
    pub razor_depth: i32,
    razor_base: i32,
    razor_per_ply: i32,
    futility_per_ply: i32,
    futility_base: i32,
    /// Taken off the depth of a node that has no table move.
    pub no_move_reduction: i32,
    pub singular_depth: i32,
    pub singular_extension: i32,
    singular_per_ply: i32,
    moves_base: i32,
    moves_per_ply: i32,
    /// How far a move's logit may trail the best, in hundredths, before it is pruned.
    trail_base: i32,
    trail_per_ply: i32,
    late_scale: i32,
    /// Depth lost for each logit by which a move trails the best.
    policy_reduction: i32,
    most_policy_reduction: i32,
    /// No move is reduced below this.
    pub least_depth: i32,
    pub cut_node_reduction: i32,
    pub pv_relief: i32,
    pub root_relief: i32,
    /// Given back to a move that makes an open three, or a four with a follow-up.
    pub attack_relief: i32,
    /// Taken off a four that neither builds nor blocks anything. It only puts things off.
    pub idle_four_reduction: i32,
    /// Taken off the later moves once one has raised alpha.
    pub raised_alpha_reduction: i32,
    /// The weight of history in move ordering, in hundredths of a logit at its fullest.
    pub history_weight: i32,
}

pub(super) const TUNING: Tuning = Tuning {
    aspiration: 55,
    leaf_nodes: 50,
    block_extension: 120,
    three_extension: 25,
    table_move_extension: 20,
    table_slack: 45,
    stale_reduction: 55,
    value_trust: 62,
    search_trust: 74,
    razor_depth: 255,
    razor_base: 30,
    razor_per_ply: 15,
    futility_per_ply: 95,
    futility_base: -25,
    no_move_reduction: 30,
    singular_depth: 800,
    singular_extension: 75,
    singular_per_ply: 8,
    moves_base: 370,
    moves_per_ply: 145,
    trail_base: 255,
    trail_per_ply: 44,
    late_scale: 47,
    policy_reduction: 42,
    most_policy_reduction: 360,
    least_depth: 30,
    cut_node_reduction: 195,
    pv_relief: 115,
    root_relief: 150,
    attack_relief: 40,
    idle_four_reduction: 260,
    raised_alpha_reduction: 45,
    history_weight: 115,
};

impl Tuning {
    /// How far below alpha a value must be for only fours to be tried.
    pub(super) fn razor_margin(&self, depth: i32) -> i32 {
        self.razor_base + self.razor_per_ply * depth / PLY
    }

    /// How far above beta a value must be to stand without search. Lopsided values swing more.
    pub(super) fn futility_margin(&self, value: i32, depth: i32, improving: bool) -> i32 {
        let plies = depth - PLY - PLY * i32::from(improving);
        let margin = (self.futility_base + self.futility_per_ply * plies / PLY).max(0);
        margin + margin * value.abs().min(1600) / 2500
    }

    /// How far behind the table move all others must be for it to be singular.
    pub(super) fn singular_margin(&self, depth: i32) -> i32 {
        self.singular_per_ply * depth / PLY
    }

    /// The number of moves worth trying.
    pub(super) fn move_limit(&self, depth: i32, improving: bool) -> usize {
        let hundredths = self.moves_base + depth * (self.moves_per_ply + 7 * depth / PLY) / PLY;
        (hundredths / if improving { 100 } else { 160 }) as usize
    }

    /// How far a move's logit may trail the best and still be tried.
    pub(super) fn trail_limit(&self, depth: i32) -> i32 {
        (self.trail_base + self.trail_per_ply * depth / PLY) * LOGIT / 100
    }

    /// The reduction of move `number` (from 1), whose logit trails the best by `trail`.
    pub(super) fn late_reduction(&self, depth: i32, number: usize, trail: i32) -> i32 {
        let ln = |n: usize| LN[n.min(LN.len() - 1)];
        let by_order =
            ln((depth / PLY) as usize) * ln(number) * self.late_scale / (LN_ONE * LN_ONE);
        by_order + (trail * self.policy_reduction / LOGIT).min(self.most_policy_reduction)
    }
}

const LN_ONE: i32 = 256;

/// Natural logarithms, summed in integers so that every platform searches the same tree.
const LN: [i32; 128] = {
    let (mut table, mut sum, mut n) = ([0; 128], 0, 2);
    while n < table.len() {
        // ln(n / (n - 1)) is 2 atanh(1 / (2n - 1)).
        let odd = 2 * n as i64 - 1;
        sum += (2 << 24) / odd + (2 << 24) / (3 * odd * odd * odd);
        table[n] = ((sum * LN_ONE as i64) >> 24) as i32;
        n += 1;
    }
    table
};
