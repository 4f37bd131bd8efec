//! `opening`: the engine's decision in an opening procedure.

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::input::{Input, Source};
use super::limits::{DEFAULT_TIME, Effort, Work};
use super::request::{Context, Request};
use super::values::{Text, texts};
use crate::engine::TOP_LEVEL;
use crate::game::{Action, Colour, Game, Opening, Point, Position, Rule, Step};
use crate::opening::Decision;
use crate::search::{Progress, Score};
use crate::session::explain;

/// Without a position, the board is empty.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub(crate) struct DecideOpening {
    #[serde(flatten)]
    pub input: Input,
    #[serde(flatten)]
    pub effort: Effort,
    pub opening: Option<Text<Opening>>,
    pub seed: Option<u64>,
}

/// The figures are Black's.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct OpeningDecision {
    rule: Text<Rule>,
    pub opening: Text<Opening>,
    #[serde(rename = "decision")]
    pub kind: DecisionKind,
    pub stones: Vec<Text<Point>>,
    win_rate: f64,
    score: i32,
    win_rate_before: Option<f64>,
    book: bool,
    /// The decision in a sentence or two, unless it is a plain move.
    advice: Option<String>,
    #[serde(flatten)]
    pub work: Work,
    #[serde(skip)]
    pub position: Position,
    #[serde(skip)]
    pub decision: Decision,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum DecisionKind {
    Offer,
    Black,
    White,
    AddTwo,
    Move,
}

impl Request for DecideOpening {
    type Progress = Work;
    type Output = OpeningDecision;

    fn run(
        mut self,
        context: &mut Context<'_>,
        progress: &mut dyn FnMut(Work),
    ) -> Result<OpeningDecision> {
        self.input.position.get_or_insert(Source::Text("".into()));
        let position = self.input.record(context)?.position()?;
        let game = self.game(&position)?;
        let limits = self.effort.limits(Some(DEFAULT_TIME), &context.stop);
        let engine = context.host.engine()?;
        engine.set_level(TOP_LEVEL);
        if let Some(seed) = self.seed {
            engine.set_seed(seed);
        }
        let decision = engine.decide(&game, &limits, |now: &Progress| progress(now.into()))?;
        let kind = match (decision.actions[0], game.step()) {
            (Action::Take(Colour::Black), _) => DecisionKind::Black,
            (Action::Take(Colour::White), _) => DecisionKind::White,
            (Action::AddTwo, _) | (_, Step::AddPair) => DecisionKind::AddTwo,
            (_, Step::Offer) => DecisionKind::Offer,
            _ => DecisionKind::Move,
        };
        Ok(OpeningDecision {
            rule: Text(position.rule()),
            opening: Text(game.opening()),
            kind,
            stones: texts(decision.stones()),
            win_rate: decision.black_score.win_rate(),
            score: decision.black_score.value(),
            win_rate_before: decision.judged.map(Score::win_rate),
            book: decision.is_from_book,
            advice: (kind != DecisionKind::Move).then(|| explain(&decision)),
            work: (&decision.search).into(),
            position: game.position().clone(),
            decision,
        })
    }
}

impl DecideOpening {
    /// The game that has reached `position`, where the procedure still has something to decide.
    fn game(&self, position: &Position) -> Result<Game> {
        let opening = self.opening.unwrap_or_default().0;
        let most = match opening {
            Opening::Swap2 => 5,
            Opening::Swap => 3,
            Opening::Pro => 2,
            Opening::Free => bail!("--opening none has nothing to decide; use `fivefold analyse`"),
        };
        let count = position.stones().count();
        ensure!(
            count <= most,
            "the {opening} opening is over with {count} stones{}",
            self.input
                .advice(&format!("go back with --ply {most} or less, or use `fivefold analyse`"))
        );
        Ok(Game::opened_by(position, opening)?)
    }
}
