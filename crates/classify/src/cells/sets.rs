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
    builder: CellsBuilder,
    words: usize,
    merged_words: usize,
}

impl Pile {
    pub fn add(&mut self, cells: &Cells) {
        for segment in cells.segments() {
            self.builder.add_bits(segment.x(), segment.y(), 0, segment.occupied());
        }
        self.words += cells.words().len();
        if self.words > 1024 + 4 * self.merged_words {
            let merged = std::mem::take(&mut self.builder).finish();
            self.builder.add_cells(&merged, 0, 0);
            (self.words, self.merged_words) = (0, merged.words().len());
        }
    }

    /// Every cell that was not dead, in state 1.
    pub fn finish(self) -> Cells {
        self.builder.finish()
    }
}
