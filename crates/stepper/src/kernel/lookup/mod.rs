//! Advances a block under any rule table, a byte to a cell.
//!
//! Only cells beside a change can change, so each row carries a mask of its changes. At first the
//! cells that are not in a [`quiet`] state stand in for those. Rows that nothing can reach are
//! never unpacked. Vectors compute the places in the tables, and only the look-ups are scalar.
//! A busy block whose pieces have been seen before goes by [`memo`] instead.

mod memo;
mod quiet;
mod stages;

use std::cell::RefCell;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use ca_rule::Diagram;
use fearless_simd::{Select, Simd, SimdBase, SimdMask, dispatch, mask8x32, u8x32, u32x8};

use super::logic::MAX_PLANES;
use super::shape::{Lanes, Shape, Vector};
use crate::SimdLevel;
use memo::Memo;
use quiet::Quiet;
use stages::{PITCH, Stages};

/// The dead cells before each row.
const PAD: usize = 32;
/// With fewer restless rows than this, a block is quicker done directly than by the memo.
const BUSY_ROWS: usize = 8;

pub struct Lookup {
    stages: Stages,
    quiet: Quiet,
    has_corners: bool,
    /// One for each thread that has been at work at once.
    memos: Mutex<Vec<Memo>>,
    level: SimdLevel,
}

#[derive(Clone, Copy, Default)]
struct Row {
    /// Its first word in a plane.
    word: usize,
    /// Its changes in the last generation, or the cells to look at in this one.
    changes: u64,
    /// Its changes in all generations.
    touched: u64,
    is_unpacked: bool,
}

#[derive(Default)]
struct Scratch {
    /// The cells of `rows`.
    bytes: Vec<u8>,
    /// Every row, between copies of the last and the first.
    rows: Vec<Row>,
    /// This generation's new half rows, and where each belongs: its row, doubled, plus its half.
    computed: Vec<([u8; 32], usize)>,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

impl Lookup {
    pub fn new(diagram: &Diagram, level: SimdLevel) -> Self {
        let has_corners = diagram.levels().iter().any(|level| level.offset.0 * level.offset.1 != 0);
        Self {
            stages: Stages::new(diagram),
            quiet: Quiet::new(diagram),
            has_corners,
            memos: Mutex::default(),
            level,
        }
    }

    /// With `middle_only`, what the border's error can reach is left unspecified.
    pub fn run(&self, shape: Shape, block: &mut [Vector], generations: u32, middle_only: bool) {
        let halves = if shape.lanes == Lanes::Bits32 { 1 } else { 2 };
        let (vectors, planes) = (shape.rows, block.len() / shape.rows);
        let height = if halves == 1 { 8 * vectors } else { 4 * vectors };
        let job = Job { lookup: self, vectors, planes, halves, height, middle_only };
        SCRATCH.with_borrow_mut(|scratch| {
            let words = bytemuck::cast_slice_mut(block);
            dispatch!(self.level.dispatch(), simd => job.run(simd, words, generations as usize, scratch));
        });
    }
}

struct Job<'a> {
    lookup: &'a Lookup,
    /// In each plane.
    vectors: usize,
    planes: usize,
    /// The words of 32 cells in a row.
    halves: usize,
    height: usize,
    middle_only: bool,
}

