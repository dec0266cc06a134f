//! `ca sheet`.

use std::fs;

use serde_json::json;

use super::command;

#[test]
fn ships_in_every_direction_never_meet_anything() {
    // Four gliders and four lightweight spaceships, each of another heading.
    let gliders = "bo$2bo$3o! bo$o$3o! 3o$2bo$bo! 3o$o$bo!";
    let ships = "bo2bo$o$o3bo$4o! o2bo$4bo$o3bo$b4o! b3o$o2bo$3bo$3bo$obo! obo$3bo$3bo$o2bo$b3o!";
    let rest = "xp15_4r4z4r4 xs4_33 xp15_4r4z4r4 xp2_7 xs4_33";
    let stamps = command(&format!("sheet {gliders} {rest} {ships}")).stdout();
    let fate = command("classify -").stdin(stamps).json();
    let objects = json!({"xq4_153": 4, "xq4_6frc": 4, "xp15_4r4z4r4": 2, "xs4_33": 2, "xp2_7": 1});
    assert_eq!((&fate["objects"], &fate["preperiod"]), (&objects, &json!(0)));
}

#[test]
fn a_pattern_gets_the_room_that_it_will_need() {
    // Each pi-heptomino becomes six blocks, five blinkers and two ponds.
    let stamps = command("sheet 3o$obo$obo! 3o$obo$obo!").stdout();
    let fate = command("classify -").stdin(stamps).json();
    assert_eq!(fate["objects"], json!({"xs4_33": 12, "xp2_7": 10, "xs8_6996": 4}));
    command("sheet r-pentomino glider").run().exits(0).says("may spread");
}

#[test]
fn a_census_becomes_a_sheet_of_its_objects() {
    let census = command("census --seed reference_ --soups 400").json();
    let stamps = command("sheet -").stdin(census.to_string()).stdout();
    let mut expected = census["objects"].clone();
    expected.as_object_mut().unwrap().values_mut().for_each(|count| *count = json!(1));
    assert_eq!(command("classify -").stdin(stamps).json()["objects"], expected);
}

#[test]
fn a_card_without_a_name_shows_its_apgcode() {
    let folder = tempfile::tempdir().unwrap();
    let census = command("census --seed reference_ --soups 20").json().to_string();
    for listing in [&*census, "xq4_153\nxs4_33\n", "apgcode,occurrences\nxs4_33,7\nxp2_7,5\n"] {
        command("sheet - -o a.svg").dir(&folder).stdin(listing).run().exits(0);
        let picture = fs::read_to_string(folder.path().join("a.svg")).unwrap();
        assert!(picture.contains(">xs4_33<"), "{listing}");
    }
}

#[test]
fn several_rules_fit_a_picture_but_no_pattern() {
    let folder = tempfile::tempdir().unwrap();
    let lines = "5, B3/S23, 1, 1, 4, bo$2bo$3o!\n5, B36/S23, 1, 1, 4, bo$2bo$3o!\n";
    let sheet = |words| command(words).dir(&folder).stdin(lines).run();
    sheet("sheet - -o a.rle").exits(2).says("B36/S23").says("--rule");
    sheet("sheet - -o a.svg --title <b>").exits(0);
    let picture = fs::read_to_string(folder.path().join("a.svg")).unwrap();
    assert!(
        picture.contains(">B36/S23<") && picture.contains("(1,1)c/4") && !picture.contains("<b>")
    );
    sheet("sheet glider nonesuch -o b.png").exits(2).says("nonesuch");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}
