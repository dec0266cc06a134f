//! The lines that precede an RLE's data.

use super::ReadError;
use super::draft::{Draft, tag};
use super::lines::Line;
use super::number::{fields, pair};
use crate::Point;
use crate::text::{after, before};

/// Where an RLE says that it lies, and how large it claims to be.
#[derive(Debug, Default)]
pub(super) struct Header {
    /// From `#CXRLE`.
    position: Option<Point>,
    /// From `#P` or `#R`.
    offset: Option<Point>,
    width: Option<u64>,
    height: Option<u64>,
}

/// The name and the text after the sign, if the text starts as `name =` does.
fn key(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
    let value = rest.trim_ascii_start().strip_prefix('=')?;
    (!name.is_empty() && !value.starts_with('=')).then_some((name, value.trim_ascii_start()))
}

/// Whether this is the `x = 3, y = 3` line.
pub(super) fn is_header(text: &str) -> bool {
    let is_size = |value: &str| {
        value.starts_with(|it: char| it.is_ascii_digit())
            || value.bytes().take(40).any(|it| it == b'=')
    };
    text.starts_with(['x', 'X'])
        && key(text).is_some_and(|(name, it)| name.len() == 1 && is_size(it))
}

/// The header in a line. One that gives a rule may follow a title, so that the rule is not lost.
pub(super) fn find_header(text: &str) -> Option<&str> {
    if is_header(text) {
        return Some(text);
    }
    let name = text[..text.find('=').filter(|_| !text.starts_with(['#', '!']))?].trim_end();
    let title = name.strip_suffix(['x', 'X']).filter(|it| !it.ends_with(char::is_alphanumeric))?;
    let header = &text[title.len()..];
    let third_key = header.split('=').nth(2)?.trim_end();
    (is_header(header) && before(third_key, "rule").is_some()).then_some(header)
}

/// Whether this is the rest of a header that a line end has broken.
pub(super) fn continues_header(text: &str) -> bool {
    text.starts_with(['r', 'R', 'y', 'Y'])
        && key(text).is_some_and(|(name, _)| name.len() == 1 || name.eq_ignore_ascii_case("rule"))
}

/// The value at the start of the text, and what follows. Rules have commas and spaces of their
/// own, so a value ends only at the next key, at a comment or at data.
fn split_value(text: &str) -> (&str, &str) {
    let is_separator = |it: char| matches!(it, ',' | ';' | ' ' | '\t');
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(|it| !is_separator(it));
        let value = &text[..text.len() - rest.len()];
        rest = rest.trim_start_matches(is_separator);
        // A rule may hold `#` too, as the neighbourhood `N#` does, but no part starts with it.
        let mut word = rest.chars().take_while(|&it| !is_separator(it));
        let ends = rest.starts_with('#') || word.any(|it| "$!".contains(it));
        if rest.is_empty() || ends || key(rest).is_some() {
            return (value, rest);
        }
    }
}

impl Header {
    /// Reads `x = 3, y = 3, rule = B3/S23`, and returns what follows it on the line.
    pub fn read<'a>(&mut self, line: &Line<'a>, draft: &mut Draft) -> Result<&'a str, ReadError> {
        let mut rest = line.text;
        while let Some((name, text)) = key(rest) {
            let size = match name {
                "x" | "X" => &mut self.width,
                "y" | "Y" => &mut self.height,
                _ => {
                    let value;
                    (value, rest) = split_value(text);
                    if name.eq_ignore_ascii_case("rule") {
                        draft.set_rule(line, value);
                    } else {
                        draft.warn(line, &format!("skipped the header's '{name:.20}' field"));
                    }
                    continue;
                }
            };
            let digits = &text[..text.find([',', ';', ' ', '\t']).unwrap_or(text.len())];
            if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
                return Err(line.unexpected(digits, "a size"));
            }
            *size = Some(digits.parse().unwrap_or(u64::MAX));
            rest = text[digits.len()..].trim_start_matches([',', ';', ' ', '\t']);
        }
        Ok(rest)
    }

    /// Reads a line that starts with `#`.
    pub fn read_comment(&mut self, line: &Line, draft: &mut Draft) -> Result<(), ReadError> {
        if let Some(rest) = after(line.text, "#CXRLE") {
            return self.read_extension(line, rest, draft);
        }
        let (letter, body) = tag(line.text);
        let is_rule = || line.text.starts_with("#r") || body.contains('/');
        match (letter, pair(body)) {
            (Some('P' | 'R'), Some((x, y))) => {
                self.offset = Some(Point::new(line.integer(x)?, line.integer(y)?));
            }
            (Some('R'), _) if is_rule() && !body.trim().contains(' ') => draft.set_rule(line, body),
            _ => draft.note(line),
        }
        Ok(())
    }

    fn read_extension(
        &mut self,
        line: &Line,
        text: &str,
        draft: &mut Draft,
    ) -> Result<(), ReadError> {
        let mut rest = text.trim_start();
        while !rest.is_empty() {
            let (name, text) = key(rest).ok_or_else(|| line.unexpected(rest, "Pos= or Gen="))?;
            let value;
            (value, rest) = split_value(text);
            if name.eq_ignore_ascii_case("pos") {
                let mut numbers = fields(value);
                let (Some(x), Some(y), None) = (numbers.next(), numbers.next(), numbers.next())
                else {
                    return Err(line.unexpected(value, "a position such as -5,7"));
                };
                self.position = Some(Point::new(line.integer(x)?, line.integer(y)?));
            } else if name.eq_ignore_ascii_case("gen") {
                draft.document.generation = line.generation(value)?;
            } else {
                draft.warn(line, &format!("skipped the '{name:.20}' field"));
            }
        }
        Ok(())
    }

    pub fn position(&self) -> Option<&Point> {
        self.position.as_ref().or(self.offset.as_ref())
    }

    pub fn size(&self) -> Option<(u64, u64)> {
        self.width.zip(self.height)
    }
}
