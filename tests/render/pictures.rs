use std::fs;

use serde_json::{Value, json};

use crate::support::{Outcome, ca};

/// Runs `ca render` in an empty folder, and gives the one file that it leaves, if any.
fn render(arguments: &str) -> (Outcome, Option<Vec<u8>>) {
    let folder = tempfile::tempdir().unwrap();
    let outcome =
        ca(["render", "--json"].into_iter().chain(arguments.split(' '))).dir(&folder).run();
    let mut files =
        fs::read_dir(&folder).unwrap().map(|file| fs::read(file.unwrap().path()).unwrap());
    (outcome, files.next())
}

#[track_caller]
fn report(arguments: &str, fields: &[&str]) -> Value {
    let report = render(arguments).0.exits(0).json_lines().remove(0);
    fields.iter().map(|&field| report[field].clone()).collect()
}

#[track_caller]
fn svg(arguments: &str) -> String {
    let (outcome, file) = render(&format!("{arguments} -o out.svg"));
    outcome.exits(0);
    String::from_utf8(file.unwrap()).unwrap()
}

#[test]
fn the_extension_or_the_flag_picks_the_format() {
    let cases: [(&str, &[u8]); 4] = [
        ("a.png", b"\x89PNG"),
        ("a.SVG", b"<svg"),
        ("a.gif", b"GIF89a"),
        ("a.png --format svg", b"<svg"),
    ];
    for (output, start) in cases {
        let (outcome, file) = render(&format!("glider -o {output}"));
        let file = file.unwrap();
        assert_eq!(outcome.exits(0).json_lines()[0]["bytes"], file.len());
        assert!(file.starts_with(start), "{output}");
    }
    assert_eq!(ca(["render", "glider", "-o", "-", "--format", "svg"]).stdout(), svg("glider"));
}

#[test]
fn a_still_is_taken_after_the_run() {
    // The R-pentomino's ash, with its gliders, fills 501 by 525 cells at generation 1103.
    let arguments = "r-pentomino -g 1103 --cell-size 2 --margin 0 -o a.png";
    assert_eq!(report(arguments, &["generation", "width", "height"]), json!([1103, 1002, 1050]));
    let far = report("gosper-gun -g 2^40 -o a.png", &["width", "height"]);
    assert!(
        far.as_array().unwrap().iter().all(|side| (400..=800).contains(&side.as_u64().unwrap()))
    );
}

#[test]
fn what_repeats_loops_over_exactly_one_period() {
    let periods = [
        ("block", 1),
        ("pulsar", 3),
        ("glider", 4),
        ("copperhead", 10),
        ("gosper-gun", 30),
        ("space-rake", 20),
    ];
    for (pattern, period) in periods {
        let found = report(&format!("{pattern} --size 120 -o a.gif"), &["frames", "period"]);
        assert_eq!(found, json!([period, period]), "{pattern}");
    }
    // A glider crosses an 8 by 8 torus in 32 generations.
    let lap = report("glider -r life:T8,8 -o a.gif", &["frames", "period"]);
    assert_eq!(lap, json!([32, 32]));
}

#[test]
fn the_camera_follows_a_spaceship_unless_told_not_to() {
    let flight = "glider -g 40 --cell-size 1 --margin 1 -o a.gif";
    let fields = ["width", "frames", "period"];
    assert_eq!(report(&format!("{flight} --no-follow"), &fields), json!([3 + 10 + 2, 41, null]));
    assert_eq!(report(flight, &fields), json!([4 + 2, 40, 4]));
}

#[test]
fn what_does_not_repeat_plays_through() {
    let fields = ["generation", "frames", "step", "period"];
    // Diehard vanishes at generation 130.
    assert_eq!(report("diehard --size 60 -o a.gif", &fields), json!([0, 132, 1, null]));
    assert_eq!(report("moon -o a.gif", &fields), json!([0, 17, 1, null]));
    let sampled = report("acorn --skip 7 -g 50 --every 10 --size 60 -o a.gif", &fields);
    assert_eq!(sampled, json!([7, 6, 10, null]));
}

