//! PATTERN and `--rule`, in every form that they take.

mod collections;
mod containers;
mod names;
mod overwriting;
mod tables;

use std::fs;

use ca_pattern::Cells;
use ca_workbench::Resolver;
use serde_json::{Value, json};

use crate::support::{ca, cells_of};

const RULE_FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/rule-v1.toml");

fn utf16(text: &str) -> Vec<u8> {
    let marked = format!("\u{feff}{}", text.trim_start_matches('\u{feff}'));
    marked.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn awkward_inputs_give_their_stated_results() {
    for line in include_str!("../fixtures/awkward-inputs.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let (why, text) = (&case["why"], case["text"].as_str().unwrap());
        let crlf = text.replace("\r\n", "\n").replace('\n', "\r\n");
        for bytes in [text.into(), crlf.into(), utf16(text)] {
            let gens = case["gens"].as_u64().unwrap_or(0);
            let outcome = ca(["run", "-", "--json", "-f", "rle", "-g", &gens.to_string()]);
            let outcome = outcome.stdin(bytes).run();
            if let Some(texts) = case["error_says"].as_array() {
                texts.iter().fold(outcome.exits(2), |it, text| it.says(text.as_str().unwrap()));
                continue;
            }
            let result = &outcome.exits(0).json_lines()[0];
            let expected: Vec<(i64, i64)> = serde_json::from_value(case["cells"].clone()).unwrap();
            let cells = cells_of(result["pattern"].as_str().unwrap());
            assert_eq!(cells, Cells::from_iter(expected), "{why}");
            assert_eq!(result["rule"], case["rule"], "{why}");
            assert_eq!(result["generation"], case["generation"].as_u64().unwrap_or(gens), "{why}");
        }
    }
}

#[test]
fn a_pattern_is_found_in_the_contracts_order() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("glider"), "2o$2o!").unwrap();
    let run = |pattern| ca(["run", pattern, "-g", "0", "--json"]).dir(&folder).stdin("7o!").run();
    for (pattern, population) in
        [("-", 7), ("glider", 4), ("Gosper Gun", 36), ("xq4_153", 5), ("56o!", 56), ("[[1,1]]", 2)]
    {
        let outcome = run(pattern).exits(0);
        assert_eq!(outcome.json_lines()[0]["population"], population, "{pattern}");
        assert_eq!(outcome.stderr, "", "{pattern}");
    }
    run("acorn.rle").exits(0).says("built-in");
    run("elsewhere/acorn.rle").exits(2).says("did you mean `acorn`");
}

#[test]
fn a_rule_is_a_string_a_preset_or_a_file() {
    let on_torus = format!("{RULE_FILE}:T8,8");
    for (rule, canonical) in [
        ("23/36", "B36/S23"),
        ("maze:T64,64", "B3/S12345:T64,64"),
        ("Day & Night", "B3678/S34678"),
        ("LwoD", "B3/S012345678"),
        ("2x2", "B36/S125"),
        ("HighLifeHistory:T9,9", "B36/S23:T9,9"),
        (RULE_FILE, "B37/S23"),
        (&on_torus, "B37/S23:T8,8"),
    ] {
        assert_eq!(ca(["run", "x=1,y=1,rule=B2/S\no!", "-r", rule]).json()["rule"], canonical);
    }
}

#[test]
fn a_chosen_rule_overrides_one_that_cannot_be_read() {
    let file = "x = 3, y = 1, rule = MyTable\n3o!";
    ca(["run", file]).run().exits(2).says("rule table");
    assert_eq!(ca(["run", file, "-r", "life"]).json()["population"], 3);
}

#[test]
fn a_bounded_grid_centres_a_pattern_that_has_no_position() {
    let bounds = |file| ca(["run", file, "-g", "0", "-r", "life:P20,20"]).json()["bounds"].clone();
    assert_eq!(bounds("glider"), json!({"x": -1, "y": -1, "width": 3, "height": 3}));
    assert_eq!(bounds("xs4_33")["x"], -1);
    assert_eq!(bounds("#CXRLE Pos=4,5\nx = 3, y = 1\n3o!")["x"], 4);
}

#[test]
fn markings_are_dropped_with_a_note() {
    for rule in ["LifeHistory", "B3/S23History", "LifeSuper"] {
        let file = format!("x = 5, y = 2, rule = {rule}\nBACED$5B!");
        let outcome = ca(["convert", &file]).run().exits(0).says("markings");
        assert_eq!(cells_of(&outcome.stdout), Cells::from_iter([(1, 0), (2, 0), (3, 0)]));
        assert_eq!(ca(["run", &file, "-r", "highlife"]).json()["population"], 3);
    }
}

