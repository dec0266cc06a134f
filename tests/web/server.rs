//! What the server refuses, and what it does at its limits.

use std::path::Path;
use std::time::Duration;
use std::{fs, thread};

use serde_json::{Value, json};

use super::http::Server;
use crate::support::{ca, files_under};

#[test]
fn every_file_of_the_page_is_in_the_binary() {
    let server = Server::start(&[]);
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("crates/web/page");
    for file in files_under(&folder).iter().filter(|file| !file.ends_with("types.d.ts")) {
        let response = server.get(&format!("/{}", file.strip_prefix(&folder).unwrap().display()));
        assert_eq!(response.body, fs::read_to_string(file).unwrap(), "{}", file.display());
        assert!(response.headers.contains("content-security-policy: default-src 'self'"));
    }
}

#[test]
fn only_its_own_host_and_origin_are_answered() {
    let server = Server::start(&[]);
    let own = &server.address;
    assert!(own.starts_with("127.0.0.1:"));
    let page = |host: &str| server.send("GET /", &format!("Host: {host}\r\n"), "").status;
    assert_eq!([own, "localhost:9000", "[::1]:9000", "LOCALHOST"].map(page), [200; 4]);
    assert_eq!(["other.test", "localhost.other.test:80", "localhost:x"].map(page), [403; 3]);
    assert_eq!(page(""), 400);

    let attach = r#"{"tab":"b","pane":0,"call":"attach"}"#;
    let post = |origin: &str| server.send("POST /api", &format!("Host: {own}\r\n{origin}"), attach);
    assert_eq!(post(&format!("Origin: http://{own}\r\n")).status, 200);
    for origin in ["", "Origin: null\r\n", "Origin: http://127.0.0.1:1\r\n"] {
        post(origin).is_refusal("the Origin is not this page");
    }
}

#[test]
fn it_reads_no_file_but_those_on_its_command_line() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| {
        fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name).to_str().unwrap().to_owned()
    };
    let (named, other) = (write("named.rle", "7o!"), write("other.rle", "9o!"));
    let rule = write("rule.toml", "rule = \"B2/S\"");
    let server = Server::start(&[&named]);
    assert_eq!(server.command(json!({ "open": { "source": { "given": 0 } } })).status, 200);

    assert_eq!(server.get(&other).status, 404);
    assert_eq!(server.get("/../mod.rs").status, 404);
    assert_eq!(server.open(&other).status, 400);
    assert_eq!(server.command(json!({ "set_rule": rule })).status, 400);
    assert_eq!(server.open(&format!("x = 1, y = 1, rule = {rule}\no!")).status, 400);
    assert_eq!(server.runs(), "7o!");
}

#[test]
fn bad_arguments_are_refused_at_once() {
    ca(["serve", "--no-open", "--port", "0", "gilder"]).run().exits(2).says("glider");
    let server = Server::start(&[]);
    let port = server.address.rsplit(':').next().unwrap();
    ca(["serve", "--no-open", "--port", port]).run().exits(2).says("address in use");
}

#[test]
fn size_time_and_memory_are_bounded() {
    let server = Server::start(&["--timeout", "100ms"]);
    let length = (64 << 20) - r#"{"tab":"test","pane":0,"call":"attach"}"#.len();
    server.call(json!("attach"), &" ".repeat(length)).is_refusal("at most 64 MiB");
    let view = json!({ "corner": ["0", "0"], "width": 60_000, "height": 60_000, "shrink": 0 });
    server.call(json!({ "frame": view }), "").is_refusal("too large");

    let explosion = "x = 3, y = 2, rule = B23/S1\n2o$obo!";
    let census = json!({ "census": { "soups": "1e15", "symmetry": "C1", "seed": "" } });
    let answer = server.call(json!({ "inquire": { "inquiry": census } }), "").head();
    assert_eq!(answer["notes"][0], "Not finished: the time limit was reached.");
    server.open(explosion);
    let reached = server.run_to("1000000000000")["panes"][0]["generation"].clone();
    assert!(reached.as_str().unwrap().len() < 13, "{reached}");

    let server = Server::start(&["--max-memory", "16M"]);
    server.open(explosion);
    assert_eq!(server.run_to("1000000000000")["failure"], "the memory limit was reached");
}

