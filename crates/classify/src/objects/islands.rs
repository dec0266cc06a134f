//! The islands of a periodic body, and the dead cells at which they meet.
//!
//! An island is a set of cells that are linked through space and time: as neighbours, or as a cell
//! and its parent. Islands can then affect each other only by preventing a birth.

use ca_pattern::{Cell, Cells, CellsBuilder};
use ca_stepper::{Budget, Stop};
use rustc_hash::FxHashSet;

use crate::ash::Orbit;
use crate::cells::{Dynamics, Offset, UnionFind};

/// A cell that stays dead, and has live neighbours in several islands.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Meeting {
    pub odd: bool,
    /// Each island, and the sum over its cells among the neighbours.
    pub shares: Vec<(usize, u32)>,
}

pub(super) struct Islands {
    /// The island of each cell of phase 0, in reading order.
    labels: Vec<usize>,
    pub count: usize,
    pub meetings: Vec<Meeting>,
}

impl Meeting {
    /// Sums the shares of each island. `None` if there is only one.
    fn of(shares: impl Iterator<Item = (usize, u32)>, odd: bool) -> Option<Self> {
        let mut shares: Vec<(usize, u32)> = shares.collect();
        shares.sort_unstable();
        shares.dedup_by(|later, kept| {
            kept.1 += if later.0 == kept.0 { later.1 } else { 0 };
            later.0 == kept.0
        });
        (shares.len() > 1).then_some(Self { odd, shares })
    }
}

impl Islands {
    pub fn of(
        orbit: &Orbit,
        dynamics: &Dynamics,
        neighbours: &[(Offset, u32)],
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let per_cell =
            4 * size_of::<(Cell, usize)>() + neighbours.len() * size_of::<(Offset, usize, u32)>();
        let _memory = budget.reserve(per_cell * orbit.start().population() as usize)?;
        let mut linker = Linker::new(orbit, dynamics.contact() / 2, neighbours);
        let mut found = FxHashSet::default();
        let closing = orbit.start().translated(orbit.shift[0], orbit.shift[1]);
        for (generation, cells) in (0..).zip(orbit.phases(dynamics).chain([closing])) {
            let shore = linker.link(&cells, generation % orbit.period == 0, budget)?;
            if linker.sets.sets() == 1 {
                break;
            }
            if generation < orbit.period {
                let odd = dynamics.parity(orbit.odd, generation);
                found.extend(meetings(&cells, &shore, neighbours, odd));
            }
        }

        // What seemed to be two islands may have been linked later.
        let (labels, count) = (linker.sets.labels(), linker.sets.sets());
        let relabelled = |Meeting { odd, shares }| {
            Meeting::of(shares.into_iter().map(|(label, share)| (labels[label], share)), odd)
        };
        let mut meetings: Vec<Meeting> = found.into_iter().filter_map(relabelled).collect();
        meetings.sort();
        meetings.dedup();
        Ok(Self { labels, count, meetings })
    }

    /// Phase 0 cut up, given the islands of each part.
    pub fn cut(&self, start: &Cells, parts: &[Vec<usize>]) -> Vec<Cells> {
        let mut part_of = vec![0; self.count];
        for (part, islands) in parts.iter().enumerate() {
            islands.iter().for_each(|&island| part_of[island] = part);
        }
        let mut builders = vec![CellsBuilder::default(); parts.len()];
        for (cell, &island) in start.iter().zip(&self.labels) {
            builders[part_of[island]].add(cell.x, cell.y, cell.state);
        }
        builders.into_iter().map(CellsBuilder::finish).collect()
    }
}

/// The dead cells at which live cells of this shore, with different labels, meet.
fn meetings(
    cells: &Cells,
    shore: &[(Cell, usize)],
    neighbours: &[(Offset, u32)],
    odd: bool,
) -> Vec<Meeting> {
    let mut seen: Vec<(Offset, usize, u32)> = Vec::new();
    for &(Cell { x, y, .. }, label) in shore.iter().filter(|(cell, _)| cell.state == 1) {
        let counted = neighbours.iter().filter(|(_, share)| *share != 0);
        seen.extend(counted.map(|&([dx, dy], share)| ([x - dx, y - dy], label, share)));
    }
    seen.sort_unstable_by_key(|&(place, ..)| place);
    let is_meeting = |around: &&[(Offset, usize, u32)]| {
        let ([x, y], label, _) = around[0];
        around.iter().any(|other| other.1 != label) && cells.get(x, y) == 0
    };
    let places = seen.chunk_by(|a, b| a.0 == b.0).filter(is_meeting);
    places.filter_map(|around| Meeting::of(around.iter().map(|it| (it.1, it.2)), odd)).collect()
}

