//! Writes RLE.

use std::io::{self, Write};

use num_bigint::BigUint;

use super::{Flat, Metadata, Output, notes, runs};
use crate::text::printable;
use crate::{Cells, Point, Rect};

const LINE_WIDTH: usize = 70;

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
    runs::write(out, &flat.cells, flat.frame, multi_state, LINE_WIDTH)?;
    writeln!(out)?;
    metadata.rule_file.iter().try_for_each(|file| write!(out, "\n{file}"))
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
        runs::write(&mut text, self, frame, self.max_state() > 1, usize::MAX)
            .expect("a vector takes every byte");
        text.into_iter().map(char::from).collect()
    }
}
