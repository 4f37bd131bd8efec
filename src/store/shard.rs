//! A fixed slice of a numbered job, so that machines can share it without talking.

use std::fmt;
use std::str::FromStr;

/// Slice `index` of `count`, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { index: 1, count: 1 };

    /// Whether the item with this number, counted from 0, belongs to the slice.
    pub(crate) fn holds(self, item: u64) -> bool {
        item % self.count == self.index - 1
    }

    /// How many of the first `items` belong to the slice.
    pub(crate) fn share_of(self, items: u64) -> u64 {
        items / self.count + u64::from(items % self.count >= self.index)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = || {
            let (index, count) = text.split_once('/')?;
            let shard =
                Self { index: index.trim().parse().ok()?, count: count.trim().parse().ok()? };
            (1..=shard.count).contains(&shard.index).then_some(shard)
        };
        read().ok_or("a shard is I/N, with I from 1 to N")
    }
}

impl TryFrom<String> for Shard {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_item_is_in_exactly_one_shard() {
        let shards = ["1/3", "2/3", "3/3"].map(|text| text.parse::<Shard>().unwrap());
        assert!((0..20).all(|item| shards.iter().filter(|shard| shard.holds(item)).count() == 1));
        assert!(["0/3", "4/3", "1/0", "3"].iter().all(|text| text.parse::<Shard>().is_err()));
    }
}
