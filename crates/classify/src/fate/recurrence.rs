//! Patterns that come back whole: the least period, and the first generation of the cycle.

use std::rc::Rc;

use ca_pattern::{Cells, Pattern, Point};
use ca_stepper::Stop;
use num_bigint::{BigInt, BigUint};
use num_traits::{One, ToPrimitive, Zero};

use super::runner::Runner;
use super::torus::Torus;
use crate::analysis::{Analysis, Timeline};
use crate::ash::Finder;
use crate::cells::Offset;
use crate::effort::{Effort, Halt};
use crate::periods::{first_generation, large_prime_factors, least_period, least_small_period};
use crate::{Catalogue, Classification, Kind, ObjectCounts};

/// The most work that is spent on the objects of a pattern whose period is already known.
const OBJECTS_ALLOWANCE: u64 = 1 << 23;

/// An earlier generation that later ones are compared with, as in Brent's algorithm.
pub(super) struct Anchor {
    pub generation: u64,
    population: u64,
    size: Option<(BigUint, BigUint)>,
    pattern: Rc<Pattern>,
}

impl Anchor {
    pub fn new(analysis: &mut Analysis, runner: &mut Runner) -> Result<Self, Halt> {
        let (generation, pattern) = (runner.now, analysis.pattern_at(runner.now)?);
        Ok(Self { generation, population: runner.sample(), size: runner.size(), pattern })
    }

    /// The fate, if the runner's pattern, which has this population, is a copy of the anchor.
    pub fn recurrence(
        &self,
        analysis: &mut Analysis,
        runner: &Runner,
        population: u64,
    ) -> Result<Option<Classification>, Halt> {
        let period = runner.now - self.generation;
        let wraps = || Torus::of(analysis.dynamics().rule().grid()).is_some();
        if population != self.population
            || !analysis.dynamics().allows_period(period)
            || !(wraps() || runner.size() == self.size)
        {
            return Ok(None);
        }
        analysis.effort.spend(if runner.is_on_hashlife() { 1 << 10 } else { population / 4 })?;
        if offset(analysis, &self.pattern, &runner.pattern())?.is_none() {
            return Ok(None);
        }
        analysis.timeline.keep(self.generation, Rc::clone(&self.pattern));
        describe(analysis, self.generation, period)
    }
}

/// How far `later` is from `earlier`, if it is a copy and the rule lets patterns move that way.
fn offset(analysis: &Analysis, earlier: &Pattern, later: &Pattern) -> Result<Option<Point>, Stop> {
    let dynamics = analysis.dynamics();
    let torus = Torus::of(dynamics.rule().grid());
    let is_flat = torus.is_some() || !(earlier.is_tree() || later.is_tree());
    let flat = is_flat.then(|| earlier.to_cells().ok().zip(later.to_cells().ok())).flatten();
    let shift = match (torus, flat) {
        (Some(torus), Some((earlier, later))) => {
            let is_allowed = |[dx, dy]: Offset| dynamics.rule().allows_shift(dx, dy);
            torus.offset(&earlier, &later, is_allowed, analysis.budget)?
        }
        (None, Some((earlier, later))) => dynamics.displacement(&earlier, &later),
        _ => {
            // Only the parity of a shift matters, and whether it is zero.
            let small =
                |along: &BigInt| if along.is_zero() { 0 } else { 2 + i64::from(along.bit(0)) };
            let is_allowed =
                |moved: &Point| dynamics.allows_shift([small(&moved.x), small(&moved.y)]);
            return Ok(ca_stepper::displacement(earlier, later).filter(is_allowed));
        }
    };
    Ok(shift.map(|[dx, dy]| Point::new(dx, dy)))
}

