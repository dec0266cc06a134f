//! The proof that a pattern grows linearly for ever.
//!
//! Say that a cell *follows* a displacement if P generations later its state is found that far
//! away. Look from a *hub* that moves by d in each period. An engine that moves with the hub follows
//! d. So do its streams, in which each object takes the place of the one before. The only cells that
//! do not are the *ends*: the far ends of the streams, and strays. Each end moves by a displacement
//! of its own, and gets a *corridor* from behind it to the next end in the same direction, or to
//! infinity. Three things are checked, at a few generations s apart that span one period:
//!
//! 1. Every cell outside the ends follows d.
//! 2. Every cell of a corridor follows the displacement of its end.
//! 3. No other end is near a corridor, or will ever be.
//!
//! They hold s generations later too, and so for ever. A cell's state then depends only on the cells
//! within the *margin* now, so well inside a region what is followed stays followed. That leaves the
//! rim of an end, and the rim of a corridor. Both lie well inside a region that follows the other
//! displacement, which carries them back by one period to where the claim is known. Translations
//! commute, so the claim carries over.

use std::ops::{Range, RangeInclusive};

use ca_pattern::{Cell, Cells};
use num_integer::Integer;

use super::ends::{self, End, extent, moved, project};
use crate::analysis::Analysis;
use crate::cells::{Offset, difference};
use crate::effort::{Effort, Halt};

/// More checks in a period make the margin narrower, so the ends need less time to draw apart.
const MAX_CHECKS: u64 = 16;
const LEAST_SPACING: u64 = 16;
/// The most words of cells that the checks hold between them.
const MAX_WORDS: u64 = 1 << 21;

/// A pattern that is shown to grow linearly from generation `time` on.
pub(super) struct Proof {
    pub time: u64,
    pub period: u64,
    /// How far the hub moves in a period.
    pub shift: Offset,
    /// The pattern at `time`.
    pub cells: Cells,
    /// By heading, and the slowest first.
    pub ends: Vec<End>,
    /// For each end, how far its corridor reaches to either side.
    sides: Vec<RangeInclusive<i128>>,
    margin: i64,
}

pub(super) enum Verdict {
    Holds(Proof),
    /// A stream passes an end, and the two fall into step only after this many periods.
    NeedsMultiple(u64),
    Fails,
}

impl Proof {
    /// Checks four generations that are a period apart. The last two only suggest the ends.
    pub fn check(
        analysis: &mut Analysis,
        laps: &[Cells; 4],
        time: u64,
        period: u64,
        shift: Offset,
    ) -> Result<Verdict, Halt> {
        let changes = [0, 1, 2].map(|lap| difference(&laps[lap], &laps[lap + 1], shift));
        let Analysis { classifier, effort, .. } = analysis;
        let dynamics = classifier.catalogue.dynamics();
        let Some(mut ends) = ends::find(dynamics, &changes, shift, period, effort)? else {
            return Ok(Verdict::Fails);
        };
        ends::absorb(&mut ends, &changes[0], 0, period);
        if ends.iter().any(|end| end.places.is_empty()) {
            return Ok(Verdict::Fails);
        }

        let affordable = MAX_WORDS / (2 * laps[1].words().len() as u64).max(1);
        let checks = (period / LEAST_SPACING).min(affordable).clamp(1, MAX_CHECKS);
        let spacing = period.div_ceil(checks);
        let fastest = ends.iter().flat_map(|end| end.shift).chain(shift).map(i64::abs).max();
        // Light, the motion of the regions, and the rounding of that motion.
        let margin = dynamics.contact() / 2 * spacing as i64
            + moved([fastest.unwrap_or(0), 0], spacing, period)[0]
            + if checks > 1 { 3 } else { 0 };
        let wraps = dynamics.free_axes() != [true; 2];
        let cells = laps[0].clone();
        let mut proof = Self { time, period, shift, cells, ends, sides: Vec::new(), margin };
        if !proof.lay_corridors(wraps) {
            return Ok(Verdict::Fails);
        }
        if !proof.corridors_follow(&laps[0], &laps[1], 0, effort)? {
            return Ok(proof.multiple().map_or(Verdict::Fails, Verdict::NeedsMultiple));
        }

        let delays: Vec<u64> = (0..checks).map(|check| check * period / checks).collect();
        let words = 2 * delays.len() * size_of_val(laps[1].words());
        let _memory = effort.budget().reserve(words)?;
        let mut frames = [Vec::new(), Vec::new()];
        for (lap, frames) in frames.iter_mut().enumerate() {
            let at = time + lap as u64 * period;
            analysis.sample(&laps[lap], at, delays.clone(), |_, _, cells| {
                frames.push(cells);
                Ok(())
            })?;
        }
        let moments = || delays.iter().zip(frames[0].iter().zip(&frames[1]));
        for (&delay, (now, next)) in moments().skip(1) {
            analysis.effort.spend(Effort::of(next))?;
            ends::absorb(&mut proof.ends, &difference(now, next, shift), delay, period);
        }
        let mut holds = proof.lay_corridors(wraps);
        for (&delay, (now, next)) in moments() {
            holds = holds && proof.corridors_follow(now, next, delay, &mut analysis.effort)?;
        }
        Ok(if holds { Verdict::Holds(proof) } else { Verdict::Fails })
    }

