//! The pattern at the latest generation reached, in whichever engine suits it.

use std::rc::Rc;

use ca_pattern::{Cells, Pattern};
use ca_stepper::{EngineKind, Field, Universe};
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::Inquiry;
use super::growth::Growth;
use crate::effort::{Effort, Halt};
use crate::{Classification, Kind};

enum Engine {
    /// Nothing is loaded until the pattern has to move, which a settled one never does.
    Idle(Rc<Pattern>),
    Tiles(Box<Field>),
    Far(Universe),
}

pub(super) struct Runner {
    engine: Engine,
    pub now: u64,
    pub growth: Growth,
    /// The work of counting the population, in which sleeping tiles take part.
    counting_cost: u64,
}

impl Runner {
    pub fn new(inquiry: &Inquiry) -> Self {
        let start = inquiry.timeline.kept(0).unwrap_or_default();
        let growth = Growth::new(start.population().to_f64().unwrap_or(f64::MAX));
        Self { engine: Engine::Idle(start), now: 0, growth, counting_cost: 0 }
    }

    pub fn is_on_hashlife(&self) -> bool {
        matches!(self.engine, Engine::Far(_))
    }

    /// Goes on from these cells at this generation.
    pub fn jump(&mut self, inquiry: &mut Inquiry, generation: u64, cells: Cells) {
        let pattern = inquiry.timeline.keep(generation, Pattern::from(cells));
        self.replace(inquiry, Engine::Idle(pattern));
        self.now = generation;
    }

    /// Goes on with HashLife on one thread, whose work is the same each time, or with no limit on
    /// work the faster engine.
    pub fn go_far(&mut self, inquiry: &mut Inquiry) -> Result<(), Halt> {
        let mut options = inquiry.classifier.stepper.options();
        if inquiry.limits.work != u64::MAX {
            (options.engine, options.threads) = (EngineKind::HashLife, 1);
        }
        let stepper = inquiry.classifier.stepper.with_options(options);
        let universe = inquiry.timeline.universe(&stepper, &self.pattern(), self.now)?;
        self.replace(inquiry, Engine::Far(universe));
        self.growth.turn_sparse();
        Ok(())
    }

    pub fn advance(&mut self, inquiry: &mut Inquiry, generations: u64) -> Result<(), Halt> {
        let budget = inquiry.effort.budget();
        let (outcome, work, reached) = match &mut self.engine {
            Engine::Idle(pattern) => {
                match pattern.to_cells() {
                    Ok(cells) => self.load(inquiry, &cells)?,
                    Err(_) => self.go_far(inquiry)?,
                }
                return self.advance(inquiry, generations);
            }
            Engine::Tiles(field) => {
                let before = field.work();
                let outcome = field.advance(generations, budget);
                (outcome, field.work() - before + self.counting_cost, field.generation())
            }
            Engine::Far(universe) => {
                let before = universe.work();
                let outcome = universe.advance(&generations.into(), budget);
                let work = universe.work().saturating_sub(before) + 64;
                (outcome, work, universe.generation().to_u64().unwrap_or(u64::MAX))
            }
        };
        self.now = reached - u64::from(inquiry.timeline.odd);
        outcome?;
        inquiry.effort.spend(work)
    }

    fn load(&mut self, inquiry: &mut Inquiry, cells: &Cells) -> Result<(), Halt> {
        let mut field = inquiry.take_field();
        field.load(cells, self.now + u64::from(inquiry.timeline.odd))?;
        self.note_size(cells);
        self.engine = Engine::Tiles(Box::new(field));
        Ok(())
    }

    pub fn note_size(&mut self, cells: &Cells) {
        self.counting_cost = Effort::of(cells) / 32;
    }

    /// The population modulo 2^64, which is also noted as a measure of growth.
    pub fn sample(&mut self) -> u64 {
        let big = |all: BigUint| {
            (all.iter_u64_digits().next().unwrap_or(0), all.to_f64().unwrap_or(f64::MAX))
        };
        let (low, whole) = match &self.engine {
            Engine::Tiles(field) => {
                let population = field.population();
                (population, population as f64)
            }
            Engine::Idle(pattern) => big(pattern.population()),
            Engine::Far(universe) => big(universe.population()),
        };
        self.growth.note(self.now, whole);
        low
    }

    /// The width and height of the box around the pattern.
    pub fn size(&self) -> Option<(BigUint, BigUint)> {
        let bounds = match &self.engine {
            Engine::Tiles(field) => field.bounds()?.at(&Default::default()),
            Engine::Idle(pattern) => pattern.bounds()?,
            Engine::Far(universe) => universe.bounds()?,
        };
        Some((bounds.width, bounds.height))
    }

    /// A multiple of the period, if the tile engine has seen the whole grid repeat.
    pub fn known_period(&self) -> Option<u64> {
        if let Engine::Tiles(field) = &self.engine { field.period() } else { None }
    }

    pub fn pattern(&self) -> Pattern {
        match &self.engine {
            Engine::Tiles(field) => field.cells().into(),
            Engine::Idle(pattern) => (**pattern).clone(),
            Engine::Far(universe) => universe.pattern(),
        }
    }

    /// The result when nothing was proven.
    pub fn undecided(&self, inquiry: &Inquiry) -> Classification {
        let is_finite = inquiry.dynamics().rule().grid().is_finite();
        let growth_exponent = self.growth.exponent().filter(|_| !is_finite);
        Classification {
            kind: if growth_exponent.is_some() { Kind::Growing } else { Kind::Unknown },
            growth_exponent,
            linear_period: self.growth.linear_period,
            ..Classification::unknown(self.pattern(), inquiry.parity(self.now), self.now)
        }
    }

    pub fn retire(mut self, inquiry: &mut Inquiry) {
        self.replace(inquiry, Engine::Idle(Rc::default()));
    }

    fn replace(&mut self, inquiry: &mut Inquiry, engine: Engine) {
        if let Engine::Tiles(field) = std::mem::replace(&mut self.engine, engine) {
            inquiry.classifier.spare_fields.push(*field);
        }
    }
}
