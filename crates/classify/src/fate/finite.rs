//! Follows a pattern on a finite grid, where everything recurs in the end.

use super::STRIDE;
use super::recurrence::{self, Anchor};
use super::runner::Runner;
use crate::Classification;
use crate::analysis::Analysis;
use crate::effort::Halt;

/// What the search for a displaced copy may spend, however little has been spent before.
const LEAST_ALLOWANCE: u64 = 1 << 16;

pub(super) fn follow(
    analysis: &mut Analysis,
    runner: &mut Runner,
) -> Result<Option<Classification>, Halt> {
    let limit = analysis.limits.generations;
    loop {
        // A ship on a torus may take very long to come round, so first look for a displaced copy.
        let anchor = Anchor::new(analysis, runner)?;
        let (start, before) = (runner.now, analysis.effort.spent());
        let end = start + (start / 16).max(32 * STRIDE);
        let end = if start < limit { end.min(limit) } else { end };
        while runner.now < end && analysis.effort.spent() - before < before / 2 + LEAST_ALLOWANCE {
            runner.advance(analysis, STRIDE.min(end - runner.now))?;
            let population = runner.sample();
            if let Some(fate) = anchor.recurrence(analysis, runner, population)? {
                return Ok(Some(fate));
            }
        }
        if start >= limit {
            // That was only a look ahead, for a cycle that had begun by the limit.
            let cells = analysis.cells_at(start)?;
            runner.jump(analysis, start, cells);
            return Ok(None);
        }

        // In one long advance the tile engine itself watches for the whole grid to repeat.
        let rate = 1 + (analysis.effort.spent() - before) / (runner.now - start);
        let affordable = (analysis.effort.left() / rate).max(STRIDE);
        let length = runner.now.min(affordable).next_multiple_of(STRIDE);
        runner.advance(analysis, length.min(limit - runner.now))?;
        analysis.timeline.keep(runner.now, runner.pattern());
        if let Some(period) = runner.known_period() {
            return recurrence::describe(analysis, runner.now, period);
        }
        analysis.report_progress(runner.now);
    }
}
