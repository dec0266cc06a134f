//! A pattern that has fallen apart into periodic bodies.

use ca_pattern::Cells;
use ca_stepper::prime_factors;
use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::Body;
use crate::cells::{Dynamics, union};
use crate::periods::least_period;
use crate::velocity::Velocity;

/// Periodic bodies, of which no two with the same velocity ever touch. Generations count from the
/// moment at which they were found.
pub(crate) struct Ash {
    pub bodies: Vec<Body>,
    /// Whether the background is inverted at that moment.
    pub odd: bool,
}

impl Ash {
    /// The bodies at this generation, if they were to ignore each other.
    pub fn cells_at(&self, dynamics: &Dynamics, generation: i64) -> Cells {
        let parts: Vec<Cells> =
            self.bodies.iter().map(|body| body.cells_at(dynamics, generation)).collect();
        union(&parts)
    }

    /// The velocity of the whole, if every body has the same one.
    pub fn velocity(&self) -> Option<Velocity> {
        let first = self.bodies.first().map_or(Velocity::REST, Body::velocity);
        self.bodies.iter().all(|body| body.velocity() == first).then_some(first)
    }

    /// The least period of the bodies with this velocity, taken together.
    pub fn period(&self, dynamics: &Dynamics, velocity: Velocity) -> BigUint {
        let bodies = || self.bodies.iter().filter(|body| body.velocity() == velocity);
        let mut periods: Vec<u64> = bodies().map(|body| body.orbit.period).collect();
        periods.sort_unstable();
        periods.dedup();
        let multiple = periods.iter().fold(BigUint::from(1_u8), |all, &one| all.lcm(&one.into()));
        if bodies().nth(1).is_none() {
            return multiple;
        }

        // Bodies that never touch can still trade places, which brings the whole back sooner.
        let mut primes: Vec<BigUint> =
            periods.iter().flat_map(|&period| prime_factors(period)).map(BigUint::from).collect();
        primes.sort();
        primes.dedup();
        let recurs_after = |generations: &BigUint| {
            let modulo = |period: u64| (generations % period).to_u64().unwrap_or(0);
            let shift = velocity.after(modulo(2 * velocity.period));
            if !shift.is_some_and(|shift| dynamics.allows_shift(shift))
                || !dynamics.allows_period(modulo(2))
            {
                return false;
            }
            let (mut before, mut after) = (Vec::new(), Vec::new());
            for body in bodies() {
                let phase = modulo(body.orbit.period);
                if let Some([dx, dy]) = velocity.after(phase).filter(|_| phase != 0) {
                    before.push(body.cells_at(dynamics, 0));
                    after.push(body.cells_at(dynamics, phase as i64).translated(-dx, -dy));
                }
            }
            union(&before) == union(&after)
        };
        let Ok(period) = least_period(multiple, &primes, |generations| {
            Ok::<_, std::convert::Infallible>(recurs_after(generations))
        });
        period
    }
}
