//! Lets an analysis know the wins that the solver finds at once. The search prunes by its network,
//! and can miss one of these for a long time.

use std::borrow::Cow;

use crate::game::{Point, Position};
use crate::search::{Budget, Line, Progress, Score};
use crate::threat::{Answer, Threats, solve};

/// The most that the solver spends, and the part of the search's nodes that it may match.
const MOST_NODES: u64 = 1000;
const PART: u64 = 8;

pub(super) struct QuickWin<'a> {
    position: &'a Position,
    excluded: &'a [Point],
    budget: &'a Budget,
    is_tried: bool,
    win: Option<Line>,
}

impl<'a> QuickWin<'a> {
    pub(super) fn new(position: &'a Position, excluded: &'a [Point], budget: &'a Budget) -> Self {
        Self { position, excluded, budget, is_tried: false, win: None }
    }

    /// An iteration's result. The solver is asked once the search has had a fair start.
    pub(super) fn during<'p>(&mut self, found: &'p Progress) -> Cow<'p, Progress> {
        if found.nodes < PART * MOST_NODES {
            return Cow::Borrowed(found);
        }
        Cow::Owned(self.after(found.clone()))
    }

    /// The result, with the solver's win first if the search has none.
    pub(super) fn after(&mut self, mut found: Progress) -> Progress {
        if found.best().score.mate().is_some() {
            return found;
        }
        if !std::mem::replace(&mut self.is_tried, true) {
            self.win = self.solve(MOST_NODES.min(found.nodes / PART));
        }
        if let Some(win) = &self.win {
            let count = found.lines.len();
            found.lines.retain(|line| line.moves[0] != win.moves[0]);
            found.lines.insert(0, win.clone());
            found.lines.truncate(count);
        }
        found
    }

    fn solve(&self, most_nodes: u64) -> Option<Line> {
        let Budget { start, time, ref stop, draw_after, .. } = *self.budget;
        let is_spent = |nodes| {
            nodes >= most_nodes
                || stop.is_stopped()
                || time.is_some_and(|time| start.elapsed() >= time)
        };
        if is_spent(0) {
            return None;
        }
        let Answer::Win(proof) = solve(self.position, Threats::FoursAndThrees, is_spent).answer
        else {
            return None;
        };
        let moves = proof.main_line();
        let is_in_time = self.position.stones().count() + moves.len() <= draw_after;
        // A four that only a foul could stop may end the line, two plies before its five.
        let score = Score::FIVE.earlier((moves.len() - 1).max(2));
        (is_in_time && !self.excluded.contains(&moves[0])).then_some(Line { score, moves })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Engine, Limits};
    use crate::game::Rule;
    use crate::game::testing::played;

    #[test]
    fn an_analysis_knows_a_win_that_the_solver_finds_at_once() {
        let position = played(Rule::Renju, "h10 h11 i10 k10 j10 g9 f9 h9 h8 k8 j8");
        let analyse =
            |limits: Limits| Engine::new().analyse(&position, &limits.nodes(8000), |_| {}).unwrap();
        let found = analyse(Limits::new().lines(2));
        assert!(found.best().score.mate().is_some_and(|plies| plies > 0), "{found:?}");
        let first = found.best().moves[0];
        assert!(found.lines.len() == 2 && found.lines[1].moves[0] != first);
        assert_ne!(analyse(Limits::new().exclude([first])).best().moves[0], first);
    }

    #[test]
    fn a_win_after_the_draw_is_none() {
        let position = played(Rule::Standard, "h8 a1 i8 a3 j8 a5");
        let score = |stones| {
            let limits = Limits::new().nodes(8000).draw_after(Some(stones));
            Engine::new().analyse(&position, &limits, |_| {}).unwrap().best().score
        };
        assert_eq!((score(9).mate(), score(8)), (Some(3), Score::default()));
    }
}
