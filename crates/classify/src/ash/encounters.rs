//! Checks each generation at which bodies of different velocities pass close to each other.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, RangeInclusive};

use ca_pattern::Cells;

use super::Ash;
use crate::cells::{Dynamics, union};
use crate::effort::{Effort, Halt};

/// Two bodies, and the generations at which their boxes are within contact.
type Encounter = (RangeInclusive<i128>, [usize; 2]);

/// What lies ahead of the bodies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outlook {
    /// They never affect each other, and from this generation on none is even near another.
    Clear(u64),
    /// They evolve as predicted up to this generation, and perhaps no further.
    Clash(u64),
}

impl Ash {
    pub fn outlook(&self, dynamics: &Dynamics, effort: &mut Effort) -> Result<Outlook, Halt> {
        let encounters = self.encounters(dynamics, 0..=i128::MAX, effort)?;
        // Positions at later generations than this could overflow.
        let horizon = (Cells::COORDINATE_LIMIT / dynamics.contact()).into();
        let end = encounters.iter().map(|(span, _)| span.end() + 1).max().unwrap_or(0);
        let mut outlook = Outlook::Clear(end as u64);
        if end > horizon {
            outlook = Outlook::Clash(horizon as u64);
        }
        let within = encounters.into_iter().filter(|(span, _)| *span.start() < horizon).collect();
        self.find_clashes(dynamics, within, effort, |generation| {
            outlook = Outlook::Clash(generation as u64);
            ControlFlow::Break(())
        })?;
        Ok(outlook)
    }

    /// The last generation, from `first` to -1, at which the bodies run backward do not step as
    /// predicted.
    pub fn last_clash(
        &self,
        dynamics: &Dynamics,
        first: i64,
        effort: &mut Effort,
    ) -> Result<Option<i64>, Halt> {
        let encounters = self.encounters(dynamics, first.into()..=-1, effort)?;
        let mut last = None;
        self.find_clashes(dynamics, encounters, effort, |generation| {
            last = Some(generation);
            ControlFlow::Continue(())
        })?;
        Ok(last)
    }

    fn encounters(
        &self,
        dynamics: &Dynamics,
        span: RangeInclusive<i128>,
        effort: &mut Effort,
    ) -> Result<Vec<Encounter>, Halt> {
        let mut encounters = Vec::new();
        let mut start = 0;
        // The bodies are sorted by velocity.
        for convoy in self.bodies.chunk_by(|a, b| a.velocity() == b.velocity()) {
            for (index, body) in (start..).zip(convoy) {
                effort.spend(start as u64 / 16)?;
                for (earlier, other) in self.bodies[..start].iter().enumerate() {
                    let near = body.encounter(other, dynamics, &span);
                    encounters.extend(near.map(|near| (near, [earlier, index])));
                }
            }
            start += convoy.len();
        }
        Ok(encounters)
    }

    /// Steps together all the bodies that are in some encounter, which covers any cell that sees
    /// three of them at once.
    fn find_clashes(
        &self,
        dynamics: &Dynamics,
        mut waiting: Vec<Encounter>,
        effort: &mut Effort,
        mut report: impl FnMut(i64) -> ControlFlow<()>,
    ) -> Result<(), Halt> {
        waiting.sort_by_key(|(span, _)| std::cmp::Reverse(*span.start()));
        // Each body that is taking part: its cells, and the last generation at which it is.
        let mut active: BTreeMap<usize, (Cells, i128)> = BTreeMap::new();
        let mut now = 0;
        loop {
            if active.is_empty() {
                let Some((span, _)) = waiting.last() else { return Ok(()) };
                now = *span.start();
            }
            while let Some((span, pair)) = waiting.pop_if(|(span, _)| *span.start() <= now) {
                for index in pair {
                    let cells = || (self.bodies[index].cells_at(dynamics, now as i64), now);
                    let (_, until) = active.entry(index).or_insert_with(cells);
                    *until = (*until).max(*span.end());
                }
            }
            let odd = dynamics.parity(self.odd, now.unsigned_abs() as u64);
            let together = union(active.values().map(|(cells, _)| cells));
            effort.spend(4 * Effort::of(&together))?;
            let population: u64 = active.values().map(|(cells, _)| cells.population()).sum();
            active.values_mut().for_each(|(cells, _)| *cells = dynamics.step(cells, odd));
            let is_clash = population != together.population()
                || dynamics.step(&together, odd) != union(active.values().map(|(cells, _)| cells));
            if is_clash && report(now as i64).is_break() {
                return Ok(());
            }
            active.retain(|_, (_, until)| *until > now);
            now += 1;
        }
    }
}
