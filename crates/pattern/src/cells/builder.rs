//! Collects cells in any order.

use super::{Cells, Word};

/// Builds [`Cells`]. Any order works, and reading order needs no sorting.
///
/// A cell that is added twice gets the bitwise OR of its states.
#[derive(Clone, Debug, Default)]
pub struct CellsBuilder {
    words: Vec<Word>,
}

impl CellsBuilder {
    /// A builder with room for this many words.
    pub fn with_capacity(words: usize) -> Self {
        Self { words: Vec::with_capacity(words) }
    }

    /// Adds one cell.
    #[inline]
    pub fn add(&mut self, x: i64, y: i64, state: u8) {
        let mut planes = state;
        while planes != 0 {
            self.add_aligned(x & !63, y, planes.trailing_zeros() as usize, 1 << (x & 63));
            planes &= planes - 1;
        }
    }

    /// Sets bit `plane` of the state of cell (x + i, y), for each bit i of `bits`.
    #[inline]
    pub fn add_bits(&mut self, x: i64, y: i64, plane: usize, bits: u64) {
        assert!(plane < 8, "a state has eight bits");
        let spread = u128::from(bits) << (x & 63);
        self.add_aligned(x & !63, y, plane, spread as u64);
        self.add_aligned((x & !63) + 64, y, plane, (spread >> 64) as u64);
    }

    /// Adds all these cells, moved.
    pub fn add_cells(&mut self, cells: &Cells, dx: i64, dy: i64) {
        self.words.reserve(cells.words.len());
        for word in &cells.words {
            self.add_bits(word.x() + dx, word.y + dy, word.plane(), word.bits);
        }
    }

    /// The cells that were added.
    pub fn finish(mut self) -> Cells {
        if !self.words.is_sorted_by(|a, b| (a.y, a.x_and_plane) < (b.y, b.x_and_plane)) {
            self.words.sort_unstable_by_key(|word| (word.y, word.x_and_plane));
            self.words.dedup_by(|later, kept| {
                let same = (later.y, later.x_and_plane) == (kept.y, kept.x_and_plane);
                kept.bits |= if same { later.bits } else { 0 };
                same
            });
        }
        Cells { words: self.words }
    }

    /// Adds the states of the 64 cells from `x`, which is a multiple of 64.
    #[inline]
    pub(crate) fn add_planes(&mut self, x: i64, y: i64, planes: &[u64]) {
        planes.iter().enumerate().for_each(|(plane, &bits)| self.add_aligned(x, y, plane, bits));
    }

    #[inline]
    pub(crate) fn add_aligned(&mut self, x: i64, y: i64, plane: usize, bits: u64) {
        if bits == 0 {
            return;
        }
        let word = Word { y, x_and_plane: x | plane as i64, bits };
        // The planes of two neighbouring segments arrive interleaved, so look back that far.
        let mut place = self.words.len();
        while place > self.words.len().saturating_sub(16) {
            let earlier = &mut self.words[place - 1];
            if earlier.y != y || earlier.x_and_plane < word.x_and_plane {
                break;
            }
            if earlier.x_and_plane == word.x_and_plane {
                earlier.bits |= bits;
                return;
            }
            place -= 1;
        }
        self.words.insert(place, word);
    }
}
