//! One pattern from a file, with all that the file says about it.

use std::sync::Arc;

use num_bigint::BigUint;

use super::{Location, ReadError, ReadErrorKind};
use crate::{Notes, Pattern, Point};

/// One pattern from a file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Document {
    /// The cells. If the file gives no position, its first row and column are at 0.
    pub pattern: Pattern,
    /// The rule, if the file gives one.
    pub rule: Option<RuleText>,
    /// The rule table that the file carries, if it has one.
    pub rule_section: Option<Arc<RuleSection>>,
    /// The generation, which is 0 unless the file gives one.
    pub generation: BigUint,
    /// The name, author and comments.
    pub notes: Notes,
    /// What was skipped or guessed, each as a sentence for the user.
    pub warnings: Vec<String>,
    /// The width and height to centre by, if the file gives no position.
    pub(super) frame: Option<(u64, u64)>,
    /// Whether a state that the rule lacks stands for state 1, as it does in MCell.
    pub(super) has_loose_states: bool,
}

/// An `@RULE` section in a pattern's file, not yet parsed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuleSection {
    /// The word after `@RULE`.
    pub name: String,
    /// The line of the file that it starts on, from 1.
    pub line: usize,
    /// All of it, from `@RULE` on.
    pub text: String,
}

impl Document {
    /// Whether the file gives a position, or the pattern has been placed since.
    pub fn has_position(&self) -> bool {
        self.frame.is_none()
    }

    /// Reads the states as the file's format does in a rule with this many.
    ///
    /// In an MCell file those beyond the rule's are state 1. Other formats are left as they are.
    pub fn fit_states(&mut self, states: u16) {
        let is_state = |state: u8| u16::from(state) < states;
        if self.has_loose_states && !is_state(self.pattern.max_state()) {
            self.pattern = self.pattern.map_states(|state| if is_state(state) { state } else { 1 });
            self.warnings.push(format!("read the states beyond {} as state 1", states - 1));
        }
    }

    /// Centres a pattern that has no position on a bounded grid, as Golly does.
    ///
    /// A size of 0 is unlimited. An RLE is centred by the sizes in its header, and starts at the
    /// grid's corner if those are zero or too large.
    pub fn place_on_grid(&mut self, width: u64, height: u64) {
        let Some(frame) = self.frame.take_if(|_| (width, height) != (0, 0)) else { return };
        let fits = |size, grid| size > 0 && (size <= grid || grid == 0);
        let centred = fits(frame.0, width) && fits(frame.1, height);
        let (width, height) = if centred { frame } else { (width, height) };
        let corner = Point::new(-i128::from(width / 2), -i128::from(height / 2));
        self.pattern = std::mem::take(&mut self.pattern).translated(&corner);
    }
}

/// A rule as a file spells it, not yet parsed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleText {
    pub(super) text: String,
    pub(super) location: Location,
}

impl RuleText {
    /// The rule, free of control characters.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// An error that points into the file, `offset` characters into the rule.
    pub fn error(&self, offset: usize, message: impl Into<String>) -> ReadError {
        let mut location = self.location.clone();
        location.column += offset;
        location.caret = (location.caret + offset).min(location.excerpt.chars().count());
        ReadError::new(ReadErrorKind::Malformed, message).at(location)
    }
}
