//! Sets of the quads of a strip, as the stepping loop needs them.

use super::bitmap::{QUADS, QuadSet};

/// A [`QuadSet`] in overlapping words, so that any window's quads lie in one of them.
#[derive(Clone, Copy, Default)]
pub struct Quads([u64; 4]);

impl Quads {
    pub fn of(set: QuadSet) -> Self {
        Self(std::array::from_fn(|word| (set >> (32 * word)) as u64))
    }

    #[inline(always)]
    pub fn set(&self) -> QuadSet {
        let [a, b, c, d] = self.0;
        QuadSet::from(a | b << 32) | QuadSet::from(b >> 32 | c | d << 32) << 64
    }

    /// Adds the quads of a window that starts at quad `first`.
    #[inline(always)]
    pub fn add(&mut self, quads: u8, first: usize) {
        self.0[first / 32 % 4] |= u64::from(quads) << (first % 32);
    }

    /// Those of such a window, for a set made by [`Quads::of`].
    #[inline(always)]
    pub fn within(&self, first: usize) -> u8 {
        (self.0[first / 32 % 4] >> (first % 32)) as u8
    }
}

/// The quads from each one on.
pub static FROM_QUAD: [QuadSet; QUADS + 8] = {
    let (mut sets, mut quad) = ([0; _], 0);
    while quad < QUADS {
        (sets[quad], quad) = (QuadSet::MAX << quad, quad + 1);
    }
    sets
};
