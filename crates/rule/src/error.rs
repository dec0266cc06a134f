//! Why a rule string or a rule file was refused.

/// A refused rule string: what is wrong, and at which character.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct RuleError {
    pub(crate) kind: RuleErrorKind,
    pub(crate) offset: usize,
    pub(crate) message: String,
}

/// The broad cause of a [`RuleError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RuleErrorKind {
    /// The text breaks the notation that it starts in.
    Syntax,
    /// The text is a word, so it can only name a preset or a Golly rule table.
    Name,
    /// A real notation, for a family of rules that is not implemented.
    Unsupported,
}

impl RuleError {
    /// The broad cause.
    pub fn kind(&self) -> RuleErrorKind {
        self.kind
    }

    /// How many characters of the rule string come before the offending one.
    pub fn offset(&self) -> usize {
        self.offset
    }
}

/// A refused rule file: what is wrong, and on which line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct RuleFileError {
    pub(crate) line: usize,
    pub(crate) message: String,
}

impl RuleFileError {
    pub(crate) fn new(line: usize, message: impl Into<String>) -> Self {
        Self { line, message: message.into() }
    }

    /// The offending line, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}
