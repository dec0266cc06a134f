//! The one error that front ends show: a cause, a place and a way out.

use std::path::Path;
use std::{fmt, io};

use ca_pattern::TooLarge;
use ca_stepper::{LoadError, Stop};

/// A result whose error is the workbench's.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something could not be done. Its texts may quote the user's, unescaped.
///
/// It displays on one line, with its place and its help.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    place: Option<Place>,
    help: Option<String>,
}

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The request or its input is wrong.
    Input,
    /// A file could not be read or written.
    Io(io::ErrorKind),
    /// A limit on time, memory or size was reached.
    Limit,
    /// The user stopped it.
    Interrupted,
}

/// A character in some text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The file or argument that holds the text.
    pub source: String,
    /// The line, from 1.
    pub line: usize,
    /// The character within the line, from 1.
    pub column: usize,
    /// The line, or if it is long the part around the character.
    pub excerpt: String,
    /// How many characters of the excerpt come before the character.
    pub caret: usize,
}

impl Place {
    /// How many characters an excerpt shows on either side.
    const CONTEXT: usize = 48;

    /// The place at this line and column, both from 1, given the text of that line.
    pub(crate) fn new(source: impl Into<String>, line: usize, column: usize, text: &str) -> Self {
        let before = column.saturating_sub(1);
        let skipped = before.saturating_sub(Self::CONTEXT);
        let mut rest = text.chars().skip(skipped);
        let mut excerpt = String::from(if skipped > 0 { "…" } else { "" });
        let caret = before - skipped + excerpt.chars().count();
        excerpt.extend(rest.by_ref().take(2 * Self::CONTEXT));
        excerpt.extend(rest.next().map(|_| '…'));
        Self { source: source.into(), line, column, excerpt, caret }
    }

    /// The place this many characters further along the line.
    pub(crate) fn further(&self, characters: usize) -> Self {
        let caret = (self.caret + characters).min(self.excerpt.chars().count());
        Self { column: self.column + characters, caret, ..self.clone() }
    }

    /// The place this many bytes into a whole text.
    pub(crate) fn at_offset(source: impl Into<String>, text: &str, offset: usize) -> Self {
        let before = (0..=offset).rev().find_map(|end| text.get(..end)).unwrap_or_default();
        let start = before.rfind('\n').map_or(0, |end| end + 1);
        let line = before.matches('\n').count() + 1;
        let column = before[start..].chars().count() + 1;
        Self::new(source, line, column, text[start..].lines().next().unwrap_or_default())
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, line {}, column {}", self.source, self.line, self.column)
    }
}

impl Error {
    /// An error of this kind. A message starts in lower case and has no full stop.
    pub fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self(Box::new(Details { kind, message: message.to_string(), place: None, help: None }))
    }

    /// The request or its input is wrong.
    pub fn input(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    /// A limit on time, memory or size was reached.
    pub fn limit(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    /// A failure to `read`, `write` or otherwise use a file.
    pub fn io(verb: &str, path: &Path, cause: &io::Error) -> Self {
        let reason = cause.to_string();
        let reason = reason.split(" (os error").next().unwrap_or_default();
        let message = format!("cannot {verb} {}: {reason}", path.display());
        Self::new(ErrorKind::Io(cause.kind()), message)
    }

    /// The same error, pointing at a character.
    pub(crate) fn at(mut self, place: Place) -> Self {
        self.0.place = Some(place);
        self
    }

    /// The same error, with what the user can do about it.
    pub fn with_help(mut self, help: impl fmt::Display) -> Self {
        self.0.help = Some(help.to_string());
        self
    }

    /// The same error, naming the input that it is about unless it has a place already.
    pub fn about(mut self, source: &str) -> Self {
        if self.0.place.is_none() {
            self.0.message = format!("{source}: {}", self.0.message);
        }
        self
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Where it is wrong.
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    /// What the user can do about it.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.place().map_or(Ok(()), |place| write!(f, "{place}: "))?;
        f.write_str(self.message())?;
        self.help().map_or(Ok(()), |help| write!(f, "; {help}"))
    }
}

impl std::error::Error for Error {}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Interrupted => Self::new(ErrorKind::Interrupted, stop),
            _ => Self::limit(stop),
        }
    }
}

impl From<TooLarge> for Error {
    fn from(cause: TooLarge) -> Self {
        Self::limit(cause)
    }
}

impl From<LoadError> for Error {
    fn from(cause: LoadError) -> Self {
        match cause {
            LoadError::TooLarge(_) | LoadError::Memory => Self::limit(cause),
            _ => Self::input(cause),
        }
    }
}
