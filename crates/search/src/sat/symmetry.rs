//! The symmetries that a find can be required to have.

use std::fmt;
use std::str::FromStr;

use ca_pattern::Transform;

use crate::Error;

/// A group of rotations and reflections about the centre of the box.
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

/// Each symmetry with its usual name, and one that a shell leaves alone.
const NAMES: [(Symmetry, &str, &str); 10] = [
    (Symmetry::None, "C1", "C1"),
    (Symmetry::HalfTurn, "C2", "C2"),
    (Symmetry::QuarterTurn, "C4", "C4"),
    (Symmetry::FlipX, "D2|", "flip-x"),
    (Symmetry::FlipY, "D2-", "flip-y"),
    (Symmetry::Diagonal, "D2\\", "diagonal"),
    (Symmetry::Antidiagonal, "D2/", "antidiagonal"),
    (Symmetry::BothFlips, "D4+", "D4+"),
    (Symmetry::BothDiagonals, "D4x", "D4x"),
    (Symmetry::Full, "D8", "D8"),
];

impl Symmetry {
    /// The members of the group, but for the identity.
    pub(super) fn transforms(self) -> &'static [Transform] {
        use Transform as T;
        match self {
            Self::None => &[],
            Self::HalfTurn => &[T::ROTATE_180],
            Self::QuarterTurn => &[T::ROTATE_90, T::ROTATE_180, T::ROTATE_270],
            Self::FlipX => &[T::FLIP_X],
            Self::FlipY => &[T::FLIP_Y],
            Self::Diagonal => &[T::TRANSPOSE],
            Self::Antidiagonal => &[T::ANTITRANSPOSE],
            Self::BothFlips => &[T::FLIP_X, T::FLIP_Y, T::ROTATE_180],
            Self::BothDiagonals => &[T::TRANSPOSE, T::ANTITRANSPOSE, T::ROTATE_180],
            Self::Full => &T::SQUARE[1..],
        }
    }

    /// Whether a pattern keeps the symmetry when it is moved by this vector.
    pub(super) fn allows_shift(self, dx: i64, dy: i64) -> bool {
        self.transforms().iter().all(|transform| transform.apply(dx, dy) == (dx, dy))
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = NAMES.iter().find(|(symmetry, ..)| symmetry == self);
        formatter.write_str(named.map_or("", |(_, name, _)| name))
    }
}

impl FromStr for Symmetry {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let matches = |name: &str| name.eq_ignore_ascii_case(text.trim());
        let named = NAMES.iter().find(|(_, name, alias)| matches(name) || matches(alias));
        named.map(|&(symmetry, ..)| symmetry).ok_or_else(|| {
            let spell = |(_, name, alias): (_, &str, &str)| match name == alias {
                true => name.to_owned(),
                false => format!("{name} or {alias}"),
            };
            let known = NAMES.map(spell).join(", ");
            Error::Question(format!("there is no symmetry {text:?}; there are {known}"))
        })
    }
}
