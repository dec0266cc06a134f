//! `ca serve`: the server over HTTP, and the page in Chromium.

mod http;
mod server;

use std::path::Path;
use std::process::Command;

use crate::support::outside::{has_tool, skip};

#[test]
fn the_page_works_in_chromium() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/web");
    if !has_tool("chromium") || !has_tool("node") {
        return;
    } else if !folder.join("node_modules/playwright-core").is_dir() {
        return skip("playwright-core (run `npm ci` in tests/web)");
    }
    let mut node = Command::new("node");
    node.args(["--test-reporter=spec", "all.test.js"]).current_dir(folder);
    let output = node.env("CA", env!("CARGO_BIN_EXE_ca")).output().unwrap();
    let report = [output.stdout, output.stderr].concat();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&report));
}
