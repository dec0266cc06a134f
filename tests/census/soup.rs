//! `ca soup`.

use serde_json::json;

use super::command;

#[test]
fn a_soup_is_the_digest_of_seed_and_index() {
    // The SHA-256 of "abc0" starts 56 ab fb d7.
    let picture = command("soup --seed abc --format cells").stdout();
    let rows: Vec<_> = picture.lines().filter(|line| !line.starts_with('!')).take(2).collect();
    assert_eq!(rows, [".O.O.OO.O.O.O.OO", "OOOOO.OOOO.O.OOO"]);
}

#[test]
fn a_soup_classifies_as_the_census_counted_it() {
    for options in ["--symmetry C2_4", "--rule B3/S23:K24*,20"] {
        let soup = command(&format!("soup --seed s --index 9 {options}")).stdout();
        let fate = command("classify -").stdin(soup).json();
        let census = command(&format!("census --seed s --start 9 --soups 1 {options}")).json();
        assert_eq!(census["objects"], fate["objects"]);
        assert_eq!(census["longest"], json!([{"soup": 9, "lifespan": fate["preperiod"]}]));
    }
}

#[test]
fn a_chosen_seed_is_shown_and_gives_the_same_soup() {
    let first = command("soup --json").run().exits(0).says("the seed is").json_lines().remove(0);
    assert_eq!(command("soup --seed").arg(first["seed"].as_str().unwrap()).json(), first);
}

#[test]
fn a_field_has_its_size_or_the_grids() {
    let full = command("soup --seed s --size 100x3 --density 1").json();
    assert_eq!(full["population"], 300);
    let grid = command("soup --seed s --density 1 --rule maze:T7,4").json();
    assert_eq!(grid["bounds"], json!({"x": -3, "y": -2, "width": 7, "height": 4}));
}

#[test]
fn impossible_soups_are_refused() {
    command("soup --density 50").run().exits(2).says("from 0 to 1");
    command("soup --density NaN").run().exits(2).says("from 0 to 1");
    command("soup --symmetry C3").run().exits(2).says("D8_4");
    command("soup --rule life:T8,8").run().exits(2).says("do not fit");
    command("soup --rule life:T8,8 --size 9x8").run().exits(2).says("does not fit");
    command("soup --size 1e9x1e9").run().exits(3).says("2^32");
    command("soup --size 1x1e9 --max-memory 1G").run().exits(3).says("--max-memory");
}
