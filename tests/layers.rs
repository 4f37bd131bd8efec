//! Each folder uses only those that `docs/architecture.md` allows. Tests may use any.

use std::fs;
use std::path::Path;

const LAYERS: [&[&str]; 11] = [
    &["game", "store"],
    &["board", "record", "proof"],
    &["eval"],
    &["threat"],
    &["search"],
    &["opening"],
    &["engine"],
    &["session"],
    &["api"],
    &["protocol", "arena", "train", "server"],
    &["cli"],
];

fn source(path: &Path) -> String {
    if path.is_dir() {
        fs::read_dir(path).unwrap().map(|entry| source(&entry.unwrap().path())).collect()
    } else if path.extension().is_some_and(|extension| extension == "rs")
        && !path.ends_with("tests.rs")
    {
        fs::read_to_string(path).unwrap()
    } else {
        String::new()
    }
}

#[test]
fn no_folder_uses_one_beside_or_below_it() {
    for (row, folders) in LAYERS.into_iter().enumerate() {
        for folder in folders {
            let text = source(&Path::new("src").join(folder));
            assert!(!text.is_empty(), "{folder} is missing");
            for other in LAYERS[row..].concat().iter().filter(|&other| other != folder) {
                assert!(!text.contains(&format!("crate::{other}::")), "{folder} uses {other}");
            }
        }
    }
}
