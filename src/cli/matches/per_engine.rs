//! The arguments that can differ between engines.

use std::time::Duration;

use anyhow::{Result, bail, ensure};

use crate::arena::{Entrant, Limits, OWN_ENGINE};
use crate::cli::console;

/// Engines keep times in 32 bits.
const LONGEST: Duration = Duration::from_secs(7 * 24 * 3600);
/// Keeps all that an engine is sent within a pipe's buffer.
const MOST_INFO_BYTES: usize = 4096;

#[derive(clap::Args)]
#[command(next_help_heading = "Engines (one value for all, or one each: 100ms,145ms; - for none)")]
pub(super) struct EngineArgs {
    /// An engine's path, or its command with arguments; repeat it for each engine. Fivefold fills
    /// the places up to two
    #[arg(long = "engine", value_name = "CMD")]
    commands: Vec<String>,
    /// Names to show, one for each engine [default: from the program]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    name: Vec<String>,
    /// Time for a move [default: 100ms; 60s with --nodes or --depth; none with --clock]
    #[arg(long, value_name = "T", value_parser = list_of(millis), allow_hyphen_values = true)]
    turn: Option<List>,
    /// Time for a game
    #[arg(long, value_name = "T", value_parser = list_of(millis), allow_hyphen_values = true)]
    clock: Option<List>,
    /// Time added to the clock after each move
    #[arg(long, value_name = "T", value_parser = list_of(millis_or_zero), allow_hyphen_values = true)]
    #[arg(requires = "clock")]
    increment: Option<List>,
    /// Nodes for a move
    #[arg(long, value_name = "N", value_parser = list_of(count), allow_hyphen_values = true)]
    nodes: Option<List>,
    /// Depth for a move
    #[arg(long, value_name = "N", value_parser = list_of(count), allow_hyphen_values = true)]
    depth: Option<List>,
    /// Threads for an engine
    #[arg(long, value_name = "N", value_parser = list_of(count), allow_hyphen_values = true)]
    threads: Option<List>,
    /// Memory for an engine, such as 350MiB
    #[arg(long, value_name = "SIZE", value_parser = list_of(bytes), allow_hyphen_values = true)]
    memory: Option<List>,
    /// Any other INFO key, for all engines or for the Nth; repeat it for each key
    #[arg(long, value_name = "[N:]KEY=VALUE", value_parser = setting)]
    info: Vec<Setting>,
}

#[derive(Clone)]
struct List(Vec<Option<u64>>);

#[derive(Clone)]
struct Setting {
    /// Counted from 1.
    engine: Option<usize>,
    key: String,
    value: String,
}

impl EngineArgs {
    pub(super) fn entrants(&self) -> Result<Vec<Entrant>> {
        let count = self.commands.len().max(2);
        let entrant = |index: usize| {
            let command = self.commands.get(index).map_or(OWN_ENGINE, String::as_str);
            Entrant::new(command, self.limits(index, count)?)
        };
        let mut entrants = (0..count).map(entrant).collect::<Result<Vec<_>>>()?;
        let mut numbers = self.info.iter().filter_map(|setting| setting.engine);
        if let Some(number) = numbers.find(|number| !(1..=count).contains(number)) {
            bail!("--info names engine {number}, but they are numbered 1 to {count}");
        }
        let info_bytes: usize = self.info.iter().map(|s| s.key.len() + s.value.len() + 7).sum();
        ensure!(info_bytes <= MOST_INFO_BYTES, "--info takes {MOST_INFO_BYTES} bytes at most");
        self.give_names(&mut entrants)?;
        Ok(entrants)
    }

    fn limits(&self, index: usize, count: usize) -> Result<Limits> {
        let pick = |flag: &str, list: &Option<List>| match list.as_ref().map(|list| &list.0[..]) {
            None => Ok(None),
            Some([all]) => Ok(*all),
            Some(each) if each.len() == count => Ok(each[index]),
            Some(each) => bail!("--{flag} has {} values for {count} engines", each.len()),
        };
        let own = self.info.iter().filter(|setting| setting.engine.is_none_or(|n| n == index + 1));
        let clock_ms = pick("clock", &self.clock)?;
        Ok(Limits {
            turn_ms: pick("turn", &self.turn)?,
            clock_ms,
            increment_ms: clock_ms.and(pick("increment", &self.increment)?),
            nodes: pick("nodes", &self.nodes)?,
            depth: pick("depth", &self.depth)?,
            threads: pick("threads", &self.threads)?,
            memory_bytes: pick("memory", &self.memory)?,
            info: own.map(|setting| (setting.key.clone(), setting.value.clone())).collect(),
        })
    }

    /// Names that would be equal get the engine's number.
    fn give_names(&self, entrants: &mut [Entrant]) -> Result<()> {
        let (given, count) = (self.name.len(), entrants.len());
        ensure!(given == 0 || given == count, "--name has {given} values for {count} engines");
        for (entrant, name) in entrants.iter_mut().zip(&self.name) {
            name.trim().clone_into(&mut entrant.name);
        }
        loop {
            let shared = |a: &Entrant| entrants.iter().filter(|b| a.name == b.name).count() > 1;
            let twins: Vec<_> = (0..count).filter(|&index| shared(&entrants[index])).collect();
            if twins.is_empty() {
                return Ok(());
            }
            for index in twins {
                entrants[index].name = format!("{}-{}", entrants[index].name, index + 1);
            }
        }
    }
}

fn list_of(
    read: fn(&str) -> Result<u64, String>,
) -> impl Fn(&str) -> Result<List, String> + Clone + Send + Sync {
    move |text| {
        let value = |word: &str| (!matches!(word, "" | "-")).then(|| read(word)).transpose();
        text.split(',').map(str::trim).map(value).collect::<Result<_, _>>().map(List)
    }
}

pub(super) fn millis_or_zero(text: &str) -> Result<u64, String> {
    let time = Some(console::parse_time(text)?).filter(|&time| time <= LONGEST);
    time.map(|time| time.as_millis() as u64).ok_or_else(|| "the longest time is a week".into())
}

fn millis(text: &str) -> Result<u64, String> {
    Some(millis_or_zero(text)?)
        .filter(|&time| time > 0)
        .ok_or_else(|| "the shortest time is 1ms".into())
}

/// Engines keep counts in 64 bits with a sign.
fn count(text: &str) -> Result<u64, String> {
    Ok(console::parse_positive_count::<i64>(text)? as u64)
}

fn bytes(text: &str) -> Result<u64, String> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text).ok();
    let is_sensible =
        |bytes: &u64| text.contains(char::is_alphabetic) && (1..1 << 62).contains(bytes);
    bytes.filter(is_sensible).ok_or_else(|| "write a size with KiB, MiB or GiB".into())
}

fn setting(text: &str) -> Result<Setting, &'static str> {
    let read = || {
        let (name, value) = text.split_once('=')?;
        let (engine, key) = match name.split_once(':') {
            Some((number, key)) => (Some(number.parse().ok()?), key),
            None => (None, name),
        };
        let is_word = !key.is_empty() && !key.contains(char::is_whitespace);
        let is_line = !value.trim().is_empty() && !text.contains(char::is_control);
        (is_word && is_line).then(|| Setting { engine, key: key.into(), value: value.into() })
    };
    read().ok_or("write KEY=VALUE on one line, or 2:KEY=VALUE for the second engine alone")
}
