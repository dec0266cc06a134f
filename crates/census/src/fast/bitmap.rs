//! A few hundred cells square of the plane, cut into vertical strips.
//!
//! A strip is 56 columns wide. Each of its rows is one word, with the cells in bits 4 to 59, which
//! leaves room for four columns of each neighbour. Four rows make a quad, and one bit for each
//! quad of a strip makes a `QuadSet`.

use ca_pattern::{Cells, CellsBuilder, Rect};

/// The columns that a word borrows from each neighbour, and the rows of a quad.
pub const HALO: usize = 4;
pub const STRIP_WIDTH: usize = 64 - 2 * HALO;
pub const STRIPS: usize = 15;
pub const QUADS: usize = QuadSet::BITS as usize;
/// The bits of a word that are the strip's own.
pub const OWN: u64 = ((1 << STRIP_WIDTH) - 1) << HALO;

/// Where cells may be. The border lets any of their surroundings be read.
pub const ROOM: Rect = {
    let (width, height) = ((STRIPS * STRIP_WIDTH) as i64, (QUADS * HALO) as i64);
    Rect { x: 96, y: 20, width: width - 192, height: height - 40 }
};
/// The middle of the middle strip.
pub const CENTRE: (i64, i64) = (ROOM.x + ROOM.width / 2, ROOM.y + ROOM.height / 2);

pub type Quad = [u64; HALO];
pub type QuadSet = u128;

/// The spare quads keep the same rows of different strips out of each other's cache sets.
pub const STRIP_LENGTH: usize = QUADS + 14;

#[repr(C, align(64))]
pub struct Bitmap {
    pub strips: [[Quad; STRIP_LENGTH]; STRIPS],
    /// Every quad that holds a cell, and perhaps others.
    pub used: [QuadSet; STRIPS],
}

#[inline]
pub fn fits(area: Rect) -> bool {
    ROOM.union(area) == ROOM
}

/// The members of the set, ascending.
pub fn members(set: QuadSet) -> impl Iterator<Item = usize> {
    let (mut low, mut high) = (set as u64, (set >> 64) as u64);
    std::iter::from_fn(move || {
        let (half, base) = if low != 0 { (&mut low, 0) } else { (&mut high, 64) };
        let member = (*half != 0).then(|| base + half.trailing_zeros() as usize)?;
        *half &= *half - 1;
        Some(member)
    })
}

/// The box around the set bits of a strip's word, over the rows from `top` to before `bottom`.
pub fn box_of(strip: usize, columns: u64, top: usize, bottom: usize) -> Rect {
    let (left, right) = (columns.trailing_zeros(), 64 - columns.leading_zeros());
    Rect {
        x: (strip * STRIP_WIDTH + left as usize - HALO) as i64,
        y: top as i64,
        width: i64::from(right - left),
        height: (bottom - top) as i64,
    }
}

impl Bitmap {
    pub fn empty() -> Box<Self> {
        Box::new(Self { strips: [[[0; HALO]; _]; STRIPS], used: [0; STRIPS] })
    }

    pub fn clear(&mut self) {
        for (strip, used) in self.strips.iter_mut().zip(&mut self.used) {
            members(std::mem::take(used)).for_each(|quad| strip[quad] = [0; HALO]);
        }
    }

    /// Adds the other's cells.
    pub fn unite(&mut self, other: &Self) {
        for strip in 0..STRIPS {
            for quad in members(other.used[strip]) {
                let (ours, theirs) = (&mut self.strips[strip][quad], other.strips[strip][quad]);
                *ours = std::array::from_fn(|row| ours[row] | theirs[row]);
            }
            self.used[strip] |= other.used[strip];
        }
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.clear();
        self.unite(other);
    }

    pub fn same_as(&self, other: &Self) -> bool {
        (0..STRIPS).all(|strip| {
            let mut quads = members(self.used[strip] | other.used[strip]);
            quads.all(|quad| self.strips[strip][quad] == other.strips[strip][quad])
        })
    }

