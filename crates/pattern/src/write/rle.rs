//! Writes RLE.

use std::io::{self, Write};

use num_bigint::BigUint;

use super::{Flat, Metadata, Output, notes};
use crate::text::printable;
use crate::{Cells, Point, Rect, planes};

const LINE_WIDTH: usize = 70;

/// The text is handed on when there is this much of it.
const BATCH: usize = 1 << 16;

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

pub(super) fn write(
    out: &mut Output,
    flat: &Flat,
    metadata: &Metadata,
    multi_state: bool,
) -> io::Result<()> {
    // Golly heeds this line only ahead of all other comments.
    let Point { x, y } = flat.corner();
    write!(out, "#CXRLE Pos={x},{y}")?;
    if metadata.generation != BigUint::ZERO {
        write!(out, " Gen={}", metadata.generation)?;
    }
    writeln!(out)?;
    notes::write(out, &metadata.notes, notes::HASH_TAGS)?;
    write!(out, "x = {}, y = {}", flat.frame.width, flat.frame.height)?;
    if let Some(rule) = &metadata.rule {
        write!(out, ", rule = {}", printable(rule))?;
    }
    writeln!(out)?;
    write_runs(out, &flat.cells, flat.frame, multi_state, LINE_WIDTH)?;
    writeln!(out)
}

/// About how many bytes the runs take, or 0 if they are plainly few.
pub(super) fn size(cells: &Cells) -> u64 {
    if cells.words().len() < crate::limits::MAX_FILE_BYTES / 256 {
        return 0;
    }
    let edges = cells.words().iter().map(|word| (word.bits() ^ word.bits() << 1).count_ones());
    edges.map(u64::from).sum::<u64>() * 3 / 2
}

impl Cells {
    /// RLE data on one line, such as `bo$2bo$3o!`, from the corner of the cells' box.
    pub fn to_rle(&self) -> String {
        let mut text = Vec::new();
        let frame = self.bounds().unwrap_or(Rect { x: 0, y: 0, width: 0, height: 0 });
        write_runs(&mut text, self, frame, self.max_state() > 1, usize::MAX / 2)
            .expect("a vector takes every byte");
        text.into_iter().map(char::from).collect()
    }
}

/// The letters of a state: one, or a prefix and one.
pub(super) fn letters(state: u8, multi_state: bool) -> (Option<u8>, u8) {
    match (state, multi_state) {
        (0, false) => (None, b'b'),
        (_, false) => (None, b'o'),
        (0, true) => (None, b'.'),
        _ => ((state > 24).then(|| b'o' + (state - 1) / 24), b'A' + (state - 1) % 24),
    }
}

fn write_runs(
    out: &mut dyn Write,
    cells: &Cells,
    frame: Rect,
    multi_state: bool,
    width: usize,
) -> io::Result<()> {
    // One segment adds at most this: 64 runs, two long counts and some line ends.
    const SLACK: usize = 512;
    let mut bytes = vec![0; BATCH.min(SLACK * cells.words().len()) + SLACK];
    let mut text = Text { bytes: &mut bytes, end: 0, line_end: width, width };
    let tags = [0, 1].map(|state| letters(state, multi_state).1);
    let put = |text: &mut Text, count: i64, state: u8| match letters(state, multi_state) {
        (None, letter) => text.run(count, letter),
        (Some(prefix), letter) => text.long_run(count, &[prefix, letter]),
    };
    let mut y = frame.y;
    let mut segments = cells.segments().peekable();
    // The run that is still open.
    let (mut start, mut state) = (frame.x, 0);
    while let Some(segment) = segments.next() {
        let x = segment.x();
        if segment.y() != y {
            text.run(segment.y() - y, b'$');
            (y, start) = (segment.y(), frame.x);
        }
        let planes = segment.planes();
        let mut edges = planes.iter().enumerate().fold(0, |edges, (index, plane)| {
            edges | plane ^ (plane << 1 | u64::from(state >> index & 1))
        });
        // Only a row's first run can be empty.
        if edges != 0 && x + i64::from(edges.trailing_zeros()) == start {
            state = planes::state(&planes, edges.trailing_zeros());
            edges &= edges - 1;
        }
        let two_states = state <= 1 && planes::occupied(&planes[1..]) == 0;
        while edges != 0 {
            let offset = edges.trailing_zeros();
            let count = x + i64::from(offset) - start;
            if two_states {
                text.run(count, tags[usize::from(state & 1)]);
                state ^= 1;
            } else {
                put(&mut text, count, state);
                state = planes::state(&planes, offset);
            }
            start += count;
            edges &= edges - 1;
        }
        if state != 0 && segments.peek().is_none_or(|next| (next.y(), next.x()) != (y, x + 64)) {
            put(&mut text, x + 64 - start, state);
            (start, state) = (x + 64, 0);
        }
        if text.end >= BATCH {
            out.write_all(&text.bytes[..text.end])?;
            (text.line_end, text.end) = (text.line_end - text.end, 0);
        }
    }
    text.run(1, b'!');
    out.write_all(&text.bytes[..text.end])
}

/// Runs in lines of limited width.
struct Text<'a> {
    bytes: &'a mut [u8],
    end: usize,
    /// Where the line would reach its width.
    line_end: usize,
    width: usize,
}

impl Text<'_> {
    /// Writes a short run as one word, with no branch on its count.
    #[inline(always)]
    fn run(&mut self, count: i64, letter: u8) {
        let Some(&entry) = COUNTS.get(count as usize) else {
            return self.long_run(count, &[letter]);
        };
        let digits = entry >> 24;
        self.make_room(digits as usize + 1);
        let token = entry | u32::from(letter) << (8 * digits);
        self.bytes[self.end..self.end + 4].copy_from_slice(&token.to_le_bytes());
        self.end += digits as usize + 1;
    }

    #[inline(always)]
    fn long_run(&mut self, count: i64, letters: &[u8]) {
        let digits = if count == 1 { 0 } else { count.ilog10() as usize + 1 };
        self.make_room(digits + letters.len());
        let mut left = count;
        for digit in self.bytes[self.end..][..digits].iter_mut().rev() {
            *digit = b'0' + (left % 10) as u8;
            left /= 10;
        }
        self.bytes[self.end + digits..][..letters.len()].copy_from_slice(letters);
        self.end += digits + letters.len();
    }

    #[inline(always)]
    fn make_room(&mut self, length: usize) {
        if self.end + length > self.line_end {
            self.bytes[self.end] = b'\n';
            self.end += 1;
            self.line_end = self.end + self.width;
        }
    }
}
