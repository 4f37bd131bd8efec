//! The search is the same tree on every platform, and changes only on purpose.

use assert_cmd::Command;
use serde_json::Value;

/// A commit that changes the search or the weights changes this too, and gives its match result.
const NODES: u64 = 2_961_423;

#[test]
fn the_bench_has_its_pinned_node_count() {
    let run = Command::new(env!("CARGO_BIN_EXE_fivefold")).args(["bench", "--json"]).unwrap();
    let printed: Value = serde_json::from_slice(&run.stdout).unwrap();
    assert_eq!(printed["nodes"], NODES);
}
