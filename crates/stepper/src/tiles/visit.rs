//! What a tile's step reads and writes.

use super::block::Footprint;
use super::escape::Escape;
use super::rim::Ghosts;
use crate::Vector;

/// One tile's step.
#[derive(Clone, Copy)]
pub struct Visit<'a> {
    /// The present state of every tile.
    pub present: &'a [Vector],
    pub footprints: &'a [Footprint],
    /// The numbers of the 3×3 tiles around it, in reading order.
    pub links: &'a [u32; 9],
    /// Given when the tile is near the edge of a bounded grid.
    pub ghosts: Option<&'a Ghosts<'a>>,
    pub generations: u32,
    pub odd: bool,
    pub escape: &'a Escape<'a>,
}

/// A tile's state of a step ago, for its next state to replace.
pub struct Target<'a> {
    pub cells: &'a mut [Vector],
    pub footprint: &'a mut Footprint,
}
