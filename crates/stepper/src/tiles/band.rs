//! A short cut for blocks that are empty but for a few rows, as around a lone spaceship.
//!
//! A block's rows come in sixteen groups of four. If two adjacent groups hold all its cells, they
//! and a blank group on each side are folded into a block a quarter the size. Nothing travels
//! past those blank groups within a visit.

use fearless_simd::{Simd, SimdBase, SimdMask, u64x4};

use super::narrow;
use crate::Vector;

/// Vectors in a plane of the folded block, and rows in a group.
pub const ROWS: usize = 4;
const GROUPS: usize = 16;

static LANE_MASKS: [Vector; 4] = [
    Vector([u64::MAX, 0, 0, 0]),
    Vector([0, u64::MAX, 0, 0]),
    Vector([0, 0, u64::MAX, 0]),
    Vector([0, 0, 0, u64::MAX]),
];

/// Four groups, of which the first and the last are blank. Like the block, it wraps around.
#[derive(Clone, Copy)]
pub struct Band {
    first_group: usize,
}

impl Band {
    #[inline(always)]
    pub fn around_cells<S: Simd>(simd: S, block: &[Vector]) -> Option<Self> {
        let zero = u64x4::splat(simd, 0);
        // Lane l of quarter q stands for group 4l + q.
        let mut quarters = [zero; 4];
        for plane in block.as_chunks::<{ narrow::ROWS }>().0 {
            for (row, vector) in plane.iter().enumerate() {
                quarters[row / ROWS] |= vector.load(simd);
            }
        }
        let mut groups = 0;
        for (quarter, cells) in quarters.into_iter().enumerate() {
            let lanes = cells.simd_eq(zero).to_bitmask() ^ 0b1111;
            groups |= spread(lanes) << quarter;
        }
        let lowest = (groups | 1 << GROUPS).trailing_zeros() as usize;
        (groups >> lowest <= 0b11).then_some(Self { first_group: lowest + GROUPS - 1 })
    }

    /// The first vector of the block that holds the band's group, and the lane.
    #[inline(always)]
    fn locate(self, group: usize) -> (usize, usize) {
        let group = (self.first_group + group) % GROUPS;
        (group % 4 * ROWS, group / 4)
    }

    #[inline(always)]
    pub fn fold<S: Simd>(self, simd: S, block: &[Vector], folded: &mut [Vector]) {
        let planes = block.as_chunks::<{ narrow::ROWS }>().0;
        for (plane, folded) in planes.iter().zip(folded.as_chunks_mut::<ROWS>().0) {
            for (row, folded) in folded.iter_mut().enumerate() {
                let mut cells = u64x4::splat(simd, 0);
                for group in [1, 2] {
                    let (first, lane) = self.locate(group);
                    cells |= u64x4::splat(simd, plane[first + row].0[lane])
                        & LANE_MASKS[group].load(simd);
                }
                folded.store(cells);
            }
        }
    }

    #[inline(always)]
    pub fn unfold<S: Simd>(self, simd: S, folded: &[Vector], block: &mut [Vector]) {
        let planes = block.as_chunks_mut::<{ narrow::ROWS }>().0;
        for (plane, folded) in planes.iter_mut().zip(folded.as_chunks::<ROWS>().0) {
            for group in 0..4 {
                let (first, lane) = self.locate(group);
                for (row, folded) in folded.iter().enumerate() {
                    plane[first + row]
                        .store(u64x4::splat(simd, folded.0[group]) & LANE_MASKS[lane].load(simd));
                }
            }
        }
    }
}

/// Moves bit i of four to bit 4i.
#[inline(always)]
fn spread(bits: u64) -> u64 {
    let pairs = (bits | bits << 6) & 0x0303;
    (pairs | pairs << 3) & 0x1111
}
