//! Run-length data, as in RLE and MCell files.
//!
//! A random soup defeats the branch predictor, so plain stretches take a path with no branches:
//! what a byte draws depends only on it and the byte before, and each of those is one look-up.

use super::ReadError;
use super::canvas::{Canvas, Overflow};
use super::lines::Line;
use crate::Cells;

/// The bytes that the fast path takes at once. They draw at most 37 cells.
const CHUNK: usize = 8;

// The AND of `AS_COUNT[previous byte]` and `AS_CELL[byte]` has these fields.
const LENGTH: u32 = 0x3f;
const TWO_DIGITS: u32 = 1 << 6;
const UNUSUAL: u32 = 1 << 7;
const LIVE: u32 = 0x1ff << 8;

const AS_COUNT: [u32; 256] = {
    let mut table = [UNUSUAL | 1 << 8 | 1; 256];
    let mut count = 1;
    while count <= 9 {
        table[b'0' as usize + count as usize] =
            UNUSUAL | TWO_DIGITS | ((1 << count) - 1) << 8 | count;
        count += 1;
    }
    table
};

const AS_CELL: [u32; 256] = {
    let mut table = [UNUSUAL; 256];
    let mut digit = b'1';
    while digit <= b'9' {
        table[digit as usize] = TWO_DIGITS;
        digit += 1;
    }
    (table[b'b' as usize], table[b'.' as usize]) = (LENGTH, LENGTH);
    (table[b'o' as usize], table[b'A' as usize]) = (LENGTH | LIVE, LENGTH | LIVE);
    table
};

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
        let mut at = 0;
        for chunk in line.text.as_bytes().chunks(CHUNK) {
            if let Some(drawn) = self.plain(chunk) {
                drawn.map_err(|overflow| overflow.at(line, &line.text[at..]))?;
                at += chunk.len();
                continue;
            }
            for &byte in chunk {
                if self.step(line, at, byte)? {
                    return Ok(Some(&line.text[at + 1..]));
                }
                at += 1;
            }
        }
        Ok(None)
    }

    /// Draws a chunk if it has only dead and live runs shorter than ten.
    #[inline]
    fn plain(&mut self, chunk: &[u8]) -> Option<Result<(), Overflow>> {
        let pending = self.count.unwrap_or(0);
        if self.dialect != Dialect::Rle || self.prefix.is_some() || pending > 9 {
            return None;
        }
        let mut previous = b'0' + pending as u8;
        let (mut bits, mut length, mut flags) = (0, 0, 0);
        let mut take = |byte: u8| {
            let run = AS_COUNT[usize::from(previous)] & AS_CELL[usize::from(byte)];
            flags |= run;
            // The shift heeds only the `LENGTH` field of the sum.
            bits |= u64::from(run >> 8).wrapping_shl(length);
            length += run;
            previous = byte;
        };
        match <[u8; CHUNK]>::try_from(chunk) {
            Ok(whole) => whole.into_iter().for_each(take),
            Err(_) => chunk.iter().for_each(|&byte| take(byte)),
        }
        if flags & (TWO_DIGITS | UNUSUAL) != 0 || self.count == Some(0) {
            return None;
        }
        self.count = previous.is_ascii_digit().then_some(u64::from(previous & 15));
        Some(self.canvas.bits(bits, length & LENGTH))
    }

    /// Takes the byte at `at`, and says whether it ends the data.
    fn step(&mut self, line: &Line, at: usize, byte: u8) -> Result<bool, ReadError> {
        let rle = self.dialect == Dialect::Rle;
        let first_prefix = if rle { b'p' } else { b'a' };
        match (self.prefix.take(), byte) {
            (None, _) => {}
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
            b' ' | b'\t' => {}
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
