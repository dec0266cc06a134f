//! An orbit at a place.

use std::ops::RangeInclusive;
use std::sync::Arc;

use ca_pattern::Cells;
use num_integer::Integer;

use super::Orbit;
use crate::cells::{Dynamics, Offset, are_near};
use crate::velocity::Velocity;

#[derive(Clone)]
pub(crate) struct Body {
    pub orbit: Arc<Orbit>,
    /// Where the orbit's (0, 0) lies at generation 0.
    pub origin: Offset,
}

impl Body {
    pub fn velocity(&self) -> Velocity {
        self.orbit.velocity
    }

    /// Its cells at a generation, which may be negative.
    pub fn cells_at(&self, dynamics: &Dynamics, generation: i64) -> Cells {
        let (laps, phase) = generation.div_mod_floor(&(self.orbit.period as i64));
        let [dx, dy] = [0, 1].map(|axis| self.origin[axis] + laps * self.orbit.shift[axis]);
        self.orbit.phase(dynamics, phase as u64).translated(dx, dy)
    }

    /// At generation t its cells lie between these coordinates plus t times its velocity.
    pub fn reach(&self, axis: usize) -> (i64, i64) {
        let (low, high) = self.orbit.reach[axis];
        (self.origin[axis] + low, self.origin[axis] + high)
    }

    /// Whether it may ever be in contact with a body of the same velocity.
    pub fn may_touch(&self, other: &Self, dynamics: &Dynamics) -> bool {
        let (gap, free) = (dynamics.contact(), dynamics.free_axes());
        let boxes_are_near = (0..2).all(|axis| {
            let (own, others) = (self.reach(axis), other.reach(axis));
            !free[axis] || (own.0 - others.1 <= gap && others.0 - own.1 <= gap)
        });
        if !boxes_are_near || self.velocity() != Velocity::REST || free != [true; 2] {
            return boxes_are_near;
        }
        let offset = [0, 1].map(|axis| other.origin[axis] - self.origin[axis]);
        are_near(self.orbit.envelope(dynamics), other.orbit.envelope(dynamics), offset, gap)
    }

    /// The generations in `span` at which it may be in contact with a body of another velocity.
    pub fn encounter(
        &self,
        other: &Self,
        dynamics: &Dynamics,
        span: &RangeInclusive<i128>,
    ) -> Option<RangeInclusive<i128>> {
        let (own, others) = (self.velocity(), other.velocity());
        let scale = i128::from(own.period * others.period);
        let gap = dynamics.contact();
        let (mut first, mut last) = (*span.start(), *span.end());
        for axis in (0..2).filter(|&axis| dynamics.free_axes()[axis]) {
            // They are near on this axis while low <= rate * t <= high.
            let mut rate = i128::from(own.shift[axis]) * i128::from(others.period)
                - i128::from(others.shift[axis]) * i128::from(own.period);
            let mut low = i128::from(other.reach(axis).0 - gap - self.reach(axis).1) * scale;
            let mut high = i128::from(other.reach(axis).1 + gap - self.reach(axis).0) * scale;
            if rate < 0 {
                (rate, low, high) = (-rate, -high, -low);
            }
            if (high < 0 && (rate == 0 || first >= 0)) || (low > 0 && rate == 0) {
                return None;
            }
            if rate > 0 {
                first = first.max(Integer::div_ceil(&low, &rate));
                last = last.min(Integer::div_floor(&high, &rate));
            }
        }
        (first <= last).then_some(first..=last)
    }
}
