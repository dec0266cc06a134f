//! Ctrl-C, `--timeout` and `--max-memory`.

use std::fs;

use tempfile::TempDir;

use crate::support::{Ca, ca};

/// A run that never ends, aimed at a file that exists.
fn endless(extra: &[&str]) -> (Ca, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("kept.rle"), "3o!").unwrap();
    let arguments = ["run", "soup", "-r", "seeds", "-g", "1e9", "-o", "kept.rle", "--json"];
    (ca(arguments.iter().chain(extra)).dir(&folder), folder)
}

fn assert_untouched(folder: &TempDir) {
    assert_eq!(fs::read_to_string(folder.path().join("kept.rle")).unwrap(), "3o!");
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
}

#[test]
fn a_limit_says_how_far_the_run_got() {
    for engine in ["auto", "tiles", "hashlife", "reference"] {
        for (flag, value, cause) in
            [("--timeout", "50ms", "time"), ("--max-memory", "256K", "memory")]
        {
            let (command, folder) = endless(&[flag, value, "--engine", engine]);
            let outcome = command.run().exits(3).says(&format!("{cause} limit"));
            let line = &outcome.json_lines()[0];
            assert!(line["stopped"].as_str().unwrap().starts_with(cause));
            let reached = format!("at generation {} of", line["generation"]);
            assert!(outcome.stderr.replace(',', "").contains(&reached), "{}", outcome.stderr);
            assert_untouched(&folder);
        }
    }
}

#[test]
fn a_partial_result_is_a_true_generation() {
    let (command, folder) = endless(&["--timeout", "50ms", "--partial"]);
    let reached = command.run().exits(3).json_lines()[0]["generation"].to_string();
    let direct = ca(["run", "soup", "-r", "seeds", "-g", &reached]).stdout();
    assert!(fs::read_to_string(folder.path().join("kept.rle")).unwrap() == direct);
}

#[test]
fn a_stopped_run_feeds_nothing_down_a_pipe() {
    let outcome = ca(["run", "soup", "-r", "seeds", "-g", "1e9", "--timeout", "20ms"]).run();
    assert_eq!(outcome.exits(3).says("--partial").stdout, "");
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_cleanly() {
    use std::io::Read;
    use std::process::Command;

    let (mut endless, folder) = endless(&["--every", "100"]);
    let mut child = endless.command.spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert!(String::from_utf8_lossy(&output.stderr).contains("interrupted at generation"));
    assert_untouched(&folder);
}

#[test]
fn the_memory_limit_holds_for_reading_loading_and_writing() {
    let limited = |words: &str| ca(words.split(' ').chain(["--max-memory", "20M"]));
    for words in
        ["run 100000000o!", "run 20000000o!", "classify 20000000o!", "convert 20000000o! -f mc"]
    {
        limited(words).run().exits(3).says("within the memory limit");
    }
    let flat = limited("run gosper-gun -g 1e8 -e hashlife").run().exits(3).says(".mc");
    assert_eq!(flat.stdout, "");
    let tree = limited("run gosper-gun -g 1e8 -e hashlife -f mc").stdout();
    for words in ["run - -e reference", "run - -e tiles", "convert -"] {
        limited(words)
            .stdin(tree.clone())
            .run()
            .exits(3)
            .says("one by one within the memory limit");
    }
    limited("sweep -").stdin(tree.clone()).run().exits(3).says("a sweep takes at most");
    limited("run - --json").stdin(tree).run().exits(0);
}

#[test]
fn a_time_limit_holds_while_waiting_for_input() {
    let mut child = ca(["run", "-", "--timeout", "10ms"]).command.spawn().unwrap();
    let _still_open = child.stdin.take();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(3));
    assert!(String::from_utf8_lossy(&output.stderr).contains("time limit"));
}

#[test]
fn the_limits_hold_for_pictures() {
    let folder = tempfile::tempdir().unwrap();
    let render = |words: &str| ca(words.split(' ')).dir(&folder).run().exits(3);
    render("render glider --population --size 8192x8192 -o a.png --max-memory 100M").says("memory");
    render("render glider --region 0,0,8000,8000 --size 8192 -o a.gif --max-memory 100M")
        .says("memory");
    render("render soup --region 0,0,8000,8000 --size 8192 -o a.png --timeout 30ms").says("time");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[cfg(target_os = "linux")]
#[test]
fn an_allocation_that_the_system_refuses_is_a_limit() {
    let folder = tempfile::tempdir().unwrap();
    let script =
        "ulimit -v 200000; exec $0 render glider --population --size 8192 -o a.png --max-memory 9G";
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_ca")]).current_dir(&folder);
    let output = shell.output().unwrap();
    assert_eq!(output.status.code(), Some(3), "{output:?}");
    assert!(String::from_utf8_lossy(&output.stderr).contains("memory limit"));
}