impl Job<'_> {
    /// Rows count from 1 here, as in [`Scratch::rows`].
    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, words: &mut [u32], generations: usize, scratch: &mut Scratch) {
        let Self { halves, height, .. } = *self;
        scratch.rows.resize(height + 2, Row::default());
        let mut changed = self.find_restless(simd, words, &mut scratch.rows);
        if changed.len() >= BUSY_ROWS && self.by_memo(simd, words, generations) {
            return;
        }
        scratch.bytes.resize(scratch.bytes.len().max((height + 2) * PITCH + PAD), 0);
        scratch.computed.resize(scratch.computed.len().max(2 * height), Default::default());
        let mut touched = changed.start..changed.start;
        for done in 1..=generations {
            if changed.is_empty() {
                break;
            }
            let Scratch { bytes, rows, .. } = scratch;
            let (mut span, mut columns) = (1..height + 1, u64::MAX >> (64 - 32 * halves));
            if self.middle_only {
                let margin = done.min(16 * halves - 1);
                span = (changed.start - 1).max(margin + 1)
                    ..(changed.end + 1).min((height + 1).saturating_sub(margin));
                columns = columns >> (2 * margin) << margin;
            } else {
                (rows[0].changes, rows[height + 1].changes) =
                    (rows[height].changes, rows[1].changes);
            }
            if span.is_empty() {
                break;
            }
            self.spread(&mut rows[span.start - 1..=span.end], columns);
            for y in (span.start - 1).max(1)..=span.end.min(height) {
                if !std::mem::replace(&mut rows[y].is_unpacked, true) {
                    self.unpack(simd, &words[rows[y].word..], &mut bytes[place(y, 0)..][..64]);
                }
            }
            if !self.middle_only {
                bytes.copy_within(height * PITCH..(height + 1) * PITCH, 0);
                bytes.copy_within(PITCH..2 * PITCH, (height + 1) * PITCH);
            }
            touched = touched.start.min(span.start)..touched.end.max(span.end);
            changed = self.generation(simd, span, scratch);
        }
        for y in touched {
            let Row { word, touched, .. } = scratch.rows[y];
            for half in 0..halves {
                if (touched >> (32 * half)) as u32 != 0 {
                    self.pack(
                        simd,
                        &scratch.bytes[place(y, half)..][..32],
                        &mut words[word + half..],
                    );
                }
            }
        }
    }

    /// Whether the memo could do the job.
    #[inline(always)]
    fn by_memo<S: Simd>(&self, simd: S, words: &mut [u32], generations: usize) -> bool {
        let suits = self.middle_only
            && self.planes <= memo::MAX_PLANES
            && self.height == 32 * self.halves
            && matches!(generations, 4 | 8);
        if !suits {
            return false;
        }
        let memos = || self.lookup.memos.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(mut memo) = memos().pop().or_else(Memo::new) else { return false };
        let is_ready = memo.is_ready();
        if is_ready {
            let block = bytemuck::cast_slice_mut(words);
            memo.advance(simd, &self.lookup.stages, block, self.vectors, generations);
        }
        memos().push(memo);
        is_ready
    }

    /// Starts each row with its cells that are not in a quiet state, and gives those that have any.
    #[inline(always)]
    fn find_restless<S: Simd>(&self, simd: S, words: &[u32], rows: &mut [Row]) -> Range<usize> {
        let mut planes = [u32x8::splat(simd, 0); MAX_PLANES];
        for vector in 0..self.vectors {
            for (plane, cells) in planes[..self.planes].iter_mut().enumerate() {
                *cells =
                    u32x8::from_slice(simd, &words[8 * (plane * self.vectors + vector)..][..8]);
            }
            let restless = self.lookup.quiet.others(simd, &planes[..self.planes]).to_array();
            let (mut y, mut lane) = (vector + 1, 0);
            while lane < 8 {
                let high = if self.halves == 2 { u64::from(restless[lane | 1]) << 32 } else { 0 };
                let changes = high | u64::from(restless[lane]);
                rows[y] = Row { word: 8 * vector + lane, changes, touched: 0, is_unpacked: false };
                (y, lane) = (y + self.vectors, lane + self.halves);
            }
        }
        let (own, is_restless) = (&rows[1..=self.height], |row: &Row| row.changes != 0);
        match own.iter().position(is_restless) {
            Some(first) => first + 1..own.iter().rposition(is_restless).unwrap_or(first) + 2,
            None => 1..1,
        }
    }

    /// Replaces the changes of all rows but the first and last with the cells that they can affect.
    #[inline(always)]
    fn spread(&self, rows: &mut [Row], columns: u64) {
        let corners = if self.lookup.has_corners { u64::MAX } else { 0 };
        let (mut above, mut own) = (rows[0].changes, rows[1].changes);
        for y in 1..rows.len() - 1 {
            let below = rows[y + 1].changes;
            let wide = own | (above | below) & corners;
            rows[y].changes = (above | below | own | wide << 1 | wide >> 1) & columns;
            (above, own) = (own, below);
        }
    }

    /// Computes the cells marked in these rows, and marks those that change. Gives their rows.
    #[inline(always)]
    fn generation<S: Simd>(
        &self,
        simd: S,
        span: Range<usize>,
        scratch: &mut Scratch,
    ) -> Range<usize> {
        let Scratch { bytes, rows, computed } = scratch;
        let mut count = 0;
        for y in span {
            let wanted = std::mem::take(&mut rows[y].changes);
            for half in 0..self.halves {
                let wanted = (wanted >> (32 * half)) as u32;
                if wanted != 0 {
                    let around = bytes[place(y, half) - PITCH - 1..].first_chunk();
                    let (next, at) = &mut computed[count];
                    self.lookup.stages.step(
                        simd,
                        around.expect("rows have neighbours"),
                        wanted,
                        next,
                    );
                    (*at, count) = (2 * y + half, count + 1);
                }
            }
        }
        // By now the bytes that were stored singly can be loaded as vectors without a stall.
        let (mut first, mut end) = (usize::MAX, 0);
        for (next, at) in &computed[..count] {
            let (y, half, next) = (at / 2, at % 2, u8x32::load_array_ref(simd, next));
            let cells = &mut bytes[place(y, half)..][..32];
            let same = next.simd_eq(u8x32::from_slice(simd, cells)).to_bitmask() as u32;
            next.store_slice(cells);
            let changes = u64::from(!same) << (32 * half);
            rows[y].changes |= changes;
            rows[y].touched |= changes;
            (first, end) = if changes == 0 { (first, end) } else { (first.min(y), y + 1) };
        }
        first..end
    }

    /// Fills all 64 bytes of a row from its first word in each plane.
    #[inline(always)]
    fn unpack<S: Simd>(&self, simd: S, words: &[u32], row: &mut [u8]) {
        let zero = u8x32::splat(simd, 0);
        zero.store_slice(&mut row[32..]);
        for half in 0..self.halves {
            let mut cells = zero;
            for plane in (0..self.planes).rev() {
                let bits =
                    mask8x32::from_bitmask(simd, words[8 * plane * self.vectors + half].into());
                cells = cells + cells + bits.select(u8x32::splat(simd, 1), zero);
            }
            cells.store_slice(&mut row[32 * half..][..32]);
        }
    }

    #[inline(always)]
    fn pack<S: Simd>(&self, simd: S, cells: &[u8], words: &mut [u32]) {
        let (cells, mut bit) = (u8x32::from_slice(simd, cells), u8x32::splat(simd, 1));
        for plane in 0..self.planes {
            words[8 * plane * self.vectors] = (cells & bit).simd_eq(bit).to_bitmask() as u32;
            bit += bit;
        }
    }
}

#[inline(always)]
fn place(y: usize, half: usize) -> usize {
    y * PITCH + PAD + 32 * half
}
