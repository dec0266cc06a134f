//! Other people's collections, where they are at hand.

use std::fs;

use serde_json::json;

use crate::support::{ca, shared};

#[test]
fn every_determined_lifewiki_pattern_is_as_a_plain_simulation_found() {
    let Some(table) = shared("data/lifewiki.tsv") else { return };
    let text = fs::read_to_string(&table).unwrap();
    let rows = text.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>());
    let rows: Vec<_> = rows.filter(|row| row[3] != "-").collect();
    let arguments = ["classify", "--no-stats"].into_iter().chain(rows.iter().map(|row| row[0]));
    let lines = ca(arguments).dir(table.with_extension("")).json_lines();
    assert_eq!(lines.len(), rows.len());
    for (row, line) in rows.iter().zip(&lines) {
        let fields = ["kind", "preperiod", "period", "dx", "dy"];
        let found = fields.map(|field| line[field].to_string().replace('"', ""));
        assert_eq!(found, row[3..], "{}", row[0]);
        assert_eq!(line["proven"], true, "{}", row[0]);
    }
}

#[test]
fn every_apgcode_of_catagolue_comes_back() {
    let Some(list) = shared("data/apgcodes.txt") else { return };
    let text = fs::read_to_string(&list).unwrap();
    let codes: Vec<_> = text.lines().filter(|line| line.starts_with('x')).collect();
    let lines = ca(["classify", "--no-stats", "-"]).stdin(codes.join("\n")).json_lines();
    assert_eq!(lines.len(), codes.len());
    // These are in Catagolue, although each divides into two parts that do not need each other.
    let pseudo = ["xs20_gbb8r2qkz11", "xp15_04r4z04r4zzeaeeeeae", "xp15_9f9y1uquzbrby1fbfz232"];
    for (code, line) in codes.into_iter().zip(lines) {
        assert_eq!(line["apgcode"], code);
        assert_eq!(line["objects"] == json!({code: 1}), !pseudo.contains(&code), "{code}");
    }
}

#[test]
fn some_pseudo_still_lifes_divide_only_into_three_or_four() {
    for (file, parts) in [("triplepseudostilllife.rle", 3), ("quadpseudostilllife.rle", 4)] {
        let Some(path) = shared(&format!("data/lifewiki/{file}")) else { return };
        let line = ca(["classify"]).arg(path).json();
        let counts = line["objects"].as_object().unwrap().values();
        assert_eq!(line["stability"], "pseudo");
        assert!(counts.map(|count| count.as_u64().unwrap()).sum::<u64>() >= parts);
    }
}

#[test]
fn engines_on_lifewiki_are_what_their_names_say() {
    for (file, kind, period) in [
        ("period20glidergun.rle", "gun", 20),
        ("trueperiod22gun.rle", "gun", 22),
        ("duelingbanjosp24gun.rle", "gun", 24),
        ("backwardspacerake.rle", "rake", 20),
        ("blocklayingswitchengine.rle", "puffer", 288),
    ] {
        let Some(path) = shared(&format!("data/lifewiki/{file}")) else { return };
        let line = ca(["classify"]).arg(path).json();
        assert_eq!((&line["kind"], &line["period"]), (&json!(kind), &json!(period)), "{file}");
    }
}

#[test]
fn the_densest_stream_of_gliders_is_no_wick() {
    let Some(path) = shared("data/lifewiki/period14glidergun.rle") else { return };
    let line = ca(["classify"]).arg(path).json();
    assert_eq!(line["kind"], "gun");
    assert_eq!(line["period"], 14 * line["emits"]["xq4_153"].as_u64().unwrap());
    assert_eq!((&line["period"], &line["output_period"]), (&json!(70), &json!(14)));
}

#[test]
fn engines_in_company_get_their_own_verdicts() {
    let Some(table) = shared("data/engines.tsv") else { return };
    for row in fs::read_to_string(&table).unwrap().lines().skip(1) {
        let row: Vec<_> = row.split('\t').collect();
        let line = ca(["classify", row[0]]).dir(table.with_extension("")).json();
        let text = |field| line[field].to_string().replace('"', "").replace("null", "-");
        let engines = line["engines"].as_array().unwrap().len().to_string();
        assert_eq!(
            [text("kind"), text("period"), text("dx"), text("dy"), engines],
            row[1..],
            "{}",
            row[0]
        );
        assert_eq!(line["proven"], true, "{}", row[0]);
    }
}
