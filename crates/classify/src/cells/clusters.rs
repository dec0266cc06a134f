//! Groups cells that lie within a given distance of each other.

use ca_pattern::{Cells, CellsBuilder, Rect, Word};

use super::{Offset, UnionFind};

/// Cells of one segment, each within the gap of the next.
#[derive(Clone, Copy)]
struct Run {
    y: i64,
    left: i64,
    /// The last column.
    right: i64,
    /// Bit i is the cell in column `left + i`.
    bits: u64,
    /// The segment's first word.
    word: u32,
    /// The next run of the same cluster, or 0 after the last.
    next: u32,
}

/// The classes of cells under "at most `gap` apart along both axes", in reading order.
pub(crate) struct Clusters<'a> {
    words: &'a [Word],
    runs: Vec<Run>,
    labels: Vec<usize>,
    /// Each cluster's first run, and its box.
    heads: Vec<(usize, Rect)>,
}

impl<'a> Clusters<'a> {
    /// Distance along an axis that is not `free` counts as nothing, since that axis may wrap.
    pub fn new(cells: &'a Cells, gap: i64, free: [bool; 2]) -> Self {
        let mut runs = runs(cells.words(), gap);
        let sets = match free {
            [true, true] => link_on_plane(&runs, gap),
            [true, false] => link_along(&runs, gap, |run| (run.left, run.right)),
            [false, true] => link_along(&runs, gap, |run| (run.y, run.y)),
            [false, false] => link_along(&runs, gap, |_| (0, 0)),
        };
        let labels = sets.labels();
        let mut heads: Vec<Option<(usize, Rect)>> = vec![None; sets.sets()];
        for (index, run) in runs.iter_mut().enumerate().rev() {
            let rect = Rect { x: run.left, y: run.y, width: run.right - run.left + 1, height: 1 };
            let head = &mut heads[labels[index]];
            run.next = head.map_or(0, |(next, _)| next as u32);
            *head = Some((index, head.map_or(rect, |(_, rest)| rect.union(rest))));
        }
        Self { words: cells.words(), runs, labels, heads: heads.into_iter().flatten().collect() }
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
        let place = |run: &Run| run.bits << (8 * (run.y - bounds.y) + run.left - bounds.x);
        (bounds.width <= 8 && bounds.height <= 8).then(|| self.runs_of(cluster).map(place).sum())
    }

    /// The cells, with `origin` moved to (0, 0).
    pub fn cells(&self, cluster: usize, origin: Offset) -> Cells {
        let mut builder = CellsBuilder::default();
        for run in self.runs_of(cluster) {
            let planes = self.words[run.word as usize..].iter();
            for word in planes.take_while(|word| (word.x(), word.y()) == (run.left & !63, run.y)) {
                let bits = word.bits() >> (run.left & 63) & run.bits;
                builder.add_bits(run.left - origin[0], run.y - origin[1], word.plane(), bits);
            }
        }
        builder.finish()
    }

    /// The cluster of a position that is one of the cells.
    pub fn label_at(&self, x: i64, y: i64) -> usize {
        self.labels[self.runs.partition_point(|run| (run.y, run.right) < (y, x))]
    }

    fn runs_of(&self, cluster: usize) -> impl Iterator<Item = &Run> {
        let first = &self.runs[self.heads[cluster].0];
        std::iter::successors(Some(first), |run| {
            (run.next != 0).then(|| &self.runs[run.next as usize])
        })
    }
}

fn runs(words: &[Word], gap: i64) -> Vec<Run> {
    let mut runs = Vec::with_capacity(2 * words.len());
    let mut word = 0;
    for planes in words.chunk_by(|a, b| a.y() == b.y() && a.x() == b.x()) {
        let (x, y) = (planes[0].x(), planes[0].y());
        let mut rest = planes.iter().fold(0, |bits, plane| bits | plane.bits());
        // Smearing each cell over the gap after it makes a run's bits contiguous.
        let smeared = (1..gap.min(64)).fold(rest, |smeared, by| smeared | rest << by);
        while rest != 0 {
            let start = rest.trailing_zeros();
            let bits = rest >> start & u64::MAX >> (64 - (smeared >> start).trailing_ones());
            rest ^= bits << start;
            let left = x + i64::from(start);
            runs.push(Run { y, left, right: left + i64::from(bits.ilog2()), bits, word, next: 0 });
        }
        word += planes.len() as u32;
    }
    runs
}

fn link_on_plane(runs: &[Run], gap: i64) -> UnionFind {
    let mut sets = UnionFind::new(runs.len());
    // For each row so far: its first run that can still be near, and its end.
    let mut rows: Vec<(i64, usize, usize)> = Vec::new();
    let mut start = 0;
    for row in runs.chunk_by(|a, b| a.y == b.y) {
        let end = start + row.len();
        for index in (start + 1..end).filter(|&at| runs[at].left - runs[at - 1].right <= gap) {
            sets.join(index - 1, index);
        }
        for &(_, mut above, above_end) in rows.iter().rev().take_while(|r| row[0].y - r.0 <= gap) {
            for (index, run) in (start..).zip(row) {
                while above < above_end && runs[above].right < run.left - gap {
                    above += 1;
                }
                let near = (above..above_end).take_while(|&at| runs[at].left <= run.right + gap);
                near.for_each(|other| sets.join(other, index));
            }
        }
        rows.push((row[0].y, start, end));
        start = end;
    }
    sets
}

fn link_along(runs: &[Run], gap: i64, span: impl Fn(&Run) -> (i64, i64)) -> UnionFind {
    let mut sets = UnionFind::new(runs.len());
    let mut order: Vec<usize> = (0..runs.len()).collect();
    order.sort_by_key(|&index| span(&runs[index]));
    let mut reached = i64::MIN;
    for pair in order.windows(2) {
        reached = reached.max(span(&runs[pair[0]]).1);
        if span(&runs[pair[1]]).0 - reached <= gap {
            sets.join(pair[0], pair[1]);
        }
    }
    sets
}
