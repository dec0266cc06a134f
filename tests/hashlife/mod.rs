//! Very long runs, and macrocell files.

mod collection;

use std::fs;

use crate::support::{ca, golly_patterns};

#[test]
fn rendells_turing_machine_runs_for_2_to_the_40() {
    let Some(file) = golly_patterns("Life/Signal-Circuitry/Turing-Machine-3-state.rle") else {
        return;
    };
    assert_eq!(ca(["run", "-g", "2^40"]).arg(file).json()["population"], 36550);
}

#[test]
fn a_run_past_64_bits_is_saved_and_resumed() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &[&str]| ca(["run"].iter().chain(arguments)).dir(&folder);
    run(&["gosper-gun", "-g", "3e30", "-o", "gun.mc.gz"]).stdout();
    assert!(fs::metadata(folder.path().join("gun.mc.gz")).unwrap().len() < 100_000);
    let resumed = run(&["gun.mc.gz", "-g", "3e30"]).json();
    assert_eq!(resumed, run(&["gosper-gun", "-g", "6e30"]).json());
    // The gun has 36 cells, and makes a glider of five every 30 generations.
    assert_eq!(resumed["population"].to_string(), format!("1{:030}", 36));
    run(&["gun.mc.gz"]).run().exits(3).says(".mc");
}

#[test]
fn a_memory_limit_changes_nothing_until_the_tree_cannot_fit() {
    let acorn = |limit| ca(["run", "acorn", "-g", "2^20", "-e", "hashlife", "--max-memory", limit]);
    let result = acorn("1M").json();
    assert_eq!(result["population"], 633);
    assert_eq!(result, acorn("1G").json());
    acorn("100K").arg("--rule=B2/S").run().exits(3).says("memory limit");
}

#[test]
fn a_macrocell_file_does_not_depend_on_the_engine_or_the_threads() {
    let [tiles, one, two] =
        [("tiles", "1"), ("hashlife", "1"), ("hashlife", "2")].map(|(engine, threads)| {
            ca(["run", "acorn", "-g", "3000", "-f", "mc", "--engine", engine, "--threads", threads])
                .stdout()
        });
    assert!(tiles == one && one == two);
}
