//! Two objects as they first meet, and the ways in which a third can join them.
//!
//! Three objects first interact either as a pair, or at a cell that sees all three, and then any two
//! are in contact. So every collision of three grows from a pair in contact. The pair's reaction is
//! followed, and at each generation the third is tried wherever it would touch that reaction and has
//! not already been drawn in.

use std::ops::RangeInclusive;

use ca_pattern::Cells;
use ca_stepper::Stop;

use crate::course::{Mover, Phase};
use crate::lattice::{Lattice, surroundings};
use crate::probe::Probe;

/// Two objects in contact that have not interacted before.
pub(crate) struct Seed<'a> {
    pub pair: [Mover<'a>; 2],
    /// The generation: 0, or also 1 if the rule alternates.
    pub at: i64,
    /// Whether they interact then. If not, only a third can make this a collision.
    pub reacts: bool,
}

impl<'a> Seed<'a> {
    /// Every way to move `second` into contact with `first` at this generation.
    pub fn all(
        [first, second]: [Mover<'a>; 2],
        at: i64,
        lattice: &Lattice,
        probe: &Probe,
    ) -> Result<Vec<Self>, Stop> {
        let (own, other) = (first.cells(at), second.cells(at));
        let touching = lattice.offsets_onto(&surroundings(&own, lattice.contact()), &other);
        let overlapping = lattice.offsets_onto(&own.map_states(|_| 1), &other);
        let mut seeds = Vec::new();
        for offset in (&touching - &overlapping).iter() {
            probe.budget.check()?;
            let pair = [first, Mover { offset: [offset.x, offset.y], ..second }];
            if probe.have_never_met(&pair, at) {
                seeds.push(Self { pair, at, reacts: probe.meet(&pair, at) });
            }
        }
        Ok(seeds)
    }

    /// Each place for one of `thirds` that has come from infinity and first takes part so many
    /// generations after the pair met, with that delay.
    pub fn joiners(
        &self,
        thirds: &[Mover<'a>],
        delays: &RangeInclusive<u32>,
        lattice: &Lattice,
        probe: &mut Probe,
    ) -> Result<Vec<(Mover<'a>, u32)>, Stop> {
        let mut found = Vec::new();
        // For each third, the offsets at which it has been drawn in.
        let mut spent = vec![Cells::default(); thirds.len()];
        let mut cells = Mover::union(&self.pair, self.at);
        for delay in 0..=*delays.end() {
            let now = self.at + i64::from(delay);
            let next = probe.step(&cells, now)?;
            let reaction = Phase::new(cells, &next, lattice.range);
            let zone = self.zone(&reaction, lattice);
            for (third, spent) in thirds.iter().zip(&mut spent) {
                probe.budget.check()?;
                let mut drawn_in = Vec::new();
                for at in (&lattice.offsets_onto(&zone, &third.cells(now)) - spent).iter() {
                    let third = Mover { offset: [at.x, at.y], ..*third };
                    // One of the pair may hide an interaction that the seed of the other two sees.
                    let meets_either = || self.pair.iter().any(|&it| probe.meet(&[it, third], now));
                    if probe.interact([(&reaction, [0, 0]), third.at(now)], now)
                        || delay == 0 && self.reacts && meets_either()
                    {
                        drawn_in.push((at.x, at.y));
                        let all = [self.pair[0], self.pair[1], third];
                        if delays.contains(&delay) && probe.have_never_met(&all, self.at) {
                            found.push((third, delay));
                        }
                    }
                }
                *spent = &*spent + &drawn_in.into_iter().collect();
            }
            cells = next;
        }
        Ok(found)
    }

    /// The cells from which a third object could take part.
    fn zone(&self, reaction: &Phase, lattice: &Lattice) -> Cells {
        if self.reacts {
            return surroundings(&reaction.now, lattice.contact());
        }
        let [first, second] = self.pair.map(|it| surroundings(&it.cells(self.at), lattice.range));
        surroundings(&(&first & &second), lattice.range)
    }
}
