//! The pattern running under one rule.

use ca_rule::Rule;
use ca_stepper::{Budget, Stepper, Stop, Universe};
use ca_workbench::{Input, Result};
use num_bigint::BigUint;

/// A traced run notes the population about this many times.
const TRACE_POINTS: u32 = 256;
/// A longer run is not traced, since the stops would cost HashLife its great leaps.
const MAX_TRACED: u32 = 1 << 20;

/// Generations with their populations.
pub type Trace = Vec<[String; 2]>;

pub struct Pane {
    pub stepper: Stepper,
    pub universe: Universe,
}

impl Pane {
    /// Runs the input under the stepper's rule, which need not be its own: see [`Input::adapted_to`].
    pub fn new(input: &Input, stepper: Stepper) -> Result<Self> {
        let universe = if stepper.check(&input.pattern).is_ok() {
            stepper.universe(&input.pattern, input.generation.clone())
        } else {
            stepper.universe(&input.clone().adapted_to(&stepper).pattern, input.generation.clone())
        };
        Ok(Self { universe: universe?, stepper })
    }

    pub fn rule(&self) -> &Rule {
        self.stepper.rule()
    }

    /// Its cells now, with the name and comments of `start`.
    pub fn input(&self, start: &Input) -> Input {
        let mut input = start.advanced_to(&self.universe);
        input.rule = self.rule().clone();
        input
    }

    /// Runs up to the target, unless it is past it. What it notes on the way is added to `trace`.
    pub fn run_to(
        &mut self,
        target: &BigUint,
        mut trace: Option<&mut Trace>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let from = self.universe.generation();
        let distance = target - target.min(&from);
        let leg = match u32::try_from(&distance) {
            Ok(distance @ ..=MAX_TRACED) if trace.is_some() => {
                (distance / TRACE_POINTS).next_power_of_two().into()
            }
            _ => distance,
        };
        while self.universe.generation() < *target {
            let left = target - self.universe.generation();
            self.universe.advance((&leg).min(&left), budget)?;
            if let Some(trace) = &mut trace {
                let point = [self.universe.generation(), self.universe.population()];
                trace.push(point.map(|count| count.to_string()));
            }
        }
        Ok(())
    }
}
