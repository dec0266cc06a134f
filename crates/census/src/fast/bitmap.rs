//! A few hundred cells square of the plane, cut into vertical strips.
//!
//! A strip is 56 columns wide. Each of its rows is one word for each bit of the state, with the
//! cells in bits 4 to 59, which leaves room for four columns of each neighbour. A strip is stored as
//! eight lines, and line i holds rows i, i + 8, i + 16 and so on. Four rows make a quad, and one bit
//! for each quad of a strip makes a `QuadSet`.

use ca_pattern::{Cells, CellsBuilder, Rect};
use ca_stepper::{SimdLevel, Stepper};
use fearless_simd::{Level, Simd, SimdBase, dispatch, u16x32, u64x8};

/// The columns that a word borrows from each neighbour, and the rows of a quad.
pub const HALO: usize = 4;
pub const STRIP_WIDTH: usize = 64 - 2 * HALO;
pub const STRIPS: usize = 16;
pub const QUADS: usize = QuadSet::BITS as usize;
/// The bits of a word that are the strip's own.
pub const OWN: u64 = ((1 << STRIP_WIDTH) - 1) << HALO;
/// The words of a line. The spare ones let a window pass the last row, and keep the lines out of
/// each other's cache sets.
pub const LINE: usize = QUADS / 2 + 8;
pub const STRIP_WORDS: usize = 8 * LINE;

/// Where cells may be. The border lets any of their surroundings be read.
pub const ROOM: Rect = {
    let (width, height) = (((STRIPS - 1) * STRIP_WIDTH) as i64, (QUADS * HALO) as i64);
    Rect { x: 96, y: 20, width: width - 192, height: height - 40 }
};
/// The middle of a strip. Both numbers are even.
pub const CENTRE: (i64, i64) = (ROOM.x + ROOM.width / 2, ROOM.y + ROOM.height / 2);

pub type QuadSet = u128;

/// One bit of the state of every cell.
#[derive(Clone)]
#[repr(C, align(64))]
pub struct Plane(pub [u64; STRIPS * STRIP_WORDS]);

pub struct Bitmap {
    pub planes: Vec<Plane>,
    /// Every quad that holds a cell, and perhaps others: a [`QuadSet`] for each strip, low byte first.
    used: [[u8; 16]; STRIPS],
    pub level: Level,
}

/// Where a strip's row is in a plane.
#[inline(always)]
pub const fn place(strip: usize, y: usize) -> usize {
    strip * STRIP_WORDS + y % 8 * LINE + y / 8
}

#[inline]
pub fn fits(area: Rect) -> bool {
    ROOM.union(area) == ROOM
}

/// The members of the set, ascending.
#[inline(always)]
pub fn members(mut set: QuadSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(member)
    })
}

/// The box around the set bits of a strip's word, over the rows from `top` to before `bottom`.
#[inline]
pub fn box_of(strip: usize, columns: u64, top: usize, bottom: usize) -> Rect {
    let (left, right) = (columns.trailing_zeros(), 64 - columns.leading_zeros());
    Rect {
        x: (strip * STRIP_WIDTH + left as usize - HALO) as i64,
        y: top as i64,
        width: i64::from(right - left),
        height: (bottom - top) as i64,
    }
}

/// A bit for each lane that is not zero.
#[inline(always)]
pub fn nonzero_lanes<S: Simd>(words: u64x8<S>) -> u8 {
    let simd = words.simd;
    simd.to_bitmask_mask64x8(simd.simd_ne_u64x8(words, u64x8::splat(simd, 0))) as u8
}

/// 64 rows of a strip, which are one vector in each of its lines. They are numbered strip by strip.
type Band = usize;
const BANDS: usize = QUADS * HALO / 64;

impl Plane {
    #[inline(always)]
    fn line<S: Simd>(&self, simd: S, band: Band, line: usize) -> u64x8<S> {
        let start = place(band / BANDS % STRIPS, band % BANDS * 64 + line);
        u64x8::from_slice(simd, &self.0[start..][..8])
    }

    #[inline(always)]
    fn set_line<S: Simd>(&mut self, band: Band, line: usize, words: u64x8<S>) {
        let start = place(band / BANDS % STRIPS, band % BANDS * 64 + line);
        words.store_slice(&mut self.0[start..][..8]);
    }

    /// The leftmost cell in the first row of the quad that has any.
    #[inline]
    pub fn first_cell(&self, strip: usize, quad: usize) -> Option<[i64; 2]> {
        let words = &self.0[place(strip, quad * HALO)..][..=(HALO - 1) * LINE];
        let rows = (0..HALO).fold(0, |rows, row| rows | u32::from(words[row * LINE] != 0) << row);
        let row = (rows != 0).then(|| rows.trailing_zeros() as usize)?;
        let x = strip * STRIP_WIDTH + words[row * LINE].trailing_zeros() as usize - HALO;
        Some([x as i64, (quad * HALO + row) as i64])
    }

