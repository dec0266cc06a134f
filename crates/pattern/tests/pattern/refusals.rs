//! Bad files get an error that names the cause and the place.

use ca_pattern::limits::MAX_LINES;
use ca_pattern::{ReadError, ReadErrorKind};

use crate::samples::read;

#[track_caller]
fn error(file: impl AsRef<[u8]>) -> ReadError {
    let results = ca_pattern::read(file.as_ref());
    let [Err(error)] = &results[..] else {
        panic!("{:?} gave {results:?}", String::from_utf8_lossy(file.as_ref()))
    };
    error.clone()
}

/// Each case has `^` before the offending character.
#[track_caller]
fn check(kind: ReadErrorKind, cases: &[(&str, &str)]) {
    for (marked, cause) in cases {
        let error = error(marked.replace('^', ""));
        let before = marked.split('^').next().unwrap();
        let line_start = before.rsplit('\n').next().unwrap();
        let place = error.location().unwrap_or_else(|| panic!("{marked:?}: {error}"));
        let expected = (before.matches('\n').count() + 1, line_start.chars().count() + 1);
        assert_eq!((place.line, place.column), expected, "{marked:?}: {error}");
        assert!(error.message().contains(cause), "{marked:?}: {error}");
        assert_eq!(error.kind(), kind, "{marked:?}");
    }
}

#[test]
fn faults_are_pointed_at() {
    let cases = [
        ("x = 3, y = 2\n3o$o^?o!", "found '?'"),
        ("3o$o^?o!", "found '?'"),
        ("> x = 3, y = 2\n>   3o$bobobobobobo^é!", "found 'é'"),
        ("x = 1, y = 1\no^\x1b!", "found '\u{fffd}'"),
        ("x = 1, y = 1\n^po!", "found 'p'"),
        ("x = 1, y = 1\ny^P!", "at most 255"),
        ("x = 1, y = 1\n0^o!", "count of 0"),
        ("x = 1, y = 1\no3^!", "after the count"),
        ("x = 1, y = 1\no3^", "middle of a run"),
        ("x = 3, y = 3^", "no cells follow"),
        ("x = 1, y = 1, ^rule == B2/S\no!", "found 'r'"),
        ("x = ^three, y = 1\no!", "a size"),
        ("#CXRLE Pos=^1\no!", "a position"),
        ("#CXRLE Gen=^-1\no!", "0 or more"),
        ("!Name: a\n.O.\n.^?O", "found '?'"),
        (".O^0\n..O", "found '0'"),
        (".O.\n^and then\nOOO", "a row of cells"),
        ("```\n.O.\n```\n```\n^OOO\n```", "second pattern"),
        ("#Life 1.05\n#P ^1\n*", "x and y"),
        ("#Life 1.06\n1 ^2.5", "a whole number"),
        ("#Life 1.06\n1^", "found nothing"),
        ("#Life 1.06\n1 2 ^3", "end of the line"),
        ("#Life 1.06\n1 2\n^#N/A 3", "found '#N/A'"),
        ("x,y\n1,0\n^#N/A,2\n1,2", "found '#N/A'"),
        ("x;y\n1;0\n^#WERT!;2", "found '#WERT!'"),
        ("x,y\n1,0\n2,^NaN", "found 'NaN'"),
        ("x,y\n1,0\n^NA,NA", "found 'NA'"),
        ("x,y\n1,0\n^,2", "found nothing"),
        ("x,y\n1,^0.5", "a whole number"),
        ("x;y\n^1,000;2", "a whole number"),
        ("x,y\n1,0\n1,2,^3", "no more fields"),
        ("0,1,0\n0,^0.5,1", "a state from 0 to 255"),
        ("0,1,^x\n0,0,1", "a state from 0 to 255"),
        ("0,1,0\n^-1,0,1", "a state from 0 to 255"),
        ("0,1,0\n^256,0,1", "a state from 0 to 255"),
        ("[[0,1],\n [^null]]", "a state from 0 to 255"),
        ("^#N/A,1,0\n0,0,1", "a state from 0 to 255"),
        ("[[^NaN,1]]", "a state from 0 to 255"),
        (".O.\n^#.O", "found '#'"),
        ("[[0,1],[1]^", "close the matrix"),
        ("[[0,1],^1]", "open a row"),
        ("[M2]\n........^*$", "8 rows of 8"),
        ("[M2]\n*$\n4 1 ^2 0 0", "node 2 is not defined"),
        ("[M2]\n*$\n5 ^1 0 0 0", "level 3, not 4"),
        ("[M2]\n*$\n4 1 0^", "found nothing"),
        ("[M2]\n1 0 ^256 0 0", "at most 255"),
        ("#MCell 4\n#GAME ^Margolus\n#L A", "'Margolus' is not supported"),
        ("#MCell 4\n#L A^?", "found '?'"),
    ];
    check(ReadErrorKind::Malformed, &cases);
}

