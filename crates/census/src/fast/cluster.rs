//! The small group of cells that hangs together with a given one.

use ca_pattern::Rect;

use super::bitmap::Bitmap;
use super::picture::{self, SIDE};

/// The row of the window that holds the first cell.
const MIDDLE: usize = SIDE as usize + 8;

/// Cells that fit a picture, in a window of 32 columns.
pub struct Cluster {
    rows: [u32; 2 * MIDDLE + 1],
    /// The row of the window at which `area` starts.
    top: usize,
    /// The window's first column.
    left: i64,
    /// The box of their picture.
    pub area: Rect,
}

impl Cluster {
    /// The cells linked to this live one by steps of up to `REACH` (at most 4), if they fit a picture.
    #[inline]
    pub fn around<const REACH: usize>(bitmap: &Bitmap, x: i64, y: i64) -> Option<Self> {
        let (left, base) = (x - SIDE, y - MIDDLE as i64);
        let mut rows = [0_u32; 2 * MIDDLE + 1];
        rows[MIDDLE] = 1 << SIDE;
        let (mut top, mut bottom) = (MIDDLE, MIDDLE + 1);
        let widen = |cells: u32| (0..REACH).fold(cells, |wide, _| wide | wide << 1 | wide >> 1);
        // Sweep down the rows until it stops growing.
        loop {
            let (mut grown, mut row) = (0, top - REACH);
            while row < bottom + REACH {
                let available = bitmap.row(left, base + row as i64);
                let near = rows[row - REACH..=row + REACH].iter().fold(0, |near, row| near | row);
                let cells = widen(widen(near) & available) & available;
                grown |= cells ^ std::mem::replace(&mut rows[row], cells);
                if cells != 0 {
                    (top, bottom) = (top.min(row), bottom.max(row + 1));
                    (bottom - top <= SIDE as usize).then_some(())?;
                }
                row += 1;
            }
            if grown == 0 {
                break;
            }
        }
        let columns = rows[top..bottom].iter().fold(0, |columns, row| columns | row);
        let (start, end) = (i64::from(columns.trailing_zeros()), i64::from(columns.ilog2()) + 1);
        let (width, height) = (end - start, (bottom - top) as i64);
        let area = Rect { x: left + start, y: base + top as i64, width, height };
        // Near a side of the window it might go on beyond it.
        let is_whole = start >= REACH as i64 && end <= 32 - REACH as i64;
        (is_whole && width <= SIDE).then_some(Self { rows, top, left, area })
    }

    /// The same with the box of [`picture::frame`].
    #[inline]
    pub fn aligned(self, spatial_period: i64) -> Option<Self> {
        let area = picture::frame(self.area, spatial_period)?;
        Some(Self { top: self.top - (self.area.y - area.y) as usize, area, ..self })
    }

    /// Appends the picture of what the bitmap holds at the places of these cells.
    #[inline]
    pub fn draw(&self, bitmap: &Bitmap, picture: &mut Vec<u16>) {
        let rows = &self.rows[self.top..][..SIDE as usize];
        let masks: [u16; SIDE as usize] =
            std::array::from_fn(|y| (rows[y] >> (self.area.x - self.left)) as u16);
        let corner = [self.area.x, self.area.y];
        picture::append(picture, bitmap, corner, &masks[..self.area.height as usize]);
    }

    /// Whether no other cell is within this distance, at most 8, of the box.
    pub fn has_moat(&self, bitmap: &Bitmap, moat: i64) -> bool {
        let (left, mask) = (self.area.x - moat, u32::MAX >> (32 - self.area.width - 2 * moat));
        let rows = self.area.y - moat..self.area.bottom() + moat;
        let others = rows.fold(0, |others, y| {
            let own = self.rows.get((self.top as i64 + y - self.area.y) as usize).unwrap_or(&0);
            others | bitmap.row(left, y) & !(own >> (self.area.x - self.left) << moat)
        });
        others & mask == 0
    }

    /// Takes the cells out of the bitmap that they were found in.
    #[inline]
    pub fn remove_from(&self, bitmap: &mut Bitmap) {
        self.rows().for_each(|(y, mask)| bitmap.erase(self.left, y, mask));
    }

    fn rows(&self) -> impl Iterator<Item = (i64, u32)> {
        (self.area.y..).zip(self.rows[self.top..][..self.area.height as usize].iter().copied())
    }
}
