//! The symmetries that a pattern on the square grid can have.

use std::fmt;

use crate::Transform as T;

/// A group of rotations and reflections. It displays as its usual name, such as `D4+`.
///
/// Whoever uses it says where its centre lies: on a cell, an edge or a corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PointGroup(&'static str, &'static [T]);

impl PointGroup {
    /// `C1`: no symmetry.
    pub const NONE: Self = Self("C1", &[]);
    /// `C2`: a half turn.
    pub const HALF_TURN: Self = Self("C2", &[T::ROTATE_180]);
    /// `C4`: a quarter turn.
    pub const QUARTER_TURN: Self = Self("C4", &[T::ROTATE_90, T::ROTATE_180, T::ROTATE_270]);
    /// `D2|`: left mirrors right.
    pub const FLIP_X: Self = Self("D2|", &[T::FLIP_X]);
    /// `D2-`: top mirrors bottom.
    pub const FLIP_Y: Self = Self("D2-", &[T::FLIP_Y]);
    /// `D2\`: a mirror in the diagonal from the top left.
    pub const DIAGONAL: Self = Self("D2\\", &[T::TRANSPOSE]);
    /// `D2/`: a mirror in the diagonal from the top right.
    pub const ANTIDIAGONAL: Self = Self("D2/", &[T::ANTITRANSPOSE]);
    /// `D4+`: both upright mirrors.
    pub const BOTH_FLIPS: Self = Self("D4+", &[T::FLIP_X, T::FLIP_Y, T::ROTATE_180]);
    /// `D4x`: both diagonal mirrors.
    pub const BOTH_DIAGONALS: Self = Self("D4x", &[T::TRANSPOSE, T::ANTITRANSPOSE, T::ROTATE_180]);
    /// `D8`: all of the square's.
    pub const FULL: Self = Self("D8", T::SQUARE.split_at(1).1);

    /// The members of the group, but for the identity.
    pub fn transforms(self) -> &'static [T] {
        self.1
    }
}

impl fmt::Display for PointGroup {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.0)
    }
}
