//! A range-1 tile as it is stored: the middle 56×56 cells of a kernel's 64×64 block.

use crate::Vector;

pub const MARGIN: usize = 4;
pub const SIDE: usize = 64 - 2 * MARGIN;
/// Vectors in a plane.
pub const ROWS: usize = 16;

pub const INNER: u64 = ((1 << SIDE) - 1) << MARGIN;
const WEST_EDGE: u64 = ((1 << MARGIN) - 1) << MARGIN;
const EAST_EDGE: u64 = ((1 << MARGIN) - 1) << SIDE;

pub type Plane = [Vector; ROWS];

/// The cells of a block that are the tile's own.
pub static OWN_CELLS: Plane = {
    let mut mask = [Vector([INNER; 4]); ROWS];
    let mut row = 0;
    while row < MARGIN {
        mask[row].0[0] = 0;
        mask[ROWS - 1 - row].0[3] = 0;
        row += 1;
    }
    mask
};

/// Columns, and groups of four rows, of a range-1 tile's block outside which the tile is blank.
#[derive(Clone, Copy, Default)]
pub struct Footprint {
    pub columns: u64,
    pub groups: u16,
}

impl Footprint {
    pub const ANYWHERE: Self = Self { columns: u64::MAX, groups: u16::MAX };
}

/// A cell's word and bit, and how many cells of its row the word holds from there on.
#[inline]
pub fn locate(x: i64, y: i64) -> (usize, u32, i64) {
    let row = y as usize + MARGIN;
    (row % ROWS * 4 + row / ROWS, x as u32 + MARGIN as u32, SIDE as i64 - x)
}

/// The 3×3 tiles concerned, from the columns with something in the tile's top rows, in any row, and in its bottom rows.
#[inline(always)]
pub fn reach_of(top: u64, all: u64, bottom: u64) -> u16 {
    let across = |columns: u64| {
        u16::from(columns & WEST_EDGE != 0)
            | u16::from(columns != 0) << 1
            | u16::from(columns & EAST_EDGE != 0) << 2
    };
    across(top) | across(all) << 3 | across(bottom) << 6
}
