//! `fivefold opening`.

use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use serde_json::{Value, json};

use super::analyse::names;
use super::analyse::study::{DEFAULT_TIME, EffortArgs, Live, effort, percent};
use super::console::{say, say_json, stop_on_interrupt};
use super::input::PositionArgs;
use super::setup::EngineArgs;
use super::show::{board, heading};
use crate::game::{Action, Colour, Game, Opening, Point, Position, Step, join};
use crate::opening::Decision;
use crate::search::{Progress, Score};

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
    let game = game(&args.input.position()?, args.opening)?;
    let limits = args.effort.limits(Some(DEFAULT_TIME)).stop(&stop_on_interrupt()?);
    let mut engine = args.engine.engine()?;
    if let Some(seed) = args.seed {
        engine.set_seed(seed);
    }

    let live = Live::new();
    let decision = engine.decide(&game, &limits, |search: &Progress| live.show(&effort(search)))?;
    drop(live);

    let stones: Vec<Point> = decision.stones().collect();
    if args.json {
        say_json(&json(&game, &decision, &stones))?;
    } else {
        say(format_args!("{}, opening {}", heading(game.position()), game.opening()))?;
        say(board(game.position(), &stones))?;
        say(explanation(&game, &decision, &stones))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// The game in which `opening` has led to the stones of `position`, played or set up.
fn game(position: &Position, opening: Opening) -> Result<Game> {
    let most = match opening {
        Opening::Swap2 => 5,
        Opening::Swap => 3,
        Opening::Pro => 2,
        Opening::Free => bail!("--opening none has nothing to decide; use `fivefold analyse`"),
    };
    let count = position.stones().count();
    ensure!(
        count <= most,
        "the {opening} opening is over with {count} stones; go back with --ply {most} or less, or \
         use `fivefold analyse`"
    );
    Ok(Game::opened_by(position, opening)?)
}

/// The decision's name for scripts, and the words that lead up to its stones.
fn kind(game: &Game, decision: &Decision) -> (&'static str, &'static str) {
    match (decision.actions[0], game.step()) {
        (Action::Take(Colour::Black), _) => ("black", "take Black"),
        (Action::Take(Colour::White), _) => ("white", "take White and play"),
        (Action::AddTwo, _) | (_, Step::AddPair) => ("add-two", "add"),
        (_, Step::Offer) => ("offer", "offer"),
        _ => ("move", "play"),
    }
}

fn explanation(game: &Game, decision: &Decision, stones: &[Point]) -> String {
    let rate =
        |when, score: Score| format!("Black's win rate {when}: {} ({score})", percent(score));
    let is_placing = matches!(kind(game, decision).0, "offer" | "add-two");
    let search = &decision.search;
    let lines = [
        Some(format!("Decision: {} {}", kind(game, decision).1, join(stones, " "))),
        decision.judged.map(|score| rate("as it stands", score)),
        (is_placing || decision.judged.is_none()).then(|| rate("after that", decision.black_score)),
        (!is_placing).then(|| format!("Expected line: {}", join(&search.best().moves, " "))),
        Some(if decision.is_from_book { "From the book".to_owned() } else { effort(search) }),
    ];
    join(lines.iter().flatten().map(|line| line.trim_end()), "\n")
}

fn json(game: &Game, decision: &Decision, stones: &[Point]) -> Value {
    json!({
        "rule": game.position().rule().name(),
        "opening": game.opening().to_string(),
        "decision": kind(game, decision).0,
        "stones": names(stones),
        "win_rate": decision.black_score.win_rate(),
        "score": decision.black_score.value(),
        "win_rate_before": decision.judged.map(Score::win_rate),
        "book": decision.is_from_book,
        "depth": decision.search.depth,
        "nodes": decision.search.nodes,
        "time_ms": decision.search.time.as_millis(),
    })
}
