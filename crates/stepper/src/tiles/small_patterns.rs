//! A short cut for blocks that hold nothing but one pattern within 8×8 cells, such as a lone spaceship.
//!
//! Each tile has a [`Footprint`], so a small pattern is recognised without reading the block. Its future
//! is then looked up in a small table, which a kernel a quarter the size fills as needed.
//!
//! A block's rows come in sixteen groups of four. A small pattern lies in two groups, and within a visit
//! it reaches at most the groups on either side.

use super::block::Footprint;
use super::block::{INNER, MARGIN, Plane, SIDE, reach_of};
use super::geometry::{OWN, Reach};
use super::visit::Visit;
use crate::{BlockKernel, Vector};

/// Vectors in the kernel's block, and rows in a group.
pub const ROWS: usize = 4;
const GROUPS: usize = 16;
const SLOT_BITS: u32 = 8;

/// The futures of the small patterns seen lately.
#[derive(Default)]
pub struct SmallPatternCache(Vec<Future>);

#[derive(Clone, Copy, Default)]
struct Future {
    /// A byte for each row, the number of generations, and the parity that they start from.
    key: (u64, u32, bool),
    /// The small pattern's square with a margin around it, by group.
    rows: [[u16; ROWS]; 4],
}

impl SmallPatternCache {
    #[inline(always)]
    fn of(&mut self, kernel: &BlockKernel, key: (u64, u32, bool)) -> &[[u16; ROWS]; 4] {
        self.0.resize(1 << SLOT_BITS, Future::default());
        let future =
            &mut self.0[(key.0.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - SLOT_BITS)) as usize];
        if future.key != key {
            *future = Future::new(kernel, key);
        }
        &future.rows
    }
}

impl Future {
    #[inline(never)]
    fn new(kernel: &BlockKernel, key @ (cells, generations, odd): (u64, u32, bool)) -> Self {
        let row = |row: usize| (cells >> (8 * row) & 0xFF) << MARGIN;
        let mut block: [Vector; ROWS] =
            std::array::from_fn(|index| Vector([0, row(index), row(ROWS + index), 0]));
        kernel.advance(&mut block, generations, odd);
        Self { key, rows: std::array::from_fn(|group| block.map(|vector| vector.0[group] as u16)) }
    }
}

/// Does a two-state tile's visit, if its block holds no more than a small pattern.
#[inline(always)]
pub fn visit(
    kernel: &BlockKernel,
    futures: &mut SmallPatternCache,
    visit: Visit,
    target: &mut Plane,
    footprint: &mut Footprint,
) -> Option<Reach> {
    let fits = |bits: u64, length: u32| bits == 0 || bits >> bits.trailing_zeros() < 1 << length;
    if !fits(visit.footprints[visit.links[OWN] as usize].columns, 8) {
        return None;
    }
    let Footprint { columns, groups } = block_footprint(visit);
    if groups == 0 {
        return (footprint.groups == 0).then_some(0);
    }
    let (left, first) =
        (columns.trailing_zeros(), (groups.trailing_zeros() as usize).min(GROUPS - 2));
    // The old state must lie within the groups that are written.
    let written = (0b1111_u32 << first >> 1) as u16;
    if !fits(columns, 8) || !fits(groups.into(), 2) || footprint.groups & !written != 0 {
        return None;
    }
    let cells = read_group(visit, first, left) | read_group(visit, first + 1, left) << 32;
    let future = futures.of(kernel, (cells, visit.generations, visit.odd));

    *footprint = Footprint::default();
    let (mut top, mut all, mut bottom) = (0, 0, 0);
    for (offset, rows) in future.iter().enumerate() {
        let group = (first + offset + GROUPS - 1) % GROUPS;
        // What falls outside the tile, around either end, is masked off.
        let mask = if group == 0 || group == GROUPS - 1 { 0 } else { INNER };
        let (mut present, mut changed) = (0, 0);
        for (vector, &row) in target[group % 4 * ROWS..][..ROWS].iter_mut().zip(rows) {
            let next = u64::from(row).rotate_left(left.wrapping_sub(MARGIN as u32)) & mask;
            changed |= next ^ std::mem::replace(&mut vector.0[group / 4], next);
            present |= next;
        }
        footprint.columns |= present;
        footprint.groups |= u16::from(present != 0) << group;
        all |= changed;
        top |= if group == 1 { changed } else { 0 };
        bottom |= if group == GROUPS - 2 { changed } else { 0 };
    }
    Some(reach_of(top, all, bottom))
}

/// Covers the tile and its margin.
#[inline(always)]
fn block_footprint(visit: Visit) -> Footprint {
    let mut block = Footprint::default();
    for (place, &link) in visit.links.iter().enumerate() {
        let Footprint { columns, groups } = visit.footprints[link as usize];
        let columns = [columns >> SIDE, columns, columns << SIDE][place % 3];
        let groups = [groups >> (SIDE / ROWS), groups, groups << (SIDE / ROWS)][place / 3];
        block.columns |= if groups == 0 { 0 } else { columns };
        block.groups |= if columns == 0 { 0 } else { groups };
    }
    block
}

/// One group of the block from column `left`, a byte to a row.
#[inline(always)]
fn read_group(visit: Visit, group: usize, left: u32) -> u64 {
    let (middle, group) = match group {
        0 => (OWN - 3, GROUPS - 2),
        1..15 => (OWN, group),
        _ => (OWN + 3, 1),
    };
    let present: &[Plane] = visit.present.as_chunks().0;
    let tile = |place: usize| &present[visit.links[place] as usize][group % 4 * ROWS..][..ROWS];
    let (west, own, east) = (tile(middle - 1), tile(middle), tile(middle + 1));
    let (lane, mut cells) = (group / 4, 0);
    for row in 0..ROWS {
        let joined = own[row].0[lane] | west[row].0[lane] >> SIDE | east[row].0[lane] << SIDE;
        cells |= joined >> left << (8 * row);
    }
    cells
}
