//! The proof that an engine runs for ever.
//!
//! Look at every P-th generation from a point of view that moves with the engine, and say that a
//! cell *follows* a displacement if one period later its state is found that far away. Cells in
//! and around the engine follow zero. So do its streams, in which each ship takes the place of the
//! one before. The only cells that do not are the *ends*: the far ends of the streams, and strays.
//!
//! One lemma does the work. If every cell within the *margin* of p follows w, then a period later
//! p + w follows any given displacement exactly if p did. So an end moves on unchanged as long as
//! its surroundings follow its drift. Each end gets a *corridor* from behind it to the next end in
//! the same direction, or to infinity. If all of that follows the end's drift, and no other end is
//! within a margin of it, the lemma gives the same a period later, and so for ever.

use ca_pattern::{Cell, Cells, CellsBuilder};
use num_integer::Integer;

use crate::cells::{Clusters, Dynamics, Offset, difference};

/// Cells that change from one period to the next, and all move alike.
struct End {
    /// Per period, relative to the engine.
    drift: Offset,
    cells: Vec<Cell>,
    /// How much the population rises there in each period.
    gain: i64,
    /// The shortest step in the direction of the drift.
    heading: Offset,
    /// The least and greatest coordinates of the cells, along the heading and across it.
    extent: [(i128, i128); 2],
}

/// A pattern that is shown to grow linearly from generation `time` on.
pub(super) struct Proof {
    pub time: u64,
    pub period: u64,
    /// How far the point of view moves in a period.
    pub shift: Offset,
    margin: i64,
    /// By heading, and the slowest first.
    ends: Vec<End>,
}

fn project(heading: Offset, x: i64, y: i64) -> [i128; 2] {
    let ([a, b], x, y) = (heading.map(i128::from), i128::from(x), i128::from(y));
    [a * x + b * y, a * y - b * x]
}

fn extent(heading: Offset, cells: &[Cell]) -> [(i128, i128); 2] {
    [0, 1].map(|axis| {
        let each = cells.iter().map(|cell| project(heading, cell.x, cell.y)[axis]);
        each.fold((i128::MAX, i128::MIN), |(low, high), at| (low.min(at), high.max(at)))
    })
}

impl End {
    fn speed(&self) -> i128 {
        project(self.heading, self.drift[0], self.drift[1])[0]
    }
}

impl Proof {
    /// Checks three generations that are a period apart. The third only suggests the drifts.
    pub fn check(
        dynamics: &Dynamics,
        [first, second, third]: &[Cells; 3],
        time: u64,
        period: u64,
        shift: Offset,
    ) -> Option<Self> {
        let light = i64::try_from(period).ok()?.checked_mul(dynamics.rule().range().into())?;
        let second = second.translated(-shift[0], -shift[1]);
        let changes = difference(first, &second, [0, 0]);
        let next_changes = difference(&second, third, shift.map(|along| 2 * along));
        let mut ends = find_ends(dynamics, &changes, &next_changes, light, shift)?;
        for end in &mut ends {
            let occupied = |cells: &Cells, at: &Cell| i64::from(cells.get(at.x, at.y) != 0);
            end.gain = end.cells.iter().map(|at| occupied(&second, at) - occupied(first, at)).sum();
        }
        ends.sort_by_key(|end| (end.heading, end.speed()));
        let on_the_ground = ends.iter().map(|end| [0, 1].map(|i| end.drift[i] + shift[i]));
        let fastest = on_the_ground.chain([shift]).flatten().map(i64::abs).max()?;
        let proof = Self { time, period, shift, margin: light + fastest, ends };

        let is_growing =
            proof.ends.iter().all(|end| end.gain >= 0) && proof.growing_ends().next().is_some();
        let wraps = dynamics.free_axes() != [true; 2];
        let holds = |lane: &[End]| proof.lane_holds(lane, first, &second, wraps);
        (is_growing && proof.ends.chunk_by(|a, b| a.heading == b.heading).all(holds))
            .then_some(proof)
    }

    /// The drifts of the ends at which the population rises.
    pub fn growing_ends(&self) -> impl Iterator<Item = Offset> {
        self.ends.iter().filter(|end| end.gain > 0).map(|end| end.drift)
    }

    /// For each of those ends, the cells that arrive there in `next`, the generation a period on.
    pub fn arrivals(&self, next: &Cells) -> impl Iterator<Item = Cells> {
        let arrival = |at: &Cell| {
            let (x, y) = (at.x + self.shift[0], at.y + self.shift[1]);
            Cell { x, y, state: next.get(x, y) }
        };
        let growing = self.ends.iter().filter(|end| end.gain > 0);
        growing.map(move |end| end.cells.iter().map(arrival).collect())
    }