#[test]
fn limits_are_named() {
    let long_number = format!("#CXRLE Gen=^{}\no!", "9".repeat(20_000));
    let cases = [
        ("x = 1, y = 1\n^99999999999999999999o!", "limit of 2^60"),
        ("x = 1, y = 1\n99999999999^o!", "limit of 2147483648 packed cells"),
        ("x = 1, y = 1\n999999999999999999$999999999999999999^$o!", "limit of 2^60"),
        ("#Life 1.06\n0 ^-9999999999999999999", "limit of 2^60"),
        ("[M2]\n^2049 0 0 0 0", "limit of 2048"),
        (&long_number, "limit of 10000 digits"),
    ];
    check(ReadErrorKind::Limit, &cases);
    assert!(error(vec![b'\n'; MAX_LINES + 1]).message().contains("limit of 67108864 lines"));
    let endless = ca_pattern::read_from(std::io::repeat(b' ')).unwrap().remove(0);
    assert!(endless.unwrap_err().message().contains("limit of 512 MiB"));
}

#[test]
fn other_files_are_told_from_patterns() {
    let cases: [(&[u8], &str); 12] = [
        (b"o\0!\0\n\0", "UTF-16 with a byte-order mark"),
        (b"\xff\xfe\0\0o\0\0\0!\0\0\0", "neither UTF-8 nor"),
        (b"\x01\x92\x03o!\x04\x05\xf0\x06", "binary"),
        (b"3D version=1 size=50\nx=1 y=1 z=1 rule=3D4/5\no!", "three-dimensional"),
        (b"", "empty"),
        (b" \n\n", "empty"),
        (b"<!DOCTYPE html>\n<html><body>Not found</body></html>", "web page"),
        (b"PK\x03\x04", "zip"),
        (b"\x7fELF\x02\x01\x01\0\0\0\0\x01", "binary"),
        (b"@RULE WireWorld\n@TABLE\n0,1,1", "rule table"),
        (b"Dear Bob,\nHello!\nWe owe 20$.", "not RLE"),
        (b"#C only a comment", "not RLE"),
    ];
    for (file, cause) in cases {
        let error = error(file);
        assert_eq!(error.kind(), ReadErrorKind::NotAPattern);
        assert!(error.to_string().starts_with("this is no pattern file"));
        assert!(error.message().contains(cause), "{error}");
    }
    assert!(error(b"\x1f\x8b\x08\0\0\0\0\0\0\0\x01").message().contains("gzip"));
}

#[test]
fn a_rule_error_points_into_the_file() {
    let rule = read("#C é\n  x = 3, y = 1, rule = B39/S23\n3o!").rule.unwrap();
    let error = rule.error(2, "9 is too many");
    assert_eq!(error.to_string(), "line 2, column 26: 9 is too many");
    let place = error.location().unwrap();
    assert_eq!(&place.excerpt[place.caret..], "9/S23");
}

#[test]
fn a_long_line_is_excerpted() {
    let error = error(format!("x = 1, y = 1\n{0}?{0}!", "bo".repeat(5000)));
    let place = error.location().unwrap();
    assert_eq!((place.column, &place.excerpt[place.caret..][..2]), (10_001, "?b"));
    assert!(place.excerpt.len() < 200);
}

/// Many plain lines are read as one, and must still be told apart.
#[test]
fn faults_deep_in_a_long_pattern_are_pointed_at() {
    for end in ["\n", "\r\n"] {
        let lines = format!("2ob3o2bo$bo4b{end}{end}1{end}2o$").repeat(40);
        let around = |fault: &str| format!("x = 9, y = 9{end}{lines}{fault}{lines}o!");
        check(ReadErrorKind::Malformed, &[(&around("b0^o"), "count of 0"), (&around("^?"), "'?'")]);
        check(ReadErrorKind::Limit, &[(&around("o^9999999999999999999o"), "2^60")]);
        let whole = read(around("")).pattern.to_cells().unwrap();
        assert_eq!((whole.population(), whole.bounds().unwrap().height), (80 * 19 + 1, 161));
    }
}
