//! One game: asks the engines in turn, keeps their clocks, and lets the rules judge.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Result, bail};

use super::brain::{Brain, Dialect};
use super::fault::{EngineError, Fault, FaultKind};
use super::plan::ScheduledGame;
use super::played::{Choice, Termination, ThinkingTime};
use super::search_line::SearchLine;
use super::{Conditions, Limits, Played, reply};
use crate::game::{Clock, Colour, Game, Outcome, Seat, join};

/// How long after its limit an answer still counts as late, not as a hang.
const LATE_UNTIL: Duration = Duration::from_secs(2);
const SEATS: [Seat; 2] = [Seat::First, Seat::Second];

pub(super) struct Finished {
    pub played: Played,
    pub game: Game,
    /// What each answer came with, by the number of stones on the board after it.
    pub answers: Vec<(usize, SearchLine, Duration)>,
    /// Of the engine that faulted, if one did.
    pub transcript: Option<String>,
}

struct Player<'a> {
    brain: Brain<'a>,
    limits: &'a Limits,
    clock: Option<Clock>,
    thinking: ThinkingTime,
}

struct Referee<'a> {
    conditions: &'a Conditions,
    scheduled: ScheduledGame,
    game: Game,
    players: Vec<Player<'a>>,
    /// The seat that was last spoken to, and so the one to blame.
    asked: Seat,
    scores: Vec<(Seat, Option<i32>)>,
    answers: Vec<(usize, SearchLine, Duration)>,
}

/// Plays a game with fresh processes. There is no result if `stop` is set meanwhile.
pub(super) fn play(
    conditions: &Conditions,
    dialects: &[Dialect],
    scheduled: ScheduledGame,
    stop: &AtomicBool,
) -> Result<Option<Finished>> {
    let game = conditions.start(scheduled.round)?;
    let (players, scores, answers) = (Vec::new(), Vec::new(), Vec::new());
    let mut referee =
        Referee { conditions, scheduled, game, players, asked: Seat::First, scores, answers };
    let (winner, ending, fault) = match referee
        .start_engines(dialects, stop)
        .and_then(|()| referee.play())
    {
        Ok((winner, ending)) => (winner, ending, None),
        Err(EngineError::Fault(fault)) => (Some(!referee.asked), Termination::Fault, Some(fault)),
        Err(EngineError::Stopped) => return Ok(None),
        Err(error) => bail!("{} {error}", conditions.engines[referee.engine(referee.asked)].name),
    };
    Ok(Some(referee.finish(winner, ending, fault)))
}

impl<'a> Referee<'a> {
    fn start_engines(
        &mut self,
        dialects: &[Dialect],
        stop: &'a AtomicBool,
    ) -> Result<(), EngineError> {
        for seat in SEATS {
            self.asked = seat;
            let engine = self.engine(seat);
            let entrant = &self.conditions.engines[engine];
            let limits = &entrant.limits;
            let increment = Duration::from_millis(limits.increment_ms.unwrap_or(0));
            let clock = |millis| Clock { remaining: Duration::from_millis(millis), increment };
            self.players.push(Player {
                brain: Brain::launch(entrant, dialects[engine], self.conditions, stop)?,
                limits,
                clock: limits.clock_ms.map(clock),
                thinking: ThinkingTime::default(),
            });
        }
        for (seat, player) in SEATS.into_iter().zip(&mut self.players) {
            self.asked = seat;
            player.brain.await_start()?;
            player.brain.configure(player.limits, self.conditions.seed_of(self.scheduled.round))?;
        }
        Ok(())
    }

    fn play(&mut self) -> Result<(Option<Seat>, Termination), EngineError> {
        let adjudication = self.conditions.adjudication;
        loop {
            self.take_turn()?;
            let position = self.game.position();
            match position.outcome() {
                Some(Outcome::Win(colour)) if self.game.seat_of(colour) == Some(self.asked) => {
                    return Ok((Some(self.asked), Termination::Five));
                }
                Some(Outcome::Win(_)) => {
                    let foul = join(position.moves().last(), "");
                    return Err(FaultKind::Illegal.because(format!("played {foul}, a renju foul")));
                }
                Some(Outcome::Draw) => return Ok((None, Termination::FullBoard)),
                None => {}
            }
            if let Some(winner) = adjudication.win.and_then(|win| win.winner(&self.scores)) {
                return Ok((Some(winner), Termination::Scores));
            }
            if adjudication.draw_after.is_some_and(|stones| position.moves().len() >= stones) {
                return Ok((None, Termination::MoveCount));
            }
        }
    }

    fn take_turn(&mut self) -> Result<(), EngineError> {
        self.asked = self.game.to_act();
        // Until colours are settled, it is not plain whose side a score takes.
        let has_colour = self.game.colour_of(self.asked).is_some();
        let player = &mut self.players[self.asked.index()];
        let time_left = player.clock.map(|clock| clock.remaining);
        let limit = time_left.into_iter().chain(player.limits.turn()).min().unwrap_or_default();
        let allowed = limit + self.conditions.tolerance();
        let answer = player.brain.ask(&self.game, time_left, allowed + LATE_UNTIL)?;
        player.thinking.add(ThinkingTime::of_move(answer.elapsed));
        log::debug!(
            "game {}: {} answers {:?} after {:.0?} of the {allowed:?} allowed",
            self.scheduled.number,
            self.conditions.engines[self.scheduled.engines[self.asked.index()]].name,
            answer.text,
            answer.elapsed
        );
        if answer.elapsed > allowed {
            let (took, limit) = (answer.elapsed.as_millis(), limit.as_millis());
            return Err(FaultKind::Late.because(format!("took {took} ms of {limit} ms")));
        }
        if let Some(clock) = &mut player.clock {
            clock.spend(answer.elapsed);
        }
        self.scores.push((self.asked, answer.search.score.filter(|_| has_colour)));
        reply::apply(&mut self.game, &answer.text)?;
        self.answers.push((self.game.position().moves().len(), answer.search, answer.elapsed));
        Ok(())
    }

    fn finish(
        mut self,
        winner: Option<Seat>,
        ending: Termination,
        fault: Option<Fault>,
    ) -> Finished {
        let forfeiter = fault.is_some().then_some(self.asked);
        let mut transcript = None;
        for (seat, player) in SEATS.into_iter().zip(&mut self.players) {
            if forfeiter == Some(seat) {
                transcript = Some(player.brain.process.transcript.render());
            } else {
                player.brain.end();
            }
        }
        let played = Played {
            game: self.scheduled.number,
            engines: self.scheduled.engines,
            black: self.game.seat_of(Colour::Black).map(|seat| self.engine(seat)),
            winner: winner.map(|seat| self.engine(seat)),
            ending,
            fault,
            choices: Choice::all_in(&self.game),
            moves: join(self.game.position().moves(), ""),
            thinking: SEATS.map(|seat| self.players[seat.index()].thinking),
        };
        Finished { played, game: self.game, answers: self.answers, transcript }
    }

    fn engine(&self, seat: Seat) -> usize {
        self.scheduled.engines[seat.index()]
    }
}
