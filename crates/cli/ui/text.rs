//! Words and numbers for a terminal. The styles add nothing where there is no colour.

use std::fmt::Display;

use console::style;

/// The answer, or a heading.
pub fn strong(text: impl Display) -> String {
    style(text).bold().to_string()
}

/// A label or an aside.
pub fn dim(text: impl Display) -> String {
    style(text).dim().to_string()
}

/// Something that can be typed back in: a rule, a name, an apgcode.
pub fn accent(text: impl Display) -> String {
    style(text).cyan().to_string()
}

/// True, proven or found.
pub fn good(text: impl Display) -> String {
    style(text).green().to_string()
}

/// False or failed.
pub fn bad(text: impl Display) -> String {
    style(text).red().to_string()
}

/// The text with its middle left out, if it has more characters than this.
pub fn shorten(text: &str, most: usize) -> String {
    let length = text.chars().count();
    if length <= most {
        return text.to_owned();
    }
    let (head, tail) =
        (text.chars().take(most / 3), text.chars().skip(length + most / 3 + 1 - most));
    head.chain(['…']).chain(tail).collect()
}

/// A user's text on one line, with nothing in it that a terminal would obey.
///
/// Each character stays one character, so that a caret below it still points truly.
pub fn safe(text: impl Display) -> String {
    ca_pattern::printable(&text.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_tamed() {
        assert_eq!(safe("é\u{1b}[2J\n\u{9b}\u{202e}"), "é�[2J ��");
    }
}
