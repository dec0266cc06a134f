//! Follows a pattern on a finite grid, where everything recurs in the end.

use super::recurrence::{self, Anchor};
use super::runner::Runner;
use super::{Inquiry, STRIDE};
use crate::Classification;
use crate::effort::Halt;

/// What the search for a displaced copy may spend, however little has been spent before.
const LEAST_ALLOWANCE: u64 = 1 << 16;

pub(super) fn follow(
    inquiry: &mut Inquiry,
    runner: &mut Runner,
) -> Result<Option<Classification>, Halt> {
    let limit = inquiry.limits.generations;
    loop {
        // A ship on a torus may take very long to come round, so first look for a displaced copy.
        let anchor = Anchor::new(inquiry, runner)?;
        let (start, before) = (runner.now, inquiry.effort.spent());
        let end = start + (start / 16).max(32 * STRIDE);
        let end = if start < limit { end.min(limit) } else { end };
        while runner.now < end && inquiry.effort.spent() - before < before / 2 + LEAST_ALLOWANCE {
            runner.advance(inquiry, STRIDE.min(end - runner.now))?;
            let population = runner.sample();
            if let Some(fate) = anchor.recurrence(inquiry, runner, population)? {
                return Ok(Some(fate));
            }
        }
        if start >= limit {
            // That was only a look ahead, for a cycle that had begun by the limit.
            let cells = inquiry.cells_at(start)?;
            runner.jump(inquiry, start, cells);
            return Ok(None);
        }

        // In one long advance the tile engine itself watches for the whole grid to repeat.
        let rate = 1 + (inquiry.effort.spent() - before) / (runner.now - start);
        let affordable = (inquiry.effort.left() / rate).max(STRIDE);
        let length = runner.now.min(affordable).next_multiple_of(STRIDE);
        runner.advance(inquiry, length.min(limit - runner.now))?;
        inquiry.timeline.keep(runner.now, runner.pattern());
        if let Some(period) = runner.known_period() {
            return recurrence::describe(inquiry, runner.now, period);
        }
        inquiry.report_progress(runner.now);
    }
}
