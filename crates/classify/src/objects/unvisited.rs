//! The places that a flood has yet to reach.

use std::ops::Range;

use ca_pattern::Cells;
use rustc_hash::FxHashMap;

/// Words of 64 places, by their first column and their row.
pub(super) struct Unvisited(FxHashMap<(i64, i64), u64>);

impl Unvisited {
    pub fn of(cells: &Cells) -> Self {
        let mut words = FxHashMap::default();
        for word in cells.words() {
            *words.entry((word.x(), word.y())).or_default() |= word.bits();
        }
        Self(words)
    }

    /// Removes those in part of a row, and gives their columns in order.
    #[inline]
    pub fn take(&mut self, columns: Range<i64>, y: i64, mut found: impl FnMut(i64)) {
        let mut x = columns.start;
        while x < columns.end {
            let length = (columns.end - x).min(64 - (x & 63));
            if let Some(word) = self.0.get_mut(&(x & !63, y)) {
                let mut bits = *word >> (x & 63) & u64::MAX >> (64 - length);
                *word ^= bits << (x & 63);
                while bits != 0 {
                    found(x + i64::from(bits.trailing_zeros()));
                    bits &= bits - 1;
                }
            }
            x += length;
        }
    }
}
