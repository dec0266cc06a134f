//! What a file says about its pattern.

/// A pattern's name, author and comments. Readers and writers strip control characters.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notes {
    /// What the pattern is called.
    pub name: Option<String>,
    /// Who found it.
    pub author: Option<String>,
    /// Any number of lines, each ending in `\n`.
    pub comments: String,
}

impl Notes {
    /// Whether there is nothing to say.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}
