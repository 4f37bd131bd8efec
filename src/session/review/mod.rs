//! A verdict on each move of a game.
//!
//! The game is searched from its end, so that what a move led to is known when it is judged.

#[cfg(test)]
mod tests;
mod verdict;

pub(crate) use verdict::Remark;
pub use verdict::Verdict;
use verdict::{is_lost, is_won};

use crate::engine::{Engine, Limits};
use crate::game::{Colour, Error, Move, Outcome, Point, Position, Symmetry};
use crate::opening::for_black;
use crate::record::Record;
use crate::search::{Line, Score, Stop};

/// How many seemingly better moves may fail their check before a move is let off.
const CHECKS: usize = 2;

/// How to review.
pub(crate) struct Settings {
    /// The limits of each search: one for each move, and a few more before a move is blamed.
    pub limits: Limits,
    /// How many of the first moves an opening procedure placed. They are not judged.
    pub opening_stones: usize,
    pub stop: Stop,
}

/// One move and what became of it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// Its place in the game, from 1.
    pub number: usize,
    /// The colour of its stone.
    pub mover: Colour,
    /// The move itself.
    pub played: Move,
    /// The mover's score for it.
    pub score: Score,
    /// The best move's line, with the mover's score, if that is another move.
    pub better: Option<Line>,
    /// How good it was.
    pub verdict: Verdict,
    pub(crate) remark: Option<Remark>,
}

impl ReviewedMove {
    /// Black's win rate after the move.
    pub(crate) fn win_rate(&self) -> f64 {
        for_black(self.score, self.mover).win_rate()
    }

    /// The best move, which is the played one unless a better one was found.
    pub(crate) fn best(&self) -> Move {
        self.better.as_ref().map_or(self.played, |line| line.moves[0].into())
    }

    /// The mover's score before the move.
    pub(crate) fn best_score(&self) -> Score {
        self.better.as_ref().map_or(self.score, |line| line.score)
    }

    /// Takes in that the mover had lost by force before the move.
    fn excuse(&mut self, loss: Score) {
        if !is_lost(self.best_score()) && self.remark != Some(Remark::OpeningStone) {
            self.score = self.score.min(loss);
            self.better = None;
            self.verdict = self.verdict.min(Verdict::Good);
            self.remark = self.remark.or(Some(Remark::AlreadyLost));
        }
    }
}

impl Engine {
    /// Judges each move of the main line of `record`, and gives them in the order of play. The
    /// stones of an opening procedure are never blamed.
    ///
    /// The limits are for each search: one for a move, and a few more before it is blamed.
    /// `progress` hears of each move, the last one first; after a stop only those are there.
    ///
    /// ```
    /// use fivefold::{Engine, Limits, Position, Record, Rule, Size, Verdict};
    ///
    /// // Black has four in a row, and plays elsewhere.
    /// let end = Position::from_text(Rule::Standard, Size::default(), "h8a1i8a3j8a5k8g8o1l8")?;
    /// let record = Record::from_position(&end);
    /// let moves = Engine::new().review(&record, &Limits::new().nodes(2000), |_| {})?;
    /// assert_eq!(moves[8].verdict, Verdict::MissedWin);
    /// assert_eq!(moves[8].better.as_ref().unwrap().moves[0], "l8".parse()?);
    /// # Ok::<(), fivefold::Error>(())
    /// ```
    pub fn review(
        &mut self,
        record: &Record,
        limits: &Limits,
        progress: impl FnMut(&ReviewedMove),
    ) -> Result<Vec<ReviewedMove>, Error> {
        let (opening_stones, stop) = (record.opening_stones(), limits.stop.clone());
        let settings = Settings { limits: limits.clone(), opening_stones, stop };
        review(self, &record.position()?, &settings, progress)
    }
}

/// Judges the moves that led to `end`, and gives them in the order of play. After a stop only the
/// last ones are there. `progress` hears of each move as it is judged, the last one first.
pub(crate) fn review(
    engine: &mut Engine,
    end: &Position,
    settings: &Settings,
    mut progress: impl FnMut(&ReviewedMove),
) -> Result<Vec<ReviewedMove>, Error> {
    let mut moves: Vec<ReviewedMove> = Vec::new();
    if end.moves().is_empty() {
        return Ok(moves);
    }
    let mut judge = Judge { engine, limits: settings.limits.clone().stop(&settings.stop) };
    let mut position = end.clone();
    let mut score = judge.last_move(end)?;
    for &played in end.moves().iter().rev() {
        position.undo();
        let mut reviewed = judge.weigh(&position, played, score)?;
        if settings.stop.is_stopped() {
            break;
        }
        score = reviewed.best_score().earlier(1);
        if reviewed.number <= settings.opening_stones {
            (reviewed.verdict, reviewed.better) = (Verdict::Good, None);
            reviewed.remark = Some(Remark::OpeningStone);
        }
        if let Some(reply) = moves.last_mut().filter(|_| is_won(reviewed.score)) {
            reply.excuse(Score(-reviewed.score.value() - 1));
        }
        progress(&reviewed);
        moves.push(reviewed);
    }
    moves.reverse();
    Ok(moves)
}

