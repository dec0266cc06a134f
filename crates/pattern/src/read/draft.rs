//! A document in the making: what all the readers do alike.

use super::lines::{Line, Lines};
use super::{Document, ReadError, RuleText};
use crate::Pattern;
use crate::text::{after, printable, quoted};

#[derive(Debug, Default)]
pub(super) struct Draft {
    pub document: Document,
    /// The first line that was skipped, its text, and how many were.
    ignored: Option<(usize, String, usize)>,
}

impl Draft {
    pub fn warn(&mut self, line: &Line, message: &str) {
        const MOST: usize = 4;
        let warnings = &mut self.document.warnings;
        match warnings.len() {
            ..MOST => warnings.push(format!("line {}: {message}", line.number)),
            MOST => warnings.push(format!("line {}: further warnings are left out", line.number)),
            _ => {}
        }
    }

    /// Skips a line that is no part of the pattern.
    pub fn ignore(&mut self, line: &Line) {
        if !line.text.is_empty() {
            self.ignored.get_or_insert_with(|| (line.number, quoted(line.text), 0)).2 += 1;
        }
    }

    pub fn comment(&mut self, text: &str) {
        let comments = &mut self.document.notes.comments;
        comments.push_str(&printable(text.strip_prefix(' ').unwrap_or(text)));
        comments.push('\n');
    }

    /// Keeps a line that starts with `#` or `!` as the name, the author or a comment.
    pub fn note(&mut self, line: &Line) {
        let (tag, body) = tag(line.text);
        let labelled = |label| after(line.text, label).filter(|_| line.text.starts_with('!'));
        let notes = &mut self.document.notes;
        let (field, value) = match (tag, labelled("!name:"), labelled("!author:")) {
            (Some('N'), ..) => (&mut notes.name, body),
            (Some('O'), ..) => (&mut notes.author, body),
            (_, Some(name), _) => (&mut notes.name, name),
            (.., Some(author)) => (&mut notes.author, author),
            (Some('C' | 'D'), ..) => return self.comment(body),
            _ => return self.comment(&line.text[1..]),
        };
        match field {
            Some(_) => self.comment(value),
            None => *field = Some(printable(value.trim())).filter(|value| !value.is_empty()),
        }
    }

    /// Takes `part`, a slice of the line, as the rule. The last one stands.
    pub fn set_rule(&mut self, line: &Line, part: &str) {
        let part = part.trim().trim_matches('"');
        if part.is_empty() {
            return;
        }
        let rule = RuleText { text: printable(part), location: line.locate(part) };
        if let Some(earlier) = self.document.rule.take().filter(|it| it.text != rule.text) {
            let (new, old) = (quoted(part), quoted(&earlier.text));
            self.warn(line, &format!("the rule {new} replaces the earlier {old}"));
        }
        self.document.rule = Some(rule);
    }

    /// Hands `each` the lines of a pattern, and skips the prose and fences before and after it.
    ///
    /// Prose with more of the pattern after it is an error that says what was `expected`.
    pub fn walk<'a>(
        &mut self,
        lines: Lines<'a>,
        expected: &str,
        role: impl Fn(&str) -> Role,
        mut each: impl FnMut(&mut Self, &Line<'a>, Role) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        let mut started = false;
        let mut end: Option<Line> = None;
        for line in lines {
            let role = match line.text {
                "" if line.is_fence => Role::Prose,
                "" => Role::Blank,
                text => role(text),
            };
            match (role, end) {
                (Role::Data, Some(end)) if end.is_fence => {
                    let message =
                        "a second pattern starts here; give each its header, or its own file";
                    return Err(line.error(line.text, message));
                }
                (Role::Data, Some(end)) => return Err(end.unexpected(end.text, expected)),
                (Role::Prose, _) => {
                    end = end.or(started.then_some(line));
                    self.ignore(&line);
                }
                _ => each(self, &line, role)?,
            }
            started |= role == Role::Data;
        }
        Ok(())
    }

    /// Sets the cells, and the size to centre them by if the file gives no position.
    pub fn set_pattern(&mut self, pattern: impl Into<Pattern>, frame: Option<(u64, u64)>) {
        (self.document.pattern, self.document.frame) = (pattern.into(), frame);
    }

    pub fn finish(mut self) -> Document {
        if let Some((line, text, count)) = self.ignored {
            self.document.warnings.push(match count - 1 {
                0 => format!("line {line}: skipped {text}, which is no part of the pattern"),
                more => format!("line {line}: skipped {text} and {more} more line(s) of text"),
            });
        }
        self.document
    }
}

/// What a line is to a format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Blank,
    Comment,
    Data,
    Prose,
}

impl Role {
    /// Data if at least half of the line fits the format, so a slip of the finger is an error
    /// while a title is not.
    pub fn by_alphabet(text: &str, fits: impl Fn(u8) -> bool) -> Self {
        let marks = text.bytes().take(200).filter(|byte| !byte.is_ascii_whitespace());
        match marks.map(|byte| if fits(byte) { 1 } else { -1 }).sum::<i32>() {
            _ if text.starts_with(['#', '!']) => Self::Comment,
            0.. => Self::Data,
            _ => Self::Prose,
        }
    }
}

/// The capital letter of a line such as `#N glider`, and the rest.
pub(super) fn tag(text: &str) -> (Option<char>, &str) {
    match text.as_bytes() {
        [b'#', letter] | [b'#', letter, b' ' | b'\t' | b'-' | b'0'..=b'9', ..]
            if letter.is_ascii_alphabetic() =>
        {
            (Some(letter.to_ascii_uppercase().into()), &text[2..])
        }
        _ => (None, text),
    }
}
