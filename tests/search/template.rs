use serde_json::json;

use super::search;
use crate::support::{Ca, ca};

/// A search of a template that is in the folder.
fn template(folder: &tempfile::TempDir, text: &str, more: &str) -> Ca {
    std::fs::write(folder.path().join("t.txt"), text).unwrap();
    search(format!("--template t.txt {more}").trim_end()).dir(folder)
}

#[test]
fn a_still_life_is_completed_in_place() {
    let folder = tempfile::tempdir().unwrap();
    let grid = "0 0 0 0\n0 1 1 a\n0 1 0 b\n0 c d e\n";
    let find = template(&folder, &format!("{grid}\n{grid}"), "--smallest").json();
    assert_eq!(find["rle"], "2o$obo$bo!");
    assert_eq!(find["bounds"], json!({"x": 1, "y": 1, "width": 3, "height": 3}));
    // The boat and the ship.
    assert_eq!(template(&folder, grid, "--period 1 --all").json_lines().len(), 2);
    assert_eq!(template(&folder, grid, "--period 1 --limit 1").json_lines().len(), 1);
}

#[test]
fn a_negated_name_makes_a_rotor() {
    let folder = tempfile::tempdir().unwrap();
    let text = "* * * *\n* a * *\n* * a *\n* * * *\n\n* * * *\n* -a * *\n* * -a *\n* * * *\n";
    let finds = template(&folder, text, "--period 2 --all").json_lines();
    let fates =
        ca(["classify"].into_iter().chain(finds.iter().map(|it| it["rle"].as_str().unwrap())));
    let fates = fates.json_lines();
    assert!(fates.iter().all(|fate| fate["period"] == 2 && fate["preperiod"] == 0));
    assert!(fates.iter().any(|fate| fate["name"] == "beacon"));
}

/// A grid of nine cells by nine.
fn grid(cell: impl Fn(usize, usize) -> String) -> String {
    (0..9).map(|y| (0..9).map(|x| cell(x, y) + " ").collect::<String>() + "\n").collect()
}

#[test]
fn the_smallest_patch_that_eats_a_glider_is_the_fishhook() {
    let patch = |x, y| match (x, y) {
        (4..8, 4..8) => format!("patch_{x}_{y}"),
        _ => "0".to_owned(),
    };
    let glider = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
    let mut grids =
        vec![grid(|x, y| if glider.contains(&(x, y)) { "1".into() } else { patch(x, y) })];
    grids.extend(vec![grid(|_, _| "*".into()); 9]);
    grids.extend([grid(patch), grid(patch)]);
    let find = template(&tempfile::tempdir().unwrap(), &grids.join("\n"), "--smallest").json();
    let fate = ca(["classify", find["rle"].as_str().unwrap()]).json();
    assert_eq!((&find["population"], &fate["apgcode"]), (&json!(12), &json!("xs7_178c")));
}

#[test]
fn the_smallest_stator_for_two_cells_that_blink_is_the_beacons() {
    let phase = |rotor: &str| {
        grid(|x, y| if x == y && (4..6).contains(&x) { rotor.into() } else { format!("s{x}{y}") })
    };
    let text = [phase("0"), phase("1")].join("\n");
    let find = template(&tempfile::tempdir().unwrap(), &text, "--period 2 --smallest").json();
    assert_eq!(ca(["classify", find["rle"].as_str().unwrap()]).json()["name"], "beacon");
}

#[test]
fn nothing_is_born_outside_the_grid_unless_the_rule_is_waived_there() {
    let folder = tempfile::tempdir().unwrap();
    template(&folder, "1 1 1\n\n0 1 0", "").run().exits(1).says("there is no");
    assert_eq!(template(&folder, "1 1 1\n\n0 1' 0", "").json()["rle"], "3o!");
}

#[test]
fn a_malformed_template_is_refused_with_its_place() {
    let folder = tempfile::tempdir().unwrap();
    template(&folder, "0 1\n0 ?\n", "").run().exits(2).says("t.txt").says("line 2, column 3");
    template(&folder, "0 1\n0 *\n", "").run().exits(2).says("one generation");
}

#[test]
fn a_parent_can_be_several_generations_back() {
    let child = "#CXRLE Pos=-40,7 Gen=5\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";
    let parent = search("--parent - --gens 3 --margin 1").stdin(child).stdout();
    let next = ca(["run", "-", "--gens", "3"]).stdin(parent).stdout();
    assert!(next.contains("Pos=-40,7 Gen=5") && next.ends_with("bo$2bo$3o!\n"), "{next}");
    search("--parent o! --gens 2 --margin 0").run().exits(1).says("2 generations back");
}
