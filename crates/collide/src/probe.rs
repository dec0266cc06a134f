//! Tells whether objects interact, and runs them. This is all that is known of the transition.

use ca_pattern::Cells;
use ca_rule::Rule;
use ca_stepper::{Budget, Field, Stepper, Stop};
use num_integer::Integer;

use crate::course::{Mover, Phase};
use crate::lattice::Offset;

pub(crate) struct Probe {
    rule: Rule,
    field: Field,
    contact: i64,
    pub budget: Budget,
}

impl Probe {
    pub fn new(stepper: &Stepper, budget: &Budget) -> Self {
        let (rule, contact) = (stepper.rule().clone(), 2 * i64::from(stepper.rule().range()));
        Self { rule, field: stepper.field(), contact, budget: budget.quiet() }
    }

    /// The field that holds these cells of generation `from`, so many generations later.
    pub fn run(&mut self, cells: &Cells, from: i64, generations: u64) -> Result<&Field, Stop> {
        self.field.load(cells, from.rem_euclid(2) as u64)?;
        self.field.advance(generations, &self.budget)?;
        Ok(&self.field)
    }

    pub fn step(&mut self, cells: &Cells, from: i64) -> Result<Cells, Stop> {
        Ok(self.run(cells, from, 1)?.cells())
    }

    /// Whether these parts together step otherwise than each alone, or share a cell now or next.
    ///
    /// That can happen only at the few cells that have them all in range, so only those are stepped.
    pub fn interact<const N: usize>(&self, parts: [(&Phase, Offset); N], generation: i64) -> bool {
        let states = |part: usize, x: i64, y: i64| {
            let (phase, [dx, dy]) = parts[part];
            phase.halo.get(&(x - dx, y - dy))
        };
        let now = |x, y| {
            let present = (0..N).filter_map(|part| states(part, x, y));
            present.fold(0, |state, it| state.max(it[0]))
        };
        let (last, [dx, dy]) = parts[N - 1];
        last.halo.iter().any(|(&(x, y), &own)| {
            let (x, y, mut alone, mut is_shared) = (x + dx, y + dy, own, false);
            for part in 0..N - 1 {
                let Some(other) = states(part, x, y) else { return false };
                is_shared |= alone[0].min(other[0]) != 0 || alone[1].min(other[1]) != 0;
                alone = [alone[0] | other[0], alone[1] | other[1]];
            }
            let around = |dx: i64, dy: i64| now(x + dx, y + dy);
            is_shared || self.rule.next_cell((x, y), generation & 1 == 1, around) != alone[1]
        })
    }

    pub fn meet<const N: usize>(&self, movers: &[Mover; N], generation: i64) -> bool {
        self.interact(movers.each_ref().map(|mover| mover.at(generation)), generation)
    }

    /// Whether no two of them, nor all three, interact at any generation before this one.
    pub fn have_never_met(&self, movers: &[Mover], before: i64) -> bool {
        // Earlier still, only those of one velocity are near, and they repeat themselves.
        let approach = pairs(movers).filter_map(|[a, b]| a.first_approach(&b, self.contact)).min();
        let convoys = pairs(movers).filter(|[a, b]| a.course.drift_from(b.course) == [0, 0]);
        let period = convoys.map(|[a, b]| a.course.period().lcm(&b.course.period())).max();
        let first = approach.unwrap_or(before).min(before) - period.unwrap_or(0);
        (first..before).rev().all(|generation| {
            let mut near = pairs(movers).filter(|[a, b]| a.is_near(b, generation, self.contact));
            let apart = |count, pair| (!self.meet(&pair, generation)).then_some(count + 1);
            match (near.try_fold(0, apart), movers) {
                (Some(3), &[a, b, c]) => !self.meet(&[a, b, c], generation),
                (near, _) => near.is_some(),
            }
        })
    }
}

pub(crate) fn pairs<'a>(movers: &[Mover<'a>]) -> impl Iterator<Item = [Mover<'a>; 2]> {
    (1..movers.len())
        .flat_map(move |later| movers[..later].iter().map(move |&it| [it, movers[later]]))
}
