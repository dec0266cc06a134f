//! Tiles for range-1 rules.
//!
//! A tile is the middle 56×56 cells of a 64×64 block in [`BlockKernel`]'s layout, and is stored
//! with the margin blank. A visit fills the margin from the neighbours and runs four generations.
//! Error creeps in from the border at one cell a generation, so it uses up just the margin.

use ca_pattern::Rect;
use ca_rule::Topology;
use fearless_simd::{Simd, SimdBase, SimdMask, SimdSplit, u64x4, u64x8};

use super::block::Footprint;
use super::block::{MARGIN, OWN_CELLS, Plane, ROWS, SIDE, reach_of};
use super::geometry::{Geometry, Layout, OWN, Reach, bit_range};
use super::rim::Ghosts;
use super::scratch::Scratch;
use super::small_patterns;
use super::visit::{Target, Visit};
use crate::{BlockKernel, Lanes, Stepper, Vector};

#[derive(Clone)]
pub struct Narrow {
    pub geometry: Geometry,
    kernel: BlockKernel,
    /// `None` where the rule has more than two states, or depends on position.
    small_kernel: Option<BlockKernel>,
    has_dead_outside: bool,
}

impl Narrow {
    pub fn new(stepper: &Stepper) -> Self {
        let rule = stepper.rule();
        let kernel = stepper.block_kernel(Lanes::Bits64, ROWS);
        let small_kernel = (rule.planes() == 1 && rule.spatial_period() == 1)
            .then(|| stepper.block_kernel(Lanes::Bits64, small_patterns::ROWS));
        let topology = rule.grid().topology();
        // Cells copied across a twisted edge would evolve under the rule's mirror image, and a
        // corner of a sphere has no true surroundings, so those are copied afresh each generation.
        let stride = if matches!(topology, Topology::Plane | Topology::Torus) { MARGIN } else { 1 };
        let geometry = Geometry {
            layout: Layout::Block,
            side: SIDE as i64,
            stride: stride as u32,
            margin: stride as i64,
            planes: rule.planes(),
            vectors_per_plane: ROWS,
            cost: rule.planes() as u64 * if kernel.looks_up() { 8 } else { 1 },
            scratch_bytes: 0,
        };
        Self { geometry, kernel, small_kernel, has_dead_outside: topology == Topology::Plane }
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

    /// Starts a visit. One that is then whole says whom its change concerns, and any other leaves
    /// its block for [`Narrow::finish`].
    #[inline(always)]
    pub fn start<S: Simd>(
        &self,
        simd: S,
        visit: Visit,
        (scratch, slot): (&mut Scratch, usize),
        Target { cells: target, footprint }: Target,
    ) -> Option<Reach> {
        let planes = target.len() / ROWS;
        if let (([plane], _), None, Some(kernel)) =
            (target.as_chunks_mut(), visit.ghosts, &self.small_kernel)
            && let Some(reach) =
                small_patterns::visit(kernel, &mut scratch.small_patterns, visit, plane, footprint)
        {
            return Some(reach);
        }
        let block = &mut scratch.blocks.0[slot * target.len()..][..target.len()];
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
            self.kernel.advance_middle(block, visit.generations, visit.odd);
        }
        None
    }

    /// Writes the block in this slot over `target`, and says whom the difference concerns.
    #[inline(always)]
    pub fn finish<S: Simd>(
        simd: S,
        (scratch, slot): (&Scratch, usize),
        Target { cells: target, footprint }: Target,
    ) -> Reach {
        let block = &scratch.blocks.0[slot * target.len()..][..target.len()];
        // By quarters: the second has the tile's top rows in its first lane, and the third has
        // its bottom rows in its last.
        let [mut changes, mut quarters] = [[u64x8::splat(simd, 0); ROWS / MARGIN]; 2];
        for (block, target) in
            block.as_chunks::<ROWS>().0.iter().zip(target.as_chunks_mut::<ROWS>().0)
        {
            // Written out, since the compiler would keep a loop's sums in memory.
            macro_rules! store_pairs {
                ($($row:literal)*) => {$(
                    let next = load(simd, block, $row) & load(simd, &OWN_CELLS, $row);
                    changes[$row / MARGIN] |= next ^ load(simd, target, $row);
                    quarters[$row / MARGIN] |= next;
                    store(target, $row, next);
                )*};
            }
            store_pairs!(0 2 4 6 8 10 12 14);
        }
        *footprint = footprint_of(simd, quarters);
        let all = union(changes[0] | changes[1] | changes[2] | changes[3]);
        reach_of(folded(changes[1])[0], all, folded(changes[2])[3])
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
            self.kernel.advance_middle(block, at_once, odd != (done % 2 == 1));
            for plane in block.as_chunks_mut::<ROWS>().0 {
                for (vector, mask) in plane.iter_mut().zip(&mask) {
                    vector.0 = std::array::from_fn(|lane| vector.0[lane] & mask.0[lane]);
                }
            }
        }
    }
}

