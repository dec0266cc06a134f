//! What it means to combine two patterns, 64 cells at a time.

use crate::planes::{self, Planes};

/// A way to combine two patterns. It treats them as sets of the cells that are not dead, and each
/// cell of the result has the state that it had in one of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SetOperation {
    /// `A + B`: the cells of either. Where both have one, B's state wins, as in pasting.
    Union,
    /// `A - B`: A's cells where B is dead.
    Difference,
    /// `A & B`: A's cells where B is not dead.
    Intersection,
    /// `A ^ B`: the cells of one where the other is dead.
    ExclusiveOr,
}

impl SetOperation {
    /// Which of A's cells stay, given those that B occupies.
    #[inline]
    pub(crate) fn keeps_left(self, right: u64) -> u64 {
        if self == Self::Intersection { right } else { !right }
    }

    /// Which of B's cells stay, given those that A occupies.
    #[inline]
    pub(crate) fn keeps_right(self, left: u64) -> u64 {
        match self {
            Self::Union => u64::MAX,
            Self::ExclusiveOr => !left,
            Self::Difference | Self::Intersection => 0,
        }
    }

    pub(crate) fn apply(self, left: &[u64], right: &[u64]) -> Planes {
        let keep_left = self.keeps_left(planes::occupied(right));
        let keep_right = self.keeps_right(planes::occupied(left));
        let plane = |planes: &[u64], index: usize| planes.get(index).copied().unwrap_or(0);
        std::array::from_fn(|at| plane(left, at) & keep_left | plane(right, at) & keep_right)
    }
}
