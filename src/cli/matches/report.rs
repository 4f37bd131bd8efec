//! The result of a match, in words and tables.

use std::iter;
use std::path::Path;

use anyhow::Result;
use serde::Serialize;

use crate::arena::{EngineSummary, Plan, Score, Standing, Summary, Tally, Verdict};
use crate::cli::console;
use crate::game::{Opening, join};
use crate::store::Shard;

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    summary: &'a Summary,
    #[serde(skip_serializing_if = "Option::is_none")]
    folder: Option<&'a str>,
}

pub(super) fn print(
    plan: &Plan,
    summary: &Summary,
    folder: Option<&Path>,
    json: bool,
) -> Result<()> {
    let folder = folder.map(Path::to_string_lossy);
    if json {
        return console::say_json(&Json { summary, folder: folder.as_deref() });
    }
    let paragraphs = [
        vec![heading(plan, summary)],
        standings(summary),
        choices(summary),
        meetings(summary),
        folder.iter().map(|folder| format!("The games are in {folder}")).collect(),
    ];
    let paragraphs = paragraphs.iter().filter(|lines| !lines.is_empty());
    console::say(join(paragraphs.map(|lines| lines.join("\n")), "\n\n"))
}

pub(super) fn running_score(plan: &Plan, tally: &Tally) -> String {
    let (standing, test) = Summary::so_far(plan, tally);
    let ratio = test.map(|test| format!(", LLR {:.2}", test.llr)).unwrap_or_default();
    format!("{} {}{ratio}", plan.conditions.engines[0].name, result(&standing))
}

fn heading(plan: &Plan, summary: &Summary) -> String {
    let conditions = &plan.conditions;
    let start = match conditions.openings.len() {
        0 => format!("opening {}", conditions.opening),
        1 => "1 set opening".to_owned(),
        count => format!("{count} set openings"),
    };
    let goes_on = !conditions.openings.is_empty() && conditions.opening != Opening::Free;
    let start = if goes_on { format!("{} from {start}", conditions.opening) } else { start };
    let shard = (plan.shard != Shard::WHOLE).then(|| format!(" in shard {}", plan.shard));
    let games =
        format!("{} of {} games{}", summary.played, summary.planned, shard.unwrap_or_default());
    format!("{games}: {}, {}, {start}", conditions.rule, conditions.size)
}

fn standings(summary: &Summary) -> Vec<String> {
    let mut ranked: Vec<_> = summary.engines.iter().collect();
    if ranked.len() > 2 {
        ranked.sort_by(|a, b| b.standing.score.percent().total_cmp(&a.standing.score.percent()));
    }
    let row = |engine: &EngineSummary| {
        let faults = engine.faults.iter().filter(|&(_, &count)| count > 0);
        let faults = join(faults.map(|(kind, count)| format!("{count} {kind}")), ", ");
        [
            engine.name.clone(),
            games(&engine.standing.score),
            format!("{:.1}%", engine.standing.score.percent()),
            elo(engine.standing.elo, engine.standing.elo_error),
            format!("{:.1} ms", engine.mean_move_ms),
            format!("{:.1} ms", engine.slowest_move_ms),
            if faults.is_empty() { "none".to_owned() } else { faults },
        ]
    };
    let titles = ["Engine", "Games", "Score", "Elo", "Mean move", "Slowest", "Faults"];
    table(titles, ranked.into_iter().map(row).collect())
}

fn choices(summary: &Summary) -> Vec<String> {
    let rows = summary.engines.iter().flat_map(|engine| {
        engine.choices.iter().map(|(choice, score)| {
            let percent = format!("{:.1}%", score.percent());
            [engine.name.clone(), choice.phrase().to_owned(), games(score), percent]
        })
    });
    table(["Engine", "Choice", "Games", "Score"], rows.collect())
}

fn meetings(summary: &Summary) -> Vec<String> {
    let mut lines = Vec::new();
    for (index, engine) in summary.engines.iter().enumerate() {
        for opponent in &summary.engines[index + 1..] {
            let Some(standing) = engine.against.get(&opponent.name) else { continue };
            lines.push(format!("{} against {}: {}", engine.name, opponent.name, result(standing)));
            let (all, clean) = (standing.pairs.count(), standing.pairs_without_faults.count());
            if standing.repeated_pairs > 0 {
                let (repeated, played) = (standing.repeated_pairs, all + standing.repeated_pairs);
                lines.push(format!(
                    "  {repeated} of {played} pairs repeat an earlier one; the Elo and any SPRT count each once"
                ));
            }
            if clean < all {
                let elo = elo(standing.elo_without_faults, standing.elo_error_without_faults);
                lines.push(format!("  in the {clean} of {all} pairs without a fault: Elo {elo}"));
            }
        }
    }
    lines.extend(summary.sprt.as_ref().map(|test| {
        let (elo0, elo1) = (test.bounds.elo0, test.bounds.elo1);
        let verdict = match test.verdict {
            Verdict::H1 => format!("passed: {elo1} Elo is accepted"),
            Verdict::H0 => format!("failed: {elo0} Elo is accepted"),
            Verdict::Undecided => "undecided".to_owned(),
        };
        format!("SPRT {elo0},{elo1}: LLR {:.2} of ±{:.2}, {verdict}", test.llr, test.llr_bound)
    }));
    lines
}

fn result(standing: &Standing) -> String {
    format!("{}, Elo {}", games(&standing.score), elo(standing.elo, standing.elo_error))
}

fn games(score: &Score) -> String {
    format!("+{} -{} ={}", score.wins, score.losses, score.draws)
}

fn elo(elo: Option<f64>, error: Option<f64>) -> String {
    let show = |(elo, error): (f64, f64)| format!("{:+} ± {error:.0}", elo.round() as i64);
    elo.zip(error).map_or_else(|| "unknown".to_owned(), show)
}

/// Aligned lines; none if there are no rows.
fn table<const N: usize>(titles: [&str; N], rows: Vec<[String; N]>) -> Vec<String> {
    if rows.is_empty() {
        return Vec::new();
    }
    let rows: Vec<_> = iter::once(titles.map(str::to_owned)).chain(rows).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths: [usize; N] = std::array::from_fn(|column| width(column).unwrap_or(0));
    let line = |row: &[String; N]| {
        let cells = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}"));
        join(cells, "  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}
