//! `fivefold convert`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};

use super::console::{note, printable, say};
use super::input::PositionArgs;
use super::signals::end_cleanly_on_interrupt;
use super::terminal::Terminal;
use crate::record::{Format, export, holds_all};
use crate::store::Output;

/// Write a game in another format: psq, sav, SGF or move text
///
/// What the new format cannot hold is named on standard error. SGF holds everything. SGF and move
/// text take every game of the input unless --game chooses one.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  fivefold convert game.psq game.sgf\n  fivefold convert game.sgf - --format text",
    mut_args = |arg| if arg.get_id() == "position" { arg.value_name("INPUT") } else { arg },
)]
pub(super) struct Args {
    #[command(flatten)]
    input: PositionArgs,
    /// The file to write (.psq, .sav, .sgf or .txt), or - for standard output
    output: PathBuf,
    /// psq, sav, sgf or text [default: by the ending of OUTPUT; text for -]
    #[arg(long, value_parser = parse_format)]
    format: Option<Format>,
    /// Replace the input even if some of what it holds is lost
    #[arg(long)]
    force: bool,
}

pub(super) fn run(args: &Args) -> Result<ExitCode> {
    let name = printable(&args.output.to_string_lossy());
    let cannot_write = || format!("cannot write {name}");
    let is_piped = args.output == Path::new("-");
    let format = args.format.or(is_piped.then_some(Format::Text));
    let format = format.or_else(|| parse_format(args.output.extension()?.to_str()?).ok());
    let format = format
        .context("end the name in .psq, .sav, .sgf or .txt, or give --format")
        .with_context(cannot_write)?;

    let input = args.input.input()?;
    let (mut text, mut losses) = (String::new(), Vec::new());
    input.each_record(
        &mut Terminal::new(None).context(),
        format.holds_several_games(),
        |record| {
            let written = export(&record, format).with_context(cannot_write)?;
            // One game can be a whole library, so the first is not copied.
            if text.is_empty() {
                text = written.text;
            } else {
                text += &written.text;
            }
            for loss in written.losses {
                if !losses.contains(&loss) {
                    losses.push(loss);
                }
            }
            Ok(())
        },
    )?;
    if is_piped {
        say(text.trim_end())?;
    } else {
        end_cleanly_on_interrupt()?;
        Output::new(&args.output, input.path(), args.force)
            .and_then(|output| {
                output.write(text.as_bytes(), |old| {
                    holds_all(text.as_bytes(), old, input.overrides())
                })
            })
            .with_context(cannot_write)?;
    }
    if !losses.is_empty() {
        note(format_args!("note: this format cannot hold {}; SGF can", losses.join(", ")));
    }
    Ok(ExitCode::SUCCESS)
}

fn parse_format(name: &str) -> Result<Format, &'static str> {
    match name.to_ascii_lowercase().as_str() {
        "psq" => Ok(Format::Psq),
        "sav" => Ok(Format::Sav),
        "sgf" => Ok(Format::Sgf),
        "text" | "txt" => Ok(Format::Text),
        _ => Err("the formats are psq, sav, sgf and text"),
    }
}
