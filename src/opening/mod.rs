//! The decisions of Swap2, Swap and Pro: what to offer, which colour to take, when to add stones.

mod book;
mod candidates;

pub(crate) use book::Book;
pub(crate) use candidates::{continuations, random_stones};

use crate::game::{Action, Colour, Error, Game, Opening, Point, Position, Random, Step};
use crate::search::{Balance, Budget, Line, Progress, Query, Score, Searcher};

/// Adding two stones costs a few points against an equal, who then picks the colour. It is worth that
/// only this near to level, where a choice is a guess and the opponent may have prepared the position.
const TOO_CLOSE_TO_CALL: i32 = 25;
/// The part of the budget, in percent, that judges an offer before a pair is looked for.
const JUDGING: u32 = 45;
/// The most nodes spent on an offer from the book.
const GLANCE: u64 = 100_000;

/// What to do at one turn, and the search behind it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Decision {
    /// What to do, in order, until it is the other seat's turn. Taking White comes with White's move.
    pub actions: Vec<Action>,
    /// The score after those actions for the seat that makes them, if its colour is settled then;
    /// otherwise for Black.
    pub score: Score,
    /// The search, with scores for the colour that was to move.
    pub search: Progress,
    /// Black's score after the actions.
    pub(crate) black_score: Score,
    /// Black's score before them, where a colour could be chosen.
    pub(crate) judged: Option<Score>,
    pub(crate) is_from_book: bool,
}

impl Decision {
    /// The stones that the actions place.
    pub fn stones(&self) -> impl Iterator<Item = Point> {
        self.actions.iter().filter_map(|action| match action {
            Action::Place(point) => Some(*point),
            _ => None,
        })
    }

    /// The best move of `search`, played for `colour`.
    pub(crate) fn playing(colour: Colour, search: Progress) -> Self {
        let Line { score, ref moves } = *search.best();
        let actions = vec![Action::Place(moves[0])];
        Self {
            actions,
            score,
            black_score: for_black(score, colour),
            search,
            judged: None,
            is_from_book: false,
        }
    }

    /// All the stones of the best line of `search`, placed from `colour` on.
    fn placing(colour: Colour, search: Progress) -> Self {
        let actions = search.best().moves.iter().copied().map(Action::Place).collect();
        let played = Self::playing(colour, search);
        Self { actions, score: played.black_score, ..played }
    }
}

/// Black's score, given the score of `colour`.
pub(crate) fn for_black(score: Score, colour: Colour) -> Score {
    if colour == Colour::Black { score } else { -score }
}

/// Whether the procedure has a say in the next action of `game`.
pub(crate) fn is_opening(game: &Game) -> bool {
    match game.step() {
        Step::Play => game.opening() == Opening::Pro && game.position().moves().len() < 3,
        step => step != Step::Over,
    }
}

/// What the opening decisions work with.
pub(crate) struct Planner<'a> {
    pub searcher: &'a mut Searcher,
    pub random: &'a mut Random,
    pub book: &'a Book,
    /// Points on which it must place no stone.
    pub excluded: &'a [Point],
    pub report: &'a mut dyn FnMut(&Progress),
}

