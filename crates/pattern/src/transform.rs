//! Rotations and reflections of the grid.

use ca_rule::SQUARE_SYMMETRIES;

use crate::Point;

/// A linear map of the grid onto itself: a symmetry of the square or of the hexagonal lattice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Transform([i8; 4]);

impl Transform {
    /// Changes nothing.
    pub const IDENTITY: Self = Self(SQUARE_SYMMETRIES[0]);
    /// A quarter turn clockwise.
    pub const ROTATE_90: Self = Self(SQUARE_SYMMETRIES[1]);
    /// A half turn.
    pub const ROTATE_180: Self = Self(SQUARE_SYMMETRIES[2]);
    /// A quarter turn anticlockwise.
    pub const ROTATE_270: Self = Self(SQUARE_SYMMETRIES[3]);
    /// Exchanges left and right.
    pub const FLIP_X: Self = Self(SQUARE_SYMMETRIES[4]);
    /// Exchanges top and bottom.
    pub const FLIP_Y: Self = Self(SQUARE_SYMMETRIES[5]);
    /// Mirrors in the diagonal from the top left.
    pub const TRANSPOSE: Self = Self(SQUARE_SYMMETRIES[6]);
    /// Mirrors in the diagonal from the top right.
    pub const ANTITRANSPOSE: Self = Self(SQUARE_SYMMETRIES[7]);

    /// The eight symmetries of the square. The first four are the turns, clockwise.
    pub const SQUARE: [Self; 8] = [
        Self::IDENTITY,
        Self::ROTATE_90,
        Self::ROTATE_180,
        Self::ROTATE_270,
        Self::FLIP_X,
        Self::FLIP_Y,
        Self::TRANSPOSE,
        Self::ANTITRANSPOSE,
    ];

    /// The map from (x, y) to (ax + by, cx + dy), given `[a, b, c, d]`.
    pub const fn from_matrix(matrix: [i8; 4]) -> Self {
        Self(matrix)
    }

    /// Where a position goes.
    #[inline]
    pub fn apply(self, x: i64, y: i64) -> (i64, i64) {
        let [a, b, c, d] = self.0.map(i64::from);
        (a * x + b * y, c * x + d * y)
    }

    pub(crate) fn apply_to(self, Point { x, y }: &Point) -> Point {
        let [a, b, c, d] = self.0;
        Point { x: x * a + y * b, y: x * c + y * d }
    }
}
