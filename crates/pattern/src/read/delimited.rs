//! The fields of a table's line, as slices of it, so that an error can point at one.

use std::cell::RefCell;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

/// What spreadsheets save for a failed formula, besides words such as `#REF!` and `#NAME?`.
const MISSING: &[&str] = &["#N/A", "#NV", "#N/D", "#N/B", "#N/D!", "#Н/Д"];

/// Whether a line starts with a spreadsheet's error value, which must not pass for a comment.
pub(super) fn starts_with_error_value(text: &str) -> bool {
    let first = text.split([',', ';', '|', '\t', ' ']).next().unwrap_or_default();
    let word = first.strip_prefix('#').and_then(|rest| rest.strip_suffix(['!', '?']));
    let is_shouted = |word: &str| word.len() > 2 && !word.contains(char::is_lowercase);
    let is_row = text[first.len()..].trim_start().starts_with(|it: char| !it.is_alphabetic());
    MISSING.contains(&first) || word.is_some_and(is_shouted) && (is_row || first == text)
}

/// Whether a field is how R, pandas or a database spells a value that is not there.
pub(super) fn is_missing(field: &str) -> bool {
    ["NA", "<NA>", "NaN", "None", "null", "Inf"].iter().any(|word| field.eq_ignore_ascii_case(word))
}

/// Splits lines at one character, as CSV does.
pub(super) struct Splitter {
    delimiter: u8,
    reader: RefCell<Reader>,
}

impl Splitter {
    pub fn new(delimiter: u8) -> Self {
        Self { delimiter, reader: ReaderBuilder::new().delimiter(delimiter).build().into() }
    }

    /// The fields without their quotes and the spaces around them.
    pub fn split<'a>(&self, text: &'a str) -> Vec<&'a str> {
        let mut reader = self.reader.borrow_mut();
        reader.reset();
        let (mut fields, mut start, mut at, mut unused) = (Vec::new(), 0, 0, [0; 64]);
        while at < text.len() {
            let (result, taken, _) = reader.read_field(&text.as_bytes()[at..], &mut unused);
            at += taken;
            if matches!(result, ReadFieldResult::Field { .. }) {
                fields.push(unquote(&text[start..at - 1]));
                start = at;
            }
        }
        fields.push(unquote(&text[start..]));
        if self.delimiter == b' ' {
            fields.retain(|field| !field.is_empty());
        }
        fields
    }
}

pub(super) fn unquote(field: &str) -> &str {
    field.trim_matches([' ', '\t', '"', '\''])
}
