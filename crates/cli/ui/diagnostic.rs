//! Notes, warnings and errors on standard error. These make their text safe themselves.

use std::fmt::Display;
use std::io::{self, Write};

use ca_workbench::{Error, Place};
use console::{Style, measure_text_width};

use super::{progress, safe};

/// Something that the user may want to know.
pub fn note(message: impl Display) {
    emit(&labelled("note", Style::new().cyan(), message));
}

/// Something that may make the result other than the user expects.
pub fn warning(message: impl Display) {
    emit(&labelled("warning", Style::new().yellow(), message));
}

/// An error with a caret under its place. To end the command, return the error instead.
pub fn error(error: &Error) {
    let mut text = labelled("error", Style::new().red(), error.message());
    text.extend(error.place().map(excerpt));
    text.extend(error.help().map(|help| labelled("help", Style::new().cyan(), help)));
    emit(&text);
}

/// An error from outside the work, which may be stuck in the middle of printing.
pub fn last_error(error: &Error) {
    let _ = console::Term::stderr().is_term().then(|| console::Term::stderr().clear_line());
    let _ = io::stderr().write_all(labelled("error", Style::new().red(), error).as_bytes());
}

fn excerpt(place: &Place) -> String {
    let frame = |text: &str| Style::new().for_stderr().blue().apply_to(text).to_string();
    let line = safe(&place.excerpt);
    let before: String = line.chars().chain([' ']).take(place.caret).collect();
    let indent = " ".repeat(measure_text_width(&before));
    let caret = Style::new().for_stderr().red().bold().apply_to('^');
    let (arrow, bar) = (frame("-->"), frame("|"));
    format!(" {arrow} {}\n  {bar} {line}\n  {bar} {indent}{caret}\n", safe(place))
}

fn labelled(label: &str, style: Style, message: impl Display) -> String {
    format!("{} {}\n", style.for_stderr().bold().apply_to(format!("{label}:")), safe(message))
}

fn emit(text: &str) {
    // There is nowhere left to report that standard error is closed.
    let _ = progress::suspend(|| io::stderr().write_all(text.as_bytes()));
}
