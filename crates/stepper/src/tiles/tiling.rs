//! What a family of rules supplies to the tile engine: a tile's geometry, and how to advance one.

use super::geometry::{Geometry, Reach};
use super::narrow::Narrow;
use super::wide::Wide;
use crate::Vector;

/// The families. A tile is its state planes one after another, and all zeros when blank.
#[derive(Clone)]
pub enum Tiling {
    Narrow(Narrow),
    Wide(Wide),
}

impl Tiling {
    #[inline]
    pub fn geometry(&self) -> &Geometry {
        match self {
            Self::Narrow(narrow) => &narrow.geometry,
            Self::Wide(wide) => &wide.geometry,
        }
    }

    /// The tiles that a tile's cells concern.
    pub fn reach(&self, tile: &[Vector]) -> Reach {
        match self {
            Self::Narrow(_) => Narrow::reach(tile),
            Self::Wide(wide) => wide.reach(wide.geometry.bounds(tile)),
        }
    }
}
