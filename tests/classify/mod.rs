//! `ca classify`.

mod collections;

use std::fs;

use serde_json::json;

use crate::support::ca;

#[test]
fn the_line_for_a_glider_has_the_promised_fields() {
    let line = ca(["classify", "glider"]).json();
    let promised = json!({
        "input": "glider", "rule": "B3/S23", "kind": "spaceship", "proven": true, "preperiod": 0,
        "period": 4, "dx": 1, "dy": 1, "speed": "c/4 diagonal", "apgcode": "xq4_153",
        "name": "glider", "min_rule": "B3/S23", "max_rule": "B3678/S0235678",
        "objects": {"xq4_153": 1},
    });
    for (field, value) in promised.as_object().unwrap() {
        assert_eq!(&line[field], value, "{field}");
    }
}

#[test]
fn the_text_says_what_it_is_or_becomes() {
    for (arguments, sentence) in [
        (&["block"][..], "block is a strict still life (proven)"),
        (&["10o!"], "10o! becomes an oscillator of period 15 at generation 2 (proven)"),
        (&["lwss"], "lwss is a spaceship of period 4 and speed c/2 orthogonal (proven)"),
        (&["diehard"], "diehard becomes extinct at generation 130 (proven)"),
        (&["gosper-gun"], "gosper-gun is a gun of period 30 (proven)"),
        (&["acorn", "--max-gens", "1000"], "acorn is undecided after 1000 generations"),
        (&["glider", "-r", "life:T8,8"], "after 32 generations"),
        (&["soup", "-r", "maze"], "(measured, not proven)"),
        (
            &["r-pentomino"],
            "becomes a core of period 2 with 6 escaping spaceships at generation 1103 (proven)",
        ),
    ] {
        let text = ca([&["classify"], arguments].concat()).stdout();
        assert!(text.contains(sentence), "{text}");
    }
}

#[test]
fn a_bad_input_is_reported_in_its_place_and_the_rest_go_on() {
    let outcome =
        ca(["classify", "--json", "block", "gilder", "3o!"]).run().exits(2).says("gilder");
    let lines = outcome.json_lines();
    let inputs: Vec<_> = lines.iter().map(|line| &line["input"]).collect();
    assert_eq!(inputs, ["block", "gilder", "3o!"]);
    assert!(lines[1]["error"].is_string() && lines[2]["period"] == 2);
}

#[test]
fn a_stream_keeps_its_order_and_its_results_on_any_number_of_threads() {
    let row = |length: u32| format!("x = {length}, y = 1, rule = B3/S23\n{length}o!\n");
    let stream: String = (1..=40).rev().map(row).collect();
    let lines = |threads| ca(["classify", "-", "--threads", threads]).stdin(&*stream).json_lines();
    let alone = lines("1");
    assert_eq!((alone.len(), &alone[7]["preperiod"]), (40, &json!(580)));
    assert_eq!(lines("3"), alone);
}

#[test]
fn a_folder_is_written_as_csv_that_holds_no_formula() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("=in")).unwrap();
    fs::write(folder.path().join("=in/a.rle"), "x = 2, y = 2\n2o$2o!").unwrap();
    fs::write(folder.path().join("=in/b.rle"), "x = 3, y = 1, rule = B3/S23:T8,8\n3o!").unwrap();
    ca(["classify", "=in", "-o", "out.csv"]).dir(&folder).run().exits(0);
    let csv = fs::read_to_string(folder.path().join("out.csv")).unwrap();
    let starts = [
        "input,rule,kind,proven,preperiod,period,dx,dy,speed,apgcode,name,",
        "'=in/a.rle,B3/S23,still_life,true,0,1,0,0,,xs4_33,block,",
        "'=in/b.rle,\"B3/S23:T8,8\",oscillator,true,0,2,0,0,,xp2_7,blinker,",
    ];
    assert_eq!(csv.lines().count(), starts.len());
    assert!(csv.lines().zip(starts).all(|(line, start)| line.starts_with(start)), "{csv}");
}

#[test]
fn a_claimed_period_is_reduced_or_refuted() {
    let line = ca(["classify", "glider", "--period", "2^70"]).json();
    assert_eq!((&line["period"], &line["period_holds"]), (&json!(4), &json!(true)));
    let refuted = ca(["classify", "pulsar", "--period", "2^70"]).run().exits(1);
    assert!(refuted.stdout.contains("does not recur"));
    ca(["classify", "pulsar", "--period", "0"]).run().exits(2).says("at least 1");
}

#[test]
fn running_out_of_time_is_a_limit_and_no_verdict() {
    let outcome = ca(["classify", "lidka", "--json", "--timeout", "1ms"]).run().exits(3);
    let line = &outcome.json_lines()[0];
    assert_eq!((&line["kind"], &line["stopped"]), (&json!("unknown"), &json!("timeout")));
}

#[test]
fn the_parity_of_a_file_counts_where_the_background_flashes() {
    let kind = |generation: u32| {
        let file = format!("#CXRLE Gen={generation}\nx = 1, y = 1, rule = B0/S\no!");
        ca(["classify", "-"]).stdin(file).json()["preperiod"].clone()
    };
    // Shown on an even generation it is a lone live cell, which recurs. On an odd one it is a
    // hole in a live plane, and everything dies.
    assert_eq!((kind(0), kind(1)), (json!(0), json!(1)));
}

#[test]
fn the_line_has_the_label_and_every_engine() {
    let both = "gosper-gun + blinker-puffer.move(-200,-90)";
    let line = ca(["classify", both]).json();
    assert_eq!((&line["kind"], &line["proven"]), (&json!("growing"), &json!(true)));
    let gun = json!({
        "kind": "gun", "period": 30, "dx": 0, "dy": 0, "emits": {"xq4_153": 1}, "speed": null,
        "output_period": 30,
    });
    assert_eq!((&line["engines"][0], &line["engines"][1]["period"]), (&gun, &json!(8)));
    assert!(ca(["classify", both]).stdout().contains("gun of period 30: 1 glider"));

    let named = "#N My blinker\nx = 3, y = 1\n3o!\nx = 3, y = 1\n3o!\n";
    let lines = ca(["classify", "-"]).stdin(named).json_lines();
    assert_eq!((&lines[0]["label"], &lines[1]["label"]), (&json!("My blinker"), &json!(null)));
}

#[test]
fn a_limit_for_each_pattern_lets_the_batch_go_on() {
    let endless = "x = 3, y = 3, rule = B234/S23:T3001,2999\nb2o$2o$bo!\nx = 2, y = 2\n2o$2o!\n";
    let arguments = ["classify", "-", "--json", "--max-gens", "2^40", "--timeout-each", "0.3s"];
    let lines = ca(arguments).stdin(endless).run().exits(3).json_lines();
    assert_eq!((&lines[0]["stopped"], &lines[1]["name"]), (&json!("timeout"), &json!("block")));
}

#[test]
fn trails_and_boundaries_are_no_part_of_a_fate() {
    let history = |rle: &str| {
        ca(["classify", "-"]).stdin(format!("x = 0, y = 0, rule = LifeHistory\n{rle}")).json()
    };
    // A glider leaves a boundary cell behind, and a block dies beside one.
    let flying = history("F5$6.A$7.A$5.3A!");
    assert_eq!((&flying["kind"], &flying["rule"]), (&json!("escaping"), &json!("LifeHistory")));
    assert_eq!((&flying["proven"], &flying["final_population"]), (&json!(true), &json!(5)));
    assert_eq!(history("4F$F2AF$F2AF$4F!")["kind"], "extinct");
}
