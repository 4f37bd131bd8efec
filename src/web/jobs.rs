//! The work that takes an engine, and reports as it goes.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::engines::Tab;
use super::game::Kept;
use super::http::Refusal;
use super::position::{Spot, threat};
use super::proof;
use super::text::{Text, texts};
use crate::engine::{Engine, Limits, TOP_LEVEL};
use crate::game::{Colour, Game, Opening, Point, Position};
use crate::opening::for_black;
use crate::search::{Progress, Stop};
use crate::session::explain;
use crate::session::review::{self, Reviewed};

/// How many ways to level a position are shown.
const LEVEL_LINES: usize = 5;
/// Under a threat, up to this many defences are rated whatever number of lines was asked for.
const DEFENCES_RATED: usize = 12;

#[derive(Deserialize)]
pub(super) struct Order {
    pub tab: Tab,
    pub job: Job,
}

/// `ms` is the time allowed: in a review, for each search.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase", rename_all_fields = "camelCase")]
pub(super) enum Job {
    Turn { game: Kept },
    Hint { game: Kept },
    Analyse { spot: Spot, ms: u32, lines: usize },
    Balance { spot: Spot, ms: u32, stones: usize },
    Choose { spot: Spot, ms: u32 },
    Solve { spot: Spot, ms: u32 },
    Review { spot: Spot, ms: u32, opening_stones: usize },
}

impl Job {
    pub(super) fn run(
        self,
        engine: &mut Engine,
        stop: &Stop,
        report: &mut dyn FnMut(Value),
    ) -> Result<(), Refusal> {
        let time = |ms: u32| Duration::from_millis(ms.into());
        let within = |ms| Limits::new().time(time(ms)).stop(stop);
        match self {
            Self::Turn { game } => report(game.think(engine, stop)?),
            Self::Hint { game } => {
                let hint = game.replay()?.hint(engine, stop)?;
                report(json!({ "text": hint.text, "stones": texts(hint.stones) }));
            }
            Self::Analyse { spot, ms, lines } => {
                let position = spot.position()?;
                let defences = threat(&position).map_or(0, |threat| threat.1.len());
                let limits = within(ms).lines(lines.max(defences.min(DEFENCES_RATED)));
                let last =
                    engine.analyse(&position, &limits, |now| report(found(&position, now)))?;
                report(found(&position, &last));
            }
            Self::Balance { spot, ms, stones } => {
                let (position, limits) = (spot.position()?, within(ms).lines(LEVEL_LINES));
                let last =
                    engine.balance(&position, stones.clamp(1, 2), 0, &limits, &mut |now| {
                        report(found(&position, now));
                    })?;
                report(found(&position, &last));
            }
            Self::Choose { spot, ms } => {
                engine.set_level(TOP_LEVEL);
                let decision = engine.decide(&as_swap2(&spot.position()?)?, &within(ms), |_| {})?;
                report(json!({ "text": explain(&decision), "stones": texts(decision.stones()) }));
            }
            Self::Solve { spot, ms } => report(proof::find(&spot.position()?, time(ms), stop)),
            Self::Review { spot, ms, opening_stones } => {
                let settings =
                    review::Settings { limits: within(ms), opening_stones, stop: stop.clone() };
                let all = review::review(engine, &spot.position()?, &settings, |one| {
                    report(json!([judged(one)]));
                })?;
                // A move's verdict may be softened when the one before it has been judged.
                report(all.iter().map(judged).collect());
            }
        }
        Ok(())
    }
}

/// Win rates and mates are Black's.
fn found(position: &Position, progress: &Progress) -> Value {
    let lines = progress.lines.iter().map(|line| {
        let score = for_black(line.score, position.to_move());
        json!({ "moves": texts(&line.moves), "rate": score.win_rate(), "mate": score.mate() })
    });
    json!({
        "depth": progress.depth,
        "nodes": progress.nodes,
        "ms": progress.time.as_millis() as u64,
        "lines": lines.collect::<Value>(),
    })
}

fn judged(one: &Reviewed) -> Value {
    json!({
        "number": one.number,
        "rate": one.win_rate(),
        "verdict": one.verdict.name(),
        "remark": one.remark.map(review::Remark::name),
        "best": Text(one.best()),
    })
}

/// The stones of `position`, played or set up, as the opening of a game of Swap2.
fn as_swap2(position: &Position) -> Result<Game, Refusal> {
    let count = position.stones().count();
    let mut by_colour =
        Colour::BOTH.map(|colour| position.stones().filter(move |stone| stone.1 == colour));
    let stones: Option<Vec<Point>> = (0..count).map(|n| Some(by_colour[n % 2].next()?.0)).collect();
    let stones = stones
        .filter(|_| count <= 5 && position.to_move() == Colour::BOTH[count % 2])
        .ok_or_else(|| Refusal::bad("Swap2 opens with up to five stones, by turns from Black"))?;
    Ok(Game::after_stones(position.rule(), position.size(), Opening::Swap2, &stones)?)
}
