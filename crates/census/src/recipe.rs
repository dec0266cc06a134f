//! Everything that decides what a soup adds to a census.

use ca_pattern::{Cells, Transform};
use ca_rule::Rule;

use crate::{SoupSymmetry, soup};

/// The rule, the soups and the work that each soup may take. Tallies add up only if these agree.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recipe {
    /// The rule and its grid.
    pub rule: Rule,
    /// Soup k is made from this text followed by k.
    pub seed: String,
    /// The shape of the soups. The default is C1.
    pub symmetry: SoupSymmetry,
    /// The work after which a soup counts as unsettled, in tile visits.
    pub max_work: u64,
    /// Whether the soups are given one by one, and not made from the seed and the symmetry.
    pub is_streamed: bool,
}

impl Recipe {
    /// The default of [`Recipe::max_work`].
    pub const DEFAULT_MAX_WORK: u64 = 1_000_000;
    pub(crate) const STREAM: &str = "stdin";

    /// Asymmetric soups with the default limit on work. A History or Super rule is taken without
    /// its trails, which are no objects.
    pub fn new(rule: Rule, seed: impl Into<String>) -> Self {
        let rule = if rule.has_trails() { rule.without_markings() } else { rule };
        let (symmetry, max_work) = (SoupSymmetry::default(), Self::DEFAULT_MAX_WORK);
        Self { rule, seed: seed.into(), symmetry, max_work, is_streamed: false }
    }

    /// Soups that are given to [`Census::extend_with`](crate::Census::extend_with).
    pub fn streamed(rule: Rule) -> Self {
        Self { is_streamed: true, ..Self::new(rule, "") }
    }

    /// The symmetry's name on Catagolue, where a stream of soups is `stdin`.
    pub fn symmetry_name(&self) -> String {
        if self.is_streamed { Self::STREAM.into() } else { self.symmetry.to_string() }
    }

    /// Whether the rule has a symmetry that only the hexagonal grid has.
    pub(crate) fn is_hexagonal(&self) -> bool {
        let mut symmetries = self.rule.symmetries().into_iter().map(Transform::from_matrix);
        symmetries.any(|symmetry| !Transform::SQUARE.contains(&symmetry))
    }

    /// One soup where the census puts it: at (0, 0) on the plane, centred on a bounded grid.
    pub fn soup(&self, index: u64) -> Cells {
        self.soups()(index)
    }

    /// [`Recipe::soup`] for many soups.
    pub(crate) fn soups(&self) -> impl Fn(u64) -> Cells + Sync {
        let (width, height) = self.symmetry.size();
        let flips = self.symmetry.needs_flip() && self.is_hexagonal();
        move |index| {
            let mut cells = soup(&self.seed, index, self.symmetry);
            if flips {
                cells = cells.transformed(Transform::FLIP_X).translated(width - 1, 0);
            }
            match self.rule.grid().is_bounded() {
                true => cells.translated(-width / 2, -height / 2),
                false => cells,
            }
        }
    }

    /// Whether the soups fit on the rule's grid.
    pub fn check(&self) -> Result<(), GridTooSmall> {
        let (width, height) = self.symmetry.size();
        let (left, top, grid) = (-width / 2, -height / 2, self.rule.grid());
        let fits = grid.contains(left, top) && grid.contains(left + width - 1, top + height - 1);
        if fits || self.is_streamed {
            return Ok(());
        }
        Err(GridTooSmall { symmetry: self.symmetry, rule: self.rule.to_string() })
    }

    /// Whether tallies of the two may be added up. A rule is known by what it does, not by its name.
    pub fn agrees_with(&self, other: &Self) -> Result<(), Mismatch> {
        if self == other {
            return Ok(());
        }
        if self.rule.fingerprint() != other.rule.fingerprint() {
            let (mut expected, mut found) = (self.rule.to_string(), other.rule.to_string());
            if found == expected {
                (expected, found) = ("this one".into(), format!("another {found}"));
            }
            return Err(Mismatch { setting: "rule", expected, found });
        }
        let mut pairs = self.settings().into_iter().zip(other.settings());
        match pairs.find(|(ours, theirs)| ours != theirs) {
            Some(((setting, expected), (_, found))) => Err(Mismatch { setting, expected, found }),
            None => Ok(()),
        }
    }

    fn settings(&self) -> [(&'static str, String); 4] {
        [
            ("source of soups", if self.is_streamed { "a stream" } else { "a seed" }.into()),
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
    symmetry: SoupSymmetry,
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