#[test]
fn a_resolver_without_files_opens_none() {
    let pattern = concat!(env!("CARGO_MANIFEST_DIR"), "/patterns/glider.rle");
    assert!(Resolver::with_files().pattern(pattern).is_ok());
    assert!(Resolver::new().pattern(pattern).is_err());
    assert!(Resolver::new().pattern("-").is_err());
    assert!(Resolver::new().rule(RULE_FILE).is_err());
    let header = format!("x = 1, y = 1, rule = {RULE_FILE}\no!");
    assert!(Resolver::with_files().pattern(&header).is_err());
}

#[test]
fn a_folder_gives_every_pattern_of_every_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("c")).unwrap();
    let two = "x = 1, y = 1\no!\nx = 2, y = 1\n2o!\n";
    for (name, text) in [("a", two), ("b", "<html>"), ("c/d", "3o!"), (".hidden", "4o!")] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let (resolver, root) = (Resolver::with_files(), folder.path().to_str().unwrap());
    let row = |entry: ca_workbench::Entry| {
        let population = entry.input.map(|input| input.cells().unwrap().population());
        format!("{} {:?}", &entry.label[root.len() + 1..], population.ok())
    };
    let rows: Vec<_> = resolver.patterns(root).map(row).collect();
    assert_eq!(rows, ["a#1 Some(1)", "a#2 Some(2)", "b None", "c/d Some(3)"]);
    ca(["run", "a"]).dir(&folder).run().exits(0).says("first");
}

#[test]
fn a_list_of_apgcodes_is_a_file_of_patterns() {
    let list = "xq4_153\n\n xs4_33 \n";
    for bytes in [list.into(), list.replace('\n', "\r").into(), utf16(list)] {
        let outcome = ca(["run", "-", "--json"]).stdin(bytes).run().exits(0).says("2 patterns");
        assert_eq!(outcome.json_lines()[0]["population"], 5);
    }
}

#[test]
fn a_rule_file_reads_alike_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let text = "# Wójtowicz\nrule = \"B37/S23\"\n";
    let latin_1 = text.chars().map(|c| c as u8).collect();
    for bytes in [utf16(text), latin_1, format!("\u{feff}{text}").replace('\n', "\r\n").into()] {
        fs::write(folder.path().join("mine.toml"), bytes).unwrap();
        assert_eq!(ca(["run", "block", "-r", "mine.toml"]).dir(&folder).json()["rule"], "B37/S23");
    }
}

#[test]
fn errors_name_the_cause_and_the_place() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("typo.rle", "#N Typo\nx = 3, y = 2\n3o$o?o!"),
        ("table.rle", "x = 3, y = 1, rule = NoSuchTable\nABC!"),
        ("escape.rle", "x = 3, y = 1, rule = B3\u{1b}[2J\n3o!"),
        ("bad-rule.toml", "name = \"Mine\"\nrule = \"B3/S29\"\n"),
        ("bad-key.toml", "rule = \"B3/S23\"\nalias = \"mine\"\n"),
        ("future.toml", "version = 2\ntransitions = []\n"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let commands = [
        "gilder",
        "tpyo.rle",
        "typo.rle",
        "table.rle",
        "escape.rle",
        "3o",
        "xq4_15?",
        "yl144_1_16_afb5f3db909e60548f086e22ee3353ac",
        "glider -r B39/S23",
        "glider -r mase",
        "glider -r maze:X8",
        "glider -r WireWorld.rule",
        "glider -r missing.toml",
        "glider -r bad-rule.toml",
        "glider -r bad-key.toml",
        "glider -r future.toml",
        "gosper-gun -r life:T8,8",
        "brain-ship -r life",
        "glider -g 1.5",
        "glider -o glider.png",
        "glider -o glider.doc",
    ];
    let transcript = |command: &str| {
        let arguments = ["run"].into_iter().chain(command.split(' '));
        let transcript = ca(arguments).dir(&folder).run().exits(2).transcript();
        transcript.replace(
            &*std::env::home_dir().unwrap_or("~".into()).join(".golly").to_string_lossy(),
            "~/.golly",
        )
    };
    insta::assert_snapshot!(commands.map(transcript).join("\n"));
}
