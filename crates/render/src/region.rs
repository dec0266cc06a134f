//! The part of the plane that a picture must show.
//!
//! A hexagonal rule is stored on a sheared square grid. Pictures undo the shear, by moving each
//! row half a cell to the left of the one above. So a cell's *place* across a picture, in half
//! cells, is 2x - y on a hexagonal lattice and 2x on a square one.

use ca_pattern::{Bounds, Point};
use ca_rule::{CellShape, Rule};
use ca_stepper::{Universe, Viewport};
use num_bigint::{BigInt, BigUint};

/// The shape of the cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lattice {
    Square,
    Hexagonal,
}

impl Lattice {
    pub fn of(rule: &Rule) -> Self {
        match rule.cell_shape() {
            CellShape::Hexagon => Self::Hexagonal,
            _ => Self::Square,
        }
    }

    /// The half cells by which each row lies left of the one above.
    pub fn shear(self) -> u32 {
        u32::from(self == Self::Hexagonal)
    }

    pub fn place(self, x: &BigInt, y: &BigInt) -> BigInt {
        x * 2 - y * self.shear()
    }

    /// The cell in this row that lies at the place, or half a cell to its left.
    pub fn cell(self, place: &BigInt, y: BigInt) -> Point {
        Point { x: (place + &y * self.shear()) >> 1, y }
    }
}

/// An upright box in a picture: its first and last places and rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Region {
    lattice: Lattice,
    left: BigInt,
    right: BigInt,
    top: BigInt,
    bottom: BigInt,
}

impl Region {
    /// The region around every cell of the box.
    pub fn of_box(bounds: &Bounds, lattice: Lattice) -> Self {
        let last = |first: &BigInt, length: &BigUint| first + BigInt::from(length.clone()) - 1;
        let (last_x, bottom) = (last(&bounds.x, &bounds.width), last(&bounds.y, &bounds.height));
        let (left, right) = (lattice.place(&bounds.x, &bottom), lattice.place(&last_x, &bounds.y));
        Self { lattice, left, right, top: bounds.y.clone(), bottom }
    }

    /// The region around the cells that are not dead.
    pub fn of_live(universe: &Universe, lattice: Lattice) -> Option<Self> {
        let bounds = universe.bounds()?;
        let mut region = Self::of_box(&bounds, lattice);
        if lattice == Lattice::Hexagonal {
            region.trim_corners(universe, &bounds);
        }
        Some(region)
    }

    /// A sheared box has two sharp corners, which are mostly empty.
    fn trim_corners(&mut self, universe: &Universe, bounds: &Bounds) {
        let viewport = Viewport::fitting(bounds, 256, 256);
        let frame = universe.draw(&viewport);
        let width = frame.width as usize;
        let live = frame.pixels.iter().enumerate().filter(|(_, pixel)| **pixel != 0);
        let places = live.map(|(index, _)| 2 * (index % width) as i64 - (index / width) as i64);
        let (Some(least), Some(most)) = (places.clone().min(), places.max()) else { return };
        // A shrunk pixel spans three places, and an engine may move it by as many again.
        let slack = if viewport.shrink > 0 { 6 } else { 0 };
        let corner = self.lattice.place(&bounds.x, &bounds.y);
        let place = |pixels: i64| &corner + (BigInt::from(pixels) << viewport.shrink);
        self.left = place(least - slack).max(self.left.clone());
        self.right = place(most + slack).min(self.right.clone());
    }

    pub fn lattice(&self) -> Lattice {
        self.lattice
    }

    /// The whole cells in a view.
    pub fn of_view(viewport: &Viewport, lattice: Lattice) -> Self {
        let Viewport { corner, width, height, shrink } = viewport;
        let (left, top) = (lattice.place(&corner.x, &corner.y), corner.y.clone());
        let right = &left + (BigInt::from(*width) << (shrink + 1)) - 2;
        let bottom = &top + (BigInt::from(*height) << *shrink) - 1;
        Self { lattice, left, right, top, bottom }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            lattice: self.lattice,
            left: self.left.min(other.left),
            right: self.right.max(other.right),
            top: self.top.min(other.top),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// The region as seen from a camera that has moved this far.
    pub fn relative_to(self, camera: &Point) -> Self {
        let across = self.lattice.place(&camera.x, &camera.y);
        Self {
            lattice: self.lattice,
            left: self.left - &across,
            right: self.right - &across,
            top: self.top - &camera.y,
            bottom: self.bottom - &camera.y,
        }
    }

    /// The closest view of the region in at most this many columns and rows.
    pub fn fitted(&self, max_columns: u32, max_rows: u32) -> Viewport {
        let Point { x, y } = self.lattice.cell(&self.left, self.top.clone());
        let width = ((&self.right - self.lattice.place(&x, &y)) >> 1_u32) + 1_u32;
        let height = &self.bottom - &self.top + 1_u32;
        let bounds = Bounds { x, y, width: width.into_parts().1, height: height.into_parts().1 };
        Viewport::fitting(&bounds, max_columns, max_rows)
    }
}
