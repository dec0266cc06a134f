//! Why a file was refused, and where.

use std::fmt;

/// A place in a file, with the text around it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The line, from 1.
    pub line: usize,
    /// The character in the line, from 1.
    pub column: usize,
    /// The line, or part of a long one, free of control characters.
    pub excerpt: String,
    /// How many characters of the excerpt come before the place.
    pub caret: usize,
}

/// The broad cause of a [`ReadError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The file is in no known format.
    NotAPattern,
    /// The file breaks the format that it is in.
    Malformed,
    /// The file passes one of the [`limits`](crate::limits).
    Limit,
    /// The cells would pass the memory limit of [`read_within`](crate::read_within).
    Memory,
}

/// A file, or one pattern in it, that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    kind: ReadErrorKind,
    message: String,
    location: Option<Box<Location>>,
}

impl ReadError {
    pub(super) fn new(kind: ReadErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), location: None }
    }

    pub(super) fn at(self, location: Location) -> Self {
        Self { location: Some(Box::new(location)), ..self }
    }

    pub(super) fn with_kind(self, kind: ReadErrorKind) -> Self {
        Self { kind, ..self }
    }

    /// The broad cause.
    pub fn kind(&self) -> ReadErrorKind {
        self.kind
    }

    /// What is wrong, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The offending character, unless the fault is in the file as a whole.
    pub fn location(&self) -> Option<&Location> {
        self.location.as_deref()
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(Location { line, column, .. }) = self.location() {
            write!(out, "line {line}, column {column}: ")?;
        }
        out.write_str(&self.message)
    }
}

impl std::error::Error for ReadError {}

pub(super) fn not_a_pattern(what: &str) -> ReadError {
    ReadError::new(ReadErrorKind::NotAPattern, format!("this is no pattern file: it is {what}"))
}

pub(super) fn unknown_format() -> ReadError {
    not_a_pattern("not RLE, plaintext, Life 1.05 or 1.06, macrocell, MCell, or a matrix of states")
}

pub(super) fn not_text() -> ReadError {
    not_a_pattern("binary data, or text in neither UTF-8 nor UTF-16 with a byte-order mark")
}
