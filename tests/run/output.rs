//! Formats, and files that are replaced whole or not at all.

use std::fs;

use crate::support::{ca, cells_of};

#[test]
fn each_format_is_written() {
    let formats = ["rle", "cells", "life105", "life106", "mc", "csv", "matrix", "apgcode"];
    let mut text =
        formats.map(|it| ca(["run", "glider", "-g", "4", "-f", it]).run().transcript()).to_vec();
    for command in [
        "run blinker -g 1 -r life:P5,4 -f matrix",
        "run blinker -g 2 --every 1",
        "run brain-ship -g 1",
        "convert replicator -f cells",
        "convert brain-ship -f life106",
    ] {
        text.push(ca(command.split(' ')).run().transcript());
    }
    insta::assert_snapshot!(text.join("\n"));
}

#[test]
fn only_what_recurs_from_the_start_has_an_apgcode() {
    for pattern in ["r-pentomino", "2o$o!"] {
        ca(["convert", pattern, "-f", "apgcode"]).run().exits(2).says("no apgcode");
    }
}

#[test]
fn the_extension_picks_the_format() {
    let folder = tempfile::tempdir().unwrap();
    let gun = cells_of(&ca(["convert", "gosper-gun"]).stdout());
    for (name, start) in [
        ("a.rle", &b"#"[..]),
        ("a.CELLS", b"!"),
        ("a.lif", b"#Life"),
        ("a.mc", b"[M2]"),
        ("a.csv", b"0,"),
        ("a.json", b"["),
        ("a.mc.gz", b"\x1f\x8b"),
    ] {
        let line = ca(["run", "gosper-gun", "-g", "0", "-o", name]).dir(&folder).json();
        assert_eq!(line["population"], 36);
        assert!(fs::read(folder.path().join(name)).unwrap().starts_with(start), "{name}");
        assert_eq!(cells_of(&ca(["convert", name]).dir(&folder).stdout()), gun, "{name}");
    }
    ca(["convert", "glider", "-o", "b.rle", "-f", "mc"]).dir(&folder).stdout();
    assert!(fs::read(folder.path().join("b.rle")).unwrap().starts_with(b"[M2]"));
}

#[test]
fn a_flat_format_that_cannot_fit_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let run =
        |extra: &[&str]| ca(["run", "gosper-gun", "-g", "2^40"].iter().chain(extra)).dir(&folder);
    for extra in [&[][..], &["-o", "big.rle"], &["-f", "cells"]] {
        assert_eq!(run(extra).run().exits(3).says(".mc").stdout, "");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    let written = run(&["-o", "big.mc"]).json();
    assert_eq!(ca(["convert", "big.mc", "-o", "copy.mc"]).dir(&folder).json(), written);
    ca(["convert", "o1000000000$1000000000bo!", "-f", "csv"]).run().exits(3).says("RLE");
}

#[test]
fn a_format_with_too_few_states_is_warned_of_before_the_run() {
    let endless = ["run", "soup", "-r", "brians-brain", "-g", "1e9", "--timeout", "50ms"];
    ca(endless).arg("--format=cells").run().exits(3).says("may be refused");
    assert!(!ca(endless).arg("--format=csv").run().stderr.contains("may be refused"));
    // No cell of a block ever dies where cells survive on three, so two states hold it.
    let block = ca(["run", "block", "-r", "23/3/3", "-f", "cells"]).stdout();
    assert!(block.ends_with("OO\nOO\n"), "{block}");
}

#[test]
fn a_missing_folder_is_reported_before_the_run() {
    let endless = ["run", "soup", "-r", "seeds", "-g", "1e9", "--timeout", "20s"];
    ca(endless).arg("-o").arg("missing/a.rle").run().exits(2).says("cannot write missing/a.rle");
}

#[cfg(unix)]
#[test]
fn a_failed_write_loses_nothing() {
    use std::os::unix::fs::PermissionsExt;
    use std::process::Command;

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("kept.rle");
    fs::write(&file, "3o!").unwrap();
    let fails = |limit: &str| {
        let script = format!("ulimit -f {limit}; exec \"$0\" run soup -r seeds -o kept.rle");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_ca")]).current_dir(&folder);
        let output = shell.output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{output:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write kept.rle"));
        assert_eq!(fs::read_to_string(&file).unwrap(), "3o!");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    };
    // A limit on the size of files stands in for a full disk.
    fails("1");
    let set_mode = |mode| fs::set_permissions(&folder, PermissionsExt::from_mode(mode)).unwrap();
    set_mode(0o555);
    // No folder is read-only to the superuser.
    if tempfile::tempfile_in(&folder).is_err() {
        fails("unlimited");
    }
    set_mode(0o755);
}

#[cfg(target_os = "linux")]
#[test]
fn standard_output_by_its_path_is_not_replaced() {
    let log = tempfile::NamedTempFile::new().unwrap();
    fs::write(&log, "earlier\n").unwrap();
    let mut convert = ca(["convert", "3o!", "-f", "csv", "-o", "/dev/stdout"]).command;
    convert.stdout(fs::File::options().append(true).open(&log).unwrap()).output().unwrap();
    assert_eq!(fs::read_to_string(&log).unwrap(), "earlier\n1,1,1\n");
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    for extra in ["--json", "--format=rle"] {
        let mut endless = ca(["run", "blinker", "-g", "1e12", "--every", "1", extra]);
        let mut child = endless.command.spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}

#[test]
fn a_result_says_what_it_came_from() {
    let start = "#N Row\n#O Someone\n#C Three cells in a row.\nx = 3, y = 1\n3o!";
    let direct = ca(["run", start, "-g", "3"]).stdout();
    let notes = "#N Row at generation 3\n#O Someone\n\
                 #C Evolved from generation 0 of Row, of which its file says:\n\
                 #C > Three cells in a row.\n";
    assert!(direct.contains(notes), "{direct}");
    let halfway = ca(["run", start, "-g", "1"]).stdout();
    assert_eq!(ca(["run", "-", "-g", "2"]).stdin(halfway).stdout(), direct);
}

#[test]
fn populations_come_as_csv() {
    let table = ca(["run", "r-pentomino", "-g", "5", "--every", "2", "--csv"]).stdout();
    assert_eq!(table, "generation,population\n0,5\n2,7\n4,8\n5,9\n");
}

#[test]
fn a_file_that_golly_would_misread_comes_with_a_note() {
    for (rule, note) in [("bbm", "but Golly does not"), ("bosco:P30,0", "one unlimited side")] {
        ca(["convert", "glider", "-r", rule, "-f", "rle"]).run().exits(0).says(note);
    }
}
