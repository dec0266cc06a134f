//! Expressions wherever a PATTERN is taken.

use std::fs;

use ca_pattern::Cells;
use ca_workbench::Resolver;

use super::cells;
use crate::support::ca;

#[test]
fn each_word_has_its_meaning() {
    let drawn = [
        ("3o! + o!.move(1,1)", "3o$bo!", (0, 0)),
        ("3o! - o!.at(1,0)", "obo!", (0, 0)),
        ("3o! & 3o!.move(2,0)", "o!", (2, 0)),
        ("3o! ^ 3o!.move(2,0)", "2ob2o!", (0, 0)),
        ("3o! - o! + o!", "3o!", (0, 0)),
        ("3o! - (o! + o!)", "2o!", (1, 0)),
        ("3o$o!.at(5,-7).rotate(90)", "2o$bo$bo!", (5, -7)),
        ("3o$o!.rotate(-90)", "o$o$2o!", (0, 0)),
        ("3o$o!.flip_x", "3o$2bo!", (0, 0)),
        ("3o$o!.flip_y()", "o$3o!", (0, 0)),
        ("3o!.step(1)", "o$o$o!", (1, -1)),
        ("glider.step(4e3)", "bo$2bo$3o!", (1000, 1000)),
        ("glider.step(-2^40)", "bo$2bo$3o!", (-1 << 38, -1 << 38)),
        ("glider.crop(1, 1, 2, 9)", "bo$2o!", (1, 1)),
        (" ( xs4_33 ) .tile(2,1,-3,0) ", "2ob2o$2ob2o!", (-3, 0)),
    ];
    for (expression, picture, (x, y)) in drawn {
        assert_eq!(cells(expression), cells(picture).translated(x, y), "{expression}");
    }
}

#[test]
fn the_rule_is_the_one_that_is_not_life() {
    let input = Resolver::new().pattern("glider.step(1) + star-wars-ship.at(20,0)").unwrap();
    assert_eq!(input.rule.states(), 4);
    assert_ne!(
        input.cells().unwrap().crop(ca_pattern::Rect { x: -5, y: -5, width: 15, height: 15 }),
        cells("glider.step(1)")
    );
    let states = Resolver::new().with_rule("345/2/4").unwrap().pattern("ABC! + .C!").unwrap();
    assert_eq!(states.cells().unwrap().to_rle(), "A2C!");
    ca(["run", "bosco + star-wars-ship"]).run().exits(2).says("an earlier part under");
}

#[test]
fn a_part_that_keeps_its_markings_joins_those_that_have_none() {
    for rule in ["LifeHistory", "B36/S23History"] {
        for walled in ["glider + F!.at(20,0)", "F!.at(20,0) + glider"] {
            let input = Resolver::new().with_rule(rule).unwrap().pattern(walled).unwrap();
            assert_eq!(input.rule.to_string(), rule);
            assert_eq!(input.cells().unwrap().to_rle(), ".A18.F$2.A$3A!");
        }
    }
}

#[test]
fn an_error_points_at_its_place() {
    let deep = format!("{}block{}", "(".repeat(65), ")".repeat(65));
    let long = format!("block{}", ".flip_x".repeat(10_000));
    let faults = [
        ("glider + blok", 10, "no built-in pattern is called `blok`"),
        ("glider+block", 7, "needs a space"),
        ("glider − block", 8, "expected +, -"),
        ("“gun.rle” + block", 1, "in double quotes"),
        ("glider(3,4)[10]", 7, ".move(dx,dy) moves"),
        ("glider + ", 10, "expected a built-in"),
        ("glider.rotat(90)", 8, "no method `rotat`"),
        ("3o!.rotat(90)", 5, "no method `rotat`"),
        ("glider.rotate(45)", 8, "multiple of 90"),
        ("glider.move(1)", 8, "expected move(dx,dy)"),
        ("glider.move(1,x)", 15, "whole number"),
        ("glider.move(1,2", 16, "expected `,` or `)`"),
        ("glider.crop(0,0,-1,1)", 17, "width cannot be negative"),
        ("(glider + block", 1, "never closed"),
        ("glider + block)", 15, "closes nothing"),
        ("gun.rle + block", 5, "no method `rle`"),
        ("block + \"gun.rle", 9, "never closed"),
        ("block + \"gun.rle\"", 9, "files cannot be opened"),
        ("block + r-pentomino.step(-1)", 21, "is no still life, oscillator or spaceship"),
        ("block + block.move(2^3000,0)", 7, "2^2048 cells across"),
        (&deep, 65, "at most 64 deep"),
        (&long, 70_000, "at most 10000 parts"),
    ];
    for (expression, column, message) in faults {
        let error = Resolver::new().pattern(expression).unwrap_err();
        assert!(error.message().contains(message), "{expression}: {error}");
        assert_eq!(error.place().unwrap().column, column, "{expression}: {error}");
    }
}

