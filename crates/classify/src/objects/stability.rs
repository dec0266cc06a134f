//! Whether a still life is one object.

use serde::Serialize;

use super::births::Births;
use super::islands::{Islands, Meeting};
use super::partition::Partition;
use crate::cells::UnionFind;

/// How the islands of a still life depend on each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Stability {
    /// They cannot be divided into two or more sets that are each stable.
    Strict,
    /// They can, but hang together through dead cells that they overpopulate.
    Pseudo,
    /// They hang together only with the help of dead cells that stay underpopulated.
    Quasi,
    /// They do not hang together.
    Constellation,
}

impl Stability {
    /// `None` if there are too many ways of dividing the islands to try.
    pub(super) fn of(islands: &Islands, births: &Births) -> Option<Self> {
        let hang_together = |counts: &dyn Fn(&Meeting) -> bool| {
            let mut sets = UnionFind::new(islands.count);
            for Meeting { shares, .. } in islands.meetings.iter().filter(|at| counts(at)) {
                shares.iter().for_each(|share| sets.join(shares[0].0, share.0));
            }
            sets.sets() == 1
        };
        let is_overpopulated = |Meeting { shares, odd }: &Meeting| {
            births.is_overpopulated(shares.iter().map(|share| share.1).sum(), *odd)
        };
        if !hang_together(&|_| true) {
            return Some(Self::Constellation);
        }
        if !hang_together(&is_overpopulated) {
            return Some(Self::Quasi);
        }
        let partition = Partition::of(births, islands.count, &islands.meetings);
        Some(if partition.is_whole()? { Self::Strict } else { Self::Pseudo })
    }

    /// The name in reports, such as `pseudo`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Strict => "strict",
            Self::Pseudo => "pseudo",
            Self::Quasi => "quasi",
            Self::Constellation => "constellation",
        }
    }
}
