//! Bounds on where cells can ever be, and the proof that two such bounds never meet.

use ca_pattern::{Cells, Rect};
use num_integer::Integer;

use crate::effort::{Effort, Halt};
use crate::velocity::Velocity;

/// Boxes that from some generation on are swept along at every velocity between two.
pub(crate) struct Track {
    boxes: Vec<Rect>,
    velocities: [Velocity; 2],
    since: u64,
    /// How far outside the boxes a cell may be.
    slack: i64,
}

/// A direction in which one track never gains on another.
struct Axis {
    normal: [i128; 2],
    /// The lead that the second one's boxes need for the two to be out of contact.
    lead: i128,
}

impl Track {
    pub fn new(boxes: Vec<Rect>, velocities: [Velocity; 2], since: u64, slack: i64) -> Self {
        Self { boxes, velocities, since, slack }
    }

    pub fn of_cells(cells: &Cells, velocities: [Velocity; 2], since: u64, slack: i64) -> Self {
        let boxes = cells.iter().map(|cell| Rect { x: cell.x, y: cell.y, width: 1, height: 1 });
        Self::new(boxes.collect(), velocities, since, slack)
    }

    /// The generation from which it holds.
    pub fn since(&self) -> u64 {
        self.since
    }

    /// Whether the two are more than `gap` apart at generation `from` and ever after.
    ///
    /// Each pair of boxes needs a line between them that neither ever crosses. If there is one, then
    /// one runs along an axis or along a difference of velocities.
    pub fn stays_apart(
        &mut self,
        other: &mut Self,
        from: u64,
        gap: i64,
        effort: &mut Effort,
    ) -> Result<bool, Halt> {
        let pairs = self.velocities.map(|own| other.velocities.map(|others| relative(others, own)));
        let relatives = pairs.as_flattened();
        let normals =
            relatives.iter().flat_map(|&[x, y]| [[y, -x], [x, y]]).chain([[1, 0], [0, 1]]);
        let axis = |normal: [i128; 2]| {
            let never_gains = relatives.iter().all(|&[x, y]| normal[0] * x + normal[1] * y >= 0);
            let room =
                i128::from(gap + self.slack + other.slack) * (normal[0].abs() + normal[1].abs());
            let lead =
                room + self.travelled(normal, from) + other.travelled(normal.map(|n| -n), from);
            (never_gains && normal != [0, 0]).then_some(Axis { normal, lead })
        };
        let axes: Vec<Axis> = normals.flat_map(|n| [n, n.map(|n| -n)]).filter_map(axis).collect();
        are_apart(&mut self.boxes, &mut other.boxes, &axes, effort)
    }

    /// The furthest that the boxes have moved in this direction by this generation.
    fn travelled(&self, [a, b]: [i128; 2], generation: u64) -> i128 {
        let distance = |Velocity { shift: [dx, dy], period }| {
            let total =
                (a * i128::from(dx) + b * i128::from(dy)) * i128::from(generation - self.since);
            Integer::div_ceil(&total, &period.into())
        };
        distance(self.velocities[0]).max(distance(self.velocities[1]))
    }
}

/// The direction of one velocity as seen from another, in lowest terms.
fn relative(own: Velocity, observer: Velocity) -> [i128; 2] {
    let [x, y] = [0, 1].map(|axis| {
        i128::from(own.shift[axis]) * i128::from(observer.period)
            - i128::from(observer.shift[axis]) * i128::from(own.period)
    });
    [x, y].map(|along| along / x.gcd(&y).max(1))
}

/// Halves the larger set of boxes until an axis parts the two sets as wholes.
fn are_apart(
    behind: &mut [Rect],
    ahead: &mut [Rect],
    axes: &[Axis],
    effort: &mut Effort,
) -> Result<bool, Halt> {
    effort.spend(1 + (behind.len() + ahead.len()) as u64 / 32)?;
    let around = |boxes: &[Rect]| boxes.iter().copied().reduce(Rect::union);
    let (Some(own), Some(others)) = (around(behind), around(ahead)) else { return Ok(true) };
    let furthest = |rect: Rect, [a, b]: [i128; 2]| {
        let most =
            |by: i128, low: i64, high: i64| by * i128::from(if by > 0 { high - 1 } else { low });
        most(a, rect.x, rect.right()) + most(b, rect.y, rect.bottom())
    };
    let parts = |Axis { normal, lead }: &Axis| {
        -furthest(others, normal.map(|n| -n)) - furthest(own, *normal) > *lead
    };
    if axes.iter().any(parts) {
        return Ok(true);
    }
    let size = |boxes: &[Rect], all: Rect| (boxes.len() > 1).then_some(all.width.max(all.height));
    match (size(behind, own), size(ahead, others)) {
        (None, None) => Ok(false),
        (first, second) if first >= second => {
            let (low, high) = halve(behind, own);
            Ok(are_apart(low, ahead, axes, effort)? && are_apart(high, ahead, axes, effort)?)
        }
        _ => {
            let (low, high) = halve(ahead, others);
            Ok(are_apart(behind, low, axes, effort)? && are_apart(behind, high, axes, effort)?)
        }
    }
}

fn halve(boxes: &mut [Rect], all: Rect) -> (&mut [Rect], &mut [Rect]) {
    let middle = boxes.len() / 2;
    boxes.select_nth_unstable_by_key(
        middle,
        |rect| if all.width > all.height { rect.x } else { rect.y },
    );
    boxes.split_at_mut(middle)
}