    /// The [`square`](super::square) of cells from (x, y) on.
    #[inline]
    pub fn square(&self, x: i64, y: i64) -> u64 {
        let (strip, offset) = (x as usize / STRIP_WIDTH, x as usize % STRIP_WIDTH);
        let words = &self.0[strip * STRIP_WORDS..][..2 * STRIP_WORDS];
        let mut square = 0;
        for row in 0..8 {
            let at = place(0, (y as usize + row) % (QUADS * HALO));
            let both = words[at] >> HALO | words[at + STRIP_WORDS] << (STRIP_WIDTH - HALO);
            square |= (both >> offset & 0xFF) << (8 * row);
        }
        square
    }

    /// Empties the cells of such a square, which has none on its border.
    #[inline]
    pub fn erase_square(&mut self, x: i64, y: i64, square: u64) {
        let (strip, offset) = (x as usize / STRIP_WIDTH, x as usize % STRIP_WIDTH);
        let words = &mut self.0[strip * STRIP_WORDS..][..2 * STRIP_WORDS];
        for row in 1..7 {
            let at = place(0, (y as usize + row) % (QUADS * HALO));
            let bits = (square >> (8 * row) & 0xFF) << offset;
            words[at] &= !(bits << HALO);
            words[at + STRIP_WORDS] &= !(bits >> STRIP_WIDTH << HALO);
        }
    }

    /// Cell (x + i, y) as bit i, for 32 cells.
    #[inline(always)]
    pub fn row(&self, x: i64, y: i64) -> u32 {
        let (strip, offset) = (x as usize / STRIP_WIDTH, x as usize % STRIP_WIDTH);
        let at = place(strip, y as usize);
        let (next, own) = (self.0[at + STRIP_WORDS] >> HALO, self.0[at] >> HALO);
        (own >> offset | next << (STRIP_WIDTH - offset)) as u32
    }
}

/// The two words that 32 cells from (x, y) on may lie in: each one's strip, and their bits there.
#[inline(always)]
fn split(x: i64, bits: u32) -> [(usize, u64); 2] {
    let (strip, offset, bits) = (x as usize / STRIP_WIDTH, x as usize % STRIP_WIDTH, bits as u64);
    [(strip, bits << offset << HALO & OWN), (strip + 1, bits >> (STRIP_WIDTH - offset) << HALO)]
}

impl Bitmap {
    pub fn empty(planes: usize, stepper: &Stepper) -> Self {
        let is_portable = stepper.options().simd == Some(SimdLevel::Portable);
        let level = if is_portable { Level::baseline() } else { Level::new() };
        Self { planes: vec![Plane([0; _]); planes], used: Default::default(), level }
    }

    #[inline(always)]
    pub fn used(&self, strip: usize) -> QuadSet {
        QuadSet::from_le_bytes(self.used[strip])
    }

    #[inline(always)]
    pub fn mark_used(&mut self, strip: usize, quads: QuadSet) {
        self.used[strip] = (self.used(strip) | quads).to_le_bytes();
    }

    /// A bit for each band that has a used quad.
    #[inline(always)]
    fn bands<S: Simd>(&self, simd: S) -> u128 {
        let (mut bands, zero) = (0, u16x32::splat(simd, 0));
        for (index, bytes) in self.used.as_flattened().chunks_exact(64).enumerate() {
            let quads = u16x32::load_array_ref(simd, &bytemuck::pod_read_unaligned(bytes));
            let used = simd.to_bitmask_mask16x32(simd.simd_ne_u16x32(quads, zero));
            bands |= u128::from(used) << (32 * index);
        }
        bands
    }

    pub fn clear(&mut self) {
        dispatch!(self.level, simd => {
            for band in members(self.bands(simd)) {
                for plane in &mut self.planes {
                    for line in 0..8 {
                        plane.set_line(band, line, u64x8::splat(simd, 0));
                    }
                }
            }
            self.used = Default::default();
        })
    }

    /// Adds the other's cells. If this bitmap has one plane, it gets those of every state.
    pub fn unite(&mut self, other: &Self) {
        let last = self.planes.len() - 1;
        dispatch!(self.level, simd => {
            for band in members(other.bands(simd)) {
                for (index, theirs) in other.planes.iter().enumerate() {
                    let ours = &mut self.planes[index.min(last)];
                    for line in 0..8 {
                        let both = ours.line(simd, band, line) | theirs.line(simd, band, line);
                        ours.set_line(band, line, both);
                    }
                }
            }
            for strip in 0..STRIPS {
                self.mark_used(strip, other.used(strip));
            }
        })
    }

    /// The other must have as many planes.
    pub fn copy_from(&mut self, other: &Self) {
        dispatch!(self.level, simd => {
            for band in members(self.bands(simd) | other.bands(simd)) {
                for (ours, theirs) in self.planes.iter_mut().zip(&other.planes) {
                    for line in 0..8 {
                        ours.set_line(band, line, theirs.line(simd, band, line));
                    }
                }
            }
            self.used = other.used;
        })
    }