    /// The end just behind this one in the same direction. The hub comes before the first.
    pub fn inner(&self, end: usize) -> Option<usize> {
        end.checked_sub(1).filter(|&inner| self.ends[inner].heading == self.ends[end].heading)
    }

    /// The end just ahead of this one in the same direction.
    pub fn outer(&self, end: usize) -> Option<usize> {
        Some(end + 1).filter(|&outer| outer < self.ends.len() && self.inner(outer).is_some())
    }

    /// How far along its heading the stream behind an end is sure to be regular.
    pub fn threshold(&self, end: usize) -> i128 {
        self.ends[end].extent[0].0 - self.margin_along(end)
    }

    /// Where one repeat of that stream lies, just behind the threshold.
    pub fn slab(&self, end: usize) -> Range<i128> {
        self.threshold(end) - self.ends[end].speed()..self.threshold(end)
    }

    /// Whether a place lies between the sides of an end's corridor, and this far along it.
    pub fn is_in_lane(&self, end: usize, along: &Range<i128>, place: Offset) -> bool {
        let at = project(self.ends[end].heading, place);
        along.contains(&at[0]) && self.sides[end].contains(&at[1])
    }

    /// Whether a place is within the margin of an end, for an observer who moves with that.
    pub fn is_near_end(&self, end: usize, place: Offset) -> bool {
        let (End { heading, extent, .. }, margin) = (&self.ends[end], self.margin_along(end));
        let at = project(*heading, place);
        (0..2).all(|axis| (extent[axis].0 - margin..=extent[axis].1 + margin).contains(&at[axis]))
    }

    /// The cells of one repeat of the stream behind an end.
    pub fn slab_cells(&self, end: usize) -> Cells {
        let slab = self.slab(end);
        self.cells.iter().filter(|cell| self.is_in_lane(end, &slab, [cell.x, cell.y])).collect()
    }

    /// How much a projected coordinate can change within the margin.
    fn margin_along(&self, end: usize) -> i128 {
        let [a, b] = self.ends[end].heading;
        i128::from(self.margin) * i128::from(a.abs() + b.abs())
    }

    fn back(&self, end: usize) -> i128 {
        self.slab(end).start - self.margin_along(end)
    }

    /// Gives each end its corridor, and checks the third condition.
    fn lay_corridors(&mut self, wraps: bool) -> bool {
        let (mut sides, mut is_clear) = (Vec::new(), true);
        for lane in self.ends.chunk_by(|a, b| a.heading == b.heading) {
            let (first, heading) = (sides.len(), lane[0].heading);
            let margin = self.margin_along(first);
            let left = lane.iter().map(|end| end.extent[1].0).min().unwrap_or(0);
            let right = lane.iter().map(|end| end.extent[1].1).max().unwrap_or(0);
            // Each corridor is wider than the one behind, whose front it must surround.
            let width = |index: usize| match wraps {
                true => i128::MIN..=i128::MAX,
                false => left - (2 + index as i128) * margin..=right + (2 + index as i128) * margin,
            };
            sides.extend((0..lane.len()).map(width));
            let is_spaced =
                |index: usize| self.back(first + index) - margin > lane[index - 1].extent[0].1;
            let stays_clear = |other: &End| {
                let [along, across] = extent(heading, &other.places);
                let (drift, widest) = (project(heading, other.drift), width(lane.len()));
                (along.1 < self.back(first) - margin && drift[0] <= lane[0].speed())
                    || (across.1 < *widest.start() && drift[1] <= 0)
                    || (across.0 > *widest.end() && drift[1] >= 0)
            };
            is_clear &= (1..lane.len()).all(is_spaced)
                && self.ends.iter().filter(|other| other.heading != heading).all(stays_clear);
        }
        self.sides = sides;
        is_clear
    }

    /// Checks the second condition on the generation after this delay, and the one a period later.
    fn corridors_follow(
        &self,
        now: &Cells,
        next: &Cells,
        delay: u64,
        effort: &mut Effort,
    ) -> Result<bool, Halt> {
        let travelled = |end: usize| {
            let End { heading, shift, .. } = self.ends[end];
            project(heading, moved(shift, delay, self.period))
        };
        for (index, end) in self.ends.iter().enumerate() {
            effort.spend(2 * Effort::of(next))?;
            let [ahead, aside] = travelled(index);
            let front = |outer| self.threshold(outer) + travelled(outer)[0];
            let corridor = self.back(index) + ahead..self.outer(index).map_or(i128::MAX, front);
            let is_inside = |cell: Cell| {
                let [along, across] = project(end.heading, [cell.x, cell.y]);
                corridor.contains(&along) && self.sides[index].contains(&(across - aside))
            };
            if difference(now, next, end.shift).iter().any(is_inside) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The least multiple of the period in which each end passes whole repeats of each stream.
    fn multiple(&self) -> Option<u64> {
        let mut multiple: i128 = 1;
        for end in (0..self.ends.len()).filter(|&end| !self.slab_cells(end).is_empty()) {
            let length = self.ends[end].speed();
            for passed in std::iter::successors(self.inner(end), |&inner| self.inner(inner)) {
                let laps = length / length.gcd(&self.ends[passed].speed());
                multiple = multiple.lcm(&laps).min(1 << 32);
            }
        }
        u64::try_from(multiple).ok().filter(|&multiple| multiple > 1)
    }
}
