//! `ca run` and `ca convert`.

mod output;
mod stopping;
#[cfg(unix)]
mod terminal;

use serde_json::json;

use crate::support::ca;

#[test]
fn the_json_line_is_the_contracts() {
    assert_eq!(
        ca(["run", "glider", "-g", "4", "--json"]).stdout(),
        "{\"rule\":\"B3/S23\",\"generation\":4,\"population\":5,\
         \"bounds\":{\"x\":1,\"y\":1,\"width\":3,\"height\":3}}\n"
    );
    assert_eq!(
        ca(["run", "diehard", "-g", "130"]).json(),
        json!({"rule": "B3/S23", "generation": 130, "population": 0, "bounds": null})
    );
}

#[test]
fn every_engine_gives_the_known_answer() {
    for engine in ["auto", "tiles", "hashlife", "reference"] {
        let line = ca(["run", "r-pentomino", "-g", "1103", "--engine", engine]).json();
        assert_eq!(line["population"], 116, "{engine}");
    }
    assert_eq!(ca(["run", "acorn", "-g", "5206"]).json()["population"], 633);
}

#[test]
fn chained_runs_equal_one_run() {
    // Odd generations matter where the background flashes, and position on a Klein bottle.
    for rule in ["life", "B017/S1", "life:K30*,20", "star-wars"] {
        let first = ca(["run", "soup", "-r", rule, "-g", "33"]).stdout();
        let chained = ca(["run", "-", "-g", "20"]).stdin(first).stdout();
        assert_eq!(chained, ca(["run", "soup", "-r", rule, "-g", "53"]).stdout(), "{rule}");
    }
}

#[test]
fn counts_beyond_64_bits_are_exact() {
    let line = ca(["run", "glider", "-g", "2^100"]).json();
    assert_eq!(line["generation"].to_string(), (1_u128 << 100).to_string());
    assert_eq!(line["bounds"]["x"].to_string(), (1_u128 << 98).to_string());
}

#[test]
fn empty_space_costs_nothing() {
    let far_apart = "2o$2o1000000000$1000000000b2o$1000000000b2o!";
    for engine in ["tiles", "hashlife"] {
        let line = ca(["run", far_apart, "--max-memory", "16M", "--engine", engine]).json();
        assert_eq!(line["population"], 8);
    }
    let huge_torus = "life:T2000000000,2000000000";
    assert_eq!(
        ca(["run", "glider", "--max-memory", "16M", "-r", huge_torus]).json()["population"],
        5
    );
}

#[test]
fn every_reports_each_interval_and_the_end() {
    let generations = |gens| {
        let lines = ca(["run", "glider", "-g", gens, "--every", "4"]).json_lines();
        lines.iter().map(|line| line["generation"].as_u64().unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(generations("10"), [4, 8, 10]);
    assert_eq!(generations("8"), [4, 8]);
    assert_eq!(generations("0"), [0]);
    ca(["run", "glider", "--every", "0"]).run().exits(2);
}

#[test]
fn threads_never_change_a_result() {
    let run =
        |threads| ca(["run", "soup", "-r", "seeds", "-g", "400", "--threads", threads]).stdout();
    assert!(run("1") == run("3"));
}
