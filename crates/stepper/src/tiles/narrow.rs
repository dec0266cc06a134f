//! Tiles for range-1 rules.
//!
//! A tile is the middle 56×56 cells of a 64×64 block in [`BlockKernel`]'s layout, and is stored
//! with the margin blank. A visit fills the margin from the neighbours and runs four generations.
//! Error creeps in from the border at one cell a generation, so it uses up just the margin.

use ca_pattern::Rect;
use ca_rule::Topology;
use fearless_simd::{Simd, SimdBase, SimdMask, u64x4};

use super::rim::Ghosts;
use super::speck;
use super::tiling::{Footprint, Geometry, OWN, Reach, Scratch, Target, Visit, bit_range};
use crate::{BlockKernel, Lanes, Stepper, Vector};

pub const MARGIN: usize = 4;
pub const SIDE: usize = 64 - 2 * MARGIN;
/// Vectors in a plane.
pub const ROWS: usize = 16;

pub const INNER: u64 = ((1 << SIDE) - 1) << MARGIN;
const WEST_EDGE: u64 = ((1 << MARGIN) - 1) << MARGIN;
const EAST_EDGE: u64 = ((1 << MARGIN) - 1) << SIDE;

pub type Plane = [Vector; ROWS];

/// The cells of a block that are the tile's own.
static OWN_CELLS: Plane = {
    let mut mask = [Vector([INNER; 4]); ROWS];
    let mut row = 0;
    while row < MARGIN {
        mask[row].0[0] = 0;
        mask[ROWS - 1 - row].0[3] = 0;
        row += 1;
    }
    mask
};

#[derive(Clone)]
pub struct Narrow {
    pub geometry: Geometry,
    kernel: BlockKernel,
    speck_kernel: BlockKernel,
    has_dead_outside: bool,
}

impl Narrow {
    pub fn new(stepper: &Stepper) -> Self {
        let rule = stepper.rule();
        let [kernel, speck_kernel] =
            [ROWS, speck::ROWS].map(|rows| stepper.block_kernel(Lanes::Bits64, rows));
        let topology = rule.grid().topology();
        // Cells copied across a twisted edge would evolve under the rule's mirror image, and a
        // corner of a sphere has no true surroundings, so those are copied afresh each generation.
        let stride = if matches!(topology, Topology::Plane | Topology::Torus) { MARGIN } else { 1 };
        let geometry = Geometry {
            side: SIDE as i64,
            stride: stride as u32,
            margin: stride as i64,
            planes: rule.planes(),
            vectors_per_plane: ROWS,
            cost: rule.planes() as u64,
            scratch_bytes: 0,
        };
        Self { geometry, kernel, speck_kernel, has_dead_outside: topology == Topology::Plane }
    }

    #[inline]
    pub fn locate(x: i64, y: i64) -> (usize, u32, i64) {
        let row = y as usize + MARGIN;
        (row % ROWS * 4 + row / ROWS, x as u32 + MARGIN as u32, SIDE as i64 - x)
    }

    pub fn reach(tile: &[Vector]) -> Reach {
        let (mut all, mut top, mut bottom) = (0, 0, 0);
        for plane in tile.as_chunks::<ROWS>().0 {
            all |= plane.iter().flat_map(|vector| vector.0).fold(0, |all, word| all | word);
            top |= plane[MARGIN..2 * MARGIN].iter().fold(0, |top, vector| top | vector.0[0]);
            bottom |= plane[ROWS - 2 * MARGIN..ROWS - MARGIN]
                .iter()
                .fold(0, |bottom, vector| bottom | vector.0[3]);
        }
        reach_of(top, all, bottom)
    }

    /// Writes the tile's next state over `target`, and says whom the difference concerns.
    #[inline(always)]
    pub fn visit<S: Simd>(
        &self,
        simd: S,
        visit: Visit,
        scratch: &mut Scratch,
        Target { cells: target, footprint }: Target,
    ) -> Reach {
        let planes = target.len() / ROWS;
        if let (([plane], _), None) = (target.as_chunks_mut(), visit.ghosts)
            && let Some(reach) =
                speck::visit(&self.speck_kernel, &mut scratch.futures, visit, plane, footprint)
        {
            return reach;
        }
        scratch.vectors.resize(target.len(), Vector::ZERO);
        let block = &mut scratch.vectors[..target.len()];
        let present = visit.present.as_chunks().0;
        for (plane, block) in block.as_chunks_mut().0.iter_mut().enumerate() {
            let mut tiles = [&present[0]; 9];
            for (tile, &link) in tiles.iter_mut().zip(visit.links) {
                *tile = &present[link as usize * planes + plane];
            }
            gather(simd, tiles, block);
        }
        if let Some(ghosts) = visit.ghosts {
            self.advance_at_rim(ghosts, visit.generations, visit.odd, block);
        } else {
            self.kernel.advance(block, visit.generations, visit.odd);
        }
        let zero = u64x4::splat(simd, 0);
        // By quarters: the second has the tile's top rows in its first lane, and the third has
        // its bottom rows in its last.
        let (mut changes, mut quarters) = ([zero; ROWS / MARGIN], [zero; ROWS / MARGIN]);
        for (block, target) in
            block.as_chunks::<ROWS>().0.iter().zip(target.as_chunks_mut::<ROWS>().0)
        {
            // Written out, since the compiler would keep a loop's sums in memory.
            macro_rules! store_quarters {
                ($($quarter:literal)*) => {$(
                    for row in $quarter * MARGIN..($quarter + 1) * MARGIN {
                        let next = block[row].load(simd) & OWN_CELLS[row].load(simd);
                        changes[$quarter] |= next ^ target[row].load(simd);
                        quarters[$quarter] |= next;
                        target[row].store(next);
                    }
                )*};
            }
            store_quarters!(0 1 2 3);
        }
        *footprint = footprint_of(simd, quarters);
        let [a, b, c, d] = (changes[0] | changes[1] | changes[2] | changes[3]).to_array();
        reach_of(changes[1][0], a | b | c | d, changes[2][3])
    }

