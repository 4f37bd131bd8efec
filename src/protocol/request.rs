//! The commands that start a search, and their answers.

use std::time::Instant;

use anyhow::{Result, bail, ensure};

use super::command::Request;
use super::numbering::{Coordinates, Numbering};
use super::queue::Arrival;
use super::report::Reporter;
use super::settings::Detail;
use super::state::State;
use super::stones::Stones;
use crate::engine::{Engine, Limits};
use crate::game::{Error, Game, Opening, Point, Rule, Step, join};
use crate::search::{Progress, Score, Stop};

/// A request in a finished game, with the reason.
#[derive(Debug, thiserror::Error)]
#[error("the game is over: {0}")]
pub(super) struct GameOver(&'static str);

/// What a search came to.
struct Answer {
    /// The stones to place, from the side to move on. There are none when Black is taken.
    stones: Vec<Point>,
    score: Score,
    search: Progress,
    is_from_book: bool,
}

impl Request {
    /// The stones that it asks about, given those on the board.
    fn stones(&self, before: &Stones) -> Result<Stones> {
        let mut stones = before.clone();
        match self {
            Self::Begin => ensure!(stones.count() == 0, "BEGIN needs an empty board"),
            Self::Turn(at) => stones.put_opponents(*at)?,
            Self::Board(entries) => stones = Stones::listed(before.numbering, entries)?,
            Self::Swap2Board(moves) => stones = Stones::played(before.numbering, moves)?,
            Self::Offer => stones = Stones::new(before.numbering),
            Self::ChooseOrAdd | Self::Choose | Self::Lines(_) | Self::Balance { .. } => {}
        }
        Ok(stones)
    }

    /// The numbers of stones at which a step of a swap opening can be asked for.
    fn swap_counts(&self, opening: Opening) -> Option<&'static [usize]> {
        Some(match self {
            Self::Swap2Board(_) if opening == Opening::Swap => &[0, 3],
            Self::Swap2Board(_) => &[0, 3, 5],
            Self::Offer => &[0],
            Self::ChooseOrAdd => &[3],
            Self::Choose => &[5],
            _ => return None,
        })
    }

    fn search(
        &self,
        engine: &mut Engine,
        game: &Game,
        limits: Limits,
        report: &mut dyn FnMut(&Progress),
    ) -> Result<Answer, Error> {
        let (count, search) = match *self {
            Self::Lines(lines) => {
                (1, engine.analyse(game.position(), &limits.lines(lines), report)?)
            }
            Self::Balance { stones, aim } => {
                (stones, engine.balance_to(game.position(), stones, aim, &limits, report)?)
            }
            _ => {
                let decision = engine.decide(game, &limits, report)?;
                return Ok(Answer {
                    stones: decision.stones().collect(),
                    score: decision.score,
                    is_from_book: decision.is_from_book,
                    search: decision.search,
                });
            }
        };
        let (stones, score) = (search.best().moves[..count].to_vec(), search.best().score);
        Ok(Answer { stones, score, search, is_from_book: false })
    }
}

impl State<'_> {
    /// Searches, answers, and plays the answer on the board, as the manager will.
    pub(super) fn answer(&mut self, request: &Request, arrival: &Arrival) -> Result<()> {
        let start = arrival.time.max(self.free_since);
        let mut stones = request.stones(self.stones()?)?;
        let game = self.game(request, &stones)?;
        if let Some(warning) = self.settings.warning.take() {
            self.output.say(format_args!("MESSAGE {warning}"));
        }
        let answer = self.think(request, &game, stones.numbering, start, &arrival.interruption)?;
        stones.extend(self.announce(request, &answer.stones, stones.numbering));
        self.stones = Some(stones);
        self.free_since = Instant::now();
        self.settings.time.spend(self.free_since - start);
        if game.step() != Step::Play {
            self.settings.implied_rule = Some(Rule::Standard);
        }
        self.awaits_reply =
            matches!(request, Request::Begin | Request::Turn(_) | Request::Board(_));
        Ok(())
    }

    fn game(&self, request: &Request, stones: &Stones) -> Result<Game> {
        let opening = self.settings.opening()?;
        let Some(counts) = request.swap_counts(opening) else {
            let game = stones.game(self.settings.rule()?, opening)?;
            return match game.position().outcome() {
                None => Ok(game),
                Some(_) if game.position().winning_row().is_empty() => {
                    bail!(GameOver("no legal move is left"))
                }
                Some(_) => bail!(GameOver("a winning row is on the board")),
            };
        };
        let opening = if opening == Opening::Swap { opening } else { Opening::Swap2 };
        let (count, wanted) = (stones.count(), join(counts, " or "));
        ensure!(
            counts.contains(&count),
            "this step of {opening} needs {wanted} stones, not {count}"
        );
        stones.opened_by(self.settings.rule_or(Rule::Standard)?, opening)
    }

    fn think(
        &mut self,
        request: &Request,
        game: &Game,
        numbering: Numbering,
        start: Instant,
        stop: &Stop,
    ) -> Result<Answer> {
        let banned = self.bans(game, numbering);
        let limits = self.settings.limits().since(start).stop(stop).exclude(banned);
        // The displays are for moves, and would stay on the board after a choice of colour.
        let detail =
            if game.step() == Step::Play { self.settings.detail } else { Detail::default() };
        let is_unlimited = self.settings.is_unlimited();
        let mut reporter = Reporter::new(&mut self.output, numbering, detail, stop);
        let answer = request.search(&mut self.engine, game, limits, &mut |progress| {
            reporter.iteration(progress);
            if is_unlimited && self.commands.is_closed() {
                stop.stop();
            }
        })?;
        if answer.is_from_book {
            reporter.remark("from the opening book");
        }
        reporter.result(&answer.search, answer.score);
        Ok(answer)
    }

    /// Bans that leave no move do not count: a board that gets none waits for ever.
    fn bans(&self, game: &Game, numbering: Numbering) -> Vec<Point> {
        let bans: Vec<Point> =
            self.banned.iter().filter_map(|&at| numbering.point(at).ok()).collect();
        let is_free = |point: &Point| !bans.contains(point) && game.barred(*point).is_none();
        let needed = if game.step() == Step::Offer { 3 } else { 1 };
        if game.position().legal_points().filter(is_free).count() < needed {
            Vec::new()
        } else {
            bans
        }
    }

    /// Says the answer, and returns the stones that the manager now knows of.
    fn announce<'a>(
        &mut self,
        request: &Request,
        stones: &'a [Point],
        numbering: Numbering,
    ) -> &'a [Point] {
        match (request, stones.len()) {
            (Request::Offer, _) => self.announce_stones(1, stones, numbering),
            (Request::ChooseOrAdd, 2) => self.announce_stones(4, stones, numbering),
            (Request::ChooseOrAdd | Request::Choose, count) => {
                let step = if matches!(request, Request::Choose) { 2 } else { 1 };
                let takes_black = if count == 0 { "YES" } else { "NO" };
                self.output.say(format_args!("MESSAGE SWAP2 SWAP{step} {takes_black}"));
                // Yixin-Board asks for White's move separately.
                return &[];
            }
            (_, 0) => self.output.say("SWAP"),
            _ => self.output.say(numbering.list(stones)),
        }
        stones
    }

    fn announce_stones(&mut self, first: usize, stones: &[Point], numbering: Numbering) {
        for (number, &stone) in (first..).zip(stones) {
            let Coordinates(row, column) = numbering.coordinates(stone);
            self.output.say(format_args!("MESSAGE SWAP2 MOVE{number} {row} {column}"));
        }
    }
}
