//! Run-length data, as in RLE and MCell files.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};

use super::ReadError;
use super::canvas::Canvas;
use super::lines::Line;
use super::short_runs::{BLOCK, CHUNK, ShortRuns};
use crate::Cells;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialect {
    /// States above 24 have a prefix from `p` to `y`.
    Rle,
    /// They have one from `a` to `j`.
    MCell,
}

/// Decodes runs line by line. A count may be broken by a line end.
pub(super) struct Runs<'a> {
    canvas: &'a mut Canvas,
    dialect: Dialect,
    count: Option<u64>,
    /// A prefix that ended the last line.
    prefix: Option<u8>,
}

impl<'a> Runs<'a> {
    pub fn new(canvas: &'a mut Canvas, dialect: Dialect) -> Self {
        Self { canvas, dialect, count: None, prefix: None }
    }

    /// Checks that the data, whose last line this is, does not stop in the middle of a run.
    pub fn finish(self, last: Option<Line>) -> Result<(), ReadError> {
        match last.filter(|_| self.count.is_some() || self.prefix.is_some()) {
            Some(last) => Err(last.error(last.end(), "the data ends in the middle of a run")),
            None => Ok(()),
        }
    }

    /// Draws a line's runs. If they end with `!`, returns the text after it.
    pub fn feed<'l>(&mut self, line: &Line<'l>) -> Result<Option<&'l str>, ReadError> {
        if self.dialect != Dialect::Rle || line.text.len() < BLOCK {
            return self.step_through(line, 0..line.text.len());
        }
        dispatch!(Level::new(), simd => self.feed_with(simd, line))
    }

    #[inline(always)]
    fn feed_with<'l, S: Simd>(
        &mut self,
        simd: S,
        line: &Line<'l>,
    ) -> Result<Option<&'l str>, ReadError> {
        let bytes = line.text.as_bytes();
        let pending = b'0' + self.count.unwrap_or(0).min(9) as u8;
        let before = |at: usize| bytes[..at].last().copied().unwrap_or(pending);
        for start in (0..bytes.len()).step_by(BLOCK) {
            // The last block overlaps the one before it.
            let first = start.min(bytes.len() - BLOCK);
            let block = bytes[first..].first_chunk().expect("the line holds a block");
            let runs = ShortRuns::decode(simd, block, start - first, before(first));
            // A count is in the byte before, unless it is long or a space has come between.
            let is_ready =
                |runs: &Self, at| runs.prefix.is_none() && runs.count == short_count(before(at));
            if let Some(chunks) = runs.chunks().filter(|_| is_ready(self, start)) {
                for (cells, length) in chunks {
                    self.canvas
                        .bits(cells, length)
                        .map_err(|it| it.at(line, &line.text[start..]))?;
                }
                self.count = short_count(block[BLOCK - 1]);
                continue;
            }
            for index in (start - first) / CHUNK..BLOCK / CHUNK {
                let (at, end) = (start.max(first + CHUNK * index), first + CHUNK * (index + 1));
                if let Some((cells, length)) = runs.chunk(index).filter(|_| is_ready(self, at)) {
                    self.canvas.bits(cells, length).map_err(|it| it.at(line, &line.text[at..]))?;
                    self.count = short_count(bytes[end - 1]);
                } else if let Some(rest) = self.step_through(line, at..end)? {
                    return Ok(Some(rest));
                }
            }
        }
        Ok(None)
    }

    /// Does as [`Runs::feed`] does for a part of the line, byte by byte.
    #[inline(never)]
    fn step_through<'l>(
        &mut self,
        line: &Line<'l>,
        part: Range<usize>,
    ) -> Result<Option<&'l str>, ReadError> {
        for at in part {
            if self.step(line, at, line.text.as_bytes()[at])? {
                return Ok(Some(&line.text[at + 1..]));
            }
        }
        Ok(None)
    }

    /// Takes the byte at `at`, and says whether it ends the data.
    fn step(&mut self, line: &Line, at: usize, byte: u8) -> Result<bool, ReadError> {
        let rle = self.dialect == Dialect::Rle;
        let first_prefix = if rle { b'p' } else { b'a' };
        match (self.prefix.take(), byte) {
            (None, _) => {}
            (prefix, b'\r' | b'\n') => self.prefix = prefix,
            (Some(prefix), b'A'..=b'X') => {
                let state = 24 * (u32::from(prefix - first_prefix) + 1) + u32::from(byte - b'@');
                let state = state.try_into();
                let state = state.map_err(|_| line.unexpected_at(at, "a state of at most 255"))?;
                return self.draw(line, at, state);
            }
            // Without a capital after them, these are live cells that the author wants noticed.
            (Some(b'x' | b'y'), _) => _ = self.draw(line, at, 1)?,
            (Some(_), _) => return Err(line.unexpected_at(at, "a letter from A to X")),
        }
        match byte {
            b'0'..=b'9' => {
                let count = self.count.unwrap_or(0) * 10 + u64::from(byte - b'0');
                if count > Cells::COORDINATE_LIMIT as u64 {
                    let start = line.text[..at].trim_end_matches(|it: char| it.is_ascii_digit());
                    let message = "this run is longer than the limit of 2^60 cells";
                    return Err(line.over_limit(&line.text[start.len()..], message));
                }
                self.count = Some(count);
            }
            b'$' => {
                let rows = self.take_count(line, at)?;
                self.canvas.next_row(rows).map_err(|it| it.at(line, &line.text[at..]))?;
            }
            b'.' => return self.draw(line, at, 0),
            b'b' if rle => return self.draw(line, at, 0),
            b'o' | b'z' if rle => return self.draw(line, at, 1),
            b'A'..=b'X' => return self.draw(line, at, byte - b'@'),
            b' ' | b'\t' | b'\r' | b'\n' => {}
            b'!' if self.count.is_none() => return Ok(true),
            _ if (first_prefix..first_prefix + 10).contains(&byte) => {
                self.prefix = Some(byte);
                // Only a capital later in this line, or on the next, could make it a prefix.
                let next = line.text.as_bytes().get(at + 1);
                if !matches!(byte, b'x' | b'y') && next.is_some_and(|it| !it.is_ascii_uppercase()) {
                    return Err(line.unexpected_at(at, self.expected()));
                }
            }
            b'!' => return Err(line.unexpected_at(at, "a cell after the count")),
            _ => return Err(line.unexpected_at(at, self.expected())),
        }
        Ok(false)
    }

    fn expected(&self) -> &'static str {
        match self.dialect {
            Dialect::Rle => "a count, a cell (b, o, ., A to X), $ or !",
            Dialect::MCell => "a count, a cell (., A to X) or $",
        }
    }

    fn take_count(&mut self, line: &Line, at: usize) -> Result<u64, ReadError> {
        match self.count.take() {
            Some(0) => Err(line.error(&line.text[at..], "a run cannot have a count of 0")),
            count => Ok(count.unwrap_or(1)),
        }
    }

    fn draw(&mut self, line: &Line, at: usize, state: u8) -> Result<bool, ReadError> {
        let length = self.take_count(line, at)?;
        self.canvas.run(length, state).map_err(|overflow| overflow.at(line, &line.text[at..]))?;
        Ok(false)
    }
}

#[inline(always)]
fn short_count(byte: u8) -> Option<u64> {
    matches!(byte, b'1'..=b'9').then_some(u64::from(byte & 15))
}
