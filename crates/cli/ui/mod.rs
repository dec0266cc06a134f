//! What the user sees, so that every command looks alike.
//!
//! Results go to standard output through [`print`], [`print_json`] or [`print_with`]; notes and errors
//! go to standard error. Text that came from a user passes through [`safe`] first.

mod diagnostic;
mod fate;
mod progress;
mod table;
mod text;

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use serde::Serialize;

pub use ca_workbench::words::{count, plural};
pub use diagnostic::{error, last_error, note, warning};
pub use fate::commonest;
pub use progress::Progress;
pub use table::{Table, csv_row, fields};
pub use text::{accent, bad, dim, good, safe, shorten, strong};

/// Prints a line at once, above any progress bar.
pub fn print(line: impl Display) -> io::Result<()> {
    let line = format!("{line}\n");
    progress::suspend(|| io::stdout().write_all(line.as_bytes())).map_err(name_the_stream)
}

/// Prints one line of JSON at once.
pub fn print_json(value: &impl Serialize) -> io::Result<()> {
    print(serde_json::to_string(value)?)
}

/// Prints whatever `write` writes, above any progress bar.
pub fn print_with(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    progress::suspend(|| {
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        write(&mut out).and_then(|()| out.flush()).map_err(name_the_stream)
    })
}

fn name_the_stream(cause: io::Error) -> io::Error {
    let error = ca_workbench::Error::io("write", Path::new("standard output"), &cause);
    io::Error::new(cause.kind(), error.to_string())
}

/// The columns and rows of the terminal, if standard output is one.
pub fn terminal_size() -> Option<(u16, u16)> {
    io::stdout().is_terminal().then(|| {
        let (rows, columns) = console::Term::stdout().size();
        (columns, rows)
    })
}

/// Whether standard output takes colour: it is a terminal, and `NO_COLOR` is not set.
pub fn has_colour() -> bool {
    console::colors_enabled()
}
