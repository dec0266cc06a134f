//! Run-length data.
//!
//! A maze has a run for every two cells, so two-state runs come from a table eight cells at a time,
//! and lines are broken afterwards, in a pass of their own.

use std::io::{self, Write};

use crate::{Cells, Rect, planes};

/// The text is handed on when there is this much of it.
const BATCH: usize = 1 << 16;

/// More than one segment can add: 64 runs and two long counts.
const SLACK: usize = 512;

/// For each count below 100, its digits in the low bytes and their number in the top one. A count
/// of 1 has none.
const COUNTS: [u32; 100] = {
    let mut table = [0; 100];
    let mut count = 2;
    while count < 100 {
        let (tens, ones) = (b'0' as u32 + count / 10, b'0' as u32 + count % 10);
        table[count as usize] =
            if count < 10 { 1 << 24 | ones } else { 2 << 24 | ones << 8 | tens };
        count += 1;
    }
    table
};

/// The runs that end within eight cells, where the first cell ends one.
#[derive(Clone, Copy)]
struct Window {
    /// All of them but the count of the first, which began earlier.
    text: [u8; 8],
    length: u8,
    /// Where the run that stays open starts, and its state.
    start: u8,
    state: u8,
}

/// Bit 0 of the index is the state before the window. Bit i is set if cell i starts a run.
const WINDOWS: [Window; 256] = {
    let mut table = [Window { text: [0; 8], length: 0, start: 0, state: 0 }; 256];
    let mut index = 0;
    while index < 256 {
        let window = &mut table[index];
        window.state = index as u8 & 1;
        let mut cell = 0;
        while cell < 8 {
            if (index | 1) >> cell & 1 == 1 {
                if cell - window.start > 1 {
                    window.text[window.length as usize] = b'0' + cell - window.start;
                    window.length += 1;
                }
                window.text[window.length as usize] = letters(window.state, false).1;
                window.length += 1;
                (window.start, window.state) = (cell, window.state ^ 1);
            }
            cell += 1;
        }
        index += 1;
    }
    table
};

/// The letters of a state: one, or a prefix and one.
#[inline]
pub(super) const fn letters(state: u8, multi_state: bool) -> (Option<u8>, u8) {
    match (state, multi_state) {
        (0, false) => (None, b'b'),
        (_, false) => (None, b'o'),
        (0, true) => (None, b'.'),
        (1..=24, true) => (None, b'@' + state),
        _ => (Some(b'o' + (state - 1) / 24), b'A' + (state - 1) % 24),
    }
}

/// Writes the cells from the corner of `frame` up to the `!`, in lines of at most `width`.
pub(super) fn write(
    out: &mut dyn Write,
    cells: &Cells,
    frame: Rect,
    multi_state: bool,
    width: usize,
) -> io::Result<()> {
    match multi_state {
        true => encode::<true>(out, cells, frame, width),
        false => encode::<false>(out, cells, frame, width),
    }
}

fn encode<const MULTI_STATE: bool>(
    out: &mut dyn Write,
    cells: &Cells,
    frame: Rect,
    width: usize,
) -> io::Result<()> {
    let mut bytes = vec![0; BATCH.min(SLACK * cells.words().len()) + SLACK];
    let mut text = Text { bytes: &mut bytes, end: 0 };
    let mut y = frame.y;
    // The run that is still open.
    let (mut start, mut state) = (frame.x, 0);
    let mut segments = cells.segments().peekable();
    while let Some(segment) = segments.next() {
        let x = segment.x();
        if segment.y() != y {
            text.run(segment.y() - y, (None, b'$'));
            (y, start) = (segment.y(), frame.x);
        }
        let planes: &[u64] = if MULTI_STATE { &segment.planes() } else { &[segment.occupied()] };
        let mut edges = planes.iter().enumerate().fold(0, |edges, (index, plane)| {
            edges | plane ^ (plane << 1 | u64::from(state >> index & 1))
        });
        // Only a row's first run can be empty.
        if edges != 0 && x + i64::from(edges.trailing_zeros()) == start {
            state = planes::state(planes, edges.trailing_zeros());
            edges &= edges - 1;
        }
        while edges != 0 {
            let offset = edges.trailing_zeros();
            let end = x + i64::from(offset);
            if MULTI_STATE {
                text.run(end - start, letters(state, true));
                (start, state) = (end, planes::state(planes, offset));
                edges &= edges - 1;
            } else {
                let window = &WINDOWS[usize::from((edges >> offset) as u8 & !1 | state)];
                text.count(end - start);
                text.push(window.text, window.length.into());
                (start, state) = (end + i64::from(window.start), window.state);
                edges &= !0xff << offset;
            }
        }
        let stops = segments.peek().is_none_or(|next| (next.y(), next.x()) != (y, x + 64));
        if stops && state != 0 {
            text.run(x + 64 - start, letters(state, MULTI_STATE));
            (start, state) = (x + 64, 0);
        }
        if text.end >= BATCH {
            let written = write_lines(out, &text.bytes[..text.end], width)?;
            text.bytes.copy_within(written..text.end, 0);
            text.end -= written;
        }
    }
    text.run(1, (None, b'!'));
    let written = write_lines(out, &text.bytes[..text.end], width)?;
    out.write_all(&text.bytes[written..text.end])
}

/// Writes the full lines, never splitting a run, and returns how much of the text they took.
fn write_lines(out: &mut dyn Write, text: &[u8], width: usize) -> io::Result<usize> {
    if width > BATCH {
        return out.write_all(text).map(|()| text.len());
    }
    let mut lines = Vec::with_capacity(text.len() + text.len() / 16);
    let mut rest = text;
    while rest.len() > width {
        let ends_run = |byte: &u8| !matches!(byte, b'0'..=b'9' | b'p'..=b'y');
        let line;
        (line, rest) =
            rest.split_at(rest[..width].iter().rposition(ends_run).map_or(width, |at| at + 1));
        lines.extend_from_slice(line);
        lines.push(b'\n');
    }
    out.write_all(&lines).map(|()| text.len() - rest.len())
}

/// Text that is stored a word at a time, so that its length causes no branch.
struct Text<'a> {
    bytes: &'a mut [u8],
    end: usize,
}

impl Text<'_> {
    #[inline(always)]
    fn push<const SIZE: usize>(&mut self, word: [u8; SIZE], length: usize) {
        self.bytes[self.end..][..SIZE].copy_from_slice(&word);
        self.end += length;
    }

    #[inline(always)]
    fn count(&mut self, count: i64) {
        if let Some(&digits) = COUNTS.get(count as usize) {
            return self.push(digits.to_le_bytes(), (digits >> 24) as usize);
        }
        let (length, mut left) = (count.ilog10() as usize + 1, count);
        for digit in self.bytes[self.end..][..length].iter_mut().rev() {
            *digit = b'0' + (left % 10) as u8;
            left /= 10;
        }
        self.end += length;
    }

    #[inline(always)]
    fn run(&mut self, count: i64, letters: (Option<u8>, u8)) {
        self.count(count);
        match letters {
            (None, letter) => self.push([letter], 1),
            (Some(prefix), letter) => self.push([prefix, letter], 2),
        }
    }
}