    /// Whether a cell of generation `time`, or of the next period, may be affected by an end.
    pub fn is_near_end(&self, x: i64, y: i64) -> bool {
        self.end_near(x, y).is_some()
    }

    /// Changes within a period after `time`, grouped by the end that they belong to, with its drift.
    pub fn split_by_end(&self, changes: &Cells) -> Vec<(Cells, Offset)> {
        let mut parts = vec![CellsBuilder::default(); self.ends.len()];
        for cell in changes.iter() {
            parts[self.end_near(cell.x, cell.y).unwrap_or(0)].add(cell.x, cell.y, cell.state);
        }
        parts.into_iter().zip(&self.ends).map(|(part, end)| (part.finish(), end.drift)).collect()
    }

    fn end_near(&self, x: i64, y: i64) -> Option<usize> {
        self.ends.iter().position(|end| {
            let (at, margin) = (project(end.heading, x, y), self.margin_along(end.heading));
            (0..2).all(|i| (end.extent[i].0 - margin..=end.extent[i].1 + margin).contains(&at[i]))
        })
    }

    /// How much a projected coordinate can change within the margin.
    fn margin_along(&self, heading: Offset) -> i128 {
        i128::from(self.margin) * i128::from(heading[0].abs() + heading[1].abs())
    }

    /// Checks the corridors of the ends that have one heading.
    fn lane_holds(&self, lane: &[End], first: &Cells, second: &Cells, wraps: bool) -> bool {
        let heading = lane[0].heading;
        let margin = self.margin_along(heading);
        let left = lane.iter().map(|end| end.extent[1].0).min().unwrap_or(0);
        let right = lane.iter().map(|end| end.extent[1].1).max().unwrap_or(0);
        // Each corridor is wider than the one behind, whose front it must surround.
        let sides = |index: usize| match wraps {
            true => i128::MIN..=i128::MAX,
            false => left - (2 + index as i128) * margin..=right + (2 + index as i128) * margin,
        };
        let back = |end: &End| end.extent[0].0 - 2 * margin - end.speed();

        let are_spaced = lane.windows(2).all(|two| back(&two[1]) - margin > two[0].extent[0].1);
        let stays_clear = |other: &End| {
            let [along, across] = extent(heading, &other.cells);
            let drift = project(heading, other.drift[0], other.drift[1]);
            let widest = sides(lane.len());
            (along.1 < back(&lane[0]) - margin && drift[0] <= 0)
                || (across.1 < *widest.start() && drift[1] <= 0)
                || (across.0 > *widest.end() && drift[1] >= 0)
        };
        let follows_drift = |(index, end): (usize, &End)| {
            let front = lane.get(index + 1).map_or(i128::MAX, |next| next.extent[0].0 - margin);
            difference(first, second, end.drift).iter().all(|cell| {
                let [along, across] = project(heading, cell.x, cell.y);
                !(back(end)..front).contains(&along) || !sides(index).contains(&across)
            })
        };
        are_spaced
            && self.ends.iter().filter(|other| other.heading != heading).all(stays_clear)
            && lane.iter().enumerate().all(follows_drift)
    }
}

/// Groups the changes by where they are found a period later.
fn find_ends(
    dynamics: &Dynamics,
    changes: &Cells,
    next_changes: &Cells,
    light: i64,
    shift: Offset,
) -> Option<Vec<End>> {
    // Groups are further apart than light can travel, so each finds its own image first.
    let side = 2 * light + 1;
    let coarse = |cell: &Cell| (cell.x.div_euclid(side), cell.y.div_euclid(side));
    let squares: Cells = changes.iter().map(|cell| coarse(&cell)).collect();
    let clusters = Clusters::new(&squares, 1, dynamics.free_axes());
    let mut groups = vec![Vec::new(); clusters.len()];
    for cell in changes.iter() {
        let (x, y) = coarse(&cell);
        groups[clusters.label_at(x, y)].push(cell);
    }

    let mut ends: Vec<End> = Vec::new();
    for cells in groups {
        let mut drifts = next_changes.iter().map(|to| [to.x - cells[0].x, to.y - cells[0].y]);
        let drift = drifts.find(|drift| (0..2).all(|i| (drift[i] + shift[i]).abs() <= light))?;
        let steps = drift[0].gcd(&drift[1]);
        if steps == 0 || (0..2).any(|axis| drift[axis] != 0 && !dynamics.free_axes()[axis]) {
            return None;
        }
        match ends.iter_mut().find(|end| end.drift == drift) {
            Some(end) => end.cells.extend(cells),
            None => {
                let heading = drift.map(|along| along / steps);
                ends.push(End { drift, cells, gain: 0, heading, extent: Default::default() });
            }
        }
    }
    ends.iter_mut().for_each(|end| end.extent = extent(end.heading, &end.cells));
    Some(ends)
}
