//! Requests and events as JSON.

use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Context as _, Result, anyhow, bail};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::request::{Context, Host, Request};
use crate::game::join;
use crate::search::Stop;

/// The keys of a request, and their values.
pub(crate) type Keys = Map<String, Value>;

/// Reads one kind of request from its keys, runs it, and gives progress and result as JSON.
type Run = fn(&Keys, &mut Context<'_>, &mut dyn FnMut(Value)) -> Result<Value>;

/// One kind of request.
pub(crate) struct Op {
    pub(super) name: &'static str,
    pub(super) run: Run,
    #[cfg(test)]
    pub(super) declare: fn(&mut super::typescript::Declarations) -> String,
}

/// A request of any kind, as it came.
pub(crate) struct Job {
    op: &'static Op,
    /// A transport takes out the keys that are meant for itself.
    pub keys: Keys,
}

/// One answer to a request. The last has a result or an error: both, if only a file was not written.
#[derive(Default, Serialize)]
pub(crate) struct Event {
    #[serde(skip_serializing_if = "Option::is_none")]
    progress: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<String>,
}

impl From<anyhow::Error> for Event {
    fn from(error: anyhow::Error) -> Self {
        Self { error: Some(format!("{error:#}")), ..Self::default() }
    }
}

impl Job {
    /// Reads a JSON object whose `op` is in one of `tables`. A key may be spelt as its flag is,
    /// with hyphens, and one that is null counts as left out.
    pub(crate) fn parse(json: &[u8], tables: &[&'static [Op]]) -> Result<Self> {
        let Value::Object(keys) = serde_json::from_slice(json).context("this is not JSON")? else {
            bail!("a request is a JSON object");
        };
        let given = keys.into_iter().filter(|(_, value)| !value.is_null());
        let mut keys: Keys = given.map(|(key, value)| (key.replace('-', "_"), value)).collect();
        let ops = || tables.iter().copied().flatten();
        let names = || join(ops().map(|op| op.name), ", ");
        let name: String = take_key(&mut keys, "op")?
            .with_context(|| format!("op is missing; it is one of {}", names()))?;
        let op = ops().find(|op| op.name == name);
        let op = op.with_context(|| format!("op {name:?} is not one of {}", names()))?;
        Ok(Self { op, keys })
    }

    /// Runs it, tells `progress` of each event but the last, and gives that one.
    pub(crate) fn answer(
        self,
        host: &mut dyn Host,
        stop: Stop,
        progress: &mut dyn FnMut(Event),
    ) -> Event {
        let (name, mut context) = (self.op.name, Context::new(host, stop));
        let report = &mut |now| progress(Event { progress: Some(now), ..Event::default() });
        // An engine sets itself up afresh for each search, so a bug costs only this request.
        let ended =
            catch_unwind(AssertUnwindSafe(|| (self.op.run)(&self.keys, &mut context, report)))
                .unwrap_or_else(|_| {
                    Err(anyhow!("Fivefold failed on this request; please report it"))
                });
        let (result, error) = match ended {
            Ok(result) => (Some(result), context.unsaved),
            Err(error) => (None, Some(error)),
        };
        match &error {
            Some(error) => log::debug!("{name} fails: {error:#}"),
            None if context.stop.is_stopped() => log::debug!("{name} is cancelled"),
            None => log::debug!("{name} is done"),
        }
        Event { result, notes: context.notes, ..error.map(Event::from).unwrap_or_default() }
    }
}

/// Removes `key`, and gives its value if it was there.
pub(crate) fn take_key<T: DeserializeOwned>(
    keys: &mut Keys,
    key: &'static str,
) -> Result<Option<T>> {
    keys.remove(key).map(serde_json::from_value).transpose().context(key)
}

pub(super) fn run<R: Request>(
    keys: &Keys,
    context: &mut Context<'_>,
    progress: &mut dyn FnMut(Value),
) -> Result<Value> {
    let request = R::deserialize(keys)
        .map_err(|error| blame(keys, &error.to_string(), |keys| R::deserialize(keys).err()))?;
    let report = &mut |now| serde_json::to_value(now).into_iter().for_each(&mut *progress);
    Ok(serde_json::to_value(request.run(context, report)?)?)
}

/// Serde does not say which key of a flattened struct is bad. It is the one that fails alone.
fn blame(keys: &Keys, cause: &str, parse: fn(&Keys) -> Option<serde_json::Error>) -> anyhow::Error {
    let fails = |keys: Keys| parse(&keys).is_some_and(|error| error.to_string() == cause);
    let alone = |key: &&String| fails(Keys::from_iter([((*key).clone(), keys[*key].clone())]));
    match keys.keys().find(alone).filter(|_| !fails(Keys::new())) {
        Some(key) if cause.starts_with("unknown field") => anyhow!("this op has no key {key:?}"),
        Some(key) => anyhow!("{key}: {cause}"),
        None => anyhow!("{cause}"),
    }
}
