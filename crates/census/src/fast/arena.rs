//! A [`Bitmap`] that knows which of its rows can change.
//!
//! If the cells within four of a cell are as they were four generations ago, then four generations
//! on that cell is as it is now. So a step need visit only the quads at or beside a change.

use ca_pattern::{Cells, Rect};
use ca_stepper::Stepper;
use fearless_simd::{Simd, SimdBase, u64x8};

use super::Overflow;
use super::bitmap::{Bitmap, HALO, OWN, QuadSet, STRIP_WIDTH, STRIPS, fits, nonzero_lanes};
use super::quads::Quads;

const LEFT_EDGE: u64 = OWN & !(OWN << HALO);
const RIGHT_EDGE: u64 = OWN & !(OWN >> HALO);

pub struct Arena {
    pub cells: Bitmap,
    /// The quads with a change in them, or within four columns of them.
    stirred: [Quads; STRIPS],
    /// A bit for each strip that has any.
    pub stirred_strips: u16,
    /// The columns of each strip, and the quads, that are not wholly within the fence.
    fenced_off: ([u64; STRIPS], Quads),
    /// Not zero if the last step may have changed a cell beyond the fence.
    strays: u8,
    /// The sum of what the last step changed.
    changes: [u64; 8],
    /// The windows that have been stepped in it.
    pub visits: u64,
}

impl Arena {
    pub fn new(stepper: &Stepper) -> Self {
        let cells = Bitmap::empty(stepper.rule().planes(), stepper);
        let (stirred, stirred_strips, fenced_off, strays, changes, visits) = Default::default();
        Self { cells, stirred, stirred_strips, fenced_off, strays, changes, visits }
    }

    pub fn clear(&mut self) {
        self.cells.clear();
        if !self.is_asleep() {
            (self.stirred, self.stirred_strips) = Default::default();
        }
    }

    /// Whether no step will ever change a cell.
    pub fn is_asleep(&self) -> bool {
        self.stirred_strips == 0
    }

    pub fn has_crossed_fence(&self) -> bool {
        self.strays != 0
    }

    /// A hash of what the last step changed.
    pub fn signature(&self) -> u64 {
        self.changes.iter().fold(0, |sum, columns| columns.wrapping_add(sum))
    }

    /// Adds cells, moved, to empty space. Returns their box, or changes nothing if it does not fit.
    pub fn add(&mut self, cells: &Cells, dx: i64, dy: i64) -> Result<Option<Rect>, Overflow> {
        let Some(bounds) = cells.bounds() else { return Ok(None) };
        let area = Rect { x: bounds.x + dx, y: bounds.y + dy, ..bounds };
        if !fits(area) {
            return Err(Overflow);
        }
        self.cells.add(cells, dx, dy);
        self.stir(area);
        Ok(Some(area))
    }

    /// Says that cells in this box were changed from outside.
    pub fn stir(&mut self, area: Rect) {
        let (top, bottom) = (area.y as usize / HALO, (area.bottom() as usize).div_ceil(HALO));
        let (left, right) = (area.x as usize - HALO, area.right() as usize + HALO);
        for strip in left / STRIP_WIDTH..right.div_ceil(STRIP_WIDTH) {
            self.stir_strip(strip, (1 << bottom) - (1 << top));
        }
    }

    /// Says that any cell may change. `bounds` is what [`Bitmap::trim`] has just returned.
    pub fn stir_all(&mut self, bounds: Rect) {
        let (left, right) = (bounds.x as usize - 1, bounds.right() as usize + 1);
        for strip in left / STRIP_WIDTH..right.div_ceil(STRIP_WIDTH) {
            let [before, own, after] = [strip - 1, strip, strip + 1].map(|it| self.cells.used(it));
            self.stir_strip(strip, before | own | after);
        }
    }

    fn stir_strip(&mut self, strip: usize, quads: QuadSet) {
        self.stirred[strip] = Quads::of(self.stirred[strip].set() | quads);
        self.stirred_strips |= u16::from(quads != 0) << strip;
    }

    /// Watches for changes outside this box, which lies within the bitmap's room.
    pub fn set_fence(&mut self, fence: Rect) {
        debug_assert!(fits(fence));
        let [(first, left), (last, right)] = [fence.x, fence.right()]
            .map(|x| (x as usize / STRIP_WIDTH, x as usize % STRIP_WIDTH + HALO));
        let mut columns = [u64::MAX; STRIPS];
        columns[first..=last].fill(0);
        columns[first] |= !(u64::MAX << left);
        columns[last] |= u64::MAX << right;
        let (top, bottom) = ((fence.y as usize).div_ceil(HALO), fence.bottom() as usize / HALO);
        self.fenced_off = (columns, Quads::of(!(QuadSet::MAX << top) | QuadSet::MAX << bottom));
    }

    #[inline(always)]
    pub fn begin_step(&mut self) {
        (self.strays, self.changes) = Default::default();
    }

    /// The quads of a stirred strip that this step must visit.
    #[inline(always)]
    pub fn take_changing(&mut self, strip: usize) -> QuadSet {
        let stirred = std::mem::take(&mut self.stirred[strip]).set();
        let changing = stirred | stirred << 1 | stirred >> 1;
        self.cells.mark_used(strip, changing);
        changing
    }

    /// Records the columns that changed in eight quads from `first` on. Returns a bit for each of
    /// the strips that this stirs: the one to the left, this one, and the one to the right.
    #[inline(always)]
    pub fn record<S: Simd>(&mut self, strip: usize, first: usize, changed: u64x8<S>) -> u64 {
        let mut strips = 0;
        for (side, columns) in [LEFT_EDGE, u64::MAX, RIGHT_EDGE].into_iter().enumerate() {
            let quads = nonzero_lanes(changed & columns);
            self.stirred[(strip + side).wrapping_sub(1) % STRIPS].add(quads, first);
            strips |= u64::from(quads != 0) << side;
        }
        let (columns, quads) = &self.fenced_off;
        self.strays |= nonzero_lanes(changed & columns[strip]);
        self.strays |= nonzero_lanes(changed) & quads.within(first);
        (changed + u64x8::load_array_ref(changed.simd, &self.changes))
            .store_array(&mut self.changes);
        strips
    }
}