    pub fn same_as(&self, other: &Self) -> bool {
        dispatch!(self.level, simd => {
            let mut differences = u64x8::splat(simd, 0);
            for band in members(self.bands(simd) | other.bands(simd)) {
                for (ours, theirs) in self.planes.iter().zip(&other.planes) {
                    for line in 0..8 {
                        differences |= ours.line(simd, band, line) ^ theirs.line(simd, band, line);
                    }
                }
            }
            nonzero_lanes(differences) == 0
        })
    }

    /// Bit i tells whether cell (x + i, y) is in any state but 0, for 32 cells.
    #[inline(always)]
    pub fn row(&self, x: i64, y: i64) -> u32 {
        match &self.planes[..] {
            [only] => only.row(x, y),
            planes => planes.iter().fold(0, |row, plane| row | plane.row(x, y)),
        }
    }

    /// Some cell within the box.
    pub fn any_cell(&self, area: Rect) -> Option<(i64, i64)> {
        let starts = (area.x..area.right()).step_by(32);
        starts.flat_map(|x| (area.y..area.bottom()).map(move |y| (x, y))).find_map(|(x, y)| {
            let row = self.row(x, y) & u32::MAX >> (x + 32 - area.right()).max(0);
            (row != 0).then(|| (x + i64::from(row.trailing_zeros()), y))
        })
    }

    /// Empties cell (x + i, y) for each bit i.
    #[inline(always)]
    pub fn erase(&mut self, x: i64, y: i64, bits: u32) {
        for plane in &mut self.planes {
            for (strip, bits) in split(x, bits) {
                plane.0[place(strip, y as usize)] &= !bits;
            }
        }
    }

    /// Adds these cells, moved, to empty space.
    pub fn add(&mut self, cells: &Cells, dx: i64, dy: i64) {
        for word in cells.words() {
            let (x, y) = (word.x() + dx, (word.y() + dy) as usize);
            for (x, bits) in [(x, word.bits() as u32), (x + 32, (word.bits() >> 32) as u32)] {
                for (strip, bits) in (bits != 0).then(|| split(x, bits)).into_iter().flatten() {
                    self.planes[word.plane()].0[place(strip, y)] |= bits;
                    self.used[strip][y / HALO / 8] |= u8::from(bits != 0) << (y / HALO % 8);
                }
            }
        }
    }

    /// The smallest box around the cells. Afterwards `used` holds no empty quad.
    pub fn trim(&mut self) -> Option<Rect> {
        dispatch!(self.level, simd => self.trim_with(simd))
    }

    #[inline(always)]
    fn trim_with<S: Simd>(&mut self, simd: S) -> Option<Rect> {
        let (mut columns, mut strips, mut quads) = ([0; STRIPS], 0_u32, 0);
        for band in members(self.bands(simd)) {
            let (strip, mut any) = (band / BANDS % STRIPS, [u64x8::splat(simd, 0); 2]);
            for plane in &self.planes {
                for line in 0..8 {
                    any[line / HALO] |= plane.line(simd, band, line);
                }
            }
            let (upper, lower) = simd.interleave_u64x8(any[0], any[1]);
            let occupied = [nonzero_lanes(upper), nonzero_lanes(lower)];
            self.used[strip].as_chunks_mut().0[band % BANDS] = occupied;
            quads |= QuadSet::from(u16::from_le_bytes(occupied)) << (band % BANDS * 16);
            strips |= u32::from(occupied != [0, 0]) << strip;
            columns[strip] |= (upper | lower).as_slice().iter().fold(0, |all, word| all | word);
        }
        let (left, right) = (strips.trailing_zeros() as usize, strips.checked_ilog2()? as usize);
        let ends = [quads.trailing_zeros(), quads.ilog2()].map(|quad| quad as usize * HALO);
        let mut rows = [0_u8; 2];
        for strip in left..=right {
            for plane in &self.planes {
                for row in 0..2 * HALO {
                    let word = plane.0[place(strip, ends[row / HALO] + row % HALO)];
                    rows[row / HALO] |= u8::from(word != 0) << (row % HALO);
                }
            }
        }
        let top = ends[0] + rows[0].trailing_zeros() as usize;
        let bottom = ends[1] + rows[1].ilog2() as usize + 1;
        let [left, right] = [left, right].map(|strip| box_of(strip, columns[strip], top, bottom));
        Some(left.union(right))
    }

    pub fn cells(&self) -> Cells {
        let mut builder = CellsBuilder::default();
        let strips: Vec<_> = (0..STRIPS).filter(|&strip| self.used(strip) != 0).collect();
        let quads = members(strips.iter().fold(0, |all, &strip| all | self.used(strip)));
        for y in quads.flat_map(|quad| quad * HALO..(quad + 1) * HALO) {
            for &strip in &strips {
                for (index, plane) in self.planes.iter().enumerate() {
                    let bits = plane.0[place(strip, y)] >> HALO;
                    builder.add_bits((strip * STRIP_WIDTH) as i64, y as i64, index, bits);
                }
            }
        }
        builder.finish()
    }
}
