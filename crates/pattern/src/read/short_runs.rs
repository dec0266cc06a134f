//! Decodes RLE that has only dead and live runs shorter than ten, without a branch.
//!
//! A random soup defeats the branch predictor. But what a byte draws depends only on it and the byte
//! before, so vectors do 32 bytes at once, and each 32-bit lane then joins its four.

use fearless_simd::{Bytes, Select, Simd, SimdBase, SimdMask, u8x32, u32x8};

/// The bytes decoded at once.
pub(super) const BLOCK: usize = 32;
/// The bytes that are drawn at once. They have at most 37 cells.
pub(super) const CHUNK: usize = 8;

pub(super) struct ShortRuns {
    cells: [u32; BLOCK / 4],
    lengths: [u32; BLOCK / 4],
    /// A bit for each byte that is anything else.
    others: u32,
}

impl ShortRuns {
    /// Decodes a block, but for its first `skipped` bytes. `before` precedes it.
    #[inline(always)]
    pub fn decode<S: Simd>(simd: S, block: &[u8; BLOCK], skipped: usize, before: u8) -> Self {
        let whole = u8x32::load_array_ref(simd, block);
        let previous = u8x32::splat(simd, before).slide::<{ BLOCK - 1 }>(whole);
        let is_skipped = u8x32::from_fn(simd, |index| index as u8).simd_lt(skipped as u8);
        let zero = u8x32::splat(simd, 0);
        let bytes = is_skipped.select(zero, whole);
        let (is_counted, is_digit) = ((previous - b'1').simd_lt(9), (bytes - b'1').simd_lt(9));
        let is_live = bytes.simd_eq(b'o') | bytes.simd_eq(b'A');
        let is_cell = is_live | bytes.simd_eq(b'b') | bytes.simd_eq(b'.');
        let is_line_end = bytes.simd_eq(b'\n') | bytes.simd_eq(b'\r');
        let is_usual = is_cell | (is_digit | is_line_end) & !is_counted | is_skipped;
        let counts = is_counted.select(previous - b'0', u8x32::splat(simd, 1));
        // The product sums the lengths up to each byte.
        let ends = is_cell.select(counts, zero).bitcast::<u32x8<S>>() * 0x0101_0101;
        let starts = ends - is_live.select(counts, zero).bitcast::<u32x8<S>>();
        let (one, mut cells) = (u32x8::splat(simd, 1), u32x8::splat(simd, 0));
        for shift in [0, 8, 16, 24] {
            cells += (one << (ends >> shift & 31)) - (one << (starts >> shift & 31));
        }
        let (cells, lengths) = (cells.to_array(), (ends >> 24).to_array());
        Self { cells, lengths, others: !is_usual.to_bitmask() as u32 }
    }

    /// The cells of a chunk and their number, unless it has anything else.
    #[inline(always)]
    pub fn chunk(&self, index: usize) -> Option<(u64, u32)> {
        ((self.others >> (CHUNK * index)) as u8 == 0).then(|| self.joined(index))
    }

    /// The same for every chunk.
    #[inline(always)]
    pub fn chunks(&self) -> Option<[(u64, u32); BLOCK / CHUNK]> {
        (self.others == 0).then(|| [self.joined(0), self.joined(1), self.joined(2), self.joined(3)])
    }

    #[inline(always)]
    fn joined(&self, chunk: usize) -> (u64, u32) {
        let (first, second) = (2 * chunk, 2 * chunk + 1);
        let later = u64::from(self.cells[second]) << self.lengths[first];
        (u64::from(self.cells[first]) | later, self.lengths[first] + self.lengths[second])
    }
}
