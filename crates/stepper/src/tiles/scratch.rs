//! A worker's memory for visits, kept between them.

use super::block::ROWS;
use super::small_patterns::SmallPatternCache;
use crate::Vector;
use crate::kernel::logic::MAX_PLANES;

#[derive(Default)]
pub struct Scratch {
    pub blocks: Box<Blocks>,
    pub small_patterns: SmallPatternCache,
    pub window: Vec<u64>,
    pub sums: Vec<u32>,
}
/// The visits that are started before any is finished. Waiting for each result in turn would leave
/// the processor idle, as what follows depends on it.
pub const SLOTS: usize = 4;

/// Range-1 tiles with their margins, on whole cache lines.
#[repr(align(64))]
pub struct Blocks(pub [Vector; SLOTS * MAX_PLANES * ROWS]);

impl Default for Blocks {
    fn default() -> Self {
        Self([Vector::ZERO; _])
    }
}