#[test]
fn maps_and_plots_are_labelled() {
    // A pulsar has a stator of 24 cells and a rotor of 64.
    let map = svg("pulsar --periods");
    assert!([">1<", ">24<", ">3<", ">64<"].iter().all(|text| map.contains(text)), "{map}");
    assert!(svg("gosper-gun --periods").contains(">30<"));
    for (generations, step) in [(0, 1), (10_000, 1), (10_001, 2), (40_001, 8)] {
        let plot = format!("block --population -g {generations} -o a.svg");
        assert_eq!(report(&plot, &["step"]), json!([step]));
    }
    // The R-pentomino peaks at 319 cells, and settles at generation 1103.
    let plot = svg("r-pentomino --population");
    assert!([">r-pentomino in B3/S23<", ">400<", ">1200<"].iter().all(|text| plot.contains(text)));
}

#[test]
fn the_look_follows_the_flags() {
    let picture = svg("blinker --colours 000,#f80 --no-grid --cell-size 10 --region=-1,0,2,1");
    assert!(picture.contains(r#"width="20" height="10""#) && !picture.contains("<pattern"));
    assert!(picture.contains(r##"<path fill="#ff8800" d="M10 0h10v10h-10z"/>"##), "{picture}");
    assert_ne!(svg("blinker --theme dark"), svg("blinker"));
}

#[test]
fn a_refusal_says_why_and_writes_nothing() {
    let refusals = [
        ("glider -o a.jpg", 2, "end the name in .png, .svg or .gif"),
        ("glider -o missing/a.png", 2, "cannot write missing/a.png"),
        ("glider -o a.png --colours red", 2, "\"red\" is not a colour"),
        ("glider -o a.png --region 1,2,3", 2, "X,Y,WIDTH,HEIGHT"),
        ("glider -o a.png --region 0,0,0,5", 2, "at least 1x1"),
        ("glider -o a.png --fps 5", 2, "only a GIF"),
        ("glider -o a.gif --fps NaN", 2, "frames a second"),
        ("glider -o a.gif --every 0", 2, "at least 1"),
        ("glider -o a.gif --population", 2, "not a GIF"),
        ("glider -o a.png --periods", 2, "this pattern moves"),
        ("glider -o a.png --region 0,0,1e6,1e6 --cell-size 2", 3, "2000000x2000000 pixels"),
        ("glider -o a.gif -g 1e9 --every 1", 3, "1000000000 frames"),
        ("glider -o a.png --population -g 1e9 --every 1", 3, "1000000000 samples"),
        ("soup -r seeds -o a.png -g 1e6 --timeout 50ms", 3, "time limit"),
    ];
    for (arguments, code, reason) in refusals {
        let (outcome, file) = render(arguments);
        outcome.exits(code).says(reason);
        assert_eq!(file, None, "{arguments}");
    }
}

#[test]
fn a_loop_closes_whatever_the_step() {
    for (options, expected) in [
        ("--every 2", json!([3, 3])),
        ("-g 6 --every 2", json!([3, 3])),
        ("-g 3 --every 2", json!([2, null])),
    ] {
        let found = report(&format!("pulsar {options} --size 60 -o a.gif"), &["frames", "period"]);
        assert_eq!(found, expected, "{options}");
    }
}

#[test]
fn a_small_size_is_kept_to() {
    for pattern in ["glider", "gosper-gun", "glider --margin 50", "acorn -r B2/S34H"] {
        for side in [4, 16, 30] {
            let size = report(&format!("{pattern} --size {side} -o a.png"), &["width", "height"]);
            assert!(
                [0, 1].iter().all(|&at| size[at].as_u64().unwrap() <= side),
                "{pattern}: {size}"
            );
        }
    }
}
