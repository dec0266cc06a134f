//! Guesses which of the changes from one period to the next move together. The proof checks it.

use ca_pattern::{Cell, Cells, Rect};
use num_integer::Integer;

use crate::cells::{Dynamics, Offset, Pile};
use crate::effort::{Effort, Halt};

/// More than this many suggest that the guesses are going astray.
const MAX_ENDS: usize = 64;

/// The least and greatest coordinates of some cells, along a heading and across it.
pub(super) type Extent = [(i128, i128); 2];

/// Cells that change from one period to the next, and all move alike.
pub(super) struct End {
    /// How far they move in a period.
    pub shift: Offset,
    /// The same, relative to the hub.
    pub drift: Offset,
    /// The shortest step in the direction of the drift.
    pub heading: Offset,
    /// Where they have been seen, for an observer who moves along.
    pub places: Cells,
    pub extent: Extent,
    /// The box around the cells that can belong to no other end.
    core: Rect,
}

pub(super) fn project(heading: Offset, [x, y]: Offset) -> [i128; 2] {
    let ([a, b], x, y) = (heading.map(i128::from), i128::from(x), i128::from(y));
    [a * x + b * y, a * y - b * x]
}

pub(super) fn extent(heading: Offset, cells: &Cells) -> Extent {
    cells.iter().fold([(i128::MAX, i128::MIN); 2], |extent, cell| {
        let at = project(heading, [cell.x, cell.y]);
        [0, 1].map(|axis| (extent[axis].0.min(at[axis]), extent[axis].1.max(at[axis])))
    })
}

/// How far something that moves by `shift` in each period has got after this delay, rounded down.
pub(super) fn moved(shift: Offset, delay: u64, period: u64) -> Offset {
    shift.map(|along| (i128::from(along) * i128::from(delay)).div_euclid(period.into()) as i64)
}

impl End {
    /// The length of the drift, in the unit of [`project`].
    pub fn speed(&self) -> i128 {
        project(self.heading, self.drift)[0]
    }
}

/// The ends, by heading and the slowest first, given the changes in three periods running.
pub(super) fn find(
    dynamics: &Dynamics,
    changes: &[Cells; 3],
    hub: Offset,
    period: u64,
    effort: &mut Effort,
) -> Result<Option<Vec<End>>, Halt> {
    let moves_by = |cell: &Cell, [dx, dy]: Offset| {
        (1..3).all(|lap| {
            changes[lap as usize].get(cell.x + lap * dx, cell.y + lap * dy) == cell.state
        })
    };
    let mut shifts: Vec<Offset> = Vec::new();
    let mut unexplained: Vec<Cell> = changes[0].iter().collect();
    while let Some(&first) = unexplained.first() {
        effort.spend(changes[1].population())?;
        let mut guesses: Vec<Offset> = (changes[1].iter())
            .map(|to| [to.x - first.x, to.y - first.y])
            .filter(|&shift| shift != hub && dynamics.can_move(shift, period))
            .filter(|&shift| moves_by(&first, shift))
            .collect();
        // The nearest cells are the likeliest to be of the same end.
        unexplained.sort_by_key(|cell| (cell.x - first.x).abs().max((cell.y - first.y).abs()));
        for cell in &unexplained {
            if guesses.len() <= 1 {
                break;
            }
            effort.spend(guesses.len() as u64 / 2)?;
            if guesses.iter().any(|&shift| moves_by(cell, shift)) {
                guesses.retain(|&shift| moves_by(cell, shift));
            }
        }
        let Some(&shift) = guesses.first().filter(|_| shifts.len() < MAX_ENDS) else {
            return Ok(None);
        };
        unexplained.retain(|cell| !moves_by(cell, shift));
        shifts.push(shift);
    }

    let mut cores: Vec<Option<Rect>> = vec![None; shifts.len()];
    for cell in changes[0].iter() {
        let mut owners = (0..shifts.len()).filter(|&index| moves_by(&cell, shifts[index]));
        if let (Some(only), None) = (owners.next(), owners.next()) {
            let rect = Rect { x: cell.x, y: cell.y, width: 1, height: 1 };
            cores[only] = Some(cores[only].map_or(rect, |core| core.union(rect)));
        }
    }
    let end = |(shift, core): (Offset, Option<Rect>)| {
        let drift = [0, 1].map(|axis| shift[axis] - hub[axis]);
        let heading = drift.map(|along| along / drift[0].gcd(&drift[1]));
        let (places, extent) = Default::default();
        Some(End { shift, drift, heading, places, extent, core: core? })
    };
    let mut ends: Vec<End> = shifts.into_iter().zip(cores).filter_map(end).collect();
    ends.sort_by_key(|end| (end.heading, end.speed()));
    Ok((!ends.is_empty()).then_some(ends))
}

/// The changes seen after this delay, each dealt to the nearest end.
pub(super) fn deal(ends: &[End], changes: &Cells, delay: u64, period: u64) -> Vec<Cells> {
    let offsets: Vec<Offset> = ends.iter().map(|end| moved(end.shift, delay, period)).collect();
    let mut shares = vec![Vec::new(); ends.len()];
    for cell in changes.iter() {
        let distance = |&index: &usize| {
            let (core, [dx, dy]) = (ends[index].core, offsets[index]);
            let (x, y) = (cell.x - dx, cell.y - dy);
            (core.x - x).max(x - core.right()).max(core.y - y).max(y - core.bottom())
        };
        shares[(0..ends.len()).min_by_key(distance).unwrap_or(0)].push(cell);
    }
    shares.into_iter().map(Cells::from_iter).collect()
}

/// Widens the ends until they hold the changes seen after this delay.
pub(super) fn absorb(ends: &mut [End], changes: &Cells, delay: u64, period: u64) {
    let shares = deal(ends, changes, delay, period);
    for (end, share) in ends.iter_mut().zip(shares) {
        let ([dx, dy], mut pile) = (moved(end.shift, delay, period), Pile::default());
        pile.add(&end.places);
        pile.add(&share.translated(-dx, -dy));
        end.places = pile.finish();
        end.extent = extent(end.heading, &end.places);
    }
}
