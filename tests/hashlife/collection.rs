//! Golly's two-state patterns, against Golly.

use std::fs;
use std::path::Path;
use std::process::Command;

use ca_pattern::Point;
use ca_stepper::{Budget, EngineKind, Options, Stepper, displacement};
use ca_workbench::{Input, Resolver};

use crate::support::{files_under, golly_patterns, has_tool};

fn read(file: &Path) -> Input {
    let input = Resolver::with_files().pattern(file.to_str().unwrap());
    input.unwrap_or_else(|error| panic!("{}: {error}", file.display()))
}

fn assert_agrees(collection: &Path, file: &Path, generations: u32) {
    let input = read(file);
    let is_bounded = input.rule.grid().is_bounded();
    // Golly is slow on a bounded grid, and only its QuickLife takes B0.
    let generations = if is_bounded { generations.min(101) } else { generations };
    let is_tree = !is_bounded && !input.rule.has_b0();
    let has_history = fs::read_to_string(file).is_ok_and(|text| text.contains("= LifeHistory"));
    let (algorithm, name) = match is_tree {
        _ if has_history => ("RuleLoader", "a.rle"),
        true => ("HashLife", "a.mc"),
        false => ("QuickLife", "a.rle"),
    };
    let folder = tempfile::tempdir().unwrap();
    let (result, step) = (folder.path().join(name), generations.to_string());
    let last = (&input.generation + generations).to_string();
    let mut bgolly = Command::new("bgolly");
    bgolly.arg("-s").arg(collection.with_file_name("Rules/"));
    bgolly.args(["-q", "-q", "-a", algorithm, "-m", &last, "-i", &step, "-o"]);
    let output = bgolly.arg(&result).arg(file).output().unwrap();
    assert!(output.status.success(), "{}: {output:?}", file.display());
    let golly = read(&result).pattern;

    for engine in [EngineKind::HashLife, EngineKind::Auto] {
        let mut options = Options::default();
        options.engine = engine;
        let mut universe = input.universe(&Stepper::new(&input.rule, options)).unwrap();
        universe.advance(&generations.into(), &Budget::default()).unwrap();
        let offset = displacement(&golly, &universe.pattern());
        // Golly's RLE does not say where the pattern lies.
        let agrees = offset.is_some_and(|offset| name == "a.rle" || offset == Point::default());
        assert!(agrees, "{} differs from Golly under {engine:?}", file.display());
    }
}

/// Checks each `stride`-th pattern.
fn check_collection(stride: usize, generations: u32) {
    let Some(collection) = golly_patterns("").filter(|_| has_tool("bgolly")) else { return };
    let folders = ["Life", "Life-Like", "Non-Totalistic", "HashLife"];
    let is_pattern = |file: &Path| file.extension().is_some_and(|end| end != "lua" && end != "zip");
    let mut files = folders.map(|folder| files_under(&collection.join(folder))).concat();
    files.retain(|file| is_pattern(file));
    assert!(files.len() > 100);
    files.iter().step_by(stride).for_each(|file| assert_agrees(&collection, file, generations));
}

#[test]
fn a_sample_agrees() {
    check_collection(7, 96);
}

#[test]
#[ignore = "takes minutes"]
fn every_pattern_agrees() {
    check_collection(1, 1001);
}
