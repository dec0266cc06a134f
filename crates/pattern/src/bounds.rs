//! Positions and bounding boxes.

use num_bigint::{BigInt, BigUint};

/// A position anywhere on the plane. x grows rightward and y downward.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// The column.
    pub x: BigInt,
    /// The row.
    pub y: BigInt,
}

impl Point {
    /// The point at these coordinates.
    pub fn new(x: impl Into<BigInt>, y: impl Into<BigInt>) -> Self {
        Self { x: x.into(), y: y.into() }
    }
}

/// A box with 64-bit coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The leftmost column.
    pub x: i64,
    /// The top row.
    pub y: i64,
    /// The number of columns.
    pub width: i64,
    /// The number of rows.
    pub height: i64,
}

impl Rect {
    /// The first column past the box.
    #[inline]
    pub fn right(&self) -> i64 {
        self.x + self.width
    }

    /// The first row past the box.
    #[inline]
    pub fn bottom(&self) -> i64 {
        self.y + self.height
    }

    /// Whether the cell lies in the box.
    #[inline]
    pub fn contains(&self, x: i64, y: i64) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    /// Whether some cell of it is within `gap` of some cell of the other.
    #[doc(hidden)]
    #[inline]
    pub fn is_near(self, other: Self, gap: i64) -> bool {
        self.x < other.right() + gap
            && other.x < self.right() + gap
            && self.y < other.bottom() + gap
            && other.y < self.bottom() + gap
    }

    /// The smallest box around both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let (right, bottom) = (self.right().max(other.right()), self.bottom().max(other.bottom()));
        Self { x, y, width: right - x, height: bottom - y }
    }

    /// The box on the plane, if its coordinates count from `origin`.
    pub fn at(self, origin: &Point) -> Bounds {
        Bounds {
            x: &origin.x + self.x,
            y: &origin.y + self.y,
            width: self.width.unsigned_abs().into(),
            height: self.height.unsigned_abs().into(),
        }
    }
}

/// A box of any size, anywhere.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    /// The leftmost column.
    pub x: BigInt,
    /// The top row.
    pub y: BigInt,
    /// The number of columns.
    pub width: BigUint,
    /// The number of rows.
    pub height: BigUint,
}