/// The fate of a pattern that is known to recur `multiple` generations after generation `at`.
pub(super) fn describe(
    analysis: &mut Analysis,
    at: u64,
    multiple: u64,
) -> Result<Option<Classification>, Halt> {
    let moved = |analysis: &mut Analysis, from: u64, after: u64| -> Result<Option<Point>, Halt> {
        let (earlier, later) = (analysis.pattern_at(from)?, analysis.pattern_at(from + after)?);
        let is_allowed = analysis.dynamics().allows_period(after) || earlier.is_empty();
        Ok(if is_allowed { offset(analysis, &earlier, &later)? } else { None })
    };
    let described = analysis.attempt(u64::MAX, |analysis| {
        let recurs_after = |part| moved(analysis, at, part).map(|moved| moved.is_some());
        let period = least_small_period(multiple, recurs_after)?;
        let hints = analysis.timeline.kept_generations();
        let recurs_from = |from| moved(analysis, from, period).map(|moved| moved.is_some());
        let preperiod = first_generation(0, at, &hints, recurs_from)?;
        let Some(moved) = moved(analysis, preperiod, period)? else { return Ok(None) };
        let draft = analysis.draft(preperiod, at + multiple)?;
        conclude(analysis, draft, preperiod, period.into(), moved).map(Some)
    })?;
    Ok(described.flatten())
}

pub(super) fn check_period(
    analysis: &mut Analysis,
    claimed: &BigUint,
) -> Result<Option<Classification>, Stop> {
    let start = analysis.timeline.kept(0).unwrap_or_default();
    let moved_after = |generations: &BigUint| -> Result<Option<Point>, Stop> {
        let is_allowed = analysis.dynamics().allows_period(generations.bit(0).into());
        if generations.is_zero() || !(is_allowed || start.is_empty()) {
            return Ok(None);
        }
        let mut universe = analysis.timeline.universe(&analysis.classifier.stepper, &start, 0)?;
        universe.advance(generations, analysis.budget)?;
        offset(analysis, &start, &universe.pattern())
    };
    // Where the rule alternates, an odd period is half of a cycle.
    let is_halved = claimed.bit(0) && analysis.dynamics().may_repeat_halfway(2);
    let cycle = claimed << usize::from(is_halved);
    let Some(mut moved) = moved_after(&cycle)? else { return Ok(None) };
    let (primes, are_all_prime) = large_prime_factors(&cycle, analysis.budget)?;
    let period = least_period(cycle, &primes, |part| {
        Ok::<_, Stop>(moved_after(part)?.map(|sooner| moved = sooner).is_some())
    })?;
    // A factor that could not be split may hide a shorter period.
    let is_least = are_all_prime || primes.last().is_none_or(|last| !(&period % last).is_zero());
    let draft = Classification::unknown((*start).clone(), analysis.timeline.odd, 0);
    let fate = Halt::into_option(conclude(analysis, draft, 0, period, moved))?;
    let fate = fate.filter(|fate| fate.period.iter().all(|least| (claimed % least).is_zero()));
    Ok(fate.map(|fate| analysis.finish(Classification { proven: is_least, ..fate })))
}

/// Completes the result for a draft that holds the first generation of the cycle.
fn conclude(
    analysis: &mut Analysis,
    draft: Classification,
    preperiod: u64,
    mut period: BigUint,
    mut moved: Point,
) -> Result<Classification, Halt> {
    let rule = analysis.dynamics().rule().clone();
    let cells = Timeline::flatten(&draft.pattern);
    let mut grid_period = (moved == Point::default()).then(|| period.clone());
    let shift = moved.x.to_i64().zip(moved.y.to_i64()).map(<[i64; 2]>::from);
    if let (Some(torus), Some(cells), Some(shift)) = (Torus::of(rule.grid()), &cells, shift)
        && grid_period.is_none()
        && let Some(laps) = torus.laps_to_return(cells, shift)
    {
        // A copy further off than light can travel, or as far off one way as the other, is a
        // coincidence of symmetry and no motion.
        let distance = shift[0].unsigned_abs().max(shift[1].unsigned_abs());
        grid_period = Some(&period * laps);
        if laps == 2 || &period * rule.range() < distance.into() {
            (period, moved) = (&period * laps, Point::default());
        }
    }
    let kind = match draft.pattern.is_empty() {
        true => Kind::Extinct,
        false => Kind::of_recurrence(period.is_one(), moved != Point::default()),
    };
    let small_period = period.to_u64();
    let mut fate = draft.proven(kind, preperiod, period, moved);
    fate.grid_period = grid_period.filter(|_| rule.grid().is_bounded());
    fate.complete_by = small_period.and_then(|period| period.max(2).checked_add(preperiod));
    if analysis.is_part {
        return Ok(fate);
    }
    name_whole(analysis, &mut fate)?;
    if let (Some(cells), Some(period), Some(shift)) = (cells, small_period, shift) {
        fate.objects = objects(analysis, &cells, preperiod, period, shift)?;
    }
    Ok(fate)
}