    /// Cell (x + i, y) as bit i, for 32 cells.
    #[inline]
    pub fn row(&self, x: i64, y: i64) -> u32 {
        let (strip, offset) = (x as usize / STRIP_WIDTH, x as usize % STRIP_WIDTH);
        let word = |strip: usize| self.strips[strip].as_flattened()[y as usize] >> HALO;
        (word(strip) >> offset | word(strip + 1) << (STRIP_WIDTH - offset)) as u32
    }

    /// Some live cell within the box.
    pub fn any_cell(&self, area: Rect) -> Option<(i64, i64)> {
        let starts = (area.x..area.right()).step_by(32);
        starts.flat_map(|x| (area.y..area.bottom()).map(move |y| (x, y))).find_map(|(x, y)| {
            let row = self.row(x, y) & u32::MAX >> (x + 32 - area.right()).max(0);
            (row != 0).then(|| (x + i64::from(row.trailing_zeros()), y))
        })
    }

    /// Flips cell (x + i, y) for each bit i.
    #[inline]
    pub fn flip(&mut self, x: i64, y: i64, bits: u32) {
        let (strip, offset) = (x as usize / STRIP_WIDTH, x as usize % STRIP_WIDTH);
        let bits = u64::from(bits);
        for (strip, bits) in [(strip, bits << offset), (strip + 1, bits >> (STRIP_WIDTH - offset))]
        {
            self.strips[strip].as_flattened_mut()[y as usize] ^= bits << HALO & OWN;
            self.used[strip] |= QuadSet::from(bits != 0) << (y as usize / HALO);
        }
    }

    /// Flips these cells, moved.
    pub fn flip_cells(&mut self, cells: &Cells, dx: i64, dy: i64) {
        for word in cells.words() {
            let (x, y) = (word.x() + dx, word.y() + dy);
            for (x, bits) in [(x, word.bits() as u32), (x + 32, (word.bits() >> 32) as u32)] {
                if bits != 0 {
                    self.flip(x, y, bits);
                }
            }
        }
    }

    /// The smallest box around the cells. Afterwards `used` holds no empty quad.
    pub fn trim(&mut self) -> Option<Rect> {
        let mut bounds: Option<Rect> = None;
        for (index, (strip, used)) in self.strips.iter().zip(&mut self.used).enumerate() {
            if *used == 0 {
                continue;
            }
            let (mut columns, mut halves) = (0, [*used as u64, (*used >> 64) as u64]);
            for (half, quads) in halves.iter_mut().zip(strip.as_chunks::<64>().0) {
                let mut left = *half;
                while left != 0 {
                    let quad = left.trailing_zeros();
                    let any = quads[quad as usize].iter().fold(0, |any, row| any | row);
                    (columns, left) = (columns | any, left & (left - 1));
                    *half ^= u64::from(any == 0) << quad;
                }
            }
            *used = QuadSet::from(halves[1]) << 64 | QuadSet::from(halves[0]);
            if columns == 0 {
                continue;
            }
            let (first, last) = (used.trailing_zeros() as usize, used.ilog2() as usize);
            let top = first * HALO + strip[first].iter().take_while(|&&row| row == 0).count();
            let blank = strip[last].iter().rev().take_while(|&&row| row == 0).count();
            let area = box_of(index, columns, top, (last + 1) * HALO - blank);
            bounds = Some(bounds.map_or(area, |bounds| bounds.union(area)));
        }
        bounds
    }

    pub fn cells(&self) -> Cells {
        let mut builder = CellsBuilder::default();
        let quads = members(self.used.iter().fold(0, |all, used| all | used));
        for y in quads.flat_map(|quad| quad * HALO..(quad + 1) * HALO) {
            for (index, strip) in self.strips.iter().enumerate() {
                let bits = strip.as_flattened()[y] >> HALO;
                builder.add_bits((index * STRIP_WIDTH) as i64, y as i64, 0, bits);
            }
        }
        builder.finish()
    }
}
