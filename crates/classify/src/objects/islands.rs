//! The islands of a periodic body, and the dead cells at which they meet.
//!
//! An island is a set of cells that are linked through space and time: as neighbours, or as a cell
//! and its parent. Islands can then affect each other only by preventing a birth.

use ca_pattern::{Cells, CellsBuilder};
use rustc_hash::{FxHashMap, FxHashSet};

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

/// Each cell of a phase: its state, and a cell of phase 0 that it is linked to.
type Labelled = FxHashMap<Offset, (u8, usize)>;

impl Islands {
    pub fn of(orbit: &Orbit, dynamics: &Dynamics, neighbours: &[(Offset, u32)]) -> Self {
        let mut sets = UnionFind::new(orbit.start().population() as usize);
        trace(orbit, dynamics, neighbours, &mut sets, |_, _| {});
        let (labels, count) = (sets.labels(), sets.sets());
        let mut meetings = FxHashSet::default();
        trace(orbit, dynamics, neighbours, &mut sets, |phase, odd| {
            let mut seen: Vec<(Offset, usize, u32)> = Vec::new();
            for (&[x, y], &(_, label)) in phase.iter().filter(|(_, (state, _))| *state == 1) {
                let around = neighbours.iter().map(|&([dx, dy], share)| ([x - dx, y - dy], share));
                let dead =
                    around.filter(|(place, share)| *share != 0 && !phase.contains_key(place));
                seen.extend(dead.map(|(place, share)| (place, labels[label], share)));
            }
            seen.sort_unstable();
            for cell in seen.chunk_by(|a, b| a.0 == b.0).filter(|c| c[0].1 != c[c.len() - 1].1) {
                let total =
                    |own: &[(Offset, usize, u32)]| (own[0].1, own.iter().map(|o| o.2).sum());
                let shares = cell.chunk_by(|a, b| a.1 == b.1).map(total).collect();
                meetings.insert(Meeting { odd, shares });
            }
        });
        let mut meetings: Vec<Meeting> = meetings.into_iter().collect();
        meetings.sort();
        Self { labels, count, meetings }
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

/// Links the cells through one period and shows each phase, until only one island is left.
fn trace(
    orbit: &Orbit,
    dynamics: &Dynamics,
    neighbours: &[(Offset, u32)],
    sets: &mut UnionFind,
    mut visit: impl FnMut(&Labelled, bool),
) {
    let around = |[x, y]: Offset| neighbours.iter().map(move |([dx, dy], _)| [x + dx, y + dy]);
    let closing = orbit.start().translated(orbit.shift[0], orbit.shift[1]);
    let mut earlier = Labelled::default();
    for (generation, cells) in (0..).zip(orbit.phases(dynamics).chain([closing])) {
        if sets.sets() == 1 {
            return;
        }
        let is_first_again = generation % orbit.period == 0;
        let mut phase = Labelled::default();
        phase.reserve(cells.population() as usize);
        for (index, cell) in cells.iter().enumerate() {
            let place = [cell.x, cell.y];
            let parents = around(place).chain([place]).filter_map(|at| earlier.get(&at));
            let siblings = around(place).filter_map(|at| phase.get(&at));
            let mut links = parents.chain(siblings).map(|&(_, label)| label);
            let label = if is_first_again { index } else { links.next().unwrap_or(0) };
            links.for_each(|other| sets.join(label, other));
            phase.insert(place, (cell.state, label));
        }
        if generation < orbit.period {
            visit(&phase, dynamics.parity(orbit.odd, generation));
        }
        earlier = phase;
    }
}
