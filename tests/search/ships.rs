use std::time::{Duration, Instant};
use std::{fs, thread};

use serde_json::{Value, json};

use super::search;
use crate::support::ca;

/// Far too long to finish.
const HARD: &str = "--width 24 --period 7 --dy 1 --symmetry flip-x --threads 1";

fn rles(finds: &[Value]) -> Vec<&str> {
    finds.iter().map(|find| find["rle"].as_str().unwrap()).collect()
}

#[test]
fn ships_head_the_way_that_was_asked_with_their_least_period() {
    for (arguments, expected) in [
        ("--width 5 --period 4 --dx -2", json!([4, -2, 0, "xq4_6frc"])),
        ("--width 5 --period 4 --dy 2 --symmetry glide", json!([4, 0, 2, "xq4_6frc"])),
        ("--width 6 --period 4 --dx 1 --dy -1 --symmetry glide", json!([4, 1, -1, "xq4_153"])),
    ] {
        let find = search(arguments).json();
        let again = ca(["classify", find["rle"].as_str().unwrap()]).json();
        for line in [find, again] {
            assert_eq!(
                json!(["period", "dx", "dy", "apgcode"].map(|field| &line[field])),
                expected
            );
        }
    }
    // The glider has this speed, but not this period.
    search("--width 6 --period 8 --dx 2 --dy 2 --symmetry diagonal").run().exits(1);
    assert_eq!(search("--width 2 --dx 1 --rule B2/S --symmetry flip-y").run().code, 1);
    assert_eq!(search("--width 4 --dx 1 --rule B2/S --symmetry flip-y").json()["population"], 4);
}

/// The verdicts are qfind's.
#[test]
fn exit_1_is_a_proof_for_any_length() {
    let none = search("--width 10 --period 6 --dy 1 --symmetry flip-x --json").run().exits(1);
    assert_eq!(none.says("there is no spaceship of width at most 10").stdout, "");
    search("--width 7 --period 3 --dy 1").run().exits(1);
    search("--width 9 --period 2 --dy 3").run().exits(1);
    assert_eq!(search("--width 12 --period 3 --dy 1 --symmetry flip-x").json()["period"], 3);
}

#[test]
fn all_ends_where_ships_are_endless_and_limit_goes_on() {
    let question = "--width 12 --period 3 --dy 1 --symmetry flip-x --json";
    let all = search(question).arg("--all").run().exits(0).says("infinitely many").json_lines();
    let more = search(&format!("{question} --limit {}", all.len() + 5)).run().exits(0).json_lines();
    let distinct: std::collections::BTreeSet<_> = rles(&more).into_iter().collect();
    assert_eq!((more.len(), distinct.len()), (all.len() + 5, all.len() + 5));
}

#[test]
fn a_search_cut_short_shows_a_partial_and_proves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let stopped = search(&format!("{HARD} --timeout 2s --partial front.rle --json")).dir(&folder);
    assert_eq!(
        stopped.run().exits(3).says("longest partial result").says("rules nothing").stdout,
        ""
    );
    assert!(
        fs::read_to_string(folder.path().join("front.rle")).unwrap().contains("partial result")
    );
    search(&format!("{HARD} --max-memory 100K")).run().exits(3).says("memory limit");
    // Here one row has 2^24 options.
    search("--width 24 --period 3 --dy 1 -r B/S --max-memory 20M").run().exits(3).says("memory");
    search("--width 7 --period 3 --dy 1 --shard 1/2").run().exits(3).says("holds no ship");
}

#[test]
fn a_checkpoint_is_locked_and_survives_a_kill() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("c.json");
    let hard = |more: &str| search(&format!("{HARD} --checkpoint c.json {more}")).dir(&folder);
    let work = || {
        let saved: Value = serde_json::from_slice(&fs::read(&file).ok()?).unwrap();
        saved["state"]["frontier"]["work"].as_u64()
    };
    let (mut child, started) = (hard("--json").command.spawn().unwrap(), Instant::now());
    while work().unwrap_or(0) == 0 && started.elapsed() < Duration::from_secs(60) {
        thread::sleep(Duration::from_millis(20));
    }
    let second = hard("--timeout 5s").run();
    child.kill().and_then(|()| child.wait()).unwrap();
    second.exits(2).says("in use by another run");
    let before = work();
    hard("--timeout 2s").run().exits(3).says("continuing from");
    assert!(work() >= before && before > Some(0));
}

#[test]
fn a_checkpoint_of_version_1_goes_on_and_no_other_file_is_touched() {
    let folder = tempfile::tempdir().unwrap();
    let (file, saved) = (folder.path().join("c.json"), include_str!("../fixtures/search-v1.json"));
    let question = "--width 12 --period 3 --dy 1 --symmetry flip-x --all";
    let resumed = |question: &str| search(&format!("{question} --checkpoint c.json")).dir(&folder);
    for (text, question, cause) in [
        (saved.to_owned(), "--width 14 --period 3 --dy 1", "holds another search"),
        (saved.replace("\"version\":1", "\"version\":2"), question, "version 2"),
        (saved.replace("\"work\":", "\"work\":1"), question, "damaged"),
        (saved[..saved.len() / 2].to_owned(), question, "not a whole checkpoint"),
        (saved.to_owned(), &format!("{question} -f rle -o c.json"), "c.json"),
    ] {
        fs::write(&file, &text).unwrap();
        resumed(question).run().exits(2).says(cause);
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
    }
    search(&format!("{question} --partial c.json")).dir(&folder).run().exits(2).says("checkpoint");
    let finds = resumed(question).json_lines();
    assert!(rles(&finds).contains(&search(question).json_lines()[0]["rle"].as_str().unwrap()));
    assert_eq!(resumed(question).json_lines(), finds);
}

#[test]
fn senseless_questions_are_refused() {
    for (arguments, cause) in [
        ("--width 5 --period 2", "needs a displacement"),
        ("--width 5 --period 6 --dx 2 --dy 1", "neither orthogonal nor diagonal"),
        ("--width 5 --period 4 --dx 2 --symmetry flip-x", "can move"),
        ("--width 5 --period 4 --dx 2 --symmetry even", "gutter and glide"),
        ("--width 5 --period 2 --dy 1 --symmetry glide", "whole period"),
        ("--width 5 --period 4 --dy 1 --symmetry flip-x --rule B2/S34H", "no mirror"),
        ("--width 5 --period 4 --dy 1 --rule 345/2/4", "two states"),
        ("--width 5 --period 4 --dy 1 --rule critters", "a Margolus rule"),
        ("--width 5 --period 4 --dy 1 --rule wireworld", "a rule table"),
        ("--width 25 --period 4 --dy 1", "at most 24"),
        ("--width 5 --period 4 --dy 1 --shard 2/2", "count from 0"),
        ("--width 5 --period 4 --dy 1 --smallest", "--smallest"),
        ("--size 5x5 --checkpoint c.json", "--checkpoint"),
    ] {
        search(arguments).run().exits(2).says(cause);
    }
}
