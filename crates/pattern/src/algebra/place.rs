//! Moving and turning patterns.

use num_bigint::BigInt;

use crate::pattern::Body;
use crate::{Pattern, Point, TooLarge, Transform};

impl Pattern {
    /// A copy, moved. [`translated`](Self::translated) moves without copying.
    pub fn r#move(&self, dx: impl Into<BigInt>, dy: impl Into<BigInt>) -> Self {
        self.clone().translated(&Point::new(dx, dy))
    }

    /// A copy with the top-left corner of its box at (x, y).
    pub fn at(&self, x: impl Into<BigInt>, y: impl Into<BigInt>) -> Self {
        self.clone().with_corner(Point::new(x, y))
    }

    /// Turned clockwise, or `None` unless `degrees` is a multiple of 90. The top-left corner of the
    /// box stays.
    pub fn rotate(&self, degrees: i64) -> Option<Self> {
        let quarters = (degrees % 90 == 0).then(|| (degrees / 90).rem_euclid(4))?;
        Some(self.turned_in_place(Transform::SQUARE[quarters as usize]))
    }

    /// Mirrored left to right, in the same box.
    pub fn flip_x(&self) -> Self {
        self.turned_in_place(Transform::FLIP_X)
    }

    /// Mirrored top to bottom, in the same box.
    pub fn flip_y(&self) -> Self {
        self.turned_in_place(Transform::FLIP_Y)
    }

    /// Rotated or reflected about (0, 0). Only a shear, as the hexagonal lattice has, can fail,
    /// because it needs the cells one by one.
    pub fn transformed(&self, transform: Transform) -> Result<Self, TooLarge> {
        if Transform::SQUARE.contains(&transform) {
            return Ok(self.turned(transform));
        }
        let (origin, cells) = self.flatten()?;
        Ok(Self::from(cells.transformed(transform)).translated(&transform.apply_to(&origin)))
    }

    /// `transform` is a symmetry of the square.
    fn turned(&self, transform: Transform) -> Self {
        let origin = transform.apply_to(&self.origin);
        match &self.body {
            Body::Flat(cells) => Self::from(cells.transformed(transform)).translated(&origin),
            Body::Tree(tree) => {
                let last = (BigInt::from(1) << tree.level()) - 1;
                let (x, y) = transform.apply(1, 1);
                let corner = Point { x: &last * x.min(0), y: last * y.min(0) };
                Self::from(tree.turned(transform)).translated(&origin).translated(&corner)
            }
        }
    }

    fn turned_in_place(&self, transform: Transform) -> Self {
        let Some(bounds) = self.bounds() else { return Self::default() };
        self.turned(transform).with_corner(Point { x: bounds.x, y: bounds.y })
    }

    fn with_corner(self, corner: Point) -> Self {
        let Some(bounds) = self.bounds() else { return self };
        self.translated(&Point { x: corner.x - bounds.x, y: corner.y - bounds.y })
    }
}
