//! A rule file's sections, as numbered lines without their comments.

use std::ops::RangeInclusive;

use crate::RuleFileError;

pub type Result<T> = std::result::Result<T, RuleFileError>;

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl<'a> Line<'a> {
    pub fn fault<T>(self, message: impl Into<String>) -> Result<T> {
        Err(RuleFileError::new(self.number, message))
    }

    /// The line up to its comment, unless that leaves nothing.
    pub fn code(self) -> Option<Self> {
        let text = self.text.split('#').next()?.trim();
        (!text.is_empty()).then_some(Self { text, ..self })
    }

    /// What follows `name` and a `:` or `=`, if the line starts so.
    pub fn setting(self, name: &str) -> Option<&'a str> {
        let (key, value) = self.text.split_once([':', '='])?;
        key.trim().eq_ignore_ascii_case(name).then(|| value.trim())
    }

    pub fn number(self, what: &str, word: &str, limits: RangeInclusive<usize>) -> Result<usize> {
        match word.parse() {
            Ok(value) if limits.contains(&value) => Ok(value),
            _ => {
                let (low, high) = limits.into_inner();
                self.fault(format!("expected {what} from {low} to {high}, found {}", quoted(word)))
            }
        }
    }
}

/// A word of the file, fit for a message.
pub fn quoted(word: &str) -> String {
    format!("'{}'", word.chars().take(40).flat_map(char::escape_debug).collect::<String>())
}

/// The lines that are not blank, however they end.
pub fn lines(text: &str) -> Vec<Line<'_>> {
    let all = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
    let numbered = (1..).zip(all).map(|(number, text)| Line { number, text: text.trim() });
    numbered.filter(|line| !line.text.is_empty()).collect()
}

/// The first line that starts with this heading, and the lines up to the next heading.
pub fn section<'a, 'b>(lines: &'b [Line<'a>], name: &str) -> Option<(Line<'a>, &'b [Line<'a>])> {
    let start = lines.iter().position(|line| line.text.split_whitespace().next() == Some(name))?;
    let body = lines[start + 1..].split(|line| line.text.starts_with('@')).next()?;
    Some((lines[start], body))
}
