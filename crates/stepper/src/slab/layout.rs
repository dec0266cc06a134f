//! Where a slab's cells lie in memory.

use ca_pattern::Rect;
use ca_rule::Rule;

use crate::Stepper;

/// The most generations of one pass, and so the ghost columns on each side of a strip.
pub const PASS: usize = 16;
/// A narrower strip would spend too much on its ghosts to be worth a thread.
const NARROWEST_STRIP: usize = 4 * PASS;
/// Beyond this many vectors in a column, the kernel's code no longer stays in the cache.
const TALLEST_COLUMN: usize = 512;

/// The box is cut into upright strips. A band holds one strip in each lane, and is one thread's.
/// The strip of lane l and band b is number `l * bands + b` from the left.
#[derive(Clone, Copy)]
pub struct Layout {
    pub area: Rect,
    pub planes: usize,
    pub lanes: usize,
    pub bands: usize,
    /// The vectors in one plane of a column.
    pub rows: usize,
    /// The width of a strip.
    pub columns: usize,
}

impl Layout {
    /// A layout in which these bounds can grow by about `growth` each way, unless they are too large.
    pub fn around(bounds: Rect, growth: i64, planes: usize, stepper: &Stepper) -> Option<Self> {
        let lanes = stepper.simd().lanes();
        let side = bounds.width.min(bounds.height);
        let margin = growth.clamp(side / 16, side / 8) + 2 * PASS as i64;
        let padded = |side: i64| u32::try_from(side + 2 * margin).ok().map(|side| side as usize);
        let (width, height) = (padded(bounds.width)?, padded(bounds.height)?);
        // With an odd number, neighbouring columns never compete for the same cache sets.
        let rows = height.div_ceil(64) | 1;
        let bands = stepper.options().threads.min(width / (lanes * NARROWEST_STRIP)).max(1);
        let columns = width.div_ceil(lanes * bands).max(PASS);
        let (width, height) = ((columns * lanes * bands) as i64, 64 * rows as i64);
        let (x, y) =
            (bounds.x - (width - bounds.width) / 2, bounds.y - (height - bounds.height) / 2);
        let area = Rect { x, y, width, height };
        (rows * planes <= TALLEST_COLUMN).then_some(Self {
            area,
            planes,
            lanes,
            bands,
            rows,
            columns,
        })
    }

    pub fn cells(&self) -> f64 {
        self.area.width as f64 * self.area.height as f64
    }

    pub fn column_words(&self) -> usize {
        self.planes * self.rows * self.lanes
    }

    /// A band is its ghosts, its own columns, and its ghosts again. It ends no sooner than a whole
    /// number of the 64 columns that are transposed together.
    pub fn band_words(&self) -> usize {
        (PASS + (self.columns + PASS).max(self.columns.next_multiple_of(64))) * self.column_words()
    }

    /// Where a band's own columns lie within it.
    pub fn own_words(&self) -> std::ops::Range<usize> {
        PASS * self.column_words()..(PASS + self.columns) * self.column_words()
    }

    pub fn words(&self) -> usize {
        self.bands * self.band_words()
    }

    /// About what the same area takes as tiles, or as cells on their way there.
    pub fn bytes_as_tiles(&self, rule: &Rule) -> usize {
        4 * size_of::<u64>() * self.words() / self.planes * rule.planes()
    }

    /// How far the bounds are from the nearest edge.
    pub fn room_around(&self, bounds: Rect) -> i64 {
        let Self { area, .. } = self;
        let across = (bounds.x - area.x).min(area.right() - bounds.right());
        across.min(bounds.y - area.y).min(area.bottom() - bounds.bottom())
    }
}
