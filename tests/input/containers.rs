//! Files that hold many patterns: zips, tables of apgcodes, and the commands' own output.

use std::fs;

use ca_workbench::{OutputFormat, Resolver};

use crate::support::{ca, zip};

fn populations(file: &[u8]) -> Vec<usize> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    fs::write(&path, file).unwrap();
    let resolver = Resolver::with_files();
    let entries = resolver.patterns(path.to_str().unwrap());
    entries.map(|entry| entry.input.unwrap().cells().unwrap().iter().count()).collect()
}

#[test]
fn frames_read_back_one_by_one_in_every_format() {
    for format in OutputFormat::names() {
        for json in [None, Some("--json")] {
            let words = ["run", "2o$o$3bo$2b2o!", "-g", "3", "--every", "1", "-f", format];
            let frames = ca(words.into_iter().chain(json)).stdout();
            // The beacon's apgcode, xp2_318c, is its smaller phase.
            let expected = if format == "apgcode" { [6, 6, 6] } else { [8, 6, 8] };
            assert_eq!(populations(frames.as_bytes()), expected, "{frames}");
        }
    }
}

#[test]
fn catagolues_download_is_a_list_of_apgcodes() {
    let table = "\"apgcode\",\"occurrences\"\r\n\"xs4_33\",\"900\"\r\n\"zz_LINEAR\",\"2\"\r\n\
                 \"yl144_1_16_afb5f3db909e60548f086e22ee3353ac\",\"2\"\r\n\"PATHOLOGICAL\",\"1\"\r\n\
                 \"xq4_153\",\"1\"\r\n";
    assert_eq!(populations(table.as_bytes()), [4, 5]);
    ca(["run", "-"]).stdin(table).run().exits(0).says("skipped 3 entries");
    let typo = "count;apgcode\n9;xs4_3?\n";
    ca(["run", "-"]).stdin(typo).run().exits(2).says("line 2, column 8");
}

#[test]
fn a_zip_gives_its_patterns_and_never_runs_its_scripts() {
    let files =
        [("b/two.rle", "2o!"), ("a.rle", "o!"), ("init.lua", "3o!"), ("__MACOSX/._a.rle", "?")];
    assert_eq!(populations(&zip(&files)), [1, 2]);
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("all.zip"), zip(&files)).unwrap();
    let run = |path| ca(["run", path, "-g", "0", "--json"]).dir(&folder).run();
    assert_eq!(run("all.zip/b/two.rle").exits(0).json_lines()[0]["population"], 2);
    run("all.zip").exits(0).says("2 pattern files");
    run("all.zip/b/tow.rle").exits(2).says("did you mean `b/two.rle`");
    for (bytes, cause) in [
        (zip(&files[2..]), "never run"),
        (zip(&[("[Content_Types].xml", "")]), "CSV"),
        (zip(&files)[..60].to_vec(), "cannot read the zip"),
    ] {
        ca(["run", "-"]).stdin(bytes).run().exits(2).says(cause);
    }
}