struct Judge<'a> {
    engine: &'a mut Engine,
    limits: Limits,
}

impl Judge<'_> {
    /// The score of the move that led to `position`, for the side that made it.
    fn last_move(&mut self, position: &Position) -> Result<Score, Error> {
        Ok(match position.outcome() {
            Some(Outcome::Draw) => Score::default(),
            Some(Outcome::Win(winner)) if winner == position.to_move() => -Score::FIVE,
            Some(Outcome::Win(_)) => Score::FIVE,
            None => self.engine.analyse(position, &self.limits, |_| {})?.best().score.earlier(1),
        })
    }

    /// Judges `played` in `position`, where the rest of the game gave it `score`.
    fn weigh(
        &mut self,
        position: &Position,
        played: Move,
        score: Score,
    ) -> Result<ReviewedMove, Error> {
        let (score, better) = self.find_better(position, played, score)?;
        let best = better.as_ref().map_or(score, |line| line.score);
        let remark = remark(position, played, score, best);
        let verdict = match remark {
            Some(Remark::Foul) if is_lost(best) => Verdict::Good,
            Some(Remark::Foul) => Verdict::Blunder,
            _ => Verdict::of(score, best),
        };
        let (number, mover) = (position.moves().len() + 1, position.to_move());
        Ok(ReviewedMove { number, mover, played, score, better, verdict, remark })
    }

    /// The score of `played` in the light of a search of `position`, and a better move if any.
    fn find_better(
        &mut self,
        position: &Position,
        played: Move,
        score: Score,
    ) -> Result<(Score, Option<Line>), Error> {
        let same = played.point().map_or_else(Vec::new, |point| images(position, point));
        // The search may not see as far as the game went, and choose a move that is known to lose.
        let mut excluded = if is_lost(score) { same.clone() } else { Vec::new() };
        let mut runner_up: Option<Line> = None;
        for _ in 0..CHECKS {
            let Some(mut line) = self.best_line(position, &excluded)? else { break };
            if same.contains(&line.moves[0]) {
                return Ok((if is_won(score) { score.max(line.score) } else { line.score }, None));
            }
            if is_lost(line.score) && excluded.is_empty() {
                return Ok((line.score.min(score), Some(line)));
            }
            let is_doubtful =
                line.score.mate().is_none() && Verdict::of(score, line.score).blames();
            if is_doubtful {
                // The played move was searched from the position after it. Its rival gets the same.
                let mut after = position.clone();
                after.play(line.moves[0])?;
                line.score = self.last_move(&after)?;
            }
            let is_settled = !is_doubtful || Verdict::of(score, line.score).blames();
            excluded.extend(images(position, line.moves[0]));
            runner_up = runner_up.into_iter().chain([line]).max_by_key(|line| line.score);
            if is_settled {
                break;
            }
        }
        Ok((score, runner_up.filter(|line| line.score > score)))
    }

    fn best_line(
        &mut self,
        position: &Position,
        excluded: &[Point],
    ) -> Result<Option<Line>, Error> {
        let limits = self.limits.clone().exclude(excluded.iter().copied());
        match self.engine.analyse(position, &limits, |_| {}) {
            Err(Error::AllExcluded) => Ok(None),
            found => Ok(Some(found?.lines.swap_remove(0))),
        }
    }
}

/// `point`, and the points that are the same move in a symmetrical position.
fn images(position: &Position, point: Point) -> Vec<Point> {
    let symmetries = Symmetry::fixing(position.grid());
    symmetries.iter().map(|symmetry| symmetry.apply(point, position.size())).collect()
}

fn remark(position: &Position, played: Move, score: Score, best: Score) -> Option<Remark> {
    let blocks_five = |point| position.grid().wins(point, !position.to_move());
    if played.point().is_some_and(|point| position.is_forbidden(point)) {
        Some(Remark::Foul)
    } else if score >= best && score != Score::FIVE && played.point().is_some_and(blocks_five) {
        Some(Remark::Forced)
    } else if is_lost(best) {
        Some(Remark::AlreadyLost)
    } else {
        (is_won(score) && score < best).then_some(Remark::SlowerWin)
    }
}
