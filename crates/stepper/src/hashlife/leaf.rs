//! The 16x16 squares at the bottom of the tree, and the 32x32 blocks that the kernel advances.

use std::array::from_fn;

use super::index::mix;

/// One bit of the states of 16x16 cells. Row `4 * l + i` is at `[i][l]`, and bit x is column x.
///
/// The rows lie as in the kernel's vectors, so that a block is made by interleaving alone.
pub type Plane = [[u16; 4]; 4];

/// The same for 32x32 cells.
pub type Block = [[u32; 8]; 4];

/// The block with these quarters.
#[inline]
pub fn join([nw, ne, sw, se]: [&Plane; 4]) -> Block {
    from_fn(|i| {
        let pair = |west: &Plane, east: &Plane, l: usize| {
            u32::from(west[i][l]) | u32::from(east[i][l]) << 16
        };
        from_fn(|l| if l < 4 { pair(nw, ne, l) } else { pair(sw, se, l - 4) })
    })
}

/// The middle of a block.
#[inline]
pub fn centre(block: &Block) -> Plane {
    from_fn(|i| from_fn(|l| (block[i][l + 2] >> 8) as u16))
}

/// The plane with these 8x8 quarters, in which bit `8 * y + x` is the cell at (x, y).
pub fn from_quarters(quarters: [u64; 4]) -> Plane {
    let rows = quarters.map(u64::to_le_bytes);
    let row = |y: usize| u16::from_le_bytes([rows[y / 8 * 2][y % 8], rows[y / 8 * 2 + 1][y % 8]]);
    from_fn(|i| from_fn(|l| row(4 * l + i)))
}

/// The inverse of [`from_quarters`].
pub fn quarters(plane: &Plane) -> [u64; 4] {
    from_fn(|quarter| {
        let row = |y: usize| plane[y % 4][quarter / 2 * 2 + y / 4].to_le_bytes()[quarter % 2];
        u64::from_le_bytes(from_fn(row))
    })
}

#[inline]
pub fn hash(leaf: &[Plane]) -> u64 {
    leaf.iter().fold(0, |hash, &plane| {
        let [a, b, c, d]: [u64; 4] = bytemuck::cast(plane);
        mix(mix(a, b) ^ hash, mix(c, d))
    })
}

#[inline]
pub fn equal(a: &[Plane], b: &[Plane]) -> bool {
    // Comparing the slices whole would call `memcmp`.
    let words = bytemuck::cast::<Plane, [u128; 2]>;
    a.iter().zip(b).all(|(&a, &b)| words(a) == words(b))
}
