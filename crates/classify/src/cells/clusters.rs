//! Groups cells that lie within a given distance of each other.

use ca_pattern::{Cell, Cells, CellsBuilder, Rect, Word};
use ca_stepper::{Budget, Reservation, Stop};

use super::sets::seek;
use super::{Offset, UnionFind};

/// Cells of one segment, each within the gap of the next.
#[derive(Clone, Copy)]
struct Span {
    y: i64,
    left: i64,
    /// The last column.
    right: i64,
    /// Bit i is the cell in column `left + i`.
    bits: u64,
    /// The segment's first word.
    word: u32,
    /// The next span of the same cluster, or 0 after the last.
    next: u32,
}

/// With its label, and its place in a union-find and in a sorted order.
const BYTES_PER_SPAN: usize = size_of::<Span>() + 20;
const BYTES_PER_CLUSTER: usize = size_of::<Option<(usize, Rect)>>();
/// Fewer spans than this are not worth a look at the budget.
const BATCH: usize = 1 << 14;

/// The classes of cells under "at most `gap` apart along both axes", in reading order.
pub(crate) struct Clusters<'a> {
    words: &'a [Word],
    spans: Vec<Span>,
    labels: Vec<usize>,
    /// Each cluster's first span, and its box.
    heads: Vec<(usize, Rect)>,
    _memory: Reservation,
}

impl<'a> Clusters<'a> {
    /// Distance along an axis that is not `free` counts as nothing, since that axis may wrap.
    pub fn new(cells: &'a Cells, gap: i64, free: [bool; 2], budget: &Budget) -> Result<Self, Stop> {
        let mut memory = budget.reserve(0)?;
        let mut spans = spans(cells.words(), gap, &mut memory, budget)?;
        let sets = match free {
            [true, true] => link_on_plane(&spans, gap, budget)?,
            [true, false] => link_along(&spans, gap, |span| (span.left, span.right)),
            [false, true] => link_along(&spans, gap, |span| (span.y, span.y)),
            [false, false] => link_along(&spans, gap, |_| (0, 0)),
        };
        memory.resize(BYTES_PER_SPAN * spans.len() + BYTES_PER_CLUSTER * sets.sets())?;
        let labels = sets.labels();
        let mut heads: Vec<Option<(usize, Rect)>> = vec![None; sets.sets()];
        for (index, span) in spans.iter_mut().enumerate().rev() {
            let rect =
                Rect { x: span.left, y: span.y, width: span.right - span.left + 1, height: 1 };
            let head = &mut heads[labels[index]];
            span.next = head.map_or(0, |(next, _)| next as u32);
            *head = Some((index, head.map_or(rect, |(_, rest)| rect.union(rest))));
        }
        let heads = heads.into_iter().flatten().collect();
        Ok(Self { words: cells.words(), spans, labels, heads, _memory: memory })
    }

    pub fn len(&self) -> usize {
        self.heads.len()
    }

    pub fn bounds(&self, cluster: usize) -> Rect {
        self.heads[cluster].1
    }

    /// The occupied cells as an 8×8 picture from the corner of their box, if they fit in one.
    pub fn picture(&self, cluster: usize) -> Option<u64> {
        let bounds = self.bounds(cluster);
        let place = |span: &Span| span.bits << (8 * (span.y - bounds.y) + span.left - bounds.x);
        (bounds.width <= 8 && bounds.height <= 8).then(|| self.spans_of(cluster).map(place).sum())
    }

    /// The cells, with `origin` moved to (0, 0).
    pub fn cells(&self, cluster: usize, origin: Offset) -> Cells {
        let mut builder = CellsBuilder::default();
        for span in self.spans_of(cluster) {
            let planes = self.words[span.word as usize..].iter();
            for word in planes.take_while(|word| (word.x(), word.y()) == (span.left & !63, span.y))
            {
                let bits = word.bits() >> (span.left & 63) & span.bits;
                builder.add_bits(span.left - origin[0], span.y - origin[1], word.plane(), bits);
            }
        }
        builder.finish()
    }