#[test]
fn a_refused_change_leaves_the_session_as_it_was() {
    let server = Server::start(&[]);
    server.open("x = 3, y = 1, rule = B3/S23:T8,8\n3o!");
    let area = json!({ "x": "-4", "y": "-4", "width": "8", "height": "8" });
    let edit = |edit| server.command(json!({ "edit": { "edit": edit, "continues": false } }));
    edit(json!({ "move": { "area": area, "by": ["5", "0"] } })).is_refusal("does not fit");
    edit(json!({ "move": { "area": area, "by": ["9".repeat(30), "0"] } }))
        .is_refusal("does not fit");
    edit(json!({ "paint": { "cells": [["0", "1"]], "state": 2 } })).is_refusal("state 2");
    server.command(json!({ "set_rule": "life:T2,2" })).is_refusal("does not fit");
    server.command(json!({ "toggle": { "survival": true, "count": 200 } })).is_refusal("no such");
    server.command(json!({ "seek": "soon" })).is_refusal("expected");
    server.open("gilder").is_refusal("glider");
    server.command(json!("explode")).is_refusal("malformed");
    // Off the grid, a stroke leaves no mark.
    assert_eq!(edit(json!({ "paint": { "cells": [["4", "0"]], "state": 1 } })).status, 200);
    assert_eq!(server.runs(), "3o!");
}

#[test]
fn a_selection_turns_in_place_with_its_states() {
    let server = Server::start(&[]);
    server.open("x = 4, y = 1, rule = /2/3\nA2.B!");
    let start = json!({ "x": "0", "y": "0", "width": "4", "height": "1" });
    let mut area = start.clone();
    for runs in ["A3$B!", "B2.A!", "B3$A!", "A2.B!"] {
        let turn = json!({ "turn": { "area": area, "turn": "clockwise" } });
        let outcome = server.command(json!({ "edit": { "edit": turn, "continues": false } }));
        area = outcome.head()["selection"].clone();
        assert_eq!(server.runs(), runs);
    }
    assert_eq!(area, start);

    let notes = &server.command(json!({ "set_rule": "life" })).head()["notes"];
    assert_eq!(notes[0], "1 cell died, in states that B3/S23 lacks");
    server.command(json!("undo"));
    assert_eq!(server.runs(), "A2.B!");
}

/// A tab may stay open while the server is replaced by a later version.
#[test]
fn the_calls_of_the_first_version_are_answered() {
    let server = Server::start(&[]);
    let headers = format!("Host: {0}\r\nOrigin: http://{0}\r\n", server.address);
    let call = |call: Value, bytes: &str| {
        let envelope = json!({ "bench": "test", "pane": 0, "call": call });
        server.send("POST /api", &headers, &format!("{envelope}\n{bytes}")).head()
    };
    let insert = json!({ "insert": { "source": { "bytes": "row" }, "centre": ["5", "7"] } });
    let area = json!({ "x": "3", "y": "7", "width": "4", "height": "1" });
    assert_eq!(call(json!({ "command": insert }), "4o!")["selection"], area);
    let run = json!({ "target": "2", "milliseconds": 60_000, "traced": true });
    let frame = json!({ "corner": ["0", "0"], "width": 1, "height": 1, "shrink": 0, "run": run });
    let trace = &call(json!({ "frame": frame }), "")["panes"][0]["trace"];
    assert_eq!(*trace, json!([["1", "6"], ["2", "6"]]));
    assert!(call(json!("library"), "")["colours"]["dark"]["grid"].is_string());

    let census = json!({ "census": { "soups": "1e15", "symmetry": "C1", "seed": "" } });
    thread::scope(|scope| {
        let inquire = json!({ "inquire": { "ticket": "t", "area": null, "inquiry": census } });
        let asking = scope.spawn(|| call(inquire, ""));
        while !asking.is_finished() {
            call(json!({ "watch": { "ticket": "t", "stop": true } }), "");
            thread::sleep(Duration::from_millis(20));
        }
        assert_eq!(asking.join().unwrap()["notes"][0], "Stopped before the end.");
    });
}
