//! Unions, differences and distances.

use ca_pattern::{Cells, CellsBuilder};

/// A displacement: x, then y.
pub(crate) type Offset = [i64; 2];

pub(crate) fn union<'a>(parts: impl IntoIterator<Item = &'a Cells>) -> Cells {
    let mut builder = CellsBuilder::default();
    parts.into_iter().for_each(|part| builder.add_cells(part, 0, 0));
    builder.finish()
}

/// The exclusive or of the states of all these patterns, each moved.
pub(crate) fn exclusive_sum<'a>(terms: impl IntoIterator<Item = (&'a Cells, Offset)>) -> Cells {
    let mut words = Vec::new();
    for (cells, [dx, dy]) in terms {
        let moved = cells.translated(dx, dy);
        words.extend(moved.words().iter().map(|w| ((w.y(), w.x(), w.plane()), w.bits())));
    }
    words.sort_by_key(|&(place, _)| place);
    let mut builder = CellsBuilder::default();
    for same in words.chunk_by(|a, b| a.0 == b.0) {
        let (y, x, plane) = same[0].0;
        builder.add_bits(x, y, plane, same.iter().fold(0, |sum, word| sum ^ word.1));
    }
    builder.finish()
}

/// Where `later`, moved back by `shift`, differs from `earlier`.
pub(crate) fn difference(earlier: &Cells, later: &Cells, shift: Offset) -> Cells {
    exclusive_sum([(earlier, [0, 0]), (later, shift.map(|along| -along))])
}

/// Whether a cell of `a` lies within `gap` cells of a cell of `b`, once `b` is moved.
pub(crate) fn are_near(a: &Cells, b: &Cells, [dx, dy]: Offset, gap: i64) -> bool {
    let words = a.words();
    b.iter().any(|cell| {
        let (x, y) = (cell.x + dx, cell.y + dy);
        let rows = &words[words.partition_point(|word| word.y() < y - gap)..];
        rows.iter().take_while(|word| word.y() <= y + gap).any(|word| {
            let (low, high) = ((x - gap - word.x()).max(0), (x + gap - word.x()).min(63));
            low <= high && word.bits() >> low << (63 - high + low) != 0
        })
    })
}

/// The union of many patterns, in memory that follows the union and not their number.
#[derive(Default)]
pub(crate) struct Pile {
    /// The occupied cells of each segment, by row and column.
    merged: Vec<(Offset, u64)>,
    /// The same for segments that were not among those, in runs that are each in order.
    fresh: Vec<(Offset, u64)>,
}

impl Pile {
    pub fn add(&mut self, cells: &Cells) {
        let mut cursor = 0;
        for segment in cells.segments() {
            let place = [segment.y(), segment.x()];
            cursor = seek(&self.merged, cursor, |known| known.0 < place);
            match self.merged.get_mut(cursor).filter(|known| known.0 == place) {
                Some(known) => known.1 |= segment.occupied(),
                None => self.fresh.push((place, segment.occupied())),
            }
        }
        if self.fresh.len() > self.merged.len() / 2 {
            self.merge();
        }
    }

    fn merge(&mut self) {
        self.merged.append(&mut self.fresh);
        // The stable sort merges runs.
        self.merged.sort_by_key(|&(place, _)| place);
        self.merged.dedup_by(|later, kept| {
            kept.1 |= if later.0 == kept.0 { later.1 } else { 0 };
            later.0 == kept.0
        });
    }

    /// Every cell that was not dead, in state 1.
    pub fn finish(mut self) -> Cells {
        self.merge();
        let mut builder = CellsBuilder::with_capacity(self.merged.len());
        self.merged.into_iter().for_each(|([y, x], bits)| builder.add_bits(x, y, 0, bits));
        builder.finish()
    }
}

/// The partition point of sorted items, which is known to be at `from` or likely just after it.
#[inline]
pub(super) fn seek<T>(items: &[T], from: usize, is_before: impl Fn(&T) -> bool) -> usize {
    const NEAR: usize = 8;
    match items[from..].iter().take(NEAR).take_while(|item| is_before(item)).count() {
        NEAR => from + items[from..].partition_point(is_before),
        skipped => from + skipped,
    }
}
