//! Patterns that fall apart into periodic bodies, and the generation at which they did.

use ca_pattern::{Cells, Point};
use num_bigint::BigInt;
use num_traits::{One, ToPrimitive};

use super::recurrence;
use crate::analysis::{Analysis, Course};
use crate::ash::{Ash, Outlook};
use crate::effort::Halt;
use crate::periods::first_generation;
use crate::velocity::Velocity;
use crate::{Classification, Kind};

/// The bodies that the cells of generation `now` fall into, the generation at which they were
/// found, and what lies ahead of them.
pub(super) fn find(
    analysis: &mut Analysis,
    cells: &Cells,
    now: u64,
    horizon: u64,
    allowance: u64,
) -> Result<Option<(Ash, u64, Outlook)>, Halt> {
    let odd = analysis.parity(now);
    let found = analysis.attempt(allowance, |Analysis { classifier, effort, .. }| {
        let finder = &mut classifier.catalogue.finder;
        let Some((ash, later)) = finder.ash(cells, odd, horizon, effort)? else { return Ok(None) };
        let outlook = ash.outlook(&finder.dynamics, effort)?;
        Ok(Some((ash, now + later, outlook)))
    })?;
    Ok(found.flatten())
}

/// The fate of a pattern that is this ash at generation `at`, and whose bodies are never near each
/// other from `clear_after` generations later.
pub(super) fn describe(
    analysis: &mut Analysis,
    ash: &Ash,
    at: u64,
    clear_after: u64,
) -> Result<Option<Classification>, Halt> {
    let described = analysis.attempt(u64::MAX, |analysis| {
        let whole = ash.velocity();
        let velocity = whole.unwrap_or(Velocity::REST);
        let period = ash.period(analysis.dynamics(), velocity);
        let is_bounded = analysis.dynamics().rule().grid().is_bounded();
        if let Some(period) = period.to_u32().filter(|_| whole.is_some() && is_bounded) {
            // Round a tube it may come back sooner.
            return recurrence::describe(analysis, at, period.into());
        }

        let preperiod = settling_generation(analysis, ash, at)?;
        let laps = BigInt::from(&period / velocity.period);
        let moved = Point::new(&laps * velocity.shift[0], &laps * velocity.shift[1]);
        let kind = match whole {
            None => Kind::Escaping,
            Some(_) if ash.bodies.is_empty() => Kind::Extinct,
            Some(_) => Kind::of_recurrence(period.is_one(), velocity != Velocity::REST),
        };
        let mut fate = analysis.draft(preperiod, at)?.proven(kind, preperiod, period, moved);
        if analysis.is_part {
            analysis.course = Some(Course::Bodies(ash.bodies.clone(), at));
            return Ok(Some(fate));
        }
        fate.objects = Some(analysis.objects_of(&ash.bodies)?);
        let longest = ash.bodies.iter().map(|body| body.orbit.period).max().unwrap_or(2);
        let apart_from = if whole.is_some() { preperiod } else { at + clear_after };
        fate.complete_by = Some(apart_from + longest);
        recurrence::name_whole(analysis, &mut fate)?;
        Ok(Some(fate))
    })?;
    Ok(described.flatten())
}

/// The first generation from which the pattern is the bodies, run backward, and nothing else.
fn settling_generation(analysis: &mut Analysis, ash: &Ash, at: u64) -> Result<u64, Halt> {
    let since = |generation: u64| generation as i64 - at as i64;
    let mut earliest = 0;
    loop {
        let hints = analysis.timeline.kept_generations();
        let candidate = first_generation(earliest, at, &hints, |generation| {
            let cells = analysis.cells_at(generation)?;
            Ok::<_, Halt>(cells == ash.cells_at(analysis.dynamics(), since(generation)))
        })?;
        // A match lasts only if the bodies pass each other unharmed from then on.
        let Analysis { classifier, effort, .. } = analysis;
        match ash.last_clash(classifier.catalogue.dynamics(), since(candidate), effort)? {
            Some(clash) => earliest = at.saturating_add_signed(clash + 1),
            None => return Ok(candidate),
        }
    }
}
