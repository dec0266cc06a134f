//! What spaceships of one speed, or oscillators of one period, have in common.

use ca_sweep::Cycle;

/// A period and a displacement, up to rotation and reflection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Motion {
    period: u32,
    along: i64,
    across: i64,
}

impl Motion {
    /// The motion of a cycle.
    pub fn of(cycle: &Cycle) -> Self {
        let (dx, dy) = (cycle.dx.abs(), cycle.dy.abs());
        Self { period: cycle.period, along: dx.max(dy), across: dx.min(dy) }
    }

    /// The speed, such as `c/4 diagonal`, unless it stays in place.
    pub(super) fn speed(self) -> Option<String> {
        ca_classify::speed_notation(self.along, self.across, self.period.into())
    }
}
