//! Collects a file's cells within the limits.

use super::lines::Line;
use super::{ReadError, ReadErrorKind};
use crate::limits::MAX_WORDS;
use crate::planes::{self, Planes};
use crate::{Cells, CellsBuilder, Word};

/// The limit that a file passed.
#[derive(Clone, Copy, Debug)]
pub(super) enum Overflow {
    Cells,
    Memory,
    Coordinates,
}

impl Overflow {
    pub fn at(self, line: &Line, part: &str) -> ReadError {
        let message = match self {
            Self::Cells => format!(
                "the pattern passes the limit of {} packed cells, or {MAX_WORDS} scattered ones; a macrocell (.mc) file holds more",
                64 * MAX_WORDS as u64
            ),
            Self::Memory => {
                let message = "the cells do not fit within the memory limit".to_owned();
                return line.over_limit(part, message).with_kind(ReadErrorKind::Memory);
            }
            Self::Coordinates => "the cells pass the limit of 2^60 rows or columns".into(),
        };
        line.over_limit(part, message)
    }
}

/// A pen that draws runs of cells from left to right.
#[derive(Debug)]
pub(super) struct Canvas {
    x: i64,
    y: i64,
    /// The cells so far of the segment that the pen is in.
    segment: Planes,
    cells: CellsBuilder,
    /// The words of all the patterns in the file, so that a stream shares one limit.
    words: usize,
    max_words: usize,
    /// The furthest column and row that a run has covered, plus one.
    extent: (i64, i64),
}

impl Default for Canvas {
    fn default() -> Self {
        Self::within(usize::MAX)
    }
}

impl Canvas {
    /// A canvas whose cells take at most this many bytes.
    pub fn within(max_memory: usize) -> Self {
        let (x, y, segment, cells, words, extent) = Default::default();
        let max_words = MAX_WORDS.min(max_memory / size_of::<Word>());
        Self { x, y, segment, cells, words, max_words, extent }
    }

    #[inline(always)]
    pub fn move_to(&mut self, x: i64, y: i64) -> Result<(), Overflow> {
        if (x >> 6, y) != (self.x >> 6, self.y) {
            self.flush()?;
        }
        // The pen rests one past the last cell of a row.
        if (x - 1).max(y) > Cells::COORDINATE_LIMIT {
            return Err(Overflow::Coordinates);
        }
        (self.x, self.y) = (x, y);
        Ok(())
    }

    /// Goes down this many rows, at most 2^61, to column 0.
    pub fn next_row(&mut self, rows: u64) -> Result<(), Overflow> {
        self.measure();
        self.move_to(0, self.y + rows as i64)
    }

    /// Draws this many cells, at most 2^61, in one state.
    #[inline]
    pub fn run(&mut self, length: u64, state: u8) -> Result<(), Overflow> {
        let end = self.x + length as i64;
        if state == 0 {
            return self.move_to(end, self.y);
        }
        self.check_room(self.words as u64 + length / 64 * u64::from(state.count_ones()))?;
        while self.x < end {
            let step = (end - self.x).min(64 - (self.x & 63));
            planes::set(&mut self.segment, u64::MAX >> (64 - step) << (self.x & 63), state);
            self.move_to(self.x + step, self.y)?;
        }
        Ok(())
    }

    #[inline]
    pub fn cell(&mut self, state: u8) -> Result<(), Overflow> {
        if state <= 1 { self.bits(state.into(), 1) } else { self.run(1, state) }
    }

    /// Draws fewer than 64 cells, each dead or in state 1, from the low bits.
    #[inline(always)]
    pub fn bits(&mut self, bits: u64, length: u32) -> Result<(), Overflow> {
        let offset = (self.x & 63) as u32;
        self.segment[0] |= bits << offset;
        self.move_to(self.x + i64::from(length), self.y)?;
        self.segment[0] |= bits >> 1 >> (63 - offset);
        Ok(())
    }

    /// Ends a pattern, and gives its cells and the width and height that the pen covered.
    pub fn take(&mut self) -> (Cells, (u64, u64)) {
        self.measure();
        self.cells.add_planes(self.x & !63, self.y, &self.segment);
        let next = Self { words: self.words, max_words: self.max_words, ..Self::default() };
        let done = std::mem::replace(self, next);
        (done.cells.finish(), (done.extent.0 as u64, done.extent.1 as u64))
    }

    #[inline]
    fn check_room(&self, words: u64) -> Result<(), Overflow> {
        if words <= self.max_words as u64 {
            return Ok(());
        }
        Err(if words > MAX_WORDS as u64 { Overflow::Cells } else { Overflow::Memory })
    }

    fn measure(&mut self) {
        if self.x > 0 {
            self.extent = (self.extent.0.max(self.x), self.extent.1.max(self.y + 1));
        }
    }

    #[inline(never)]
    fn flush(&mut self) -> Result<(), Overflow> {
        let used = if planes::occupied(&self.segment[1..]) == 0 { 1 } else { self.segment.len() };
        for plane in 0..used {
            let bits = std::mem::take(&mut self.segment[plane]);
            if bits == 0 {
                continue;
            }
            self.words += 1;
            // Room stays for the last segment, so the vector never doubles past the limit.
            self.check_room((self.words + self.segment.len()) as u64)?;
            self.cells.add_aligned(self.x & !63, self.y, plane, bits);
        }
        Ok(())
    }
}
