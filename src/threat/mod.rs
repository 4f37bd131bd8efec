//! Threat-space search: wins that are forced from the first move to the five.

mod leaf;

pub(crate) use leaf::win_by_fours;
