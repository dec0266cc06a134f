//! 8×8 cells in a word: bit 8y + x.

const COLUMN: u64 = 0x0101_0101_0101_0101;
const BORDER: u64 = COLUMN | COLUMN << 7 | 0xFF | 0xFF << 56;
/// Where the first cell of an island is put, so that all the common ones fit around it.
pub const FIRST_CELL: [i64; 2] = [3, 1];

/// The cells that are linked to the one at [`FIRST_CELL`], if it is soon clear that they keep off
/// the border.
#[inline]
pub fn island(cells: u64) -> Option<u64> {
    let widen = |cells: u64| {
        let rows = cells | cells << 1 | cells >> 1;
        rows | rows << 8 | rows >> 8
    };
    let first = 1 << (8 * FIRST_CELL[1] + FIRST_CELL[0]);
    let island = (0..4).fold(first, |island, _| widen(island) & cells);
    ((widen(island) & cells == island) & (island & BORDER == 0)).then_some(island)
}
