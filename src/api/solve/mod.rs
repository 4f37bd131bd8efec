//! `solve`: the search for a forced win, and the file that holds its proof.

mod variations;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use variations::Variations;
use web_time::Instant;

use super::input::Input;
use super::limits::{Effort, millis};
use super::output::GameOutput;
use super::request::{Context, Request, cannot_write};
use super::values::{Text, texts};
use super::words::printable;
use crate::game::{Point, Position};
use crate::proof::{MAX_BYTES, Proof};
use crate::record::{Record, to_sgf};
use crate::threat::{Answer, Threats};

const DEFAULT_TIME: Duration = Duration::from_secs(10);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub(crate) struct Solve {
    #[serde(flatten)]
    pub input: Input,
    #[serde(flatten)]
    pub effort: Effort,
    pub vcf: Option<bool>,
    pub proof: Option<PathBuf>,
    pub force: Option<bool>,
    /// Give the proof of a win as a tree of about this many moves at most.
    pub variations: Option<usize>,
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct SolverWork {
    pub nodes: u64,
    pub time_ms: u64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Solved {
    /// `win`, `none` or `unknown`.
    result: &'static str,
    r#move: Option<Text<Point>>,
    line: Vec<Text<Point>>,
    #[serde(flatten)]
    pub work: SolverWork,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    variations: Option<Variations>,
    #[serde(skip)]
    pub position: Position,
    #[serde(skip)]
    pub answer: Answer<Proof>,
}

impl Request for Solve {
    type Progress = SolverWork;
    type Output = Solved;

    fn run(
        self,
        context: &mut Context<'_>,
        progress: &mut dyn FnMut(SolverWork),
    ) -> Result<Solved> {
        let position = self.input.unfinished(context)?;
        let output = self.proof.as_deref().map(|path| {
            let kept = is_sgf(path).then(|| Record::from_position(&position));
            GameOutput::new(context, path, &self.input, kept.as_ref(), self.force == Some(true))
        });
        let output = output.transpose()?;
        let limits = self.effort.limits(Some(DEFAULT_TIME), &context.stop);
        let threats = if self.vcf == Some(true) { Threats::Fours } else { Threats::FoursAndThrees };

        let engine = context.host.engine()?;
        let (started, mut next_report) = (Instant::now(), PROGRESS_INTERVAL);
        let solution = engine.solve_with_progress(&position, threats, &limits, &mut |nodes| {
            let elapsed = started.elapsed();
            if elapsed >= next_report {
                next_report = elapsed + PROGRESS_INTERVAL;
                progress(SolverWork { nodes, time_ms: millis(elapsed) });
            }
        })?;
        let work = SolverWork { nodes: solution.nodes, time_ms: millis(started.elapsed()) };

        let (result, proof) = match &solution.answer {
            Answer::Win(proof) => ("win", Some(proof)),
            Answer::None => ("none", None),
            Answer::Unknown => ("unknown", None),
        };
        if let Some(output) = output {
            if let Some(proof) = proof {
                context.unsaved = save(proof, &output).err();
            } else {
                let name = printable(&output.path.to_string_lossy());
                context.note(format!("no win was found, so {name} is not written"));
            }
        }
        Ok(Solved {
            result,
            r#move: proof.map(|proof| Text(proof.first_move())),
            line: texts(proof.map(Proof::main_line).unwrap_or_default()),
            work,
            variations: proof
                .zip(self.variations)
                .map(|(proof, most)| Variations::first(proof, most)),
            position,
            answer: solution.answer,
        })
    }
}

fn is_sgf(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("sgf"))
}

fn save(proof: &Proof, output: &GameOutput) -> Result<()> {
    if is_sgf(output.path) {
        return output.write(&to_sgf(&variations::record(proof)));
    }
    let text = proof.to_string();
    ensure!(text.len() <= MAX_BYTES, "{}: the proof is too large", cannot_write(output.path));
    output.write(&text)
}
