//! Everything that decides what a soup adds to a census.

use ca_pattern::Cells;
use ca_rule::Rule;

use crate::{Symmetry, soup};

/// The rule, the soups and the work that each soup may take. Tallies add up only if these agree.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recipe {
    /// The rule and its grid.
    pub rule: Rule,
    /// Soup k is made from this text followed by k.
    pub seed: String,
    /// The shape of the soups. The default is C1.
    pub symmetry: Symmetry,
    /// The work after which a soup counts as unsettled, in tile visits.
    pub max_work: u64,
}

impl Recipe {
    /// The default of [`Recipe::max_work`].
    pub const DEFAULT_MAX_WORK: u64 = 1_000_000;

    /// Asymmetric soups with the default limit on work.
    pub fn new(rule: Rule, seed: impl Into<String>) -> Self {
        let (symmetry, max_work) = (Symmetry::default(), Self::DEFAULT_MAX_WORK);
        Self { rule, seed: seed.into(), symmetry, max_work }
    }

    /// One soup where the census puts it: at (0, 0) on the plane, centred on a bounded grid.
    pub fn soup(&self, index: u64) -> Cells {
        let cells = soup(&self.seed, index, self.symmetry);
        let (width, height) = self.symmetry.size();
        if self.rule.grid().is_bounded() {
            cells.translated(-width / 2, -height / 2)
        } else {
            cells
        }
    }

    /// Whether the soups fit on the rule's grid.
    pub fn check(&self) -> Result<(), GridTooSmall> {
        let (width, height) = self.symmetry.size();
        let (left, top, grid) = (-width / 2, -height / 2, self.rule.grid());
        if grid.contains(left, top) && grid.contains(left + width - 1, top + height - 1) {
            return Ok(());
        }
        Err(GridTooSmall { symmetry: self.symmetry, rule: self.rule.to_string() })
    }

    /// Whether tallies of the two may be added up.
    pub fn agrees_with(&self, other: &Self) -> Result<(), Mismatch> {
        if self == other {
            return Ok(());
        }
        let mut pairs = self.settings().into_iter().zip(other.settings());
        match pairs.find(|(ours, theirs)| ours != theirs) {
            Some(((setting, expected), (_, found))) => Err(Mismatch { setting, expected, found }),
            None => Ok(()),
        }
    }

    fn settings(&self) -> [(&'static str, String); 4] {
        [
            ("rule", self.rule.to_string()),
            ("seed", format!("{:?}", self.seed)),
            ("symmetry", self.symmetry.to_string()),
            ("work limit", self.max_work.to_string()),
        ]
    }
}

/// A soup is larger than the rule's bounded grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{symmetry} soups are {}x{} cells, which do not fit on the grid of {rule}",
    symmetry.size().0,
    symmetry.size().1
)]
pub struct GridTooSmall {
    symmetry: Symmetry,
    rule: String,
}

/// A tally comes from another [`Recipe`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("its {setting} is {found}, not {expected}")]
pub struct Mismatch {
    setting: &'static str,
    expected: String,
    found: String,
}