/// Links the cells of one phase after another to those of phase 0.
struct Linker {
    sets: UnionFind,
    range: i64,
    /// For the square of that range in reading order, whether a cell there is a neighbour.
    touches: Vec<bool>,
    /// The latest phase, and for each cell one of phase 0 that it is linked to.
    cells: Vec<Cell>,
    labels: Vec<usize>,
}

impl Linker {
    fn new(orbit: &Orbit, range: i64, neighbours: &[(Offset, u32)]) -> Self {
        let side = 2 * range + 1;
        let mut touches = vec![false; (side * side) as usize];
        for [dx, dy] in neighbours.iter().map(|it| it.0).chain([[0, 0]]) {
            touches[((dy + range) * side + dx + range) as usize] = true;
        }
        let sets = UnionFind::new(orbit.start().population() as usize);
        Self { sets, range, touches, cells: Vec::new(), labels: Vec::new() }
    }

    /// Takes the next phase, and gives its *shore*: all cells in contact with another island, and
    /// perhaps some more, each with its island so far.
    fn link(
        &mut self,
        phase: &Cells,
        is_first_again: bool,
        budget: &Budget,
    ) -> Result<Vec<(Cell, usize)>, Stop> {
        let (range, sets) = (self.range, &mut self.sets);
        let touches = |[dx, dy]: Offset| {
            dx.abs().max(dy.abs()) <= range
                && self.touches[((dy + range) * (2 * range + 1) + dx + range) as usize]
        };
        let cells: Vec<Cell> = phase.iter().collect();
        let (mut labels, mut is_shore) =
            (Vec::with_capacity(cells.len()), vec![false; cells.len()]);
        let (mut parents, mut siblings) = (Scan::new(range, range), Scan::new(2 * range, 0));
        for (index, cell) in cells.iter().enumerate() {
            if index % 4096 == 0 {
                budget.check()?;
            }
            let mut label = is_first_again.then_some(index);
            parents.around(cell, &self.cells, |parent, offset| {
                let other = self.labels[parent];
                if touches(offset) && *label.get_or_insert(other) != other {
                    sets.join(label.unwrap_or(other), other);
                }
            });
            let label = label.unwrap_or(0);
            siblings.around(cell, &cells[..index], |sibling, offset| match labels[sibling] {
                other if other == label => {}
                other if touches(offset) => sets.join(label, other),
                other if sets.find(label) == sets.find(other) => {}
                _ => (is_shore[index], is_shore[sibling]) = (true, true),
            });
            labels.push(sets.find(label));
        }
        let shore = (0..cells.len()).filter(|&index| is_shore[index]);
        let shore = shore.map(|index| (cells[index], sets.find(labels[index]))).collect();
        (self.cells, self.labels) = (cells, labels);
        Ok(shore)
    }
}

/// Finds the cells near each of some places that come in reading order.
struct Scan {
    reach: i64,
    /// For each row from `reach` above a place, the first cell that is not yet left behind.
    cursors: Vec<usize>,
}

impl Scan {
    fn new(reach: i64, rows_below: i64) -> Self {
        Self { reach, cursors: vec![0; (reach + 1 + rows_below) as usize] }
    }

    /// Shows the index and the offset of each of the cells that is within reach.
    #[inline]
    fn around(&mut self, place: &Cell, cells: &[Cell], mut visit: impl FnMut(usize, Offset)) {
        let (left, right) = (place.x - self.reach, place.x + self.reach);
        for (y, cursor) in (place.y - self.reach..).zip(&mut self.cursors) {
            *cursor += cells[*cursor..].iter().take_while(|at| (at.y, at.x) < (y, left)).count();
            let near = cells[*cursor..].iter().take_while(|at| at.y == y && at.x <= right);
            (*cursor..)
                .zip(near)
                .for_each(|(index, at)| visit(index, [at.x - place.x, y - place.y]));
        }
    }
}
