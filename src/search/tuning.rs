//! The search's margins, and the formulas that use them.
//!
//! Scores are 400 to a logit. Depths are in hundredths of a ply.

use super::node::NodeInfo;
use crate::board::Pressure;
use crate::eval::{LOGIT, Spread};

/// One ply of depth.
pub(super) const PLY: i32 = 100;

/// Declares each parameter once: its value, and the step by which the tuner probes it.
macro_rules! parameters {
    ($($(#[$doc:meta])* $name:ident = $value:literal, $step:literal;)*) => {
        #[derive(Clone, Copy)]
        pub(crate) struct Tuning {
            $($(#[$doc])* pub(super) $name: i32,)*
        }

        impl Tuning {
            pub(crate) const SHIPPED: Self = Self { $($name: $value,)* };

            /// The name, value and step of each parameter.
            #[cfg(feature = "tune")]
            pub(crate) fn parameters(&mut self) -> Vec<(&'static str, &mut i32, i32)> {
                vec![$((stringify!($name), &mut self.$name, $step),)*]
            }
        }
    };
}

parameters! {
    /// Half the width of the first aspiration window, at a level score.
    aspiration = 62, 15;
    /// The most moves that the search by fours may make at a leaf.
    leaf_nodes = 50, 15;
    /// What the side to move gets on top of the network's value.
    tempo = 18, 20;
    /// What it loses of that when it faces a three.
    three_penalty = 42, 30;
    /// The percentage of the expected rise less the expected fall that is added to a value.
    skew = -3, 15;
    /// The percentage of what a move gained in value that is taken back.
    gain_doubt = 16, 15;
    /// The percentage of a score's excess over beta that is believed: from a value, and from moves.
    value_trust = 57, 12;
    search_trust = 77, 10;
    /// The same for its shortfall from alpha.
    shortfall_trust = 112, 12;
    /// How much shallower than a node its table entry may be, and still answer it.
    table_slack = 70, 20;

    /// Correction history: the percentages used of the weights of the last stone, of the one before
    /// and of each area, and of their sum.
    last_correction = 83, 30;
    own_correction = 113, 30;
    area_correction = 69, 20;
    correction_trust = 82, 30;
    /// The thousandths of an error that are learnt, and the percentages of that for an area and for
    /// a value that was too low.
    correction_rate = 44, 15;
    area_rate = 77, 30;
    correction_rise = 80, 30;
    /// How hard each weight is pulled to zero, as a percentage of the pull of an equal error.
    correction_decay = 162, 35;

    /// The weights of history in move ordering, in hundredths of a logit at its fullest.
    square_history = 190, 45;
    shape_history = 245, 60;
    /// The credit for a cut-off, and the percentage of it that the moves before it lose together.
    history_per_ply = 298, 70;
    history_blame = 141, 30;
    /// What a move gains in the order, in hundredths of a logit, for taking the point that has just
    /// refuted another move.
    refutation_bonus = 135, 70;

    /// Extensions: of the forced reply to a four, of the side facing a three, of the table's move.
    block_extension = 100, 20;
    three_extension = 27, 15;
    table_move_extension = 0, 10;
    /// For each logit by which the first move leads the second, and for that move in any case.
    lead_extension = 14, 10;
    first_extension = -53, 12;
    /// For a factor of e in the spread.
    spread_extension = 42, 10;
    /// For each expected swing by which the value is above or below the window, for each 150 that
    /// the last move gained, for each 100 of correction, and the most for all of these.
    surplus_extension = 15, 35;
    deficit_extension = 33, 35;
    gain_extension = 58, 25;
    correction_extension = 17, 25;
    most_surprise = 45, 20;
    singular_depth = 800, 100;
    singular_extension = 75, 25;
    singular_per_ply = 8, 3;
    /// A leaf gets one more move if the spread reaches past the window by its stake. These are the
    /// percentages of the rise and the fall that count, and how far past the horizon this holds.
    leaf_rise = 30, 25;
    leaf_fall = 77, 25;
    leaf_reach = 31, 25;
    leaf_stake = 65, 35;
    leaf_pv_stake = 39, 60;

    /// Internal iterative reductions: of a principal node whose table entry is far shallower, and
    /// of a node that has no table move.
    stale_reduction = 60, 25;
    no_move_reduction = 22, 20;

    razor_depth = 195, 50;
    razor_base = 52, 20;
    razor_per_ply = 17, 15;
    /// The percentage of the expected rise that is added to the razoring margin.
    razor_rise = 60, 20;

    futility_base = 10, 25;
    futility_per_ply = 74, 20;
    /// The depth that an improving node is let off.
    futility_improving = 68, 40;
    /// Percentages: of the margin that grows with the expected fall, of that fall which is added,
    /// and by which the margin grows for a value of 1,000.
    futility_spread = 99, 25;
    futility_fall = 22, 25;
    futility_lopsided = 25, 20;
    /// What is added to the margin at a depth of one ply when there is a three to answer.
    futility_three = 130, 100;
    /// The percentage of the correction that is added, whichever its sign.
    futility_correction = 30, 40;

    /// Late move pruning, in hundredths of a move.
    moves_base = 295, 60;
    moves_per_ply = 120, 35;
    cut_moves = -38, 80;
    pv_moves = 100, 150;
    /// For each 100 by which the value is short of alpha.
    gap_moves = -84, 35;
    /// What the count is divided by where the value is not improving, in hundredths.
    worsening_moves = 155, 30;
    /// How far a move's logit may trail the best, in hundredths, before it is pruned.
    trail_base = 190, 40;
    trail_per_ply = 39, 12;
    gap_trail = -71, 35;
    /// The moves tried at the root, and the percentage of an inner node's count that is added.
    root_moves = 414, 200;
    root_factor = 176, 60;

    /// Late move reductions: for any move, and for each unit of ln(depth) ln(move number).
    base_reduction = 29, 45;
    late_scale = 29, 12;
    /// For each logit by which a move trails the best.
    policy_reduction = 67, 14;
    most_policy_reduction = 360, 60;
    /// No move is reduced below this.
    least_depth = 71, 25;
    cut_node_reduction = 190, 45;
    worsening_reduction = 43, 35;
    /// For every two earlier moves, beyond the first, that took a search to refute.
    cutoff_reduction = 91, 50;
    /// For a factor of e in the expected fall, and given back for one in the expected rise.
    rise_relief = 31, 30;
    fall_reduction = 10, 25;
    /// For each expected rise by which the value is short of alpha.
    gap_reduction = 40, 20;
    /// For a move on a point where the opponent has a double three or more.
    block_reduction = 65, 35;
    /// For a four that neither builds nor blocks anything. It only puts things off.
    idle_four_reduction = 275, 60;
    pv_relief = 175, 35;
    root_relief = 205, 45;
    /// Given back to a move that makes an open three, or a four with a follow-up.
    attack_relief = 8, 30;
}

#[cfg(not(feature = "tune"))]
pub(super) const fn tuning() -> &'static Tuning {
    &Tuning::SHIPPED
}

#[cfg(feature = "tune")]
thread_local! {
    /// For the tuner, each thread has parameters of its own.
    static IN_USE: std::cell::Cell<Tuning> = const { std::cell::Cell::new(Tuning::SHIPPED) };
}

#[cfg(feature = "tune")]
#[inline]
pub(super) fn tuning() -> Tuning {
    IN_USE.get()
}

#[cfg(feature = "tune")]
impl Tuning {
    /// Makes this thread search with these parameters.
    pub(crate) fn adopt(self) {
        IN_USE.set(self);
    }
}

impl Default for Tuning {
    fn default() -> Self {
        Self::SHIPPED
    }
}

impl Tuning {
    /// What is added to the network's value for having the move, and for an uneven spread.
    pub(super) fn bias(&self, spread: Spread, pressure: Pressure) -> i32 {
        let tempo = self.tempo - self.three_penalty * i32::from(pressure == Pressure::Three);
        tempo + self.skew * (spread.rise().min(600) - spread.fall().min(600)) / 100
    }

    /// Half the first window round `guess`. Scores far from level move in larger steps.
    pub(super) fn aspiration_width(&self, guess: i32) -> i32 {
        self.aspiration + guess * guess / 10_000
    }

    /// The depth that a position gains for being sharp, or loses for being quiet.
    pub(super) fn spread_extension(&self, spread: Spread) -> i32 {
        let [rise, fall] = spread.logs();
        (self.spread_extension * (rise + fall) / (2 * Spread::ONE)).min(30)
    }

    /// Razoring: how far below alpha a value must be for only fours to be tried.
    pub(super) fn razor_margin(&self, depth: i32, spread: Spread) -> i32 {
        let margin = self.razor_base + self.razor_per_ply * depth / PLY;
        margin + self.razor_rise * spread.rise() / 100
    }

    /// Reverse futility pruning: how far above beta a value must be to stand without search.
    pub(super) fn futility_margin(&self, value: i32, depth: i32, info: &NodeInfo) -> i32 {
        let NodeInfo { improving, spread, pressure, correction, .. } = *info;
        let plies = depth - PLY - self.futility_improving * i32::from(improving);
        let usual = self.futility_base + self.futility_per_ply * plies / PLY;
        let percent = 100 + self.futility_spread * (spread.fall() - Spread::USUAL) / Spread::USUAL;
        let margin = ((usual * percent + self.futility_fall * spread.fall()) / 100).max(0);
        let for_three = self.futility_three.max(0) * (PLY + depth) / (2 * PLY);
        margin
            + margin * value.abs().min(1600) / 1000 * self.futility_lopsided / 100
            + correction.abs() * self.futility_correction / 100
            + for_three * i32::from(pressure == Pressure::Three)
    }

    /// How far behind the table move all others must be for it to be singular.
    pub(super) fn singular_margin(&self, depth: i32) -> i32 {
        self.singular_per_ply * depth / PLY
    }

    /// The extension of a first move whose logit is `lead` ahead of the second.
    pub(super) fn lead_extension(&self, lead: i32) -> i32 {
        (self.first_extension + self.lead_extension * lead.min(3 * LOGIT) / LOGIT).min(60)
    }

    /// Late move pruning: the number of moves worth trying, with `more` hundredths added.
    pub(super) fn move_limit(&self, depth: i32, improving: bool, more: i32) -> usize {
        let hundredths =
            self.moves_base + more + depth * (self.moves_per_ply + 7 * depth / PLY) / PLY;
        (hundredths / if improving { 100 } else { self.worsening_moves }).max(1) as usize
    }

    pub(super) fn root_move_limit(&self, depth: i32) -> usize {
        let inner = self.move_limit(depth, true, 0) as i32;
        ((self.root_moves + self.root_factor * inner) / 100).max(2) as usize
    }

    /// How far a move's logit may trail the best and still be tried.
    pub(super) fn trail_limit(&self, depth: i32) -> i32 {
        (self.trail_base + self.trail_per_ply * depth / PLY) * LOGIT / 100
    }

    /// The late move reduction of move `number` (from 1), whose logit trails the best by `trail`.
    pub(super) fn late_reduction(&self, depth: i32, number: usize, trail: i32) -> i32 {
        let ln = |n: usize| LN[n.min(LN.len() - 1)];
        let by_order =
            ln((depth / PLY) as usize) * ln(number) * self.late_scale / (LN_ONE * LN_ONE);
        by_order + (trail * self.policy_reduction / LOGIT).min(self.most_policy_reduction)
    }
}

/// `distance` as a percentage of an expected `swing`, which is padded since it may be near zero.
pub(super) fn percent_of_swing(distance: i32, swing: i32) -> i32 {
    100 * distance / (swing + Spread::USUAL)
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
