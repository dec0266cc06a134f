//! What version 0.1.0 promised: its flags, its JSON fields, and the files that it wrote.
//!
//! The fixtures here are that version's own output, so they are never regenerated. `.ci/released`
//! checks its Rust and Python programs.

mod library;

use std::fs;

use ca_pattern::Cells;
use ca_workbench::Resolver;
use serde_json::Value;

use crate::support::ca;

const FILES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/files");

/// The fields whose values are answers. The others, such as prose and effort, keep only their type.
const ANSWERS: &[&str] =
    &["rule", "generation", "population", "kind", "period", "dx", "dy", "apgcode", "count", "seed"];

fn is_built(command: &str) -> bool {
    match command.split(' ').next() {
        Some("search") => cfg!(feature = "sat"),
        Some("serve") => cfg!(feature = "serve"),
        Some("view") => cfg!(feature = "view"),
        _ => true,
    }
}

#[test]
fn every_flag_stands() {
    let rows = include_str!("flags.tsv").lines().map(|row| row.split_once('\t').unwrap());
    for (command, flags) in rows.filter(|(command, _)| is_built(command)) {
        let help = ca(command.split(' ')).arg("--help").stdout();
        let options = help.lines().map(str::trim_start).filter(|line| line.starts_with('-'));
        let known: Vec<_> = options.flat_map(|line| line.split([' ', ',']).take(3)).collect();
        for flag in flags.split(' ') {
            assert!(known.contains(&flag), "`ca {command}` has lost {flag}");
        }
    }
}

/// The places where `now` lacks something of `then`.
fn losses(then: &Value, now: &Value, path: &str) -> Vec<String> {
    let is_answer = ANSWERS.iter().any(|name| path.ends_with(&format!(".{name}")));
    match (then, now) {
        (Value::Object(then), Value::Object(now)) => (then.iter())
            .flat_map(|(name, value)| match now.get(name) {
                Some(now) => losses(value, now, &format!("{path}.{name}")),
                None => vec![format!("{path}.{name} is missing")],
            })
            .collect(),
        (Value::Array(then), Value::Array(now)) if now.len() >= then.len() => {
            then.iter().zip(now).flat_map(|(then, now)| losses(then, now, path)).collect()
        }
        // An answer may be found where there was none.
        (Value::Null, _) => Vec::new(),
        (Value::String(_), Value::String(_)) | (Value::Number(_), Value::Number(_))
            if !is_answer =>
        {
            Vec::new()
        }
        _ if then == now => Vec::new(),
        _ => vec![format!("{path} was {then} and is {now}")],
    }
}

#[test]
fn every_json_field_stands() {
    let folder = tempfile::tempdir().unwrap();
    for case in include_str!("json.jsonl").lines() {
        let case: Value = serde_json::from_str(case).unwrap();
        let command = case["command"].as_str().unwrap();
        if is_built(command) {
            let now = ca(command.split(' ')).arg("--threads=1").dir(&folder).json_lines();
            assert_eq!(losses(&case["lines"], &now.into(), ""), [""; 0], "ca {command}");
        }
    }
}

#[test]
fn its_pattern_files_open_whole() {
    let open = |name: &str| Resolver::with_files().pattern(&format!("{FILES}/{name}")).unwrap();
    let glider = Cells::from_rle("bo$2bo$3o!").unwrap();
    // How many of the position, the rule and the generation each format keeps.
    for (extension, kept) in [
        ("rle", 3),
        ("rle.gz", 3),
        ("mc", 3),
        ("life105", 2),
        ("lif", 1),
        ("cells", 0),
        ("csv", 0),
        ("json", 0),
    ] {
        let input = open(&format!("glider.{extension}"));
        let shift = i64::from(kept >= 1);
        assert_eq!(input.cells().unwrap(), glider.translated(shift, shift), "{extension}");
        assert_eq!(input.rule.to_string(), if kept >= 2 { "B36/S23" } else { "B3/S23" });
        assert_eq!(input.generation, if kept == 3 { 4_u32 } else { 0 }.into());
        assert_eq!(input.notes, [""; 0]);
    }
    for input in ["states.rle", "states.mc"].map(open) {
        assert_eq!(input.cells().unwrap(), Cells::from_rle("AB$2.C!").unwrap().translated(-1, -1));
        assert_eq!(input.rule, "345/2/4:T8,8".parse().unwrap());
    }
}

#[test]
fn its_checkpoint_is_continued() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(format!("{FILES}/census.json"), folder.path().join("census.json")).unwrap();
    let continued = ca(["census", "--soups", "5", "-o", "census.json"]).dir(&folder).json();
    let fresh = ca(["census", "--soups", "5", "--seed", "released"]).json();
    assert_eq!((&continued["soups"], &continued["objects"]), (&5.into(), &fresh["objects"]));
}
