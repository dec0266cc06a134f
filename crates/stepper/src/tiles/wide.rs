//! Tiles for Larger than Life and HROT.
//!
//! A tile is rows of whole words, and grows with the range so that its margin stays a bounded
//! share of the work. A visit gathers the live cells of the tile and its margin into a window,
//! builds the [`Outline`]'s running sums over that, and advances one generation.

use std::ops::RangeInclusive;
use std::sync::Arc;

use ca_pattern::Rect;
use ca_rule::{Ranged, Rule};
use fearless_simd::{Simd, SimdBase, SimdMask, u32x8};

use super::outline::{Outline, Tap};
use super::tiling::{Geometry, OFFSETS, OWN, Reach, Scratch, Visit, bit_range, span_bounds};
use crate::Vector;
use crate::kernel::logic::{self, Direct, MAX_PLANES};

/// Blank columns on each side of a table of sums, for the lines that enter it from outside.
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

#[derive(Clone)]
pub struct Wide {
    pub geometry: Geometry,
    ranged: Arc<Ranged>,
    outline: Arc<Outline>,
    states: u16,
    side: usize,
    range: usize,
}

impl Wide {
    pub fn new(rule: &Rule, ranged: &Ranged) -> Self {
        let range = ranged.range() as usize;
        let side = (4 * range).next_multiple_of(64).min(1024);
        let outline = Outline::new(ranged);
        let geometry = Geometry {
            side: side as i64,
            stride: 1,
            margin: range as i64,
            planes: rule.planes(),
            vectors_per_plane: side * side / 256,
            cost: (side * side * (6 + outline.taps.len()) / 3000) as u64,
            scratch_bytes: 0,
        };
        let (ranged, outline) = (Arc::new(ranged.clone()), Arc::new(outline));
        let mut wide = Self { geometry, ranged, outline, states: rule.states(), side, range };
        wide.geometry.scratch_bytes =
            wide.outline.slopes.len() * wide.table_len() * size_of::<u32>();
        wide
    }

    #[inline]
    pub fn locate(&self, x: i64, y: i64) -> (usize, u32, i64) {
        ((y as usize * self.side + x as usize) / 64, x as u32 % 64, 64 - x % 64)
    }

    pub fn reach(&self, cells: Option<Rect>) -> Reach {
        let Some(cells) = cells else { return 0 };
        let Geometry { side, margin, .. } = self.geometry;
        let touches = |start: i64, end: i64, offset: i64| {
            start - margin < (offset + 1) * side && end + margin > offset * side
        };
        let concerned = OFFSETS.map(|(dx, dy)| {
            touches(cells.x, cells.right(), dx) && touches(cells.y, cells.bottom(), dy)
        });
        concerned.iter().rev().fold(0, |reach, &concerned| reach << 1 | Reach::from(concerned))
    }

    /// Words in each of the window's side margins.
    fn margin_words(&self) -> usize {
        self.range.div_ceil(64)
    }

    /// Words in a row of the window.
    fn window_words(&self) -> usize {
        self.side / 64 + 2 * self.margin_words()
    }

    fn window_rows(&self) -> usize {
        self.side + 2 * self.range
    }

    /// The columns on each side of the tile that the tables cover, in whole bytes. One more byte
    /// on the right holds the prefix sum past the last neighbour.
    fn summed_margin(&self) -> usize {
        self.range.next_multiple_of(8)
    }

    fn table_width(&self) -> usize {
        self.side + 2 * self.summed_margin() + 8 + 2 * PADDING
    }

    /// A table has a blank row above the window's first.
    fn table_len(&self) -> usize {
        self.table_width() * (self.window_rows() + 1)
    }

    /// Writes the tile's next state over `target`, and says whom the difference concerns.
    #[inline(always)]
    pub fn visit<S: Simd>(
        &self,
        simd: S,
        visit: &Visit,
        scratch: &mut Scratch,
        target: &mut [Vector],
    ) -> Reach {
        let any_alive = self.gather(visit, &mut scratch.vectors);
        scratch.sums.resize(self.outline.slopes.len() * self.table_len(), 0);
        if any_alive {
            self.sum(simd, bytemuck::cast_slice(&scratch.vectors), &mut scratch.sums);
        }
        let own: &[u64] = bytemuck::cast_slice(visit.around[OWN]);
        let target: &mut [u64] = bytemuck::cast_slice_mut(target);
        let (planes, plane_words) = (self.geometry.planes, self.side * self.side / 64);
        let inside = visit.ghosts.as_ref().map(|ghosts| ghosts.inside());
        let mut changed: Option<Rect> = None;
        for y in 0..self.side {
            for x in (0..self.side).step_by(64) {
                let word = (y * self.side + x) / 64;
                let mut state = [0; MAX_PLANES];
                (0..planes).for_each(|plane| state[plane] = own[plane * plane_words + word]);
                let alive = logic::alive(&mut Direct, &state[..planes]);
                let mut holds =
                    if any_alive { self.condition(simd, &scratch.sums, x, y, alive) } else { 0 };
                let (x, y) = (x as i64, y as i64);
                if let Some(inside) = inside {
                    holds &= if y < inside.bottom() { bit_range(0, inside.right() - x) } else { 0 };
                }
                logic::next_state(&mut Direct, self.states, &mut state[..planes], alive, holds);
                let mut difference = 0;
                for (plane, &next) in state[..planes].iter().enumerate() {
                    difference |=
                        next ^ std::mem::replace(&mut target[plane * plane_words + word], next);
                }
                if let Some(span) = span_bounds(x, y, difference) {
                    changed = Some(changed.map_or(span, |changed| changed.union(span)));
                }
            }
        }
        self.reach(changed)
    }