/// Two vectors from this one on, which AVX-512 handles as one.
#[inline(always)]
fn load<S: Simd>(simd: S, plane: &Plane, row: usize) -> u64x8<S> {
    u64x8::from_slice(simd, bytemuck::cast_slice(&plane[row..row + 2]))
}

#[inline(always)]
fn store<S: Simd>(plane: &mut Plane, row: usize, pair: u64x8<S>) {
    pair.store_slice(bytemuck::cast_slice_mut(&mut plane[row..row + 2]));
}

#[inline(always)]
fn folded<S: Simd>(pair: u64x8<S>) -> u64x4<S> {
    let (first, second) = pair.split();
    first | second
}

#[inline(always)]
fn union<S: Simd>(pair: u64x8<S>) -> u64 {
    let (low, high) = folded(pair).split();
    let both = low | high;
    both[0] | both[1]
}

/// The block for one plane of a visit: the tile, with its margin filled.
#[inline(always)]
fn gather<S: Simd>(simd: S, tiles: [&Plane; 9], block: &mut Plane) {
    // A stored margin is blank, so the shifted neighbours need no masks.
    macro_rules! joined {
        ($middle:expr, $row:expr) => {
            load(simd, tiles[$middle], $row)
                | load(simd, tiles[$middle - 1], $row) >> SIDE as u32
                | load(simd, tiles[$middle + 1], $row) << SIDE as u32
        };
    }
    const ALL: u64 = u64::MAX;
    let first_lanes = u64x8::load_array_ref(simd, &[ALL, 0, 0, 0, ALL, 0, 0, 0]);
    let last_lanes = u64x8::load_array_ref(simd, &[0, 0, 0, ALL, 0, 0, 0, ALL]);
    for row in [0, 2] {
        let north = joined!(OWN - 3, row + ROWS - 2 * MARGIN).rotate_elements_left::<3>();
        store(block, row, joined!(OWN, row) | north & first_lanes);
        let south = joined!(OWN + 3, row + MARGIN).rotate_elements_right::<3>();
        store(block, row + ROWS - MARGIN, joined!(OWN, row + ROWS - MARGIN) | south & last_lanes);
        store(block, row + MARGIN, joined!(OWN, row + MARGIN));
        store(block, row + 2 * MARGIN, joined!(OWN, row + 2 * MARGIN));
    }
}

/// Lane l of quarter q holds the live columns of group 4l + q.
#[inline(always)]
fn footprint_of<S: Simd>(simd: S, quarters: [u64x8<S>; 4]) -> Footprint {
    let columns = union(quarters[0] | quarters[1] | quarters[2] | quarters[3]);
    // A wider tile holds no small pattern, and its neighbours' margins are seldom worth telling apart.
    if columns != 0 && columns >> columns.trailing_zeros() > 0xFF {
        return Footprint { columns, ..Footprint::ANYWHERE };
    }
    std::hint::cold_path();
    let mut groups = 0;
    for (quarter, cells) in quarters.into_iter().enumerate() {
        let lanes = folded(cells).simd_eq(u64x4::splat(simd, 0)).to_bitmask() as u16 ^ 0b1111;
        let pairs = (lanes | lanes << 6) & 0x0303;
        groups |= ((pairs | pairs << 3) & 0x1111) << quarter;
    }
    Footprint { columns, groups }
}

/// The cells of a block within a box that counts from the tile's corner.
fn block_mask(inside: Rect) -> Plane {
    let columns = bit_range(inside.x + MARGIN as i64, inside.right() + MARGIN as i64);
    let rows = bit_range(inside.y + MARGIN as i64, inside.bottom() + MARGIN as i64);
    std::array::from_fn(|row| {
        Vector(std::array::from_fn(|lane| columns * (rows >> (lane * ROWS + row) & 1)))
    })
}
