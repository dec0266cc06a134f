//! Random patterns, and short ways to read and write them.

use ca_pattern::{Cell, Cells, Document, Format, Metadata, Pattern, Tree, TreeBuilder, Writer};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        ..ProptestConfig::with_cases(cases)
    }
}

/// Runs of cells, short and long, around the origin, in states up to `highest`.
pub fn cells(highest: u8) -> impl Strategy<Value = Cells> {
    let run =
        (-140_i64..140, -12_i64..12, prop_oneof![9 => 1_i64..4, 1 => 1_i64..200], 1..=highest);
    (prop::collection::vec(run, 0..120), 1_i64..20).prop_map(|(runs, squeeze)| {
        let cells = runs.into_iter().flat_map(|(x, y, length, state)| {
            (0..length).map(move |step| ((x / squeeze + step, y), state))
        });
        let distinct: std::collections::BTreeMap<_, _> = cells.collect();
        distinct.into_iter().map(|((x, y), state)| Cell { x, y, state }).collect()
    })
}

pub fn any_cells() -> impl Strategy<Value = Cells> {
    prop_oneof![cells(1), cells(3), cells(255)]
}

/// A square of side 2^level with every cell alive.
pub fn full(level: u32) -> Tree {
    let mut builder = TreeBuilder::default();
    let leaf = builder.leaf(&[u64::MAX]);
    let root = (4..=level).fold(leaf, |quarter, level| builder.branch(level, [quarter; 4]));
    builder.finish(root)
}

#[track_caller]
pub fn read(file: impl AsRef<[u8]>) -> Document {
    let mut documents = ca_pattern::read(file.as_ref());
    assert_eq!(documents.len(), 1, "{documents:?}");
    let text = String::from_utf8_lossy(file.as_ref());
    documents.remove(0).unwrap_or_else(|error| panic!("{error} in {text:?}"))
}

pub fn positions(document: &Document) -> Vec<(i64, i64)> {
    document.pattern.to_cells().unwrap().iter().map(|cell| (cell.x, cell.y)).collect()
}

pub fn rule(document: &Document) -> Option<&str> {
    document.rule.as_ref().map(|rule| rule.text())
}

pub fn write(format: Format, pattern: &Pattern, metadata: &Metadata) -> String {
    let mut file = Vec::new();
    Writer::new(format, pattern, metadata).unwrap().write_to(&mut file).unwrap();
    String::from_utf8(file).unwrap()
}

pub fn as_tree(cells: &Cells) -> Pattern {
    let flat = Pattern::from(cells.clone());
    let (corner, tree) = flat.to_tree();
    Pattern::from(tree.into_owned()).translated(&corner)
}
