//! Any text is parsed without a panic, and a rule's spelling parses back to the same rule.

#![no_main]

use ca_rule::Rule;

libfuzzer_sys::fuzz_target!(|text: &str| {
    match text.parse::<Rule>() {
        Ok(rule) => assert_eq!(rule.to_string().parse(), Ok(rule)),
        Err(error) => assert!(error.offset() <= text.chars().count()),
    }
});
