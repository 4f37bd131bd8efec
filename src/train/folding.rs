//! Lines as sums of factors. Summing them once for each batch is far cheaper than for each cell.

use std::sync::OnceLock;

use super::rows::{self, ZERO, add, dot};
use crate::eval::features::View;
use crate::eval::model::{LINE, MOVE, Model, Row};
use crate::game::{Colour, Rule};

/// The parameters in the form that a pass reads, or their gradients in the form that it writes.
pub(super) struct Unfolded {
    pub model: Model,
    /// The vector of every line, for each view of the rule, one after the other. Then all
    /// of them again, as the policy sees them.
    pub lines: Vec<Row>,
}

/// How the lines of one rule are made of the model's rows.
pub(super) struct Folding {
    pub is_renju: bool,
    /// The same number of rows for each line.
    factors: Vec<u16>,
    lines: usize,
}

impl Folding {
    pub(super) fn of(rule: Rule) -> &'static Self {
        static FOLDINGS: [OnceLock<Folding>; Rule::ALL.len()] = [const { OnceLock::new() }; _];
        FOLDINGS[rule as usize].get_or_init(|| Self::new(rule))
    }

    fn new(rule: Rule) -> Self {
        let mut views = Colour::BOTH.map(|mover| View::new(rule, mover)).to_vec();
        views.dedup();
        let of = |factors| views.iter().flat_map(move |view| view.factors(factors));
        let lines = || of(LINE).chain(of(MOVE));
        Self {
            is_renju: views.len() > 1,
            factors: lines().flatten().map(|row| row as u16).collect(),
            lines: lines().count(),
        }
    }

    /// Where the lines that `mover` sees begin: for the value, and for the policy.
    pub(super) fn first_lines(&self, mover: Colour) -> [usize; 2] {
        let first = if self.is_renju { mover.index() * self.lines / 4 } else { 0 };
        [first, first + self.lines / 2]
    }

    pub(super) fn unfolded(&self, model: Model) -> Unfolded {
        let mut unfolded = Unfolded { model, lines: vec![ZERO; self.lines] };
        self.sum_lines(&mut unfolded);
        unfolded
    }

    /// Makes room for this rule's lines. Those that are added are zero.
    pub(super) fn resize(&self, unfolded: &mut Unfolded) {
        unfolded.lines.resize(self.lines, ZERO);
    }

    /// Brings the lines up to date with the model.
    pub(super) fn sum_lines(&self, Unfolded { model, lines }: &mut Unfolded) {
        rows::vectorised(
            #[inline(always)]
            || {
                for (line, factors) in
                    lines.iter_mut().zip(self.factors.chunks(self.factors.len() / self.lines))
                {
                    let mut sum = ZERO;
                    for &factor in factors {
                        add(&mut sum, &model.rows[usize::from(factor)]);
                    }
                    *line = sum;
                }
                let (plain, for_moves) = lines.split_at_mut(self.lines / 2);
                for (for_move, line) in for_moves.iter_mut().zip(plain) {
                    add(for_move, line);
                }
            },
        );
    }

    /// Moves the gradients of the lines to the rows that they are made of.
    pub(super) fn spread_lines(&self, Unfolded { model, lines }: &mut Unfolded) {
        rows::vectorised(
            #[inline(always)]
            || {
                let (plain, for_moves) = lines.split_at_mut(self.lines / 2);
                for (line, for_move) in plain.iter_mut().zip(for_moves) {
                    add(line, for_move);
                }
                for (line, factors) in
                    lines.iter_mut().zip(self.factors.chunks(self.factors.len() / self.lines))
                {
                    let gradient = std::mem::take(line);
                    if dot(&gradient, &gradient) > 0.0 {
                        for &factor in factors {
                            add(&mut model.rows[usize::from(factor)], &gradient);
                        }
                    }
                }
            },
        );
    }
}
