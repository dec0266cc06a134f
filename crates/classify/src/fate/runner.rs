//! The pattern at the latest generation reached, in whichever stepping engine suits it.

use std::rc::Rc;

use ca_pattern::{Cells, Pattern};
use ca_stepper::{EngineKind, Field, Stop, Universe};
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::growth::Growth;
use crate::analysis::Analysis;
use crate::effort::{Effort, Halt};
use crate::{Classification, Kind, Limits};

/// About what HashLife stores for each result that it computes.
const BYTES_PER_RESULT: u64 = 24;

enum Backend {
    /// Nothing is loaded until the pattern has to move, which a settled one never does.
    Idle(Rc<Pattern>),
    Tiles(Box<Field>),
    Far(Universe),
}

pub(super) struct Runner {
    backend: Backend,
    pub now: u64,
    pub growth: Growth,
    /// The work of counting the population, in which sleeping tiles take part.
    counting_cost: u64,
    /// Whether HashLife's limit on memory stands for the limit on work.
    is_room_work: bool,
}

impl Runner {
    pub fn new(analysis: &Analysis) -> Self {
        let start = analysis.timeline.kept(0).unwrap_or_default();
        let growth = Growth::new(start.population().to_f64().unwrap_or(f64::MAX));
        Self {
            backend: Backend::Idle(start),
            now: 0,
            growth,
            counting_cost: 0,
            is_room_work: false,
        }
    }

    pub fn is_on_hashlife(&self) -> bool {
        matches!(self.backend, Backend::Far(_))
    }

    /// Goes on from these cells at this generation.
    pub fn jump(&mut self, analysis: &mut Analysis, generation: u64, cells: Cells) {
        let pattern = analysis.timeline.keep(generation, Pattern::from(cells));
        self.replace(analysis, Backend::Idle(pattern));
        self.now = generation;
    }

    /// Goes on with HashLife on one thread, whose work is the same each time, or with no limit on
    /// work the faster engine.
    pub fn go_far(&mut self, analysis: &mut Analysis) -> Result<(), Halt> {
        let mut options = analysis.classifier.stepper.options();
        if analysis.limits.work != u64::MAX {
            (options.engine, options.threads) = (EngineKind::HashLife, 1);
            // One jump cannot be cut short by work, but the results that it needs fill memory.
            let room =
                analysis.limits.work.max(Limits::DEFAULT_WORK).saturating_mul(BYTES_PER_RESULT);
            self.is_room_work = room < options.max_memory as u64;
            options.max_memory = options.max_memory.min(room.try_into().unwrap_or(usize::MAX));
        }
        let stepper = analysis.classifier.stepper.with_options(options);
        let universe = analysis.timeline.universe(&stepper, &self.pattern(), self.now)?;
        self.replace(analysis, Backend::Far(universe));
        self.growth.turn_sparse();
        Ok(())
    }

    pub fn advance(&mut self, analysis: &mut Analysis, generations: u64) -> Result<(), Halt> {
        let budget = analysis.effort.budget();
        let (outcome, work, reached) = match &mut self.backend {
            Backend::Idle(pattern) => {
                match pattern.to_cells() {
                    Ok(cells) => self.load(analysis, &cells)?,
                    Err(_) => self.go_far(analysis)?,
                }
                return self.advance(analysis, generations);
            }
            Backend::Tiles(field) => {
                let before = field.work();
                let outcome = field.advance(generations, budget);
                (outcome, field.work() - before + self.counting_cost, field.generation())
            }
            Backend::Far(universe) => {
                let before = universe.work();
                let outcome = universe.advance(&generations.into(), budget);
                let work = universe.work().saturating_sub(before) + 64 + self.counting_cost;
                (outcome, work, universe.generation().to_u64().unwrap_or(u64::MAX))
            }
        };
        self.now = reached - u64::from(analysis.timeline.odd);
        if outcome == Err(Stop::Memory) && self.is_room_work && self.is_on_hashlife() {
            return Err(Halt::Spent);
        }
        outcome?;
        analysis.effort.spend(work)
    }

    fn load(&mut self, analysis: &mut Analysis, cells: &Cells) -> Result<(), Halt> {
        let mut field = analysis.take_field();
        field.load(cells, self.now + u64::from(analysis.timeline.odd))?;
        self.note_size(cells);
        self.backend = Backend::Tiles(Box::new(field));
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
        let (low, whole) = match &self.backend {
            Backend::Tiles(field) => {
                let population = field.population();
                (population, population as f64)
            }
            Backend::Idle(pattern) => big(pattern.population()),
            Backend::Far(universe) => {
                let pattern = universe.pattern();
                if pattern.is_tree() {
                    // Every square is counted, in numbers that lengthen with the depth.
                    let tree = pattern.to_tree().1;
                    self.counting_cost =
                        tree.nodes().len() as u64 * u64::from(16 + tree.level()) / 256;
                }
                big(pattern.population())
            }
        };
        self.growth.note(self.now, whole);
        low
    }

    /// The width and height of the box around the pattern.
    pub fn size(&self) -> Option<(BigUint, BigUint)> {
        let bounds = match &self.backend {
            Backend::Tiles(field) => field.bounds()?.at(&Default::default()),
            Backend::Idle(pattern) => pattern.bounds()?,
            Backend::Far(universe) => universe.bounds()?,
        };
        Some((bounds.width, bounds.height))
    }

    /// A multiple of the period, if the tile engine has seen the whole grid repeat.
    pub fn known_period(&self) -> Option<u64> {
        if let Backend::Tiles(field) = &self.backend { field.period() } else { None }
    }

    pub fn pattern(&self) -> Pattern {
        match &self.backend {
            Backend::Tiles(field) => field.cells().into(),
            Backend::Idle(pattern) => (**pattern).clone(),
            Backend::Far(universe) => universe.pattern(),
        }
    }

    /// The result when nothing was proven.
    pub fn undecided(&self, analysis: &Analysis) -> Classification {
        let is_finite = analysis.dynamics().rule().grid().is_finite();
        let growth_exponent = self.growth.exponent().filter(|_| !is_finite);
        Classification {
            kind: if growth_exponent.is_some() { Kind::Growing } else { Kind::Unknown },
            growth_exponent,
            linear_period: self.growth.linear_period,
            ..Classification::unknown(self.pattern(), analysis.parity(self.now), self.now)
        }
    }

    pub fn retire(mut self, analysis: &mut Analysis) {
        self.replace(analysis, Backend::Idle(Rc::default()));
    }

    fn replace(&mut self, analysis: &mut Analysis, backend: Backend) {
        if let Backend::Tiles(field) = std::mem::replace(&mut self.backend, backend) {
            analysis.classifier.spare_fields.push(*field);
        }
    }
}
