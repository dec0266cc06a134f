//! Moves cells into and out of a slab, and measures them there.
//!
//! A word of [`Cells`] runs along a row, and a slab's words run down columns. So words are first laid
//! out as they are, with row `b * rows + i` in vector i of column b of each 64, and then transposed.

use ca_pattern::{Cells, CellsBuilder, Rect};
use fearless_simd::{Level, dispatch};

use super::layout::{Layout, PASS};

/// Up to 64 cells of every row, which are transposed together.
struct Span {
    x: i64,
    width: i64,
    /// The word that holds them in the top row, before transposing.
    place: usize,
}

impl Layout {
    /// From left to right.
    fn spans(&self) -> Vec<Span> {
        let mut spans = Vec::new();
        for strip in 0..self.lanes * self.bands {
            let start = strip % self.bands * self.band_words() + strip / self.bands;
            spans.extend((0..self.columns).step_by(64).map(|column| Span {
                x: self.area.x + (strip * self.columns + column) as i64,
                width: (self.columns - column).min(64) as i64,
                place: start + (PASS + column) * self.column_words(),
            }));
        }
        spans
    }

    fn row_place(&self, y: i64) -> usize {
        let row = (y - self.area.y) as usize;
        row / self.rows * self.column_words() + row % self.rows * self.lanes
    }

    /// Writes cells that lie within the area into blank words.
    pub(super) fn fill(&self, words: &mut [u64], cells: &Cells, level: Level) {
        let (spans, plane_words) = (self.spans(), self.rows * self.lanes);
        for row in cells.words().chunk_by(|a, b| a.y() == b.y()) {
            let (words, mut first) = (&mut words[self.row_place(row[0].y())..], 0);
            for word in row {
                assert!(word.plane() < self.planes, "a cell has a state that the rule lacks");
                while spans[first].x + spans[first].width <= word.x() {
                    first += 1;
                }
                for span in spans[first..].iter().take_while(|span| span.x < word.x() + 64) {
                    let (bits, offset) = (word.bits(), word.x() - span.x);
                    let bits = if offset < 0 { bits >> -offset } else { bits << offset };
                    words[span.place + word.plane() * plane_words] |= bits & low_bits(span.width);
                }
            }
        }
        self.transpose(words, level);
    }

    pub(super) fn read(&self, words: &[u64], level: Level) -> Cells {
        let (spans, plane_words) = (self.spans(), self.rows * self.lanes);
        let mut words = words.to_vec();
        self.transpose(&mut words, level);
        let mut builder = CellsBuilder::with_capacity(words.iter().filter(|&&it| it != 0).count());
        for y in self.area.y..self.area.bottom() {
            let words = &words[self.row_place(y)..];
            for span in &spans {
                for plane in 0..self.planes {
                    let bits = words[span.place + plane * plane_words] & low_bits(span.width);
                    if bits != 0 {
                        builder.add_bits(span.x, y, plane, bits);
                    }
                }
            }
        }
        builder.finish()
    }

    /// In each 64 columns, exchanges bit b of column c with bit c of column b.
    fn transpose(&self, words: &mut [u64], level: Level) {
        let (length, start) = (self.column_words(), self.own_words().start);
        let bands = words.chunks_mut(self.band_words());
        let groups = bands.flat_map(|band| {
            band[start..].chunks_exact_mut(64 * length).take(self.columns.div_ceil(64))
        });
        dispatch!(level, _ => {
            for group in groups {
                for distance in [32, 16, 8, 4, 2, 1] {
                    let low_halves = u64::MAX / (1 << distance | 1);
                    for pair in group.chunks_mut(2 * distance * length) {
                        let (first, second) = pair.split_at_mut(distance * length);
                        for (a, b) in first.iter_mut().zip(second) {
                            let difference = (*a >> distance ^ *b) & low_halves;
                            (*a, *b) = (*a ^ difference << distance, *b ^ difference);
                        }
                    }
                }
            }
        });
    }

    /// Each column of vectors: its band, its place in the strips, and its words.
    fn own_columns<'a>(&self, words: &'a [u64]) -> impl Iterator<Item = (usize, usize, &'a [u64])> {
        words.chunks(self.band_words()).enumerate().flat_map(|(band, words)| {
            let columns = words[self.own_words()].chunks(self.column_words()).enumerate();
            columns.map(move |(column, words)| (band, column, words))
        })
    }

    pub(super) fn population(&self, words: &[u64], level: Level) -> u64 {
        let (mut population, mut occupied) = (0, vec![0; self.rows * self.lanes]);
        dispatch!(level, _ => {
            for (_, _, column) in self.own_columns(words) {
                occupied.fill(0);
                unite(&mut occupied, column);
                for word in &occupied {
                    population += u64::from(word.count_ones());
                }
            }
        });
        population
    }

    pub(super) fn bounds(&self, words: &[u64], level: Level) -> Option<Rect> {
        let mut all_columns = vec![0; self.rows * self.lanes];
        let (mut left, mut right) = (usize::MAX, 0);
        dispatch!(level, _ => {
            for (band, column, words) in self.own_columns(words) {
                unite(&mut all_columns, words);
                for lane in 0..self.lanes {
                    let x = (lane * self.bands + band) * self.columns + column;
                    let is_outside = x < left || x >= right;
                    if is_outside && words[lane..].iter().step_by(self.lanes).any(|&it| it != 0) {
                        (left, right) = (left.min(x), right.max(x + 1));
                    }
                }
            }
        });
        let rows = all_columns.iter().enumerate().filter(|(_, bits)| **bits != 0);
        let rows = rows.flat_map(|(place, bits)| {
            [bits.trailing_zeros(), bits.ilog2()]
                .map(|bit| bit as usize * self.rows + place / self.lanes)
        });
        let (top, bottom) = (rows.clone().min()?, rows.max()? + 1);
        let (width, height) = ((right - left) as i64, (bottom - top) as i64);
        Some(Rect { x: self.area.x + left as i64, y: self.area.y + top as i64, width, height })
    }
}

#[inline(always)]
fn low_bits(count: i64) -> u64 {
    u64::MAX >> (64 - count)
}

/// Adds the cells that a column has in any plane.
#[inline(always)]
fn unite(occupied: &mut [u64], column: &[u64]) {
    for plane in column.chunks(occupied.len()) {
        for (all, word) in occupied.iter_mut().zip(plane) {
            *all |= word;
        }
    }
}
