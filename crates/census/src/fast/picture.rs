//! Small patterns as keys of a cache.

use ca_pattern::{Cells, CellsBuilder, Rect};
use rustc_hash::FxHashMap;

use super::bitmap::Bitmap;

pub const SIDE: i64 = 16;

/// The cells of a box of up to 16×16, row by row.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Picture(pub [u16; SIDE as usize]);

impl Picture {
    /// The cells within the box, unless it is too large.
    pub fn of(bitmap: &Bitmap, area: Rect) -> Option<Self> {
        if area.width > SIDE || area.height > SIDE {
            return None;
        }
        let mut picture = Self::default();
        for (row, y) in picture.0.iter_mut().zip(area.y..area.bottom()) {
            *row = (bitmap.row(area.x, y) & ((1 << area.width) - 1)) as u16;
        }
        Some(picture)
    }

    pub fn cells(&self) -> Cells {
        let mut builder = CellsBuilder::default();
        (0..).zip(self.0).for_each(|(y, row)| builder.add_bits(0, y, 0, row.into()));
        builder.finish()
    }
}

/// Keeps a cache from growing for ever. It holds a pure function, so no result depends on this.
pub fn make_room<K, V>(cache: &mut FxHashMap<K, V>) {
    if cache.len() >= 14_000 {
        cache.clear();
    }
}
