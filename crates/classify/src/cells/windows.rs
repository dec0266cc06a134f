//! Visits the 3×3 square around every cell that has a live cell in it.

use std::hash::BuildHasher;

use ca_pattern::Cells;
use ca_rule::Table;
use rustc_hash::FxBuildHasher;

/// The cells in state 1 of one segment.
#[derive(Clone, Copy)]
struct Live {
    x: i64,
    y: i64,
    bits: u64,
}

/// The index in a [`Table`] of three rows of three bits, whose order is the reverse of its own.
const INDICES: [u16; Table::LEN] = {
    let (mut indices, mut picture) = ([0; Table::LEN], 0);
    while picture < Table::LEN {
        indices[picture] = (picture as u16).reverse_bits() >> (u16::BITS - 9);
        picture += 1;
    }
    indices
};

/// Up to 64 neighbouring cells of one row, with the live cells around them.
pub(crate) struct Window {
    pub x: i64,
    pub y: i64,
    /// The rows above, at and below. Bit i is the cell in column `x - 1 + i`.
    rows: [u128; 3],
}

impl Window {
    /// Each cell that sees a live one, as its distance from `x` and its index in a [`Table`].
    #[inline]
    fn indices(&self) -> impl Iterator<Item = (u32, usize)> {
        let [above, middle, below] = self.rows;
        let any = above | middle | below;
        let mut left = (any | any >> 1 | any >> 2) as u64;
        std::iter::from_fn(move || {
            let offset = (left != 0).then(|| left.trailing_zeros())?;
            left &= left - 1;
            let three = |row: u128| (row >> offset) as usize & 7;
            Some((offset, INDICES[three(above) | three(middle) << 3 | three(below) << 6].into()))
        })
    }

    /// Bit i is the table's entry for the cell in column `x + i`. Each of [`Self::indices`] is noted.
    #[inline]
    pub fn look_up(&self, table: &Table, mut note: impl FnMut(u32, usize)) -> u64 {
        let entry = |(offset, index)| {
            note(offset, index);
            u64::from(table.get(index)) << offset
        };
        self.indices().map(entry).sum()
    }
}

/// A value for each window seen lately, wherever it lay. Ash shows the same ones again and again.
pub(crate) struct RecentWindows(Vec<([u128; 3], u64)>);

impl RecentWindows {
    /// With room for about this many.
    pub fn new(windows: u64) -> Self {
        Self(vec![Default::default(); windows.clamp(2, 1 << 12).next_power_of_two() as usize])
    }

    /// A blank window has the value 0.
    #[inline]
    pub fn value(&mut self, window: &Window, compute: impl FnOnce() -> u64) -> u64 {
        let hash = FxBuildHasher.hash_one(window.rows) as usize & (self.0.len() - 1);
        let (rows, value) = &mut self.0[hash];
        if (0..3).any(|row| rows[row] != window.rows[row]) {
            (*rows, *value) = (window.rows, compute());
        }
        *value
    }
}

/// Visits in reading order, on the unbounded plane.
pub(crate) fn for_each_window(cells: &Cells, mut visit: impl FnMut(&Window)) {
    let live = live_segments(cells);
    let mut rows = live.chunk_by(|a, b| a.y == b.y).peekable();
    let mut three: [&[Live]; 3] = [&[]; 3];
    let mut y = 0;
    loop {
        if three[1].is_empty() && three[2].is_empty() {
            let Some(next) = rows.peek() else { return };
            y = next[0].y - 1;
        }
        three = [three[1], three[2], rows.next_if(|row| row[0].y == y + 1).unwrap_or(&[])];
        visit_row(three, y, &mut visit);
        y += 1;
    }
}

fn visit_row(mut three: [&[Live]; 3], y: i64, visit: &mut impl FnMut(&Window)) {
    // A window lags one cell behind its segment, so it needs two cells of the one before.
    let mut carries = [0_u64; 3];
    let mut x = 0;
    loop {
        if carries == [0; 3] {
            let Some(next) = three.iter().filter_map(|row| Some(row.first()?.x)).min() else {
                return;
            };
            x = next;
        }
        let rows = std::array::from_fn(|row| {
            let mut bits = 0;
            if let Some((first, rest)) = three[row].split_first().filter(|(first, _)| first.x == x)
            {
                (bits, three[row]) = (first.bits, rest);
            }
            u128::from(bits) << 2 | u128::from(std::mem::replace(&mut carries[row], bits >> 62))
        });
        visit(&Window { x: x - 1, y, rows });
        x += 64;
    }
}

fn live_segments(cells: &Cells) -> Vec<Live> {
    let mut live: Vec<Live> = Vec::with_capacity(cells.words().len());
    for word in cells.words() {
        let (x, y, bits) = (word.x(), word.y(), word.bits());
        if word.plane() == 0 {
            live.push(Live { x, y, bits });
        } else if let Some(last) = live.last_mut().filter(|last| (last.x, last.y) == (x, y)) {
            last.bits &= !bits;
        }
    }
    live
}
