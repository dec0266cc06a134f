//! Steps only the rows of a [`Bitmap`] that can change.
//!
//! If the cells within four of a cell are as they were four generations ago, then four generations
//! on that cell is as it is now. So a step visits only the quads at or beside a change.

use ca_pattern::{Cells, Rect};
use ca_stepper::{SimdLevel, Stepper};
use fearless_simd::{Level, Simd, dispatch};

use super::Overflow;
use super::bitmap::{Bitmap, HALO, QuadSet, STRIP_WIDTH, STRIPS, box_of, fits};
use super::stack::{Change, Run, Stack};

/// The generations of a step.
pub const STRIDE: u64 = HALO as u64;

pub struct Arena {
    pub cells: Box<Bitmap>,
    /// The quads with a change in them, or within four columns of them.
    stirred: [QuadSet; STRIPS],
    /// A bit for each strip that has any.
    stirred_strips: u32,
    /// Boxes around what the last step changed.
    pub changes: Vec<Rect>,
    /// A hash of what the last step changed.
    pub signature: u64,
    stack: Stack,
    level: Level,
}

fn widen(quads: QuadSet) -> QuadSet {
    quads | quads << 1 | quads >> 1
}

impl Arena {
    pub fn new(stepper: &Stepper) -> Self {
        let is_portable = stepper.options().simd == Some(SimdLevel::Portable);
        let level = if is_portable { Level::baseline() } else { Level::new() };
        Self {
            cells: Bitmap::empty(),
            stirred: [0; STRIPS],
            stirred_strips: 0,
            changes: Vec::new(),
            signature: 0,
            stack: Stack::new(stepper),
            level,
        }
    }

    pub fn clear(&mut self) {
        self.cells.clear();
        (self.stirred, self.stirred_strips) = ([0; STRIPS], 0);
    }

    /// Whether no step will ever change a cell.
    pub fn is_asleep(&self) -> bool {
        self.stirred_strips == 0
    }

    /// Adds cells, moved, to empty space. Returns their box, or changes nothing if it does not fit.
    pub fn add(&mut self, cells: &Cells, dx: i64, dy: i64) -> Result<Option<Rect>, Overflow> {
        let Some(bounds) = cells.bounds() else { return Ok(None) };
        let area = Rect { x: bounds.x + dx, y: bounds.y + dy, ..bounds };
        if !fits(area) {
            return Err(Overflow);
        }
        self.cells.flip_cells(cells, dx, dy);
        self.stir(area);
        Ok(Some(area))
    }

    /// Says that cells in this box were changed from outside.
    pub fn stir(&mut self, area: Rect) {
        let (top, bottom) = (area.y as usize / HALO, (area.bottom() as usize).div_ceil(HALO));
        let (left, right) = (area.x as usize - HALO, area.right() as usize + HALO);
        for strip in left / STRIP_WIDTH..right.div_ceil(STRIP_WIDTH) {
            self.stirred[strip] |= (1 << bottom) - (1 << top);
            self.stirred_strips |= 1 << strip;
        }
    }

    /// Advances four generations from an even one, and returns the number of quads that it took.
    ///
    /// The cells must lie within the bitmap's room.
    pub fn step(&mut self) -> Result<usize, Overflow> {
        self.advance(STRIDE as u32, false)
    }

    /// Advances one generation. After it, [`Arena::step`] is valid only once the arena is cleared.
    pub fn step_once(&mut self, odd: bool) -> Result<(), Overflow> {
        if let Some(bounds) = self.cells.trim() {
            if !fits(bounds) {
                return Err(Overflow);
            }
            let used = &self.cells.used;
            let (left, right) = (bounds.x as usize - 1, bounds.right() as usize + 1);
            (self.stirred, self.stirred_strips) = ([0; STRIPS], 0);
            for strip in left / STRIP_WIDTH..right.div_ceil(STRIP_WIDTH) {
                self.stirred[strip] = used[strip - 1] | used[strip] | used[strip + 1];
                self.stirred_strips |= 1 << strip;
            }
            self.advance(1, odd)?;
        }
        Ok(())
    }

    fn advance(&mut self, generations: u32, odd: bool) -> Result<usize, Overflow> {
        dispatch!(self.level, simd => {
            let quads = self.list_runs()?;
            self.stack.advance(simd, &mut self.cells, generations, odd);
            self.note_changes(simd);
            Ok(quads)
        })
    }

    #[inline(always)]
    fn list_runs(&mut self) -> Result<usize, Overflow> {
        self.stack.clear();
        let mut strips = self.stirred_strips;
        while strips != 0 {
            let strip = strips.trailing_zeros() as usize;
            strips &= strips - 1;
            let changing = widen(std::mem::take(&mut self.stirred[strip]));
            self.cells.used[strip] |= changing;
            let mut needed = widen(changing);
            while needed != 0 {
                // Adding the lowest bit carries through the first run.
                let first = needed.trailing_zeros() as usize;
                let carried = needed.wrapping_add(needed & needed.wrapping_neg());
                let length = carried.trailing_zeros() as usize - first;
                needed &= carried;
                self.stack.push(Run { strip, first, length })?;
            }
        }
        Ok(self.stack.quads())
    }

    #[inline(always)]
    fn note_changes<S: Simd>(&mut self, simd: S) {
        let (mut strips, mut signature, mut before) = (0, 0_u64, 0);
        self.changes.clear();
        for &run in self.stack.runs() {
            let Change { columns, anywhere, left, right } = self.stack.change(simd, before, run);
            let Run { strip, first, length } = run;
            before += length;
            if columns == 0 {
                continue;
            }
            signature = signature.rotate_left(9).wrapping_add(columns.wrapping_mul(anywhere | 1));
            let top = first + 1;
            for (strip, quads) in [(strip - 1, left), (strip, anywhere), (strip + 1, right)] {
                self.stirred[strip] |= QuadSet::from(quads) << top;
                strips |= u32::from(quads != 0) << strip;
            }
            let (start, end) = (anywhere.trailing_zeros() as usize, anywhere.ilog2() as usize + 1);
            self.changes.push(box_of(strip, columns, (top + start) * HALO, (top + end) * HALO));
        }
        (self.stirred_strips, self.signature) = (strips, signature);
    }
}