    /// Leaves the window's live cells at the start of `scratch`, and says whether there are any.
    fn gather(&self, visit: &Visit, scratch: &mut Vec<Vector>) -> bool {
        let (width, tile_width) = (self.window_words(), self.side / 64);
        let length = width * self.window_rows();
        scratch.clear();
        scratch.resize((2 * length).div_ceil(4), Vector::ZERO);
        let (alive, dying) = bytemuck::cast_slice_mut::<_, u64>(scratch).split_at_mut(length);
        let margin = self.margin_words();
        for plane in 0..self.geometry.planes {
            let window = if plane == 0 { &mut *alive } else { &mut *dying };
            let tiles = visit.around.map(|tile| {
                &bytemuck::cast_slice::<_, u64>(tile)[plane * self.side * tile_width..]
            });
            let bands = [self.side - self.range..self.side, 0..self.side, 0..self.range];
            let mut rows = window.chunks_exact_mut(width);
            for (band, tiles) in bands.into_iter().zip(tiles.as_chunks::<3>().0) {
                for (y, row) in band.zip(&mut rows) {
                    let [west, middle, east] =
                        tiles.map(|tile| &tile[y * tile_width..][..tile_width]);
                    let mut column = 0;
                    for part in [&west[tile_width - margin..], middle, &east[..margin]] {
                        row[column..].iter_mut().zip(part).for_each(|(word, cells)| *word |= cells);
                        column += part.len();
                    }
                }
            }
            if let Some(ghosts) = &visit.ghosts {
                ghosts.for_each_run(plane, |x, y, bits| {
                    let column = (x + 64 * margin as i64) as usize;
                    let word = (y + self.range as i64) as usize * width + column / 64;
                    let spread = u128::from(bits) << (column % 64);
                    window[word] |= spread as u64;
                    if spread >> 64 != 0 {
                        window[word + 1] |= (spread >> 64) as u64;
                    }
                });
            }
        }
        alive.iter_mut().zip(dying).for_each(|(alive, dying)| *alive &= !*dying);
        alive.iter().any(|&word| word != 0)
    }

    #[inline(always)]
    fn sum<S: Simd>(&self, simd: S, window: &[u64], sums: &mut [u32]) {
        let width = self.table_width();
        let first_byte = 8 * self.margin_words() - self.summed_margin() / 8;
        for (table, &slope) in sums.chunks_exact_mut(self.table_len()).zip(&self.outline.slopes) {
            for (y, cells) in
                window.chunks_exact(self.window_words()).take(self.window_rows()).enumerate()
            {
                let (above, row) = table[y * width..][..2 * width].split_at_mut(width);
                let above = above[PADDING.wrapping_add_signed(-slope)..].as_chunks::<8>().0;
                let row = row[PADDING..width - PADDING].as_chunks_mut::<8>().0;
                let mut before = 0;
                for ((sums, above), byte) in row.iter_mut().zip(above).zip(first_byte..) {
                    let byte = cells.get(byte / 8).map_or(0, |word| (word >> (byte % 8 * 8)) as u8);
                    let prefix =
                        u32x8::load_array_ref(simd, &PREFIX_COUNTS[usize::from(byte)]) + before;
                    (prefix + u32x8::load_array_ref(simd, above)).store_array(sums);
                    before += byte.count_ones();
                }
            }
        }
    }

    /// For 64 cells from (x, y), whether their birth or survival condition holds.
    #[inline(always)]
    fn condition<S: Simd>(&self, simd: S, sums: &[u32], x: usize, y: usize, alive: u64) -> u64 {
        let (width, table_len) = (self.table_width(), self.table_len());
        let cell = (y + self.range + 1) * width + PADDING + self.summed_margin() + x;
        let at = |tap: Tap| {
            sums[(tap.table * table_len + cell)
                .wrapping_add_signed(tap.dy * width as isize + tap.dx)..][..64]
                .as_chunks::<8>()
                .0
        };
        let mut counts = [u32x8::splat(simd, 0); 8];
        for &[plus, minus] in &self.outline.taps {
            for ((count, plus), minus) in counts.iter_mut().zip(at(plus)).zip(at(minus)) {
                *count += u32x8::load_array_ref(simd, plus) - u32x8::load_array_ref(simd, minus);
            }
        }
        // A live cell's count includes itself.
        let survives =
            if alive == 0 { 0 } else { within(simd, &counts, self.ranged.survival(), 1) };
        alive & survives | !alive & within(simd, &counts, self.ranged.birth(), 0)
    }
}

#[inline(always)]
fn within<S: Simd>(
    simd: S,
    counts: &[u32x8<S>; 8],
    intervals: &[RangeInclusive<u32>],
    offset: u32,
) -> u64 {
    let mut bits = 0;
    for interval in intervals {
        let length = u32x8::splat(simd, interval.end() - interval.start());
        for (byte, &counts) in counts.iter().enumerate() {
            bits |=
                (counts - (interval.start() + offset)).simd_le(length).to_bitmask() << (8 * byte);
        }
    }
    bits
}
