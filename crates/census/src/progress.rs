//! What the quick ways of running a soup hand back.

use ca_pattern::Cells;

use crate::soup_classifier::Code;

/// How far a soup got.
#[derive(Default)]
pub struct Progress {
    /// An even generation. If the soup has settled, it had by then.
    pub generation: u64,
    /// In tile visits.
    pub work: u64,
    /// Each object, if it has settled.
    pub objects: Vec<Code>,
    /// Or else the whole pattern at that generation.
    pub unfinished: Option<Cells>,
}

impl Progress {
    /// A soup that has not been started.
    pub fn none(soup: Cells) -> Self {
        Self { unfinished: Some(soup), ..Self::default() }
    }
}
