//! Matrices as nested lists: JSON, and what Python and NumPy print.

use super::canvas::Canvas;
use super::draft::Draft;
use super::error::unknown_format;
use super::lines::{Line, Lines};
use super::table::{EXPECTED, state};
use super::{Document, ReadError};
use crate::text::after;

fn is_word(character: char) -> bool {
    !matches!(character, '[' | ']' | ',' | '"' | '\'' | ' ' | '\t')
}

/// The text from the bracket on, if a list of lists of states opens in this line.
pub(super) fn opening<'a>(line: &Line<'a>, following: &Lines<'a>) -> Option<&'a str> {
    let start = &line.text[line.text.find('[').filter(|_| !line.text.starts_with(['#', '!']))?..];
    let later = following.clone().take(9).map(|line| line.text);
    let characters = std::iter::once(start).chain(later).flat_map(str::chars);
    let next: String = characters.filter(|it| !" \t\"'".contains(*it)).take(32).collect();
    // Wiki links and LifeViewer scripts open with two brackets and a word.
    let is_row = |row: &str| {
        let row = row.split(']').next().unwrap_or(row);
        !row.starts_with(char::is_alphabetic)
            || row.contains(',')
            || after(row, "true").or(after(row, "false")).is_some()
    };
    (line.text == "[]" || next.strip_prefix("[[").is_some_and(is_row)).then_some(start)
}

/// Reads the next matrix, and leaves the lines after it if they hold another.
pub(super) fn read(lines: &mut Lines, canvas: &mut Canvas) -> Result<Document, ReadError> {
    let mut draft = Draft::default();
    let mut last = loop {
        let line = lines.next().ok_or_else(unknown_format)?;
        let start = opening(&line, lines);
        if start != Some(line.text) {
            draft.ignore(&line.until(start.unwrap_or(line.end())));
        }
        if let Some(start) = start {
            break line.from(start);
        }
    };
    let mut depth = 0;
    loop {
        if let Some(rest) = read_line(&last, &mut depth, canvas)? {
            lines.put_back(last.from(rest));
            break;
        }
        last =
            lines.next().ok_or_else(|| last.unexpected(last.end(), "']' to close the matrix"))?;
    }
    let mut later = lines.clone();
    if !std::iter::from_fn(|| later.next().map(|line| opening(&line, &later)))
        .any(|it| it.is_some())
    {
        lines.for_each(|line| draft.ignore(&line));
    }
    let (cells, extent) = canvas.take();
    draft.set_pattern(cells, Some(extent));
    Ok(draft.finish())
}

/// Draws a line's cells. If the matrix ends in it, returns the text after that.
fn read_line<'a>(
    line: &Line<'a>,
    depth: &mut u8,
    canvas: &mut Canvas,
) -> Result<Option<&'a str>, ReadError> {
    let mut rest = line.text;
    while let Some(first) = rest.chars().next() {
        let length =
            if is_word(first) { rest.find(|it| !is_word(it)).unwrap_or(rest.len()) } else { 1 };
        let token;
        (token, rest) = rest.split_at(length);
        match (token, *depth) {
            ("," | " " | "\t" | "\"" | "'", _) => {}
            ("[", 0 | 1) => *depth += 1,
            ("]", 1) => return Ok(Some(rest)),
            ("]", _) => {
                *depth = 1;
                canvas.next_row(1).map_err(|overflow| overflow.at(line, token))?;
            }
            (_, 2) => {
                let state = state(token).ok_or_else(|| line.unexpected(token, EXPECTED))?;
                canvas.cell(state).map_err(|overflow| overflow.at(line, token))?;
            }
            _ => return Err(line.unexpected(token, "'[' to open a row")),
        }
    }
    Ok(None)
}
