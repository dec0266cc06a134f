//! Writes Life 1.05 and Life 1.06.

use std::io::{self, Write};

use num_bigint::{BigInt, BigUint};

use super::{Flat, LIFE, Metadata, Output, notes};
use crate::text::printable;
use crate::{Cells, Pattern, Word};

/// A block ends where more rows than this are dead.
const LONGEST_GAP: i64 = 8;

/// At most how many bytes the positions take.
pub(super) fn size_106(pattern: &Pattern) -> BigUint {
    let Some(bounds) = pattern.bounds() else { return BigUint::ZERO };
    let digits = |start: BigInt, length: BigUint| {
        start.to_string().len().max((start + BigInt::from(length)).to_string().len())
    };
    pattern.population() * (digits(bounds.x, bounds.width) + digits(bounds.y, bounds.height) + 2)
}

/// About how many bytes the rows take.
pub(super) fn size_105(cells: &Cells) -> u64 {
    cells.words().iter().map(|word| 65 - u64::from(word.bits().leading_zeros())).sum()
}

pub(super) fn write_106(out: &mut Output, flat: &Flat) -> io::Result<()> {
    writeln!(out, "#Life 1.06")?;
    flat.cells.iter().try_for_each(|cell| writeln!(out, "{} {}", cell.x, cell.y))
}

pub(super) fn write_105(out: &mut Output, flat: &Flat, metadata: &Metadata) -> io::Result<()> {
    writeln!(out, "#Life 1.05")?;
    notes::write(out, &metadata.notes, ["#D "; 3])?;
    match metadata.rule.as_deref() {
        None | Some(LIFE) => writeln!(out, "#N")?,
        Some(rule) => {
            writeln!(out, "#R {}", survival_first(rule).unwrap_or_else(|| printable(rule)))?
        }
    }
    // The format allows 80 characters in a line, so the blocks are columns of one word.
    let mut words = flat.cells.translated(-flat.frame.x, 0).words;
    words.sort_unstable_by_key(|word| (word.x(), word.y()));
    let same_block = |a: &Word, b: &Word| a.x() == b.x() && b.y() - a.y() <= LONGEST_GAP + 1;
    for block in words.chunk_by(same_block) {
        let margin = block.iter().fold(0, |all, word| all | word.bits()).trailing_zeros();
        let mut y = block[0].y();
        writeln!(out, "#P {} {y}", flat.frame.x + block[0].x() + i64::from(margin))?;
        for word in block {
            (y..word.y()).try_for_each(|_| writeln!(out, "."))?;
            for column in margin..=word.bits().ilog2() {
                out.write_all(if word.bits() >> column & 1 == 1 { b"*" } else { b"." })?;
            }
            writeln!(out)?;
            y = word.y() + 1;
        }
    }
    Ok(())
}

/// `23/36` for `B36/S23`, which is the spelling that the format's own readers know.
fn survival_first(rule: &str) -> Option<String> {
    let (birth, survival) = rule.strip_prefix('B')?.split_once("/S")?;
    let is_plain = birth.bytes().chain(survival.bytes()).all(|byte| byte.is_ascii_digit());
    is_plain.then(|| format!("{survival}/{birth}"))
}
