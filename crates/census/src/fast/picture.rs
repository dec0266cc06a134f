//! Small patterns as keys of a cache.

use ca_pattern::{Cells, CellsBuilder, Rect};
use rustc_hash::FxHashMap;

use super::bitmap::Bitmap;

pub const SIDE: i64 = 16;

/// The cells of a box of up to 16×16: one plane after another, each row by row.
pub type Picture = [u16];

/// The box of a picture of cells within this one, if they fit. Its corner is at multiples of the
/// rule's spatial period, so that equal pictures evolve alike.
#[inline]
pub fn frame(area: Rect, spatial_period: i64) -> Option<Rect> {
    let (x, y) = (area.x & -spatial_period, area.y & -spatial_period);
    let (width, height) = (area.right() - x, area.bottom() - y);
    (width.max(height) <= SIDE).then_some(Rect { x, y, width, height })
}

/// Appends the picture of the cells that the masks pick from rows `top` on, from column `left`.
#[inline]
pub fn append(picture: &mut Vec<u16>, bitmap: &Bitmap, [left, top]: [i64; 2], masks: &[u16]) {
    for plane in &bitmap.planes {
        let rows = masks.iter().enumerate();
        picture.extend(rows.map(|(y, mask)| plane.row(left, top + y as i64) as u16 & mask));
    }
}

pub fn cells(picture: &Picture, planes: usize) -> Cells {
    let mut builder = CellsBuilder::default();
    for (plane, rows) in picture.chunks(picture.len() / planes).enumerate() {
        (0..).zip(rows).for_each(|(y, &row)| builder.add_bits(0, y, plane, row.into()));
    }
    builder.finish()
}

/// Keeps a cache from growing for ever. It holds a pure function, so no result depends on this.
pub fn make_room<K, V>(cache: &mut FxHashMap<K, V>) {
    if cache.len() >= 56_000 {
        cache.clear();
    }
}