impl Planner<'_> {
    /// The decision at a step for which [`is_opening`] holds.
    pub(crate) fn decide(&mut self, game: &Game, budget: &Budget) -> Result<Decision, Error> {
        let (position, stones) = (game.position(), game.position().moves().len());
        match game.step() {
            Step::Offer => self.offer(position, budget),
            Step::AddPair => self.level(position, 5 - stones, budget),
            Step::ChooseOrAdd => self.choose_or_add(position, budget),
            Step::Choose => Ok(take_better_colour(self.judge(position, budget)?)),
            Step::Play if stones == 1 => self.second_pro_stone(game, budget),
            Step::Play | Step::Over => {
                Ok(Decision::playing(position.to_move(), self.best_allowed(game, budget)?))
            }
        }
    }

    fn offer(&mut self, position: &Position, budget: &Budget) -> Result<Decision, Error> {
        let (rule, size, stones) = (position.rule(), position.size(), position.moves().len());
        let offer = self.book.offer(rule, size, self.random);
        let Some(offer) = offer.filter(|offer| stones == 0 && self.allows(offer)) else {
            return self.level(position, 3 - stones, budget);
        };
        // The book has decided. A glance only gives the offer a score to report.
        let glance = Budget {
            nodes: Some(budget.nodes.unwrap_or(u64::MAX).min(GLANCE)),
            ..budget.share(50)
        };
        let request =
            Balance { position, candidates: vec![offer], aim: 0, lines: 1, confirms: false };
        let search = self.searcher.balance(request, &glance, &mut |_| {})?;
        Ok(Decision { is_from_book: true, ..Decision::placing(Colour::Black, search) })
    }

    /// The next `count` stones that leave the position most nearly level.
    fn level(
        &mut self,
        position: &Position,
        count: usize,
        budget: &Budget,
    ) -> Result<Decision, Error> {
        let samples = (budget.nodes_left(0, budget.start) / 40).clamp(200, 20_000);
        let mut candidates: Vec<_> =
            (0..samples).map(|_| random_stones(position, count, self.random)).collect();
        candidates.retain(|stones| self.allows(stones));
        if candidates.is_empty() {
            let free = position.legal_points().filter(|&point| self.allows(&[point]));
            let stones =
                Some(free.take(count).collect::<Vec<_>>()).filter(|free| free.len() == count);
            candidates.push(stones.ok_or(Error::AllExcluded)?);
        }
        let request = Balance { position, candidates, aim: 0, lines: 1, confirms: false };
        Ok(Decision::placing(
            position.to_move(),
            self.searcher.balance(request, budget, self.report)?,
        ))
    }

    fn allows(&self, stones: &[Point]) -> bool {
        !stones.iter().any(|stone| self.excluded.contains(stone))
    }

    fn judge(&mut self, position: &Position, budget: &Budget) -> Result<Progress, Error> {
        self.searcher.search(
            &Query { excluded: self.excluded, ..Query::best(position) },
            &Budget { is_playing: false, ..budget.clone() },
            self.report,
        )
    }

    fn choose_or_add(&mut self, position: &Position, budget: &Budget) -> Result<Decision, Error> {
        let mut judged = self.judge(position, &budget.share(JUDGING))?;
        let rest = budget.after(judged.nodes);
        if judged.best().score.value().abs() > TOO_CLOSE_TO_CALL {
            let deeper = self.judge(position, &rest)?;
            return Ok(take_better_colour(if deeper.depth >= judged.depth {
                deeper
            } else {
                judged
            }));
        }
        let mut pair = match self.level(position, 2, &rest) {
            Err(Error::AllExcluded) => return Ok(take_better_colour(judged)),
            pair => pair?,
        };
        judged.nodes += pair.search.nodes;
        judged.time = pair.search.time;
        if pair.black_score.value().abs() > TOO_CLOSE_TO_CALL {
            return Ok(take_better_colour(judged));
        }
        pair.search.nodes = judged.nodes;
        pair.actions.insert(0, Action::AddTwo);
        Ok(Decision { judged: Some(-judged.best().score), ..pair })
    }

    fn best_allowed(&mut self, game: &Game, budget: &Budget) -> Result<Progress, Error> {
        let position = game.position();
        let is_barred = |&point: &Point| game.barred(point).is_some() || !self.allows(&[point]);
        let barred: Vec<Point> = position.size().points().filter(is_barred).collect();
        self.searcher.search(&Query { position, lines: 1, excluded: &barred }, budget, self.report)
    }

    /// The search knows nothing of the limit on Black's reply, so each neighbour gets its own.
    fn second_pro_stone(&mut self, game: &Game, budget: &Budget) -> Result<Decision, Error> {
        let position = game.position();
        let mut choices = continuations(position, 1);
        // The one that stands for a set of mirror images may be excluded, and another not.
        if !self.excluded.is_empty() {
            choices = position.legal_points().map(|point| vec![point]).collect();
            choices.retain(|stones| self.allows(stones));
        }
        choices.retain(|stones| game.barred(stones[0]).is_none());
        let (mut searches, mut nodes) = (Vec::new(), 0);
        for (number, stones) in (1..).zip(&choices) {
            let mut after = game.clone();
            after.apply(Action::Place(stones[0]))?;
            let share = budget.share(100 * number / choices.len() as u32).after(nodes);
            let mut search = Planner {
                searcher: self.searcher,
                random: self.random,
                book: self.book,
                excluded: &[],
                report: &mut |_| {},
            }
            .best_allowed(&after, &share)?;
            nodes += search.nodes;
            let line = &mut search.lines[0];
            line.moves.insert(0, stones[0]);
            line.score = line.score.earlier(1);
            searches.push(search);
        }
        let best = searches
            .into_iter()
            .max_by_key(|search| search.best().score)
            .ok_or(Error::AllExcluded)?;
        Ok(Decision::playing(
            Colour::White,
            Progress { nodes, time: budget.start.elapsed(), refuted: Vec::new(), ..best },
        ))
    }
}

/// `judged` is a search with White to move.
fn take_better_colour(judged: Progress) -> Decision {
    let mut decision = Decision::playing(Colour::White, judged);
    decision.judged = Some(decision.black_score);
    if decision.black_score.value() > 0 {
        decision.actions = vec![Action::Take(Colour::Black)];
        decision.score = decision.black_score;
    } else {
        decision.actions.insert(0, Action::Take(Colour::White));
    }
    decision
}
