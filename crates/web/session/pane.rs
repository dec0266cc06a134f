//! The pattern running under one rule.

use std::sync::Arc;

use ca_rule::Rule;
use ca_stepper::{Budget, Stepper, Stop, Universe};
use ca_workbench::{Input, Result, Timeline, population};
use num_bigint::BigUint;

use super::curve::Curve;

/// A traced run notes the population at least this many times.
const TRACE_POINTS: u32 = 256;
/// A longer run is not traced, since the stops would cost HashLife its great leaps.
const MAX_TRACED: u32 = 1 << 20;

pub struct Pane {
    pub stepper: Stepper,
    pub universe: Universe,
    pub timeline: Timeline,
    pub curve: Curve,
}

/// A pane without its engine.
#[derive(Clone)]
pub struct SavedPane {
    pub now: Arc<Input>,
    pub timeline: Timeline,
    pub curve: Curve,
}

impl Pane {
    /// Runs the input under the stepper's rule, which need not be its own: see [`Input::adapted_to`].
    pub fn new(input: &Arc<Input>, stepper: Stepper) -> Result<Self> {
        let input = match input.rule == *stepper.rule() {
            true => input.clone(),
            false => Input::clone(input).adapted_to(&stepper).into(),
        };
        let universe = stepper.universe(&input.pattern, input.generation.clone())?;
        let curve = Curve::starting(universe.generation(), population(&universe, stepper.rule()));
        Ok(Self { stepper, universe, timeline: Timeline::starting(input), curve })
    }

    pub fn save(&self, start: &Input) -> SavedPane {
        let (timeline, curve) = (self.timeline.clone(), self.curve.clone());
        SavedPane { now: self.input(start).into(), timeline, curve }
    }

    pub fn restore(saved: &SavedPane, stepper: Stepper) -> Result<Self> {
        let SavedPane { now, timeline, curve } = saved.clone();
        Ok(Self { timeline, curve, ..Self::new(&now, stepper)? })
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

    /// Markings do not count.
    pub fn population(&self) -> BigUint {
        population(&self.universe, self.rule())
    }

    fn note_population(&mut self) {
        self.curve.note(self.universe.generation(), self.population());
    }

    /// Takes over the curve of the pane that this one replaces.
    pub fn continue_curve(&mut self, former: &Self) {
        self.curve = former.curve.until(&self.universe.generation());
        self.note_population();
    }

    /// Runs up to the target, unless it is past it. A traced run stops on the way for the curve.
    pub fn run_to(&mut self, target: &BigUint, traced: bool, budget: &Budget) -> Result<(), Stop> {
        // After a step back, thinning may have left the curve short of where the run resumes.
        if *self.curve.end() < self.universe.generation() {
            self.note_population();
        }
        self.advance_to(&target.min(self.curve.end()).clone(), budget)?;
        while traced && self.curve.wants_every_generation() && self.curve.end() < target {
            self.advance_to(&(self.curve.end() + 1_u32), budget)?;
        }
        let distance = target - target.min(self.curve.end());
        let leg = match u32::try_from(&distance) {
            Ok(distance @ ..=MAX_TRACED) if traced => {
                (distance / TRACE_POINTS / 2 + 1).next_power_of_two().into()
            }
            _ => distance,
        };
        while self.curve.end() < target {
            self.advance_to(target.min(&(self.curve.end() + &leg)), budget)?;
        }
        Ok(())
    }

    fn advance_to(&mut self, generation: &BigUint, budget: &Budget) -> Result<(), Stop> {
        let now = self.universe.generation();
        if *generation <= now {
            return Ok(());
        }
        let stop = self.universe.advance(&(generation - now), budget);
        self.note_population();
        stop
    }
}