    #[inline(never)]
    fn advance_at_rim(&self, ghosts: &Ghosts, generations: u32, odd: bool, block: &mut [Vector]) {
        for (plane, block) in block.as_chunks_mut::<ROWS>().0.iter_mut().enumerate() {
            ghosts.for_each_run(plane, |x, y, bits| {
                let row = (y + MARGIN as i64) as usize;
                block[row % ROWS].0[row / ROWS] |= bits << (x + MARGIN as i64);
            });
        }
        let mask = block_mask(ghosts.inside());
        let at_once = if self.has_dead_outside { 1 } else { generations };
        for done in (0..generations).step_by(at_once as usize) {
            self.kernel.advance(block, at_once, odd != (done % 2 == 1));
            for plane in block.as_chunks_mut::<ROWS>().0 {
                for (vector, mask) in plane.iter_mut().zip(&mask) {
                    vector.0 = std::array::from_fn(|lane| vector.0[lane] & mask.0[lane]);
                }
            }
        }
    }
}

/// The block for one plane of a visit: the tile, with its margin filled.
#[inline(always)]
fn gather<S: Simd>(simd: S, tiles: [&Plane; 9], block: &mut Plane) {
    // A stored margin is blank, so the shifted neighbours need no masks.
    macro_rules! joined {
        ($middle:expr, $row:expr) => {
            tiles[$middle][$row].load(simd)
                | tiles[$middle - 1][$row].load(simd) >> SIDE as u32
                | tiles[$middle + 1][$row].load(simd) << SIDE as u32
        };
    }
    let first_lane = Vector([u64::MAX, 0, 0, 0]).load(simd);
    let last_lane = Vector([0, 0, 0, u64::MAX]).load(simd);
    for row in 0..MARGIN {
        let north = joined!(OWN - 3, row + ROWS - 2 * MARGIN).rotate_elements_right::<1>();
        block[row].store(joined!(OWN, row) | north & first_lane);
        let south = joined!(OWN + 3, row + MARGIN).rotate_elements_left::<1>();
        block[row + ROWS - MARGIN].store(joined!(OWN, row + ROWS - MARGIN) | south & last_lane);
    }
    for row in MARGIN..ROWS - MARGIN {
        block[row].store(joined!(OWN, row));
    }
}

/// Lane l of quarter q holds the live columns of group 4l + q.
#[inline(always)]
fn footprint_of<S: Simd>(simd: S, quarters: [u64x4<S>; 4]) -> Footprint {
    let [a, b, c, d] = (quarters[0] | quarters[1] | quarters[2] | quarters[3]).to_array();
    let columns = a | b | c | d;
    // A wider tile is no speck, and its neighbours' margins are seldom worth telling apart.
    if columns != 0 && columns >> columns.trailing_zeros() > 0xFF {
        return Footprint { columns, ..Footprint::ANYWHERE };
    }
    let mut groups = 0;
    for (quarter, cells) in quarters.into_iter().enumerate() {
        let lanes = cells.simd_eq(u64x4::splat(simd, 0)).to_bitmask() as u16 ^ 0b1111;
        let pairs = (lanes | lanes << 6) & 0x0303;
        groups |= ((pairs | pairs << 3) & 0x1111) << quarter;
    }
    Footprint { columns, groups }
}

/// From the columns with something in the tile's top rows, in any row, and in its bottom rows.
#[inline(always)]
pub fn reach_of(top: u64, all: u64, bottom: u64) -> Reach {
    let across = |columns: u64| {
        Reach::from(columns & WEST_EDGE != 0)
            | Reach::from(columns != 0) << 1
            | Reach::from(columns & EAST_EDGE != 0) << 2
    };
    across(top) | across(all) << 3 | across(bottom) << 6
}

/// The cells of a block within a box that counts from the tile's corner.
fn block_mask(inside: Rect) -> Plane {
    let columns = bit_range(inside.x + MARGIN as i64, inside.right() + MARGIN as i64);
    let rows = bit_range(inside.y + MARGIN as i64, inside.bottom() + MARGIN as i64);
    std::array::from_fn(|row| {
        Vector(std::array::from_fn(|lane| columns * (rows >> (lane * ROWS + row) & 1)))
    })
}