fn objects(
    analysis: &mut Analysis,
    cells: &Cells,
    at: u64,
    period: u64,
    shift: Offset,
) -> Result<Option<ObjectCounts>, Halt> {
    if analysis.dynamics().rule().grid().is_bounded() {
        let (odd, budget) = (analysis.parity(at), analysis.budget);
        return Ok(Some(
            analysis.catalogue().unwrap_objects(cells, odd, period, budget)?.into_iter().collect(),
        ));
    }
    let found = analysis.attempt(OBJECTS_ALLOWANCE, |analysis| {
        let odd = analysis.parity(at);
        let Analysis { classifier, effort, .. } = analysis;
        let finder = &mut classifier.catalogue.finder;
        let quick =
            finder.ash_of_clusters(cells, odd, period.min(Finder::QUICK_HORIZON), effort)?;
        // Bodies of several velocities are a glider loop caught between two reflections.
        if let Some(ash) = quick.filter(|ash| ash.velocity().is_some()) {
            return Ok(Some(ash.bodies));
        }
        // Every cell comes back, so what is not in contact in one period never is.
        let families = analysis.lineage(cells, at, period)?.closed(shift, |_| true);
        let bodies = families.parts().into_iter().map(|part| analysis.body(&part, at, period));
        let Some(bodies) = bodies.collect::<Result<_, _>>()? else { return Ok(None) };
        let Analysis { classifier, effort, .. } = analysis;
        let ash = classifier.catalogue.finder.join_neighbours(bodies, odd, period, effort)?;
        Ok(ash.map(|ash| ash.bodies))
    })?;
    Ok(found.flatten().map(|bodies| analysis.objects_of(&bodies)).transpose()?)
}

/// Adds the apgcode, name and stability of a pattern that recurs.
pub(super) fn name_whole(analysis: &mut Analysis, fate: &mut Classification) -> Result<(), Stop> {
    let Some(period) = fate.period.as_ref().and_then(BigUint::to_u64) else { return Ok(()) };
    let is_modest = fate.pattern.population() * period <= Catalogue::MAX_CELL_PHASES.into();
    let is_wanted = is_modest || analysis.dynamics().may_repeat_halfway(period);
    let cells = (fate.kind.recurs() && is_wanted).then(|| Timeline::flatten(&fate.pattern));
    let Some(mut cells) = cells.flatten() else { return Ok(()) };
    let effort = &mut Effort::new(u64::MAX, analysis.budget);
    let catalogue = analysis.catalogue();
    let halfway = catalogue.dynamics().repeats_halfway(&cells, fate.odd, period, effort);
    if let Some([dx, dy]) = Halt::into_option(halfway)?.flatten() {
        fate.kind = Kind::of_recurrence(period == 2, [dx, dy] != [0, 0]);
        (fate.period, fate.displacement) = (Some((period / 2).into()), Some(Point::new(dx, dy)));
    }
    if !is_modest {
        return Ok(());
    }
    if catalogue.dynamics().rule().grid().is_bounded() && !cells.is_empty() {
        let Some(lifted) = catalogue.unwrap_whole(&cells, fate.odd, period, effort.budget())?
        else {
            return Ok(());
        };
        cells = lifted;
    }
    if let Some(object) = catalogue.identify_within(&cells, fate.odd, period, effort.budget())? {
        (fate.apgcode, fate.name) = (object.full_apgcode.clone(), object.name());
    }
    if fate.kind == Kind::StillLife {
        fate.stability = catalogue.stability_within(&cells, effort.budget())?;
    }
    Ok(())
}
