//! Follows a pattern, and tries each proof when the population suggests that it will work.

mod finite;
mod growth;
mod inquiry;
mod open;
mod recurrence;
mod runner;
mod settling;
mod timeline;
mod torus;
mod trend;

pub(crate) use inquiry::Inquiry;
pub(crate) use recurrence::check_period;

use crate::Classification;
use crate::effort::Halt;
use runner::Runner;
use trend::Trend;

/// Generations between samples on the tile engine: two of its steps, so that ash can sleep.
const STRIDE: u64 = 8;

pub(crate) fn decide(inquiry: &mut Inquiry) -> Classification {
    let mut runner = Runner::new(inquiry);
    let outcome = match inquiry.dynamics().rule().grid().is_finite() {
        true => finite::follow(inquiry, &mut runner),
        false => open::follow(inquiry, &mut runner),
    };
    let limit = inquiry.limits.generations;
    let fate = match outcome {
        Ok(Some(fate)) if fate.preperiod.is_none_or(|preperiod| preperiod <= limit) => fate,
        Ok(_) | Err(Halt::Spent) => runner.undecided(inquiry),
        Err(Halt::Stopped(stop)) => {
            Classification { stopped: Some(stop), ..runner.undecided(inquiry) }
        }
    };
    runner.retire(inquiry);
    inquiry.finish(fate)
}