    /// The cluster of a position that is one of the cells.
    pub fn label_at(&self, x: i64, y: i64) -> usize {
        self.labels[self.spans.partition_point(|span| (span.y, span.right) < (y, x))]
    }

    /// Each of some of the cells, with its cluster.
    pub fn label(&self, cells: &Cells) -> impl Iterator<Item = (Cell, usize)> {
        let mut cursor = 0;
        cells.iter().map(move |cell| {
            cursor = seek(&self.spans, cursor, |span| (span.y, span.right) < (cell.y, cell.x));
            (cell, self.labels[cursor])
        })
    }

    fn spans_of(&self, cluster: usize) -> impl Iterator<Item = &Span> {
        let first = &self.spans[self.heads[cluster].0];
        std::iter::successors(Some(first), |span| {
            (span.next != 0).then(|| &self.spans[span.next as usize])
        })
    }
}

fn spans(
    words: &[Word],
    gap: i64,
    memory: &mut Reservation,
    budget: &Budget,
) -> Result<Vec<Span>, Stop> {
    let mut spans = Vec::with_capacity((2 * words.len()).min(BATCH));
    let mut word = 0;
    for planes in words.chunk_by(|a, b| a.y() == b.y() && a.x() == b.x()) {
        if spans.len() + 64 > spans.capacity().max(BATCH) {
            budget.check()?;
            memory.resize(BYTES_PER_SPAN * (spans.len() + spans.len() / 4))?;
            spans.reserve_exact(spans.len() / 4);
        }
        let (x, y) = (planes[0].x(), planes[0].y());
        let mut rest = planes.iter().fold(0, |bits, plane| bits | plane.bits());
        // Smearing each cell over the gap after it makes a span's bits contiguous.
        let smeared = (1..gap.min(64)).fold(rest, |smeared, by| smeared | rest << by);
        while rest != 0 {
            let start = rest.trailing_zeros();
            let bits = rest >> start & u64::MAX >> (64 - (smeared >> start).trailing_ones());
            rest ^= bits << start;
            let left = x + i64::from(start);
            spans.push(Span {
                y,
                left,
                right: left + i64::from(bits.ilog2()),
                bits,
                word,
                next: 0,
            });
        }
        word += planes.len() as u32;
    }
    Ok(spans)
}

fn link_on_plane(spans: &[Span], gap: i64, budget: &Budget) -> Result<UnionFind, Stop> {
    let mut sets = UnionFind::new(spans.len());
    // For each row so far: its first span that can still be near, and its end.
    let mut rows: Vec<(i64, usize, usize)> = Vec::new();
    let mut start = 0;
    for row in spans.chunk_by(|a, b| a.y == b.y) {
        let end = start + row.len();
        if start * gap as usize / BATCH != end * gap as usize / BATCH {
            budget.check()?;
        }
        for index in (start + 1..end).filter(|&at| spans[at].left - spans[at - 1].right <= gap) {
            sets.join(index - 1, index);
        }
        for &(_, mut above, above_end) in rows.iter().rev().take_while(|r| row[0].y - r.0 <= gap) {
            for (index, span) in (start..).zip(row) {
                while above < above_end && spans[above].right < span.left - gap {
                    above += 1;
                }
                let near = (above..above_end).take_while(|&at| spans[at].left <= span.right + gap);
                near.for_each(|other| sets.join(other, index));
            }
        }
        rows.push((row[0].y, start, end));
        start = end;
    }
    Ok(sets)
}

fn link_along(spans: &[Span], gap: i64, ends: impl Fn(&Span) -> (i64, i64)) -> UnionFind {
    let mut sets = UnionFind::new(spans.len());
    let mut order: Vec<usize> = (0..spans.len()).collect();
    order.sort_by_key(|&index| ends(&spans[index]));
    let mut reached = i64::MIN;
    for pair in order.windows(2) {
        reached = reached.max(ends(&spans[pair[0]]).1);
        if ends(&spans[pair[1]]).0 - reached <= gap {
            sets.join(pair[0], pair[1]);
        }
    }
    sets
}
