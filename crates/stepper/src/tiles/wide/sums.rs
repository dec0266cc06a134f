//! The running sums that an [`Outline`] asks for, over a [`Window`].

use std::ops::Range;

use fearless_simd::{Simd, SimdBase, u32x8};

use super::outline::{Line, Outline, Tap};
use super::window::Window;

/// Blank columns on each side of a table, for the lines that enter it from outside.
const PADDING: usize = 8;

/// For each byte of cells, how many are alive before each of them.
static PREFIX_COUNTS: [[u32; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut entry = 0;
    while entry < 256 * 8 {
        table[entry / 8][entry % 8] = ((entry / 8) & ((1 << (entry % 8)) - 1)).count_ones();
        entry += 1;
    }
    table
};

/// The layout of the tables: one after another, each with a row above the window's first.
///
/// Only differences along a line are used, so that row may hold anything, and sums may wrap.
pub struct Sums {
    slopes: Vec<isize>,
    window: Window,
    /// The first byte of a window's row that is summed.
    first_byte: usize,
    width: usize,
    table_len: usize,
    /// For each kind of cell, where each line's taps are for the tile's top-left cell.
    kinds: Vec<Vec<([usize; 2], u32)>>,
}

impl Sums {
    pub fn new(outline: &Outline, window: Window) -> Self {
        let margin = window.range.next_multiple_of(8);
        // One more byte holds the prefix sum past the last neighbour.
        let width = window.side + 2 * margin + 8 + 2 * PADDING;
        let table_len = width * (window.rows() + 1);
        let corner = (window.range + 1) * width + PADDING + margin;
        let place = |tap: Tap| {
            (tap.table * table_len + corner).wrapping_add_signed(tap.dy * width as isize + tap.dx)
        };
        let lines =
            |lines: &Vec<Line>| lines.iter().map(|line| (line.0.map(place), line.1)).collect();
        let kinds = outline.kinds.iter().map(lines).collect();
        let first_byte = 8 * window.margin_words() - margin / 8;
        Self { slopes: outline.slopes.clone(), window, first_byte, width, table_len, kinds }
    }

    pub fn len(&self) -> usize {
        self.slopes.len() * self.table_len
    }

    /// Computes the sums for these rows of the window.
    #[inline(always)]
    pub fn fill<S: Simd>(&self, simd: S, cells: &[u64], rows: Range<usize>, sums: &mut [u32]) {
        let (width, bytes) = (self.width, bytemuck::cast_slice::<_, u8>(cells));
        for (table, &slope) in sums.chunks_exact_mut(self.table_len).zip(&self.slopes) {
            for y in rows.clone() {
                let (above, row) = table[y * width..][..2 * width].split_at_mut(width);
                let above = above[PADDING.wrapping_add_signed(-slope)..].as_chunks::<8>().0;
                let row = row[PADDING..width - PADDING].as_chunks_mut::<8>().0;
                let bytes = &bytes[8 * y * self.window.row_words() + self.first_byte..];
                let mut before = 0;
                for ((sums, above), &byte) in row.iter_mut().zip(above).zip(bytes) {
                    let prefix = u32x8::load_array_ref(simd, &PREFIX_COUNTS[usize::from(byte)]);
                    (prefix + before + u32x8::load_array_ref(simd, above)).store_array(sums);
                    before += byte.count_ones();
                }
            }
        }
    }

    /// The sums for 64 cells from (x, y), as if all were of this kind.
    #[inline(always)]
    pub fn counts<S: Simd>(
        &self,
        simd: S,
        sums: &[u32],
        kind: usize,
        (x, y): (usize, usize),
    ) -> [u32x8<S>; 8] {
        let sums = &sums[y * self.width + x..];
        let mut counts = [u32x8::splat(simd, 0); 8];
        for &([plus, minus], weight) in &self.kinds[kind] {
            let (plus, minus) = (&sums[plus..][..64], &sums[minus..][..64]);
            for (index, count) in counts.iter_mut().enumerate() {
                let part = 8 * index..8 * index + 8;
                let line = u32x8::from_slice(simd, &plus[part.clone()])
                    - u32x8::from_slice(simd, &minus[part]);
                *count += if weight == 1 { line } else { line * weight };
            }
        }
        counts
    }
}
