//! Tells a file's format by its content.

use super::decode::not_a_pattern;
use super::draft::{Role, tag};
use super::lines::{Line, Lines};
use super::number::pair;
use super::{ReadError, json, life, picture, rle, rle_header, table};
use crate::text::after;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Syntax {
    Rle,
    Plaintext,
    Life105,
    Positions,
    Macrocell,
    MCell,
    Table,
    Json,
}

pub(super) fn unknown() -> ReadError {
    not_a_pattern("not RLE, plaintext, Life 1.05 or 1.06, macrocell, MCell, or a matrix of states")
}

/// A line that names the format outranks the look of the lines before it, which may be a title.
pub(super) fn syntax(lines: &Lines) -> Result<Syntax, ReadError> {
    let mut content = lines.clone().filter(|line| !line.text.is_empty()).peekable();
    let first = content.peek().ok_or_else(|| not_a_pattern("empty"))?.text;
    if ["<!doctype", "<html", "<head", "<?xml"].iter().any(|tag| after(first, tag).is_some()) {
        return Err(not_a_pattern("a web page; download the raw file, or copy the pattern's text"));
    }
    if first.starts_with("@RULE") {
        return Err(not_a_pattern("a Golly rule table"));
    }
    content.find_map(|line| named(line.text)).or_else(|| by_look(lines.clone())).ok_or_else(unknown)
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
        if rle::starts_data(&line, &lines) {
            return Some(Syntax::Rle);
        } else if picture::is_row(text) {
            return Some(picture);
        } else if json::opening(&line, &lines).is_some() {
            return Some(Syntax::Json);
        } else if life::is_column_names(text) || pair(text).is_some() && are_positions(line, &lines)
        {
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
    let is_state = |number: &str| number.parse::<u8>().is_ok_and(|state| state <= highest);
    rows().take(9).all(|row| pair(row).is_some())
        && (!table::is_row(&first)
            || rows().filter_map(pair).any(|(x, y)| !is_state(x) || !is_state(y)))
}
