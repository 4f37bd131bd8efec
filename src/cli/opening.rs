//! `fivefold opening`.

use std::process::ExitCode;

use anyhow::Result;

use super::board::{board, heading};
use super::console::say;
use super::input::PositionArgs;
use super::search::{EffortArgs, live, work_done};
use super::setup::EngineArgs;
use super::terminal::Terminal;
use crate::api::opening::{DecideOpening, DecisionKind, OpeningDecision};
use crate::api::values::{Text, values};
use crate::api::words::percent;
use crate::game::{Opening, join};
use crate::search::Score;

/// Show the engine's decision in a Swap2, Swap or Pro opening, with the numbers behind it
///
/// On an empty board it offers three stones. Given three, it takes a colour or, under Swap2, may
/// add two; given five, it takes a colour. Under Pro it places the next of the first three stones.
/// Ctrl-C makes it decide at once.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  fivefold opening\n  fivefold opening h8i9j7 --time 30s\n  fivefold opening h8 --opening pro"
)]
pub(super) struct Args {
    #[command(flatten)]
    input: PositionArgs<false>,
    /// swap2, swap or pro
    #[arg(long, value_name = "NAME", default_value_t)]
    opening: Opening,
    #[command(flatten)]
    effort: EffortArgs,
    /// Fix the random choices; with --nodes the decision then repeats exactly
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(super) fn run(args: &Args) -> Result<ExitCode> {
    let request = DecideOpening {
        input: args.input.input()?,
        effort: args.effort.effort(),
        opening: Some(Text(args.opening)),
        seed: args.seed,
    };
    Terminal::new(Some(&args.engine)).answer(request, args.json, live(work_done), |made| {
        say(format_args!("{}, opening {}", heading(&made.position), made.opening))?;
        say(board(&made.position, &values(&made.stones)))?;
        say(explanation(made))
    })
}

fn explanation(OpeningDecision { kind, stones, work, decision, .. }: &OpeningDecision) -> String {
    let verb = match kind {
        DecisionKind::Offer => "offer",
        DecisionKind::Black => "take Black",
        DecisionKind::White => "take White and play",
        DecisionKind::AddTwo => "add",
        DecisionKind::Move => "play",
    };
    let rate =
        |when, score: Score| format!("Black's win rate {when}: {} ({score})", percent(score));
    let is_placing = matches!(kind, DecisionKind::Offer | DecisionKind::AddTwo);
    let lines = [
        Some(format!("Decision: {verb} {}", join(stones, " "))),
        decision.judged.map(|score| rate("as it stands", score)),
        (is_placing || decision.judged.is_none()).then(|| rate("after that", decision.black_score)),
        (!is_placing)
            .then(|| format!("Expected line: {}", join(&decision.search.best().moves, " "))),
        Some(if decision.is_from_book { "From the book".to_owned() } else { work_done(work) }),
    ];
    join(lines.iter().flatten().map(|line| line.trim_end()), "\n")
}
