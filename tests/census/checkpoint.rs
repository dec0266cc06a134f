//! Continuing, shards and merging.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use serde_json::Value;

use super::command;

fn saved(path: &Path) -> Option<Value> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

#[test]
fn a_killed_run_continues_to_the_result_of_an_unbroken_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.json");
    let mut child = (Command::new(env!("CARGO_BIN_EXE_ca")).current_dir(&folder))
        .args("census --soups 1e9 --threads 1 -o run.json".split(' '))
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    while saved(&path).is_none_or(|census| census["soups"].as_u64() <= Some(32)) {
        assert!(child.try_wait().unwrap().is_none());
        thread::sleep(Duration::from_millis(20));
    }
    child.kill().unwrap();
    child.wait().unwrap();

    let partial = saved(&path).unwrap();
    let soups = partial["soups"].as_u64().unwrap() + 100;
    let mut continued = command(&format!("census --soups {soups} -o run.json")).dir(&folder).json();
    assert_eq!(saved(&path).unwrap(), continued);
    let seed = partial["seed"].as_str().unwrap();
    let unbroken = command(&format!("census --soups {soups} --seed {seed}")).json();
    continued["planned"] = unbroken["planned"].clone();
    assert_eq!(continued, unbroken);
}

#[test]
fn a_timeout_keeps_what_was_counted() {
    let folder = tempfile::tempdir().unwrap();
    let run = command("census --soups 1e9 --timeout 100ms -o run.json --json").dir(&folder).run();
    let printed = run.exits(3).says("the same command continues").json_lines().remove(0);
    assert_eq!(saved(&folder.path().join("run.json")), Some(printed));
}

#[test]
fn another_census_is_refused_and_left_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.json");
    let run = |options: &str| command(&format!("census -o run.json {options}")).dir(&folder).run();
    run("--soups 20 --seed s").exits(0);
    let before = fs::read(&path).unwrap();
    run("--soups 30 --seed t").exits(2).says(r#"seed is "s", not "t""#);
    run("--soups 30 --rule highlife").exits(2).says("rule is B3/S23, not B36/S23");
    run("--soups 30 --symmetry D8_1").exits(2).says("symmetry is C1, not D8_1");
    run("--soups 30 --max-work 5").exits(2).says("work limit");
    run("--soups 20 --shard 1/2").exits(2).says("holds soups 0 to 9");
    assert_eq!(fs::read(&path).unwrap(), before);
    fs::write(&path, "my notes").unwrap();
    run("--soups 30").exits(2).says("not a census file");
    assert_eq!(fs::read(&path).unwrap(), b"my notes");
}

#[test]
fn shards_merge_to_one_run() {
    let folder = tempfile::tempdir().unwrap();
    let within = |words: &str| command(words).dir(&folder);
    let whole = "census --seed s --start 5 --soups 100";
    for index in 0..3 {
        within(&format!("{whole} --shard {index}/3 -o {index}.json")).stdout();
    }
    within(&format!("{whole} -o whole.json")).stdout();
    within("census merge 2.json 0.json 1.json -o merged.json").stdout();
    let read = |name| fs::read(folder.path().join(name)).unwrap();
    assert_eq!(read("merged.json"), read("whole.json"));

    within("census merge 0.json 2.json").run().exits(0).says("33 soups missing (38 to 70)");
    within("census merge 0.json 1.json").run().exits(0).says("(71 to 104)");
    let overlap = "cannot merge 1.json with 1.json: soups 38 to 70 would be counted twice";
    within("census merge 0.json 1.json 1.json").run().exits(2).says(overlap);
    within("census --seed t --soups 1 -o other.json").stdout();
    within("census merge 0.json other.json").run().exits(2).says("its seed is");
    within("census merge 0.json 1.json -o other.json").run().exits(2).says("other.json");
    within("census merge 0.json 1.json -o 0.json").stdout();
}
