//! The edges of bounded grids.
//!
//! A tile near an edge gets a list, made once from [`Grid::resolve`](ca_rule::Grid::resolve), of the runs of cells to copy
//! into the positions just outside the grid. So every topology takes the same path.

use ca_pattern::Rect;
use ca_rule::Topology;

use super::geometry::Geometry;
use super::geometry::Key;
use super::lattice::Lattice;
use crate::Vector;

/// Cells in one row of a source tile, and where they appear from the rim tile's corner.
struct GhostRun {
    source: u16,
    from: (i16, i16),
    to: (i16, i16),
    length: u8,
    reversed: bool,
}

pub struct Rim {
    /// The part of the tile and its margin that is on the grid, counted from the tile's corner.
    inside: Rect,
    /// The tiles that this one sees across an edge. They see it too.
    pub sources: Vec<Key>,
    runs: Vec<GhostRun>,
}

impl Rim {
    /// `None` if the tile and its margin lie wholly on the grid.
    pub fn new(lattice: &Lattice, geometry: &Geometry, key: Key) -> Option<Self> {
        let (side, margin) = (lattice.side, geometry.margin);
        let (left, top) = lattice.corner(key);
        let on_grid = |span: Option<std::ops::Range<i64>>, corner: i64| match span {
            Some(span) => {
                ((span.start - corner).max(-margin), (span.end - corner).min(side + margin))
            }
            None => (-margin, side + margin),
        };
        let ((x, right), (y, bottom)) =
            (on_grid(lattice.grid.columns(), left), on_grid(lattice.grid.rows(), top));
        let inside = Rect { x, y, width: right - x, height: bottom - y };
        if inside.width.min(inside.height) == side + 2 * margin {
            return None;
        }
        let mut rim = Self { inside, sources: Vec::new(), runs: Vec::new() };
        if lattice.grid.topology() == Topology::Plane {
            return Some(rim);
        }
        let end = right.min(side) + margin;
        for row in -margin..bottom.min(side) + margin {
            let (gap_start, gap_end) =
                if (y..bottom).contains(&row) { (x, right) } else { (end, end) };
            for column in (-margin..gap_start).chain(gap_end..end) {
                if let Some((from_x, from_y)) = lattice.grid.resolve(left + column, top + row) {
                    let (source, from) = lattice.locate(from_x, from_y);
                    rim.add(geometry, source, from, (column, row));
                }
            }
        }
        Some(rim)
    }

    fn add(&mut self, geometry: &Geometry, source: Key, from: (i64, i64), to: (i64, i64)) {
        let source = self.sources.iter().position(|&known| known == source).unwrap_or_else(|| {
            self.sources.push(source);
            self.sources.len() - 1
        }) as u16;
        let short = |(x, y): (i64, i64)| (x as i16, y as i16);
        let (from, to) = (short(from), short(to));
        if let Some(run) = self.runs.last_mut() {
            let length = i16::from(run.length);
            let follows =
                (run.source, run.from.1) == (source, from.1) && (run.to.0 + length, run.to.1) == to;
            let fits = |first: i16| i64::from(length) < geometry.span(first.into());
            let forward = !run.reversed && from.0 == run.from.0 + length;
            let backward = (run.reversed || length == 1) && from.0 == run.from.0 - 1;
            let first = run.from.0.min(from.0);
            if follows && (forward || backward) && fits(first) {
                (run.from.0, run.length, run.reversed) = (first, run.length + 1, backward);
                return;
            }
        }
        self.runs.push(GhostRun { source, from, to, length: 1, reversed: false });
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.runs.capacity() * size_of::<GhostRun>()
    }
}

/// A rim with the present state of its sources.
pub struct Ghosts<'a> {
    pub rim: &'a Rim,
    pub sources: &'a [&'a [Vector]],
    pub geometry: &'a Geometry,
}

impl Ghosts<'_> {
    pub fn inside(&self) -> Rect {
        self.rim.inside
    }

    /// Gives each run of cells outside the grid: its first position, and its bits.
    #[inline]
    pub fn for_each_run(&self, plane: usize, mut paint: impl FnMut(i64, i64, u64)) {
        for &GhostRun { source, from, to, length, reversed } in &self.rim.runs {
            let cells = self.geometry.read(
                self.sources[usize::from(source)],
                plane,
                from.0.into(),
                from.1.into(),
            );
            let bits = if reversed {
                cells.reverse_bits() >> (64 - length)
            } else {
                cells & u64::MAX >> (64 - length)
            };
            paint(to.0.into(), to.1.into(), bits);
        }
    }
}
