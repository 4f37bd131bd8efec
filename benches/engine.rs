//! The cost of each part of a node, and of a whole search.

use criterion::{Criterion, Throughput};
use fivefold::internals::Rig;
use fivefold::{Engine, Limits, Position, Rule, Size};

const MIDDLE_GAME: &str = "d6e8b9f6g7e7e9f8";
const NODES: u64 = 50_000;

fn main() -> Result<(), fivefold::Error> {
    let mut criterion = Criterion::default().configure_from_args();
    for rule in [Rule::Standard, Rule::Renju, Rule::Caro] {
        let position = Position::from_text(rule, Size::default(), MIDDLE_GAME)?;
        let mut group = criterion.benchmark_group(rule.to_string());

        let mut rig = Rig::new(&position);
        group.throughput(Throughput::Elements(rig.moves()));
        group.bench_function("make and undo", |bencher| bencher.iter(|| rig.make_and_undo()));
        group.bench_function("value", |bencher| bencher.iter(|| rig.value()));
        group.bench_function("value and policy", |bencher| bencher.iter(|| rig.policy()));
        group.bench_function("fours", |bencher| bencher.iter(|| rig.fours()));

        let mut engine = Engine::new();
        engine.set_table_size(4 << 20);
        group.throughput(Throughput::Elements(NODES));
        group.bench_function("search", |bencher| {
            bencher.iter(|| {
                engine.clear();
                engine.analyse(&position, &Limits::new().nodes(NODES), |_| {})
            });
        });
        group.finish();
    }
    criterion.final_summary();
    Ok(())
}
