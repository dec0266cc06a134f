//! Follows a pattern, and tries each proof when the population suggests that it will work.

mod envelope;
mod finite;
mod growth;
mod open;
mod parts;
mod recurrence;
mod runner;
mod settling;
mod torus;
mod trend;

use ca_pattern::Pattern;
use ca_stepper::{Budget, LoadError};
use num_bigint::BigUint;

use crate::analysis::Analysis;
use crate::effort::Halt;
use crate::fronts::everything_grows;
use crate::{Classification, Classifier, Kind, Limits};
use growth::Growth;
use runner::Runner;

/// Generations between samples on the tile engine: two of its steps, so that ash can sleep.
const STRIDE: u64 = 8;

impl Classifier {
    /// The pattern's fate. If the budget stops the work, the result says so and how far it got.
    pub fn classify(
        &mut self,
        pattern: &Pattern,
        odd: bool,
        limits: Limits,
        budget: &Budget,
    ) -> Result<Classification, LoadError> {
        self.stepper.check(pattern)?;
        Ok(decide(&mut Analysis::new(self, pattern, odd, limits, budget)))
    }

    /// Checks in one jump that the pattern recurs after this many generations, and reduces that to
    /// its least period. If it does not recur then, the kind is [`Kind::Unknown`](crate::Kind).
    pub fn check_period(
        &mut self,
        pattern: &Pattern,
        odd: bool,
        period: &BigUint,
        budget: &Budget,
    ) -> Result<Classification, LoadError> {
        self.stepper.check(pattern)?;
        let mut analysis = Analysis::new(self, pattern, odd, Limits::default(), budget);
        let unknown = || Classification::unknown(pattern.clone(), odd, 0);
        Ok(match recurrence::check_period(&mut analysis, period) {
            Ok(fate) => {
                Classification { generations: period.clone(), ..fate.unwrap_or_else(unknown) }
            }
            Err(stop) => Classification { stopped: Some(stop), ..unknown() },
        })
    }
}

fn decide(analysis: &mut Analysis) -> Classification {
    let mut runner = Runner::new(analysis);
    // The run then only measures the growth, or finds that it is linear.
    let must_grow = everything_grows(analysis.dynamics().rule())
        && analysis.timeline.kept(0).is_some_and(|start| start.max_state() == 1);
    if must_grow {
        analysis.limits = analysis.limits.with_work(analysis.limits.work.min(Growth::EXPLOSION));
        analysis.effort.set_limit(analysis.limits.work);
    }
    let outcome = match analysis.dynamics().rule().grid().is_finite() {
        true => finite::follow(analysis, &mut runner),
        false => open::follow(analysis, &mut runner, decide),
    };
    let limit = analysis.limits.generations;
    let mut fate = match outcome {
        Ok(Some(fate)) if fate.preperiod.is_none_or(|preperiod| preperiod <= limit) => fate,
        Ok(_) | Err(Halt::Spent) => runner.undecided(analysis),
        Err(Halt::Stopped(stop)) => {
            Classification { stopped: Some(stop), ..runner.undecided(analysis) }
        }
    };
    runner.retire(analysis);
    if must_grow && !fate.proven {
        (fate.kind, fate.proven) = (Kind::Growing, true);
    }
    analysis.finish(fate)
}
