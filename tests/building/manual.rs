//! The commands of docs/building.md run, and print what the page shows.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

#[test]
fn the_page_shows_what_its_commands_print() {
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/building.md");
    let page = fs::read_to_string(page).unwrap();
    let sessions = page.split("```console").skip(1).filter_map(|rest| rest.split("```").next());
    let examples: Vec<&str> = sessions.flat_map(|session| session.split("\n$ ").skip(1)).collect();
    assert!(examples.len() > 5);
    let folder = tempfile::tempdir().unwrap();
    for example in examples {
        let mut lines = example.lines();
        let command = lines.next().unwrap();
        let mut shell = Command::new("sh");
        shell.arg("-c").arg(format!("ca() {{ \"$CA\" \"$@\"; }}; {command} 2>&1"));
        shell.env("CA", env!("CARGO_BIN_EXE_ca")).env_remove("CLICOLOR_FORCE").current_dir(&folder);
        let output = shell.output().unwrap();
        let printed = String::from_utf8(output.stdout).unwrap();
        let is_refusal = example.contains("\nerror:") || example.contains("  no: ");
        assert_eq!(output.status.success(), !is_refusal, "{command}\n{printed}");
        for shown in lines.filter(|&line| line != "…") {
            assert!(printed.lines().any(|line| line == shown), "{command}\n{shown}\n{printed}");
        }
    }
}
