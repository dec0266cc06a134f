//! Larger than Life and HROT: totalistic conditions over a wide neighbourhood.

use std::ops::RangeInclusive;

/// The outline of a wide neighbourhood.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// The Moore neighbourhood.
    Square,
    /// The von Neumann neighbourhood.
    Diamond,
    /// The cells nearer than the range plus a half.
    Disc,
}

impl Shape {
    pub(crate) fn half_width(self, range: u32, dy: u32) -> u32 {
        match self {
            Self::Square => range,
            Self::Diamond => range - dy,
            Self::Disc => (range * range + range - dy * dy).isqrt(),
        }
    }

    /// The number of neighbours, without the centre.
    pub(crate) fn size(self, range: u32) -> u32 {
        let rows = (0..=2 * range).map(|row| 2 * self.half_width(range, row.abs_diff(range)) + 1);
        rows.sum::<u32>() - 1
    }

    pub(crate) fn letter(self) -> char {
        match self {
            Self::Square => 'M',
            Self::Diamond => 'N',
            Self::Disc => 'C',
        }
    }
}

/// Birth and survival by the number of live cells within a range of two or more.
///
/// Counts never include the centre, whatever the notation did.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Ranged {
    range: u32,
    shape: Shape,
    birth: Vec<RangeInclusive<u32>>,
    survival: Vec<RangeInclusive<u32>>,
}

impl Ranged {
    /// The greatest range.
    pub const MAX_RANGE: u32 = 500;

    pub(crate) fn new(
        range: u32,
        shape: Shape,
        birth: Vec<RangeInclusive<u32>>,
        survival: Vec<RangeInclusive<u32>>,
    ) -> Self {
        let size = shape.size(range);
        Self { range, shape, birth: merged(birth, size), survival: merged(survival, size) }
    }

    /// How far the neighbourhood reaches along an axis.
    pub fn range(&self) -> u32 {
        self.range
    }

    /// The neighbourhood's outline.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// How far the neighbourhood reaches sideways, `dy` rows from the centre (at most the range).
    pub fn half_width(&self, dy: u32) -> u32 {
        self.shape.half_width(self.range, dy)
    }

    pub(crate) fn offsets(&self) -> impl Iterator<Item = (i64, i64)> {
        let range = i64::from(self.range);
        let row = move |dy: i64| {
            let half_width = i64::from(self.half_width(dy.unsigned_abs() as u32));
            (-half_width..=half_width).map(move |dx| (dx, dy))
        };
        (-range..=range).flat_map(row).filter(|&offset| offset != (0, 0))
    }

    /// The counts at which a dead cell is born: ascending, and never touching.
    pub fn birth(&self) -> &[RangeInclusive<u32>] {
        &self.birth
    }

    /// The counts at which a live cell survives: ascending, and never touching.
    pub fn survival(&self) -> &[RangeInclusive<u32>] {
        &self.survival
    }

    /// Whether a cell with this many live neighbours is born or survives.
    pub fn holds(&self, alive: bool, neighbours: u32) -> bool {
        let side = if alive { &self.survival } else { &self.birth };
        side.iter().any(|counts| counts.contains(&neighbours))
    }
}

/// The same counts up to `most`: ascending, and never touching.
pub(crate) fn merged(
    mut intervals: Vec<RangeInclusive<u32>>,
    most: u32,
) -> Vec<RangeInclusive<u32>> {
    intervals.sort_by_key(|counts| *counts.start());
    let mut result: Vec<RangeInclusive<u32>> = Vec::new();
    for counts in intervals {
        let (low, high) = (*counts.start(), most.min(*counts.end()));
        match result.last_mut() {
            _ if low > high => {}
            Some(last) if low <= last.end() + 1 => *last = *last.start()..=high.max(*last.end()),
            _ => result.push(low..=high),
        }
    }
    result
}