#[test]
fn the_other_forms_mean_what_they_did() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("glider + block"), "7o!").unwrap();
    fs::write(folder.path().join("sum.rle"), "glider + block").unwrap();
    fs::write(folder.path().join("trailing.rle"), "3o! + block.at(9,9)").unwrap();
    let run = |pattern: &str| ca(["run", pattern, "--gens", "0"]).dir(&folder);
    let populations = [
        ("glider + block", 7),
        ("\"glider + block\" + block.at(9,9)", 11),
        ("trailing.rle", 3),
        ("3o! - found in 1970", 3),
        ("3o!. A blinker", 3),
        ("Gosper glider gun", 36),
    ];
    for (pattern, population) in populations {
        assert_eq!(run(pattern).json()["population"], population, "{pattern}");
    }
    run("sum.rle").run().exits(2);
    run("\"sum.rle\".flip_x").run().exits(2).says("sum.rle");
    run("-").stdin("glider + block").run().exits(2);
    run("my gun - copy.rle").run().exits(2).says("no file or built-in pattern");
    run("glider.cells").run().exits(2).says("no file or built-in pattern");
}

#[test]
fn a_huge_macrocell_file_takes_a_block() {
    let folder = tempfile::tempdir().unwrap();
    ca(["convert", "block.tile(1e5,1e5,5,3)", "-o", "field.mc"]).dir(&folder).stdout();
    let sum = "\"field.mc\".rotate(90) + block.at(-9,0)";
    ca(["convert", sum, "-o", "sum.mc"]).dir(&folder).stdout();
    let summary = ca(["run", "sum.mc", "--gens", "0"]).dir(&folder).json();
    assert_eq!(summary["population"], 40_000_000_004_u64);
}

#[test]
fn stepping_keeps_to_the_time_limit() {
    ca(["classify", "2o$2o$o!.step(1e12)", "--rule", "seeds", "--timeout", "100ms"]).run().exits(3);
}

#[test]
fn what_is_rewound_leads_to_the_input() {
    let patterns = [
        ("life", super::LOAFER_SYNTHESIS),
        ("life", "pentadecathlon.step(7) + hwss.step(2).at(40,30) + pulsar.at(0,-60)"),
        ("life", "queen-bee-shuttle.step(11) + copperhead.at(90,0)"),
        ("life:T12,9", "glider"),
        ("life:P200,200", "glider"),
        ("345/2/4", "star-wars-ship"),
        ("B012345678/S", "o!"),
    ];
    for (rule, pattern) in patterns {
        let resolver = Resolver::new().with_rule(rule).unwrap();
        let value = |text: &str| -> Cells { resolver.pattern(text).unwrap().cells().unwrap() };
        for back in [1, 38, 101] {
            let there_and_back = format!("({pattern}).step(-{back}).step({back})");
            assert_eq!(value(&there_and_back), value(pattern), "{rule}: {there_and_back}");
        }
    }
}

#[test]
fn rewinding_stops_at_a_meeting() {
    let receding = "(glider + block.at(-20,-20))";
    assert_eq!(
        cells(&format!("{receding}.step(-40)")),
        cells("glider.move(-10,-10) + block.at(-20,-20)")
    );
    ca(["run", &format!("{receding}.step(-1000)")]).run().exits(2).says("would have met");
    ca(["run", "gosper-gun.step(100).step(-1)"]).run().exits(2).says("is no still life");
    ca(["run", "glider.step(-400)", "--rule", "life:P20,20"]).run().exits(2).says("edge");
}
