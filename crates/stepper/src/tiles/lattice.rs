//! Where the tiles lie on the plane.

use ca_rule::{Grid, Rule};

use super::geometry::Key;

/// Square tiles, laid from a bounded grid's top-left corner.
#[derive(Clone, Copy)]
pub struct Lattice {
    pub grid: Grid,
    pub side: i64,
    origin: (i64, i64),
}

impl Lattice {
    pub fn new(rule: &Rule, side: i64) -> Self {
        let grid = *rule.grid();
        // A kernel for 2×2 blocks expects them in step with the tile.
        let step = if rule.allows_shift(1, 1) { 1 } else { 2 };
        let start = |span: Option<std::ops::Range<i64>>| {
            // Without an edge to follow, keep clear of the small patterns that start at (0, 0).
            span.map_or(-side / 3, |span| span.start).div_euclid(step) * step
        };
        Self { grid, side, origin: (start(grid.columns()), start(grid.rows())) }
    }

    /// A tile's top-left cell.
    #[inline]
    pub fn corner(&self, (column, row): Key) -> (i64, i64) {
        (self.origin.0 + column * self.side, self.origin.1 + row * self.side)
    }

    /// A cell's tile, and its position there.
    #[inline]
    pub fn locate(&self, x: i64, y: i64) -> (Key, (i64, i64)) {
        let (x, y) = (x - self.origin.0, y - self.origin.1);
        let key = (x.div_euclid(self.side), y.div_euclid(self.side));
        (key, (x - key.0 * self.side, y - key.1 * self.side))
    }

    /// Whether any of the tile is on the grid.
    pub fn has(&self, key: Key) -> bool {
        let (x, y) = self.corner(key);
        let meets = |span: Option<std::ops::Range<i64>>, start: i64| {
            span.is_none_or(|span| start < span.end && start + self.side > span.start)
        };
        meets(self.grid.columns(), x) && meets(self.grid.rows(), y)
    }
}
