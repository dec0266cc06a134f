//! The file formats against other people's files, and against Golly.

use std::fs;
use std::path::Path;
use std::process::Command;

use ca_pattern::{Cells, Document, Format, Metadata, Pattern, Point, Transform, Wechsler, Writer};

use crate::support::{files_under, golly_patterns, has_tool, shared};

/// The first pattern of a file in which every pattern is sound.
fn load(path: &Path) -> Document {
    let documents: Result<Vec<_>, _> =
        ca_pattern::read(&fs::read(path).unwrap()).into_iter().collect();
    documents.unwrap_or_else(|error| panic!("{}: {error}", path.display())).remove(0)
}

/// The pattern as Golly reads it. Only a macrocell file from `bgolly` keeps the position.
fn through_golly(path: &Path, algorithm: &str) -> Document {
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("saved.mc");
    let mut golly = Command::new("bgolly");
    golly.args(["-q", "-q", "-m", "0", "-a", algorithm, "-o"]).arg(&saved).arg(path);
    assert!(golly.output().unwrap().status.success(), "{}", path.display());
    load(&saved)
}

#[test]
fn catagolue_codes_encode_as_they_decode() {
    let Some(codes) = shared("data/apgcodes.txt") else { return };
    let mut encoder = Wechsler::new(2);
    for code in fs::read_to_string(codes).unwrap().lines().filter(|code| code.starts_with('x')) {
        encoder.load(&Cells::from_apgcode(code, 2).unwrap());
        assert_eq!(encoder.encode(Transform::IDENTITY, 1280), code.split('_').nth(1));
    }
}

#[test]
fn all_of_gollys_collection_loads() {
    let Some(collection) = golly_patterns("") else { return };
    for path in files_under(&collection) {
        if Format::from_file_name(path.to_str().unwrap()).is_some()
            || path.extension() == Some("mcl".as_ref())
        {
            let document = load(&path);
            assert!(!document.pattern.is_empty(), "{}", path.display());
        }
    }
}

#[test]
fn mcell_and_life_105_files_lie_where_golly_puts_them() {
    let Some(collection) = golly_patterns("").filter(|_| has_tool("bgolly")) else { return };
    for path in files_under(&collection) {
        let algorithm = match path.extension().and_then(|extension| extension.to_str()) {
            Some("mcl") if path.starts_with(collection.join("Generations")) => "Generations",
            Some("lif") => "HashLife",
            _ => continue,
        };
        let mut ours = load(&path);
        let rule: Option<ca_rule::Rule> = ours.rule.as_ref().map(|it| it.text().parse().unwrap());
        let size = |span: Option<std::ops::Range<i64>>| span.map_or(0, |it| it.count() as u64);
        if let Some(grid) = rule.as_ref().map(ca_rule::Rule::grid) {
            ours.place_on_grid(size(grid.columns()), size(grid.rows()));
        }
        let theirs = through_golly(&path, algorithm);
        assert_eq!(ours.pattern.to_cells(), theirs.pattern.to_cells(), "{}", path.display());
    }
}

#[test]
fn golly_reads_what_we_write_in_the_same_position() {
    use Format::{Life105, Life106, Macrocell, Rle};
    if !has_tool("bgolly") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let cases: [(_, _, _, &[_]); _] = [
        ("HashLife", "B36/S23", "o!", &[Rle, Life105, Life106, Macrocell]),
        (
            "HashLife",
            "B36/S23:P900,900",
            "bo$2bo$3o130bo20$100o!",
            &[Rle, Life105, Life106, Macrocell],
        ),
        ("Generations", "345/2/4", "A.A!", &[Rle, Macrocell]),
        ("Generations", "345/2/256", "AB.pX9$70yO!", &[Rle, Macrocell]),
    ];
    for (algorithm, rule, data, formats) in cases {
        let mut metadata = Metadata::default();
        metadata.rule = Some(rule.into());
        metadata.multi_state = algorithm == "Generations";
        metadata.notes.name = Some("A name".into());
        metadata.notes.comments = format!("A comment\n{}\n", "o".repeat(30_000));
        for (&format, (x, y)) in formats.iter().flat_map(|it| [(it, (0, 0)), (it, (-77, 41))]) {
            let pattern =
                Pattern::from(Cells::from_rle(data).unwrap()).translated(&Point::new(x, y));
            let path = folder.path().join(format.name());
            let writer = Writer::new(format, &pattern, &metadata).unwrap();
            writer.write_to(fs::File::create(&path).unwrap()).unwrap();

            let theirs = through_golly(&path, algorithm);
            assert_eq!(theirs.pattern.to_cells(), pattern.to_cells(), "{data} as {format}");
            assert!(format == Life106 || theirs.rule.unwrap().text() == rule, "{data} as {format}");
        }
    }
}
