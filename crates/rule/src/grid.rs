//! The surface that a rule runs on: the plane, or one of Golly's bounded grids.

use std::fmt;
use std::ops::Range;

/// How a grid's edges are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Topology {
    /// Not joined: every cell outside is dead.
    Plane,
    /// Opposite edges are joined, perhaps with a shift. With one side unlimited it is a tube.
    Torus,
    /// Opposite edges are joined, one pair with a twist.
    KleinBottle,
    /// Opposite edges are joined, both pairs with a twist.
    CrossSurface,
    /// The top edge is joined to the left one, and the bottom edge to the right one.
    Sphere,
}

/// One dimension of a grid, and how the two edges of that length are joined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Side {
    /// Zero is unlimited.
    pub length: i64,
    pub twisted: bool,
    pub shift: i64,
}

impl Side {
    fn span(self) -> Option<Range<i64>> {
        (self.length > 0).then(|| self.start()..self.start() + self.length)
    }

    fn start(self) -> i64 {
        -(self.length / 2)
    }

    /// How many whole lengths an offset from the grid's corner lies outside it.
    fn laps(self, offset: i64) -> i64 {
        if self.length == 0 { 0 } else { offset.div_euclid(self.length) }
    }

    /// Where an offset along this side ends up after crossing its edges `laps` times.
    fn carry(self, offset: i64, laps: i64) -> i64 {
        match self.twisted {
            true if laps % 2 != 0 => self.length - 1 - self.shift - offset,
            true => offset,
            false => offset + laps * self.shift,
        }
    }

    fn wrap(self, offset: i64) -> i64 {
        offset - self.laps(offset) * self.length
    }
}

/// The unbounded plane or a bounded grid, whose top-left cell is (-⌊width/2⌋, -⌊height/2⌋).
///
/// It displays as a rule's suffix, colon included; the unbounded plane displays as nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    pub(crate) topology: Topology,
    pub(crate) width: Side,
    pub(crate) height: Side,
}

impl Grid {
    /// The longest side of a bounded grid, as in Golly.
    pub const MAX_SIDE: u32 = 2_000_000_000;

    /// The unbounded plane.
    pub const UNBOUNDED: Self = {
        let unlimited = Side { length: 0, twisted: false, shift: 0 };
        Self { topology: Topology::Plane, width: unlimited, height: unlimited }
    };

    /// How the edges are joined.
    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// Whether there is an edge in either direction.
    pub fn is_bounded(&self) -> bool {
        *self != Self::UNBOUNDED
    }

    /// Whether there are edges in both directions.
    pub fn is_finite(&self) -> bool {
        self.width.length > 0 && self.height.length > 0
    }

    /// The x coordinates of the cells, unless they are unlimited.
    pub fn columns(&self) -> Option<Range<i64>> {
        self.width.span()
    }

    /// The y coordinates of the cells, unless they are unlimited.
    pub fn rows(&self) -> Option<Range<i64>> {
        self.height.span()
    }

    /// Whether the position is a cell of the grid.
    #[inline]
    pub fn contains(&self, x: i64, y: i64) -> bool {
        self.columns().is_none_or(|columns| columns.contains(&x))
            && self.rows().is_none_or(|rows| rows.contains(&y))
    }

    /// The cell that a neighbour at this position reads, or `None` where it is always dead.
    ///
    /// On a cross-surface or a sphere this is meaningful only one cell beyond the edge.
    pub fn resolve(&self, x: i64, y: i64) -> Option<(i64, i64)> {
        if self.contains(x, y) {
            return Some((x, y));
        }
        let (width, height) = (self.width, self.height);
        let (x, y) = (x - width.start(), y - height.start());
        let (laps_x, laps_y) = (width.laps(x), height.laps(y));
        let nearest = || (x.clamp(0, width.length - 1), y.clamp(0, height.length - 1));
        let (x, y) = match self.topology {
            Topology::Plane => return None,
            Topology::CrossSurface | Topology::Sphere if laps_x != 0 && laps_y != 0 => nearest(),
            Topology::Sphere => (nearest().1, nearest().0),
            _ => (width.wrap(width.carry(x, laps_y)), height.wrap(height.carry(y, laps_x))),
        };
        Some((x + width.start(), y + height.start()))
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.length, if self.twisted { "*" } else { "" })?;
        if self.shift == 0 { Ok(()) } else { write!(f, "{:+}", self.shift) }
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { width, height, .. } = self;
        match self.topology {
            _ if !self.is_bounded() => Ok(()),
            Topology::Plane => write!(f, ":P{width},{height}"),
            Topology::Torus => write!(f, ":T{width},{height}"),
            Topology::KleinBottle => write!(f, ":K{width},{height}"),
            Topology::CrossSurface => write!(f, ":C{},{}", width.length, height.length),
            Topology::Sphere => write!(f, ":S{width}"),
        }
    }
}
