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

/// An integer with commas between its thousands, from five digits on: 1103, but 29,055.
pub fn count(number: impl Display) -> String {
    let text = number.to_string();
    let digits = text.trim_start_matches('-');
    if digits.len() < 5 {
        return text;
    }
    let mut grouped = text[..text.len() - digits.len()].to_owned();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

/// `1 cell` or `12,000 cells`.
pub fn plural(number: impl Display, noun: &str) -> String {
    let number = count(number);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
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
    let tame = |c: char| match c {
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => ' ',
        '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.to_string().chars().map(tame).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_grouped() {
        assert_eq!([count(1103), count(-29055), count(100_000)], ["1103", "-29,055", "100,000"]);
        assert_eq!([plural(1, "cell"), plural(0, "cell")], ["1 cell", "0 cells"]);
    }

    #[test]
    fn control_characters_are_tamed() {
        assert_eq!(safe("é\u{1b}[2J\n\u{9b}\u{202e}"), "é�[2J ��");
    }
}
