//! The classic patterns of patterns/.

use crate::names;

static FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/patterns-rle.rs"));

/// A pattern that is part of the program. [`Resolver`](crate::Resolver) reads it by its id.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct BuiltinPattern {
    /// The file's name without its extension: `gosper-gun`.
    pub id: &'static str,
    /// The file.
    pub rle: &'static str,
}

impl BuiltinPattern {
    /// All of them, by id.
    pub fn all() -> impl Iterator<Item = Self> {
        FILES.iter().map(|&(file, rle)| Self { id: file.trim_end_matches(".rle"), rle })
    }

    /// The one with this id, file name or title, whatever its case and punctuation.
    pub fn named(name: &str) -> Option<Self> {
        if let Some(pattern) = Self::all().find(|pattern| pattern.id == name) {
            return Some(pattern);
        }
        let plain = |c: char| c.is_alphanumeric() || " -_'’.".contains(c);
        let key = names::key(name.to_lowercase().trim_end_matches(".rle"));
        let matches = |pattern: &Self| {
            let title = pattern.rle.lines().find_map(|line| line.strip_prefix("#N "));
            names::key(pattern.id) == key || title.is_some_and(|title| names::key(title) == key)
        };
        name.chars().all(plain).then(|| Self::all().find(matches)).flatten()
    }
}
