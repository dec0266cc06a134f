//! A set of narrow rows, with a bit for each.

use std::array::from_fn;
use std::ops::{BitAnd, BitOrAssign};

#[derive(Clone, Copy)]
pub struct RowSet<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Default for RowSet<WORDS> {
    fn default() -> Self {
        Self([0; WORDS])
    }
}

impl<const WORDS: usize> BitAnd for RowSet<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const WORDS: usize> BitOrAssign for RowSet<WORDS> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = Self(from_fn(|word| self.0[word] | other.0[word]));
    }
}

impl<const WORDS: usize> RowSet<WORDS> {
    pub const ALL: Self = Self([u64::MAX; WORDS]);

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn insert_if(&mut self, wanted: bool, row: usize) {
        self.0[row / 64 % WORDS] |= u64::from(wanted) << (row % 64);
    }

    #[inline(always)]
    pub fn pop_first(&mut self) -> Option<usize> {
        let row = self.rows().next()?;
        self.0[row / 64 % WORDS] ^= 1 << (row % 64);
        Some(row)
    }

    /// Those of the rows that are less than `end`. None may be as much as twice that.
    #[inline(always)]
    pub fn of(rows: &[u16], end: usize) -> Self {
        // Bytes are quicker to set than bits.
        let mut occurs = [[[0_u8; 64]; WORDS]; 2];
        let occurs = occurs.as_flattened_mut().as_flattened_mut();
        rows.iter().for_each(|&row| occurs[usize::from(row) % (128 * WORDS)] = 1);
        occurs[end..].fill(0);
        let byte =
            |&bytes| (u64::from_le_bytes(bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
        let eights = occurs.as_chunks::<8>().0;
        Self(from_fn(|word| u64::from_le_bytes(from_fn(|at| byte(&eights[8 * word + at])))))
    }

    /// The rows in increasing order. It is one loop, since each loop's end is mispredicted.
    #[inline(always)]
    pub fn rows(mut self) -> impl Iterator<Item = usize> {
        let mut occupied =
            (0..WORDS).fold(0_u32, |mask, at| mask | u32::from(self.0[at] != 0) << at);
        std::iter::from_fn(move || {
            let at = (occupied != 0).then(|| occupied.trailing_zeros() as usize % WORDS)?;
            let word = self.0[at];
            self.0[at] = word & word.wrapping_sub(1);
            occupied ^= u32::from(self.0[at] == 0) << at;
            Some(at * 64 + word.trailing_zeros() as usize)
        })
    }
}
