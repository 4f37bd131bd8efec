//! The arguments of `fivefold match`, and the plan that they describe.

use std::fs::File;
use std::io::Read;
use std::num::NonZero;
use std::path::PathBuf;
use std::thread;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use rand::SeedableRng;
use rand::seq::SliceRandom;

use super::per_engine::{EngineArgs, millis_or_zero};
use crate::arena::{Adjudication, Agreement, Conditions, Plan, Sprt};
use crate::game::{Move, Opening, Random, Rule, Size, join};
use crate::record;
use crate::store::Shard;

const DEFAULT_GAMES: u64 = 100;
const DEFAULT_SPRT_GAMES: u64 = 20_000;
const MOST_OPENING_BYTES: u64 = 4 << 20;

const EXAMPLES: &str = "\
Examples:
  fivefold match --games 20
  fivefold match --engine ./pbrain-other --openings openings.txt --turn 145ms,100ms --out run
  fivefold match --engine 'pbrain-fivefold --weights new.bin' --name new,old --sprt 0,10";

/// Play Gomocup engines against each other, and measure their strength
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct MatchArgs {
    /// standard, freestyle, renju, caro or caro-freestyle
    #[arg(long, default_value_t)]
    rule: Rule,
    /// The board, such as 15 or 20x15
    #[arg(long, default_value_t)]
    size: Size,
    /// How the engines open: swap2, swap, pro or none [default: swap2]
    #[arg(long, conflicts_with = "openings")]
    opening: Option<Opening>,
    /// Start from these positions, each from both sides: move text or Gomocup offsets, one a line
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Shuffle the openings, and give the engines a seed for each pair of games
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Games for each two engines [default: 100; two an opening with --openings; 20000 with --sprt]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// Stop once the first engine is shown to be E1 Elo ahead rather than E0, or the reverse
    #[arg(long, value_name = "E0,E1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// How far past its limit a move may come
    #[arg(long, value_name = "T", default_value = "1s", value_parser = millis_or_zero)]
    tolerance: u64,
    /// Call a game drawn at this many stones
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    draw_after: Option<u16>,
    /// Call a game won when both engines see one side this far ahead
    #[arg(long, value_name = "SCORE", value_parser = value_parser!(i32).range(1..=1_000_000))]
    win_score: Option<i32>,
    /// For how many moves each they must see it
    #[arg(long, value_name = "N", default_value_t = 3, requires = "win_score")]
    #[arg(value_parser = value_parser!(u8).range(1..))]
    win_moves: u8,
    /// Games to play at once [default: as many as fill half the processors]
    #[arg(short = 'j', long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// The folder for the games; the same command resumes there [default: in fivefold-matches]
    #[arg(long, value_name = "DIR")]
    pub(super) out: Option<PathBuf>,
    /// Play only slice I of N; `fivefold report` joins their folders
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Print one JSON object
    #[arg(long)]
    pub(super) json: bool,
    #[command(flatten)]
    engines: EngineArgs,
}

impl MatchArgs {
    pub(super) fn plan(&self) -> Result<Plan> {
        let openings = self.read_openings()?;
        let games = self.games.unwrap_or(match openings.len() as u64 {
            _ if self.sprt.is_some() => DEFAULT_SPRT_GAMES,
            0 => DEFAULT_GAMES,
            count => 2 * count,
        });
        let win = self.win_score.map(|score| Agreement { score, moves: self.win_moves.into() });
        let conditions = Conditions {
            engines: self.engines.entrants()?,
            rule: self.rule,
            size: self.size,
            opening: if openings.is_empty() {
                self.opening.unwrap_or_default()
            } else {
                Opening::Free
            },
            tolerance_ms: self.tolerance,
            adjudication: Adjudication { draw_after: self.draw_after.map(usize::from), win },
            seed: self.seed,
            openings,
        };
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let plan = Plan { games, shard, sprt: self.sprt, conditions };
        plan.check()?;
        Ok(plan)
    }

    pub(super) fn concurrency(&self, plan: &Plan) -> usize {
        let processors = thread::available_parallelism().map_or(1, NonZero::get);
        let threads = plan.conditions.engines.iter().filter_map(|engine| engine.limits.threads);
        let fitting = processors / 2 / threads.max().unwrap_or(1) as usize;
        self.jobs.map_or(fitting.max(1), usize::from)
    }

    fn read_openings(&self) -> Result<Vec<String>> {
        let Some(path) = &self.openings else { return Ok(Vec::new()) };
        let read = || {
            let mut bytes = Vec::new();
            let length = File::open(path)?.take(MOST_OPENING_BYTES + 1).read_to_end(&mut bytes)?;
            ensure!(length as u64 <= MOST_OPENING_BYTES, "it is over the limit of 4 MiB");
            let positions = record::read_openings(&bytes, self.rule, self.size)?;
            ensure!(!positions.is_empty(), "it holds no openings");
            for (number, start) in (1_u64..).zip(&positions) {
                ensure!(start.outcome().is_none(), "opening {number} is a finished game");
                ensure!(!start.moves().contains(&Move::Pass), "opening {number} has a pass");
            }
            Ok(positions)
        };
        let positions = read().with_context(|| format!("cannot read {}", path.display()))?;
        let mut openings: Vec<_> = positions.iter().map(|start| join(start.moves(), "")).collect();
        if let Some(seed) = self.seed {
            openings.shuffle(&mut Random::seed_from_u64(seed));
        }
        Ok(openings)
    }
}
