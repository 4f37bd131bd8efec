//! A game as the page keeps it, and as the page shows it.

use std::time::{Duration, SystemTime};

use rand::SeedableRng;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::files::Study;
use super::http::Refusal;
use super::position::{Start, verdict};
use super::text::{Text, texts};
use crate::engine::{Engine, TOP_LEVEL};
use crate::game::{Action, Clock, Game, Opening, Random, Step};
use crate::search::Stop;
use crate::session::{Command, Player, SEATS, Session, Terms};

const VERSION: u32 = 1;
/// Some twenty times the commands of a game that fills the largest board.
const MAX_LOG: usize = 20_000;

/// The terms, and every command since with its time in milliseconds from 1970. Pages store this.
#[derive(Deserialize, Serialize)]
pub(super) struct Kept {
    version: u32,
    start: Start,
    opening: Text<Opening>,
    /// By seat; none for a person.
    levels: [Option<u8>; 2],
    clock_ms: Option<u32>,
    increment_ms: u32,
    thinking_ms: u32,
    log: Vec<(Text<Command>, u64)>,
}

#[derive(Deserialize)]
pub(super) struct Asked {
    game: Kept,
    command: Text<Command>,
}

/// Carries out a person's command.
pub(super) fn obey(Asked { mut game, command }: Asked) -> Result<Value, Refusal> {
    let (mut session, now) = (game.replay()?, now());
    let was_over = session.is_over();
    session.obey(&[command.0], now)?;
    if command.0 != Command::CheckTime || session.is_over() != was_over {
        game.note(command.0, now);
    }
    game.shown(&session)
}

impl Kept {
    /// Lets the engine take its turn.
    pub(super) fn think(mut self, engine: &mut Engine, stop: &Stop) -> Result<Value, Refusal> {
        let mut session = self.replay()?;
        let done = session.let_engine_act(engine, &mut Random::from_os_rng(), stop, now)?;
        for (command, at) in done {
            self.note(command, at);
        }
        self.shown(&session)
    }

    pub(super) fn replay(&self) -> Result<Session, Refusal> {
        if self.version != VERSION {
            return Err(Refusal::bad("this game was kept by a newer Fivefold"));
        }
        if self.log.len() > MAX_LOG {
            return Err(Refusal::bad(format_args!("a game is limited to {MAX_LOG} commands")));
        }
        let start = self.start.position()?;
        let game = match self.opening.0 {
            Opening::Free => start.into(),
            opening => Game::new(start.rule(), start.size(), opening)?,
        };
        let mut session = Session::new(game, self.terms());
        for &(command, at) in &self.log {
            session.apply(command.0, Duration::from_millis(at))?;
        }
        Ok(session)
    }

    fn terms(&self) -> Terms {
        let time = |millis: u32| Duration::from_millis(millis.into());
        let engine = |level: u8| Player::Engine { level: level.clamp(1, TOP_LEVEL) };
        Terms {
            players: self.levels.map(|level| level.map_or(Player::Person, engine)),
            clock: self
                .clock_ms
                .map(|all| Clock { remaining: time(all), increment: time(self.increment_ms) }),
            thinking: time(self.thinking_ms),
        }
    }

    fn note(&mut self, command: Command, at: Duration) {
        self.log.push((Text(command), at.as_millis() as u64));
    }

    fn shown(&self, session: &Session) -> Result<Value, Refusal> {
        let (game, now) = (session.game(), now());
        let position = game.position();
        let seats = SEATS.map(|seat| {
            json!({
                "name": session.name(seat),
                "isPerson": session.player(seat) == Player::Person,
                "colour": game.colour_of(seat).map(Text),
                "ms": session.remaining(seat, now).map(|time| time.as_millis() as u64),
                "isTicking": session.ticking() == Some(seat),
                "isAwaited": session.waits_for() == Some(seat),
                "hasWon": session.winner() == Some(seat),
            })
        });
        let barred = position.size().points().filter(|&point| game.barred(point).is_some());
        Ok(json!({
            "game": self,
            "study": Study::of(&session.record())?,
            "seats": seats,
            "prompt": session.prompt(),
            "awaits": awaited(session),
            "canUndo": session.can_undo(),
            "openingStones": opening_stones(game),
            "barred": texts(barred),
            "verdict": verdict(position),
        }))
    }
}

/// The stones that the procedure placed, which a review does not judge.
fn opening_stones(game: &Game) -> usize {
    match game.opening() {
        Opening::Free => 0,
        _ if game.actions().contains(&Action::AddTwo) => 5,
        _ => 3,
    }
}

fn awaited(session: &Session) -> &'static str {
    match session.game().step() {
        _ if session.is_over() => "nothing",
        _ if session.waits_for_engine() => "engine",
        _ if session.has_draw_offer() => "answer",
        Step::ChooseOrAdd => "colour-or-pair",
        Step::Choose => "colour",
        _ => "stone",
    }
}

/// In whole milliseconds, as the log holds it, so that a replay comes out the same.
fn now() -> Duration {
    let since_1970 = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    Duration::from_millis(since_1970.as_millis() as u64)
}
