//! Points, rules, times and counts in JSON: as the text that people write.

use std::fmt::{self, Display};
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

/// A value whose JSON form is its text. A number will do for the text, as in `"size": 20`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Text<T>(pub T);

pub(crate) fn texts<T>(items: impl IntoIterator<Item = T>) -> Vec<Text<T>> {
    items.into_iter().map(Text).collect()
}

pub(crate) fn values<T: Copy>(items: &[Text<T>]) -> Vec<T> {
    items.iter().map(|item| item.0).collect()
}

impl<T: Display> Display for Text<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Text<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = match Value::deserialize(deserializer)? {
            Value::String(text) => text,
            Value::Number(number) => number.to_string(),
            _ => return Err(de::Error::custom("write a string or a number")),
        };
        text.parse().map(Self).map_err(de::Error::custom)
    }
}

/// A time such as `100ms`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Time(pub Duration);

impl FromStr for Time {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        parse_time(text).map(Self)
    }
}

/// A count such as `5000` or `2M`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Count(pub u64);

impl FromStr for Count {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, &'static str> {
        // Many languages write the whole number 1e6 as 1000000.0.
        parse_count(text.strip_suffix(".0").unwrap_or(text)).map(Self)
    }
}

/// Several strings, or just one.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged, expecting = "write a string or a list of strings")]
pub(crate) enum Words {
    One(String),
    Several(Vec<String>),
}

impl Words {
    pub(super) fn joined(self) -> String {
        match self {
            Self::One(text) => text,
            Self::Several(words) => words.join(" "),
        }
    }
}

/// Reads a time as people write it: `100ms`, `1.5s`, `10m`.
pub(crate) fn parse_time(text: &str) -> Result<Duration, String> {
    humantime::parse_duration(text).map_err(|error| format!("{error}; write 100ms, 5s or 10m"))
}

/// Reads a count as people write it: `5000`, `20k`, `1.5M`.
pub(crate) fn parse_count<T: TryFrom<u64>>(text: &str) -> Result<T, &'static str> {
    let config = parse_size::Config::new().with_byte_suffix(parse_size::ByteSuffix::Deny);
    // In much of the world 20.000 is twenty thousand, so a fraction needs a unit.
    let is_whole = !text.contains('.') || text.contains(char::is_alphabetic);
    let count = text.parse().ok().or_else(|| config.parse_size(text).ok().filter(|_| is_whole));
    T::try_from(count.ok_or("write a count such as 5000, 20k or 1.5M")?)
        .map_err(|_| "it is too large")
}

/// As [`parse_count`], where 0 makes no sense.
pub(crate) fn parse_positive_count<T: TryFrom<u64>>(text: &str) -> Result<T, &'static str> {
    if parse_count::<u64>(text)? == 0 { Err("it must be at least 1") } else { parse_count(text) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_take_a_unit() {
        let counts = ["5000", "20k", "1.5M", "2m", "1e6", "2_000"].map(parse_count::<u32>);
        assert_eq!(counts, [5000, 20_000, 1_500_000, 2_000_000, 1_000_000, 2000].map(Ok));
        for bad in ["", "-1", "20.000", "2MB", "5G", "many", "0"] {
            assert!(parse_positive_count::<u32>(bad).is_err(), "{bad}");
        }
    }
}
