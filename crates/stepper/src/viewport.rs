//! A window on the plane, and the picture seen through it.

use ca_pattern::{Bounds, Point};
use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

/// A window of pixels, each a square of 2^`shrink` cells a side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Viewport {
    /// The top-left cell. When shrunk, an engine may round it by less than a pixel.
    pub corner: Point,
    /// Pixels across.
    pub width: u32,
    /// Pixels down.
    pub height: u32,
    /// 0 gives one cell to a pixel, and each step doubles the side.
    pub shrink: u32,
}

impl Viewport {
    /// The closest view of the whole box in at most this many pixels, at least one each way.
    pub fn fitting(bounds: &Bounds, max_width: u32, max_height: u32) -> Self {
        let last = |side: &BigUint| side.clone().max(1_u32.into()) - 1_u32;
        let (last_x, last_y) = (last(&bounds.width), last(&bounds.height));
        let least = last_x.bits().max(last_y.bits()).saturating_sub(32) as u32;
        let fit = |shrink: u32| {
            let width = (&last_x >> shrink).to_u32().filter(|&last| last < max_width.max(1))? + 1;
            let height = (&last_y >> shrink).to_u32().filter(|&last| last < max_height.max(1))? + 1;
            Some(Self {
                corner: Point::new(bounds.x.clone(), bounds.y.clone()),
                width,
                height,
                shrink,
            })
        };
        (least..).find_map(fit).expect("one pixel holds any box in the end")
    }
}

/// The pixels of a [`Viewport`], row by row.
///
/// Unshrunk, a pixel is its cell's state. Shrunk, it is the share of its cells that are not dead,
/// from 0 to 255, and 0 only if all are dead.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frame {
    /// Pixels across.
    pub width: u32,
    /// Pixels down.
    pub height: u32,
    /// `width` times `height` values.
    pub pixels: Vec<u8>,
}

/// Paints flat cells, whose coordinates count from some origin, into a frame.
pub(crate) struct Canvas {
    frame: Frame,
    /// The viewport's corner in the cells' coordinates, and the side of a pixel.
    left: i128,
    top: i128,
    shrink: u32,
    /// The live cells in each pixel, when shrunk.
    counts: Vec<u32>,
}

impl Canvas {
    /// Wider pixels than this show any flat pattern just as these do.
    const MAX_SHRINK: u32 = 80;

    pub fn new(viewport: &Viewport, origin: &Point) -> Self {
        let Viewport { width, height, .. } = *viewport;
        let shrink = viewport.shrink.min(Self::MAX_SHRINK);
        let local = |corner: &BigInt, origin: &BigInt| {
            let far = 1 << 120;
            let offset = (corner - origin) >> (viewport.shrink - shrink);
            offset.to_i128().map_or(far, |offset| offset.clamp(-far, far))
        };
        let area = width as usize * height as usize;
        Self {
            frame: Frame { width, height, pixels: vec![0; area] },
            left: local(&viewport.corner.x, &origin.x),
            top: local(&viewport.corner.y, &origin.y),
            shrink,
            counts: vec![0; if shrink > 0 { area } else { 0 }],
        }
    }

    pub fn is_shrunk(&self) -> bool {
        self.shrink > 0
    }

    /// Whether any of the square can be seen.
    pub fn shows(&self, x: i64, y: i64, side: i64) -> bool {
        let (first, last) = (self.pixel(x, y), self.pixel(x + side - 1, y + side - 1));
        last.0 >= 0
            && last.1 >= 0
            && first.0 < self.frame.width.into()
            && first.1 < self.frame.height.into()
    }

    /// Paints a row of cells from (x, y): one plane of their states, or when shrunk all planes ORed.
    pub fn paint(&mut self, x: i64, y: i64, plane: usize, mut bits: u64) {
        if !self.is_shrunk() {
            return self.paint_unshrunk(x, y, plane, bits);
        }
        while bits != 0 {
            let column = x + i64::from(bits.trailing_zeros());
            let (pixel_x, pixel_y) = self.pixel(column, y);
            let next_column = ((pixel_x + 1) << self.shrink) + self.left;
            let later =
                u64::MAX.checked_shl((next_column - i128::from(x)).min(64) as u32).unwrap_or(0);
            let (width, height) = (i128::from(self.frame.width), i128::from(self.frame.height));
            if (0..width).contains(&pixel_x) && (0..height).contains(&pixel_y) {
                let count = &mut self.counts[(pixel_y * width + pixel_x) as usize];
                *count = count.saturating_add((bits & !later).count_ones());
            }
            bits &= later;
        }
    }

    fn paint_unshrunk(&mut self, x: i64, y: i64, plane: usize, mut bits: u64) {
        let ((first, row), width) = (self.pixel(x, y), i128::from(self.frame.width));
        if !(0..self.frame.height.into()).contains(&row) || !(-63..width).contains(&first) {
            return;
        }
        let row = &mut self.frame.pixels[(row * width) as usize..][..width as usize];
        while bits != 0 {
            // A column left of the frame wraps round to one far to its right.
            let column = (first as usize).wrapping_add(bits.trailing_zeros() as usize);
            if let Some(pixel) = row.get_mut(column) {
                *pixel |= 1 << plane;
            }
            bits &= bits - 1;
        }
    }

    pub fn paint_cells(&mut self, cells: &ca_pattern::Cells) {
        if self.is_shrunk() {
            cells.segments().for_each(|it| self.paint(it.x(), it.y(), 0, it.occupied()));
        } else {
            cells.words().iter().for_each(|it| self.paint(it.x(), it.y(), it.plane(), it.bits()));
        }
    }

    pub fn finish(mut self) -> Frame {
        // No count comes near the cells of a larger pixel.
        let area_bits = (2 * self.shrink).min(48);
        for (pixel, &count) in self.frame.pixels.iter_mut().zip(&self.counts) {
            *pixel = ((255 * u64::from(count) + (1 << area_bits) - 1) >> area_bits).min(255) as u8;
        }
        self.frame
    }

    #[inline]
    fn pixel(&self, x: i64, y: i64) -> (i128, i128) {
        ((i128::from(x) - self.left) >> self.shrink, (i128::from(y) - self.top) >> self.shrink)
    }
}
