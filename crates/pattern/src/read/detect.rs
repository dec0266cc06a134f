//! Tells a file's format by its content.

use super::draft::{Role, tag};
use super::error::{not_a_pattern, not_text, unknown_format};
use super::lines::{Line, Lines};
use super::number::pair;
use super::{ReadError, coordinates, json, picture, rle, rle_header, sss, table};
use crate::text::after;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Syntax {
    Rle,
    Plaintext,
    /// David Bell's plaintext with counts.
    Counted,
    Life105,
    Positions,
    /// Positions in named columns.
    Coordinates,
    Macrocell,
    MCell,
    Table,
    Json,
    Sss,
}

/// A line that names the format outranks the look of the lines before it, which may be a title.
pub(super) fn syntax(lines: &Lines) -> Result<Syntax, ReadError> {
    let mut content = lines.clone().filter(|line| !line.text.is_empty()).peekable();
    let first = content.peek().ok_or_else(|| not_a_pattern("empty"))?.text;
    if ["<!doctype", "<html", "<head", "<?xml"].iter().any(|tag| after(first, tag).is_some()) {
        return Err(not_a_pattern("a web page; download the raw file, or copy the pattern's text"));
    }
    if first.starts_with("3D version") {
        return Err(not_a_pattern("a three-dimensional pattern, and only two dimensions are run"));
    }
    if let Some(syntax) = content.clone().find_map(|line| named(line.text)) {
        return Ok(syntax);
    }
    let start = || content.clone().flat_map(|line| line.text.chars()).take(1000);
    let controls = start().filter(|it| it.is_control() && !it.is_whitespace()).count();
    if controls > 3 + start().count() / 25 {
        return Err(not_text());
    }
    let rows = || content.clone().map(|line| line.text).filter(|text| !text.starts_with('!'));
    // With no early exit this is a few vector operations, and every plaintext file comes here.
    let has_count = |row: &str| row.bytes().fold(false, |any, byte| any | byte.is_ascii_digit());
    if first.starts_with('!') && rows().any(has_count) && rows().all(picture::is_counted_row) {
        return Ok(Syntax::Counted);
    }
    by_look(lines.clone()).ok_or_else(unknown_format)
}

impl Syntax {
    /// Tells, line by line, where a pattern starts after another.
    ///
    /// RLE and JSON mark the end of each pattern, so their readers find the next.
    pub fn boundaries(self) -> impl FnMut(&Line) -> bool {
        let (mut started, mut empty_lines) = (false, 0);
        move |line| {
            let (text, was_started) = (line.text, started);
            match self {
                Self::Plaintext => {
                    let is_title = picture::is_divider(text) || after(text, "!Name:").is_some();
                    started = !is_title && (started || picture::is_row(text));
                    was_started && is_title
                }
                Self::Table => {
                    let is_row = table::role(text) == Role::Data;
                    let follows_gap = empty_lines >= 2;
                    empty_lines = if line.with_tabs().is_empty() { empty_lines + 1 } else { 0 };
                    started |= is_row;
                    was_started && is_row && follows_gap
                }
                _ => {
                    let is_signature = text.starts_with(['#', '[']) && named(text).is_some();
                    started |= is_signature;
                    was_started && is_signature
                }
            }
        }
    }
}

fn named(text: &str) -> Option<Syntax> {
    const SIGNATURES: &[(&str, Syntax)] = &[
        ("[M2]", Syntax::Macrocell),
        ("#Life 1.06", Syntax::Positions),
        ("#Life 1.0", Syntax::Life105),
        ("#MCell", Syntax::MCell),
    ];
    if rle_header::find_header(text).is_some() {
        return Some(Syntax::Rle);
    }
    SIGNATURES.iter().find(|(start, _)| after(text, start).is_some()).map(|&(_, syntax)| syntax)
}

fn by_look(mut lines: Lines) -> Option<Syntax> {
    let mut picture = Syntax::Plaintext;
    // What the file is if no line is free of faults, so that the right reader reports them.
    let mut fallback = None;
    while let Some(line) = lines.next() {
        let text = line.text;
        let resembles = |alphabet: &[u8]| {
            text.len() > 2 && Role::by_alphabet(text, |it| alphabet.contains(&it)) == Role::Data
        };
        if sss::is_line(text) {
            return Some(Syntax::Sss);
        } else if rle::starts_data(&line, &lines) {
            return Some(Syntax::Rle);
        } else if picture::is_row(text) {
            return Some(picture);
        } else if json::opening(&line, &lines).is_some() {
            return Some(Syntax::Json);
        } else if coordinates::is_header(&line, &lines) {
            return Some(Syntax::Coordinates);
        } else if pair(text).is_some() && are_positions(line, &lines) {
            return Some(Syntax::Positions);
        } else if table::is_row(&line) {
            return Some(Syntax::Table);
        } else if tag(text).0 == Some('P') {
            picture = Syntax::Life105;
        } else if text == "!" || text.starts_with("!Name") || resembles(b".O*") {
            fallback = Some(picture);
        } else if resembles(b"01,;") {
            fallback = fallback.or(Some(Syntax::Table));
        }
    }
    fallback
}

/// Whether rows of two numbers are positions. They are states if they are 0 and 1, or if commas
/// part them and each could be one.
fn are_positions(first: Line, following: &Lines) -> bool {
    let rows = || following.clone().with(first).map(|line| line.text).filter(|it| !it.is_empty());
    let highest = if first.text.contains([',', ';']) { u8::MAX } else { 1 };
    let is_state = |number: &str| table::state(number).is_some_and(|state| state <= highest);
    rows().take(9).all(|row| pair(row).is_some())
        && (!table::is_row(&first)
            || rows().filter_map(pair).any(|(x, y)| !is_state(x) || !is_state(y)))
}
