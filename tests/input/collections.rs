//! Other people's collections, against Golly's results.

use std::fs;

use ca_stepper::{Budget, Options, Stepper};
use ca_workbench::Resolver;

use crate::support::{assert_agrees_with_golly, files_under, golly_patterns, has_tool, shared};

#[test]
fn lifewiki_matches_golly_at_generation_100() {
    let Some(table) = shared("data/lifewiki.tsv") else { return };
    let mut stepper = Stepper::new(&ca_rule::Rule::life(), Options::default());
    let rows = fs::read_to_string(&table).unwrap();
    assert!(rows.lines().count() > 1000);
    for row in rows.lines().skip(1) {
        let fields: Vec<_> = row.split('\t').collect();
        let path = table.with_extension("").join(fields[0]);
        let input = Resolver::with_files().pattern(path.to_str().unwrap()).unwrap();
        if input.rule != *stepper.rule() {
            stepper = Stepper::new(&input.rule, Options::default());
        }
        let mut universe = input.universe(&stepper).unwrap();
        assert_eq!(universe.population().to_string(), fields[1], "{}", fields[0]);
        universe.advance(&100_u32.into(), &Budget::default()).unwrap();
        assert_eq!(universe.population().to_string(), fields[2], "{}", fields[0]);
    }
}

fn check_folder(name: &str, algorithm: &str, generations: u32) {
    let Some(folder) = golly_patterns(name).filter(|_| has_tool("bgolly")) else { return };
    let files = files_under(&folder);
    assert!(files.len() > 10);
    files.iter().for_each(|file| assert_agrees_with_golly(file, algorithm, generations));
}

#[test]
fn gollys_generations_folder_agrees() {
    check_folder("Generations", "Generations", 30);
}

#[test]
fn gollys_larger_than_life_folder_agrees() {
    check_folder("Larger-than-Life", "Larger than Life", 4);
}
