//! A file as people save or paste it reads like a clean one.

use std::io::Write;

use flate2::{Compression, write::GzEncoder};

use crate::samples::{GLIDER, positions, read, rule};

const FILES: [&str; 9] = [
    "#C café\nx = 3, y = 3, rule = B36/S23\nbo$2bo$\n3o!",
    "bo$2bo$3o!",
    "!Name: café\n.O.\n..O\nOOO",
    ".O.\n..O\nOOO",
    "#Life 1.05\n#R 23/36\n#P 0 0\n.*\n..*\n***",
    "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2",
    "[M2] (golly 3.3)\n#R B36/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2",
    "0,1,0\n0,0,1\n1,1,1",
    "[[0, 1, 0],\n [0, 0, 1],\n [1, 1, 1]]",
];

#[track_caller]
fn reads_alike(change: impl Fn(&str) -> Vec<u8>) {
    for file in FILES {
        let (clean, changed) = (read(file), read(change(file)));
        let shown = String::from_utf8_lossy(&change(file)).into_owned();
        assert_eq!(positions(&changed), GLIDER, "{shown:?}");
        assert_eq!((rule(&changed), &changed.notes), (rule(&clean), &clean.notes), "{shown:?}");
    }
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn encodings() {
    let marked = |file: &str| format!("\u{feff}{file}");
    reads_alike(|file| marked(file).into());
    reads_alike(|file| marked(file).encode_utf16().flat_map(u16::to_le_bytes).collect());
    reads_alike(|file| marked(file).encode_utf16().flat_map(u16::to_be_bytes).collect());
    for file in FILES {
        let latin_1: Vec<u8> = file.chars().map(|character| character as u8).collect();
        assert_eq!(positions(&read(latin_1)), GLIDER, "{file:?}");
    }
    assert_eq!(read(b"#C caf\xe9\no!").notes.comments, "caf\u{fffd}\n");
}

#[test]
fn compression() {
    reads_alike(|file| gzip(file.as_bytes()));
    reads_alike(|file| gzip(&gzip(file.as_bytes())));
    reads_alike(|file| file.as_bytes().chunks(7).flat_map(gzip).collect());
}

#[test]
fn line_ends_and_spaces() {
    for end in ["\r\n", "\r", "\r\r\n", " \n", "\t\n", "\u{2028}", "\u{200b}\n"] {
        reads_alike(|file| format!("{file}\n").replace('\n', end).into());
    }
    reads_alike(|file| file.replace(' ', "\u{a0}").into());
    reads_alike(|file| format!("\n\n{file}\n\n\x1a").into());
}

#[test]
fn letter_case() {
    for file in FILES {
        assert_eq!(positions(&read(file.to_uppercase())), GLIDER, "{file:?}");
        assert_eq!(positions(&read(file.to_lowercase())), GLIDER, "{file:?}");
    }
}

#[test]
fn indentation_and_quoting() {
    for start in ["    ", "\t", "> ", ">>", "> > "] {
        reads_alike(|file| {
            file.lines().flat_map(|line| [start, line, "\n"]).collect::<String>().into()
        });
    }
}

#[test]
fn titles_fences_and_tags() {
    let surroundings = [
        ("```\n", "\n```"),
        ("Look at this:\n\n```rle\n", "\n```\n\nFound in 1969. Neat!"),
        ("~~~\n", "\n~~~\n"),
        ("[code]", "[/code]"),
        ("[CODE]\n", "\n[/CODE]\n"),
        ("Code: Select all\n\n", "\n\nPosted by someone"),
        ("`", "`"),
        ("GLIDER!\n", ""),
        ("Pattern 1\n\n", "\nWow!"),
        ("Glider, 1969\n", ""),
    ];
    for (before, after) in surroundings {
        reads_alike(|file| format!("{before}{file}{after}").into());
    }
}
