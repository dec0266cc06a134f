//! Where an object is at any generation, if nothing disturbs it.

use ca_pattern::{Cell, Cells, CellsBuilder, Rect};
use num_integer::Integer;
use rustc_hash::FxHashMap;

use crate::lattice::{Offset, surroundings};

/// Some cells at one generation, and what they would become alone.
#[derive(Clone, Debug)]
pub(crate) struct Phase {
    pub now: Cells,
    /// Each cell that has one of them in range, with its state now and next.
    pub halo: FxHashMap<(i64, i64), [u8; 2]>,
}

impl Phase {
    pub fn new(now: Cells, next: &Cells, range: i64) -> Self {
        let states = |Cell { x, y, .. }| ((x, y), [now.get(x, y), next.get(x, y)]);
        Self { halo: surroundings(&now, range).iter().map(states).collect(), now }
    }
}

/// One period of an object in one orientation, from an even generation.
#[derive(Clone, Debug)]
pub(crate) struct Course {
    pub phases: Vec<Phase>,
    boxes: Vec<Rect>,
    shift: Offset,
    /// No cell of a [`Mover`] is further than this from its offset plus its velocity times time.
    extent: i64,
}

impl Course {
    /// `generations` ends with the first one again, as it is a period later.
    pub fn new(generations: &[Cells], range: i64) -> Self {
        let nowhere = Rect { x: 0, y: 0, width: 0, height: 0 };
        let boxes: Vec<_> = generations.iter().map(|it| it.bounds().unwrap_or(nowhere)).collect();
        let phase = |pair: &[Cells]| Phase::new(pair[0].clone(), &pair[1], range);
        let phases: Vec<Phase> = generations.windows(2).map(phase).collect();
        let (first, again) = (boxes[0], boxes[phases.len()]);
        let shift = [again.x - first.x, again.y - first.y];
        let edges = boxes.iter().flat_map(|it| [it.x, it.y, it.right(), it.bottom()]);
        let extent =
            edges.map(i64::abs).max().unwrap_or(0) + 2 * shift[0].abs().max(shift[1].abs());
        Self { phases, boxes, shift, extent }
    }

    pub fn period(&self) -> i64 {
        self.phases.len() as i64
    }

    /// Its velocity less the other's, times both periods.
    pub fn drift_from(&self, other: &Self) -> Offset {
        [0, 1].map(|axis| self.shift[axis] * other.period() - other.shift[axis] * self.period())
    }
}

/// A course at a place and time.
#[derive(Clone, Copy)]
pub(crate) struct Mover<'a> {
    pub course: &'a Course,
    /// Its phase at generation 0.
    pub lead: i64,
    pub offset: Offset,
}

impl Mover<'_> {
    fn locate(&self, generation: i64) -> (usize, Offset) {
        let (laps, phase) = (generation + self.lead).div_mod_floor(&self.course.period());
        (phase as usize, [0, 1].map(|axis| self.offset[axis] + laps * self.course.shift[axis]))
    }

    pub fn cells(&self, generation: i64) -> Cells {
        Self::union(&[*self], generation)
    }

    /// Its phase at this generation, and how far that is moved.
    pub fn at(&self, generation: i64) -> (&Phase, Offset) {
        let (phase, offset) = self.locate(generation);
        (&self.course.phases[phase], offset)
    }

    pub fn union(movers: &[Self], generation: i64) -> Cells {
        let mut cells = CellsBuilder::default();
        for mover in movers {
            let (phase, [dx, dy]) = mover.at(generation);
            cells.add_cells(&phase.now, dx, dy);
        }
        cells.finish()
    }

    fn bounds(&self, generation: i64) -> Rect {
        let (phase, [dx, dy]) = self.locate(generation);
        let rect = self.course.boxes[phase];
        Rect { x: rect.x + dx, y: rect.y + dy, ..rect }
    }

    /// Whether their boxes are within `gap` of each other.
    pub fn is_near(&self, other: &Self, generation: i64, gap: i64) -> bool {
        self.bounds(generation).is_near(other.bounds(generation), gap)
    }

    /// Before this generation they are never within `gap`. `None` if they have one velocity.
    pub fn first_approach(&self, other: &Self, gap: i64) -> Option<i64> {
        let reach = self.course.extent + other.course.extent + gap;
        let (drift, scale) =
            (self.course.drift_from(other.course), self.course.period() * other.course.period());
        let along = |axis: usize| {
            let ahead = (self.offset[axis] - other.offset[axis]) * drift[axis].signum();
            Integer::div_floor(&((-reach - ahead) * scale), &drift[axis].abs())
        };
        (0..2).filter(|&axis| drift[axis] != 0).map(along).max()
    }
}
