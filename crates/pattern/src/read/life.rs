//! Life 1.06 and other lists of positions.

use super::canvas::Canvas;
use super::delimited::{is_missing, starts_with_error_value};
use super::draft::{Draft, Role, tag};
use super::lines::{Line, Lines};
use super::number::fields;
use super::{Document, ReadError};
use crate::text::after;

const EXPECTED: &str = "the x and y of a cell";

/// Reads a `#` line as Life 1.05 and 1.06 mean it.
pub(super) fn read_comment(line: &Line, draft: &mut Draft) {
    match tag(line.text) {
        _ if after(line.text, "#Life 1.").is_some() => {}
        (Some('N'), "") => {}
        (Some('R'), rule) => draft.set_rule(line, rule),
        _ => draft.note(line),
    }
}

pub(super) fn read_positions(lines: Lines, canvas: &mut Canvas) -> Result<Document, ReadError> {
    let mut draft = Draft::default();
    let role = |text: &str| match fields(text).take(3).collect::<Vec<_>>()[..] {
        [] | ["x" | "X", "y" | "Y"] => Role::Blank,
        _ if starts_with_error_value(text) => Role::Data,
        [x, y] if is_missing(x) || is_missing(y) => Role::Data,
        _ => Role::by_alphabet(text, |byte| !byte.is_ascii_alphabetic()),
    };
    draft.walk(lines, EXPECTED, role, |draft, line, role| {
        if role == Role::Comment {
            read_comment(line, draft);
        } else if role == Role::Data {
            let mut fields = fields(line.text);
            let mut next = || line.coordinate(fields.next().unwrap_or(line.end()));
            let (x, y) = (next()?, next()?);
            if let Some(extra) = fields.next() {
                return Err(line.unexpected(extra, "the end of the line after x and y"));
            }
            let drawn = canvas.move_to(x, y).and_then(|()| canvas.bits(1, 1));
            drawn.map_err(|overflow| overflow.at(line, line.text))?;
        }
        Ok(())
    })?;
    draft.set_pattern(canvas.take().0, None);
    Ok(draft.finish())
}
