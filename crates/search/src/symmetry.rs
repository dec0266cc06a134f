//! The symmetries that a find can be required to have.

use std::fmt;
use std::str::FromStr;

use ca_pattern::{PointGroup, Transform};

use crate::Error;

/// A [`PointGroup`] about the centre of the box.
///
/// The parity of the box's sides decides whether an axis runs through cells or between them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// `C1`: none is required.
    #[default]
    None,
    /// `C2`: a half turn.
    HalfTurn,
    /// `C4`: a quarter turn.
    QuarterTurn,
    /// `D2|`: left mirrors right.
    FlipX,
    /// `D2-`: top mirrors bottom.
    FlipY,
    /// `D2\`: a mirror in the diagonal from the top left.
    Diagonal,
    /// `D2/`: a mirror in the diagonal from the top right.
    Antidiagonal,
    /// `D4+`: both upright mirrors.
    BothFlips,
    /// `D4x`: both diagonal mirrors.
    BothDiagonals,
    /// `D8`: all of the square's.
    Full,
}

/// Each symmetry with its group, and a name that a shell leaves alone if the group's is not one.
const GROUPS: [(Symmetry, PointGroup, Option<&str>); 10] = [
    (Symmetry::None, PointGroup::NONE, None),
    (Symmetry::HalfTurn, PointGroup::HALF_TURN, None),
    (Symmetry::QuarterTurn, PointGroup::QUARTER_TURN, None),
    (Symmetry::FlipX, PointGroup::FLIP_X, Some("flip-x")),
    (Symmetry::FlipY, PointGroup::FLIP_Y, Some("flip-y")),
    (Symmetry::Diagonal, PointGroup::DIAGONAL, Some("diagonal")),
    (Symmetry::Antidiagonal, PointGroup::ANTIDIAGONAL, Some("antidiagonal")),
    (Symmetry::BothFlips, PointGroup::BOTH_FLIPS, None),
    (Symmetry::BothDiagonals, PointGroup::BOTH_DIAGONALS, None),
    (Symmetry::Full, PointGroup::FULL, None),
];

impl Symmetry {
    fn group(self) -> PointGroup {
        GROUPS[self as usize].1
    }

    /// The members of the group, but for the identity.
    pub(crate) fn transforms(self) -> &'static [Transform] {
        self.group().transforms()
    }

    /// Whether a pattern keeps the symmetry when it is moved by this vector.
    pub(crate) fn allows_shift(self, dx: i64, dy: i64) -> bool {
        self.transforms().iter().all(|transform| transform.apply(dx, dy) == (dx, dy))
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.group().fmt(formatter)
    }
}

impl FromStr for Symmetry {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let matches = |name: &str| name.eq_ignore_ascii_case(text.trim());
        let named = GROUPS
            .iter()
            .find(|(_, group, alias)| matches(&group.to_string()) || alias.is_some_and(matches));
        named.map(|&(symmetry, ..)| symmetry).ok_or_else(|| {
            let spell = |(_, group, alias): (_, PointGroup, _)| match alias {
                None => group.to_string(),
                Some(alias) => format!("{group} or {alias}"),
            };
            let known = GROUPS.map(spell).join(", ");
            Error::Question(format!("there is no symmetry {text:?}; there are {known}"))
        })
    }
}
