//! Golly's batch program, as an independent judge.

use std::path::Path;
use std::process::Command;

use ca_pattern::Cells;
use ca_workbench::Resolver;

use super::ca;

/// The cells of a pattern file's text, at their true coordinates.
pub fn cells_of(text: &str) -> Cells {
    Resolver::new().pattern_from_bytes("text", text.as_bytes()).unwrap().cells().unwrap()
}

/// Asserts that `bgolly` and `ca run` take the file to the same picture, wherever it lies.
#[track_caller]
pub fn assert_agrees_with_golly(file: &Path, algorithm: &str, generations: u32) {
    let folder = tempfile::tempdir().unwrap();
    let (result, generations) = (folder.path().join("golly.rle"), generations.to_string());
    let mut bgolly = Command::new("bgolly");
    bgolly.args(["-q", "-q", "-a", algorithm, "-m", &generations, "-o"]).arg(&result).arg(file);
    let output = bgolly.output().unwrap();
    assert!(output.status.success(), "{}: {output:?}", file.display());
    let golly = cells_of(&std::fs::read_to_string(result).unwrap());
    let ours = cells_of(&ca(["run", "--threads", "1", "-g", &generations]).arg(file).stdout());
    assert!(ours.at_origin() == golly.at_origin(), "{} differs from Golly", file.display());
}
