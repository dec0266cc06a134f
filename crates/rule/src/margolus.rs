//! Margolus rules: each 2×2 block is replaced whole, and the blocks shift every generation.

use crate::neighbourhood::{Matrix, SQUARE_SYMMETRIES};

/// What becomes of each of the 16 blocks.
///
/// A block's top-left cell is worth 1, its top-right 2, its bottom-left 4 and its bottom-right 8.
/// In even generations the top-left cells are at even coordinates, and in odd ones at odd.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Margolus(pub(crate) [u8; 16]);

impl Margolus {
    /// What becomes of a stored block, in a generation of this parity.
    pub fn next_block(&self, odd: bool, block: u8) -> u8 {
        match (self.flashes(), odd) {
            (false, _) => self.0[usize::from(block)],
            (true, false) => 15 - self.0[usize::from(block)],
            (true, true) => self.0[usize::from(15 - block)],
        }
    }

    pub(crate) fn flashes(&self) -> bool {
        self.0[0] != 0
    }

    pub(crate) fn next_cell(
        &self,
        (x, y): (i64, i64),
        odd: bool,
        around: impl Fn(i64, i64) -> u8,
    ) -> u8 {
        let (column, row) = ((x ^ i64::from(odd)) & 1, (y ^ i64::from(odd)) & 1);
        let block = (0..4).map(|cell| around(cell % 2 - column, cell / 2 - row) << cell).sum();
        self.next_block(odd, block) >> (2 * row + column) & 1
    }

    pub(crate) fn symmetries(&self) -> Vec<Matrix> {
        let commutes = |&matrix: &Matrix| {
            let next = |block: u8| self.0[usize::from(block)];
            (0..16).all(|block| next(turned(block, matrix)) == turned(next(block), matrix))
        };
        SQUARE_SYMMETRIES.into_iter().filter(commutes).collect()
    }
}

fn turned(block: u8, [a, b, c, d]: Matrix) -> u8 {
    let image = |cell: i8| {
        let (x, y) = (2 * (cell % 2) - 1, 2 * (cell / 2) - 1);
        u8::from(a * x + b * y > 0) + 2 * u8::from(c * x + d * y > 0)
    };
    (0..4).map(|cell| (block >> cell & 1) << image(cell)).sum()
}
