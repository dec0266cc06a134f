//! The README's examples run, and its links lead somewhere.

use std::path::Path;

use crate::support::ca;

const README: &str = include_str!("../README.md");

#[test]
fn every_example_succeeds() {
    let folder = tempfile::tempdir().unwrap();
    let examples: Vec<_> = README.lines().filter_map(|line| line.strip_prefix("ca ")).collect();
    assert!(examples.len() > 5);
    for example in examples {
        // Every other part is in quotes, and is one word.
        let parts =
            example.split(" #").next().unwrap().split('\'').zip([false, true].iter().cycle());
        let words =
            parts.flat_map(|(part, &is_quoted)| part.split(move |c| c == ' ' && !is_quoted));
        let arguments: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        match arguments[0] {
            // These run until they are closed, and have tests of their own.
            "view" | "serve" => {}
            "search" if !cfg!(feature = "sat") => {}
            _ => drop(ca(arguments).dir(&folder).run().exits(0)),
        }
    }
}

#[test]
fn every_link_has_a_file() {
    for link in README.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap()) {
        assert!(Path::new(env!("CARGO_MANIFEST_DIR")).join(link).is_file(), "{link}");
    }
}
