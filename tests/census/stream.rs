//! `ca census --soups-from`.

use std::fs;
use std::io::Write;

use ca_census::Recipe;
use serde_json::json;

use super::command;

/// The first soups of the seed `reference_`, as RLE files one after another.
fn soups(count: u64) -> String {
    let recipe = Recipe::new(ca_rule::Rule::life(), "reference_");
    let file = |index| format!("#C {index}!\nx = 16, y = 16\n{}\n", recipe.soup(index).to_rle());
    (0..count).map(file).collect()
}

#[test]
fn a_stream_counts_as_the_seed_does_and_keeps_its_samples() {
    let folder = tempfile::tempdir().unwrap();
    let run = |words: &str| command(words).dir(&folder);
    let given = run("census --soups-from - -o a.json").stdin(soups(500)).json();
    let seeded = run("census --seed reference_ --soups 500").json();
    for field in ["soups", "objects", "samples", "longest"] {
        assert_eq!(given[field], seeded[field], "{field}");
    }
    let sample = run("soup --from a.json --index 273").stdout();
    assert!(run("classify - --json").stdin(sample).stdout().contains("xp3_co9nas0san9ocz"));
    run("soup --from a.json --index 900").run().exits(2).says("sample soups");
    assert!(run("census merge a.json").stdout().contains("ca soup --from a.json --index"));
}

#[test]
fn a_checkpoint_continues_only_with_its_own_stream() {
    let folder = tempfile::tempdir().unwrap();
    let run = |words: &str, text: String| command(words).dir(&folder).stdin(text).run();
    let saved = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    run("census --soups-from - --soups 20 -o a.json", soups(50)).exits(0);
    let before = saved("a.json");
    run("census --soups-from - -o a.json", "3o!\n".repeat(30)).exits(2).says("another census");
    run("census --soups-from - -o a.json", soups(10)).exits(2).says("another census");
    run("census --soups 50 -o a.json", String::new()).exits(2).says("a stream");
    assert_eq!(saved("a.json"), before);

    run("census --soups-from - -o a.json", soups(50)).exits(0).says("after 20 soups");
    for shard in 0..2 {
        let words = format!("census --soups-from - --soups 50 --shard {shard}/2 -o {shard}.json");
        run(&words, soups(50)).exits(0);
    }
    run("census merge 1.json 0.json -o b.json", String::new()).exits(0);
    assert_eq!(saved("a.json"), saved("b.json"));
}

#[test]
fn a_fault_names_its_line_and_keeps_what_came_before() {
    let text = soups(600) + "x = 3, y = 1\n3o%!\n";
    let outcome = command("census --soups-from - --json").stdin(text).run();
    assert_eq!(outcome.exits(2).says("1802").json_lines()[0]["soups"], 600);
    let mixed = "x = 3, y = 1, rule = B36/S23\n3o!\nx = 3, y = 1, rule = B3/S23\n3o!\n";
    command("census --soups-from -").stdin(mixed).run().exits(2).says("#2").says("--rule");
    let census = command("census --soups-from - --rule highlife").stdin(mixed).json();
    assert_eq!(census["objects"], json!({"xp2_7": 2}));
    command("census --soups-from -").run().exits(2).says("empty");
    command("census --soups-from - --seed a").run().exits(2).says("--seed");
}

#[test]
fn trails_are_no_objects_and_boundaries_are_refused() {
    let census = |top_row: &str| {
        let text = format!("x = 3, y = 3, rule = LifeHistory\n{top_row}$2.A$3A!\n");
        command("census --soups-from - --markings").stdin(text)
    };
    assert_eq!(census("BAB").json()["objects"], json!({"xq4_153": 1}));
    census("FAB").run().exits(2).says("boundary cells");
}

#[test]
fn soups_are_counted_while_the_pipe_is_open() {
    let mut child = command("census --soups-from - --soups 3 --json").command.spawn().unwrap();
    let mut pipe = child.stdin.take().unwrap();
    pipe.write_all(b"xs4_33\nxq4_153\nxp2_7\n").unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains(r#""soups":3"#));
}

#[test]
fn a_rule_table_is_found_beside_the_soups() {
    let folder = tempfile::tempdir().unwrap();
    let run = |words: &str| command(words).dir(&folder);
    fs::create_dir(folder.path().join("all")).unwrap();
    run("rule B3/S23 -o all/Mine.rule").run().exits(0);
    fs::write(folder.path().join("all/p.rle"), "x = 2, y = 2, rule = Mine\n2o$2o!\n").unwrap();
    assert_eq!(run("census --soups-from all/p.rle").json()["objects"], json!({"xs4_33": 1}));
}
